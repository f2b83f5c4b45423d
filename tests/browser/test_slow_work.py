"""The web app has one thread, and its slow work still shows progress and can be cancelled."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import START_MS, started
from tests.browser.static_site import put_in_browser
from tests.deals import fill
from tests.files import large_log


def cancel(app, steps):
    cover = app.page.locator("#busy")
    expect(cover.locator("span")).to_have_text(re.compile(rf"[1-9]\d+ / {steps}"), timeout=START_MS)
    cover.get_by_role("button", name="Cancel").click()
    expect(cover).to_have_count(0, timeout=START_MS)
    app.sees("Cancelled")


@pytest.mark.usefixtures("visited")
def test_a_long_export_and_a_long_reading_are_cancelled(phone, site, tmp_path):
    fill(tmp_path / "data", 1000)
    (tmp_path / "long.json").write_bytes(large_log(plays=10_000, games=5))
    (tmp_path / "short.json").write_bytes(large_log(plays=200, games=5))
    downloads = []
    app = phone.start().open(f"{site.url}#/data")
    app.page.on("download", lambda file: downloads.append(file))
    app.upload(app.row("Choose a file"), tmp_path / "long.json")
    cancel(app, 10_000)
    app.upload(app.row("Choose a file"), tmp_path / "short.json")
    app.sees("200 new matches")

    put_in_browser(app.page, tmp_path / "data")
    app.page.goto(f"{site.url}#/data")
    app.page.reload()
    app = started(app.page)
    app.tap_row("Excel workbook")
    cancel(app, r"\d+")
    assert downloads == []
