"""The index is only a cache: whatever happens, it says what the files say."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from filelock import FileLock, Timeout

from scorekeeper.history.standings.periods import statistics
from scorekeeper.history.storage import folder, index
from scorekeeper.history.store import open_store
from scorekeeper.match.summary import summarise
from tests.deals import fill
from tests.match.reading import corrected
from tests.matches import WORKED, match_from
from tests.serving import wait_until


@pytest.fixture
def big(tmp_path):
    """A store with an index on disk, that nobody has written to for a while."""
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


def test_a_quiet_folder_is_not_listed_again(big, monkeypatch):
    before, figures, real = big.summaries(), statistics(big, "take5"), os.scandir
    listed = []
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(path.name) or real(path))
    assert (big.summaries() is before, statistics(big, "take5") is figures) == (True, True)
    assert (big.health.problems(), listed) == ([], ["damaged"])
    monkeypatch.undo()


def test_own_changes_show_at_once(big, tmp_path):
    big.start(match_from(WORKED))
    big.delete(big.summaries()[7].id)
    big.describe(big.summaries()[3].id, date="2001-01-01", place="", note="")
    assert big.summaries() == from_the_files(tmp_path)


@pytest.mark.parametrize(("changed", "age"), [(10**18 + 1, 10**7), (10**18, 2 * 10**9)])
def test_a_second_change_within_one_tick_of_the_clock_shows(
    big, tmp_path, monkeypatch, changed, age
):
    monkeypatch.setattr(folder, "time_ns", lambda: changed + age)
    for count in (31, 32):
        open_store(tmp_path).start(match_from(WORKED))
        os.utime(tmp_path / "matches", ns=(changed, changed))
        assert len(big.summaries()) == count


def test_reading_waits_for_no_writer_and_does_its_chores_later(big, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "LOCK_SECONDS", 60)
    (tmp_path / index.INDEX_FILE).unlink()
    for name in ("matches/bad.json", "games.json"):
        (tmp_path / name).write_bytes(b"{")
    reader = open_store(tmp_path)
    with ThreadPoolExecutor() as pool, big.folder.lock():
        problems = pool.submit(reader.health.problems).result(timeout=30)
    assert ["left alone" in each for each in problems] == [True, True]
    assert not (tmp_path / index.INDEX_FILE).exists()
    big.start(match_from(WORKED))
    assert ["left alone" in each for each in reader.health.problems()] == [True, True]
    assert (tmp_path / index.INDEX_FILE).exists()


def test_a_waiting_save_comes_before_the_next_batch_of_an_import(big, tmp_path):
    match_id, saved = big.summaries()[0].id, Event()
    next_in_line = FileLock(tmp_path / "lock.next")

    def save_is_waiting():
        try:
            with next_in_line.acquire(0):
                return False
        except Timeout:
            return True

    with ThreadPoolExecutor() as pool:
        with big.folder.lock():
            pool.submit(big.change, match_id, lambda match: saved.set() or match)
            wait_until(save_is_waiting, 20)
        with big.folder.lock():
            assert saved.is_set()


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
