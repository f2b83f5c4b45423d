import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.exchange.exporting import backup_of
from scorekeeper.exchange.importing import apply_import, plan_import
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.exchange.sync_copies import take_in_copies
from scorekeeper.history.store import open_store
from scorekeeper.match.seating import start_match
from scorekeeper.match.values import Draft
from tests.exchange.merging.devices import (
    DICE,
    FIFTH,
    FOURTH,
    correct,
    everything,
    files,
    names,
    play,
    rename,
    send,
)
from tests.files import load

FORMAT_1 = Path(__file__).parents[2] / "history" / "format1"


def type_in(store, match_id, text):
    store.change(match_id, lambda m: replace(m, draft=Draft(m.draft.serial, typed={0: text})))


def first_scores(store):
    return sorted(store.load(each.id).rounds[0][0].points for each in store.summaries())


@pytest.mark.parametrize(
    "edit",
    [
        lambda store, match: play(store, match, FOURTH, FIFTH),
        lambda store, match: correct(store, match, 3),
        lambda store, match: store.describe(match, date=None, place="Pub", note="Close"),
        lambda store, match: type_in(store, match, "12"),
        lambda store, match: store.change(match, lambda m: replace(m, rounds=m.rounds[:1])),
    ],
)
def test_a_newer_copy_comes_home_and_an_older_one_changes_nothing(laptop, phone, shared, edit):
    old = backup_of(laptop)
    edit(phone, shared)
    edited, untouched = everything(phone), files(phone)
    assert load(phone, old).size == 0
    assert files(phone) == untouched
    assert len(send(phone, laptop).newer) == 1
    assert everything(laptop) == edited
    assert (send(phone, laptop).size, send(laptop, phone).size) == (0, 0)


def test_an_undo_is_newer_than_the_round_that_it_took_back(laptop, phone, shared):
    play(phone, shared, FOURTH)
    send(phone, laptop)
    phone.undo(shared)
    send(laptop, phone)
    send(phone, laptop)
    assert len(laptop.load(shared).rounds) == len(phone.load(shared).rounds) == 3


def test_typing_does_not_lengthen_the_trail(laptop, shared):
    for number in range(30):
        type_in(laptop, shared, str(number))
    assert len(laptop.copy_of(shared).version.trail) == 2


def test_a_file_that_went_back_and_was_changed_again_is_not_taken_for_older(laptop, phone, shared):
    path = laptop.folder.path / "matches" / f"{shared}.json"
    correct(laptop, shared, 1)
    earlier = path.read_bytes()
    play(laptop, shared, FOURTH, FIFTH)
    send(laptop, phone)
    path.write_bytes(earlier)
    correct(laptop, shared, 2)
    send(laptop, phone)
    assert (first_scores(phone), len(phone.load(shared).rounds)) == ([2], 5)


@pytest.mark.parametrize(
    ("choice", "kept", "set_aside"),
    [("mine", [1], [2]), ("theirs", [2], [1]), ("both", [1, 2], [])],
)
def test_where_both_changed_the_user_chooses_once(laptop, phone, shared, choice, kept, set_aside):
    correct(laptop, shared, 1)
    correct(phone, shared, 2)
    before = files(laptop)
    assert (len(send(phone, laptop).conflicts), files(laptop)) == (1, before)
    send(phone, laptop, choice)
    assert first_scores(laptop) == kept
    assert [each.copy.record.rounds[0][0].points for each in laptop.trash.listing()] == set_aside
    assert send(phone, laptop).size == 0
    assert send(laptop, phone).conflicts == []
    assert everything(phone) == everything(laptop)


def test_keeping_both_on_both_sides_at_once_gives_the_same_two_matches(laptop, phone, shared):
    correct(laptop, shared, 1)
    correct(phone, shared, 2)
    for store, backup in ((laptop, backup_of(phone)), (phone, backup_of(laptop))):
        load(store, backup, Choices("both"))
    assert everything(phone) == everything(laptop)
    assert first_scores(laptop) == [1, 2]


def test_a_round_saved_after_the_preview_is_not_written_over(laptop, phone, shared):
    correct(phone, shared, 2)
    plan = plan_import(laptop, "backup", backup_of(phone))
    play(laptop, shared, FOURTH)
    list(apply_import(laptop, plan))
    assert len(laptop.load(shared).rounds) == 4


@pytest.mark.parametrize(
    ("edit", "newer", "conflicts"),
    [
        (lambda match: match["rounds"].append([8, 1, 2]), 1, 0),
        (lambda match: match["rounds"].append([9, 1, 2]), 0, 1),
        (lambda match: match.update(rounds=match["rounds"][:1], draft={}), 0, 0),
        (lambda match: match.update(note="Elsewhere"), 0, 1),
    ],
)
def test_in_format_1_only_added_rounds_continue_a_match(tmp_path, edit, newer, conflicts):
    store = open_store(shutil.copytree(FORMAT_1 / "data", tmp_path / "old"))
    backup = json.loads((FORMAT_1 / "backup.json").read_bytes())
    [match] = (each for each in backup["matches"] if each["id"] == "in-play")
    edit(match)
    if newer:
        match["rounds"][-1][0] = [8, 55, 1]
    plan = load(store, json.dumps(backup))
    assert (len(plan.newer), len(plan.conflicts)) == (newer, conflicts)


def test_a_correction_continues_the_format_1_copy_that_it_was_made_to(tmp_path):
    one, other = (open_store(shutil.copytree(FORMAT_1 / "data", tmp_path / n)) for n in "ab")
    correct(one, "worked", 3)
    assert send(other, one).size == 0
    assert [each.id for each in send(one, other).newer] == ["worked"]


