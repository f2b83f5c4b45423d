"""What is asked about a table, what the answers give, and how they are remembered."""

import json
import shlex
from dataclasses import replace

import pytest
from click.testing import CliRunner

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.cli import main
from scorekeeper.exchange.importing import plan_import
from scorekeeper.exchange.table.layout import TableOptions
from scorekeeper.exchange.table.readings import Undecided, next_question, what_it_gives
from scorekeeper.games.catalog import find_game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.match.summary import summarise
from scorekeeper.ranking.nights import night_of
from tests.files import boxes, load, read_all, readings, xlsx

ANY = find_game("highest")
PLAIN = "Round,Mia,Tom,Eva\n1,7,14,3\n2,12,0,9\n3,5,17,7\n"
POT = "Round,Mia,Tom,Eva,Pot\n1,7,14,3,5\n2,12,0,9,10\n3,5,17,7,2\n"
BIRDS = "Birds,Bonus cards,Round goals,Eggs,Food,Tucked"


def totals(book):
    return [{line.name: line.total for line in summarise(each).lines} for each in book.records]


DOUBTS = {
    "a pot": (POT, "--ignore Pot", [{"Mia": 24, "Tom": 31, "Eva": 19}]),
    "Ronda, with a total": (
        "Ronda,Tom,Eva\n1,14,17\n2,2,3\n3,9,9\n6,25,29",
        "--column Ronda=player",
        [{"Ronda": 6, "Tom": 25, "Eva": 29}],
    ),
    "undated final scores": (
        "Mia,Tom\n88,70\n68,90\n72,44",
        "--game highest --finals",
        [{"Mia": 88, "Tom": 70}, {"Mia": 68, "Tom": 90}, {"Mia": 72, "Tom": 44}],
    ),
    "two rounds of running totals": (
        "Game,Skyjo\nRound,Mia,Tom\n1,12,30\n2,25,41",
        "--running-totals",
        [{"Mia": 25, "Tom": 41}],
    ),
    "two rising rounds of two players": (
        "Round,Mia,Tom\n1,12,9\n2,25,21",
        "--running-totals",
        [{"Mia": 25, "Tom": 21}],
    ),
    "thousands": (
        "Mia 1 250\nTom 2 100",
        "--game highest --thousands",
        [{"Mia": 1250, "Tom": 2100}],
    ),
    "thousands in cells": (
        "Round;Mia;Tom\n1;1.250;900\n2;300;2.000",
        "--game highest --thousands",
        [{"Mia": 1550, "Tom": 2900}],
    ),
    "a title": (f"Skyjo night\n{PLAIN}", "--game skyjo", [{"Mia": 24, "Tom": 31, "Eva": 19}]),
    "every round 26": (
        "Al,Bo,Cy,Di\n10,12,4,0\n5,9,12,0",
        "--game hearts --no-finals",
        [{"Al": 15, "Bo": 21, "Cy": 16, "Di": 0}],
    ),
    "the round's winner has most": (
        "Round,Mia,Tom,Winner\n1,7,14,Tom\n2,12,0,Mia",
        "--game highest",
        [{"Mia": 19, "Tom": 14}],
    ),
    "the winner under an unknown heading has most": (
        "Runda,Ola,Jan,Zwycięzca\n1,14,21,Jan\n2,22,10,Ola\n3,15,18,Jan",
        "--game highest",
        [{"Ola": 51, "Jan": 49}],
    ),
    "a row per year": (
        "Year,Mia,Tom\n2023,14,22\n2024,21,9",
        "--game highest --finals",
        [{"Mia": 14, "Tom": 22}, {"Mia": 21, "Tom": 9}],
    ),
    "the names before the scores": (
        "Home,Away,Home score,Away score\nAl,Bo,121,98\nBo,Cy,110,121",
        "--game highest",
        [{"Al": 121, "Bo": 98}, {"Bo": 110, "Cy": 121}],
    ),
    "the words of Wingspan's pad": (
        "Player,Birds,Bonus cards,End-of-round goals,Eggs,Cached food,Tucked cards\n"
        "Mia,35,8,14,17,2,5\nTom,41,4,9,12,0,11",
        "--game wingspan",
        [{"Mia": 81, "Tom": 77}],
    ),
    "a bad line": (
        "Mia 7, Tom 14\nMia 12, Tom ?? 3x\nMia 5, Tom 17",
        '--ignore "Mia 12, Tom ?? 3x"',
        [{"Mia": 12, "Tom": 31}],
    ),
    "two parts of a score": (
        "Round,Name,Melds,Left\n1,Ina,900,120\n1,Jan,1000,-60\n2,Ina,500,210\n2,Jan,600,35",
        "--game highest --column Melds=score --column Left=score",
        [{"Ina": 1730, "Jan": 1575}],
    ),
    "a heading that a shell would read": (
        POT.replace("Pot", "$x's").replace(",10\n", ",5\n").replace(",2\n", ",5\n"),
        shlex.join(["--ignore", "$x's"]),
        [{"Mia": 24, "Tom": 31, "Eva": 19}],
    ),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_a_cause_for_doubt_is_asked_about_and_the_right_reading_is_offered(doubt):
    text, flags, expected = DOUBTS[doubt]
    assert totals(readings(text)[flags]) == expected


@pytest.mark.parametrize("doubt", DOUBTS)
def test_the_command_stores_nothing_in_doubt_and_all_its_advice_works(doubt, tmp_path):
    (file := tmp_path / "night.csv").write_text(DOUBTS[doubt][0], encoding="utf-8")

    def run(folder, flags=""):
        words = ["import", str(file), *shlex.split(flags), "--data-dir", str(tmp_path / folder)]
        return CliRunner().invoke(main, words)

    asked = run("asked")
    advice = [line for line in asked.stderr.splitlines() if line.startswith("  --")]
    assert (asked.exit_code, asked.stdout, list(tmp_path.glob("asked/matches/*"))) == (1, "", [])
    assert f"  {DOUBTS[doubt][1]}" in advice
    for at, flags in enumerate(advice):
        followed = run(str(at), flags)
        assert (followed.exit_code, "Players found: " in followed.stdout) == (0, True), flags
    again = run("0")
    assert (again.exit_code, "0 matches added" in again.stdout) == (0, True)


@pytest.mark.parametrize("rows", ["88,70\n68,90\n72,44", "1,0\n0,1\n1,0", "88,70"])
def test_bare_lines_of_a_game_without_an_end_may_be_final_scores(rows):
    offered = readings(f"Mia,Tom\n{rows}", game=ANY)
    assert len(offered["--game highest --finals"].records) == len(rows.split())
    assert len(offered["--game highest --no-finals"].records[0].rounds) == len(rows.split())


@pytest.mark.parametrize(
    "text", ["Round,Mia,Tom\n1,88,70\n2,68,90", ",Mia,Tom\n,88,70\n,68,90\nTotal,156,160"]
)
def test_round_numbers_or_a_total_say_that_they_are_rounds(text):
    assert totals(read_all(text, game=ANY).book) == [{"Mia": 156, "Tom": 160}]


def test_answers_open_in_the_form_in_which_they_are_stored(store):
    load(store, POT, roles={"Pot": "left-out"}, game=find_game("skyjo"), blank="zero")
    (row,) = json.loads(store.folder.read("table_answers.json"))["table_answers"].values()
    assert row.pop("mark")
    assert row == {"game": "skyjo", "blank": "zero", "roles": {"Pot": "left-out"}}


def test_a_file_that_is_named_after_another_game_is_asked_about(store):
    with pytest.raises(Undecided) as asked:
        plan_import(store, "scores/flip7_march.csv", PLAIN.encode())
    assert [each.game.id for each in asked.value.readings][:2] == ["flip7", "take5"]
    assert plan_import(store, "hearts/take5.csv", PLAIN.encode()).size == 1


def test_the_game_is_asked_first_and_each_answer_is_shown_by_what_it_gives():
    text = "Nr,Osaleja,Tulemus\n1,Ada,10\n1,Ben,7\n2,Ada,6\n2,Ben,10\n3,Ada,10\n3,Ben,4"
    with pytest.raises(Undecided) as asked:
        read_all(text)
    games = [options.game.id for options, _left in next_question(asked.value)[1]]
    assert games == ["take5", "highest", "lowest"]
    gives = [what_it_gives(book)[0] for book in readings(text, game=ANY).values()]
    assert "3 matches, won by Ada, Ben, Ada" in gives


def test_a_dated_tally_past_the_limit_is_not_taken_for_results():
    rows = (f"2026-03-{10 + day},{50 + 10 * day},{20 + 2 * day}" for day in range(6))
    offered = readings("\n".join(["Date,Pia,Rolf", *rows]), game=find_game())
    assert [{"Pia": 100, "Rolf": 30}] in map(totals, offered.values())


@pytest.mark.parametrize("form", ["{}E+00", "({})", "{} points"])
def test_a_player_whose_scores_are_oddly_written_is_not_left_out(form):
    rows = (f"{n},{form.format(n + 4)},14,3" for n in (1, 2, 3))
    with pytest.raises(ScorekeeperError, match="Round 1: Mia"):
        read_all("\n".join(["Round,Mia,Tom,Eva", *rows]))


def test_a_column_that_the_user_has_chosen_is_never_overridden():
    text = "Match,Player,Total,Bonus\n1,Ada,10,1\n1,Ben,7,4"
    assert totals(read_all(text, game=ANY, roles={"Bonus": "score"}).book) == [{"Ada": 1, "Ben": 4}]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Round,Ann,,Bob,,Cy,\n,Bid,Won,Bid,Won,Bid,Won\n1,1,1,0,0,1,0\n2,0,0,1,1,0,1", {}),
        (
            "Round,Ann bid,Ann tricks,Bob bid,Bob tricks,Cy bid,Cy tricks\n"
            "1,1,1,0,0,1,0\n2,0,0,1,1,0,1",
            {},
        ),
        (
            "Round,Player,Xa,Xb\n1,Ann,1,1\n1,Bob,0,0\n1,Cy,1,0\n2,Ann,0,0\n2,Bob,1,1\n2,Cy,0,1",
            {"Xa": "field:bid", "Xb": "field:tricks"},
        ),
    ],
)
def test_bids_and_tricks_are_read_as_the_fields_of_the_game(text, roles):
    (match,) = read_all(text, game=find_game("wizard"), roles=roles).records
    assert boxes(match) == {"Ann": [30, 20], "Bob": [20, 30], "Cy": [-10, -10]}
    assert match.rounds[1][2].entered == {"bid": 0, "tricks": 1}


