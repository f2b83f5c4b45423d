"""An untidy night, on which people come and go, and tonight's and a season's standings."""

import re

from scorekeeper.history.standings.ladders import tonight
from scorekeeper.history.standings.periods import statistics
from scorekeeper.match.outcome import standings
from tests.matches import match_from
from tests.remote import pdf_text

SIX = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


def test_a_whole_night(open_app, store):
    app = open_app(size=(390, 1100))
    app.start_match(SIX)
    app.play_round([10, 12, 0, 20, 8, 16])

    app.tap("More", "Players and seats", "Add player")
    app.write("Player name", "Gus")
    app.tap("Average: 11", "Join the match", "Back")
    app.sees("Gus: 11, Started on 11")
    app.tap("Enter round", "5", "Next", "9", "Next", "2", "Next", "2", "5", "Next", "Sit out")
    app.type_round([14, 41])
    app.tap("Save round")
    app.sees("1. Cy: 2")

    app.tap("More", "Players and seats", "Change Cy", "Leave the match", "Back")
    app.sees("Cy: 2, Left the match", "1. Ed: 8")
    app.tap_row("Gus, round 2: 41")
    app.tap("1", "4", "Save", "Dismiss")
    app.sees("Gus: 25")
    app.play_round([10, 4, 22, 30, 6, 9])
    app.sees("Ann and Bob are tied")
    app.tap_row("Play-off")
    app.type_round([7, 3])
    app.tap("Save")
    app.sees("Bob wins")
    first = store.find("last")
    ranked = [(each.name, each.total) for each in standings(first)]
    assert ranked == [
        ("Bob", 25), ("Ann", 25), ("Gus", 34), ("Flo", 36), ("Ed", 38), ("Di", 67), ("Cy", 2),
    ]  # fmt: skip
    figures = {each.name: each for each in statistics(store, "take5").leaderboard}
    assert (figures["Cy"].wins, figures["Bob"].wins, figures["Gus"].points) == (0, 1, 23)

    app.tap("Rematch")
    app.sees("No rounds yet", "1. Gus: 0")
    app.does_not_see("Cy")

    app.tap("Back", "New match", "Ann", "Bob")
    app.tap_row("Take 5")
    app.tap_row("Skyjo")
    app.tap("Start match", "Enter round")
    app.sees_button("Change sign")
    app.sees_button("Cards")
    app.type_round([-4, 31])
    app.tap("Next", "Ann, Finisher", "Save round")
    app.sees("1. Ann: −4", "Ends at 100 or more")


def test_two_matches_make_a_night(open_app):
    app = open_app()
    app.start_match(["Ann", "Bo", "Cy"])
    app.play_round([0, 70, 9])
    app.sees("Ann wins")
    app.does_not_see("Tonight")
    app.tap("Rematch")
    app.play_round([70, 9, 0])
    app.sees("Cy wins", "Tonight · Cy leads")
    app.tap_row("Tonight")
    app.sees("1. Cy: Points 15, Wins 1", "2. Ann: Points 10", "3. Bo: Points 5")
    app.tap_row("1. Cy")
    app.sees("Place 2 of 3", "Place 1 of 3")
    app.tap("Close", "More", "Name this night")
    app.write("Name", "Bo’s birthday")
    app.tap("Save")
    assert "Bo’s birthday" in pdf_text(app.download("More", "Print standings"))


def test_a_season_is_made_refused_and_edited(open_app, store):
    store.start(match_from("Ann Bo Cy\n 0 70 9"))
    app = open_app("/standings")
    app.tap("New season")
    app.write("Name", "Winter")
    app.tap(app.row("Final night"), "Earlier", re.compile(r"^\d+/15/\d+$"), "Save season")
    app.sees("Winter: The end,")
    assert store.calendar.seasons() == ()
    app.tap("Dismiss", app.row("Final night"), "No end")
    app.write("Points per place", "7-4")
    app.tap("Save season")
    app.sees("1. Ann: Points 7", "2. Cy: Points 4")
    app.tap("More", "Edit season")
    app.write("Nights needed for a rank", "2")
    app.tap("Save season")
    app.sees("Too few nights")
    (season,) = store.calendar.seasons()
    assert (season.first, season.points, season.min_nights) == (tonight(), (7, 4), 2)
