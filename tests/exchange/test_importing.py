import json
import unicodedata
from dataclasses import replace

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.exchange.exporting import export
from scorekeeper.exchange.importing import BATCH, apply_import, plan_import
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.games.catalog import find_game
from scorekeeper.match.scoring import correct_boxes
from scorekeeper.match.values import Score
from tests.files import ROWS, bgg, bgstats, boxes, csv_text, load, xlsx
from tests.matches import WORKED, match_from


def correct_hugo(store, match_id):
    store.change(match_id, lambda match: correct_boxes(match, 2, {2: Score(2)}))


def test_a_plan_stores_nothing(store):
    plan = plan_import(store, "night.csv", csv_text().encode())
    assert (plan.kind, len(plan.records), plan.already_there) == ("table", 1, 0)
    assert not store.folder.path.exists()


def test_the_same_table_saved_another_way_adds_nothing_and_keeps_a_correction(store):
    [match] = load(store, csv_text()).records
    correct_hugo(store, match.id)
    plan = load(store, xlsx([["Friday"], *ROWS]))
    assert (plan.records, plan.already_there) == ((), 1)
    assert boxes(store.load(match.id))["Hugo"][1] == 2


@pytest.mark.parametrize("form", ["backup", "csv", "xlsx", "bgsplay"])
def test_our_own_export_adds_nothing_even_after_a_correction(store, form):
    match = store.start(match_from(WORKED))
    content = export(store, form, match.id).content
    assert load(store, content).warnings == []
    correct_hugo(store, match.id)
    plan = load(store, content)
    # Only a backup says that it is the older one. Of the others, the difference is shown.
    assert (plan.records, len(plan.conflicts)) == ((), int(form != "backup"))
    assert store.load(match.id).rounds != match.rounds


def test_an_interrupted_import_is_finished_by_running_it_again(store):
    content = bgstats(*[["1*", "9"]] * (BATCH + 7))
    assert next(apply_import(store, plan_import(store, "log", content))) == BATCH
    plan = plan_import(store, "log", content)
    assert (plan.already_there, list(apply_import(store, plan))) == (BATCH, [7])
    assert (len(store.summaries()), len(store.roster().players())) == (BATCH + 7, 2)


def test_a_backup_replaces_a_damaged_match(store):
    match = store.start(match_from(WORKED))
    backup = export(store, "backup").content
    (store.folder.path / "matches" / f"{match.id}.json").write_bytes(b'{"form')
    load(store, backup)
    assert store.load(match.id) == match


def test_restoring_joins_players_of_the_same_name_for_good(store, other):
    store.start(match_from(WORKED))
    here = other.start(match_from("hugo Ida\n5 9"))
    load(other, export(store, "backup").content)
    with other.players.edit() as roster:
        roster.rename(here.seats[0].player, "Hugo B")
    store.start(match_from("Hugo Emma\n7 9"))
    load(other, export(store, "backup").content)
    assert len(other.roster().players()) == 6
    assert ["Hugo B" in [line.name for line in s.lines] for s in other.summaries()] == [True] * 3


def test_a_history_that_goes_there_and_back_has_each_player_once(store, other):
    store.start(match_from("Ann Bob\n5 9"))
    other.start(match_from("Ann Cy\n7 9"))
    load(other, export(store, "backup").content)
    load(store, export(other, "backup").content)
    assert [player.name for player in store.roster().players()] == ["Ann", "Bob", "Cy"]
    assert len({line.player for each in store.summaries() for line in each.lines}) == 3


def test_a_backup_from_before_a_merge_seats_nobody_twice(store):
    match = store.start(match_from("Lea Léa\n5 9"))
    backup = export(store, "backup").content
    store.delete(match.id)
    store.players.merge(*(seat.player for seat in match.seats))
    load(store, backup, Choices(bring_back=True))
    assert store.load(match.id).seats == match.seats


def test_a_backup_never_brings_a_second_player_of_one_name(store, other):
    first = store.start(match_from("Bob Cy"))
    load(other, export(store, "backup").content)
    with other.players.edit() as roster:
        roster.rename(first.seats[0].player, "Ann")
    second = store.start(match_from("Ann Bob"))
    load(other, export(store, "backup").content)
    assert [seat.name for seat in other.load(second.id).seats] == ["Ann (2)", "Ann"]


def test_restoring_keeps_what_was_set_here(store, other):
    store.start(match_from(WORKED))
    store.change_settings(lambda settings: replace(settings, theme="dark", paper="a4"))
    store.catalog.save(replace(find_game("skyjo"), id="mine", name="Old name"))
    backup = export(store, "backup").content
    other.change_settings(lambda settings: replace(settings, paper="letter"))
    other.catalog.save(replace(find_game("skyjo"), id="mine", name="New name"))
    load(other, backup)
    assert (other.settings().theme, other.settings().paper) == ("dark", "letter")
    other.change_settings(lambda settings: replace(settings, theme=""))
    load(other, backup)
    assert (other.settings().theme, other.own_games()[0].name) == ("", "New name")


def test_a_backup_of_one_match_holds_nothing_about_the_rest(store):
    store.start(match_from(WORKED))
    backup = json.loads(export(store, "backup", store.start(match_from("Ann Bob")).id).content)
    assert [player["name"] for player in backup["players"]] == ["Ann", "Bob"]
    assert (len(backup["matches"]), backup["settings"]) == (1, None)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode("utf-16"),
        lambda text: json.dumps(json.loads(text, parse_int=float)),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_a_backup_saved_again_by_another_tool_restores(store, other, resave):
    match = store.start(match_from(WORKED))
    load(other, resave(export(store, "backup").content.decode()))
    assert other.load(match.id) == match


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda backup: backup.update(version=4, matches="elsewhere"), "newer Scorekeeper"),
        (lambda backup: backup["matches"][1].update(id="../players"), "damaged"),
        (lambda backup: backup["matches"][1]["seats"][0].update(name=" "), "damaged"),
        (lambda backup: backup["matches"][1]["rounds"].append([999]), "cannot score 999"),
        (lambda backup: backup["players"][0].update(merged_into="nobody"), "damaged"),
        (lambda backup: backup["games"].append({"id": "x"}), "lacks the field “name”"),
    ],
)
def test_one_fault_in_a_backup_stores_nothing(store, other, spoil, cause):
    store.start(match_from(WORKED))
    store.start(match_from(WORKED))
    backup = json.loads(export(store, "backup").content)
    spoil(backup)
    with pytest.raises(ScorekeeperError, match=f"^night: .*{cause}"):
        load(other, json.dumps(backup))
    assert not other.folder.path.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (bgstats(["1*", "9"])[:-30], "cut off"),
        (b"```json\n" + bgstats(["1*", "9"]), "damaged"),
        (bgg("1*", "9")[:-30], "cut off"),
        (xlsx(ROWS)[:-30], "cut off"),
        (csv_text().encode("utf-16")[:-1], "not a score table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a score table"),
        (b'{"name": "some package"}', "not a score table"),
        (b"[1, 2]", "not a score table"),
        (b"<html><body/></html>", "not a score table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_by_name_and_cause(store, content, cause):
    with pytest.raises(ScorekeeperError, match=f"^night: .*{cause}"):
        load(store, content)
