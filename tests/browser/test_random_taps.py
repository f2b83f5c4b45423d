"""Seeded taps on whatever is on screen. SCOREKEEPER_LONG=1 makes many more."""

import os
import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.driver import App
from tests.matches import WORKED, match_from
from tests.serving import wait_until

TAPS = 1500 if os.environ.get("SCOREKEEPER_LONG") else 120
# These leave the app, or its language.
_AVOIDED = re.compile("Send to BG Stats|Choose a file|Deutsch|Français|Español|Nederlands")
_TAP = """([draw, avoided]) => {
    const buttons = [...document.querySelectorAll("flt-semantics[flt-tappable]")]
        .filter(each => !new RegExp(avoided).test(each.textContent));
    const button = buttons[Math.floor(draw * buttons.length)];
    button?.click();
    return button?.textContent;
}"""


@pytest.mark.drawn
def test_random_taps_never_freeze_the_app_or_show_an_error(server, devices, store):
    finished = store.add(match_from(WORKED))
    tied = store.add(match_from("Ann Bob Cy\n10 10 30\n10 10 37"))
    playing = store.start(match_from(WORKED, rounds=3))
    matches = [f"/match/{each.id}" for each in (finished, tied, playing)]
    starts = ["/", "/new", "/history", "/stats", "/settings", "/players", *matches]
    app, random, tapped = App(devices.open(server.url)), Random(7), set()
    expect(app.button("New match")).to_be_visible()

    def reaches_the_rules():
        """Shows that the page still answers. A tap still under way may win the first try."""
        app.go_to("/rules")
        app.page.wait_for_timeout(500)
        return app.words("Take as few bull heads as you can.").count()

    for number in range(1, TAPS + 1):
        tapped.add(app.page.evaluate(_TAP, [random.random(), _AVOIDED.pattern]))
        app.page.wait_for_timeout(random.choice((0, 30, 150)))
        if number % 15 == 0:
            app.does_not_see("Something went wrong")
            wait_until(reaches_the_rules)
            app.go_to(random.choice(starts))
    assert len(tapped) > 25
    assert store.health.problems() == []
    assert "Traceback" not in server.log
