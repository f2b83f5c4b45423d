import csv
import io
import json
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import name_key, tidy
from scorekeeper.exchange.exporting import export
from scorekeeper.exchange.playlogs.bgsplay import bgstats_link
from scorekeeper.games.catalog import find_game
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.store import open_store
from scorekeeper.i18n import use_locale
from scorekeeper.match import ending, scoring, seating
from scorekeeper.match.chat import result_text
from scorekeeper.match.ending import play_off
from scorekeeper.match.given import add_round
from scorekeeper.match.outcome import leaders, outcome, standings
from scorekeeper.match.seating import come_back, leave, start_match
from scorekeeper.match.values import Score
from tests.files import ROWS, SAMPLES, bgstats, boxes, csv_text, load, needs_samples, read
from tests.match.strategies import GAMES
from tests.matches import WORKED, match_from

OWN_GAME = Game("darts", 'Darts, "301"', highest_wins=True, end=EndRule(301), min_score=-50)
AWKWARD = ["=1+1", "'=1+1", "+x", "@x", "-", "7", "007", "Total", "Round", "absent", "R1", "Id"]
AWKWARD += ["Ronda", "Suma", "a,b;c", '"q"', "'t Hart", "#N/A", "美咲", "1 2 3", "x y z", "TRUE"]

names = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12).map(tidy).filter(bool)
ends = st.builds(
    EndRule, st.none() | st.integers(1, 40), st.booleans(), st.none() | st.integers(1, 4)
).map(lambda end: replace(end, reach=end.reach and end.limit is not None))


@st.composite
def matches(draw):
    """Untidy nights: people come and go, and every way of ending turns up."""
    *first, late = draw(st.lists(names, min_size=3, max_size=6, unique_by=name_key))
    game = draw(st.sampled_from([*GAMES, OWN_GAME]))
    match = seating.start_match(game, first, draw(st.none() | ends))
    points = st.sampled_from([0, 0, 5, 5, 13, None, max(game.min_score, -2)])
    steps = [
        *[lambda m: add_round(m, [draw(points) for _seat in m.present])] * 3,
        lambda m: add_round(m, [5] * len(m.present)),
        lambda m: seating.join(m, late, draw(points) or 0),
        lambda m: seating.leave(m, draw(st.sampled_from(m.seats)).id),
        lambda m: seating.change_seats(m, [seat.id for seat in reversed(m.seats)]),
        lambda m: scoring.enter_score(m, m.draft.serial, 0, Score(7, (55,)), None),
        lambda m: ending.play_off(m, {seat.id: draw(st.integers(0, 2)) for seat in leaders(m)}),
        *(ending.end_now, ending.play_on, ending.share_win, ending.play_extra_round),
    ]
    for step in draw(st.lists(st.sampled_from(steps), min_size=3, max_size=14)):
        with suppress(ScorekeeperError):
            match = step(match)
    note = draw(st.sampled_from(["", "=cmd()", "two\nlines, here", "12", '{"a": [1]}']))
    return replace(match, place=draw(st.just("") | names), note=note)


def told(match):
    """All that a reader of the table is told."""
    end = outcome(match)
    return (
        (match.game, match.date, match.place, match.note),
        list(boxes(match).items()),
        [(s.name, s.total, s.rank, s.seat.start, s.seat.left) for s in standings(match)],
        end and end.reason,
        replace(match.ending, playoffs=len(match.ending.playoffs)),
    )


@given(matches(), st.sampled_from(["en", "de"]))
@example(match_from("7 8\n1 2"), "en")
@example(match_from("Total Sum\n1 2\n20 30\n40 60"), "en")
def test_a_match_exported_as_a_table_imports_the_same(match, language):
    use_locale(language)
    with tempfile.TemporaryDirectory() as folder:
        store = open_store(folder)
        match = store.start(match)
        for form in ("csv", "xlsx"):
            assert told(read(export(store, form, match.id).content).match) == told(match)


def everything(store):
    records = [store.load(summary.id) for summary in store.summaries()]
    return records, store.roster().entries, store.own_games(), store.settings()


@given(st.lists(matches(), max_size=3), ends, st.booleans())
def test_a_backup_restored_into_an_empty_folder_gives_equal_data(played, end, with_log):
    with tempfile.TemporaryDirectory() as here, tempfile.TemporaryDirectory() as there:
        store, other = open_store(here), open_store(there)
        store.catalog.save(OWN_GAME)
        store.change_settings(lambda settings: replace(settings, end=end, theme="dark"))
        seats = [store.start(match).seats[0] for match in played]
        if with_log:
            load(store, bgstats(["*", "", "4"], names=["Ann", "Guest", "Cy"]))
        with store.players.edit() as roster:
            spare = roster.add("Spare")
            roster.archive(roster.add("Gone").id, True)
        if seats:
            store.players.merge(seats[0].player, spare.id)
        load(other, export(store, "backup").content)
        assert everything(other) == everything(store)


