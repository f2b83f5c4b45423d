"""Nothing is dropped, doubled or brought back in ordinary use."""

import json
import time
from dataclasses import replace
from datetime import datetime

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.progress import Cancelled, watched
from scorekeeper.exchange.exporting import backup_of, export, night_backup
from scorekeeper.exchange.importing import plan_import
from scorekeeper.exchange.match_codes import pass_match, pass_night
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.exchange.sync_copies import take_in_copies
from scorekeeper.games.catalog import find_game
from scorekeeper.history.own_games import merge_games, merged_games, save_own_game, split_game
from scorekeeper.history.store import open_store
from scorekeeper.match.seating import start_match
from scorekeeper.match.timing import timed
from scorekeeper.ranking.seasons import Season
from tests.deals import fill
from tests.exchange.merging.devices import (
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
from tests.files import bgg, bgstats, load
from tests.matches import WORKED, match_from

TABLE = "Round,Ann,Bob,Cy\n1,10,12,3\n2,0,26,9\n"
TAKE5 = {"game": find_game("take5")}
CLUB_NAMES = ("Léa", "Bob", "Cy")


def only(store):
    (summary,) = store.summaries()
    return store.load(summary.id)


def games_played(store):
    return sorted(each.game_name for each in store.summaries())


@pytest.mark.parametrize("on_bgg", [7, 0])
@pytest.mark.parametrize("order", [1, -1])
def test_a_play_in_both_logs_counts_once(store, on_bgg, order):
    logs = [bgstats({"scores": ["9*", "20", "31"], "bggId": on_bgg}, names=CLUB_NAMES)]
    logs += [bgg("9*", "20", "31")]
    sizes = [load(store, each).size for each in logs[::order] * 2]
    assert (sizes, len(store.summaries())) == ([1, 0, 0, 0], 1)


@pytest.mark.parametrize("corrected", [TABLE.replace("26", "24"), TABLE.replace("Bob", "Bo")])
@pytest.mark.parametrize(("choice", "plays"), [("mine", 1), ("theirs", 1), ("both", 2)])
def test_a_corrected_table_is_asked_about_once(store, corrected, choice, plays):
    load(store, TABLE, **TAKE5)
    before = everything(store)
    assert [each.sure for each in load(store, corrected, **TAKE5).conflicts] == [False]
    assert everything(store) == before
    load(store, corrected, Choices(choice), **TAKE5)
    assert (load(store, corrected, **TAKE5).size, len(store.summaries())) == (0, plays)
    assert (everything(store) == before) == (choice == "mine")


@pytest.mark.parametrize(
    ("first", "grown"),
    [
        (TABLE, TABLE + "3,1,2,3\n"),
        (bgg("9*", "20"), bgg("5*", "30", play='id="8" date="2025-03-08"')),
        (bgstats(["9*", "20"]), bgstats(["9*", "20"], ["5*", "30"])),
    ],
)
def test_a_renamed_player_is_known_by_their_old_name(store, first, grown):
    load(store, first, **TAKE5)
    rename(store, "Bob", "Robert")
    assert load(store, grown, **TAKE5).size == 1
    assert "Bob" not in names(store)
    assert all("Robert" in [line.name for line in each.lines] for each in store.summaries())


@pytest.mark.parametrize(("same", "seated"), [(frozenset(), "Bob"), (frozenset({"Bob"}), "Robert")])
def test_an_old_name_that_somebody_else_has_now_is_asked_about(store, same, seated):
    store.start(match_from("Ann Bob\n1 2"))
    rename(store, "Bob", "Robert")
    store.start(match_from("Ann Bob\n3 4"))
    plan = load(store, TABLE, Choices(same_person=same), **TAKE5)
    assert plan.people.once_named == (("Bob", "Robert"),)
    assert store.load(plan.ids[0]).seats[1].name == seated


@pytest.mark.parametrize("change", [{"scores": ["9", "20*"]}, {"playDate": "2025-03-02 20:15"}])
def test_a_changed_play_of_a_log_is_shown_and_can_be_taken(store, change):
    load(store, bgstats(["9*", "20"]))
    changed = bgstats({"scores": ["9*", "20"]} | change)
    [conflict] = load(store, changed).conflicts
    assert conflict.ours != conflict.theirs
    load(store, changed, Choices("theirs"))
    assert (only(store).date, only(store).seats[1].winner) == (
        conflict.theirs.date,
        "scores" in change,
    )
    assert load(store, changed).size == 0


def test_two_scores_that_were_swapped_in_our_export_are_shown(store):
    match = store.start(match_from("Ann Bob\n11 22\n22 11\n5 6"))
    content = export(store, "csv", match.id).content
    swapped = content.replace(b"1,11,22", b"1,22,11").replace(b"2,22,11", b"2,11,22")
    assert len(load(store, swapped, Choices("theirs")).conflicts) == 1
    assert only(store).rounds[0][0].points == 22


def test_changes_to_different_parts_of_a_match_both_stay(laptop, phone, shared):
    laptop.describe(shared, date=None, place="Pub", note="")
    correct(laptop, shared, 3)
    play(phone, shared, FOURTH)
    assert send(phone, laptop).conflicts == send(laptop, phone).conflicts == []
    match = only(phone)
    assert (match.place, match.rounds[0][0].points, len(match.rounds)) == ("Pub", 3, 4)
    assert everything(laptop) == everything(phone)


@pytest.mark.parametrize(("theirs", "conflicts"), [(FOURTH, 0), (FIFTH, 1)])
def test_a_round_that_both_added_counts_once_or_is_asked(laptop, phone, shared, theirs, conflicts):
    play(laptop, shared, FOURTH)
    play(phone, shared, theirs)
    assert (len(send(phone, laptop).conflicts), len(only(laptop).rounds)) == (conflicts, 4)


@pytest.mark.parametrize("for_good", [False, True])
def test_a_deletion_travels_and_no_older_backup_undoes_it(laptop, phone, shared, for_good):
    old = backup_of(phone)
    laptop.delete(shared)
    if for_good:
        laptop.delete_for_good(shared)
    assert [each.id for each in send(laptop, phone).removed] == [shared]
    for store in (laptop, phone):
        load(store, old)
        assert store.summaries() == ()
    phone.restore(shared)
    send(phone, laptop)
    assert only(laptop).id == shared


@pytest.mark.parametrize(("choice", "stays"), [("ask", True), ("mine", True), ("theirs", False)])
def test_a_deletion_of_what_has_changed_here_is_asked_about(laptop, phone, shared, choice, stays):
    laptop.delete(shared)
    play(phone, shared, FOURTH)
    [conflict] = send(laptop, phone, choice).conflicts
    assert (conflict.theirs, phone.has(shared)) == (None, stays)
    send(phone, laptop)
    assert laptop.has(shared) == (choice == "mine")


def test_a_deleted_season_lands_in_the_other_devices_recently_deleted(laptop, phone):
    season = laptop.calendar.save_season(Season(name="Spring"))
    send(laptop, phone)
    laptop.calendar.delete_season(season.id)
    assert send(phone, laptop).others_deleted == send(laptop, phone).others_removed == ["Spring"]
    assert laptop.calendar.seasons() == phone.calendar.seasons() == ()
    phone.calendar.stored_seasons.restore(season.id)
    send(phone, laptop)
    assert laptop.calendar.seasons() == (season,)


def test_what_is_deleted_for_good_leaves_no_note_or_place(tmp_path):
    store = fill(tmp_path, 30)
    match = store.add(replace(match_from(WORKED), place="Hideout", note="Secret"))
    store.folder.remove("index.cache")
    open_store(tmp_path).summaries()
    assert b"Hideout" in store.folder.read("index.cache")
    store.delete(match.id)
    store.delete_for_good(match.id)
    store.summaries()
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert (b"Hideout" in stored, b"Secret" in stored) == (False, False)


def test_restoring_a_copy_that_gave_way_swaps_the_two(laptop, phone, shared):
    correct(laptop, shared, 1)
    correct(phone, shared, 2)
    send(phone, laptop, "mine")
    for points in (2, 1):
        [aside] = laptop.trash.listing()
        assert aside.instead_of == shared
        laptop.restore(aside.id)
        assert only(laptop).rounds[0][0].points == points


def test_a_passed_match_changes_none_of_the_receivers_players(laptop, phone):
    match = laptop.start(match_from(WORKED, rounds=3))
    phone.start(match_from("Hugo Zed\n1 2"))
    with phone.players.edit() as roster:
        roster.archive(roster.named("Hugo").id, True)
        roster.recolour(roster.named("Hugo").id, 9)
    before = laptop.roster().entries
    load(phone, pass_match(laptop, match.id, "").link)
    play(phone, match.id, FOURTH)
    rename(phone, "Emma", "Em")
    load(laptop, pass_match(phone, match.id, "").link)
    assert (laptop.roster().entries, len(only(laptop).rounds)) == (before, 4)


def test_a_night_is_sent_with_its_name_and_nothing_else(laptop, phone):
    for date in ("2026-03-07T20:00:00", "2026-03-08T01:00:00", "2026-03-14T20:00:00"):
        phone.add(replace(match_from(WORKED), date=date))
    phone.start(match_from("Ida Omar\n1 2"))
    phone.calendar.name_night("2026-03-07", "Opening")
    phone.calendar.save_season(Season(name="Spring"))
    link, code = pass_night(phone, "2026-03-07", "https://friends.example/")
    plan = load(laptop, link)
    assert (plan.night, len(laptop.summaries()), bool(code)) == ("2026-03-07", 2, True)
    assert (laptop.calendar.name_of("2026-03-07"), laptop.calendar.seasons()) == ("Opening", ())
    assert "Ida" not in names(laptop)
    assert load(laptop, night_backup(phone, "2026-03-07")).size == 0
    with pytest.raises(ScorekeeperError, match="no matches"):
        night_backup(phone, "2026-03-21")


def own_game(store, name):
    game = save_own_game(store, find_game("highest"), name, None)
    store.start(start_match(game, ["Ann", "Bob"]))
    return game


def test_a_new_game_shares_nothing_with_an_earlier_one_of_its_name(store):
    first = own_game(store, "Dice")
    save_own_game(store, first, "Zilch", first)
    store.catalog.delete(first.id)
    second = own_game(store, "Dice")
    assert games_played(store) == ["Dice", "Zilch"]
    assert find_game("dice", store.own_games()) == second
    assert len({each.game for each in store.summaries()}) == 2


def test_a_game_made_by_hand_and_the_same_one_from_a_log_become_one(laptop, phone):
    own_game(laptop, "Brass")
    load(phone, bgg("9*", "1", item='name="Brass" objectid="14"'))
    send(phone, laptop)
    send(laptop, phone)
    assert everything(laptop) == everything(phone)
    assert (len(laptop.own_games()), len({each.game for each in laptop.summaries()})) == (1, 1)


def test_games_are_merged_and_split_and_that_travels(laptop, phone):
    game, skyjo = own_game(laptop, "Sky Joe"), find_game("skyjo")
    merge_games(laptop, skyjo, game)
    send(laptop, phone)
    assert (games_played(phone), phone.own_games()) == (["Skyjo"], ())
    assert (merged_games(phone, "skyjo"), only(phone).game.highest_wins) == ([game], True)
    load(phone, bgg("9*", "1", item='name="Sky Joe" objectid="0"'))
    assert games_played(phone) == ["Skyjo"] * 2
    split_game(phone, game.id)
    send(phone, laptop)
    assert games_played(laptop) == ["Sky Joe", "Skyjo"]
    with pytest.raises(ScorekeeperError, match="both come with Scorekeeper"):
        merge_games(laptop, skyjo, find_game("uno"))


@pytest.mark.parametrize("name", ["players.json", "matches/{}.json"])
def test_a_half_written_file_is_left_alone_and_read_once_it_is_whole(laptop, shared, name):
    rename(laptop, "Hugo", "Hugues")
    before, path = everything(laptop), laptop.folder.path / name.format(shared)
    whole = path.read_bytes()
    path.write_bytes(whole[:40])
    store, stored = open_store(laptop.folder.path), files(laptop)
    take_in_copies(store)
    assert ["tried again" in each for each in store.health.problems()] == [True]
    assert files(store) == stored
    path.write_bytes(whole)
    assert (store.health.problems(), everything(store)) == ([], before)


@pytest.mark.parametrize("name", ["players[Conflict].json", "Copy of players.json"])
def test_any_sync_tools_copy_of_the_players_is_merged(laptop, phone, shared, name):
    rename(phone, "Hugo", "Hugues")
    laptop.folder.write(name, phone.folder.read("players.json"))
    take_in_copies(laptop)
    assert ("Hugues" in names(laptop), laptop.health.sync_copies()) == (True, [])


def test_a_damaged_list_of_seasons_is_named_as_the_cause(store):
    store.folder.write("seasons.json", b"{")
    with pytest.raises(ScorekeeperError, match=r"^seasons\.json is damaged"):
        store.calendar.season_named("Spring")


def test_a_cut_off_backup_says_what_to_do_in_our_own_words(laptop, phone, shared):
    with pytest.raises(ScorekeeperError) as refusal:
        load(laptop, backup_of(phone)[:-30])
    assert str(refusal.value) == (
        "night: The file is damaged or cut off. Save or copy it again, and choose the new file."
    )


@pytest.mark.parametrize("row", [1, {}, {"id": "../x", "by": {"a": 1}}, {"id": "x", "by": []}])
def test_a_backup_with_a_broken_deletion_changes_nothing(laptop, phone, shared, row):
    before, backup = files(laptop), json.loads(backup_of(phone)) | {"deleted": {"matches": [row]}}
    with pytest.raises(ScorekeeperError, match="damaged"):
        load(laptop, json.dumps(backup))
    assert files(laptop) == before


def test_reading_a_large_file_can_be_cancelled(store):
    def cancel(done, _steps):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled), watched(cancel):
        plan_import(store, "log", bgstats(*[["1*", "9"]] * 60))
    assert store.summaries() == ()


