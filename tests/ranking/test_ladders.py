"""Nights, place points and seasons, against a small season that is worked out here."""

import json
from dataclasses import replace
from fractions import Fraction
from operator import itemgetter

import pytest
from click.testing import CliRunner

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.cli import main
from scorekeeper.games.catalog import find_game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.standings.ladders import night_ladder, season_ladder
from scorekeeper.history.standings.reports import range_report
from scorekeeper.history.store import open_store
from scorekeeper.match.scale import COUNT_UP
from scorekeeper.match.scoring import append_round
from scorekeeper.match.seating import start_match
from scorekeeper.match.summary import Line, summarise
from scorekeeper.match.values import Score
from scorekeeper.ranking.ladder import merits_so_far
from scorekeeper.ranking.nights import gains, latest_night, night_of
from scorekeeper.ranking.seasons import Season
from tests.matches import match_from

THIRD = Fraction(10, 3)
AUTUMN = Season(name="Autumn", first="2025-10-03", last="2025-10-17")


@pytest.fixture
def store(tmp_path):
    """
                           Ann    Bo     Cy     Di     Ed
    3 Oct, 20:00           10     6.67   3.33   0
    3 Oct, 01:30 at night  0      8.33   8.33   3.33          Bo and Cy share the win
    10 Oct, only a date    0      5      10                   Ann leads, but leaves
    17 Oct, teams          10     0      0      10
    17 Oct                 5      0                    10
    """
    store = open_store(tmp_path / "data")
    left = match_from("Ann Bo Cy\n 0 70 20")
    left = replace(left, seats=(replace(left.seats[0], left=True), *left.seats[1:]))
    teams = start_match(find_game("highest"), [["Ann", "Di"], ["Bo", "Cy"]], EndRule(rounds=1))
    for date, match in {
        "2025-10-03T05:59:00": match_from("Di Ann\n 0 70"),
        "2025-10-03T20:00:00": match_from("Ann Bo Cy Di\n 1 2 3 70"),
        "2025-10-04T01:30:00": match_from("Ann Bo Cy Di\n 70 5 5 9"),
        "2025-10-10T00:00:00": left,
        "2025-10-17T19:00:00": append_round(teams, {0: Score(9), 1: Score(4)}),
        "2025-10-18T05:59:59": match_from("Ann Bo Ed\n 8 70 1"),
        "2025-10-17T22:00:00": match_from("Ann Bo\n 8 9"),
        "2025-10-18T06:00:00": match_from("Di Ann\n 0 70"),
        None: match_from("Di Ann\n 0 70"),
    }.items():
        store.add(replace(match, date=date))
    return store


def table(store, **rules):
    ladder = season_ladder(store, replace(AUTUMN, **rules))
    return [(r.rank, r.name, r.points, len(r.nights), r.matches, r.wins) for r in ladder.rungs]


def test_the_worked_season(store):
    assert table(store) == [
        (1, "Ann", 25, 3, 5, 2),
        (2, "Cy", Fraction(65, 3), 3, 4, 2),
        (3, "Bo", 20, 3, 5, 1),
        (4, "Di", 10 + THIRD, 2, 3, 1),
        (5, "Ed", 10, 1, 1, 1),
    ]


def test_the_best_night_counts_and_wins_of_all_nights_break_the_tie(store):
    assert table(store, best=1, min_nights=2) == [
        (1, "Ann", 15, 3, 5, 2),
        (2, "Bo", 15, 3, 5, 1),
        (3, "Cy", Fraction(35, 3), 3, 4, 2),
        (4, "Di", 10, 2, 3, 1),
        (None, "Ed", 10, 1, 1, 1),
    ]
    ladder = season_ladder(store, replace(AUTUMN, best=1))
    assert [night.counts for night in ladder.rungs[0].nights] == [False, False, True]
    assert merits_so_far(ladder.rungs[0].nights, ladder.counting) == [10, 10, 15]


def test_own_points_and_chosen_games(store):
    assert [row[:3] for row in table(store, points=(7, 5, 3), games=("take5",))] == [
        (1, "Bo", 5 + 6 + 5 + 3),
        (2, "Cy", 3 + 6 + 7),
        (3, "Ann", 7 + 0 + 3 + 5),
        (4, "Ed", 7),
        (5, "Di", 0 + 3),
    ]


def test_movement_and_the_race(store):
    ladder = season_ladder(store, AUTUMN)
    moved = ladder.movement()
    assert [moved[rung.player] for rung in ladder.rungs] == [2, -1, -1, 0, None]
    ranking = range_report(store, AUTUMN).ranking(worked=True)
    assert ranking.race(ranking.rows[3]) == list(enumerate([0, 10 / 3, 10 / 3, 40 / 3]))


