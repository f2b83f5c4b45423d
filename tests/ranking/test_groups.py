"""A group's season, worked out here, and the same figures in every output."""

import csv
import io
import json
import re
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from html import unescape

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

import scorekeeper as sk
from scorekeeper.cli import main
from scorekeeper.exchange.standings_page import ranking_to_html
from scorekeeper.games.catalog import find_game
from scorekeeper.history.standings.groups import members_named
from scorekeeper.history.standings.ladders import season_ladder
from scorekeeper.history.standings.periods import statistics
from scorekeeper.history.standings.reports import range_report
from scorekeeper.history.store import open_store
from scorekeeper.match.seating import leave
from scorekeeper.match.summary import Line, summarise
from scorekeeper.ranking.report import Report
from scorekeeper.ranking.seasons import Season
from tests.exchange.merging.devices import merge, rename
from tests.files import pdf_pages
from tests.matches import match_from
from tests.remote import Remote
from tests.results import logged, person
from tests.serving import wait_until

YEAR = Season(name="Club", first="2025-01-01", last="2025-12-31")
MEMBERS = ("Ann", "Bo", "Cy")


@pytest.fixture
def store(tmp_path):
    """
                                 Ann    Bo     Cy     guests
    1 March, Pub                 6.67   3.33   0      Gus wins
    1 March, Pub                 7.5    7.5    0                  a shared win
    8 March, Home                10                   Mum         one member only
    15 March, Pub                0      10     5                  Ann leads, but leaves
    15 March, Pub                -      -                         co-operative
    31 December, 01:00, Home     10     0      10     Gus         teams
    """
    store = open_store(tmp_path / "data")
    left = sk.add_round(leave(match_from("Ann Bo Cy\n 1 10 40"), 0), [20, 30])
    teams = sk.add_round(sk.new_match([["Ann", "Cy"], ["Bo", "Gus"]]), [12, 70])
    people = [person(name, winner=True) for name in ("Ann", "Bo")]
    for match, date, place in (
        (match_from("Gus Ann Bo Cy\n 1 2 3 70"), "2025-03-01T20:00:00", "Pub"),
        (match_from("Ann Bo Cy\n 5 5 70"), "2025-03-01T21:00:00", "pub"),
        (match_from("Ann Mum\n 5 70"), "2025-03-08T20:00:00", "Home"),
        (left, "2025-03-15T20:00:00", "Pub"),
        (logged(find_game("highest"), people, cooperative=True), "2025-03-15T21:00:00", "Pub"),
        (teams, "2026-01-01T01:00:00", "Home"),
    ):
        store.add(replace(match, date=date, place=place))
    return store


def club(store, **settings):
    return replace(YEAR, members=members_named(store.roster(), MEMBERS), **settings)


def table(store, season):
    rungs = season_ladder(store, season).rungs
    return [(r.rank, r.name, r.points, r.average, len(r.nights), r.matches, r.wins) for r in rungs]


def command(store, *words):
    return CliRunner().invoke(main, ["standings", *words, f"--data-dir={store.folder.path}"])


def test_guests_take_up_places_and_only_members_are_ranked(store):
    assert table(store, club(store)) == [
        (1, "Ann", Fraction(145, 6), Fraction(145, 24), 3, 4, 2),
        (2, "Bo", Fraction(125, 6), Fraction(125, 24), 3, 4, 2),
        (3, "Cy", 15, Fraction(15, 4), 3, 4, 1),
    ]


def test_a_place_ranks_all_who_played_there_by_points_or_by_average(store):
    pub = replace(YEAR, places=("PUB",))
    assert [row[:3] for row in table(store, pub)] == [
        *((1, "Bo", Fraction(125, 6)), (2, "Ann", Fraction(85, 6))),
        *((3, "Gus", 10), (4, "Cy", 5)),
    ]
    by_average = table(store, replace(pub, by_average=True, min_nights=2))
    assert [(rank, name, average) for rank, name, _points, average, *_rest in by_average] == [
        *((1, "Bo", Fraction(125, 18)), (2, "Ann", Fraction(85, 18))),
        *((3, "Cy", Fraction(5, 3)), (None, "Gus", 10)),
    ]


def test_a_member_stays_one_through_a_merge_and_a_restart(store):
    saved = store.calendar.save_season(club(store, places=("Pub",), by_average=True))
    assert open_store(store.folder.path).calendar.seasons() == (saved,)
    merge(store, "Cy", "Mum")
    assert [row[1] for row in table(store, saved)] == ["Bo", "Ann", "Mum"]


def test_a_match_that_is_left_out_counts_nowhere_until_it_is_taken_back_in(store):
    last, before = store.summaries()[0], table(store, club(store))
    store.describe(last.id, date=last.date, place=last.place, note="", ignored=True)
    assert [row[1:3] for row in table(store, club(store))] == [
        *(("Bo", Fraction(125, 6)), ("Ann", Fraction(85, 6)), ("Cy", 5))
    ]
    assert statistics(store, "take5").matches == 4
    store.describe(last.id, date=last.date, place=last.place, note="", ignored=False)
    assert table(store, club(store)) == before


