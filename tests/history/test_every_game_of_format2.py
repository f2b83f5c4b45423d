"""Every game as format 2 stored it, against what that release said. Never record it anew."""

import json
import shutil
from pathlib import Path

import pytest

from scorekeeper.exchange.automatic_backups import back_up_if_due, dated_backups, read_dated
from scorekeeper.exchange.exporting import backup_of
from scorekeeper.exchange.importing import plan_import
from scorekeeper.history.copies import MATCH, split_off
from scorekeeper.history.game_changes import GAME
from scorekeeper.history.migrations import stored_game
from scorekeeper.history.migrations.game_origins import first_form
from scorekeeper.history.store import open_store
from scorekeeper.history.trail import origin
from scorekeeper.match.summary import summarise
from scorekeeper.resources import ASSETS
from tests.files import load

FIXTURE = Path(__file__).parent / "format2" / "every_game"
EXPECTED = json.loads((FIXTURE / "expected.json").read_bytes())
PLAYS = EXPECTED["plays"]
MATCHES = [key for key, play in PLAYS.items() if "rounds" in play]
OPEN_SHEETS = {"qwixx-open": (133, 55), "yahtzee-open": (60, 56)}
OPEN_SHEETS |= {"7-wonders-open": (29, 20), "wingspan-open": (24, 14)}
BACKUP, LATER = ((FIXTURE / name).read_bytes() for name in ("backup.json", "later-backup.json"))


