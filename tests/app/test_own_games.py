"""A game that is not bundled: started from one question, or made in the editor."""

import re

from scorekeeper.match.outcome import standings
from tests.remote import LAPTOP, SMALL_PHONE


def totals(store):
    return {each.name: each.total for each in standings(store.find("last"))}


def type_name(app, label, name):
    """Into a field that takes the focus by itself, and so costs no tap."""
    assert app.field(label)["autofocus"]
    app.write(label, name)


def test_an_unknown_game_starts_in_five_taps_and_a_row_takes_two(open_app, store):
    app = open_app(size=SMALL_PHONE)
    app.tap("New match", app.row("Take 5"), app.row("Any game"))
    type_name(app, "Name of the game", "Everdell")
    app.tap_row("At the end")
    for name in "Ann", "Bo":
        app.add_player(name)
    app.tap("Start match")
    app.sees_button("Fill in the sheet")
    assert app.taps == 5

    app.tap("Add a row")
    type_name(app, "Name of the row", "Cards")
    app.tap("Done")
    app.sees_button("Ann, Cards: empty")
    app.does_not_see("Ann, Points")
    assert app.taps == 5 + 2

    app.tap("Fill in the sheet", "3", "1", "Next", "2", "Add a row")
    type_name(app, "Name of the row", "Events")
    app.tap("Done")
    app.sees_button("Ann, Events: empty")
    app.tap("8", "Next", "6", "Change sign", "Next", "9", "Save")
    app.sees("Bo wins")
    assert totals(store) == {"Ann": 25, "Bo": 37}
    app.tap("Rematch")
    app.sees_button("Bo, Events: empty")


def test_a_multiplier_and_a_bonus_for_the_most_need_no_formula(open_app, store):
    app = open_app("/edit", size=LAPTOP)
    app.write("Name of the game", "Harvest")
    app.tap("At the end")
    for name in "Barns", "Sheep":
        app.write("Name of the row", name)
        app.keys("Enter")
        app.sees(f"{name}: Ada")
    app.tap(app.row("Barns"), "A formula")
    app.write("Formula", "barn * 3")
    app.sees("There is no name “barn” here.")
    app.tap("Each × …")
    app.write("Points for each", "3")
    app.tap("Done", "Add a bonus", "Sheep")
    app.write("First", "10")
    app.write("Second", "4")
    app.tap("Only the bonus", "Split the points", "Done")
    app.sees("Most: Sheep: Ada", "3 for each")
    app.tap("Save", "New match", app.row("Take 5"), "Harvest")
    for name in "Ann", "Bo", "Cy":
        app.add_player(name)
    app.tap("Start match", "Fill in the sheet")
    app.type_round([2, 0, 4, 5, 5, 1])
    app.tap("Save")
    app.sees("Cy wins")
    assert totals(store) == {"Ann": 6 + 5, "Bo": 5, "Cy": 12}


def test_an_own_game_is_played_and_its_matches_outlive_it(open_app, store):
    app = open_app("/games")
    app.tap("Add a game", "Save")
    app.sees("A name cannot be empty.")
    app.tap("Dismiss")
    app.write("Name of the game", "Rommé")
    app.tap("Highest total wins", "Can be negative", "Save")
    app.sees("Not played yet")
    app.tap("Play this game")
    for name in ("Ann", "Bob"):
        app.add_player(name)
    app.tap("Start match")
    app.play_round([-20, 100])
    app.tap("More", "End the match now")
    app.sees("Bob wins")

    app = open_app(f"/games/{store.own_games()[0].id}")
    app.sees("1 play")
    app.tap("More", "Edit")
    app.tap("Delete game", "Dismiss")
    app.go_to("/history")
    app.tap(re.compile("Bob wins"))
    app.sees("Rommé", "2. Ann: −20")
    assert store.own_games() == ()
