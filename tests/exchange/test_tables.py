import unicodedata
from contextvars import copy_context
from datetime import datetime
from itertools import accumulate

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.catalog import find_game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.i18n import use_locale
from scorekeeper.match.outcome import outcome
from tests.files import ROWS, TOTALS, boxes, csv_text, load, read, readings, xlsx
from tests.matches import NAMES, ROUNDS

WORKED = dict(zip(NAMES, map(list, zip(*ROUNDS, strict=True)), strict=True))
HEADER, *BODY = ROWS


def turned(rows):
    width = max(map(len, rows))
    return list(map(list, zip(*([*row, *[""] * (width - len(row))] for row in rows), strict=True)))


def labelled(heading, label):
    return [[heading, *NAMES], *([label.format(row[0]), *row[1:]] for row in BODY)]


def numbers_as(pattern):
    return [HEADER, *([row[0], *map(pattern.format, row[1:])] for row in BODY)]


SHAPES = {
    "clean": ROWS,
    "no round column": [NAMES, *ROUNDS],
    **{
        f"{heading} over {label}": labelled(heading, label)
        for heading in ("RUNDE", "manche", "Ronda", "Ronde", "#", "")
        for label in ("{}", "R{}", "Round {}")
    },
    "ordinals": labelled("Runde", "{}. Runde"),
    "a program's index": [["", *HEADER], *([at, *row] for at, row in enumerate(BODY))],
    "round column last": [[*row[1:], row[0]] for row in ROWS],
    "newest round first": [HEADER, *BODY[::-1]],
    "a round number forgotten": [HEADER, BODY[0], ["", *ROUNDS[1]], *BODY[2:]],
    "empty rows and columns": [[], *(["", row[0], "", *row[1:], ""] for row in ROWS), [], []],
    "stray spaces": [[f" {cell}\u00a0" for cell in row] for row in ROWS],
    "decomposed accents": [[unicodedata.normalize("NFD", cell) for cell in HEADER], *BODY],
    **{
        f"totals row {word}": [*ROWS, [word, *TOTALS]]
        for word in ("Total", "SUM", "Summe", "Gesamt:", "Totaal", "Total points", "Σ", "")
    },
    "totals row first": [HEADER, ["Total", *TOTALS], *BODY],
    "subtotal": [*ROWS[:3], ["Total", 10, 38, 20, 22, 13], *ROWS[3:]],
    "totals column": [[*HEADER, "Total"], *([*row, sum(row[1:])] for row in BODY)],
    "totals column Suma": [[*HEADER, "Suma"], *([*row, sum(row[1:])] for row in BODY)],
    "totals column in words": [[*HEADER, "Round total"], *([*r, sum(r[1:])] for r in BODY)],
    "empty totals": [[*HEADER, "Total"], *BODY, ["Total"]],
    "formulas without a value": [*ROWS, ["Total", *(f"=SUM({c}2:{c}6)" for c in "BCDEF")]],
    "unplayed rounds": [*ROWS, [6], [7, "", ""], [8, *"-----"], ["Total", *TOTALS]],
    "a rule under the header": [HEADER, ["-"] * 6, *BODY],
    "ranks": [*ROWS, ["Total", *TOTALS], ["Rank", 2, 3, 5, 4, 1]],
    "notes": [[*HEADER, "Notes"], *([*row, "close one"] for row in BODY)],
    "10.0": numbers_as("{}.0"),
    "+10": numbers_as("+{}"),
    "numbers kept as text": numbers_as("'{}"),
}
FRAMES = {
    "bare": lambda rows: rows,
    "title": lambda rows: [["Game night", "at the club"], ["24.12.2026"], [], *rows],
    "footnote": lambda rows: [*rows, [], ["Hugo pays next time"]],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_reads_like_the_clean_table_either_way_round(shape):
    for way, rows in (("upright", SHAPES[shape]), ("sideways", turned(SHAPES[shape]))):
        for frame, around in FRAMES.items():
            for content in (csv_text(around(rows)), xlsx(around(rows))):
                match, warnings = read(content)
                assert (boxes(match), warnings) == (WORKED, []), (way, frame)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_like_the_clean_table(encoding, delimiter, end):
    text = csv_text(delimiter=delimiter, end=end)
    for first_line in ("", f"sep={delimiter}{end}", f"Friday, at home; late{end}"):
        match, warnings = read((first_line + text).encode(encoding))
        assert boxes(match) == WORKED
        assert ["as cp1252" in each for each in warnings] == [True] * (encoding == "cp1252")


def test_numbers_in_a_title_are_not_taken_for_scores():
    for rows in (labelled("", "{}"), turned(labelled("", "{}"))):
        assert boxes(read(csv_text([["Game night", 3, 2026], *rows])).match) == WORKED


def test_decimal_commas_are_not_taken_for_separators():
    assert boxes(read("Ann;Bob\n10,0;12,0\n").match) == {"Ann": [10], "Bob": [12]}
    assert boxes(read(csv_text(numbers_as('"{},0"'))).match) == WORKED


def test_a_code_page_is_that_of_the_region_or_the_one_that_is_named():
    content, names = "Дмитрий,Наталья\n10,12\n".encode("cp1251"), ["Дмитрий", "Наталья"]
    assert "as cp1252" in read(content).warnings[0]
    match, warnings = read(content, encoding="cp1251")
    assert (list(boxes(match)), warnings) == (names, [])
    in_ukraine = copy_context()
    in_ukraine.run(use_locale, "en", "UA")
    match, warnings = in_ukraine.run(read, content)
    assert (list(boxes(match)), "as cp1251" in warnings[0]) == (names, True)
    with pytest.raises(ScorekeeperError, match=r"neither Unicode nor cp1252.*--encoding"):
        read("Šťastný,Bo\n10,12\n".encode("cp1250"))


@pytest.mark.parametrize("names", ["José,Дина", "€,Jürgen", "İlk,Zoë"])
def test_unicode_is_never_taken_for_a_code_page(names):
    match, warnings = read(f"{names}\n10,12\n")
    assert (",".join(boxes(match)), warnings) == (names, [])


@pytest.mark.parametrize("name", ["Ronda", "Suma", "R2", "Player 1", "'t Hart", "<b>x", "[Bob]"])
def test_a_name_that_resembles_a_heading_or_markup_is_a_player(name):
    expected = {name: [10, 0, 4], "Bob": [12, 20, 9]}
    if name != "R2":
        assert boxes(read(f"{name},Bob\n10,12\n0,20\n4,9").match) == expected
    assert boxes(read(f"Round,{name},Bob\n1,10,12\n2,0,20\n3,4,9").match) == expected


@pytest.mark.parametrize("dash", "-–—")
def test_a_dash_sits_out(dash):
    assert boxes(read(f"Ann,Bob,Cy\n{dash},9,12\n").match)["Ann"] == [None]


@pytest.mark.parametrize("box", ["", "2.5", "2,5", "lots", "172", "-3", "NaN", "#DIV/0!"])
def test_a_bad_box_is_refused_by_round_and_player(box):
    rows = [list(row) for row in ROWS]
    rows[2][3] = box
    for content in (csv_text(rows, ";"), csv_text(turned(rows), ";"), xlsx(rows)):
        with pytest.raises(ScorekeeperError, match=r"^night: .*Round 2: .*Hugo"):
            read(content)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Round,Ann,ann\n1,5,6", "ann appears twice"),
        ("Round,Ann\n1,5", "2 to 10 players, not 1"),
        ("Round,Ann,Bob\n1,5,6\n2,,\n3,4,4", "Round 2: The box of Ann is empty"),
        ("Round,Ann,Bob\n1,five,six\n2,4,4", "Round 1: Ann cannot score “five”"),
        ("Ann,Bob\nfive,6\n3,4", "Round 1: Ann cannot score “five”"),
        ("Ann,Bob,Cy\nx,y,5\n7,8,9", "Round 1: Ann cannot score “x”"),
        ("A,B\n5,6\nEnding,3 extra rounds after a tie in round 9\nEnd rule,1 round", "extra"),
        ("Round,Ann,Bob\n1,5,6\n1,4,4", "Round 1 appears twice"),
        ("Round,Ann,Bob\n1,5,6\nBonus,4,4", "“Bonus 4 4” is neither"),
        ("Round,Ann,Bob\n1,5,6\n2,4,4\n,9,11", "“9 11” is neither"),
        ("Round,Ann,,Bob\n1,5,7,6", "begin with 7 have no name"),
        ("Round,Ann,Bob\n", "No score table"),
        ("Dear Ann,\nhow are you?", "No score table"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(ScorekeeperError, match=cause):
        read(text)


def test_a_point_that_may_mark_thousands_is_refused_where_thousands_are_scored():
    assert boxes(read("Ann;Bob\n1.000;12").match)["Ann"] == [1]
    with pytest.raises(ScorekeeperError, match=r"1\.000"):
        read("Ann;Bob\n1.000;0", game=find_game("uno"))


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ([*ROWS, ["Total", 53, 55, 73, 61, 37]], "Hugo is written as 73, but adds up to 74"),
        ([[*HEADER, "Sum"], [*BODY[0], 45], *BODY[1:]], "Round 1: The total is written as 45"),
        ([[*HEADER, "Kokku"], *([*row, sum(row[1:])] for row in BODY)], "“Kokku” is not counted"),
        ([NAMES, *ROUNDS, TOTALS], "sum of the others"),
        ([*ROWS[:5], [9, *ROUNDS[4]]], "no round 5"),
    ],
)
def test_what_does_not_add_up_is_a_warning_and_the_rounds_stand(rows, warning):
    match, warnings = read(csv_text(rows))
    assert boxes(match) == WORKED
    assert len(warnings) == 1
    assert warning in warnings[0]


