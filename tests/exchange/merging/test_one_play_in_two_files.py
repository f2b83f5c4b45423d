"""Files that say the same thing in other ways, on one device and on two."""

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.exchange.exporting import export
from scorekeeper.exchange.importing import plan_import
from scorekeeper.exchange.merging.differences import what_differs
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.games.catalog import find_game
from scorekeeper.history.store import open_store
from tests.exchange.merging.devices import FIFTH, FOURTH, correct, names, play, rename, send
from tests.files import bgg, bgstats, load

LOG = bgstats(["70", "12*", "31"], names=("Léa", "Bob", "Cy"))
XML = bgg("70", "12*", "31")
TABLE = "Date,Ann,Bob,Cy\n2026-03-07,10,20,30\n2026-03-14,11,25,9\n"
FINALS = {"game": find_game("highest"), "finals": True}


def delete(store, for_good=False):
    (only,) = store.summaries()
    store.delete(only.id)
    if for_good:
        store.delete_for_good(only.id)


@pytest.mark.parametrize(("choice", "left"), [("mine", 1), ("theirs", 0)])
def test_a_deletion_reaches_the_same_play_from_another_log(laptop, phone, choice, left):
    load(laptop, LOG)
    load(phone, XML)
    delete(laptop)
    assert [each.theirs for each in send(laptop, phone).conflicts] == [None]
    send(phone, laptop)
    assert laptop.summaries() == ()
    send(laptop, phone, choice)
    send(phone, laptop)
    assert [len(each.summaries()) for each in (laptop, phone)] == [left, left]


def test_a_play_that_is_gone_stays_so_in_another_log_until_it_is_brought_back(laptop, phone):
    load(laptop, LOG)
    delete(laptop, for_good=True)
    send(laptop, phone)
    for store in laptop, phone:
        assert (len(load(store, XML).deleted), store.summaries()) == (1, ())
    load(phone, XML, Choices(bring_back=True))
    send(phone, laptop)
    assert [len(each.summaries()) for each in (laptop, phone)] == [1, 1]


def test_a_deleted_play_does_not_hide_its_twin_in_the_same_log(laptop, phone):
    twins = bgstats(*[["70", "12*", "31"]] * 2, names=("Léa", "Bob", "Cy"))
    load(laptop, LOG)
    delete(laptop, for_good=True)
    assert len(load(laptop, twins).records) == 1
    load(phone, XML)
    assert (send(laptop, phone).conflicts, len(phone.summaries())) == ([], 1)


@pytest.mark.parametrize("crossed", [False, True])
def test_a_rename_reaches_a_device_that_imported_the_same_table(laptop, phone, tmp_path, crossed):
    for store in laptop, phone:
        load(store, TABLE, **FINALS)
    rename(laptop, "Bob", "Robert")
    phones = export(phone, "backup").content
    send(laptop, phone)
    if crossed:
        load(laptop, phones)
    for _turn in range(2):
        send(phone, laptop)
        send(laptop, phone)
        assert names(laptop) == names(phone) == ["Ann", "Cy", "Robert"]
    load(third := open_store(tmp_path / "third"), phones)
    send(laptop, third)
    assert (names(third), len(third.summaries())) == (["Ann", "Cy", "Robert"], 2)


def test_a_round_that_was_forgotten_is_asked_about(store):
    rounds = ["5,10,3", "27,0,12", "20,4,4", "19,9,2"]
    load(store, "\n".join(["Ann,Bob,Cy", *rounds]))
    plan = load(store, "\n".join(["Ann,Bob,Cy", rounds[0], "6,14,8", *rounds[1:]]))
    assert ([each.sure for each in plan.conflicts], len(store.summaries())) == ([False], 1)


@pytest.mark.parametrize(
    ("heading", "asked"),
    [("Ann Smith,Bob Jones,Cy Young", 2), ("Anna,Robert,Cy", 2), ("Di,Ed,Cy", 0)],
)
def test_the_same_scores_under_longer_names_are_asked_about(store, heading, asked):
    load(store, TABLE, **FINALS)
    plan = load(store, TABLE.replace("Ann,Bob,Cy", heading), **FINALS)
    assert (len(plan.conflicts), len(plan.records)) == (asked, 2 - asked)


def test_a_table_that_is_given_the_other_direction_is_asked_about(store):
    load(store, TABLE, **FINALS)
    plan = load(store, TABLE, Choices("theirs"), game=find_game("lowest"), finals=True)
    assert (len(plan.conflicts), [each.game for each in store.summaries()]) == (2, ["lowest"] * 2)


@pytest.mark.parametrize(("choice", "game"), [("mine", "take5"), ("theirs", "azul")])
def test_a_logs_play_whose_game_was_corrected_is_asked_about_once(store, choice, game):
    azul = [{"id": 1, "name": "Azul", "bggId": find_game("azul").bgg_id, "highestWins": True}]
    corrected = bgstats(["70", "12*", "31"], names=("Léa", "Bob", "Cy"), games=azul)
    load(store, LOG)
    assert len(load(store, corrected, Choices(choice)).conflicts) == 1
    assert (load(store, corrected).conflicts, store.summaries()[0].game) == ([], game)


