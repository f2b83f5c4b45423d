"""Seeded taps that Flutter has to keep up with."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.app.test_random_taps import AVOIDED, RULES, places_to_start
from tests.serving import wait_until

TAPS = 45
_TAP = """([draw, avoided]) => {
    const buttons = [...document.querySelectorAll("flt-semantics[flt-tappable]")]
        .filter(each => !new RegExp(avoided).test(each.textContent));
    const button = buttons[Math.floor(draw * buttons.length)];
    button?.click();
    return button?.textContent;
}"""


@pytest.mark.drawn
def test_random_taps_never_freeze_the_page_or_show_an_error(open_app, store):
    starts = places_to_start(store)
    app, random, tapped = open_app(), Random(7), set()
    expect(app.button("New match")).to_be_visible()

    def reaches_the_rules():
        """Shows that the page still answers. A tap still under way may win the first try."""
        app.go_to("/rules")
        app.page.wait_for_timeout(500)
        return app.words(RULES).count()

    for number in range(1, TAPS + 1):
        tapped.add(app.page.evaluate(_TAP, [random.random(), AVOIDED.pattern]))
        app.page.wait_for_timeout(random.choice((0, 30, 150)))
        if number % 15 == 0:
            app.does_not_see("Something went wrong")
            wait_until(reaches_the_rules)
            app.go_to(random.choice(starts))
    assert len(tapped) > 15
    assert store.health.problems() == []
