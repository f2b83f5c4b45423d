"""Seeded taps on whatever is on screen. SCOREKEEPER_LONG=1 makes many more."""

import os
import re
from random import Random

from tests.matches import WORKED, match_from

LONG = bool(os.environ.get("SCOREKEEPER_LONG"))
# These leave the app, or its language.
AVOIDED = re.compile("Send to BG Stats|Choose a file|Deutsch|Français|Español|Nederlands")
RULES = "Take as few bull heads as you can."


def places_to_start(store):
    finished = store.add(match_from(WORKED))
    tied = store.add(match_from("Ann Bob Cy\n10 10 30\n10 10 37"))
    playing = store.start(match_from(WORKED, rounds=3))
    matches = [f"/match/{each.id}" for each in (finished, tied, playing)]
    return ["/", "/new", "/history", "/stats", "/settings", "/players", *matches]


def test_random_taps_never_freeze_the_app_or_show_an_error(open_app, store):
    starts, app, random, tapped = places_to_start(store), open_app(), Random(7), set()
    for start in starts * (13 if LONG else 1):
        app.go_to(start)
        for _turn in range(10):
            on_offer = [each for each in app.tappable() if not AVOIDED.search(each[0])]
            # A second tap comes before the first has changed the screen.
            taps = random.choices(on_offer, k=random.choice((1, 1, 2)))
            app.click_at_once(*(control for _name, control in taps))
            tapped.update(name for name, _control in taps)
        app.does_not_see("Something went wrong")
        app.go_to("/rules")
        app.sees(RULES)
    assert len(tapped) > 25
    assert store.health.problems() == []