@pytest.mark.parametrize(
    "text",
    [
        f"Player,{BIRDS}\nAnn,30,5,10,12,3,4\nBob,28,9,11,8,0,2",
        f"Date,Name,{BIRDS},Total\n14.3.2026,Ann,30,5,10,12,3,4,64\n14.3.2026,Bob,28,9,11,8,0,2,58",
        ",Ann,Bob\nBirds,30,28\nBonus cards,5,9\nRound goals,10,11\nEggs,12,8\nFood,3,\nTucked,4,2",
    ],
)
def test_the_boxes_of_a_sheet_name_their_game_and_are_kept(text):
    book = readings(text)["--game wingspan"]
    assert totals(book) == [{"Ann": 64, "Bob": 58}]
    assert book.records[0].rounds[0][1].entered["eggs"] == 8


def test_a_written_score_stands_where_its_fields_give_another():
    text = (
        f"Date,Name,{BIRDS},Total\n14.3.2026,Ann,30,5,10,12,3,4,65\n14.3.2026,Bob,28,9,11,8,0,2,58"
    )
    contents = read_all(text, game=find_game("wingspan"))
    assert totals(contents.book) == [{"Ann": 65, "Bob": 58}]
    assert ["for Ann does not give the points" in each for each in contents.warnings] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Match,Ann,Bob\n2026-03-14 23:10,1,10,12\n2026-03-15 00:40,2,5,9",
        "Date,Time,Match,Ann,Bob\n2026-03-14,23:10,1,10,12\n2026-03-15,00:40,2,5,9",
        "[14.03.26, 23:11:00] Mia: Mia 7 Tom 14\n[15.03.26, 05:00:00] Mia: Mia 12 Tom 0",
        "3/14/26, 11:11 PM - Mia: Mia 7 Tom 14\n3/15/26, 5:00 AM - Mia: Mia 12 Tom 0",
        "[01:11, 15/03/2026] Mia: Mia 7 Tom 14\n[01:31, 15/03/2026] Mia: Mia 12 Tom 0",
    ],
)
def test_an_evening_that_goes_past_midnight_is_one_night(text):
    records = read_all(text, game=ANY).records
    assert {night_of(summarise(each)) for each in records} == {"2026-03-14"}
    assert len(records) == 1 + ("Match" in text)


