import pytest

from desktop_app.storage.library import Library


@pytest.fixture
def library():
    with Library() as opened:
        yield opened
