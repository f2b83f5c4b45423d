"""Files written by format version 1 must open for ever. Never write format1/ anew."""

import json
import shutil
from pathlib import Path

import pytest

from scorekeeper.exchange.importing import apply_import, plan_import
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.settings import Settings
from scorekeeper.history.store import open_store
from scorekeeper.match.values import Draft, Score
from tests.history.browser_storage import left_by_a_release

FIXTURE = Path(__file__).parent / "format1"


@pytest.fixture
def copied(tmp_path):
    return open_store(shutil.copytree(FIXTURE / "data", tmp_path / "copy"))


@pytest.fixture
def in_browser():
    return left_by_a_release(FIXTURE)


@pytest.fixture
def restored(store):
    list(apply_import(store, plan_import(store, "b.json", (FIXTURE / "backup.json").read_bytes())))
    return store


@pytest.mark.parametrize("source", ["copied", "in_browser", "restored"])
def test_a_folder_a_browser_and_a_backup_of_version_1_hold_what_they_held(source, request):
    store = request.getfixturevalue(source)
    assert {
        each.id: (each.winners, [(line.name, line.total) for line in each.lines])
        for each in store.summaries()
    } == {
        "worked": (
            ["Nathan"],
            [("Nathan", 37), ("Lucas", 53), ("Emma", 55), ("Léa", 61), ("Hugo", 74)],
        ),
        "untidy": (["Emma"], [("Emma", 21), ("Lucas", 21), ("Léa", 52), ("美咲", 79), ("Hugo", 1)]),
        "in-play": ([], [("Hugo", 9), ("Lucas", 19), ("Emma", 21)]),
        "own-game": (["Hugo"], [("Hugo", 12), ("Emma", -3)]),
        "result": (["Emma"], [("Emma", 49), ("Hugo", -4), ("Anonymous", None)]),
    }
    worked = store.load("worked")
    assert (worked.date, worked.place, worked.note) == ("2026-03-01T20:00:00", "Chez Léa", "Close")
    assert store.load("in-play").draft == Draft(2, {0: Score(8, (55, 1))}, {1: "3+5"})
    assert [player.name for player in store.roster().players() if player.archived] == ["Nathan"]
    assert [(game.id, game.end) for game in store.own_games()] == [("dice", EndRule(50, True, 9))]
    assert store.settings() == Settings("dark", "letter", "de", end=EndRule(33), count_down=True)


def test_a_file_of_version_1_is_written_as_version_3_once_it_changes(copied):
    def version():
        return json.loads(copied.folder.read("matches/in-play.json"))["format"]["1"]["version"]

    copied.change("in-play", lambda match: match)
    assert version() == 1
    copied.redo("in-play")
    assert version() == 3


@pytest.mark.parametrize("source", ["copied", "in_browser"])
def test_version_1_keeps_its_undo_steps_trash_and_damage_report(source, request):
    copied = request.getfixturevalue(source)
    assert copied.redo("in-play") == "Redone: Lucas, round 1, changed from 10 to 11"
    assert copied.undo("untidy") == "Undone: play-off entered"
    copied.restore("deleted")
    assert copied.summaries()[0].id == "deleted"
    assert ["cut-off.json" in problem for problem in copied.health.problems()] == [True]
