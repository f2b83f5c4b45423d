"""Entering rounds and correcting them."""

import pytest

from scorekeeper.base.errors import ScorekeeperError, StaleChange
from scorekeeper.games.end_rule import EndRule
from scorekeeper.match.changes import describe_change
from scorekeeper.match.given import add_round
from scorekeeper.match.outcome import outcome, totals
from scorekeeper.match.scoring import (
    correct_boxes,
    enter_score,
    keep_input,
    remove_round,
    save_round,
)
from scorekeeper.match.values import SAT_OUT, Score
from scorekeeper.match.wording import early_end_note
from tests.match.reading import corrected, winners
from tests.matches import WORKED, match_from

THREE = "Ann Bo Cy"


def entered(*scores):
    match = match_from(THREE)
    for seat, score in enumerate(scores):
        match = enter_score(match, 0, seat, score, None)
    return match


def test_a_missing_score_is_named_and_never_taken_for_0():
    with pytest.raises(ScorekeeperError, match="No score yet for Bo and Cy"):
        save_round(keep_input(entered(Score(0)), 0, 1, "12", None), 0)


def test_sitting_out_completes_a_round_and_adds_nothing():
    assert totals(save_round(entered(Score(4), SAT_OUT, Score(9)), 0)) == {0: 4, 1: 0, 2: 9}


def test_a_round_that_nobody_played_is_refused():
    with pytest.raises(ScorekeeperError, match="everyone is sitting out"):
        save_round(entered(SAT_OUT, SAT_OUT, SAT_OUT), 0)


def test_a_double_tap_or_a_late_score_does_not_reach_the_next_round():
    saved = save_round(entered(Score(4), Score(5), Score(9)), 0)
    with pytest.raises(StaleChange, match="already closed"):
        save_round(saved, 0)
    with pytest.raises(StaleChange, match="already closed"):
        enter_score(remove_round(saved, 1, saved.rounds[0]), 0, 1, Score(7), None)


def test_a_score_that_another_phone_changed_is_not_overwritten_unseen():
    with pytest.raises(StaleChange, match="Ann"):
        enter_score(entered(Score(4)), 0, 0, Score(5), None)
    with pytest.raises(StaleChange, match="Round 1"):
        remove_round(match_from(WORKED), 1, {})


def test_the_same_score_sent_twice_is_taken_once():
    assert enter_score(entered(Score(4)), 0, 0, Score(4), None) == entered(Score(4))


@pytest.mark.parametrize("points", [172, -1, 2.5, "7", True])
def test_a_score_outside_0_to_171_is_refused_by_name(points):
    with pytest.raises(ScorekeeperError, match=r"Bo cannot score .* from 0 to 171"):
        add_round(match_from(THREE), [171, points, 0])


def test_a_round_with_too_few_scores_is_refused():
    with pytest.raises(ScorekeeperError, match="3 scores, not 2"):
        add_round(match_from(THREE), [1, 2])


def test_round_501_is_refused():
    match = match_from("Ann Bo" + "\n 1 2" * 500, end=EndRule())
    with pytest.raises(ScorekeeperError, match="at most 500"):
        add_round(match, [1, 2])


def test_a_correction_reopens_a_match_and_another_ends_it():
    reopened = corrected(match_from(WORKED), 2, 2, 2)
    assert outcome(reopened) is None
    assert winners(corrected(reopened, 2, 2, 20)) == ["Nathan"]
    assert describe_change(match_from(WORKED), reopened) == "Hugo, round 2, changed from 20 to 2"


def test_rounds_past_the_end_all_count_and_a_note_says_so():
    match = corrected(match_from(WORKED), 1, 2, 30)
    assert totals(match)[2] == 104
    assert early_end_note(match) == "The match would have ended after round 3. All rounds count."


def test_removing_a_round_takes_its_scores_out():
    match = match_from(WORKED)
    shorter = remove_round(match, 2, match.rounds[1])
    assert (list(totals(shorter).values()), outcome(shorter)) == ([53, 29, 54, 48, 37], None)
    assert describe_change(match, shorter) == "round 2 removed"


@pytest.mark.parametrize("number", [0, -1, 6])
def test_a_round_that_does_not_exist_cannot_be_corrected(number):
    with pytest.raises(StaleChange, match="no round"):
        correct_boxes(match_from(WORKED), number, {0: Score(1)})
