"""What is half typed outlasts a restart, and stays with the screen that is still at it."""

import json

import pytest

from scorekeeper.history.live.writer import AsyncStore
from scorekeeper.history.store import open_store
from scorekeeper.match.entry import events
from scorekeeper.match.entry.targets import Correction, PlayOff, open_target
from scorekeeper.match.given import add_round
from scorekeeper.match.outcome import outcome
from scorekeeper.match.scoring import remove_round
from scorekeeper.match.values import Score
from scorekeeper.platforms.browser.typists import TabTypists
from tests.match.entry.screens import Screen, at_rest, on_a_loop, rows
from tests.match.playing import played
from tests.matches import match_from


def restarted(store):
    return AsyncStore(open_store(store.read.folder.path))


def correcting(store, match_id, number=1, seat_id=0):
    screen = Screen(store, match_id)
    return screen.open(Correction.of(screen.followed.match, number, seat_id), "fix")


def scoring(store, match_id):
    screen = Screen(store, match_id)
    return screen.open(open_target(screen.followed.match))


@pytest.fixture
def match(store):
    return store.read.start(match_from("Ann Bob\n5 9\n3 4"))


@pytest.mark.parametrize(
    ("before", "after", "points"),
    [(["12"], "+3>", 15), ([events.AddHeads(7), events.AddHeads(2)], events.UsePile(0), 9)],
)
@on_a_loop
async def test_a_correction_goes_on_where_it_was(store, match, before, after, points):
    await correcting(store, match.id).tap(*before)
    again = restarted(store)
    await correcting(again, match.id).tap(after)
    assert rows(again.read.load(match.id)) == [[points, 9], [3, 4]]
    assert again.read.unsaved.of(match.id) == {}


@on_a_loop
async def test_a_play_off_keeps_every_number_and_the_selection(store):
    match = store.read.start(match_from("Ann Bob Cy\n20 20 70"))
    await Screen(store, match.id).open(PlayOff.of(match)).tap("8>12")
    screen = Screen(restarted(store), match.id).open(PlayOff.of(match))
    assert screen.shown == ["8", "12"]
    await screen.tap(">")
    assert screen.followed.match.ending.playoffs == ({0: 8, 1: 12},)
    assert [seat.name for seat in outcome(screen.followed.match).winners] == ["Ann"]


@on_a_loop
async def test_points_for_two_in_a_tally_are_kept_and_added_once(store):
    match = store.read.start(played("carcassonne", players=3))
    await scoring(store, match.id).tap(events.Select(0), "12", events.Select(2))
    left = (store.read.folder.path / "unsaved.json").read_bytes()
    await scoring(restarted(store), match.id).tap(">")
    assert store.read.load(match.id).rounds == ({0: Score(12), 2: Score(12)},)
    # As after a crash between storing the points and dropping what was typed.
    (store.read.folder.path / "unsaved.json").write_bytes(left)
    assert scoring(restarted(store), match.id).pad.entry.inputs == {}


@on_a_loop
async def test_a_correction_outlasts_a_later_round_but_never_reaches_another(store, match):
    await correcting(store, match.id).tap("7")
    again = restarted(store)
    again.read.change(match.id, lambda match: add_round(match, [1, 2]))
    assert correcting(restarted(store), match.id).shown == ["7"]
    again.read.change(match.id, lambda match: remove_round(match, 1, match.rounds[0]))
    assert correcting(again, match.id).shown == ["3"]


@on_a_loop
async def test_a_dropped_correction_and_that_of_a_deleted_match_are_gone(store, match):
    screen = correcting(store, match.id)
    await screen.tap("7")
    screen.pad.abandon()
    await at_rest(store)
    assert store.read.unsaved.of(match.id) == {}
    await correcting(store, match.id).tap("7")
    store.read.delete(match.id)
    store.read.delete_for_good(match.id)
    assert match.id not in (store.read.folder.path / "unsaved.json").read_text()


@pytest.fixture
def tally(store):
    return store.read.start(played("carcassonne", players=3))


@on_a_loop
async def test_another_screen_takes_up_points_only_once_the_first_has_gone(store, tally):
    first = scoring(store, tally.id)
    await first.tap(events.Select(0), "7")
    second = scoring(store, tally.id)
    assert second.shown[0] == ""
    second.pad.abandon()
    await at_rest(store)
    first.connected = False
    assert scoring(store, tally.id).shown[0] == "7"


@on_a_loop
async def test_a_correction_shows_on_every_screen_since_it_cannot_count_twice(store, match):
    first = correcting(store, match.id)
    await first.tap("7")
    await correcting(store, match.id).tap(">")
    assert rows(store.read.load(match.id)) == [[7, 9], [3, 4]]
    assert first.pad.entry.closed


@pytest.mark.parametrize(("number", "saved"), [(1, [[5, 6], [8, 4]]), (2, [[5, 9], [8, 6]])])
@on_a_loop
async def test_a_correction_outlasts_that_of_another_box(store, match, number, saved):
    waiting = correcting(store, match.id, 2)
    await waiting.tap("8")
    other = Screen(store, match.id)
    await other.open(Correction.of(match, number, 1), "other").tap("6>")
    assert correcting(restarted(store), match.id, 2).shown == ["8"]
    await waiting.tap(">")
    assert (rows(store.read.load(match.id)), waiting.told) == (saved, [])


class Tab:
    """Stands in for the locks through which the tabs of a browser know of each other."""

    def __init__(self, store, tabs):
        self.store, self.marks = restarted(store), []
        self.store.typists = TabTypists(
            self, lambda: [mark for tab in tabs if tab is not self for mark in tab.marks]
        )
        tabs.append(self)

    def tell(self, _kind, marks):
        self.marks = list(map(int, marks.split()))


@pytest.mark.parametrize("game", ["take5", "carcassonne"])
@on_a_loop
async def test_another_tab_of_the_web_app_waits_for_the_first_to_go(store, game):
    tabs, match = [], store.read.start(played(game, players=3))
    first = Tab(store, tabs)
    typing = scoring(first.store, match.id)
    await typing.tap(events.Select(0), "17")
    assert scoring(Tab(store, tabs).store, match.id).shown[0] == ""
    tabs.remove(first)
    assert scoring(Tab(store, tabs).store, match.id).shown[0] == "17"


@pytest.mark.parametrize(
    "spoilt", [{"seat": 7}, {"field": "bid"}, {"inputs": [{"seat": 9}]}, {"inputs": 3}]
)
@on_a_loop
async def test_kept_input_that_does_not_fit_the_match_is_left_out(store, match, spoilt):
    await correcting(store, match.id).tap("7")
    file = store.read.folder.path / "unsaved.json"
    tables = json.loads(file.read_bytes())
    tables["unsaved"]["1"]["content"] |= spoilt
    file.write_text(json.dumps(tables))
    assert correcting(restarted(store), match.id).shown == ["5"]
