"""Wizard, Spades and Yahtzee by taps, with their totals read back from the printed sheet."""

import re

from playwright.sync_api import expect

from scorekeeper import EndRule, add_round, new_match
from tests.browser.driver import App, pdf_text
from tests.browser.guest_page import GuestPage
from tests.browser.harness import SMALL_PHONE
from tests.browser.test_shared_table import link_on


def open_match(devices, server, store, match):
    url = f"{server.url}/match/{store.start(match).id}"
    return App(devices.open(url, size=SMALL_PHONE))


def enter(app, values, save):
    app.tap("Enter round", *map(str, values), save)
    expect(app.button("Undo")).to_be_visible()


def printed(app):
    return " ".join(pdf_text(app.download("Print sheet")).split())


def test_wizard_with_a_guest_who_bids_from_a_phone(devices, server, store):
    names = ["Ann", "Bo", "Cy"]
    host = open_match(devices, server, store, new_match(names, "wizard", EndRule(rounds=2)))
    enter(host, [1, 0, 0], "Save bids")
    host.sees("Round 1 · Bids: 1 of 1", "Bo, Bid: 1")
    enter(host, [0, 1, 0], "Save round")
    host.sees("1. Bo: 30")
    assert host.taps <= 2 + 2 + 2 * len(names)

    host.tap("Share table")
    cy = GuestPage(devices.open(link_on(host), size=SMALL_PHONE))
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


def test_spades_across_the_tenth_bag_and_back_by_a_correction(devices, server, store):
    five_bags = [[{"bid": 2, "tricks": 5}, {"bid": 2, "tricks": 4}], [{"bid": 2, "tricks": 2}] * 2]
    match = new_match([["Ann", "Cy"], ["Bo", "Di"]], "spades", EndRule(rounds=2))
    app = open_match(devices, server, store, add_round(match, five_bags))
    app.sees("Ann & Cy: 45, 5 bags")
    enter(app, [2, 2, 2, 2], "Save bids")
    enter(app, [5, 2, 4, 2], "Save round")
    assert app.taps <= 2 + 2 + 2 * 4
    assert "2 2 5 2 4 0 -55 -10 2 2 2 2 0 40 80 Total -10 80" in printed(app)

    app.scroll_to(box := app.row("Ann & Cy, round 1"))
    app.tap(box, "Ann, Bid: 2", "3", "Save")
    expect(app.button("Undo")).to_be_visible()
    assert [scores[0].points for scores in store.find("last").rounds] == [54, 45]


def test_yahtzee_takes_two_taps_a_turn(devices, server, store):
    upper = {"Ones": 3, "Twos": 6, "Threes": 9, "Fours": 16, "Fives": 15, "Sixes": 18}
    lower = {"Three of a kind": 21, "Four of a kind": 0, "Full house": 25, "Small straight": 30}
    lower |= {"Large straight": 40, "Yahtzee": 0, "Chance": 25}
    app = open_match(devices, server, store, new_match(["Ann", "Bo"], "yahtzee"))
    app.tap("Fill in the sheet")
    app.sees("Ann: tap a box")
    for box, points in (lower | upper).items():
        app.tap(f"Ann, {box}: empty", str(points))
        app.tap(f"Bo, {box}: empty", str(points if box in lower else 0))
    app.sees("Ann wins")
    assert app.taps == 1 + 2 * 2 * 13
    assert re.search("Bonus 35 from 63 35 0 .* Total 243 141", printed(app))
