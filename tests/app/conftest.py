import pytest

from scorekeeper.history.store import open_store
from tests.local import LocalApp


@pytest.fixture
def store(tmp_path):
    """The app's data, for setting the scene and for checking what was kept."""
    return open_store(tmp_path / "data")


@pytest.fixture
def open_app(store):
    """`open_app(route, size=, language=)` is a screen of the app, without a browser."""
    with LocalApp(store.folder.path) as app:
        yield app.open


@pytest.fixture
def open_match(open_app, store):
    """`open_match(match, size=)` stores a match and shows its scoreboard."""
    return lambda match, **options: open_app(f"/match/{store.start(match).id}", **options)
