"""A result that is half logged or half edited is still there after a restart."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import date

import pytest

from scorekeeper.games.catalog import find_game
from scorekeeper.history.lineup import Lineup
from scorekeeper.history.result_form import ResultForm
from scorekeeper.history.store import Store
from tests.files import bgstats, load
from tests.local import LocalApp

LEFT = "This result is not saved yet."


@pytest.fixture
def run(store):
    """`with run(route) as app` starts the app afresh, on a history of one play that Ann won."""
    load(store, bgstats(["9*", "1", "2"], games=[{"id": 1, "name": "Azul", "bggId": 230802}]))

    @contextmanager
    def running(route):
        with LocalApp(store.folder.path) as app:
            yield app.open(route)

    return running


def winners(store):
    return [each.winners for each in store.summaries()]


def test_a_new_result_is_taken_up_with_its_note_and_saved_once(run, store):
    with run("/log") as app:
        app.tap("Azul", app.row("Cy"), app.row("Date, place and length"))
        app.write("Note", "A close one")
    with run("/") as app:
        app.tap(app.row("Log a result"))
        app.sees(LEFT)
        app.tap("Save result")
        app.sees("Cy wins")
    with run("/log") as app:
        app.does_not_see(LEFT)
    assert (winners(store), store.find("last").note) == ([["Cy"], ["Ann"]], "A close one")


def test_it_is_no_longer_kept_by_the_time_it_is_stored(run, store, monkeypatch):
    kept, add = [], Store.add
    with run("/log") as app:
        app.tap("Azul", app.row("Cy"))
        assert store.unsaved.of("")
        monkeypatch.setattr(
            Store, "add", lambda *given: (kept.append(store.unsaved.of("")), add(*given))[1]
        )
        app.tap("Save result")
    assert kept == [{}]


def test_one_that_is_dropped_stays_gone(run, store):
    with run("/log") as app:
        app.tap("Azul", app.row("Cy"))
    with run("/log") as app:
        app.tap("Drop it")
        app.sees("New match")
        app.does_not_see(LEFT)
    with run("/log") as app:
        app.does_not_see(LEFT)
    assert winners(store) == [["Ann"]]


@pytest.mark.parametrize("changed_since", [False, True])
def test_an_edit_is_taken_up_unless_the_result_has_changed_since(run, store, changed_since):
    result = store.find("last")
    with run(f"/log/{result.id}") as app:
        app.tap(app.row("Bob"), "1", "3")
    if changed_since:
        store.replace(replace(result, place="Pub"))
    with run(f"/log/{result.id}") as app:
        (app.does_not_see if changed_since else app.sees)(LEFT)
        app.tap("Save result")
    assert winners(store) == [["Ann" if changed_since else "Bob"]]


@pytest.mark.parametrize(("taken_up_on", "day"), [(5, ""), (7, "2026-03-05")])
def test_a_result_that_is_finished_on_a_later_day_keeps_its_own(taken_up_on, day):
    first, second = (ResultForm(Lineup(find_game())) for _each in range(2))
    second.take_up(first.kept(date(2026, 3, 5)), date(2026, 3, taken_up_on))
    assert second.day == day
