"""The scorer's link: one phone enters and corrects everyone's scores."""

import json
import re

from scorekeeper.match.scoring import correct_boxes, remove_round
from scorekeeper.match.values import Score
from tests.sharing import as_input, as_text


def correction(scorer, label, typed, field=""):
    """The message for the box of the rounds table whose name starts with `label`."""
    rounds = scorer.get("/rounds?page=/score").body.decode()
    before, turn = re.search(f"(?s)(.*)value='([^']*)' aria-label=\"{label}", rounds).groups()
    turn, opened = json.loads(turn), json.loads(re.findall("data-round='([^']*)'", before)[-1])
    cell = f"{turn['seat']}:{field}".rstrip(":")
    inputs = {cell: as_input(typed)}
    return {"turn": turn, "selected": cell, "seen": opened["stored"], "inputs": inputs}


def test_each_score_is_shared_as_the_scorer_moves_on_and_the_last_saves_the_round(table):
    scorer, watcher = table.scorer(), table.watcher()
    assert scorer.send("store", scorer.boxes({0: "5+7"}))["unsaved"] == []
    watcher.sees("Still counting: Bob and Cy")
    assert scorer.send("save", scorer.boxes({1: [55], 2: None}))["saved"]
    assert table.rows == [[12, 7, None]]


def test_a_player_can_close_a_round_that_the_scorer_began(table):
    scorer, cy = table.scorer(), table.seated("Cy")
    for seat_id in (0, 1):
        scorer.send("store", scorer.boxes({seat_id: 8}))
    cy.save(3)
    assert table.rows == [[8, 8, 3]]


def test_a_blank_is_named_and_never_taken_for_0(table):
    scorer = table.scorer()
    answer = scorer.send("save", scorer.boxes({0: 9, 2: 9}))
    assert (answer["refusal"], answer["selected"]) == ("No score yet for Bob.", "1")
    assert table.rows == []


def test_a_score_that_cannot_be_stays_on_the_phone(table):
    scorer = table.scorer()
    answer = scorer.send("store", scorer.boxes({0: 172}))
    assert "Ann cannot score 172" in answer["refusal"] and answer["unsaved"] == ["0"]


def test_save_round_leads_back_to_a_score_that_cannot_be(table):
    scorer = table.scorer()
    answer = scorer.send("save", scorer.boxes({0: 9, 1: 172, 2: 5}, selected="2"))
    assert "Bob cannot score 172" in answer["refusal"]
    assert (answer["selected"], answer["unsaved"], table.rows) == ("1", ["0", "1", "2"], [])


def test_an_impossible_round_is_asked_about_and_the_scorer_has_the_last_word(table):
    scorer = table.scorer()
    answer = scorer.send("save", scorer.boxes({0: 1, 1: 1, 2: 1}))
    assert answer["ask"] == ["That makes 3 bull heads, but 3 players take 14 to 97."]
    assert table.rows == []
    scorer.sees("All scores are in. Tap “Enter round” to check and save them.")
    table.seated("Ann").sees("All scores are in. The host saves them")
    assert scorer.send("save", scorer.boxes(anyway=True))["saved"]
    assert table.rows == [[1, 1, 1]]


def test_a_players_own_score_is_not_overwritten_unseen(table):
    scorer = table.scorer()
    message = scorer.boxes({0: 5, 1: 9, 2: 9})
    table.seated("Ann").save(6)
    assert "The score of Ann has just been changed" in scorer.send("save", message)["refusal"]
    assert table.rows == [] and table.match.draft.scores[0] == Score(6)


def test_a_preview_says_what_the_typed_scores_would_do_and_stores_nothing(table):
    table.host_adds(59, 5, 5)
    scorer = table.scorer()
    answer = scorer.post("preview", scorer.boxes({0: 15}))
    assert answer["boxes"]["0"]["detail"] == "59 → 74 · ends the match"
    assert answer["round"]["text"] == "15 so far · 2 to go"
    assert not table.match.draft.begun


def test_a_correction_says_what_it_did_to_the_result(table):
    table.host_adds(70, 5, 9)
    scorer = table.scorer()
    answer = scorer.send("save", correction(scorer, "Ann, round 1", 7))
    assert "The match is open again." in answer["said"]
    assert table.rows == [[7, 5, 9]]


def test_everyone_is_told_when_a_correction_would_have_ended_the_match_earlier(table):
    table.host_adds(7, 5, 9)
    table.host_adds(1, 20, 9)
    scorer, bob = table.scorer(), table.seated("Bob")
    note = "The match would have ended after round 1. All rounds count."
    assert scorer.send("save", correction(scorer, "Ann, round 1", 70))["said"].endswith(note)
    for phone in (scorer, bob):
        phone.sees(note)


def test_a_correction_outlasts_a_later_round_but_not_a_change_to_its_own(table):
    table.host_adds(10, 5, 9)
    scorer = table.scorer()
    first = correction(scorer, "Ann, round 1", 7)
    table.host_adds(10, 5, 9)
    assert scorer.send("save", first)["saved"]
    second = correction(scorer, "Bob, round 2", 6)
    table.change(correct_boxes, 2, {1: Score(8)})
    assert "Round 2 has just been changed" in scorer.send("save", second)["refusal"]
    assert table.rows == [[7, 5, 9], [10, 8, 9]]


def test_a_correction_does_not_reach_the_round_that_took_its_number(table):
    table.host_adds(10, 5, 9)
    table.host_adds(10, 6, 6)
    scorer = table.scorer()
    message = correction(scorer, "Ann, round 1", 7)
    table.change(remove_round, 1, table.match.rounds[0])
    assert scorer.send("save", message)["status"] == 422
    assert table.rows == [[10, 6, 6]]


def test_only_the_scorer_may_correct_even_ones_own_score(table):
    table.host_adds(10, 5, 9)
    ann = table.seated("Ann")
    assert ann.send("save", correction(table.scorer(), "Ann, round 1", 7))["status"] == 403
    assert b"<button" not in ann.get("/rounds?page=/score").body
    assert table.rows == [[10, 5, 9]]


def test_a_long_match_shows_its_latest_rounds_first(table):
    for _round in range(21):
        table.host_adds(1, 2, 3)
    ann = table.seated("Ann")
    latest, whole = (ann.get(f"/rounds?batches={n}").body.decode() for n in (1, 2))
    assert "Show earlier rounds" in as_text(latest) and "round 1:" not in latest
    assert "Ann, round 1: 1, total 1" in whole and "Show earlier" not in whole
