"""A table that is imported again: as it was, longer, under another game or on another day."""

from dataclasses import replace

import pytest

from scorekeeper.exchange.exporting import backup_of
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.exchange.table.layout import Refused
from scorekeeper.exchange.table.readings import Undecided, next_question
from scorekeeper.games.catalog import find_game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.match.scoring import correct_boxes
from scorekeeper.match.values import Score
from tests.files import ROWS, boxes, csv_text, load, read_all, xlsx

SHORT = "Round,Ann,Bob,Cy\n1,10,12,3\n2,0,26,9\n"
LONG = SHORT + "3,16,3,21\n"


def only(store):
    (summary,) = store.summaries()
    return store.load(summary.id)


def test_an_undated_table_has_the_id_that_the_first_release_gave_it(store):
    assert load(store, LONG).records[0].id == "e1b6299cec41"


def result(day):
    row = "Player 1,Score 1,Player 2,Score 2\n{}Ann,1,Bob,0\n"
    return "Date," + row.format(f"{day},") if day else row.format("")


def add(store, table):
    return load(store, table, game=find_game("highest"))


def add_under_plain_id(store, table):
    """As release 1.0 did, which left the date out of a first id."""
    book = read_all(table, game=find_game("highest")).book
    store.add_missing([replace(book.records[0], id=book.identities[0].plain)])


EDITS = {
    "untouched": lambda ours: None,
    "place": lambda ours: {"date": ours.date, "place": "Club", "note": ""},
    "date": lambda ours: {"date": "2026-05-05", "place": "", "note": "Late"},
}
NIGHTS = [("2026-03-07", "2026-04-04"), ("", "2026-04-04"), ("2026-03-07", "")]


@pytest.mark.parametrize("first_import", [add, add_under_plain_id])
@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize(("first", "second"), NIGHTS)
def test_an_equal_result_of_another_night_is_another_play(store, first_import, edit, first, second):
    first_import(store, result(first))
    if details := EDITS[edit](only(store)):
        store.describe(only(store).id, **details)
    sizes = [add(store, result(day)).size for day in (first, second, first, second)]
    assert (sizes, len(store.summaries())) == ([0, 1, 0, 0], 2)


@pytest.mark.parametrize("days", NIGHTS)
def test_two_devices_give_each_play_the_same_id_of_its_own(store, other, days):
    here = [add(store, result(day)).records[0].id for day in days]
    there = [add(other, result(day)).records[0].id for day in reversed(days)]
    assert here == there[::-1]
    assert len(set(here)) == 2


@pytest.mark.parametrize("first_import", [add, add_under_plain_id])
@pytest.mark.parametrize(("first", "second"), NIGHTS)
def test_a_deleted_result_is_known_by_its_night(store, first_import, first, second):
    first_import(store, result(first))
    store.delete(only(store).id)
    assert not add(store, result(second)).deleted
    assert add(store, result(first)).deleted


@pytest.mark.parametrize("table", [LONG, LONG.replace(",0,", ",-4,")])
def test_a_table_is_recognised_under_the_game_that_it_was_given(store, table):
    load(store, table, game=find_game("skyjo"))
    plan = load(store, table)
    assert (plan.size, plan.already_there, plan.warnings) == (0, 1, [])
    assert only(store).game.id == "skyjo"


COUNTED = "Babak,Ann,Bob\n1,9,12\n2,3,20\n3,14,2\n4,7,7\n5,0,11\n"
# Each table, and one that gives what release 1.0 made of it.
MISREAD = {
    "headings as players": (
        "Match,Name,Tulemus,Kestus\n1,Ada,7,95\n1,Ben,10,95\n",
        "Match,Name,Score\n1,Tulemus,7\n1,Kestus,95\n2,Tulemus,10\n2,Kestus,95\n",
    ),
    "another column as the score": (
        "Match,Name,Extra,Total\n1,Ida,0,214\n1,Ole,100,352\n",
        "Match,Name,Score\n1,Ida,0\n1,Ole,100\n",
    ),
    "the rounds as a player": (COUNTED, "Ann,Babak,Bob\n9,1,12\n3,2,20\n14,3,2\n7,4,7\n0,5,11\n"),
}


@pytest.mark.parametrize("fault", MISREAD)
def test_a_table_that_was_misread_is_not_added_again(store, fault):
    table, misread = MISREAD[fault]
    roles = {"Babak": "player"} if "Babak" in table else {}
    stored = read_all(misread, game=find_game(), roles=roles).records
    store.add_missing(stored)
    for _time in range(2):
        plan = load(store, table)
        assert (plan.size, plan.already_there) == (0, len(stored))
        assert "imported before" in plan.warnings[0]


