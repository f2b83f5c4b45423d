"""The guests' screens, followed over their websockets."""

import asyncio

from scorekeeper.rules.match import Score
from scorekeeper.rules.scoring import add_round, enter_score
from scorekeeper.rules.seating import leave, rematch
from tests.remote import cookie_from
from tests.serving import wait_until


def host_adds(table, *points):
    table.store.change(table.id, lambda match: add_round(match, points))


def test_everyone_sees_who_is_counting_and_then_the_new_totals(table):
    ann, bob, cy = map(table.seated, ["Ann", "Bob", "Cy"])
    watcher = table.phone(cookie_from(table.links.watch_link))
    ann.tap("3", "Add a pile", "9", "Save score")
    for phone in (ann, bob, cy, watcher):
        phone.sees("Still counting: Bob and Cy")
    bob.tap("8", "Save score")
    cy.tap("0", "Save score")
    for phone in (ann, bob, cy, watcher):
        phone.sees("3. Ann: 12")
        assert "closed" not in phone.text
    assert "Save score" not in watcher.text


def test_guests_who_are_cut_off_just_after_a_round_leave_no_error_behind(table, caplog):
    ann = table.seated("Ann")
    host_adds(table, 12, 8, 0)
    ann.sees("3. Ann: 12")
    table.on_loop(table.hosting.renew_codes)
    # Outlasts what was put off until the new standings were drawn.
    table.on_loop(asyncio.sleep, 0.5)
    assert ann.closed and caplog.records == []


def test_a_blank_and_172_are_refused_and_the_input_is_kept(table):
    ann = table.seated("Ann")
    ann.tap("Save score")
    ann.sees("No score yet for Ann.")
    ann.tap("1", "7", "2", "Save score")
    ann.sees("Ann cannot score 172")
    ann.tap("Backspace", "Save score")
    ann.sees("Your score for round 1: 17")


def test_a_double_tap_on_the_last_score_makes_one_round(table):
    table.store.change(table.id, lambda match: leave(match, 2))
    ann, bob = table.seated("Ann"), table.seated("Bob")
    ann.tap("9", "Save score")
    bob.sees("Still counting: Bob")
    bob.tap("8")
    save = bob.button("Save score")
    bob.click(save)
    bob.click(save)
    bob.sees("Round 2: ,")
    bob.tap("4")
    bob.sees("Round 2: 4,")
    assert len(table.match.rounds) == 1 and table.match.draft.scores == {}


def test_a_card_claimed_on_two_phones_is_flagged_on_both_until_one_gives_it_up(table):
    ann, bob, cy = map(table.seated, ["Ann", "Bob", "Cy"])
    for phone in (ann, bob):
        phone.tap("Cards")
        phone.sees("By number")
        phone.tap("5", "5", "Add card")
        if phone is bob:
            bob.sees("Ann has card 55 too.")
        phone.tap("Use 7")
    cy.tap("9", "Save score")
    for phone in (ann, bob):
        phone.sees("Card 55 is claimed by Ann and Bob.")
        phone.sees("The host saves them under")
    bob.tap("Change my score", "6", "Save score")
    ann.sees("1. Bob: 6")


def test_taps_that_were_delayed_past_the_round_reach_nothing_and_the_sender_is_told(table):
    ann = table.seated("Ann")
    delayed = [ann.button(label) for label in ("1", "2", "Save score")]
    host_adds(table, 10, 10, 10)
    ann.sees("Round 1 closed without a score from this phone.")
    for control in delayed:
        ann.click(control)
    ann.tap("5")
    ann.sees("Round 2: 5,")
    assert table.match.draft.scores == {}


def test_a_number_typed_for_a_round_that_closes_is_dropped_and_must_be_acknowledged(table):
    ann = table.seated("Ann")
    ann.tap("1")
    ann.sees("Round 1: 1,")
    ann.close()
    wait_until(lambda: table.links.connected == 0)
    host_adds(table, 10, 10, 10)
    ann = table.phone(ann.cookie)
    ann.sees("That round has already closed, so this score was not entered.")
    assert "Save score" not in ann.text
    ann.tap("OK")
    ann.sees("Round 2: ,")


def test_a_phone_that_returns_within_the_round_has_its_seat_and_its_input(table):
    ann = table.seated("Ann")
    ann.tap("Cards")
    ann.sees("By number")
    ann.tap("7", "7", "Add card")
    ann.sees("Remove card 77")
    ann.close()
    table.phone(ann.cookie, "/cards").tap("Use 5")
    assert wait_until(lambda: table.match.draft.scores) == {0: Score(5, (77,))}


def test_a_score_that_the_host_entered_meanwhile_is_not_overwritten_unseen(table):
    ann = table.seated("Ann")
    ann.tap("4")
    ann.sees("Round 1: 4,")
    table.store.change(table.id, lambda match: enter_score(match, 0, 0, Score(9), None))
    ann.sees("Still counting: Bob and Cy")
    ann.tap("Save score")
    ann.sees("has just been changed elsewhere")
    ann.sees("Your score for round 1: 9")


def test_after_a_restart_the_same_link_and_seat_work_once_sharing_resumes(table):
    ann, link = table.seated("Ann"), table.links.play_link
    table.restart()
    assert table.links is None
    table.share()
    assert table.links.play_link == link
    table.phone(ann.cookie).tap("6", "Save score")
    assert wait_until(lambda: table.match.draft.scores) == {0: Score(6)}


def test_a_rematch_carries_the_guests_along_in_their_seats(table):
    bob = table.seated("Bob")
    host_adds(table, 70, 1, 2)
    bob.sees("Bob wins")
    again = table.store.start(rematch(table.match)).id
    table.on_loop(table.hosting.carry_over, table.id, again)
    bob.tap("6", "Save score")
    assert wait_until(lambda: table.store.load(again).draft.scores) == {1: Score(6)}


def test_a_freed_seat_sends_its_phone_back_to_the_seats(table):
    ann = table.seated("Ann")
    table.on_loop(table.hosting.free_seat, table.match.seats[0].player)
    ann.sees("Who are you?")
    table.seated("Ann")


def test_a_match_in_the_trash_is_hidden_until_it_is_restored(table):
    ann = table.seated("Ann")
    table.store.delete(table.id)
    ann.sees("The host has closed this match.")
    table.store.restore(table.id)
    ann.sees("Save score")


def test_a_guest_is_told_when_the_host_saves_another_score_for_them(table):
    ann = table.seated("Ann")
    ann.tap("9", "Save score")
    ann.sees("Your score for round 1: 9")
    host_adds(table, 5, 10, 10)
    ann.sees("The host changed your score for round 1 to 5.")


def test_undo_and_redo_tell_a_guest_only_what_is_true(table):
    ann = table.seated("Ann")
    ann.tap("9", "Save score")
    ann.sees("Your score for round 1: 9")
    host_adds(table, 9, 10, 10)
    ann.sees("Round 2: ,")
    ann.tap("4")
    ann.sees("Round 2: 4,")
    table.store.undo(table.id)
    ann.sees("The host has reopened the round before.")
    table.store.redo(table.id)
    ann.sees("Round 2: ,")
    assert "closed" not in ann.text
