import json
import shutil
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from threading import Thread

from scorekeeper.exchange.automatic_backups import (
    Dated,
    back_up_if_due,
    dated_backups,
    outdated,
    read_dated,
)
from scorekeeper.exchange.background_jobs import Upkeep
from scorekeeper.exchange.importing import LARGE_IMPORT, apply_import, plan_going_back
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.history.live.writer import AsyncStore
from scorekeeper.history.store import open_store
from scorekeeper.match.seating import start_match
from tests.deals import fill
from tests.exchange.merging.devices import (
    DICE,
    FOURTH,
    correct,
    everything,
    merge,
    play,
    rename,
    send,
)
from tests.files import load

FORMAT_1 = Path(__file__).parents[2] / "history" / "format1" / "data"
NOON = datetime(2026, 3, 2, 12)


def on_day(store, day):
    back_up_if_due(store, lambda: NOON + timedelta(days=day))
    return [(each.made - NOON).days for each in dated_backups(store) if each.reason == "daily"]


def test_a_backup_is_made_once_a_day_and_only_when_something_changed(laptop, shared, tmp_path):
    assert on_day(laptop, 0) == on_day(laptop, 1) == [0]
    play(laptop, shared, FOURTH)
    assert on_day(laptop, 2) == [2, 0]
    rename(laptop, "Hugo", "Hugues")
    assert (on_day(laptop, 2), on_day(laptop, 3)) == ([2, 0], [3, 2, 0])
    load(fresh := open_store(tmp_path / "new"), read_dated(laptop, dated_backups(laptop)[0][3]))
    assert everything(fresh) == everything(laptop)


def test_an_empty_history_is_not_backed_up(laptop):
    assert (on_day(laptop, 0), laptop.folder.path.exists()) == ([], False)


def test_backups_thin_out_with_age():
    kept = []
    for day in range(800):
        kept.insert(0, Dated(NOON + timedelta(days=day), "daily", "", ""))
        gone = outdated(kept)
        kept = [each for each in kept if each not in gone]
    ages = [(kept[0].made - each.made).days for each in kept]
    assert ages[:7] == list(range(7))
    assert len(ages) <= 25
    assert all(any(low < age <= 2 * low for age in ages) for low in (7, 14, 30, 90, 180, 360))


def test_the_backup_from_before_an_upgrade_lacks_a_save_that_came_first(tmp_path, phone):
    store, old = (open_store(shutil.copytree(FORMAT_1, tmp_path / name)) for name in "ab")
    correct(store, "worked", 3)
    rename(store, "Hugo", "Hugues")
    on_day(store, 0)
    on_day(store, 1)
    [upgrade] = (each for each in dated_backups(store) if each.reason == "upgrade")
    load(phone, read_dated(store, upgrade.file_name))
    assert everything(phone) == everything(old)


def test_a_large_import_is_backed_up_first_and_can_be_taken_back(laptop, shared, tmp_path):
    assert dated_backups(laptop) == []
    before = everything(laptop)[0]
    send(fill(tmp_path / "club", LARGE_IMPORT), laptop)
    correct(laptop, shared, 3)
    [dated] = dated_backups(laptop)
    plan = plan_going_back(laptop, dated.file_name)
    list(apply_import(laptop, plan, Choices("theirs", remove_later=True)))
    assert everything(laptop)[0] == before
    assert len(laptop.trash.listing()) == LARGE_IMPORT + 1


def test_restoring_takes_back_renames_merges_and_rules_and_can_itself_be_taken_back(laptop, phone):
    def restore(reason):
        dated = next(each for each in dated_backups(laptop) if each.reason == reason)
        plan = plan_going_back(laptop, dated.file_name)
        list(apply_import(laptop, plan, Choices("theirs")))
        return plan

    laptop.catalog.save(DICE)
    for table in (["Ann", "Bob"], ["Annie", "Bob"]):
        laptop.start(start_match(DICE, table))
    back_up_if_due(laptop)
    then = everything(laptop)
    merge(laptop, "Annie", "Ann")
    rename(laptop, "Bob", "Robert")
    laptop.catalog.save(replace(DICE, name="Zilch", highest_wins=True))
    send(laptop, phone)
    now = everything(laptop)

    plan = restore("daily")
    assert (plan.people.renamed, plan.people.split) == ((("Robert", "Bob"),), (("Annie", "Ann"),))
    send(laptop, phone)
    assert everything(laptop) == everything(phone) == then
    restore("import")
    assert everything(laptop) == now


def test_the_date_of_another_devices_backup_does_not_count_for_our_matches(laptop, phone):
    laptop.change_settings(lambda settings: replace(settings, backed_up="2026-01-01", theme="dark"))
    phone.start(start_match(DICE, ["Ann", "Bob"]))
    send(laptop, phone)
    assert (phone.settings().backed_up, phone.settings().theme) == ("", "dark")


def test_a_backup_needs_no_lock_that_a_save_needs(laptop, shared):
    with laptop.folder.lock():
        backing_up = Thread(target=on_day, args=(laptop, 0))
        backing_up.start()
        backing_up.join()
    assert len(json.loads(read_dated(laptop, dated_backups(laptop)[0].file_name))["matches"]) == 1


def test_a_backup_that_fails_is_reported_until_one_works(laptop, shared):
    upkeep, in_the_way = Upkeep(AsyncStore(laptop)), laptop.folder.path / "backups"
    in_the_way.touch()
    upkeep.do_chores(laptop)
    assert "automatic backup failed" in upkeep.problem
    in_the_way.unlink()
    upkeep.do_chores(laptop)
    assert (upkeep.problem, len(dated_backups(laptop))) == ("", 1)