def untidy_night():
    match = seating.join(match_from("Ann Bob Cy\n0 20 20", end=EndRule(rounds=2)), "Di", 20)
    match = add_round(seating.leave(match, 0), [5, None, 0])
    return replace(ending.play_off(match, {2: 9, 3: 4}), date="2026-12-24T20:15:00")


def test_a_csv_shows_an_untidy_night_truthfully(store):
    match = store.add(untidy_night())
    name, content = export(store, "csv", match.id)
    assert name == "take5-2026-12-24.csv"
    assert content.decode().split("\r\n") == [
        "\ufeffRound,Ann,Bob,Cy,Di",
        "Start,,,,20",
        "1,0,20,20,absent",
        "2,absent,5,-,0",
        "Total,0,25,20,20",
        "Play-off 1,,,9,4",
        "Left,yes,,,",
        "Rank,4,3,2,1",
        ",,,,",
        "Game,Take 5,,,",
        "Wins,lowest,,,",
        "End rule,2 rounds,,,",
        "Date,2026-12-24 20:15:00,,,",
        "BGG id,bgg:432,,,",
        "Format,scorekeeper 3,,,",
        f"Id,scorekeeper:{match.id},,,",
        "",
    ]


def test_the_text_for_a_chat_shows_an_untidy_night_truthfully():
    assert result_text(untidy_night()).splitlines() == [
        "Take 5 · 2026-12-24 · 2 rounds",
        "Di wins",
        *["1. Di: 20", "2. Cy: 20", "3. Bob: 25", "4. Ann: 0"],
        *["Ann left", "Di joined on 20", "Play-off: Cy 9, Di 4"],
    ]


def test_a_german_csv_has_the_semicolons_that_excel_expects_there(store):
    match = store.start(match_from(WORKED))
    use_locale("de")
    assert export(store, "csv", match.id).content.decode("utf-8-sig").startswith("Round;Lucas;")


@pytest.mark.parametrize("one_match", [True, False])
def test_no_cell_of_an_export_is_a_formula(store, one_match):
    match = store.start(replace(match_from("=1+1 @x\n5 9"), note="=cmd()", place="+1"))
    match_id = match.id if one_match else None
    text = export(store, "csv", match_id).content.decode("utf-8-sig")
    cells = {cell for row in csv.reader(io.StringIO(text)) for cell in row}
    assert {"'=1+1", "'@x", "'=cmd()", "'+1"} <= cells
    sheet = openpyxl.load_workbook(io.BytesIO(export(store, "xlsx", match_id).content)).active
    types = {cell.value: cell.data_type for row in sheet for cell in row}
    assert (types["=1+1"], types["=cmd()"], types[9]) == ("s", "s", "n")


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_control_characters_in_a_note_do_not_spoil_the_table(store, form):
    match = store.start(replace(match_from(WORKED), note="\x01=a\ufffeb\tc"))
    assert read(export(store, form, match.id).content).match.note == "=ab\tc"


def test_text_that_excel_would_take_for_an_escape_is_escaped(store):
    match = store.start(replace(match_from("A_x0042_ Bo\n5 9"), note="_x000D_x000A_"))
    content = export(store, "xlsx", match.id).content
    assert b"A_x005F_x0042_" in ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert told(read(content).match) == told(match)


def test_an_xlsx_begins_with_the_plain_table(store):
    content = export(store, "xlsx", store.start(match_from(WORKED)).id).content
    assert list(map(list, openpyxl.load_workbook(io.BytesIO(content)).active.values))[:6] == ROWS


def test_the_list_of_everything_has_a_row_per_player_and_match(store):
    load(store, bgstats({"scores": ["40*", "-3"], "scoringSetting": 1}))
    store.add(untidy_night())
    rows = csv.DictReader(io.StringIO(export(store, "csv").content.decode("utf-8-sig")))
    columns = ("Player", "Total", "Winner", "Start", "Left", "Play-offs", "Round 2", "Wins")
    assert [",".join(row[column] for column in columns) for row in rows] == [
        "Ann,40,yes,,,,,highest",
        "Bob,-3,,,,,,highest",
        "Di,20,yes,20,,4,0,lowest",
        "Cy,20,,,,9,-,lowest",
        "Bob,25,,,,,5,lowest",
        "Ann,0,,,yes,,absent,lowest",
    ]


