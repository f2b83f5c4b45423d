"""An own game that an import made, once its game is bundled."""

from dataclasses import replace

import pytest

from scorekeeper import EndRule, add_round
from scorekeeper.games.catalog import bundled_games, find_game
from scorekeeper.games.definition import Game
from scorekeeper.history.own_games import as_it_is_today
from scorekeeper.history.store import open_store
from scorekeeper.match.seating import rematch, start_match
from tests.files import bgstats, load

CATAN = Game("catan", "CATAN", True, EndRule(), min_score=-9999, bgg_id=13)


@pytest.fixture
def store(tmp_path):
    return open_store(tmp_path)


def with_a_match(store, own):
    store.catalog.save(own)
    return store.start(add_round(start_match(own, ["Ann", "Bo"]), [10, 7]))


@pytest.mark.parametrize(
    ("game_id", "name"),
    [
        ("catan", "CATAN"),
        ("die-siedler", "Die Siedler"),
        ("catan-13", "Catan"),
        ("bgg-13", "Катан"),
    ],
)
def test_an_unchanged_one_becomes_the_bundled_game_with_all_its_plays(store, game_id, name):
    match = with_a_match(store, replace(CATAN, id=game_id, name=name))
    load(store, bgstats(["9*", "1"], games=[{"id": 1, "name": name, "bggId": 13}]))
    assert store.games() == bundled_games()
    assert [(each.game, each.game_name) for each in store.summaries()] == [("catan", "Catan")] * 2
    stored = store.load(match.id)
    assert stored.rounds == match.rounds
    assert rematch(stored, as_it_is_today(store, stored.game)).game == find_game("catan")


@pytest.mark.parametrize(
    "changes",
    [{"end": EndRule(12)}, {"highest_wins": False}, {"name": "Our Catan"}, {"bgg_id": 0}],
    ids=str,
)
def test_any_other_keeps_its_rules_and_matches(store, changes):
    with_a_match(store, own := replace(CATAN, **changes))
    assert find_game("catan", store.own_games()) == own
    assert find_game("catan-bundled", store.own_games()).start == 2
    assert [(each.game, each.game_name) for each in store.summaries()] == [("catan", own.name)]
