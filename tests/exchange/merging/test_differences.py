"""Where both sides changed, the user can see what there is to choose between."""

from dataclasses import replace

import pytest

from scorekeeper import add_points, new_match
from scorekeeper.exchange.merging.differences import what_differs
from scorekeeper.games.catalog import find_game
from scorekeeper.games.definition import Game
from scorekeeper.games.fields import Field
from scorekeeper.games.parts import Part
from scorekeeper.match.dealing import pick_dealer
from scorekeeper.match.ending import begin_closing
from scorekeeper.match.given import add_round
from scorekeeper.match.points import entered
from scorekeeper.match.scoring import enter_score, keep_input
from scorekeeper.match.seating import join, leave
from scorekeeper.match.values import Ending, Score
from scorekeeper.ranking.seasons import Season
from tests.exchange.merging.devices import DICE, play, send
from tests.files import load
from tests.matches import match_from
from tests.results import logged, person
from tests.tournaments.evening import Evening

MATCH = match_from("Ann Bo Cy\n 1 2 3")


def sides(one, other):
    return [
        [line.replace("\u00a0", " ") for line in what_differs(*pair)]
        for pair in ((one, other), (other, one))
    ]


def test_a_sheet_in_play_shows_the_boxes_that_differ():
    def filled(**boxes):
        return enter_score(new_match(["Ann", "Bo"], game="yahtzee"), 0, 0, entered(boxes), None)

    assert sides(filled(ones=3, chance=21), filled(ones=3, twos=8)) == [
        ["Round 1 (half entered): Ann (Chance 21)"],
        ["Round 1 (half entered): Ann (Twos 8)"],
    ]


def test_an_entry_of_a_tally_and_the_final_scoring_are_not_called_rounds():
    empty = new_match(["Ann", "Bo"], game="carcassonne")
    four, five = (add_points(empty, "Ann", points) for points in (4, 5))
    assert sides(four, five) == [["Entry 1: Ann 4"], ["Entry 1: Ann 5"]]
    assert sides(replace(four, ending=Ending(called=True)), four)[0] == [
        "The table ended the match."
    ]
    closing = begin_closing(four)
    begun = keep_input(closing, closing.draft.serial, 0, "12", None)
    assert sides(begun, closing)[0] == ["Final scoring (half entered): Ann 12…"]


def test_a_pad_shows_what_was_entered_and_not_the_points_that_follow():
    def played(bid):
        entries = [{"bid": bid, "tricks": 1}, {"bid": 0, "tricks": 0}, {"bid": 0, "tricks": 0}]
        return add_round(new_match(["Ann", "Bo", "Cy"], game="wizard"), entries)

    assert sides(played(1), played(0)) == [["Round 1: Ann (Bid 1)"], ["Round 1: Ann (Bid 0)"]]


@pytest.mark.parametrize(
    ("changed", "line"),
    [
        (leave(MATCH, 2), "Cy left"),
        (join(MATCH, "Di", 3), "Di: Started on 3"),
        (pick_dealer(MATCH, 2), "Cy deals next"),
        (keep_input(MATCH, 1, 0, "12", None), "Round 2 (half entered): Ann 12…"),
        (replace(MATCH, ending=Ending(called=True)), "The table ended the match after round 1."),
        (replace(MATCH, minutes=35), "Length in minutes: 35"),
        (replace(MATCH, game=find_game("lowest")), find_game("lowest").name),
        (
            replace(MATCH, rounds=({**MATCH.rounds[0], 0: Score(1, (7,))},)),
            "Round 1: Ann 1 (Cards: 1)",
        ),
    ],
)
def test_a_change_beside_the_scores_is_named(changed, line):
    assert line in sides(changed, MATCH)[0]


def test_a_result_shows_its_teams():
    people = [person(name, 5) for name in ("Ann", "Bo", "Cy")]
    alone, teamed = logged(DICE, people), logged(DICE, people, teams=(1, 1, 0))
    assert sides(teamed, alone) == [["Teams: Ann & Bo"], ["Teams: –"]]


def test_two_games_of_one_name_show_their_rules(laptop, phone):
    def sheet(row):
        return (Part(kind="sheet", fields=(Field("red", row),)),)

    game = Game("dice", "Dice", True, DICE.end, parts=sheet("Red"))
    laptop.catalog.save(game)
    phone.catalog.save(replace(game, highest_wins=False, parts=sheet("Blue")))
    [dispute] = send(phone, laptop).disputes
    assert dispute.details == (
        ("Highest total wins", "Categories: Red"),
        ("Lowest total wins", "Categories: Blue"),
    )


def test_two_copies_of_a_season_show_how_they_count(laptop, phone):
    season = laptop.calendar.save_season(Season(name="Spring"))
    send(laptop, phone)
    laptop.calendar.save_season(replace(season, best=5))
    phone.calendar.save_season(replace(season, games=("skyjo",), best=3))
    [dispute] = send(phone, laptop).disputes
    assert dispute.details == (
        ("Best nights that count: 5",),
        ("Best nights that count: 3",),
    )


def test_two_copies_of_a_room_show_who_has_left(laptop, phone):
    here = Evening(laptop, players=6, tables=1)
    send(laptop, phone)
    here.drop("P00")
    here.store = phone
    here.drop("P01")
    [dispute] = send(phone, laptop).disputes
    assert [side[-1] for side in dispute.details] == ["P00 left", "P01 left"]


def test_a_table_that_two_versions_imported_is_one_match(laptop, phone):
    """Each version gives the match its own copy of the game, and those have grown."""
    load(phone, "Round,Ann,Bo\n1,10,12\n", game=find_game("skyjo"))
    match = phone.load(phone.summaries()[0].id)
    earlier = replace(match.game, parts=(Part(),), bgg_id=0, help="Add up the cards.")
    laptop.add_missing([replace(match, game=earlier)])
    assert send(phone, laptop).size == 0
    play(phone, match.id, [3, 4])
    assert [each.id for each in send(phone, laptop).newer] == [match.id]
