"""Games of every kind by taps, with their totals read back from the printed sheet."""

import re
from functools import partial

import pytest

from scorekeeper import EndRule, add_round, new_match
from tests.matches import match_from
from tests.remote import SMALL_PHONE, pdf_text

THREE = ["Ann", "Bo", "Cy"]


@pytest.fixture
def open_small(open_match):
    return partial(open_match, size=SMALL_PHONE)


def enter(app, values, save):
    app.tap("Enter round", *map(str, values), save)
    app.sees_button("Undo")


def printed(app):
    return " ".join(pdf_text(app.download("Print sheet")).split())


def score_the_end(app, *values):
    app.tap("Final scoring")
    assert "Final scoring" in app.headings()
    for position, value in enumerate(values, 1):
        app.tap(*str(value), "Next" if position < len(values) else "Save")


def test_where_the_highest_wins_the_scoreboard_and_sheet_say_so(open_match):
    app = open_match(match_from("Ann Bob Cy\n0 450 0\n120 0 0", game="uno"))
    app.sees("1. Bob: 450, 50 from ending the match", "3. Cy: 0")
    app.tap("Enter round")
    app.tap_row("Bob: ")
    app.tap("5", "0", "Rest 0", "Save round")
    app.sees("Bob wins")
    assert "Bob wins" in pdf_text(app.download("Print sheet"))


def test_spades_across_the_tenth_bag_and_back_by_a_correction(open_small, store):
    five_bags = [[{"bid": 2, "tricks": 5}, {"bid": 2, "tricks": 4}], [{"bid": 2, "tricks": 2}] * 2]
    match = new_match([["Ann", "Cy"], ["Bo", "Di"]], "spades", EndRule(rounds=2))
    app = open_small(add_round(match, five_bags))
    app.sees("Ann & Cy: 45, 5 bags")
    enter(app, [2, 2, 2, 2], "Save bids")
    enter(app, [5, 2, 4, 2], "Save round")
    assert app.taps <= 2 + 2 + 2 * 4
    assert "2 2 5 2 4 0 -55 -10 2 2 2 2 0 40 80 Total -10 80" in printed(app)

    app.tap(app.row("Ann & Cy, round 1"), "Ann, Bid: 2", "3", "Save")
    app.sees_button("Undo")
    assert [scores[0].points for scores in store.find("last").rounds] == [54, 45]


def test_yahtzee_takes_two_taps_a_turn(open_small):
    upper = {"Ones": 3, "Twos": 6, "Threes": 9, "Fours": 16, "Fives": 15, "Sixes": 18}
    lower = {"Three of a kind": 21, "Four of a kind": 0, "Full house": 25, "Small straight": 30}
    lower |= {"Large straight": 40, "Yahtzee": 0, "Chance": 25}
    app = open_small(new_match(["Ann", "Bo"], "yahtzee"))
    app.tap("Fill in the sheet")
    app.sees("Ann: tap a box")
    for box, points in (lower | upper).items():
        app.tap(f"Ann, {box}: empty", str(points))
        app.tap(f"Bo, {box}: empty", str(points if box in lower else 0))
    app.sees("Ann wins")
    assert app.taps == 1 + 2 * 2 * 13
    assert re.search("Bonus 35 from 63 35 0 .* Total 243 141", printed(app))


def test_a_sheet_outlasts_sitting_out_and_each_box_can_be_undone(open_small):
    app = open_small(new_match(["Ann", "Bo"], "yahtzee"))
    app.tap("Fill in the sheet", "Ann, Fours: empty", "12")
    app.sees("Bo: tap a box")
    app.tap(app.row("Ann:"), "Ann, Sixes: empty", "18")
    app.sees("Ann: 30", "Bo: tap a box")
    app.tap(app.row("Ann:"), "More", "Sit out")
    app.sees("Bo: tap a box")
    app.tap(app.row("Ann:"))
    app.sees("Ann, Final score")
    app.tap("More", "Fill in the boxes")
    app.sees("Ann, Sixes: 18")
    for said in ("Ann fills in the boxes", "Ann sits out", "Ann, Sixes: 18"):
        app.tap("Undo the last box")
        app.sees(f"Undone: {said}")
    app.sees("Ann: 12")
    app.tap(app.row("Ann:"))
    app.sees("Ann, Sixes: empty", "Ann, Fours: 12")


def test_a_games_own_key_adds_at_one_tap_and_ends_the_match_at_once(open_small):
    app = open_small(add_round(new_match(THREE, "catan"), [6, 1, 1]))
    app.tap(app.row("Ann:"), "+2")
    app.sees("Ann wins")
    assert app.taps == 2
    app.tap("Undo")
    app.sees("Undone: 2 for Ann", "Ann: 8")
    app.sees_button("+2")


def test_scrabble_to_its_last_tiles(open_small):
    match = add_round(new_match(THREE, "scrabble"), [280, 295, 280])
    app = open_small(match)
    app.tap("3", "0", "Next", "Pass", "8", "Next")
    assert app.taps == 3 + 1 + 2
    app.sees("Ann: 310", "Cy: 288")
    score_the_end(app, 0, 7, 11)
    app.sees("Ann wins")
    assert "Total 328 288 277" in printed(app)


def test_five_handed_tarot(open_small):
    app = open_small(new_match([*THREE, "Di", "Ed"], "tarot"))
    app.tap("Enter round", "Cy", "Garde")
    app.sees("Partner: who?")
    app.tap("Ed", "2")
    app.sees("Cy: Points")
    app.tap("4", "9", "Save round")
    app.sees("1. Cy: 132", "2. Ed: 66")
    assert app.taps == 8
    app.tap("More", "End the match now")
    app.sees("Cy wins")
    assert re.search("Total .66 .66 132 .66 66", printed(app))
