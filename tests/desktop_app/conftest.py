import pytest

from desktop_app import theme


@pytest.fixture
def themed(qapp):
    """The dark theme, without animations."""
    theme.apply("dark")
    theme.look.animated = False