def test_the_list_of_everything_may_have_its_columns_moved_and_a_row_of_sums(store, other):
    match = store.start(match_from("Ann Bob" + "".join(f"\n{n} 1" for n in range(11))))
    rows = list(csv.reader(io.StringIO(export(store, "csv").content.decode("utf-8-sig"))))
    rows.append(["Sum", *("66" if heading == "Total" else "" for heading in rows[0][1:])])
    plan = load(other, csv_text([row[::-1] for row in rows]))
    assert [boxes(each) for each in plan.records] == [boxes(match)]
    assert "Rows without a match are left out." in plan.warnings


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_the_list_of_everything_imports_with_the_same_standings(store, other, form):
    store.start(match_from(WORKED))
    store.start(match_from(WORKED, rounds=2))
    store.start(match_from("Ann Bob\n90 120\n60 80", game="flip7"))
    store.start(
        add_round(
            come_back(add_round(leave(match_from("A B C\n20 5 10"), 0), [9, 9]), 0, 31), [3, 9, 9]
        )
    )
    store.start(add_round(start_match(find_game("highest"), [["Di", "Ed"], ["=1", "7"]]), [5, -2]))
    store.start(play_off(match_from("Ann Bob Cy\n10 10 30\n10 10 37"), {0: 7, 1: 3}))
    load(store, bgstats(["1.5*", "9"], games=[{"id": 1, "name": "Azul", "bggId": 230802}]))
    content = export(store, form).content
    assert load(other, content).warnings == []

    def listed(history):
        return {
            each.id: (
                each.game,
                each.date,
                each.finished,
                each.rounds,
                sorted(line[1:-1] for line in each.lines),
                [side.name for side in each.sides],
            )
            for each in history.summaries()
        }

    assert listed(other) == listed(store)
    assert load(store, content).already_there == 7


def link_data(record):
    link = urlsplit(bgstats_link(record))
    assert (link.netloc, link.path) == ("app.bgstatsapp.com", "/createPlay.html")
    return json.loads(parse_qs(link.query)["data"][0])


@pytest.mark.parametrize("form", ["backup", "csv", "xlsx", "bgsplay"])
def test_the_highest_total_wins_in_every_export(store, other, form):
    match = store.start(match_from("Ann Bob\n90 120\n60 80", game="flip7"))
    load(other, export(store, form, match.id).content)
    [summary] = other.summaries()
    assert (summary.game, summary.highest_wins, summary.winners) == ("flip7", True, ["Bob"])
    assert "Bob wins\n1. Bob: 200" in result_text(match)
    assert link_data(match)["game"]["highestWins"] is True


def test_a_bgsplay_never_crowns_a_leaver_or_an_unfinished_match(store):
    store.add(untidy_night())
    store.add(replace(match_from(WORKED, rounds=2), date="2026-12-25"))
    log = json.loads(export(store, "bgsplay").content)
    names = {player["id"]: player["name"] for player in log["players"]}
    assert [
        (play["ignored"], [names[s["playerRefId"]] for s in play["playerScores"] if s["winner"]])
        for play in log["plays"]
    ] == [(False, ["Di"]), (True, [])]
    assert "Ann left" in log["plays"][0]["comments"]


@needs_samples
def test_plays_from_bg_stats_go_back_under_their_own_uuids(store, other):
    original = (SAMPLES / "bgstats-eleven-plays.json").read_bytes()
    load(store, original)
    content = export(store, "bgsplay").content
    uuids = [{p["uuid"].lower() for p in json.loads(log)["plays"]} for log in (original, content)]
    load(other, content)
    assert uuids[0] == uuids[1]
    assert {s.id: s.lines for s in other.summaries()} == {s.id: s.lines for s in store.summaries()}


@pytest.fixture
def an_hour_east(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be set here")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "CET-1")
        time.tzset()
        yield
    time.tzset()


def test_a_link_holds_a_finished_play_with_its_time_in_utc(store, an_hour_east):
    match = store.add(replace(match_from(WORKED), date="2026-12-24T20:15:00"))
    play = link_data(match)
    assert (play["playDate"], play["sourcePlayId"]) == ("2026-12-24 19:15:00", match.id)
    assert play["game"]["bggId"] == find_game().bgg_id
    assert [(p["name"], p["score"], p["winner"]) for p in play["players"]][::3] == [
        ("Nathan", 37, True),
        ("Léa", 61, False),
    ]
    with pytest.raises(ScorekeeperError, match="finished"):
        bgstats_link(match_from(WORKED, rounds=2))


@pytest.mark.parametrize("of_one_match", [True, False])
def test_a_note_that_was_made_too_long_in_a_spreadsheet_is_cut_with_a_warning(
    store, other, of_one_match
):
    match = store.start(replace(match_from(WORKED), note="pizza"))
    content = export(store, "csv", match.id if of_one_match else None).content
    plan = load(other, content.replace(b"pizza", b"x" * 2001))
    assert other.find("last").note == "x" * 2000
    assert [each for each in plan.warnings if "cut to 2000 characters" in each]


def test_a_backup_holds_a_definition_once_for_all_its_matches(store, tmp_path):
    for missed in ("zero", "minus", "tricks"):
        store.start(start_match(find_game("oh-hell").with_rules({"missed": missed}), "ABC"))
    content = export(store, "backup").content
    assert content.count(b"Size of the hands") == 1
    games = [match["game"] for match in json.loads(content)["matches"]]
    assert all(game.keys() >= {"id", "name", "highest_wins", "end"} for game in games)
    load(other := open_store(tmp_path / "other"), content)
    assert everything(other) == everything(store)
    with pytest.raises(ScorekeeperError, match=r"game\.definition"):
        load(other, content.replace(b'"definitions"', b'"lost"'))
