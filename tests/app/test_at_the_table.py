"""Ends, ties, corrections, slips of the thumb and the tap budgets."""

import re

from scorekeeper import add_round, new_match
from scorekeeper.match.outcome import outcome, totals
from tests.matches import WORKED, match_from
from tests.remote import LAPTOP, SMALL_PHONE

TIED = "Ann Bob Cy\n10 10 30\n10 10 37"


def test_exactly_66_plays_on_and_67_ends(open_match):
    app = open_match(match_from("Ann Bob\n30 5\n30 5"))
    app.play_round([6, 5])
    app.sees("2. Ann: 66, 1 from ending the match")
    app.play_round([1, 5])
    app.sees("Bob wins")
    app.tap("More", "Play on")
    app.play_round([5, 5])
    app.sees("After round 5 · Ends when the table says so")
    app.tap("More", "End the match now")
    app.sees("The table ended the match after round 5.")


def test_each_way_out_of_a_tie(open_match, store):
    app = open_match(match_from(TIED))
    app.sees("Ann and Bob are tied")
    app.tap_row("Share the win")
    app.sees("Ann and Bob share the win")

    app.tap("Undo", "Dismiss")
    app.tap_row("One more round")
    app.play_round([9, 5, 4])
    app.sees("Bob wins", "1. Bob: 25", "Round 3 was played to break the tie.")

    app.tap("Undo")
    app.sees("Undone: round 3 saved")
    app.tap("Undo", "Dismiss")
    for numbers in ([4, 4], [3, 8]):
        app.tap_row("Play-off")
        app.type_round(numbers)
        app.tap("Save")
    app.sees("Ann wins", "Play-off: Ann 3, Bob 8")
    assert totals(store.find("last")) == {0: 20, 1: 20, 2: 67}


def test_a_correction_reopens_the_match_and_undo_ends_it_again(open_match, store):
    app = open_match(match_from(WORKED))
    app.sees("Nathan wins")
    app.tap_row("Hugo, round 2: 20")
    app.tap("2", "Save")
    app.sees_button("Enter round")
    app.sees("Hugo: 56")
    assert app.taps == len("2") + 2
    app.tap("Undo")
    app.sees("Nathan wins", "Undone: Hugo, round 2, changed from 20 to 2")
    assert outcome(store.find("last"))


def test_slips_are_named_and_lose_nothing(open_match, store):
    app = open_match(match_from(WORKED, rounds=1))
    app.tap("Enter round", "1", "7", "2", "Next")
    app.sees("Lucas cannot score 172: it must be a whole number from 0 to 171.")
    app.tap("Backspace", "Next", "Next", "Cards")
    for card, message in (("0", "There is no card 0"), ("105", "There is no card 105")):
        app.tap(*card, "Add card")
        app.sees(message)
    app.tap("5", "5", "Add card", "5", "5", "Add card")
    app.sees("Card 55 is entered twice.")
    app.tap("Use 7", "Cards", "5", "5", "Add card")
    app.sees("Hugo has card 55 too.")
    app.tap(re.compile("Remove card 55"), "By heads", re.compile(r"^\+3"), "Use 3")
    app.tap("0", "Save round")
    app.sees("No score yet for Emma.")
    assert len(store.find("last").rounds) == 1

    app.tap("2", "Save round")
    app.sees("That makes 29 bull heads, but 5 players take 34 to 117.")
    app.tap("Check the scores", "2", "6")
    app.tap_at_once("Save round", "Save round")
    app.sees("Lucas")
    assert [[s.points for _, s in sorted(each.items())] for each in store.find("last").rounds] == [
        [10, 12, 0, 9, 13],
        [17, 26, 7, 3, 0],
    ]


def test_two_saves_that_cross_make_one_round(open_match, store):
    app = open_match(match_from("Ann Bob"))
    app.tap("Enter round", "5", "Next", "7")
    app.tap_at_once("Save round", "Save round")
    app.sees("After round 1")
    app.play_round([3, 4])
    assert totals(store.find("last")) == {0: 8, 1: 11}


def test_taps_that_outrun_a_change_of_screen_reach_the_right_place(open_match):
    app = open_match(match_from("Ann Bob"))
    app.tap("Enter round")
    app.tap_at_once("Cards", *"55")
    app.tap_at_once("Use 7", *"14")
    app.sees_button(app.row("Ann: 7"), app.row("Bob: 14"))


def test_the_tap_budgets_hold(open_match, store):
    app = open_match(match_from(WORKED, rounds=4))

    def taps_for(job):
        app.taps = 0
        job()
        return app.taps

    assert taps_for(lambda: app.play_round([6, 14, 15, 14, 6])) == 14
    assert taps_for(lambda: app.download("Print sheet")) == 1
    assert taps_for(lambda: app.tap("Rematch")) == 1
    app.sees("No rounds yet")
    app.tap("Back")
    assert taps_for(lambda: app.tap_row("Same table again")) == 1
    app.sees("No rounds yet")
    assert [each.rounds for each in store.summaries()] == [0, 0, 5]


