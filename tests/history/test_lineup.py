"""Putting a table together, and finding its game."""

from dataclasses import replace
from random import Random

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.catalog import find_game
from scorekeeper.history.game_list import any_game, game_list
from scorekeeper.history.lineup import Lineup
from scorekeeper.history.roster import Roster
from scorekeeper.history.store import open_store
from scorekeeper.match.seating import start_match
from tests.files import large_log, load
from tests.matches import TEN_NAMES


@pytest.fixture
def store(tmp_path):
    return open_store(tmp_path / "data")


def table(names="Ann Bob Cy Di", game="take5"):
    lineup = Lineup(find_game(game))
    for name in names.split():
        lineup.seat(Roster(), name)
    return lineup


def test_partners_sit_opposite_and_a_tap_moves_one_person_only():
    lineup = table()
    lineup.set_teams(2)
    assert lineup.sides == [("Ann", "Cy"), ("Bob", "Di")]
    lineup.next_team("Ann")
    assert lineup.sides == [("Ann", "Bob", "Di"), ("Cy",)]
    lineup.seat(Roster(), "Ed")
    assert lineup.sides == [("Ann", "Bob", "Di"), ("Cy", "Ed")]


@pytest.mark.parametrize(
    ("game", "sides"),
    [
        ("take5", [("Ann",), ("Bob",), ("Cy",), ("Di",)]),
        ("hearts", [("Ann", "Cy"), ("Bob", "Di")]),
        ("spades", [("Ann", "Cy"), ("Bob", "Di")]),
    ],
)
def test_the_same_players_bring_their_teams_only_to_that_game_or_one_for_teams(game, sides):
    lineup = table("", game)
    lineup.seat_again(start_match(find_game("hearts"), [["Ann", "Cy"], ["Bob", "Di"]]))
    assert lineup.sides == sides


def test_lots_give_even_teams_and_every_pairing():
    lineup, drawn = table("Ann Bob Cy Di Ed"), set()
    lineup.set_teams(2)
    for seed in range(100):
        lineup.draw_lots(Random(seed))
        assert sorted(map(len, lineup.sides)) == [2, 3]
        drawn.add(min(lineup.sides, key=len))
    assert len(drawn) == 10


def test_a_game_for_teams_brings_them_and_takes_them_away():
    lineup = table()
    lineup.choose_game(find_game("spades"))
    assert [seat.name for seat in start_match(lineup.game, lineup.sides).seats] == [
        "Ann & Cy", "Bob & Di"
    ]  # fmt: skip
    with pytest.raises(ScorekeeperError, match="Spades is for 2 teams of 2 players"):
        lineup.seat(Roster(), "Ed")
    lineup.choose_game(find_game())
    assert lineup.sides == [("Ann",), ("Bob",), ("Cy",), ("Di",)]


def test_teams_make_room_for_more_people_than_the_game_has_seats():
    lineup = table(" ".join(TEN_NAMES))
    with pytest.raises(ScorekeeperError, match="2 to 10 players, not 11"):
        lineup.seat(Roster(), "Eleven")
    lineup.set_teams(3)
    lineup.seat(Roster(), "Eleven")
    assert list(map(len, lineup.sides)) == [4, 4, 3]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        *[("6 nimmt!", "take5"), ("6nimmt", "take5"), (" TAKE 5 ", "take5"), ("llama", "lama")],
        *[("kniffel", "yahtzee"), ("king skull", "skull-king"), ("game 4", "game-4")],
    ],
)
def test_search_finds_a_game_by_any_of_its_names(store, typed, first):
    load(store, large_log(plays=50, games=50))
    assert game_list(store).search(typed)[0].id == first


def test_imported_games_stay_behind_the_recent_and_the_bundled_ones(store):
    load(store, large_log(plays=50, games=50))
    store.start(start_match(find_game("wizard"), ["Ann", "Bob", "Cy"]))
    games = game_list(store)
    assert [game.name for game in games.recent] == ["Wizard", "Game 49", "Game 48", "Game 47"]
    assert (games.bundled[0].id, games.own[0].name, len(games.own)) == ("take5", "Game 46", 47)
    assert "wizard" not in [game.id for game in games.bundled]


def test_any_game_is_kept_once_under_its_name(store):
    assert any_game(store, " ", highest_wins=False).id == "lowest"
    agricola = any_game(store, " Agricola ", highest_wins=True)
    assert agricola == replace(find_game("highest"), id=agricola.id, name="Agricola", help="")
    assert (any_game(store, "agricola", highest_wins=True), store.own_games()) == (
        agricola,
        (agricola,),
    )
    with pytest.raises(ScorekeeperError, match="Agricola is already one of the games"):
        any_game(store, "Agricola", highest_wins=False)


@pytest.mark.parametrize("kind", ["tally", "turns"])
def test_a_nameless_tally_or_game_of_turns_is_only_behind_any_game(store, kind):
    game = any_game(store, "", False, kind)
    assert (game.main.kind, game.highest_wins, store.own_games()) == (kind, False, ())
    assert kind not in [each.id for each in game_list(store).bundled]


def test_the_relatives_of_take_5_are_listed_apart(store):
    relatives = {game.id for game in game_list(store).relatives}
    assert relatives == {"take5-pro", "take5-anniversary", "11-nimmt", "x-nimmt", "baron-oxx"}
