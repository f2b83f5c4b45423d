"""Rows that are added to a sheet in mid-match."""

from dataclasses import replace

import pytest

from scorekeeper import ScorekeeperError, add_round, outcome, standings
from scorekeeper.games.catalog import find_game
from scorekeeper.games.parts import ROUNDS, SHEET, TALLY, TURNS
from scorekeeper.games.rows import with_sheet_row
from scorekeeper.history.game_list import any_game
from scorekeeper.history.own_games import add_row, takes_rows
from scorekeeper.match.entry import events
from scorekeeper.match.seating import start_match
from tests.match.entry.screens import Screen, at_rest, on_a_loop, rows


def started(store, kind=SHEET):
    return store.start(start_match(any_game(store, "Everdell", True, kind), ["Ann", "Bo"]))


def names(game):
    return [row.name for row in game.parts[-1].fields]


async def add(store, match, name):
    await store.write(lambda each: add_row(each, match.id, name))
    await at_rest(store)


@on_a_loop
async def test_the_first_row_replaces_the_placeholder_and_every_screen_follows(store):
    match = started(store.read)
    here, there = Screen(store, match.id).open(), Screen(store, match.id).open()
    await add(store, match, "Cards")
    await here.tap("31>2")
    await add(store, match, "Events")
    await here.tap("8>")
    await there.tap("6", events.Key("-"), ">9>")
    assert (rows(store.read.load(match.id)), here.told + there.told) == ([[25, 37]], [])
    assert names(store.read.own_games()[0]) == ["Cards", "Events"]


@on_a_loop
async def test_a_placeholder_that_is_being_typed_in_stays(store):
    match = started(store.read)
    screen = Screen(store, match.id).open()
    await screen.tap("4")
    await add(store, match, "Events")
    await screen.tap("0>1>2>3>")
    assert rows(store.read.load(match.id)) == [[42, 4]]


@on_a_loop
async def test_undo_takes_the_row_from_the_match_and_from_the_game(store):
    match = started(store.read)
    await add(store, match, "Crads")
    screen = Screen(store, match.id).open()
    await screen.tap("12")
    assert await screen.followed.undo() == "Undone: row “Crads” added"
    assert store.read.own_games() == (match.game,)
    assert not Screen(store, match.id).open().pad.entry.inputs
    await screen.followed.redo()
    assert names(store.read.own_games()[0]) == ["Crads"]


@pytest.mark.parametrize("kind", [ROUNDS, TURNS, TALLY])
def test_a_game_without_a_sheet_gets_one_to_close_with(store, kind):
    match = started(store := store.read, kind)
    store.change(match.id, lambda each: add_round(each, [5, 7]))
    add_row(store, match.id, "Goals")
    match = add_round(store.load(match.id), [{"goals": 4}, {"goals": -1}])
    assert ([each.total for each in standings(match)], bool(outcome(match))) == ([9, 6], True)
    assert store.own_games()[0].closing == match.game.closing


def test_a_game_that_was_edited_meanwhile_keeps_its_edit(store):
    match = started(store := store.read)
    store.catalog.save(with_sheet_row(match.game, "Cards"))
    for name in "cards", "Events":
        add_row(store, match.id, name)
    assert names(store.own_games()[0]) == ["Cards", "Events"]
    with pytest.raises(ScorekeeperError, match="“EVENTS” is already in the list"):
        add_row(store, match.id, "EVENTS")


def test_only_an_own_game_takes_rows(store):
    match = started(store := store.read)
    assert takes_rows(store, match)
    assert not takes_rows(store, replace(match, game=find_game("wingspan")))
