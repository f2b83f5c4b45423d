"""The browser's Back, a reload and a restart keep the screen and its address together."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App
from tests.matches import WORKED, match_from
from tests.serving import wait_until

# The page hears nothing more from the app, as in the moments before a reload takes it away.
DEAF = """window.WebSocket = class extends WebSocket {
    constructor(...parameters) {
        super(...parameters);
        this.addEventListener("message", (got) => window.deaf && got.stopImmediatePropagation());
    }
}"""


@pytest.fixture
def app(url, devices, store):
    match = store.start(match_from("Ann Bob"))
    page = devices.open("about:blank")
    page.add_init_script(DEAF)
    page.goto(f"{url}/match/{match.id}")
    app = App(page)
    app.tap("Enter round", "5", "Next", "7")
    expect(app.row("Bob: 7")).to_be_visible()
    expect(page).to_have_url(re.compile("/round$"))
    return app


def assert_on_the_scoreboard(app, store):
    expect(app.page).to_have_url(re.compile(f"/match/{store.find('last').id}$"))
    expect(app.button("Enter round")).to_be_visible()
    app.sees("After round 1")


def test_the_address_catches_up_with_a_screen_that_changed_while_the_page_was_away(app, store):
    app.page.evaluate("window.deaf = true")
    app.tap("Save round")
    wait_until(lambda: store.find("last").rounds)
    app.page.reload()
    assert_on_the_scoreboard(app, store)


def test_a_reload_of_the_address_that_the_app_was_leaving_opens_no_new_round(app, url, store):
    app.page.evaluate("history.go = () => {}")
    app.tap("Save round")
    expect(app.button("Enter round")).to_be_visible()
    expect(app.page).to_have_url(re.compile("/round$"))
    app.page.reload()
    assert_on_the_scoreboard(app, store)

    # An address that is typed in is followed all the same.
    app.page.goto(f"{url}/history")
    expect(app.page.get_by_role("heading", name="History", exact=True)).to_be_attached()
    expect(app.page).to_have_url(f"{url}/history")


def test_back_goes_one_screen_back_and_a_draft_survives_it_and_a_restart(server, devices, store):
    match = store.start(match_from("Ann Bob\n5 5"))
    app = App(devices.open(server.url))
    app.tap_row("Resume")
    app.play_round([4, 4])
    app.tap("Enter round", "9", "Next", "1", "How do you count the points?")
    app.sees("Cards left in the rows count for nobody.")
    for address, behind in (
        ("/round/~", app.row("Bob: 1")),
        ("/round", app.button("Enter round")),
        (match.id, app.button("New match")),
    ):
        app.browser_back(address)
        expect(behind).to_be_visible()
    wait_until(lambda: store.load(match.id).draft.typed == {1: "1"})
    server.restart(kill=True)
    app.page.goto(server.url)
    app.tap_row("Resume")
    app.tap("Enter round", "2", "Save round")
    app.sees("1. Ann: 18", "2. Bob: 21")

    server.stop()
    cover = app.page.get_by_role("alert").filter(has_text="Scorekeeper is not running")
    expect(cover).to_be_visible()
    server.start()
    expect(cover).to_be_hidden()
    app.play_round([4, 4])
    app.sees("1. Ann: 22")


def test_the_browsers_back_leaves_a_players_page_and_takes_a_refusal_away(open_app, store):
    store.add(match_from(WORKED))
    app = open_app("/history", size=(390, 1700))
    app.write("Search", "nobody")
    app.sees("0 matches")
    app.tap("Statistics", app.row("Emma"), "All matches")
    app.sees("Go to a month")
    app.tap("Back")
    app.sees("Wins: 0, 1 match")
    app.browser_back(store.roster().named("Emma").id)
    app.tap("History")
    app.sees("0 matches")

    app.visit("/standings")
    app.tap("New season", "Save season")
    app.sees("Give the season a name.")
    app.browser_back("/new")
    expect(app.button("Save season")).to_have_count(0)
    expect(app.button("New season")).to_be_visible()
    # At once: left alone, it goes after ten seconds.
    expect(app.button("Dismiss")).to_have_count(0, timeout=2000)