def test_the_flags_make_the_same_group_as_a_season(store):
    store.calendar.save_season(club(store, places=("Pub",), by_average=True))
    flags = ["--season=2025", "--place=pub", "--rank-by=average", "--json"]
    listed = json.loads(command(store, *flags, *(f"--player={n}" for n in MEMBERS)).stdout)
    assert [(row["name"], row["average"]) for row in listed] == [
        *(("Bo", 6.94), ("Ann", 4.72), ("Cy", 1.67))
    ]
    assert json.loads(command(store, "--season=Club", "--json").stdout) == listed


@pytest.mark.parametrize("flag", ["--player", "--place", "--game"])
def test_what_is_unknown_is_refused_by_name(store, flag):
    result = command(store, flag, "Zork")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Zork" in result.stderr


def test_a_misspelt_place_is_refused_with_the_one_that_was_meant(store):
    assert "Did you mean Pub?" in command(store, "--place", "Pubb").stderr


def page_rows(html):
    """The cells of the ladder, without what only lines its figures up."""
    body = re.sub("<i>.*?</i>", "", html.partition("<tbody>")[2].partition("</tbody>")[0])
    return [unescape(re.sub("<.*?>", " ", row)).split() for row in body.split("</tr>")[:-1]]


def test_every_output_has_the_same_ranks_and_numbers(store, tmp_path, serve_app):
    store.calendar.save_season(club(store))
    expected = [["1", "Ann", "24.17"], ["2", "Bo", "20.83"], ["3", "Cy", "15"]]

    def written(form):
        path = tmp_path / f"ladder.{form}"
        assert command(store, "--season=Club", f"--output={path}").exit_code == 0
        return path.read_bytes()

    listed = json.loads(command(store, "--season=Club", "--json").stdout)
    printed = [line.split() for line in command(store, "--season=Club").stdout.splitlines()[2:]]
    workbook = load_workbook(io.BytesIO(written("xlsx"))).active
    outputs = {
        "json": [[row["rank"], row["name"], f"{row['points']:g}"] for row in listed],
        "terminal": [[rank, name, f"{float(points):g}"] for rank, name, points, *_ in printed],
        "csv": list(csv.reader(written("csv").decode("utf-8-sig").splitlines()))[1:],
        "xlsx": list(workbook.values)[1:],
        "page": page_rows(written("html").decode()),
    }
    for name, rows in outputs.items():
        assert [list(map(str, row[:3])) for row in rows] == expected, name
    paper = " ".join(pdf_pages(written("pdf"))[0].split())
    assert all(" ".join(row) in paper for row in expected)
    url = serve_app(store)
    with closing(Remote(f"{url}/standings")) as app:
        app.tap("2025", "Club")
        for rank, name, points in expected:
            app.sees(f"{rank}. {name}: Points {points},")
        app.tap("Share picture")
        # The picture is drawn on the page, out of sight, with a podium like the screen's.
        podium = ", ".join(f"{rank}. {name} {points}" for rank, name, points in expected)
        wait_until(lambda: app.text.count(podium) == 2)


def test_the_page_has_each_members_nights_and_needs_nothing_else(store):
    name = "<script>x</script>&"
    rename(store, "Bo", name)
    season = replace(YEAR, name='"><img src=//x>')
    html = ranking_to_html(range_report(store, season).ranking(worked=True)).decode()
    assert [row[1] for row in page_rows(html)].count(name) == 1
    assert not re.search(r"<script|<img|url\(|@import|https?:", html)
    assert set(re.findall(r'href="(.)', html)) == {"#", "d"}
    ann = html.partition('<dl id="p0">')[2].partition("</dl>")[0]
    assert re.findall(r"<dt>.*<b>(.*)</b>", ann) == ["14.17", "10", "0", "10"]
    assert "Shared place 1 of 3" in ann and "Left the match" in ann
    assert html.count("<polyline") == 5


def test_a_season_of_forty_members_and_thirty_nights_is_a_small_page(store):
    names = [f"Member {number}" for number in range(40)]
    result = logged(find_game("highest"), [], True)
    history = [
        summarise(replace(result, date=f"2025-{1 + night // 3:02}-{1 + night % 3:02}"))._replace(
            id=f"{night} {table}",
            lines=tuple(
                Line(name, name, 9 - at, at + 1, not at)
                for at, name in enumerate((names * 2)[(table * 7 + night) % 40 :][:5])
            ),
        )
        for night in reversed(range(30))
        for table in range(18)
    ]
    report = Report("Club", YEAR, YEAR.ladder(history), False, True, False, dict.fromkeys(names, 0))
    assert sum(rung.matches for rung in report.ladder.rungs) == 2700
    assert len(ranking_to_html(report.ranking(worked=True))) < 300_000
