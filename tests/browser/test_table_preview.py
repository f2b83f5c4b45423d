"""A table's preview on a small phone: a wrong guess is seen, and put right."""

from playwright.sync_api import expect

from tests.browser.driver import App

SMALL = (360, 640)


def totals(store):
    return sorted([(line.name, line.total) for line in each.lines] for each in store.summaries())


def test_a_wrong_guess_is_put_right_in_the_preview(server, devices, store, tmp_path):
    (tmp_path / "night.csv").write_text("Round,Mia,Tom,Crisps\n1,10,12,4\n2,0,26,9\n3,16,,7\n")
    app = App(devices.open(f"{server.url}/data", size=SMALL))
    app.upload(app.row("Choose a file"), tmp_path / "night.csv")
    app.sees("Round 3: The box of Tom is empty")
    expect(app.button("Add to the history")).to_have_count(0)
    app.tap("Zero")
    app.sees("Crisps (20)")
    assert app.button("Crisps: Player").bounding_box()["height"] >= 48
    app.tap("Crisps: Player", "Left out")
    expect(app.button("Crisps: Left out")).to_be_visible()
    assert store.summaries() == ()
    app.tap("Add to the history")
    app.sees("1 match added")
    assert totals(store) == [[("Mia", 26), ("Tom", 38)]]


def test_pasted_cells_are_asked_about_before_they_are_added(server, devices, store):
    app = App(devices.open(f"{server.url}/data", size=SMALL))
    app.tap_row("Paste scores")
    app.write("Scores", "Day\tMia\tTom\n14.3.2026\t10\t12\n\t0\t26\n21.3.2026\t5\t7\n\t9\t4\n")
    app.tap("Show the match")
    app.sees("Is this one match or several?")
    expect(app.button("Add to the history")).to_have_count(0)
    app.tap("A match per day")
    app.sees("2 new matches")
    app.tap("Add to the history")
    app.sees("2 matches added")
    assert totals(store) == [[("Mia", 10), ("Tom", 38)], [("Tom", 11), ("Mia", 14)]]