def test_a_loss_together_is_no_conflict_with_a_log_that_cannot_say_so(laptop, phone):
    load(laptop, bgstats({"scores": ["", ""], "scoringSetting": 6}, names=("Léa", "Bob")))
    load(phone, bgg("", ""))
    assert send(laptop, phone).conflicts == send(phone, laptop).conflicts == []
    assert [each.lost for store in (laptop, phone) for each in store.summaries()] == [True, True]


def test_an_import_beside_an_unreadable_match_says_that_it_may_double_it(store):
    load(store, LOG)
    (file,) = (store.folder.path / "matches").iterdir()
    file.write_bytes(file.read_bytes()[:200])
    (warning,) = plan_import(open_store(store.folder.path), "plays.xml", XML).warnings
    assert warning.startswith("Matches that cannot be read now: 1.")


def test_a_newer_list_of_results_is_refused(store):
    load(store, LOG)
    with pytest.raises(ScorekeeperError, match="newer Scorekeeper"):
        load(store, export(store, "csv").content.replace(b"scorekeeper 3", b"scorekeeper 4"))


@pytest.mark.parametrize("corrected", [False, True])
def test_a_conflict_says_if_its_sides_have_each_others_changes(laptop, phone, shared, corrected):
    play(laptop, shared, FIFTH)
    play(phone, shared, FOURTH)
    if corrected:
        correct(laptop, shared, 3)
    assert [each.blended for each in send(phone, laptop).conflicts] == [corrected]


def test_a_result_and_a_scored_match_do_not_differ_in_their_teams(store):
    load(store, LOG)
    (conflict,) = load(store, "2025-03-01\nLéa,Bob,Cy\n40,2,30\n30,10,1\n").conflicts
    lines = what_differs(conflict.ours, conflict.theirs) + what_differs(
        conflict.theirs, conflict.ours
    )
    assert not any(line.startswith(("Teams", "Players")) for line in lines)


def twins_at(*hours):
    """Plays of one night that differ in nothing but their time."""
    plays = (
        {"scores": ["", ""], "playDate": f"2025-03-01 {hour}:00:00", "uuid": f"{99 - hour:032}"}
        for hour in hours
    )
    return bgstats(*plays, names=("Léa", "Bob"))


def twins_numbered(*ids, scores=("", "")):
    files = (bgg(*scores, play=f'id="{each}" date="2025-03-01"') for each in ids)
    return b"".join(files).replace(b"</plays><plays>", b"")


def times(store):
    return sorted(each.date[11:16] for each in store.summaries())


@pytest.mark.parametrize("hours", [(20, 21), (21, 20)])
@pytest.mark.parametrize("ids", [(7, 8), (8, 7)])
def test_two_devices_pair_the_twins_of_a_night_alike(laptop, phone, hours, ids):
    load(laptop, twins_at(20, 21))
    load(laptop, twins_numbered(7, 8))
    load(phone, twins_numbered(*ids))
    load(phone, twins_at(*hours))
    assert send(laptop, phone).conflicts == send(phone, laptop).conflicts == []
    for store in laptop, phone:
        assert times(store) == ["20:00", "21:00"]
        logs = [[name.split(":")[0] for name, _date in ids] for *_, ids in store.index_entries()]
        assert [(each.count("bgg"), each.count("bgstats")) for each in logs] == [(1, 1)] * 2


@pytest.mark.parametrize("known", [20, 21])
def test_of_two_twins_ours_is_the_one_with_its_time(store, known):
    load(
        store, f"Date,Léa,Bob\n2025-03-01 {known}:00,70,12\n", game=find_game("take5"), finals=True
    )
    plays = ({"scores": ["70", "12*"], "playDate": f"2025-03-01 {h}:00:00"} for h in (20, 21))
    load(store, bgstats(*plays, names=("Léa", "Bob")))
    assert times(store) == ["20:00", "21:00"]


@pytest.mark.parametrize("noted", [7, 8])
@pytest.mark.parametrize("way", ["log", "to the laptop", "to the phone"])
def test_twins_stay_two_when_an_id_shows_that_they_were_paired_crosswise(laptop, phone, noted, way):
    first = {"scores": ["70", "12*"]}
    whole = bgstats(first, first | {"bggId": noted}, names=("Léa", "Bob"))
    load(laptop, bgstats(first, names=("Léa", "Bob")))
    load(laptop, twins_numbered(7, 8, scores=first["scores"]))
    load(laptop if way == "log" else phone, whole)
    for _turn in range(2):
        send(*((laptop, phone) if way == "to the phone" else (phone, laptop)), "mine")
        send(laptop, phone, "mine")
        assert [len(each.summaries()) for each in (laptop, phone)] == [2, 2]