def copy_of_folder(place):
    return open_store(shutil.copytree(FIXTURE / "data", place / "copy"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Only for reading."""
    return copy_of_folder(tmp_path_factory.mktemp("folder"))


@pytest.fixture(scope="module", params=["folder", "backup", "backup made today"])
def opened(request, folder, tmp_path_factory):
    """Only for reading."""
    if request.param == "folder":
        return folder
    store = open_store(tmp_path_factory.mktemp("restored"))
    assert load(store, BACKUP if request.param == "backup" else backup_of(folder)).warnings == []
    return store


@pytest.fixture(scope="module")
def undone(tmp_path_factory):
    """Each test changes a match of its own."""
    return copy_of_folder(tmp_path_factory.mktemp("undone"))


def result(summary):
    return {
        "finished": summary.finished,
        "winners": summary.winners,
        "lines": [[line.name, line.total, line.rank] for line in summary.lines],
        "sides": [side.name for side in summary.sides],
    }


def results(store):
    return {summary.id: result(summary) for summary in store.summaries()}


def today(key):
    """As recorded, but the boxes of a sheet that is being filled now count at once."""
    if key not in OPEN_SHEETS:
        return recorded(key)
    ann, bo = OPEN_SHEETS[key]
    return recorded(key) | {"lines": [["Ann", ann, 1], ["Bo", bo, 2], ["Cy", 0, 3]]}


def recorded(key):
    return {field: PLAYS[key][field] for field in ("finished", "winners", "lines", "sides")}


def boxes(match, scores):
    def box(score):
        details = {"entered": score.entered, "cards": list(score.cards)}
        return {"points": score.points} | {key: value for key, value in details.items() if value}

    return {match.seat(seat_id).name: box(score) for seat_id, score in scores.items()}


def totals(store, key):
    return {side.name: side.total for side in summarise(store.load(key)).sides}


def test_every_play_has_its_id_totals_ranks_and_winners(opened):
    assert results(opened) == {key: today(key) for key in PLAYS}
    assert {
        each.id: (each.game, each.ignored, each.cooperative) for each in opened.summaries()
    } == {key: (play["game"], play["ignored"], play["cooperative"]) for key, play in PLAYS.items()}
    assert opened.health.problems() == []


def test_the_own_games_and_the_room_are_there(opened):
    names = {game.name for game in opened.own_games()}
    assert names >= {"Sums", "One scorer", "Jokers", "Aviary", "Our Wizard", "Our Yahtzee"}
    assert names >= {"Our Flip 7", "Our Hearts", "Our Take 5", "Harbour Trade"}
    [room] = opened.rooms.all()
    assert [table.matches[0] in PLAYS for table in room.stages[0].tables] == [True, True]


@pytest.mark.parametrize("key", MATCHES)
def test_a_match_keeps_its_rounds(opened, key):
    match = opened.load(key)
    assert [boxes(match, scores) for scores in match.rounds] == PLAYS[key]["rounds"]


@pytest.mark.parametrize("key", [key for key in MATCHES if not PLAYS[key]["finished"]])
def test_a_match_keeps_the_round_being_entered(opened, key):
    match = opened.load(key)
    draft = match.draft
    assert PLAYS[key]["draft"] == {
        "scores": boxes(match, draft.scores),
        "typed": {match.seat(seat).name: typed for seat, typed in draft.typed.items()},
        "piles": {
            match.seat(seat).name: [list(pile.cards), list(pile.by_heads), pile.typed]
            for seat, pile in draft.piles.items()
        },
    }


@pytest.mark.parametrize("key", MATCHES)
def test_undo_goes_down_the_same_steps_and_redo_comes_back(undone, key):
    assert undone.stored(key).can_redo == PLAYS[key]["can_redo"]
    steps = []
    while undone.stored(key).can_undo:
        undone.undo(key)
        steps.append(totals(undone, key))
    assert steps == PLAYS[key]["undo"]
    for _step in steps:
        undone.redo(key)
    assert result(summarise(undone.load(key))) == today(key)


def test_an_own_game_keeps_the_origin_of_its_trail(folder):
    stored = {game["id"]: origin(game) for game in json.loads(BACKUP)["games"]}
    assert {
        own.game.id: GAME.first_version(own).trail for own in folder.catalog.stored.values()
    } == stored


def test_so_does_a_copy_of_any_game_that_was_bundled():
    for game in json.loads((ASSETS / "format2" / "games.json").read_bytes()):
        # A stored copy left out what was the default.
        for card in (each for each in game.get("counter", ()) if each.get("value") == 0):
            del card["value"]
        assert first_form(stored_game(game)) == game


def test_the_history_is_backed_up_once_as_it_was_before_its_upgrade(tmp_path, store):
    upgraded = copy_of_folder(tmp_path)
    upgraded.undo("spades-bags")
    for _start in range(2):
        back_up_if_due(upgraded)
    [upgrade] = (each for each in dated_backups(upgraded) if each.reason == "upgrade")
    load(store, read_dated(upgraded, upgrade.file_name))
    assert results(store) == {key: today(key) for key in PLAYS} != results(upgraded)


def test_every_play_keeps_its_trail_and_the_id_that_a_copy_of_it_gets(opened):
    copies = {key: opened.copy_of(key) for key in PLAYS}
    assert {
        key: (MATCH.version_of(copy).trail, split_off(copy.record).id)
        for key, copy in copies.items()
    } == {key: (play["trail"], play["split_off"]) for key, play in PLAYS.items()}


@pytest.mark.parametrize("first", ["folder", "earlier backup", "later backup"])
def test_the_history_merges_with_its_later_self(first, store, tmp_path):
    if first == "folder":
        store = copy_of_folder(tmp_path)
    else:
        load(store, BACKUP if first == "earlier backup" else LATER)
    plan = load(store, BACKUP if first == "later backup" else LATER)
    assert (plan.conflicts, plan.disputes, plan.warnings, plan.records) == ([], [], [], ())
    assert results(store) == {key: today(key) for key in PLAYS} | EXPECTED["later"]
    assert store.load("log-winner").place == "Garden"
    edited = {game.name for game in store.own_games() if game.help == "Changed later."}
    assert edited == {"Jokers", "Our Wizard", "Aviary"}


@pytest.mark.parametrize(
    ("name", "key"),
    [("link.txt", "spades-bags"), ("result-link.txt", EXPECTED["imported"]["log.json"][0])],
)
def test_a_link_opens(store, name, key):
    assert load(store, (FIXTURE / name).read_bytes()).warnings == []
    assert results(store) == {key: recorded(key)}


@pytest.mark.parametrize("key", EXPECTED["csv_ids"])
def test_the_export_of_a_match_imports_under_the_same_id(store, folder, key):
    store.catalog.add(folder.own_games())
    load(store, (FIXTURE / "csv" / f"{key}.csv").read_bytes())
    assert results(store) == {EXPECTED["csv_ids"][key]: recorded(key)}


def test_the_export_of_the_list_imports(store, folder):
    store.catalog.add(folder.own_games())
    load(store, (FIXTURE / "list.csv").read_bytes())
    expected = {key: recorded(key) for key in PLAYS}
    # The list says nothing of phases or of playing together, so these two are ranked by totals.
    expected["phase10-open"]["lines"] = [["Ann", 0, 1], ["Bo", 45, 2], ["Cy", 45, 2]]
    expected["log-lost"]["lines"] = [["Cy", 12, 1], ["Di", 12, 1]]
    assert results(store) == expected


@pytest.mark.parametrize("name", EXPECTED["imported"])
def test_a_file_that_was_imported_brings_nothing_new(folder, name):
    plan = plan_import(folder, name, (FIXTURE / "imported" / name).read_bytes())
    assert (plan.size, plan.ids) == (
        0,
        EXPECTED["imported"][name],
    )


# Not a table with dates, whose new plays get ids that say their night.
@pytest.mark.parametrize("name", ["log.json", "plays.xml", "rounds.csv"])
def test_a_file_that_was_imported_gives_the_same_plays_on_another_device(store, name):
    load(store, (FIXTURE / "imported" / name).read_bytes())
    keys = EXPECTED["imported"][name]
    assert results(store) == {key: recorded(key) for key in keys}
    trails = [MATCH.version_of(store.copy_of(key)).trail for key in keys]
    assert trails == [PLAYS[key]["trail"] for key in keys]
