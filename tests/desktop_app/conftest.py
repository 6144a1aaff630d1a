import pytest

from desktop_app import theme


@pytest.fixture
def themed(qapp):
    """The dark theme, without animations."""
    theme.apply("dark")
    theme.look.animated = False


@pytest.fixture
def open_gm(qtbot):
    """Opens the real window, and returns a GM at it."""
    from tests.desktop_app.gm import GM

    opened = []

    def open_it(start=None, **how):
        opened.append(GM(qtbot, start, **how))
        return opened[-1]

    yield open_it
    for gm in opened:
        gm.quit()
