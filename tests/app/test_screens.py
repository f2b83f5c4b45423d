"""Small things that once went wrong on a screen."""

from tests.match.playing import played
from tests.match.test_at_the_table import fill
from tests.matches import TEN_NAMES, match_from


def test_a_late_tap_on_dismiss_never_hits_the_button_of_the_next_message(open_app, store):
    match = store.start(match_from("Ann Bob\n5 9"))
    app = open_app(f"/match/{match.id}/fix-1-0")
    app.tap("7", "Save")
    dismiss = app.button("Dismiss")
    app.tap("Undo")
    app.sees("Undone: Ann")
    app.click(dismiss)
    assert "Undone" not in app.text
    assert store.load(match.id).rounds == match.rounds


def test_home_shows_the_totals_of_a_sheet_in_play(open_app, store):
    store.start(fill(played("yahtzee", players=2), 1, chance=23))
    app = open_app()
    app.sees("Resume")
    assert "23" in app.text.splitlines()


def test_a_full_table_says_so_before_asking_for_a_name(open_app, store):
    match = store.start(match_from(" ".join(TEN_NAMES)))
    app = open_app(f"/match/{match.id}/table")
    app.tap("Add player")
    app.sees("Take 5 is for 2 to 10 players, not 11.")
    assert "Join the match" not in app.text
