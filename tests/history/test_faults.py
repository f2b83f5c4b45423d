"""Damaged files, full and read-only disks, a wrong clock, and two writers at once."""

import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.games.end_rule import EndRule
from scorekeeper.history import store as store_module
from scorekeeper.history.documents import decode, encode
from scorekeeper.history.errors import DamagedFile, NewerFile, StorageError
from scorekeeper.history.storage import folder
from scorekeeper.history.store import open_store
from scorekeeper.match.checks import match_warnings
from scorekeeper.match.given import add_round
from scorekeeper.match.summary import summarise
from tests.deals import history
from tests.match.reading import winners
from tests.match.strategies import matches
from tests.matches import WORKED, match_from

NOBODY = 65534
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


def last_round(match):
    return add_round(match, [6, 14, 15, 14, 6])


def contents(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda _old: b"",
        lambda old: old[: len(old) // 2],
        lambda old: bytes(len(old)),
        lambda _old: b"{}",
        lambda _old: b"[" * 100_000,
        lambda old: old.replace(b"[10,12,", b"[10,999,"),
        lambda old: old.replace(b'{"id":1,', b'{"id":true,'),
        lambda old: old.replace(b'{"id":4,', b'{"id":5,'),
        lambda old: old.replace(b'"ending":{}', b'"ending":{"extra_rounds":1000000000}'),
    ],
    ids=["empty", "cut", "zeros", "foreign", "nested", "score", "seat", "no seat", "endless"],
)
def test_a_damaged_match_is_left_alone_and_the_rest_opens(store, match_id, tmp_path, spoil):
    other = store.start(match_from(WORKED)).id
    file = tmp_path / f"matches/{match_id}.json"
    file.write_bytes(damaged := spoil(file.read_bytes()))
    with pytest.raises(DamagedFile, match=match_id):
        store.change(match_id, last_round)
    assert [each.id for each in store.summaries()] == [other]
    assert file.read_bytes() == damaged
    assert match_id in store.health.problems()[0]
    store.health.set_aside_damaged()
    assert list(contents(tmp_path / "damaged").values()) == [damaged]
    (problem,) = open_store(tmp_path).health.problems()
    assert match_id in problem


def test_damage_met_during_a_change_does_not_take_the_sound_match_along(store, match_id, tmp_path):
    (tmp_path / "matches/bad.json").write_bytes(b"")
    with pytest.raises(DamagedFile, match="bad"):
        store.change(match_id, lambda _match: store.load("bad"))
    assert store.has(match_id)


def test_a_damaged_players_file_is_rebuilt_from_the_matches(store, match_id, tmp_path):
    players = [seat.player for seat in store.load(match_id).seats]
    (tmp_path / "players.json").write_bytes(b"{")
    assert [seat.player for seat in store.start(match_from(WORKED)).seats] == players
    assert ["players.json" in problem for problem in store.health.problems()] == [True]


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


@given(matches(), st.data())
def test_a_document_with_any_one_wrong_value_is_usable_or_refused(match, data):
    document = encode(replace(match, id="a"))
    for holder, key in list(_places(document)):
        sound = holder[key]
        holder[key] = data.draw(st.sampled_from([None, True, -1, 7, 10**30, 0.5, "", "x", [], {}]))
        with suppress(DamagedFile):
            read = decode(document)
            assert decode(encode(read)) == read
            assert summarise(read).lines and isinstance(match_warnings(read), list)
        holder[key] = sound


def nested(depth):
    return {"following": nested(depth - 1)} if depth else {}


SEAT = {"id": 1, "name": "Bo"}


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"deal": {"after": 2, "seat": 0}}, "“deal.after” cannot be 2"),
        ({"deal": {"after": 1, "seat": 2}}, "“deal.seat” cannot be 2"),
        ({"deal": {"after": True, "seat": 0}}, "“deal.after” cannot be True"),
        ({"deal": {"after": 0}}, "lacks the field “deal.seat”"),
        ({"draft": {"piles": {"2": {}}}}, "“draft” cannot be"),
        ({"draft": {"piles": {"x": {}}}}, "“draft.piles” cannot be"),
        ({"draft": {"piles": {"0": {"cards": [105]}}}}, "no card 105"),
        ({"draft": {"piles": {"0": {"cards": ""}}}}, "“draft.piles.cards” cannot be ''"),
        ({"draft": {"piles": {"0": {"by_heads": [0]}}}}, "by_heads"),
        ({"draft": {"following": {"piles": {"0": {"typed": "1040"}}}}}, "“typed” cannot be"),
        ({"draft": {"following": {"scores": [999]}}}, "Ann cannot score 999"),
        ({"draft": nested(101)}, "following"),
        ({"draft": nested(600)}, "following"),
        ({"ending": []}, "“ending” cannot be"),
        (
            {"seats": [SEAT, {"id": 0, "name": "Ann", "catch_ups": [{"after": 2, "points": 5}]}]},
            "“seats.catch_ups.after” cannot be 2",
        ),
    ],
)
def test_a_wrong_document_is_refused_with_its_cause(wrong, cause):
    with pytest.raises(DamagedFile, match=cause):
        decode(encode(replace(match_from("Ann Bo\n10 12"), id="a")) | wrong)


@pytest.mark.parametrize("name", ["matches/{id}.json", "players.json", "settings.json"])
def test_a_file_from_a_newer_version_is_reported_and_left_untouched(
    store, match_id, tmp_path, name
):
    file = tmp_path / name.format(id=match_id)
    file.write_text(newer := json.dumps({"format": {"1": {"version": 4}}, "future": [1]}))
    with pytest.raises((NewerFile, StorageError), match="newer"):
        store.change(match_id, last_round)
        store.change_settings(lambda old: replace(old, theme="dark"))
        store.start(match_from("Ann Bo"))
    assert ["newer" in problem for problem in store.health.problems()] == [True]
    assert file.read_text() == newer