RUNNING = [NAMES, *zip(*map(accumulate, WORKED.values()), strict=True)]


def test_running_totals_are_asked_about_and_then_read_either_way():
    with pytest.raises(ScorekeeperError, match=r"(?s)night: .*--per-round.*--running-totals"):
        read(csv_text(RUNNING))
    assert boxes(read(csv_text(RUNNING), running_totals=True).match) == WORKED
    assert boxes(read(csv_text(RUNNING), running_totals=False).match)["Hugo"] == [0, 20, 41, 59, 74]


def test_rising_but_ordinary_rounds_are_not_taken_for_running_totals():
    assert boxes(read("Ann,Bob\n3,4\n9,12").match) == {"Ann": [3, 9], "Bob": [4, 12]}


def test_running_totals_carry_over_a_round_sat_out():
    match = read("Ann,Bob,Cy\n9,9,9\n-,19,12\n20,22,30", running_totals=True).match
    assert boxes(match)["Ann"] == [9, None, 11]


def test_a_table_short_of_its_end_is_in_play_and_one_past_it_keeps_every_round():
    assert outcome(read(csv_text(ROWS[:-1])).match) is None
    match, warnings = read(csv_text(), end=EndRule(33))
    assert boxes(match) == WORKED
    assert "would have ended after round 2" in warnings[0]


