"""Games in which a guest's page takes part, with their totals read back from paper."""

import re

import pytest

from scorekeeper import EndRule, new_match
from tests.app.test_games import enter, printed, score_the_end
from tests.browser.guest_page import GuestPage
from tests.browser.harness import SMALL_PHONE


@pytest.fixture
def open_host(local, store):
    """Only the guest needs a browser."""
    return lambda match: local.open(f"/match/{store.start(match).id}", size=SMALL_PHONE)


def test_wizard_with_a_guest_who_bids_from_a_phone(devices, open_host):
    names = ["Ann", "Bo", "Cy"]
    host = open_host(new_match(names, "wizard", EndRule(rounds=2)))
    enter(host, [1, 0, 0], "Save bids")
    host.sees("Round 1 · Bids: 1 of 1", "Bo, Bid: 1")
    enter(host, [0, 1, 0], "Save round")
    host.sees("1. Bo: 30")
    assert host.taps <= 2 + 2 + 2 * len(names)

    host.tap("Share table")
    cy = GuestPage(devices.open(host.link(), size=SMALL_PHONE))
    host.tap("Back")
    cy.tap("Cy", "2")
    cy.sees("Cy, Bid: 2")
    cy.page.reload()
    cy.tap("Save bid")
    host.sees("Cy, Bid: 2", "Still bidding: Ann and Bo")
    enter(host, [1, 0], "Save bids")
    cy.sees("Round 2 · Bids: 3 of 2", "Cy: Tricks")
    cy.tap("2", "Save score")
    cy.sees("Your score for round 2: 40")
    enter(host, [0, 0], "Save round")
    cy.sees("Cy wins")
    sheet = printed(host)
    assert "2 1 0 -10 10 0 0 20 50 2 2 40 60 Total 10 50 60" in sheet
    assert cy.errors == []


def add(app, name, points):
    """Returns the taps that it took."""
    before = app.taps
    app.tap(app.row(f"{name}:"), *str(points), f"Add {points} to {name}")
    return app.taps - before


def test_carcassonne_with_a_guest_who_adds_points(devices, open_host):
    host = open_host(new_match(["Ann", "Cy"], "carcassonne"))
    assert [add(host, "Cy", 8), add(host, "Cy", 4), add(host, "Ann", 12)] == [3, 3, 4]
    host.sees("Cy: 12", "Ann: 12")

    host.tap("Share table")
    cy = GuestPage(devices.open(host.link(), size=SMALL_PHONE))
    host.tap("Back")
    cy.tap("Cy", "6", re.compile("^Add 6"))
    host.sees("Cy: 18")

    host.tap(host.row("Entries"), host.row("Entry 2: Cy +4"), "Give them to another player", "Ann")
    host.sees("Ann: 16", "Cy: 14")
    score_the_end(host, 1, 0, 0, 2, 0, 0, 3, 9)
    host.sees("Cy wins")
    cy.sees("Cy wins")
    assert "Total 20 25" in printed(host)
    assert cy.errors == []
