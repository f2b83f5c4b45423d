"""A reload at an awkward moment keeps the screen and its address together."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App
from tests.matches import match_from
from tests.serving import wait_until

# The page hears nothing more from the app, as in the moments before a reload takes it away.
DEAF = """window.WebSocket = class extends WebSocket {
    constructor(...parameters) {
        super(...parameters);
        this.addEventListener("message", (got) => window.deaf && got.stopImmediatePropagation());
    }
}"""


@pytest.fixture
def app(server, devices, store):
    match = store.start(match_from("Ann Bob"))
    page = devices.open("about:blank")
    page.add_init_script(DEAF)
    page.goto(f"{server.url}/match/{match.id}")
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


def test_a_reload_of_the_address_that_the_app_was_leaving_opens_no_new_round(app, store):
    app.page.evaluate("history.go = () => {}")
    app.tap("Save round")
    expect(app.button("Enter round")).to_be_visible()
    expect(app.page).to_have_url(re.compile("/round$"))
    app.page.reload()
    assert_on_the_scoreboard(app, store)


def test_an_address_that_is_typed_in_is_followed(app, server):
    app.page.goto(f"{server.url}/history")
    expect(app.page.get_by_role("heading", name="History", exact=True)).to_be_attached()
    expect(app.page).to_have_url(f"{server.url}/history")