@pytest.mark.parametrize("for_good", [False, True])
def test_the_matches_of_a_deleted_game_keep_its_last_name_everywhere(laptop, phone, for_good):
    game = own_game(laptop, "Dice")
    save_own_game(laptop, game, "Zilch", game)
    laptop.catalog.delete(game.id)
    if for_good:
        laptop.catalog.stored.delete_for_good(game.id)
    send(laptop, phone)
    assert games_played(laptop) == games_played(phone) == ["Zilch"]
    assert phone.own_games() == ()


def test_a_boardgamegeek_account_is_one_person_under_any_name(store):
    for number, name in enumerate((b"Bob", b"Bobby")):
        log = bgg("9*", "20", play=f'id="{number + 1}" date="2025-03-0{number + 1}"')
        load(store, log.replace(b'name="Bob"', b'username="bb" name="%s"' % name))
    assert names(store) == ["Bob", "Léa"]


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs tzset")
def test_a_clock_change_adds_no_hour_to_a_match(monkeypatch):
    before = replace(match_from(WORKED, rounds=4), date="2026-03-29T01:40:00")
    after = replace(match_from(WORKED), date=before.date)
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        minutes = timed(before, after, datetime(2026, 3, 29, 3, 10)).minutes
    time.tzset()
    assert minutes == 30
