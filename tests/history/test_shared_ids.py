"""Format 1 gave the id of a deleted game to the next one with a like name."""

import shutil

import pytest

from scorekeeper.exchange.exporting import backup_of
from scorekeeper.history.own_games import merge_games
from scorekeeper.history.shared_ids import other_games, split_other_game
from scorekeeper.history.standings.periods import statistics
from scorekeeper.history.store import open_store
from tests.files import load
from tests.history.test_format1 import FIXTURE

# What the earlier game had in the place of the later one's, and its name once it is split off.
EARLIER = {
    "Dice!": (b'"Dice"', b'"Dice!"'),
    "Dice (2)": (b'"highest_wins":true', b'"highest_wins":false'),
}


def with_earlier_game(path, name):
    matches = shutil.copytree(FIXTURE / "data", path) / "matches"
    content = (matches / "own-game.json").read_bytes().replace(b'"own-game"', b'"earlier"')
    (matches / "earlier.json").write_bytes(content.replace(*EARLIER[name]))
    return open_store(path)


def split(store):
    dice = store.own_games()[0]
    (other,) = other_games(store, dice)
    return split_other_game(store, dice, other)


def plays(store):
    return {game.name: statistics(store, game.id).matches for game in store.own_games()}


@pytest.mark.parametrize("name", EARLIER)
def test_the_matches_of_the_earlier_game_can_be_split_off_and_merged_again(tmp_path, name):
    store = with_earlier_game(tmp_path / "old", name)
    lines = {each.id: each.lines for each in store.summaries()}
    assert plays(store) == {"Dice": 2}
    assert split(store) == name
    assert plays(store) == {"Dice": 1, name: 1}
    assert {each.id: each.lines for each in store.summaries()} == lines
    dice, earlier = store.own_games()
    assert (other_games(store, dice), store.load("earlier").game) == ({}, earlier)
    merge_games(store, earlier, dice)
    assert (plays(store), other_games(store, dice)) == ({"Dice": 2}, {})


@pytest.mark.parametrize("splitting", [1, 2])
def test_a_split_reaches_the_other_device_unasked(tmp_path, splitting):
    devices = [with_earlier_game(tmp_path / each, "Dice!") for each in ("here", "there")]
    for store in devices[:splitting]:
        split(store)
    for here, there in (devices, devices[::-1]):
        assert not load(here, backup_of(there)).conflicts
        assert plays(here) == {"Dice": 1, "Dice!": 1}