def test_ending_the_match_asks_about_a_round_that_is_typed(open_match, store):
    app = open_match(match_from("Ann Bob Cy\n5 10 20"))
    app.tap("Enter round")
    app.type_round([30, 2, 4])
    app.tap("Back", "More", "End the match now")
    app.sees("Ann 30, Bob 2, Cy 4")
    app.tap("Drop it and end the match")
    app.sees("Ann wins")
    app.tap("Undo")
    app.sees("Round 2 is not saved yet.")
    app.tap("More", "End the match now")
    app.tap("Save it and end the match")
    app.sees("Bob wins", "The table ended the match after round 2.")
    assert totals(store.find("last")) == {0: 35, 1: 12, 2: 24}


def test_back_keeps_a_half_typed_correction_play_off_and_note(open_match, store):
    other = store.start(match_from("Di Ed"))
    app = open_match(match_from(TIED), size=LAPTOP)
    app.tap_row("Play-off")
    app.tap("4", "Next", "1", "Back")
    app.sees_button(app.row("Play-off"))
    tied = app.route
    app.go_to(f"/match/{other.id}")
    app.sees("No rounds yet")
    app.go_to(tied)
    app.tap_row("Play-off")
    app.sees_button(app.row("Ann: 4"))
    app.sees_button(app.row("Bob: 1"))

    app.tap("Back", "More", "Date, place and note")
    app.write("Place", "The kitchen")
    app.tap("Close", "More", "Date, place and note", "Save")
    assert store.find("last").place == "The kitchen"

    box = app.row("Ann, round 1: 10")
    app.tap(box, "1", "Back")
    app.sees("The correction for Ann in round 1 is not saved yet.")
    app.tap(box)
    app.sees_button(app.row("Ann: 1,"))
    app.tap("1", "2", "Save")
    app.sees("2. Ann: 22")
    app.tap("Undo")
    app.sees("Undone: Ann")
    app.tap("Dismiss", box)
    app.sees_button(app.row("Ann: 10"))


def test_a_failed_save_says_so_and_keeps_what_was_typed(open_match, store):
    app = open_match(match_from("Ann Bob"))
    app.tap("Enter round", "5", "Next")
    app.sees_button(app.row("Bob: no score yet"))
    assert store.find("last").draft.scores
    # A folder in the temporary file's place fails every write, for root too.
    obstacle = store.folder.path / "matches" / ".saving"
    obstacle.mkdir()
    app.tap("7", "Save round")
    app.sees("Cannot save to")
    app.sees_button(app.row("Bob: 7"))
    obstacle.rmdir()
    app.tap("Save round")
    app.sees("1. Ann: 5", "2. Bob: 7")


def test_the_selection_moves_past_a_score_that_arrives_from_elsewhere(open_app, open_match):
    app = open_match(match_from("Ann Bob Cy"))
    app.tap("Enter round")
    app.sees_button("Next")
    open_app(app.route).tap("9", "Next")
    app.sees_button(app.row("Ann: 9"))
    app.tap("5")
    app.sees_button(app.row("Bob: 5"))


def test_a_refused_card_an_unsaved_correction_and_a_message_stay_where_they_belong(open_match):
    match = add_round(new_match(["Ann", "Bo"]), [30, 9])
    app = open_match(match, size=SMALL_PHONE)
    app.tap(app.row("Ann, round 1"), "4", "Back")
    app.sees("The correction for Ann in round 1 is not saved yet.")
    app.tap("Open it", "5", "Save")
    app.sees("Ann, round 1: 5,")

    app.tap("Enter round", "Cards", *"55", "Add card", *"66", "Add card", *"3140", "Use 12")
    app.sees("There is no card 314", "Cards of Ann")
    app.tap("Use 12", *"62", "Save round")
    app.sees("Ann wins")
    app.tap("More", "Play on", "Undo")
    app.sees("Undone: match reopened")
    app.tap("Rematch")
    app.sees_button("Enter round")
    assert "Redo" not in app.buttons()


def test_a_waiting_correction_outlasts_saving_another_and_is_not_dropped_unannounced(open_match):
    app = open_match(match_from("Ann Bob\n5 9\n3 4"))
    scoreboard, waiting = app.route, "The correction for Ann in round 2 is not saved yet."
    app.go_to(f"{scoreboard}/fix-2-0")
    app.tap("9", "Back")
    app.go_to(f"{scoreboard}/fix-1-1")
    app.tap("6", "Save")
    app.sees(waiting)
    app.go_to(f"{scoreboard}/fix-1-1")
    app.tap("Remove round 1")
    app.sees("Round 2 has just been changed")
    app.does_not_see(waiting)
