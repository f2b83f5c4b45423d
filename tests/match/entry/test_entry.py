"""One screen's entry, as plain sequences of events."""

from dataclasses import replace
from functools import reduce

import pytest

from scorekeeper.history.live.calculator import OwnPile
from scorekeeper.match.ending import play_extra_round, play_on
from scorekeeper.match.entry import events
from scorekeeper.match.entry.boxes import boxes, status
from scorekeeper.match.entry.state import open_entry
from scorekeeper.match.entry.step import step
from scorekeeper.match.entry.targets import Correction, PlayOff, WholeRound
from scorekeeper.match.entry.typed import press, value
from scorekeeper.match.scale import COUNT_UP, Scale
from scorekeeper.match.values import Score
from tests.match.entry.screens import at_rest, on_a_loop, rows, taps
from tests.matches import match_from

TIED = "Ann Bob Cy\n10 10 30\n10 10 37"


def after(match, target, *scripts):
    """The last step and the match."""
    entry = open_entry(match, target or WholeRound(match.draft.serial))
    for script in scripts:
        for event in taps(script) if isinstance(script, str) else [script]:
            done = step(entry, match, event)
            entry, match = done.entry, reduce(lambda now, change: change(now), done.changes, match)
    return done, match


@pytest.mark.parametrize(
    ("keys", "shown", "points"),
    [
        ("", "", None),
        ("0", "0", 0),
        ("007", "7", 7),
        ("3+5+7", "3+5+7", 15),
        ("+3++", "3+", 3),
        ("12<<<", "", None),
        ("-", "-", None),
        ("4-", "-4", -4),
        ("-4-", "4", 4),
        ("9+2-", "9+-2", 7),
        ("0,5", "0,5", None),
    ],
)
def test_keys_make_a_number_and_a_blank_is_never_zero(keys, shown, points):
    typed = reduce(press, [key.replace("<", "Backspace") for key in keys], "")
    assert (typed, value(typed)) == (shown, points)


@pytest.mark.parametrize(("keys", "points"), [("2>", 2), ("+3>", 23), ("<>", 2), (">", 20)])
def test_on_a_filled_box_a_digit_replaces_and_other_keys_edit(keys, points):
    match = match_from("Ann Bob\n20 5")
    assert rows(after(match, Correction.of(match, 1, 0), keys)[1]) == [[points, 5]]


def test_going_back_to_a_play_off_number_replaces_it():
    match = match_from(TIED)
    _step, match = after(match, PlayOff.of(match), "5>7", events.Select(0), "3>")
    assert match.ending.playoffs == ({0: 3, 1: 7},)


@pytest.mark.parametrize("keys", ["1.5", "1,5", "-5", "-", "172"])
def test_what_is_no_score_is_refused_by_name_and_stays_in_its_box(keys):
    done, match = after(match_from("Ann Bob"), None, keys + ">")
    assert done.refusal == f"Ann cannot score {keys}: it must be a whole number from 0 to 171."
    assert (status(done.entry, match).text, match.draft.scores) == (done.refusal, {})


@pytest.mark.parametrize("counted", ["", "5+<"])
def test_an_empty_pile_offers_nothing_to_use(counted):
    match = match_from("Ann Bob\n10 5")
    cards = [events.CardKey(key.replace("<", "Backspace")) for key in counted]
    done, match = after(match, Correction.of(match, 1, 0), *cards, events.UsePile(0))
    assert (done.saved, done.entry.scores[0], rows(match)) == (False, Score(10), [[10, 5]])


def test_cards_that_were_counted_but_not_used_are_in_view_and_are_saved():
    cards = list(map(events.CardKey, "55+10"))
    done, match = after(match_from("Ann Bob"), None, *cards)
    assert boxes(done.entry, match, COUNT_UP)[0][:2] == ("10", "0 → 10 · from the calculator")
    assert after(match, None, *cards, ">4>")[1].rounds[0][0] == Score(10, (55, 10))


def test_next_passes_a_blank_and_save_comes_back_to_it():
    done, match = after(match_from("Ann Bob Cy"), None, ">9>9>")
    assert (done.entry.selected, done.entry.message) == (0, "No score yet for Ann.")
    assert not match.rounds


def test_an_impossible_round_is_asked_about_and_can_be_saved_anyway():
    done, match = after(match_from("Ann Bob"), None, "1>1>")
    assert done.ask == ("That makes 2 bull heads, but 2 players take 4 to 79.",)
    assert rows(after(match, None, "!")[1]) == [[1, 1]]


def test_rest_zero_fills_the_other_boxes():
    _step, match = after(
        match_from("Ann Bob Cy", "uno"), None, ">45", events.UseShortcut(1, 0), ">"
    )
    assert rows(match) == [[0, 45, 0]]


@pytest.mark.parametrize("reopened", [play_extra_round, play_on])
def test_no_score_ends_the_match_while_the_limit_does_not_apply(reopened):
    done, match = after(reopened(match_from(TIED)), None, events.Select(2), "0")
    assert boxes(done.entry, match, COUNT_UP)[2] == ("0", "67 → 67", False, True)


def test_a_box_shows_its_totals_on_the_scale():
    match = match_from("Ann Bob\n59 5")
    done, _match = after(match, None, "15")
    assert boxes(done.entry, match, Scale(True))[0].detail == "7 → −8 · ends the match"
    done, _match = after(match, Correction.of(match, 1, 1), "9")
    assert boxes(done.entry, match, Scale(True))[1].detail == "61 → 57"


def test_half_typed_scores_that_were_taken_up_can_each_be_mended():
    match = match_from("Ann Bob")
    match = replace(match, draft=replace(match.draft, typed={0: "9", 1: "999"}))
    assert rows(after(match, None, events.Select(1), "4>")[1]) == [[9, 4]]


@on_a_loop
async def test_the_calculator_on_its_own_survives_a_restart(store):
    own = OwnPile(store)
    for key in "55+10+":
        own.send(events.CardKey(key))
    await at_rest(store)
    assert OwnPile(store).pile.cards == (55, 10)
