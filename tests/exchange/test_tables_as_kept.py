"""Tables and notes in the forms that people keep, which a reader could get wrong unnoticed."""

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.exchange.table.layout import ColumnRole
from scorekeeper.games.catalog import find_game
from scorekeeper.match.summary import summarise
from tests.files import boxes, ods, read, read_all, readings

USUAL = {"Mia": [7, 12, 5], "Tom": [14, 0, 17], "Eva": [3, 9, 7]}
ACROSS = "Round,Mia,Tom,Eva\n1,7,14,3\n2,12,0,9\n3,5,17,7\n"
LISTS = "Mia: 7, 12, 5\nTom: 14, 0, 17\nEva: 3, 9, 7\n"
PAIRS = "Mia 7, Tom 14, Eva 3\nMia 12, Tom 0, Eva 9\nMia 5, Tom 17, Eva 7\n"
# A game without checks, so that no miscount gives a wrong reading away.
ANY = find_game("highest")


def sideways(header, after=("", "", "")):
    rows = (f"{name},{a},{b},{c}" for name, (a, b, c) in USUAL.items())
    return "\n".join([header, *map(str.__add__, rows, after)])


def results(text, **options):
    summaries = map(summarise, read_all(text, game=ANY, **options).records)
    return [(each.date, {line.name: line.total for line in each.lines}) for each in summaries]


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{ACROSS}```\n",
        f"```text\n{LISTS}```\n",
        "Date,Round,Mia,Tom,Eva\n14.3.2026,1,7,14,3\n,2,12,0,9\n,3,5,17,7\nTotal,6,24,31,19",
        f"Friday 13\n{LISTS}",
        f"Friday 13\n{PAIRS}",
        f"Sat 14.3.2026: {PAIRS}",
        f"Take 5, game 2, 14.3.2026\n{PAIRS}",
        LISTS.replace(": ", "\u00a0:\u00a0"),
        "🥇 Mia: 7, 12, 5 pts\n🥈 Tom: 14, 0, 17 Punkte\n🥉 Eva: 3, 9, 7",
        LISTS.replace(": ", "\uff1a").replace(", ", "\u3001"),
        sideways("Pelaaja,Kierros 1,Kierros 2,Kierros 3"),
        sideways("Mchezaji,Raundi 1,Raundi 2,Raundi 3"),
        sideways("Gracz,Runda I,Runda II,Runda III"),
        ACROSS.replace("1,7", "Anfang,0,0,0\n1,7"),
    ],
)
def test_it_reads_like_the_clean_table(text):
    match, warnings = read(text, game=ANY)
    assert (boxes(match), warnings) == (USUAL, [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Mia 7 12 5 24\nTom 14 0 17 31\nEva 3 9 7 19", "The last row is the sum"),
        ("Mia 24 7 12 5\nTom 31 14 0 17\nEva 19 3 9 7", "The first row is the sum"),
        ("Mia,Tom,Eva\n24,31,19\n7,14,3\n12,0,9\n5,17,7", "The first row is the sum"),
        ("Mia Tom Eva\n7 14 3\n12 0 9\n19 14 12\n5 17 7\n24 31 19", "only add up"),
        ("Mia,Tom,Eva\n7,14,3\n7,14,3\n12,0,9\n19,14,12\n5,17,7\n24,31,19", "only add up"),
        (ACROSS.replace("3,5", ",19,14,12\n3,5"), "only add up"),
        (PAIRS.replace("\n", "\npizza in 10\n", 1), "“pizza in 10” is left out"),
    ],
)
def test_what_is_no_round_is_left_out_with_a_warning(text, warning):
    match, warnings = read(text, game=ANY)
    assert boxes(match) == USUAL
    assert [warning in each for each in warnings] == [True]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (f"{ACROSS}Max,12,17,9\nSchnitt,8,10.3,6.3\nRank,2,3,1", ["Max", "Schnitt", "Rank"]),
        (sideways("Name,1,2,3,Age", (",25", ",41", ",33")), ["Age"]),
        ("Platz,Name,R1,R2,R3\n1,Mia,7,12,5\n2,Tom,14,0,17\n3,Eva,3,9,7", ["Platz"]),
        (f"{ACROSS}\nLi came in round 4", ["Li came in round 4"]),
        (LISTS.replace("Eva", "Li: away\nEva"), ["Li: away"]),
    ],
)
def test_what_is_plainly_no_score_is_named(text, named):
    contents = read_all(text, game=ANY)
    assert (boxes(contents.records[0]), contents.book.remarks.left_out) == (USUAL, named)


@pytest.mark.parametrize(
    "text",
    [
        "Mia,Tom\n1,0\n1,0\n2,0\n0,3",
        "Mia,Tom\n2,1\n1,0\n1,1",
        "Mia 1 2 3\nTom 14 10 1",
        ",Mia,Tom\nBirds,30,22\nCards,4,9\nEggs,12,1",
    ],
)
def test_rounds_that_resemble_sums_or_figures_by_chance_all_count(text):
    match, warnings = read(text, game=ANY)
    assert len(match.rounds) == (4 if text.endswith("0,3") else 3)
    assert not any("not counted" in each for each in warnings)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mia,10,5\nRonda,17,12\nTom,8,15", {"Mia": [10, 5], "Ronda": [17, 12], "Tom": [8, 15]}),
        ("Ronda,Mia,Tom\n0,0,43\n0,45,0", {"Ronda": [0, 0], "Mia": [0, 45], "Tom": [43, 0]}),
        ("#,R,Mia\n1,0,9\n2,1,4", {"R": [0, 1], "Mia": [9, 4]}),
        ("Mia,Tom,Hand\n9,4,1", {"Mia": [9], "Tom": [4], "Hand": [1]}),
        ("Dealer,Kid 1,Kid 2\nAl,5,6\nBo,9,2", {"Kid 1": [5, 9], "Kid 2": [6, 2]}),
        ("R,Mia\n1,9\n2,4\n1,30", {"R": [1, 2, 1], "Mia": [9, 4, 30]}),
        ("Mia,Suma\n4,31\n43,17", {"Mia": [4, 43], "Suma": [31, 17]}),
        ("Mia,B,Best\n5,1,3\n0,2,1", {"Mia": [5, 0], "B": [1, 2], "Best": [3, 1]}),
        ("Mia,Tom,Sum\n0,7,7\n0,3,3\n9,6,15", {"Mia": [0, 0, 9], "Tom": [7, 3, 6]}),
    ],
)
def test_scores_that_resemble_round_numbers_or_totals_by_chance_are_scores(text, expected):
    match, warnings = read(text, game=ANY)
    assert (boxes(match), warnings) == (expected, [])


@pytest.mark.parametrize(
    "text",
    [
        "Tom,Eva,Ronda\n3,2,3\n3,0,1\n2,2,2",
        "Ronda,Tom,Eva\n2,24,17\n1,2,3",
        "Tom,Ronda,Eva\n13,1,3\n9,2,1\n0,3,22",
        "Ronda 3 2 1\nEva 1 1 3\nTom 3 0 0",
    ],
)
def test_ronda_is_a_player_or_is_asked_about(text):
    match, warnings = read(text, game=ANY)
    assert "Ronda" in boxes(match) or "--column Ronda=player" in warnings[-1]
    match, warnings = read(text, game=ANY, finals=False, roles={"Ronda": ColumnRole.PLAYER})
    assert (sorted(boxes(match)), warnings) == (["Eva", "Ronda", "Tom"], [])


def test_ronda_may_number_the_matches_and_mano_their_rounds():
    text = "Ronda,Mano,Mia,Tom\n1,1,7,14\n1,2,12,0\n2,1,5,17\n2,2,1,1"
    assert results(text) == [(None, {"Mia": 19, "Tom": 14}), (None, {"Mia": 6, "Tom": 18})]


def test_a_last_row_that_nearly_adds_up_is_asked_about():
    found = readings("Mia,Tom,Eva\n7,14,3\n12,0,9\n5,17,7\n24,30,19", game=ANY)
    assert {flags: len(book.records[0].rounds) for flags, book in found.items()} == {
        '--game highest --column "last row=round"': 4,
        '--game highest --ignore "last row"': 3,
    }


def test_a_row_that_is_no_round_is_left_out_only_when_asked():
    found = readings(ACROSS.replace("2,12", "Drinks,1,2,1\n2,12"))
    assert {flags: boxes(book.records[0]) for flags, book in found.items()} == {
        "--ignore Drinks": USUAL
    }


def test_leaving_out_a_player_keeps_the_rounds_that_she_dealt():
    match = read(
        "Dealer,Mia,Tom,Eva\nMia,7,14,3\nTom,3,3,9", roles={"Mia": ColumnRole.LEFT_OUT}
    ).match
    assert boxes(match) == {"Tom": [14, 3], "Eva": [3, 9]}


@pytest.mark.parametrize("label", ["Beginn", "Départ", ""])
def test_a_count_down_starts_in_any_language(label):
    text = f"Round,Mia,Tom,Eva\n{label},66,66,66\n1,59,52,63\n2,47,52,54\n3,42,35,47"
    match, warnings = read(text)
    assert (boxes(match), warnings) == (USUAL, [])


@pytest.mark.parametrize(
    ("text", "asked", "expected"),
    [
        (sideways("Name,Birds,Eggs,Bonus"), "--players down", USUAL),
        (
            "Round,Mia,Tom,Lead\n1,20,30,10\n2,30,10,20\n3,1,9,8",
            "--ignore Lead",
            {"Mia": [20, 30, 1], "Tom": [30, 10, 9]},
        ),
    ],
)
def test_a_second_plausible_reading_is_asked_about(text, asked, expected):
    assert boxes(readings(text, game=ANY)[f"--game highest {asked}"].records[0]) == expected


def test_a_player_who_moves_like_a_running_total_by_chance_stays():
    match, warnings = read("Mia,Tom,Eva\n20,30,-10\n30,-10,20\n-10,40,20", game=ANY)
    assert (list(boxes(match)), warnings) == (list(USUAL), [])


@pytest.mark.parametrize("number", ["1,250", "7,5", "1\u202f250"])
def test_a_typed_number_that_may_be_two_is_refused(number):
    with pytest.raises(ScorekeeperError, match="one number or two"):
        read(f"Mia: {number}\nTom: {number}", game=ANY)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("Mia: 20,150,5\nTom: 30,0,200", {"Mia": 175, "Tom": 230}),
        ("Mia: 7 + 12 - 5 = 14\nTom: 14 - 3 + 17 = 28", {"Mia": 14, "Tom": 28}),
        ("Jan: 10, 2000\nTom: 314, 0", {"Jan": 2010, "Tom": 314}),
        ("1. Eva 31\n2. Mia 24\nLi 24\n4. Tom 3", {"Eva": 31, "Mia": 24, "Li": 24, "Tom": 3}),
        ("Ronda: 3\nTom: 5", {"Ronda": 3, "Tom": 5}),
        ("Mia 7\nTom 4\nRonda 5", {"Mia": 7, "Tom": 4, "Ronda": 5}),
        ("Ronda 1\nAna 7\nLuis 4\nRonda 2\nAna 1\nLuis 5", {"Ana": 8, "Luis": 9}),
        ("Ronda 1: Ana 7, Luis 4\nRonda 2: Ana 1, Luis 5", {"Ana": 8, "Luis": 9}),
        ("Ana Luis\nRonda 1 7 4\nRonda 2 1 5", {"Ana": 8, "Luis": 9}),
        ("Ronda 1 2\nAna 7 1\nLuis 4 5", {"Ana": 8, "Luis": 9}),
        (",Ronda,Ana,Luis\n0,1,7,4\n1,2,1,5", {"Ana": 8, "Luis": 9}),
        ("Phase 10\nMia 40\nTom 95", {"Mia": 40, "Tom": 95}),
        ("Winner,Score,Loser,Score\nMia,71,Tom,24", {"Mia": 71, "Tom": 24}),
    ],
)
def test_every_score_counts_for_its_player(text, totals):
    assert results(text) == [(None, totals)]


def test_a_chat_has_a_match_per_night():
    chat = (
        "[14.03.26, 23:11:00] Mia: Mia 7 Tom 14\n[15.03.26, 00:21:00] Mia: Mia 12 Tom 0\n"
        "[16.03.26, 10:21:00] Tom: again?\n[21.03.26, 20:21:00] Mia: Mia 5 Tom 17"
    )
    assert results(chat) == [
        ("2026-03-14", {"Mia": 19, "Tom": 14}),
        ("2026-03-21", {"Mia": 5, "Tom": 17}),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Table 1,,Table 2,\nMia,Tom,Li,Bo\n7,14,3,4\n12,0,9,1",
        "1. Mia 19\n2. Tom 14\n\n1. Li 12\n2. Bo 5",
        "Tisch,Name,R1,R2\n1,Mia,7,12\n1,Tom,14,0\n2,Li,3,9\n2,Bo,4,1",
    ],
)
def test_each_table_or_ranking_is_a_match(text):
    assert results(text) == [(None, {"Mia": 19, "Tom": 14}), (None, {"Li": 12, "Bo": 5})]


def test_scores_beside_a_date_are_never_lost():
    with pytest.raises(ScorekeeperError, match="is not understood"):
        read(LISTS.replace("5\n", "5 (joined 14.3.2026)\n", 1))


def test_typed_games_that_each_reach_the_end_are_results():
    records = read_all("Game 1: Mia 24, Tom 71\nGame 2: Mia 68, Tom 30", game=find_game()).records
    assert [[seat.name for seat in each.seats if seat.winner] for each in records] == [
        ["Mia"],
        ["Tom"],
    ]


def test_a_name_that_begins_like_a_month_is_no_date():
    assert read(f"Julia 12 2024\n{ACROSS}").match.date is None


@pytest.mark.parametrize(
    "text",
    [f"{ACROSS}Date,\x1b[31m1/2", f"{ACROSS}End rule,\x1b[31m", f"{LISTS}\x1b[31m 4 hi"],
)
def test_no_message_repeats_an_escape_character(text):
    try:
        (said,) = read(text).warnings
    except ScorekeeperError as error:
        said = str(error)
    assert "“[31m" in said


def test_a_column_of_typed_lines_in_a_spreadsheet_is_read_as_text():
    assert boxes(read(ods([line] for line in LISTS.splitlines())).match) == USUAL


def test_scores_that_seem_to_count_on_do_not_join_two_typed_matches():
    text = "Game 99\nMia 1, Tom 9\nMia 6, Tom 2\nGame 100\nMia 7, Tom 3\nMia 0, Tom 5"
    assert results(text) == [(None, {"Mia": 7, "Tom": 11}), (None, {"Mia": 7, "Tom": 8})]


def test_a_game_is_named_in_other_languages_too():
    assert read(f"Spiel,Skyjo\n{ACROSS}").match.game.id == "skyjo"
