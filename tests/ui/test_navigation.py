import asyncio
from types import SimpleNamespace

from scorekeeper.ui.shell.navigation import Navigation
from scorekeeper.ui.shell.signals import Signal

MATCH, ROUND = "/match/a", "/match/a/round"


def addresses_sent(meanwhile):
    """When a round is saved, and `meanwhile` happens before the browser is told."""
    sent = []

    async def save():
        nav = Navigation(SimpleNamespace(route=ROUND), sent.append, Signal())
        nav.hurry_back(MATCH)
        assert (nav.route, sent) == (MATCH, [])
        meanwhile(nav)
        await asyncio.sleep(0.2)

    asyncio.run(save())
    return sent


def test_the_address_follows_a_hurried_screen():
    assert addresses_sent(lambda nav: None) == [MATCH]


def test_a_further_move_sends_both_addresses_in_order():
    assert addresses_sent(lambda nav: nav.go(ROUND)) == [MATCH, ROUND]


def test_the_browser_moving_first_is_not_pulled_back():
    assert addresses_sent(lambda nav: nav.address_changed("/")) == []
