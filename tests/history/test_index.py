"""The index is only a cache: whatever happens, it says what the files say."""

import os
import shutil
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from benchmarks.deals import fill
from scorekeeper.history.storage import folder, index
from scorekeeper.history.store import open_store
from scorekeeper.rules.summary import summarise
from tests.matches import WORKED, match_from
from tests.rules.reading import corrected


@pytest.fixture
def big(tmp_path, monkeypatch):
    """A store that counts as large, and that nobody has written to for a while."""
    monkeypatch.setattr(folder, "_MANY_FILES", 10)
    monkeypatch.setattr(index, "_BATCH", 7)
    fill(tmp_path, 30)
    os.utime(tmp_path / "matches", (1e9, 1e9))
    store = open_store(tmp_path)
    store.summaries()
    return store


def from_the_files(path):
    store = open_store(path)
    found = [summarise(store.load(file.stem)) for file in path.glob("matches/*.json")]
    return tuple(sorted(found, key=lambda each: each.order, reverse=True))


def test_a_start_with_the_index_reads_no_match(big, tmp_path, monkeypatch):
    expected = from_the_files(tmp_path)
    monkeypatch.delattr(index, "read_match")
    assert open_store(tmp_path).summaries() == expected


@pytest.mark.parametrize(
    "spoil", [lambda _old: b"", lambda old: old[:-9], lambda old: old.replace(b"Emma", b"Emmy")]
)
def test_a_damaged_index_is_rebuilt(big, tmp_path, spoil):
    cache = tmp_path / index.INDEX_FILE
    sound = cache.read_bytes()
    cache.write_bytes(spoil(sound))
    assert open_store(tmp_path).summaries() == from_the_files(tmp_path)
    assert cache.read_bytes() == sound


def test_rounds_do_not_rewrite_the_index(big, tmp_path):
    before, match_id = (tmp_path / index.INDEX_FILE).read_bytes(), big.summaries()[0].id
    for points in range(40):
        big.change(match_id, lambda match, points=points: corrected(match, 1, 0, points))
        big.summaries()
    assert (tmp_path / index.INDEX_FILE).read_bytes() == before
    assert big.summaries() == open_store(tmp_path).summaries() == from_the_files(tmp_path)


def test_own_changes_show_without_listing_the_folder_again(big, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(folder.DiskFolder, "_list")
        big.start(match_from(WORKED))
        big.delete(big.summaries()[7].id)
        big.describe(big.summaries()[3].id, date="2001-01-01", place="", note="")
        found = big.summaries()
    assert found == from_the_files(tmp_path)


@pytest.mark.parametrize("looks_between", [True, False])
def test_another_writers_change_shows_at_once(big, tmp_path, looks_between):
    other = open_store(tmp_path)
    for turn in range(12):
        other.summaries()
        (big, other, big)[turn % 3].start(match_from(WORKED))
        if looks_between:
            assert len(big.summaries()) == 31 + turn
    assert big.summaries() == other.summaries() == from_the_files(tmp_path)


def test_a_file_copied_in_right_after_a_save_shows(big, tmp_path):
    elsewhere = open_store(tmp_path / "elsewhere").start(match_from(WORKED)).id
    big.start(match_from(WORKED))
    shutil.copy(tmp_path / f"elsewhere/matches/{elsewhere}.json", tmp_path / "matches")
    assert elsewhere in [each.id for each in big.summaries()]


def test_on_windows_a_saved_file_has_the_stamp_that_a_listing_gives(big, tmp_path, monkeypatch):
    def without_inode(file):
        real = file.stat()
        status = SimpleNamespace(st_mtime_ns=real.st_mtime_ns, st_size=real.st_size, st_ino=0)
        return SimpleNamespace(name=file.name, stat=lambda: status)

    @contextmanager
    def scandir(path):
        yield [without_inode(path / name) for name in os.listdir(path)]  # noqa: PTH208

    with monkeypatch.context() as patch:
        patch.setattr(folder, "_WINDOWS", True)
        patch.setattr(os, "scandir", scandir)
        store = open_store(tmp_path)
        store.summaries()
        store.start(match_from(WORKED))
        assert store.folder.stamps("matches") == folder.DiskFolder(tmp_path).stamps("matches")