def test_a_file_of_which_one_table_was_misread_keeps_its_matches_and_its_game(store):
    short, lowest = "Babak,Ann,Bob\n1,-4,30\n2,8,2\n3,5,9\n", find_game("lowest")
    store.add_missing(read_all(COUNTED, game=lowest).records)
    store.add_missing(read_all(short, game=lowest, roles={"Babak": "player"}).records)
    plan = load(store, f"{COUNTED}\n{short}")
    assert (plan.size, plan.already_there) == (0, 2)


def test_a_misread_table_is_read_afresh_once_its_match_is_deleted(store):
    store.add_missing(read_all(COUNTED, game=find_game(), roles={"Babak": "player"}).records)
    load(store, LONG)
    store.delete(next(each.id for each in store.summaries() if each.rounds == 5))
    assert list(boxes(load(store, COUNTED).records[0])) == ["Ann", "Bob"]


def answered(store, table):
    """Import a table in the one reading that it is offered."""
    with pytest.raises(Undecided, match="Part of this table was imported before") as asked:
        load(store, table)
    ((options, _readings),) = next_question(asked.value)[1]
    return load(store, table, **vars(options))


GROWN = {
    "headings as players": "2,Ada,9,80\n2,Ben,4,80\n",
    "another column as the score": "2,Ida,50,280\n2,Ole,0,190\n",
    "the rounds as a player": "6,8,1\n",
}


@pytest.mark.parametrize(("fault", "plays"), list(zip(GROWN, (4, 2, 1), strict=True)))
def test_a_misread_table_that_has_grown_is_asked_about_and_counts_once(store, fault, plays):
    table, misread = MISREAD[fault]
    roles = {"Babak": "player"} if "Babak" in table else {}
    store.add_missing(read_all(misread, game=find_game(), roles=roles).records)
    assert answered(store, table + GROWN[fault]).size > 0
    assert (load(store, table + GROWN[fault]).size, len(store.summaries())) == (0, plays)


@pytest.mark.parametrize("game", ["take5", "skyjo"])
def test_a_grown_table_is_not_offered_the_readings_that_would_double_it(store, game):
    table = "Round,Mia,Tom,Pot\n1,7,14,5\n2,12,0,10\n"
    store.add_missing(read_all(table, game=find_game(game), roles={"Pot": "player"}).records)
    answered(store, table + "3,5,17,2\n")
    assert (only(store).game.id, boxes(only(store))["Pot"]) == (game, [5, 10, 2])


def test_a_grown_file_that_no_one_reading_gives_is_refused(store):
    short, lowest = "Babak,Ann,Bob\n1,-4,30\n2,8,2\n3,5,9\n", find_game("lowest")
    store.add_missing(read_all(COUNTED, game=lowest).records)
    store.add_missing(read_all(short, game=lowest, roles={"Babak": "player"}).records)
    with pytest.raises(Refused, match="delete those matches") as refused:
        load(store, f"{COUNTED}\n{short}4,6,1\n")
    assert not isinstance(refused.value, Undecided)


@pytest.mark.parametrize(("day", "said"), [("08", {"day_first": True}), ("15", {})])
def test_a_grown_table_finds_the_matches_whose_unclear_dates_were_left_empty(store, day, said):
    first = "Round,Ann,Bob\n1,10,12\n2,0,26\n"
    store.add_missing(read_all(first).records)
    table = "Date,Match,Round,Ann,Bob\n01/02/2026,1,1,10,12\n01/02/2026,1,2,0,26\n"
    for size in (1, 0):
        assert load(store, f"{table}{day}/02/2026,2,1,9,4\n", **said).size == size
    assert {each.date and each.date[:10] for each in store.summaries()} == {None, f"2026-02-{day}"}


def test_a_table_that_gained_a_player_is_not_taken_for_a_misread_one(store):
    load(store, "Round,Ann,Bob\n1,10,12\n2,0,26\n")
    assert not any("imported before" in each for each in load(store, SHORT).warnings)


PEOPLE = {
    "a column": ("Round,Ann,Bob\n1,10,12\n2,0,26\n", LONG),
    "a row": ("Name,Score\nAnn,26\nBob,41\n", "Name,Score\nAnn,26\nBob,41\nCy,53\n"),
}


