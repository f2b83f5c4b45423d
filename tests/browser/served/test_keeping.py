"""What keeping a history needs of a browser: a code to scan, and a share sheet."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.app.test_keeping import paste
from tests.browser.harness import SMALL_PHONE
from tests.exchange.merging.test_passing import with_cards
from tests.serving import wait_until

SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = () => new Promise((send, cancel) => (window.sheet = { send, cancel }));"""
CANCEL = "sheet.cancel(new DOMException('', 'AbortError')); window.sheet = null"


def read_code(png):
    found = zxingcpp.read_barcode(Image.open(io.BytesIO(png)).convert("L"))
    return found and found.text


def show_code(app):
    app.tap("More", "Send or export", "Pass to another phone")
    app.sees("QR code of this match")


def scan(app):
    """Show the code of the open match, and read it from a screenshot."""
    show_code(app)
    return wait_until(lambda: read_code(app.page.screenshot()))


@pytest.mark.drawn(still=True)
@pytest.mark.usefixtures("visited")
def test_a_match_is_passed_to_the_phone_app_finished_there_and_passed_back(
    local, store, phone, site
):
    laptop = local.open("/settings")
    laptop.tap_row("Address of the web app")
    laptop.write("Address", site.url)
    laptop.tap("Save", "Back")
    laptop.start_match(["Ida", "Omar"])
    laptop.play_round([3, 34])
    show_code(laptop)
    link = read_code(laptop.picture("QR code of this match"))
    assert link.startswith(f"{site.url}#")

    friend = phone.start().open(link)
    friend.sees("1 new match", "New players: Ida, Omar")
    friend.tap("Add to the history")
    friend.play_round([5, 35])
    friend.sees("Ida wins")
    back = scan(friend)
    assert not any("take" in path for path, _status in site.answers)

    laptop.tap("Close", "Back")
    paste(laptop, f"Here it is: {back} and good night")
    laptop.sees("1 match is brought up to date")
    laptop.tap("Add to the history")
    laptop.sees_button("Rematch")
    assert [(each.finished, each.winners) for each in store.summaries()] == [(True, ["Ida"])]
    friend.tap("Close", "Back", "History")
    expect(friend.button(re.compile("Ida wins"))).to_have_count(1)
    friend.sees(re.compile(r"\b1 match\b"))


@pytest.mark.drawn(still=True)
def test_the_largest_code_is_read_from_a_small_phone_and_a_cut_off_one_is_refused(
    open_app, store, local
):
    match = store.start(with_cards(16))
    app = open_app(f"/match/{match.id}", size=SMALL_PHONE, scheme="dark")
    text = scan(app)
    app = local.open(size=SMALL_PHONE)
    paste(app, text[:-20])
    app.sees("The link is cut off")
    app.tap("Back")
    app.sees("Save a backup")
    app.tap("Back")
    paste(app, text)
    app.sees("1 is already in the history.")


@pytest.mark.usefixtures("visited")
def test_the_phone_app_counts_only_a_backup_that_was_shared(phone, site):
    phone.start(has_touch=True, is_mobile=True).context.add_init_script(SHARE_SHEET)
    app = phone.open(f"{site.url}#/data")
    for answer in (CANCEL, "sheet.send()"):
        app.tap_row("Save a backup")
        app.page.wait_for_function("() => window.sheet")
        app.does_not_see("Last backup")
        app.page.evaluate(answer)
    app.sees("Last backup")
