import pytest

from scorekeeper.history.store import open_store
from scorekeeper.play.store import AsyncStore


@pytest.fixture
def store(tmp_path):
    return AsyncStore(open_store(tmp_path / "data"))
