"""A real keyboard, a mouse and a thumb, the focus and the file picker."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.driver import tab_to
from tests.browser.harness import LAPTOP, SMALL_PHONE
from tests.matches import match_from


def test_a_keyboard_slip_is_refused_and_a_double_click_saves_once(show, local, store):
    match = store.start(match_from("Ann Bob Cy"))
    app = show(f"/match/{match.id}", size=LAPTOP)
    app.tap("Enter round")
    expect(app.button("Next")).to_be_visible()
    app.keys("1", ".", "5", "Enter")
    app.sees("Ann cannot score 1.5")
    app.keys("Backspace", "Backspace", "-")
    app.sees("Ann cannot score -1")
    app.keys("-", "Enter")
    expect(app.row("Ann: 1,")).to_be_visible()
    tab_to(app, "Sit out")
    app.keys("1", "2", "Enter", "7")
    for row in ("Bob: 12,", "Cy: 7,"):
        expect(app.row(row)).to_be_visible()
    app.keys("Backspace", "9")
    expect(app.row("Cy: 9,")).to_be_visible()
    app.button("Save round").dblclick()
    app.sees("After round 1")
    app.settle()
    local.settle()
    app.settle()
    assert (len(store.find("last").rounds), app.button("Save round").count()) == (1, 0)


@pytest.mark.drawn
def test_a_double_tap_of_a_thumb_acts_once_except_on_typing_keys(open_app, store):
    match = store.start(match_from("Ann Bob Cy"))
    app = open_app(f"/match/{match.id}", size=SMALL_PHONE, has_touch=True, is_mobile=True)
    touch = app.page.context.new_cdp_session(app.page)

    def double_tap(name):
        expect(app.button(name)).to_be_visible()
        box = app.button(name).bounding_box()
        spot = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}]
        # Stamped 120 ms apart, however slowly this machine delivers them.
        for moment in (now := time.time(), now + 0.12):
            for kind, points in (("touchStart", spot), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": moment}
                touch.send("Input.dispatchTouchEvent", event)
            app.page.wait_for_timeout(120)
        app.page.wait_for_timeout(600)

    for name in ("Enter round", "1", "Backspace", "1", "Next", "Sit out", "2"):
        double_tap(name)
    for row in ("Ann: 11", "Bob: –", "Cy: 22"):
        expect(app.row(row)).to_be_visible()
    double_tap("9")
    double_tap("Backspace")
    app.tap("Backspace", "Backspace", "7", "7")
    double_tap("Save round")
    app.sees("Is this a miscount?")
    assert store.find("last").rounds == ()


def test_a_field_that_is_asked_for_has_the_focus_and_a_text_comes_back(show):
    app = show("/new", size=SMALL_PHONE)

    def type_name(label, name):
        expect(app.field(label)).to_be_focused()
        app.settle()
        app.page.keyboard.insert_text(name)
        app.settle()

    app.tap(app.row("Take 5"), app.row("Any game"))
    type_name("Name of the game", "Everdell")
    app.tap_row("At the end")
    for name in "Ann", "Bo":
        app.add_player(name)
    app.tap("Start match")
    # From the scoreboard, and from under the keypad.
    for row, taps in ("Cards", ["Add a row"]), ("Events", ["Fill in the sheet", "3", "Add a row"]):
        app.tap(*taps)
        type_name("Name of the row", row)
        app.tap("Done")
        expect(app.button(f"Ann, {row}: empty")).to_be_attached()

    app.visit("/data")
    app.tap_row("Paste scores")
    app.write("Scores", text := "Mia 7, Tom 14\nMia 12, Tom 3x\nMia 5, Tom 17")
    app.tap("Show the match", "Edit the text")
    expect(app.field("Scores")).to_have_value(text)


def test_a_huge_backup_is_refused_without_being_read(show, tmp_path):
    with (huge := tmp_path / "huge.json").open("wb") as file:
        file.write(b'{"scorekeeper":"backup",')
        file.truncate(1000 * 2**20)
    app = show("/data")
    app.upload(app.row("Choose a file"), huge)
    app.sees("huge.json: The file is too large: it holds more than 60 MB.")
