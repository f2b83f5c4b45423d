"""Importing a file or pasted scores: the questions, the preview and what is stored."""

import re

from scorekeeper.exchange.importing import apply_import, plan_import
from scorekeeper.history.store import open_store
from tests.matches import WORKED
from tests.remote import SMALL_PHONE

UNKNOWN_HEADINGS = (
    "Mäng,Kuupäev,Osaleja,Võitja,Tulemus,Külad,Kestus\n"
    "1,2024-05-04,Ada,Ben,6,3,95\n1,2024-05-04,Ben,Ben,10,4,95\n1,2024-05-04,Cy,Ben,5,2,95\n"
    "2,2024-05-11,Ada,Ada,10,5,80\n2,2024-05-11,Ben,Ada,9,3,80\n2,2024-05-11,Cy,Ada,4,4,80\n"
)
TAPS = ("Any game · Highest total wins", "Osaleja: Player's name", "Mäng: Match", "Tulemus: Score")


def totals(store):
    return sorted([(line.name, line.total) for line in each.lines] for each in store.summaries())


def choose(open_app, file, text):
    file.write_text(text, encoding="utf-8")
    app = open_app("/data", size=SMALL_PHONE)
    app.upload(app.row("Choose a file"), file)
    return app


def answer(start):
    """An answer's name goes on with what it gives, and that of a column in the grid does not."""
    return re.compile(rf"^{re.escape(start)}(?<=wins)|^{re.escape(start)}\s")


def test_an_imported_file_is_previewed_and_reaches_the_leaderboard(open_app, store, tmp_path):
    table, running, binary = tmp_path / "night.csv", tmp_path / "sums.csv", tmp_path / "photo.csv"
    table.write_text("\n".join(";".join(line.split()) for line in WORKED.splitlines()), "cp1252")
    running.write_text("Ann,Bob\n20,10\n45,22\n70,30\n")
    binary.write_bytes(bytes(range(256)))
    app = open_app()
    app.tap("More", "Import and export")
    app.upload(app.row("Choose a file"), binary)
    app.sees("photo.csv: ")
    app.upload(app.row("Choose a file"), running)
    app.tap_row("Running totals")
    app.sees("Bob wins", re.compile(r"Ann\s\(70"))
    app.tap("Back")
    app.upload(app.row("Choose a file"), table)
    app.sees("1 new match", "Nathan wins")
    assert store.summaries() == ()
    app.tap("Add to the history")
    app.sees("1 match added")

    app.tap("Statistics")
    app.sees_button(app.row("1. Nathan: Wins 1, Matches 1"))
    app.tap_row("Hugo: Wins 0")
    app.sees("Bull heads per round: 14.8")
    app.does_not_see("Rating")
    app.does_not_see("Head to head")

    app = open_app("/data")
    app.upload(app.row("Choose a file"), table)
    app.sees("1 is already in the history.")
    app.tap("Back")
    elsewhere = open_store(tmp_path / "elsewhere")
    backup = app.download(app.row("Save a backup"))
    list(apply_import(elsewhere, plan_import(elsewhere, "backup.json", backup)))
    assert elsewhere.find("last") == store.find("last")


def test_a_row_per_player_under_unknown_headings_comes_in_with_five_taps(open_app, store, tmp_path):
    app = choose(open_app, tmp_path / "mängud.csv", UNKNOWN_HEADINGS)
    app.sees("which game")
    assert "Add to the history" not in app.buttons()
    app.tap(*map(answer, TAPS), "Add to the history")
    app.sees("2 matches added")
    assert totals(store) == [
        [("Ada", 10), ("Ben", 9), ("Cy", 4)],
        [("Ben", 10), ("Ada", 6), ("Cy", 5)],
    ]


def test_a_column_is_left_out_and_stays_so_for_that_file(open_app, store, tmp_path):
    text = "Round,Mia,Tom,Crisps\n1,10,12,4\n2,0,26,9\n3,16,,7\n"
    app = choose(open_app, tmp_path / "night.csv", text)
    app.sees("Round 3: The box of Tom is empty")
    app.tap_row("Zero")
    app.sees("Crisps (20)")
    app.tap("Crisps: Player", "Left out")
    app.sees_button("Crisps: Left out")
    assert store.summaries() == ()
    app.tap("Add to the history")
    app.sees("1 match added")
    assert totals(store) == [[("Mia", 26), ("Tom", 38)]]
    choose(open_app, tmp_path / "night.csv", text).sees("1 is already in the history")


def test_pasted_text_with_a_bad_line_stays_to_be_mended(open_app, store):
    app = open_app("/data", size=SMALL_PHONE)
    app.tap_row("Paste scores")
    app.write("Scores", "Mia 7, Tom 14\nMia 12, Tom 3x\nMia 5, Tom 17")
    app.tap("Show the match")
    app.sees("is not understood")
    app.tap("Edit the text")
    assert app.field("Scores")["value"] == "Mia 7, Tom 14\nMia 12, Tom 3x\nMia 5, Tom 17"
    app.write("Scores", "Mia 7, Tom 14\nMia 12, Tom 3\nMia 5, Tom 17")
    app.tap("Show the match", "Add to the history")
    app.sees("1 match added")
    assert totals(store) == [[("Mia", 24), ("Tom", 34)]]
