"""The main job, end to end."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.match.outcome import standings
from tests.browser.driver import App, pdf_text, tab_to
from tests.browser.harness import LAPTOP
from tests.matches import FINAL, NAMES, ROUNDS


def stored_standings(store):
    return [(each.name, each.total) for each in standings(store.find("last"))]


@pytest.mark.drawn
def test_by_taps_it_survives_a_reload_and_a_restart_and_prints(server, devices, store):
    app = App(devices.open(server.url, device_scale_factor=0.5))
    app.start_match(NAMES)
    app.play_round(ROUNDS[0])
    for scores in ROUNDS[1:4]:
        app.key_round(scores)
    app.sees("5. Hugo: 59, 8 from ending the match", "3. Lucas: 47", "3. Léa: 47")

    app.tap("Enter round", "6", "Next", "1")
    expect(app.row("Emma: 1, 41 → 42")).to_be_visible()
    app.page.reload()
    app.tap("4", "Next", "Cards")
    for card in ("31", "40", "55", "60", "73"):
        app.tap(*card, "Add card")
    app.tap("Use 15")
    expect(app.row("Hugo: 15, 59 → 74 · ends the match")).to_be_visible()
    app.tap("1", "4", "Next", "6", "Save round")
    app.sees("Nathan wins", "Hugo ended the match in round 5.")
    app.hears("After round 5: 1. Nathan 37, 2. Lucas 53, 3. Emma 55, 4. Léa 61, 5. Hugo 74.")

    server.restart(kill=True)
    app.page.goto(server.url)
    app.tap("History", re.compile("Nathan wins"))
    sheet = pdf_text(app.download("Print sheet"))
    assert re.search(r"53\s+55\s+74\s+61\s+37", sheet), sheet
    assert all(name in sheet for name in NAMES)
    assert stored_standings(store) == FINAL
    assert store.find("last").rounds[4][2].cards == (31, 40, 55, 60, 73)


def test_by_keyboard_alone_on_a_laptop(server, devices, store):
    app = App(devices.open(server.url, size=LAPTOP))
    tab_to(app, "New match")
    app.keys("Enter")
    expect(app.field("Player name")).to_be_focused()
    for name in NAMES:
        app.page.keyboard.type(name)
        app.keys("Enter")
        expect(app.button(f"Remove {name}")).to_be_attached()
    tab_to(app, "Start match")
    app.keys("Enter")
    for number, scores in enumerate(ROUNDS[:4], 1):
        expect(app.button("Enter round")).to_be_visible()
        app.keys("Enter")
        for points in scores:
            app.keys(*str(points), "Enter")
        app.sees(f"After round {number}")

    app.keys("6", "Enter", "9", "+", "5", "Enter", "c")
    app.sees("Cards of Hugo", "1. Nathan: 31")
    for card in ("31", "40", "55", "60", "73"):
        app.keys(*card, "Enter")
    app.keys("Enter")
    expect(app.row("Hugo: 15")).to_be_visible()
    app.keys("ArrowDown", "6", "ArrowUp", "1", "5", "Backspace", "4", "Enter")
    app.sees("Nathan wins")
    assert stored_standings(store) == FINAL

    app.keys("Control+z")
    app.sees("Undone: round 5 saved")
    app.keys("Control+y")
    app.sees("Nathan wins")
    tab_to(app, "Print sheet")
    with app.page.expect_download():
        app.keys("Enter")