@pytest.mark.parametrize("form", PEOPLE)
@pytest.mark.parametrize("order", [1, -1])
def test_a_table_with_one_person_more_or_less_is_asked_about(store, form, order):
    first, second = PEOPLE[form][::order]
    people = len(add(store, first).records[0].seats)
    (conflict,) = add(store, second).conflicts
    assert (conflict.sure, len(only(store).seats)) == (False, people)
    load(store, second, Choices("theirs"), game=find_game("highest"))
    assert (len(only(store).seats), add(store, second).size) == (people + order, 0)


def test_one_person_more_and_another_score_are_another_play(store):
    add(store, "Name,Score\nAnn,26\nBob,41\n")
    assert not add(store, "Name,Score\nAnn,26\nBob,40\nCy,53\n").conflicts
    assert len(store.summaries()) == 2


def test_picking_another_game_changes_that_match(store):
    first = load(store, LONG, game=find_game("skyjo")).records[0]
    plan = load(store, LONG, game=find_game("highest"))
    assert "in the history as Skyjo" in plan.warnings[0]
    assert (only(store).id, only(store).game.id) == (first.id, "highest")
    assert load(store, LONG).size == 0
    load(store, LONG, game=find_game("skyjo"))
    assert only(store).game.id == "skyjo"


def test_a_table_that_grew_continues_its_match(store):
    match_id = load(store, SHORT, game=find_game("skyjo")).records[0].id
    store.describe(match_id, date="2026-03-14", place="Club", note="")
    assert len(load(store, LONG + "4,1,2,3\n").newer) == 1
    assert (only(store).id, only(store).place, only(store).game.id) == (match_id, "Club", "skyjo")
    assert boxes(only(store))["Ann"] == [10, 0, 16, 1]
    for earlier in (SHORT, LONG, LONG + "4,1,2,3\n"):
        assert load(store, earlier).size == 0


def test_a_table_that_grew_beside_a_correction_keeps_both(store):
    match_id = load(store, SHORT).records[0].id
    store.change(match_id, lambda match: correct_boxes(match, 1, {0: Score(11)}))
    assert load(store, LONG).conflicts == []
    assert boxes(only(store))["Ann"] == [11, 0, 16]


def test_a_log_that_grew_continues_its_last_match_and_adds_the_next(store):
    log = "Match,Round,Ann,Bob\n1,1,5,9\n1,2,7,3\n2,1,5,9\n"
    load(store, log)
    plan = load(store, log + "2,2,8,8\n3,1,4,4\n")
    assert (len(plan.records), len(plan.newer), plan.already_there) == (1, 1, 1)
    assert sorted(each.rounds for each in store.summaries()) == [1, 2, 2]


def test_equal_scores_on_different_days_are_different_matches(store, other):
    first, second = ([[day], *ROWS] for day in ("2026-03-14", "2026-03-21"))
    assert len(load(store, xlsx(first, second, first)).records) == 2
    assert [load(other, csv_text(each)).size for each in (second, first, second)] == [1, 1, 0]
    assert load(other, xlsx(first, second)).size == 0


def test_equal_results_of_one_night_all_count(store):
    table = "Date,Ann,Bob\n2026-03-14,1,0\n2026-03-14,1,0\n2026-03-21,1,0\n"
    assert [load(store, table, finals=True, game=find_game()).size for _time in range(2)] == [3, 0]


def test_a_date_that_was_put_right_does_not_make_the_table_new(store):
    match_id = load(store, "2026-03-14\n" + LONG).records[0].id
    store.describe(match_id, date="2026-03-15", place="", note="")
    assert load(store, "2026-03-14\n" + LONG).size == 0


def test_a_game_that_the_table_names_and_describes_is_created(store):
    load(store, LONG + "Game,Mölkky\nWins,highest\n")
    assert [(each.name, each.highest_wins) for each in store.own_games()] == [("Mölkky", True)]
    assert store.summaries()[0].lines[0].name == "Bob"


def test_the_app_reads_a_table_under_the_end_rule_of_the_settings(store):
    store.change_settings(lambda settings: replace(settings, end=EndRule(66, reach=True)))
    load(store, "Ann,Bob\n30,7\n36,5\n")
    assert store.summaries()[0].finished


@pytest.mark.parametrize(("day", "plays"), [("2026-03-07", 1), ("2026-04-04", 2)])
def test_a_table_that_an_earlier_release_imported_elsewhere_counts_once(store, other, day, plays):
    add_under_plain_id(store, result("2026-03-07"))
    add(other, result(day))
    for here, there in [(store, other), (other, store)] * 2:
        assert not load(here, backup_of(there)).conflicts
        assert len(here.summaries()) == plays
