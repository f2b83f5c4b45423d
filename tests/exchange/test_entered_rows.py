"""What was entered on a pad or a category sheet goes out in a table, and comes back."""

from random import Random

import pytest

from scorekeeper import add_round, new_match, outcome, standings
from scorekeeper.exchange.exporting import export
from scorekeeper.games.catalog import bundled_games
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.store import open_store
from scorekeeper.match.board import game_remarks
from scorekeeper.match.ending import play_on
from scorekeeper.match.points import cards_in_round
from tests.files import load, read
from tests.pads import legal_round, seated

NAMES = ["Ann", "Bo", "Cy"]
BIDS = [{"bid": 1, "tricks": 1}, {"bid": 1, "tricks": 0}, 20]


def as_csv(store, match):
    return export(store, "csv", store.start(match).id).content.decode("utf-8-sig")


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize("game", [g for g in bundled_games() if g.main.fields], ids=lambda g: g.id)
def test_a_table_gives_back_every_field(store, tmp_path, game, form):
    random = Random(game.id)
    match = new_match(seated(game, random), game.id)
    for number in (1, 2, 3):
        match = play_on(match) if outcome(match) else match
        match = add_round(match, legal_round(match, cards_in_round(match, number), random))
    content = export(store, form, store.start(match).id).content
    plan = load(open_store(tmp_path / "other"), content)
    assert ([back.rounds for back in plan.records], plan.warnings) == ([match.rounds], [])
    assert load(store, content).records == ()


def test_phases_and_bags_survive(store):
    phases = add_round(new_match(NAMES[:2], "phase10"), [0, {"points": 15, "made": True}])
    assert [each.name for each in standings(read(as_csv(store, phases))[0])] == ["Bo", "Ann"]
    deal = [[{"bid": 2, "tricks": 5}, {"bid": 2, "tricks": 4}], 40]
    bags = add_round(new_match([["Ann", "Cy"], ["Bo", "Di"]], "spades"), deal)
    assert "Entered in round 1: Tricks 2,4," in (table := as_csv(store, bags))
    assert game_remarks(read(table)[0]) == {0: ["5 bags"], 1: ["0 bags"]}


@pytest.mark.parametrize(
    ("old", "new", "points"),
    [
        ("1,30,-10,20", "1,30,5,20", 5),
        ("Bid,1,1,", "Bid,1,2,", -10),
        ("Bid,1,1,", "Bid,1,many,", -10),
        ("Bid,1,1,", "Bid,1,,", -10),
    ],
)
def test_after_an_edit_the_points_stand_and_the_box_is_named(store, old, new, points):
    table = as_csv(store, add_round(new_match(NAMES, "wizard"), BIDS))
    match, warnings = read(table.replace(old, new))
    assert [(s.points, s.entered) for s in match.rounds[0].values()] == [
        (30, BIDS[0]),
        (points, {}),
        (20, {}),
    ]
    assert any(each.startswith("Round 1: what was entered for Bo does not") for each in warnings)


def test_a_table_of_the_bundled_game_is_not_taken_for_an_own_one_of_its_name(store, tmp_path):
    other = open_store(tmp_path / "other")
    other.catalog.save(Game("wizard", "Wizard", False, EndRule(100)))
    [match] = load(other, as_csv(store, add_round(new_match(NAMES, "wizard"), BIDS))).records
    assert (match.game.id, standings(match)[0].name) == ("wizard-bundled", "Ann")