@pytest.mark.parametrize(
    "text", ["Mia: 7, 12\nTom: 14, 0\n", "Mia 7, Tom 14\nMia 12, Tom 0\n", "Mia Tom\n7 14\n12 0\n"]
)
def test_a_lone_total_under_a_note_is_left_out_and_named(text):
    contents = read_all(text + "Total 128")
    assert totals(contents.book) == [{"Mia": 19, "Tom": 14}]
    assert contents.warnings == ["The row “Total 128” is left out."]


RESULTS = "Match,Player,Score\n1,Léa,250\n1,Tom,740\n2,Léa,310\n2,Tom,100\n"


@pytest.mark.parametrize(
    "text",
    [
        RESULTS.replace("1,Tom", "\uff11,Tom"),
        RESULTS.replace("1,Tom", "1.0,Tom"),
        f"{RESULTS}Total,,1400",
    ],
)
def test_other_spellings_and_a_row_of_totals_change_no_result(text):
    expected = [{"Léa": 250, "Tom": 740}, {"Léa": 310, "Tom": 100}]
    assert totals(read_all(text, game=ANY).book) == expected


def test_a_slip_in_the_number_of_a_match_is_asked_about():
    with pytest.raises(Undecided, match="“NaN” is no number"):
        read_all(RESULTS.replace("1,Tom", "NaN,Tom"), game=ANY)


