"""Other scripts and large text."""

import pytest
from playwright.sync_api import expect

from scorekeeper.games.end_rule import EndRule
from tests.browser.driver import App
from tests.browser.harness import SMALL_PHONE
from tests.matches import match_from
from tests.remote import pdf_text
from tests.serving import wait_until

MARK_FIRST_FRAME = 'addEventListener("flutter-first-frame", () => window.drawn = performance.now())'
TEXT_FONTS_IN_TIME = """performance.getEntriesByType("resource")
    .filter(each => each.name.includes("/Inter-"))
    .map(each => [each.name.split("/").pop(), each.responseEnd < window.drawn])"""


def test_the_text_fonts_come_once_and_before_the_first_screen(url, devices):
    """A font that came later would move the buttons under a thumb."""
    page = devices.open("about:blank")
    page.add_init_script(MARK_FIRST_FRAME)
    page.goto(url)
    app = App(page)
    app.tap("New match")
    app.sees("Start match")
    fonts = sorted(page.evaluate(TEXT_FONTS_IN_TIME))
    assert fonts == [["Inter-Bold.otf", True], ["Inter-Regular.otf", True]]


def test_a_large_font_loads_only_once_a_name_needs_it(open_app, devices, store):
    def loaded(font):
        return any(font in url for url in devices.requests)

    plain = store.start(match_from("Łukasz Дмитрий Ελένη\n5 9 14"))
    wide = store.start(match_from("美咲 민수 محمد דנה Zoé🦖\n5 9 14 70 0"))
    app = open_app(f"/match/{plain.id}")
    app.sees("2. Дмитрий: 9")
    assert loaded("Inter-Bold") and not loaded("WenQuanYi") and not loaded("DejaVu")
    app.go_to(f"/match/{wide.id}")
    app.sees("2. 美咲: 5")
    wait_until(lambda: app.settle() or (loaded("WenQuanYi") and loaded("DejaVu")))
    assert "민수" in pdf_text(app.download("Print sheet"))
    app.hears("🦖")


@pytest.mark.parametrize("locale", ["en-US", "de-DE"])
def test_at_200_percent_text_a_round_can_be_entered_on_a_small_phone(open_app, store, locale):
    sheet = "Maximiliane-Sophie Bob\n35 3\n35 4\n34 5"
    match = store.start(match_from(sheet, end=EndRule(150)))
    app = open_app(f"/match/{match.id}", size=SMALL_PHONE, locale=locale)
    enter, following, save = {
        "en-US": ("Enter round", "Next", "Save round"),
        "de-DE": ("Runde eintragen", "Weiter", "Runde speichern"),
    }[locale]
    usual = app.button(enter).bounding_box()["height"]
    app.page.evaluate("document.documentElement.style.fontSize = '32px'")
    wait_until(lambda: app.button(enter).bounding_box()["height"] > usual + 15)
    app.tap(enter, "9", following, "7")
    expect(app.button(save)).to_be_in_viewport(ratio=1)
    expect(app.row("Bob: 7")).to_be_in_viewport(ratio=1)
    assert all(each["left"] >= 0 and each["right"] <= 360 for each in app.button_boxes())
    app.tap(save)
    app.sees("2. Maximiliane-Sophie: 113")