@contextmanager
def no_room_beyond_100_bytes(_path):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def no_space_left(path):
    if not Path("/dev/full").exists():
        pytest.skip("this system has no /dev/full")
    (path / "matches/.saving").symlink_to("/dev/full")
    yield


@posix_only
@pytest.mark.parametrize("full_disk", [no_room_beyond_100_bytes, no_space_left])
def test_on_a_full_disk_a_save_fails_cleanly_and_works_later(store, match_id, tmp_path, full_disk):
    before, heard = contents(tmp_path), []
    store.subscribe(heard.append)
    with pytest.raises(StorageError, match=r"too large|No space"), full_disk(tmp_path):
        store.change(match_id, last_round)
    assert (contents(tmp_path), heard) == (before, [])
    assert winners(store.change(match_id, last_round)) == ["Nathan"]


@contextmanager
def read_only(path):
    """Root may write anywhere, so it becomes another user for the time."""
    everything, user = [path, *path.rglob("*")], os.geteuid()
    for each in everything:
        each.chmod(0o555 if each.is_dir() else 0o444)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for each in everything:
            each.chmod(0o700)


@posix_only
def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_saved_to():
    with TemporaryDirectory() as name:
        path = Path(name)
        match_id = open_store(path).start(match_from(WORKED, rounds=4)).id
        (path / "settings.json").write_bytes(b"")
        before = contents(path)
        with read_only(path):
            store = open_store(path)
            assert [each.id for each in store.summaries()] == [match_id]
            assert [each.partition(",")[0] for each in store.health.problems()] == [
                "settings.json is damaged"
            ]
            with pytest.raises(StorageError, match=f"Cannot save to {name}: Permission denied"):
                store.change(match_id, last_round)
        assert contents(path) == before


def test_a_data_folder_that_is_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="file"):
        open_store(tmp_path / "file").start(match_from(WORKED))


def test_a_save_waits_for_a_reader_that_holds_the_file_open(store, match_id, monkeypatch):
    """As on Windows."""
    refusals, real = [PermissionError(errno.EACCES, "in use")] * 2, Path.replace

    def replace_file(source, target):
        if refusals:
            raise refusals.pop()
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace_file)
    store.change(match_id, last_round)
    assert winners(store.load(match_id)) == ["Nathan"]


def test_on_windows_a_read_waits_for_a_file_that_is_being_replaced(store, match_id, monkeypatch):
    expected, refusals = store.load(match_id), [PermissionError(errno.EACCES, "In use")] * 2

    real = Path.read_bytes

    def busy_read(path):
        if refusals:
            raise refusals.pop()
        return real(path)

    monkeypatch.setattr(folder, "_WINDOWS", True)
    monkeypatch.setattr(Path, "read_bytes", busy_read)
    assert (store.load(match_id), refusals) == (expected, [])


def test_with_the_clock_set_back_nothing_is_lost_or_stale(store, match_id, tmp_path, monkeypatch):
    class LongAgo(datetime):
        @classmethod
        def now(cls):
            return datetime(2001, 1, 1)

    store.summaries()
    monkeypatch.setattr(store_module, "datetime", LongAgo)
    monkeypatch.setattr(folder, "time_ns", lambda: 978_307_200 * 10**9)
    new = {store.start(match_from(WORKED)).id for _same_instant in range(2)}
    store.change(match_id, last_round)
    for reader in (store, open_store(tmp_path)):
        assert {each.id for each in reader.summaries() if each.finished} == {match_id, *new}


def test_a_writer_that_keeps_the_lock_is_reported(store, match_id, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "LOCK_SECONDS", 0.05)
    with store.folder.lock(), ThreadPoolExecutor() as pool:
        waiting = pool.submit(open_store(tmp_path).change, match_id, last_round)
        with pytest.raises(StorageError, match="busy"):
            waiting.result()


def test_two_threads_and_the_command_line_writing_at_once_lose_nothing(store, tmp_path):
    match_id = store.start(match_from("Ann Bo", end=EndRule())).id
    files = [tmp_path / f"{number}.csv" for number in range(30)]
    for number, file in enumerate(files):
        file.write_text(f"Ann,Guest {number}\n{number},9\n")
    command = [sys.executable, "-m", "scorekeeper", "--data-dir", tmp_path, "import", *files]

    def keep_scoring(points):
        saved = 0
        while saved < 10 or (importer.poll() is None and saved < 200):
            store.change(match_id, lambda match: add_round(match, [points, 0]))
            with suppress(subprocess.TimeoutExpired):
                importer.wait(0.02)
            saved += 1
        return saved

    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as importer:
        with ThreadPoolExecutor() as pool:
            saved = list(pool.map(keep_scoring, (5, 7)))
        assert importer.wait() == 0
    taken = [scores[0].points for scores in store.load(match_id).rounds]
    assert [taken.count(5), taken.count(7)] == saved
    assert (len(store.summaries()), len(store.roster().players()), store.health.problems()) == (
        31,
        32,
        [],
    )


@posix_only
def test_a_change_and_its_folder_reach_the_disk_before_anyone_hears_of_it(
    store, match_id, tmp_path, monkeypatch
):
    events = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: events.append(os.fstat(descriptor).st_ino))
    store.subscribe(events.append)
    store.change(match_id, last_round)
    synced = (tmp_path / f"matches/{match_id}.json", tmp_path / "matches")
    assert events == [*(path.stat().st_ino for path in synced), match_id]


def test_many_matches_are_stored_with_few_files_open(store):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        store.add_missing(history(300))
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert len(store.summaries()) == 300
