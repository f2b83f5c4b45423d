"""Rooms in backups, and between two histories."""

import json
from copy import copy

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.exchange.exporting import backup_of
from scorekeeper.exchange.sync_copies import take_in_copies
from scorekeeper.history.store import open_store
from scorekeeper.tournaments.room import Plan
from tests.exchange.merging.devices import files, send
from tests.files import load
from tests.matches import match_from
from tests.tournaments.evening import Evening


@pytest.fixture
def here(store):
    return Evening(store, 8, 2, Plan(2, final=2)).start()


@pytest.fixture
def there(here, tmp_path):
    """The same room, in a history that already knew two of its players."""
    night = copy(here)
    night.store = open_store(tmp_path / "other")
    night.store.start(match_from("P00 P01"))
    send(here.store, night.store)
    return night


def test_a_tournament_goes_on_in_another_history_and_comes_back(here, there):
    assert there.seating == here.seating
    old = backup_of(here.store)
    there.play(0).type_in(1, {name: n for n, name in enumerate(there.seating[1])})
    there.seat_next().start().play()
    plan = send(there.store, here.store)
    assert (plan.rooms, plan.disputes, plan.conflicts) == (["Tournament"], [], [])
    assert (here.seating, here.standings) == (there.seating, there.standings)
    before = files(here.store)
    load(here.store, old)
    send(there.store, here.store)
    assert files(here.store) == before


@pytest.mark.parametrize(("choice", "out"), [("ask", "P02"), ("mine", "P02"), ("theirs", "P03")])
def test_where_both_have_changed_the_user_chooses_once(here, there, choice, out):
    here.drop("P02")
    there.drop("P03")
    assert "room" in [each.kind for each in send(there.store, here.store, choice).disputes]
    assert [each.name for each in here.state.room.entrants if each.out] == [out]
    assert bool(send(here.store, there.store).disputes) == (choice == "ask")


def test_a_file_sync_copy_is_taken_in(here, there):
    send(there.store, here.store)
    there.play().seat_next()
    here.store.folder.write("rooms (conflict).json", there.store.folder.read("rooms.json"))
    take_in_copies(here.store)
    assert (here.seating, here.store.health.sync_copies()) == (there.seating, [])


def test_a_passed_match_carries_no_room(here):
    assert "rooms" not in json.loads(backup_of(here.store, here.match(0).id))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda room: room.update(id="../x"), "id"),
        (lambda room: room.update(stages=[]), "stages"),
        (lambda room: room.update(day="soon"), "soon"),
        (lambda room: room["plan"].update(stages=0), "stages must be"),
        (lambda room: room["entrants"].pop(), "players"),
        (lambda room: room["stages"][0]["tables"][0].update(matches=["../players"]), "id"),
        (
            lambda room: (t := room["stages"][0]["tables"])[0]["players"].extend(t[1]["players"]),
            "two tables",
        ),
    ],
)
def test_a_spoilt_room_refuses_the_backup(here, tmp_path, spoil, cause):
    data, empty = json.loads(backup_of(here.store)), open_store(tmp_path / "empty")
    spoil(data["rooms"][0])
    with pytest.raises(ScorekeeperError, match=cause):
        load(empty, json.dumps(data).encode())
    assert not empty.summaries()
