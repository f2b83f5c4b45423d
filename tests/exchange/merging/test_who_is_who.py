import shutil

from scorekeeper.exchange.exporting import backup_of
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.exchange.sync_copies import take_in_copies
from scorekeeper.history.namesakes import namesakes
from scorekeeper.match.seating import join
from tests.exchange.merging.devices import everything, merge, names, rename, send
from tests.files import load
from tests.matches import match_from


def seated(store, match):
    return [seat.name for seat in store.load(match.id).seats]


def split(store, name):
    with store.players.edit() as roster:
        roster.split(next(each.id for each in roster.entries.values() if each.name == name))


def test_renames_merges_and_splits_travel_and_an_old_backup_undoes_none(laptop, phone):
    laptop.start(match_from("Ann Bob"))
    match = laptop.start(match_from("Annie Bob"))
    old = backup_of(laptop)
    load(phone, old)
    merge(phone, "Annie", "Ann")
    rename(phone, "Bob", "Rob")
    assert set(send(phone, laptop).people.renamed) == {("Annie", "Ann"), ("Bob", "Rob")}
    load(laptop, old)
    assert seated(laptop, match) == ["Ann", "Rob"]
    merged = backup_of(laptop)
    split(laptop, "Annie")
    load(laptop, merged)
    assert send(laptop, phone).people.split == (("Annie", "Ann"),)
    assert seated(phone, match) == ["Annie", "Rob"]


def test_a_merge_is_split_even_after_a_change_of_seats_and_a_restore(laptop, phone):
    laptop.start(match_from("Ann Bob"))
    match = laptop.start(match_from("Annie Bob"))
    merge(laptop, "Annie", "Ann")
    laptop.change(match.id, lambda match: join(match, "Cy", 0))
    send(laptop, phone)
    split(phone, "Annie")
    assert seated(phone, match) == ["Annie", "Bob", "Cy"]


def test_a_merge_from_elsewhere_does_not_join_two_who_sat_together_here(laptop, phone):
    laptop.start(match_from("Ann Bob"))
    laptop.start(match_from("Annie Bob"))
    send(laptop, phone)
    merge(phone, "Annie", "Ann")
    laptop.start(match_from("Ann Annie"))
    send(phone, laptop)
    send(laptop, phone)
    assert names(laptop) == names(phone) == ["Ann", "Annie", "Bob"]


def test_a_name_that_both_sides_changed_is_asked_about(laptop, phone, shared):
    rename(laptop, "Hugo", "Hugh")
    rename(phone, "Hugo", "Hugues")
    [dispute] = send(phone, laptop).disputes
    assert (dispute.ours, dispute.theirs, "Hugh" in names(laptop)) == ("Hugh", "Hugues", True)
    send(phone, laptop, answers={dispute.key: "theirs"})
    assert send(laptop, phone).disputes == []
    assert "Hugues" in names(laptop)


def test_a_rename_follows_a_player_who_was_joined_by_name(laptop, phone):
    laptop.start(match_from("Ann Bob"))
    phone.start(match_from("Ann Cy"))
    send(phone, laptop)
    rename(phone, "Ann", "Anna")
    send(phone, laptop)
    assert names(laptop) == ["Anna", "Bob", "Cy"]


def test_backups_that_cross_leave_each_namesake_once(laptop, phone):
    laptop.start(match_from("Ann Bob"))
    phone.start(match_from("Ann Cy"))
    for _turn in range(2):
        for store, backup in ((laptop, backup_of(phone)), (phone, backup_of(laptop))):
            load(store, backup)
        assert names(laptop) == names(phone) == ["Ann", "Bob", "Cy"]
    assert everything(laptop) == everything(phone)


def test_an_import_shows_who_joins_whom_and_asks_about_a_near_twin(laptop):
    laptop.start(match_from("Léa Ann"))
    laptop.start(match_from("Annie Bob"))
    merge(laptop, "Annie", "Ann")
    table = "Lea,Annie,bob,Zoe\n15,9,0,13"
    plan = load(laptop, table, Choices(same_person=frozenset({"Lea"})))
    assert plan.people.joining == (("Annie", "Ann"), ("bob", "Bob"))
    assert (plan.people.new, plan.people.twins) == (("Lea", "Zoe"), (("Lea", "Léa"),))
    assert seated(laptop, plan.records[0]) == ["Léa", "Ann", "Bob", "Zoe"]
    split(laptop, "Lea")
    assert seated(laptop, plan.records[0])[0] == "Lea"


def test_near_twins_at_one_table_are_not_asked_about(laptop):
    laptop.start(match_from("Léa Ann"))
    assert load(laptop, "Lea,Léa\n5,9").people.twins == ()


def test_a_lost_list_of_players_is_reported_and_a_backup_repairs_it(laptop):
    laptop.start(match_from("Ann Bob"))
    laptop.start(match_from("Annie Bob"))
    merge(laptop, "Annie", "Ann")
    rename(laptop, "Bob", "Rob")
    backup, whole = backup_of(laptop), everything(laptop)
    (laptop.folder.path / "players.json").unlink()
    assert ["players was lost" in each for each in laptop.health.problems()] == [True]
    take_in_copies(laptop)
    assert ["players was lost" in each for each in laptop.health.problems()] == [True]
    assert load(laptop, backup).disputes == []
    assert (everything(laptop), laptop.health.problems()) == (whole, [])


def test_match_files_copied_from_another_machine_give_one_person_each(laptop, phone):
    laptop.start(match_from("Ann Bob"))
    phone.start(match_from("Ann Bobby"))
    shutil.copytree(
        phone.folder.path / "matches", laptop.folder.path / "matches", dirs_exist_ok=True
    )
    take_in_copies(laptop)
    merge(laptop, "Bobby", "Bob")
    assert len({line.player for each in laptop.summaries() for line in each.lines}) == 2
    assert (names(laptop), laptop.health.problems()) == (["Ann", "Bob"], [])


def test_a_typed_alias_is_shown_and_a_typed_near_twin_is_asked_about(laptop):
    laptop.start(match_from("Ann Léa"))
    laptop.start(match_from("Annie Bob"))
    merge(laptop, "Annie", "Ann")
    assert namesakes(laptop.roster(), ["annie", "Lea", "bob", "Zoé", "Zoe", "Cy"]) == [
        ("annie", "Ann", True),
        ("Lea", "Léa", False),
        ("Zoe", "Zoé", False),
    ]
    assert namesakes(laptop.roster(), ["Léa", "Lea"]) == [("Lea", "Léa", False)]
    # Beside Ann, Annie becomes a player of her own.
    assert namesakes(laptop.roster(), ["Ann", "Annie"]) == []