def test_an_altered_match_is_named_and_replaces_nothing(laptop, phone, shared):
    play(phone, shared, FOURTH)
    plan = load(laptop, backup_of(phone).replace(b"[10,12,", b"[11,12,"))
    assert "altered" in plan.warnings[0]
    assert (len(plan.conflicts), first_scores(laptop)) == (1, [10])


@pytest.mark.parametrize("for_good", [False, True])
def test_a_deleted_match_comes_back_only_as_the_preview_says(laptop, phone, shared, for_good):
    laptop.delete(shared)
    if for_good:
        laptop.delete_for_good(shared)
    assert [each.id for each in send(phone, laptop).deleted] == [shared]
    assert laptop.summaries() == ()
    send(phone, laptop, bring_back=True)
    assert (everything(laptop), laptop.trash.listing()) == (everything(phone), [])


def test_a_match_that_is_brought_back_has_the_rounds_that_it_had_here(laptop, phone, shared):
    play(laptop, shared, FOURTH)
    laptop.delete(shared)
    send(phone, laptop, bring_back=True)
    assert (len(laptop.load(shared).rounds), laptop.trash.listing()) == (4, [])


def test_deleting_does_not_write_over_a_deleted_copy_that_format_1_left(laptop, phone, shared):
    play(phone, shared, FOURTH)
    laptop.folder.write(f"trash/{shared}.json", phone.folder.read(f"matches/{shared}.json"))
    laptop.delete(shared)
    assert sorted(len(each.copy.record.rounds) for each in laptop.trash.listing()) == [3, 4]


def test_a_deleted_match_is_restored_with_its_undo_steps_or_deleted_for_good(laptop, shared):
    play(laptop, shared, FOURTH)
    laptop.delete(shared)
    laptop.restore(shared)
    assert (laptop.undo(shared), laptop.trash.listing()) == ("Undone: round 4 saved", [])
    laptop.delete(shared)
    laptop.delete_for_good(shared)
    assert laptop.trash.listing() == []
    assert not any(b'"rounds"' in content for content in files(laptop).values())
    with pytest.raises(ScorekeeperError, match="no match"):
        laptop.restore(shared)


@pytest.mark.parametrize(
    "suffix", [" (conflicted copy)", ".sync-conflict-20261224-201500-ABCDEFG", "-laptop", " 2"]
)
def test_a_file_sync_copy_is_merged_like_a_backup(laptop, phone, shared, suffix):
    play(phone, shared, FOURTH)
    rename(phone, "Hugo", "Hugues")
    for name in (f"matches/{shared}", "players"):
        shutil.copy(phone.folder.path / f"{name}.json", laptop.folder.path / f"{name}{suffix}.json")
    take_in_copies(laptop)
    assert everything(laptop) == everything(phone)
    assert "Hugues" in names(laptop)
    assert (laptop.health.sync_copies(), laptop.health.problems()) == ([], [])


def test_a_file_sync_copy_that_conflicts_or_is_cut_off_stays_and_is_listed(laptop, phone, shared):
    correct(laptop, shared, 1)
    correct(phone, shared, 2)
    content = phone.folder.read(f"matches/{shared}.json")
    copies = {f"matches/{shared} (1).json": content, f"matches/{shared} (2).json": content[:-9]}
    for name, each in copies.items():
        laptop.folder.write(name, each)
    take_in_copies(laptop)
    assert (laptop.health.sync_copies(), first_scores(laptop)) == (list(copies), [1])
    load(laptop, content, Choices("theirs"))
    take_in_copies(laptop)
    assert (laptop.health.sync_copies(), first_scores(laptop)) == (list(copies)[1:], [2])


def test_a_renamed_game_has_its_new_name_in_the_history_of_both_devices(laptop, phone):
    laptop.catalog.save(DICE)
    match = laptop.start(start_match(DICE, ["Ann", "Bob"]))
    other = laptop.start(start_match(replace(DICE, name="Same id, other game"), ["Ann", "Bob"]))
    old = backup_of(laptop)
    load(phone, old)
    laptop.catalog.save(replace(DICE, name="Farkle"))
    assert send(laptop, phone).own_games == ["Farkle"]
    for store in (laptop, phone):
        load(store, old)
        assert store.own_games()[0].name == store.load(match.id).game.name == "Farkle"
        assert {each.game_name for each in store.summaries()} == {"Farkle", other.game.name}
    type_in(laptop, match.id, "1")
    assert not laptop.stored(match.id).can_undo


def test_a_game_that_both_sides_changed_is_asked_about(laptop, phone):
    laptop.catalog.save(DICE)
    send(laptop, phone)
    laptop.catalog.save(replace(DICE, name="Farkle"))
    phone.catalog.save(replace(DICE, name="Zilch"))
    assert [(each.ours, each.theirs) for each in send(phone, laptop).disputes] == [
        ("Farkle", "Zilch")
    ]
    send(phone, laptop, "theirs")
    assert (send(laptop, phone).disputes, laptop.own_games()[0].name) == ([], "Zilch")


def test_two_games_that_format_1_gave_one_id_keep_their_names(laptop, phone):
    for store, name in ((laptop, "Дурак"), (phone, "Козёл")):
        store.catalog.save(game := replace(DICE, id="game", name=name))
        store.start(start_match(game, ["Ann", "Bob"]))
    send(phone, laptop, "mine")
    send(laptop, phone)
    assert everything(laptop) == everything(phone)
    assert {each.game_name for each in phone.summaries()} == {"Дурак", "Козёл"}
