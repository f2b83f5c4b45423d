"""The guests' page in games with fields, counters, turns and tallies."""

import re

import pytest

from scorekeeper import add_round, new_match
from scorekeeper.match.outcome import totals
from tests.browser.harness import SMALL_PHONE
from tests.serving import wait_until
from tests.sharing import TAKER, TALLY

THREE, TEAMS = ["Ann", "Bob", "Cy"], [["Ann", "Cy"], ["Bo", "Di"]]


@pytest.fixture
def join(table, open_guest):
    """`join("Ann")` is her page, and `join()` the scorer's."""

    def open_page(name=None):
        page = open_guest(table.links.play_link if name else table.links.score_link, SMALL_PHONE)
        if name:
            page.tap_row(name)
        return page

    return open_page


def entered(table):
    return {seat: box.entered for seat, box in table.match.draft.scores.items()}


def without_the_host(table, page):
    table.restart()
    page.sees("No connection to the host")


def test_a_guests_pad_moves_on_to_tricks_and_tells_of_the_scorers_changes(table, join):
    table.bring_guests_to(new_match(THREE, "wizard"))
    ann, scorer = join("Ann"), join()
    ann.sees("Ann: Bid")
    scorer.tap("Enter round", "0", "0", "1", "Save bids")
    ann.sees("Ann: Tricks")
    ann.tap("1", "Save score")
    ann.sees("Your score for round 1: 30")
    ann.tap("Change my score", "0", "Cancel")
    ann.sees("Your score for round 1: 30")
    scorer.tap("Enter round", "Ann, Tricks: 1", "0")
    ann.sees("The score of Ann has just been changed", "Your score for round 1: −10")
    scorer.tap("1", "0", "Save round")
    wait_until(lambda: table.rows == [[-10, -10, 20]])


def test_what_the_scorer_enters_and_corrects_outlasts_a_lost_host_and_a_reload(table, join):
    played = [{"bid": 1, "tricks": 1}, *[{"bid": 0, "tricks": 0}] * 2]
    table.bring_guests_to(add_round(new_match(THREE, "wizard"), played))
    scorer = join()
    scorer.tap("Enter round")
    without_the_host(table, scorer)
    scorer.tap("2", "1")
    scorer.sees("Cy, Bid: 2", "Ann, Bid: 1")
    table.share()
    wait_until(lambda: entered(table) == {2: {"bid": 2}, 0: {"bid": 1}})
    scorer.tap("Back")
    scorer.tap_row("Bob, round 1")
    without_the_host(table, scorer)
    scorer.tap("Bob, Bid: 0", "1")
    scorer.sees("Bob, Bid: 1")
    table.share()
    scorer.page.reload()
    scorer.tap("Save")
    wait_until(lambda: table.rows == [[30, -10, 20]])


def test_each_partner_begins_at_their_own_bid(table, join):
    table.bring_guests_to(new_match(TEAMS, "spades"))
    cy = join("Cy")
    cy.sees("Cy: Bid")
    cy.tap("4", "Save bid")
    cy.sees("Cy: Tricks")
    assert entered(table) == {0: {"bid.2": 4}}


def test_next_asks_who_finished(table, join):
    table.bring_guests_to(new_match(THREE, "skyjo"))
    ann, scorer = join("Ann"), join()
    ann.tap("3", "Change sign", "Next", "No", "Save score")
    wait_until(lambda: entered(table))
    scorer.tap("Enter round", "9", "Next", "5", "Next")
    scorer.sees("Finisher: who?")
    scorer.tap("Bob", "Save round")
    wait_until(lambda: table.rows == [[-3, 18, 5]])


def test_a_sheet_keeps_a_tap_without_the_host_and_its_boxes_under_sitting_out(table, join):
    table.bring_guests_to(new_match(THREE, "yahtzee"))
    ann = join("Ann")
    ann.tap("Ann, Full house: empty")
    ann.button("25").dblclick()
    ann.sees("25 in all", "Ann: tap a box")
    without_the_host(table, ann)
    ann.tap("Ann, Sixes: empty", "18")
    ann.sees("Ann, Sixes: 18", "This is sent as soon as the host is back.")
    table.share()
    wait_until(lambda: entered(table) == {0: {"full_house": 25, "sixes": 18}})
    ann.tap("More", "Sit out this round")
    wait_until(lambda: table.match.draft.scores[0].points is None)
    ann.tap("Fill in the boxes")
    ann.sees("Ann, Sixes: 18", "43 in all")
    wait_until(lambda: entered(table) == {0: {"full_house": 25, "sixes": 18}})
    scorer = join()
    scorer.tap("Fill in the sheet", "Bob, Ones: empty", "3")
    scorer.sees("Cy: tap a box")


def test_a_taker_picks_a_contract_and_the_others_have_nothing_to_enter(table, join):
    table.bring_guests_to(new_match(THREE, TAKER))
    bob = join("Bob")
    bob.tap("Double", "7", "Save score")
    wait_until(lambda: table.rows == [[14, 14, 14]])
    bob.sees("Bob: Contract")


def test_a_taker_names_the_partner_on_their_own_phone(table, join):
    table.bring_guests_to(new_match([*THREE, "Di", "Ed"], "tarot"))
    bob = join("Bob")
    bob.tap("Garde")
    bob.sees("Partner: who?")
    bob.tap("Di", "Partner: Di", "Ed", "2", "4", "9", "Save score")
    wait_until(lambda: table.rows == [[-66, 132, -66, -66, 66]])


def test_cards_are_counted_without_the_host(table, join):
    table.bring_guests_to(new_match(THREE, "uno"))
    ann = join("Ann")
    ann.tap("Cards")
    without_the_host(table, ann)
    ann.tap("7", "9", "5", "Remove 9")
    table.share()
    ann.tap("Use 12")
    ann.sees("Your score for round 1: 12")


def test_the_keys_go_round_with_the_turn(table, join):
    table.bring_guests_to(new_match(THREE, "farkle"))
    bob, scorer = join("Bob"), join()
    bob.sees("It is the turn of Ann.", "Your keys appear here")
    scorer.tap("Enter turn", "5", "0", "0", "Next")
    bob.tap("Pass", "Take back", "6", "0", "0", "Next")
    scorer.sees("Turn of Cy")
    scorer.tap("Pass")
    wait_until(lambda: table.rows == [[500, 600, 0]])


def test_a_tally_counts_each_entry_once_through_a_lost_answer_and_a_reload(table, join):
    table.bring_guests_to(new_match(THREE, TALLY))
    ann, scorer = join("Ann"), join()
    ann.sees("Add points")
    ann.page.route(re.compile("/do/save"), lambda route: (route.fetch(), route.abort()))
    ann.tap("4", "Add 4")
    ann.sees("1. Ann: 4")
    without_the_host(table, ann)
    ann.tap("Abbey")
    ann.sees("Waiting for the host: 4, 9")
    ann.page.unroute_all(behavior="ignoreErrors")
    table.share()
    ann.page.reload()
    ann.sees("1. Ann: 13", "Last: 9")
    scorer.tap("Add points")
    scorer.tap_row("Cy")
    scorer.tap("8", "Add 8 to Cy", "Back")
    ann.sees("Cy: 8")
    scorer.tap("Final scoring", "Begin the final scoring")
    ann.tap("2", "Save score")
    ann.sees("Change my score")
    scorer.tap("Fill in the sheet", "1", "Next", "0", "Save")
    ann.sees("Ann wins")
    assert totals(table.match) == {0: 15, 1: 1, 2: 8}