def test_a_night_shares_ranks_and_sums_the_scores_of_one_game(store):
    first, last = night_ladder(store, "2025-10-03"), night_ladder(store, "2025-10-17")
    assert first.one_game and not last.one_game
    assert [rung.summed_score(COUNT_UP) for rung in first.rungs] == [7, 8, 71, 79]
    assert [(r.rank, r.name) for r in last.rungs[1:]] == [
        (2, "Di"),
        (2, "Ed"),
        (4, "Bo"),
        (4, "Cy"),
    ]


def test_a_bare_date_is_a_later_night_than_its_own_small_hours():
    match = summarise(match_from("Ann Bo\n 0 70"))
    history = [match._replace(date=date) for date in ("2025-03-02T01:00:00", "2025-03-02")]
    assert list(map(night_of, history)) == ["2025-03-01", "2025-03-02"]
    assert latest_night(history) == "2025-03-02"


def test_what_a_result_gives():
    lines = (Line("a", "A", None, 1, True), *(Line(p, p, None, None, False) for p in "bcd"))
    result = summarise(match_from("Ann Bo\n 0 70"))._replace(lines=lines)
    assert [gain.points for gain in gains(result)] == [10, THIRD, THIRD, THIRD]
    for without in ("ignored", True), ("cooperative", True), ("finished", False):
        assert gains(result._replace(**dict([without]))) == []
    assert gains(result._replace(lines=lines[:1])) == gains(result._replace(lines=lines[1:])) == []


def test_deletions_and_merges_flow_into_the_ladder(store):
    assert table(store)[0][1] == "Ann"
    store.players.merge(store.roster().named("Ed").id, store.roster().named("Cy").id)
    assert table(store)[0][1:3] == ("Cy", Fraction(95, 3))
    store.delete(season_ladder(store, AUTUMN).matches[-1].id)
    assert [row[1:3] for row in table(store)[:2]] == [("Cy", Fraction(65, 3)), ("Ann", 20)]


def test_seasons_are_kept_checked_and_deleted_without_their_matches(store):
    calendar, matches = store.calendar, store.summaries()
    saved = calendar.save_season(AUTUMN)
    calendar.name_night("2025-10-03", " Bo's  birthday ")
    reopened = open_store(store.folder.path).calendar
    assert (reopened.seasons(), reopened.name_of("2025-10-03")) == ((saved,), "Bo's birthday")
    for wrong, message in (
        (replace(saved, last="2025-10-02"), "Autumn: The end, 2025-10-02, is before the start"),
        (replace(saved, first="2025-02-30"), "“2025-02-30” is not a date"),
        (replace(saved, points=(1, 3)), "more points than the one before"),
        (replace(AUTUMN, name="autumn"), "already a season"),
    ):
        with pytest.raises(ScorekeeperError, match=message):
            calendar.save_season(wrong)
    calendar.delete_season(saved.id)
    assert (calendar.seasons(), store.summaries()) == ((), matches)


def command(store, line):
    return CliRunner().invoke(main, ["standings", *line.split(), f"--data-dir={store.folder.path}"])


def test_the_standings_command(store):
    def rows(line):
        told = itemgetter("name", "rank", "points", "nights", "matches", "wins")
        return list(map(told, json.loads(command(store, f"{line} --json").stdout)))

    store.calendar.save_season(replace(AUTUMN, best=1, min_nights=2))
    assert rows("") == [("Di", 1, 10, 1, 1, 1), ("Ann", 2, 0, 1, 1, 0)]
    assert [row[0] for row in rows("--game highest")] == ["Ann", "Di", "Bo", "Cy"]
    in_season = rows("--season autumn")
    assert in_season == rows("--from 2025-10-03 --to 2025-10-17 --best 1 --min-nights 2")
    assert in_season[2::2] == [("Cy", 3, 11.67, 3, 4, 2), ("Ed", None, 10, 1, 1, 1)]
    assert rows("--to 2020-01-01") == rows("--from 9999-12-31") == []
    assert "3  Cy       11.67" in command(store, "--season Autumn").stdout


def test_the_command_takes_every_season_that_the_app_offers(store):
    store.calendar.save_season(AUTUMN)
    year = command(store, "--season 2025 --json").stdout
    assert json.loads(year)
    assert year == command(store, "--from 2025-01-01 --to 2025-12-31 --json").stdout
    assert "known are: Autumn, 2025, All time." in command(store, "--season Fall").stderr
    store.calendar.save_season(replace(AUTUMN, name="2025", first="2025-10-17"))
    assert command(store, "--season 2025 --json").stdout != year


@pytest.mark.parametrize(
    "line", ["--season Spring", "--from soon", "--game chess", "--from 2025-02-01 --to 2025-01-01"]
)
def test_the_command_refuses_by_name(store, line):
    result = command(store, line)
    assert (result.exit_code, result.stdout) == (1, "")
    assert line.split()[-1] in result.stderr