def test_a_sheet_with_a_wrong_box_is_left_out_only_when_asked():
    good = [line.split(",") for line in PLAIN.split()]
    bad = [["Round", "Li", "Bo"], [1, 5, 9], [2, "lots", 4], [3, 3, 8]]
    assert list(readings(xlsx(good, bad))) == ["--ignore Sheet1"]


@pytest.mark.parametrize("game", ["take5", "take5-pro"])
def test_the_limit_in_the_settings_holds_for_both_games_with_the_whole_deck(store, game):
    store.change_settings(lambda settings: replace(settings, end=EndRule(100)))
    assert load(store, PLAIN, game=find_game(game)).records[0].game.end.limit == 100


def test_answers_hold_for_the_same_file_and_a_grown_one(store):
    table = POT.replace("Pot", "Crisps")
    load(store, table, roles={"Crisps": "left-out"}, game=find_game("skyjo"))
    assert load(store, table.replace(",", ";")).already_there == 1
    assert len(load(store, table + "4,1,2,3,4\nTotal,25,33,22,21\n").newer) == 1
    assert [(each.game, each.rounds, len(each.lines)) for each in store.summaries()] == [
        ("skyjo", 4, 3)
    ]


def test_with_only_the_same_headings_they_are_preselected_and_not_applied(store):
    load(store, POT, roles={"Pot": "left-out"})
    other = POT.replace("1,7,14", "1,9,11").encode()
    with pytest.raises(Undecided):
        plan_import(store, "night", other)
    book = plan_import(store, "night", other, TableOptions(recall="alike")).contents.book
    assert (book.recalled, book.players) == (True, ["Mia", "Tom", "Eva"])


def test_a_code_page_is_remembered(store):
    content = "Jiří,Łukasz\n10,12\n".encode("cp1250")
    load(store, content, encoding="cp1250")
    plan = load(store, content)
    assert (plan.already_there, plan.contents.code_page) == (1, "")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (POT, {"roles": {"Pot": "player"}}),
        ("Name,Score\nAnn,26\nBob,67", {"game": find_game("uno")}),
        ("Date,Ann,Bob\n14.3.2026,10,12\n14.3.2026,0,26\n21.3.2026,5,7", {"split": False}),
        (
            f"Date,Name,{BIRDS},Total\n1.3.2026,Ann,3,5,1,2,3,4,18\n1.3.2026,Bob,2,9,1,8,0,2,22",
            {"game": find_game("wingspan"), "fields": False},
        ),
    ],
)
def test_what_was_imported_without_remembered_answers_is_recognised_unasked(store, text, options):
    store.add_missing(read_all(text, **options).records)
    plan = load(store, text)
    assert (plan.size, plan.already_there) == (0, 1)


def test_so_is_a_table_whose_unclear_date_an_earlier_release_left_empty(store):
    store.add_missing(read_all(PLAIN).records)
    assert load(store, f"01/02/2026\n{PLAIN}").already_there == 1
