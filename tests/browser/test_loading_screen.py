"""The loading screen never stays without a word. The served app and the phone app share it."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App

FAILED = "Scorekeeper could not start"
# Flutter then takes the client that Safari gets.
LIKE_SAFARI = "delete window.ImageDecoder; WebAssembly.validate = () => false"
BROKEN_BROWSER = """Intl.Locale = class extends Intl.Locale {
    get language() { throw new RangeError("No such language"); }
}"""
ODD_LANGUAGES = """Object.defineProperty(Navigator.prototype, "languages", {
    get: () => ["C", "", "de_DE.UTF-8@euro"] })"""


@pytest.fixture
def url(store, serve_app):
    return serve_app(store)


@pytest.fixture
def page(devices):
    return devices.open("about:blank")


@pytest.mark.parametrize(
    ("lost", "browser_script"),
    [
        ("flutter_bootstrap.js", ""),
        ("main.dart.wasm", ""),
        ("skwasm*.wasm", ""),
        ("main.dart.js", LIKE_SAFARI),
        ("canvaskit.wasm", LIKE_SAFARI),
    ],
    ids=["bootstrap", "wasm", "skwasm", "js", "canvaskit"],
)
def test_a_part_of_flutter_that_does_not_arrive(page, url, lost, browser_script):
    page.add_init_script(browser_script)
    page.route(f"**/{lost}", lambda request: request.abort())
    page.goto(url)
    expect(page.locator("#loading").get_by_role("alert")).to_contain_text(FAILED)


def test_an_error_inside_flutter_is_named(page, url):
    page.add_init_script(f"{LIKE_SAFARI}; {BROKEN_BROWSER}")
    page.goto(url)
    message = page.locator("#loading").get_by_role("alert")
    expect(message).to_contain_text(FAILED)
    expect(message).to_contain_text("No such language")


def test_a_start_that_hangs_says_so_and_may_still_succeed(page, url):
    held = []
    page.route("**/flutter_bootstrap.js", lambda request: held.append(request))
    page.clock.install()
    page.goto(url, wait_until="domcontentloaded")
    message = page.locator("#loading").get_by_role("alert")
    expect(message).to_have_count(0)
    page.clock.fast_forward("01:00")
    expect(message).to_contain_text("This is taking long")
    held[0].continue_()
    App(page).tap("New match")


def test_languages_that_are_no_valid_tags_are_mended_or_passed_over(page, url):
    page.add_init_script(ODD_LANGUAGES)
    page.goto(url)
    App(page).sees("Neue Partie")
