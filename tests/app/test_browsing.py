"""Home, History, the players and the statistics with a real history in them."""

import re
from dataclasses import replace
from datetime import date

from scorekeeper import add_round
from scorekeeper.match.seating import leave
from tests.club import fill_club
from tests.matches import WORKED, match_from
from tests.remote import LAPTOP, pdf_text


def test_home_begins_with_six_choices_and_then_shows_what_is_going_on(open_app, store):
    app = open_app(size=(390, 1500))
    assert app.buttons() == ["More", "New match", "Play", "History", "Games", "Statistics"]
    fill_club(store)
    for names in ("Ann Bob", "Cy Di", "Ed Flo", "Gil Hal", "Ira Jo"):
        store.start(match_from(names))
    app.go_to("/history")
    app.tap("Play")
    app.sees_button(app.row("Resume: Take 5, round 1. Ira"))
    app.sees_button(re.compile(r"^Tonight · 4 matches\..* 1\. .* 2\. "))
    app.tap("Show more", re.compile(r"In play, round 1\. Ann"))
    app.sees_button("Enter round")
    app.tap("Back", app.row("Club season · 13 nights"))
    app.sees_button("Share picture")


def test_back_from_a_players_matches_goes_one_screen_and_keeps_the_filters(open_app, store):
    left = add_round(leave(match_from("Ann Bob Cy\n3 20 9"), 1), [4, 70])
    store.add(replace(left, date="2024-03-02T20:00:00", note="Pizza & beer"))
    store.add(replace(match_from(WORKED), date="2024-03-09T20:00:00"))
    store.change_settings(lambda settings: replace(settings, count_down=True))
    app = open_app("/history", size=(390, 1700))
    app.write("Search", "Pizza & beer")
    app.sees("1 match", "Bob left")
    app.tap("Statistics")
    app.sees("Records and ratings will appear")
    app.tap("Sort by Matches", re.compile(r"^\d\. Emma"), "All matches")
    app.sees("Go to a month", "1 match", "Nathan wins")
    app.tap("Back")
    app.sees("Wins: 0, 1 match")
    assert app.route == f"/stats/{store.roster().named('Emma').id}"
    app.go_to("/stats")
    app.tap("History")
    app.sees("1 match", "Ann wins")

    app.write("Search", "nobody")
    app.sees("0 matches")
    app.tap_at_once("Show all matches", "Filter")
    app.sees("2 matches")
    app.tap("All time", "Pick the days")
    app.tap(re.compile(r"^\w+ \d{4}$"))
    for year in range(date.today().year, 2024, -1):
        app.sees_button(f"January {year}", f"December {year}")
        app.tap("Earlier")
    app.tap("March 2024", "3/10/2024", "3/5/2024")
    app.sees("3/5/2024 – 3/10/2024", "1 match", "Nathan wins")


def test_a_wide_window_shows_a_match_beside_the_list(open_app, store):
    worked = store.add(match_from(WORKED))
    store.add(replace(match_from("Ann Bob\n5 70"), ignored=True))
    app = open_app("/history", size=LAPTOP)
    app.sees("2. Bob: 70", "Not counted")
    app.tap(re.compile("Nathan wins"))
    app.sees("5. Hugo: 74", "Ann wins")
    app.tap("More", "Delete match")
    app.sees("1 match", "2. Bob: 70")
    app.tap("Undo")
    app.sees("5. Hugo: 74")
    app.tap("Open the match")
    assert app.route == f"/match/{worked.id}"


def test_a_games_page_tells_who_wins_and_leads_to_its_plays_and_a_match(open_app, store):
    fill_club(store)
    app = open_app(size=(390, 1700))
    app.tap("Games")
    app.write("Search", "no such game")
    app.sees("No game has such a name.")
    app.write("Search", "nimmt")
    app.tap(re.compile(r"^Take 5\s\d+ plays"))
    app.sees("Last played: today", "Usual win: ", "Record: ", "Who wins")
    app.tap("All plays")
    app.sees("Go to a month")
    app.tap("Back", app.row("1. "))
    app.sees_button("Share picture")
    app.go_to("/games/uno")
    app.tap("Card calculator", "7", "9")
    app.sees("Points: 16")
    app.tap("Back", "Play this game")
    app.sees_button(re.compile("^uno", re.I))


def test_the_history_is_searched_filtered_and_a_deletion_undone(open_app, store):
    for day in range(1, 15):
        store.add(replace(match_from("Ann Bob\n70 5"), date=f"2024-03-{day:02}T20:00:00"))
    worked = store.add(replace(match_from(WORKED), date="2023-12-24T20:00:00"))
    (store.folder.path / "matches" / "0bad.json").write_text('{"format":')
    app = open_app("/history")
    app.sees("15 matches", "0bad.json is damaged")
    app.tap("Filter", "Everyone", "Léa", re.compile(r"12/24/2023.*Nathan wins", re.S))
    app.tap("More", "Date, place and note")
    app.write("Date (year-month-day)", "2023-13-01")
    app.tap("Save")
    app.sees("“2023-13-01” is not a date.")
    app.tap("Pick the day", "12/31/2023")
    assert app.field("Date (year-month-day)")["value"] == "2023-12-31"
    app.tap("Save")
    assert store.load(worked.id).date == "2023-12-31T20:00:00"
    app.sees("Sun, Dec 31, 2023")
    app.tap("More", "Date, place and note")
    app.write("Date (year-month-day)", "2025-01-02")
    app.write("Note", "Crêpes and cider")
    app.tap("Save", "Back", "Léa", "Everyone")
    app.write("Search", "crepes")
    app.sees("1 match")
    app.tap(re.compile(r"1/2/2025"), "More", "Delete match")
    app.sees("0 matches")
    app.tap("Undo")
    app.sees("1 match")
    assert store.load(worked.id).date == "2025-01-02T20:00:00"

    app = open_app("/match/0123")
    app.sees("There is no match with the id “0123”.")
    app.tap("Home")
    app.sees_button("New match")


def test_players_are_renamed_merged_and_archived(open_app, store):
    store.add(match_from("Lea Bob\n5 70"))
    store.add(match_from("Léa Bob\n5 70"))
    app = open_app("/players")
    app.tap("Lea")
    app.tap_row("Merge")
    app.tap("Bob")
    app.sees("Lea and Bob sat in the same match")
    app.tap("Dismiss", "Lea")
    app.tap_row("Merge")
    app.tap("Léa", "Merge", "Dismiss", "Bob")
    app.write("Player name", "Robert")
    app.tap("Purple", "Rename", "Robert")
    app.tap_row("Archive")
    app.tap("Back", "New match")
    app.sees_button("Léa")
    assert "Robert" not in app.buttons()
    assert [[line.name for line in each.lines] for each in store.summaries()] == [
        ["Léa", "Robert"]
    ] * 2
    assert store.roster().named("Robert").colour == 6


def test_settings_change_the_totals_shown_the_paper_and_the_language(open_app, store):
    match = store.start(match_from(WORKED, rounds=4))
    app = open_app(language="de-DE")
    app.tap("Mehr", "Einstellungen", "English", "Count down from 66", "End new matches at 0")
    app.sees("Ends at 0")
    app.tap("Back", "More", "Blank sheet", "Hugo", "US Letter")
    blank = app.download("Print sheet")
    assert "Hugo" in pdf_text(blank)
    assert re.search(rb"/MediaBox \[ 0 0 (612 792|792 612) \]", blank)
    app = open_app(f"/match/{match.id}")
    app.sees("1. Nathan: 35", "5. Hugo: 7, 8 from ending the match", "Ends below 0")
