"""Every kind of screen once, since Flutter can fail to lay out what Python accepts.

Each must show a screen reader the very buttons that `tests.local` finds in it, which also keeps
the tests without a browser honest.
"""

import re
import shutil
from collections import Counter
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from scorekeeper import add_round, new_match
from scorekeeper.exchange.automatic_backups import back_up_if_due
from scorekeeper.games.catalog import find_game
from scorekeeper.match.logged import logged_match
from scorekeeper.match.values import Member
from scorekeeper.ranking.seasons import Season
from scorekeeper.tournaments.room import Plan
from tests.controls import one_line
from tests.local import LocalApp
from tests.matches import WORKED, match_from
from tests.serving import wait_until
from tests.tournaments.evening import Evening

# Tall, since Flutter leaves out what is far out of view.
NARROW, WIDE = (390, 2400), (1280, 2400)


@pytest.fixture
def routes(store):
    """The routes of stored things, by a short name."""
    three = ["Ann", "Bo", "Cy"]
    people = [Member("Ann", total=9, winner=True), Member("Bo", total=4)]
    matches = {
        "playing": match_from(WORKED, rounds=4),
        "won": match_from(WORKED),
        "tied": match_from("Ann Bo Cy\n10 10 30\n10 10 37"),
        "logged": logged_match(find_game("wingspan"), people),
        "spades": new_match([["Ann", "Cy"], ["Bo", "Di"]], "spades"),
        "tally": add_round(new_match(three, "carcassonne"), [6, 1, 1]),
    }
    matches |= {game: new_match(three, game) for game in ("yahtzee", "scrabble", "tarot", "skyjo")}
    found = {name: f"/match/{store.start(match).id}" for name, match in matches.items()}
    store.delete(store.add(replace(match_from(WORKED), date="2024-03-09T20:00:00")).id)
    store.calendar.save_season(Season(name="Winter"))
    room = Evening(store, 6, 2, Plan()).start().play(0)
    # Or else each of the two apps would make its own, and name it by another time.
    back_up_if_due(store)
    return found | {"emma": f"/stats/{store.roster().named('Emma').id}", "room": f"/room/{room.id}"}


# A route, and the starts of the buttons that lead on from it, each to one more screen.
PHONE_TOUR = [
    ("/", "More"),
    ("/new", "Take 5"),
    ("/history", "Filter"),
    ("/history/deleted",),
    ("/stats",),
    ("{emma}",),
    ("{emma}/matches",),
    ("/players", "Emma"),
    ("/data",),
    ("/sheet",),
    ("/cards",),
    ("/games",),
    ("/games/take5",),
    ("/edit", "At the end"),
    ("/copy/wingspan", "Add a bonus"),
    ("/rules",),
    ("/settings", "Automatic backups"),
    ("/log",),
    ("/night", "1. "),
    ("/standings", "More", "Edit season", "Final night"),
    ("/room", "Ends at"),
    ("{room}", "Type in the result"),
    ("{room}/players",),
    ("{room}/big",),
    ("{playing}", "Enter round", "Cards"),
    ("{playing}/fix-1-0",),
    ("{playing}/table", "Add player"),
    ("{playing}/big",),
    ("{playing}/share",),
    ("{won}", "More", "Date, place and note"),
    ("{tied}", "Play-off"),
    ("{logged}", "Edit the result"),
    ("{spades}/round",),
    ("{tally}", "Entries"),
    ("{yahtzee}", "Fill in the sheet", "Ann, Fours"),
    ("{scrabble}",),
    ("{tarot}/round",),
    ("{skyjo}/round",),
]
LAPTOP_TOUR = [("/history",), ("/new",), ("/copy/yahtzee",), ("{room}",), ("{playing}/round",)]


def is_small(box):
    return box["width"] < 47.5 or (box["height"] < 47.5 and not box["cut"])


def assert_alike(app, model):
    def differences():
        app.settle()
        boxes = app.button_boxes()
        shown, wanted = Counter(one_line(each["name"]) for each in boxes), Counter(model.buttons())
        faults = [each for each in boxes if not each["name"].strip() or is_small(each)]
        return [*(shown - wanted), *(wanted - shown), *faults]

    # The address follows the screen, and one that came late would undo the next move.
    expect(app.page).to_have_url(re.compile(f"{re.escape(model.route)}$"))
    try:
        wait_until(lambda: not differences())
    except AssertionError:
        assert differences() == [], model.route
    assert model.buttons(), model.route
    assert app.page.get_by_role("textbox", name=re.compile("^$")).count() == 0, model.route


def test_every_screen_is_laid_out_with_buttons_that_are_named_and_large_enough(
    routes, open_app, devices, store, tmp_path
):
    app = open_app(size=NARROW)
    with LocalApp(shutil.copytree(store.folder.path, tmp_path / "copy")) as local:
        model = local.open(size=NARROW)
        assert_alike(app, model)
        for size, tour in (NARROW, PHONE_TOUR), (WIDE, LAPTOP_TOUR):
            for each in model, app:
                each.resize(size)
            for route, *taps in tour:
                for each in model, app:
                    each.go_to(route.format(**routes))
                assert_alike(app, model)
                for start in taps:
                    for each in model, app:
                        each.tap_row(start)
                    assert_alike(app, model)
    assert devices.script_errors == []