@pytest.mark.parametrize(
    ("title", "date"),
    [
        ("Game night 2026-12-24", "2026-12-24"),
        ("Date,01.02.2026", "2026-02-01"),
        ("12/24/2026 8:15 PM", "2026-12-24T20:15:00"),
        ("3. März 2026", "2026-03-03"),
        ('"July 4, 2026"', "2026-07-04"),
        ("14. Mrz 2026", "2026-03-14"),
        ("2 aout 2026", "2026-08-02"),
    ],
)
def test_a_date_above_the_header_is_kept(title, date):
    assert read(f"{title}\n{csv_text()}").match.date == date


def test_each_visible_sheet_with_a_table_is_a_match(store):
    def hide_last(book):
        book.worksheets[-1].sheet_state = "hidden"

    dated = [[datetime(2026, 12, 24)], *ROWS]
    content = xlsx([["Bring snacks"]], dated, ROWS[:3], ROWS[:4], change=hide_last)
    plan = load(store, content)
    assert [(each.date, len(each.rounds)) for each in plan.records] == [
        ("2026-12-24", 5),
        (None, 2),
    ]
    notes, several = read(content).warnings
    assert "“Sheet” is left out" in notes
    assert "Several sheets" in several
    assert plan.contents.book.remarks.left_out == ["Sheet3"]


def test_a_column_of_round_sums_under_an_unknown_heading_is_pointed_out():
    _match, warnings = read("Round,Ann,Bob,Cy,Zusammen\n1,10,12,4,26\n2,6,20,8,34\n")
    assert ["--ignore Zusammen" in each for each in warnings] == [True]


def test_a_table_that_counts_down_gives_what_was_taken():
    match, warnings = read("Round,Ann,Bob,Cy\n0,66,66,66\n1,56,54,62\n2,50,34,54\n")
    assert (boxes(match), warnings) == ({"Ann": [10, 6], "Bob": [12, 20], "Cy": [4, 8]}, [])


def test_a_line_break_as_excel_escapes_it_is_a_space_in_a_name():
    match = read(xlsx([["Round", "Anne_x000D_\nMarie", "Bo"], [1, 5, 9]])).match
    assert match.seats[0].name == "Anne Marie"


@pytest.mark.parametrize(
    "written", ["12/24/2026 8:15\u202fPM", "12/24/2026, 8:15 PM", "24.12.2026  20:15"]
)
def test_a_time_keeps_its_hour_however_it_is_spaced(written):
    assert read(csv_text([*ROWS, ["Date", written]], ";")).match.date == "2026-12-24T20:15:00"


def test_a_date_that_can_be_read_in_two_ways_is_asked_about():
    found = readings(csv_text([*ROWS, ["Date", "01/02/2026 20:15"]]))
    assert {flags: book.records[0].date for flags, book in found.items()} == {
        "--date-order dmy": "2026-02-01T20:15:00",
        "--date-order mdy": "2026-01-02T20:15:00",
    }
