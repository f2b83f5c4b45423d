"""A small history whose figures are worked out here."""

from dataclasses import replace
from random import Random
from statistics import mean

import pytest
from openskill.models import BradleyTerryPart

from scorekeeper.games.catalog import find_game
from scorekeeper.history.standings.periods import statistics
from scorekeeper.history.store import open_store
from scorekeeper.match.given import add_round
from scorekeeper.match.seating import join, leave
from scorekeeper.ranking.stats.rating import Ratings
from tests.match.reading import corrected
from tests.matches import match_from
from tests.results import logged, person

HISTORY = {
    # Ann 10, Bo 30, Cy 70
    "2024-03-01T20:00:00": "Ann Bo Cy\n 0 10 30\n 10 20 40",
    # Ann and Bo share the win on 20, Cy 67
    "2024-03-01T23:30:00": "Ann Bo Cy\n 20 0 60\n 0 20 7",
    # Bo 5, Ann 68
    "2024-03-02T00:45:00": "Ann Bo\n 68 5",
    # Unfinished
    "2024-03-09T20:00:00": "Ann Bo\n 0 66",
}


@pytest.fixture
def ids(store):
    return [store.add(replace(match_from(sheet), date=date)).id for date, sheet in HISTORY.items()]


def by_name(store, game="take5", **period):
    return {each.name: each for each in statistics(store, game, **period).leaderboard}


def result(*seats, **fields):
    return logged(game=find_game(), people=seats, **fields)


def test_an_empty_history_has_no_figures(store):
    found = statistics(store, "take5")
    assert (found.matches, found.leaderboard, any(found.records)) == (0, (), False)


def test_each_players_figures_are_those_worked_out_by_hand(store, ids):
    ann, bo, cy = (by_name(store)[name] for name in ("Ann", "Bo", "Cy"))
    assert [(p.matches, p.wins, p.average_place) for p in (ann, bo, cy)] == [
        (3, 2, (1 + 1 + 2) / 3),
        (3, 2, (2 + 1 + 1) / 3),
        (2, 0, 3),
    ]
    assert [p.points_per_round for p in (ann, bo, cy)] == [98 / 5, 55 / 5, 137 / 4]
    assert [p.best_match.value for p in (ann, bo, cy)] == [10, 5, 67]
    assert [p.worst_round.value for p in (ann, bo, cy)] == [68, 20, 60]
    assert [p.zero_rounds for p in (ann, bo, cy)] == [2, 1, 0]
    assert [(p.current_streak, p.longest_streak) for p in (ann, bo, cy)] == [(0, 2), (2, 2), (0, 0)]
    assert [step.place for step in bo.steps] == [2, 1, 1]
    assert bo.steps[-1].rating == bo.rating > 1000 > cy.rating


def test_records_and_duels_name_their_players_and_matches(store, ids):
    found = statistics(store, "take5")
    assert [(mark.value, mark.name, mark.match_id) for mark in found.records] == [
        (5, "Bo", ids[2]),
        (70, "Cy", ids[0]),
        (68, "Ann", ids[2]),
        (2, "Ann", ids[1]),
    ]
    duels = found.head_to_head[by_name(store)["Ann"].id]
    assert list(duels) == [("Bo", 1, 1, 1), ("Cy", 2, 0, 0)]


@pytest.mark.parametrize(
    ("period", "matches"),
    [
        ({"since": "2024-03-02"}, 0),
        ({"until": "2024-03-01"}, 3),
        ({"since": "2024-03-01", "until": "2024-03-01"}, 3),
        ({"since": "2025-01-01"}, 0),
    ],
)
def test_a_period_is_whole_nights_with_both_ends_and_no_undated_match(store, ids, period, matches):
    store.add(match_from("Ann Bo\n 70 0"))
    assert statistics(store, "take5", **period).matches == matches


def test_where_the_highest_wins_best_and_worst_turn_around(store, ids):
    store.add(match_from("Ann Bo\n 150 20\n 60 0", "flip7"))
    store.add(match_from("Ann Bo\n 90 200", "flip7"))
    ann = by_name(store, "flip7")["Ann"]
    assert (ann.matches, ann.wins, ann.best_match.value, ann.worst_round.value) == (2, 1, 210, 60)


def test_a_leaver_never_wins_and_a_starting_total_is_not_taken(store):
    match = join(leave(match_from("Ann Bo Cy\n 0 10 40"), 0), "Di", 40)
    store.add(add_round(match, [5, 30, 3]))
    ann, di = by_name(store)["Ann"], by_name(store)["Di"]
    assert (ann.wins, ann.average_place, ann.best_match) == (0, 4, None)
    assert (di.points_per_round, di.best_match) == (3, None)


def test_results_count_for_what_is_known_of_them(store):
    stranger = person("Anonymous", 80, anonymous=True)
    store.add(result(person("Ann", 13, True), person("Bo", 40), stranger, stranger))
    store.add(result(person("Ann", -4), person("Bo", 9, True), highest_wins=True))
    store.add(result(person("Ann", winner=True), person("Bo"), person("Cy")))
    store.add(result(person("Ann", 0, True), person("Bo", 9), ignored=True))
    store.add(result(person("Ann", 0, True), person("Bo", 9), finished=False))
    found = by_name(store)
    ann, bo = found["Ann"], found["Bo"]
    assert sorted(found) == ["Ann", "Bo", "Cy"]
    assert (ann.matches, ann.wins, ann.average_place, ann.points_per_round) == (3, 2, 1.5, None)
    assert (ann.best_match.value, bo.best_match.value) == (13, 40)
    assert statistics(store, "take5").head_to_head[bo.id] == (("Ann", 1, 2, 0),)


def test_every_change_flows_through_as_if_counted_afresh(store, ids, tmp_path):
    changes = [
        lambda: store.start(match_from("Annie Di\n 1 70")),
        lambda: store.players.merge(*(store.roster().named(name).id for name in ("Annie", "Ann"))),
        lambda: store.change(ids[0], lambda match: corrected(match, 1, 0, 50)),
        lambda: store.change(ids[3], lambda match: add_round(match, [0, 4])),
        lambda: store.delete(ids[1]),
    ]
    wins, earlier = [], statistics(store, "take5")
    for change in changes:
        change()
        assert statistics(store, "take5") == statistics(open_store(tmp_path), "take5")
        wins.append(by_name(store)["Ann"].wins)
    assert wins == [2, 3, 2, 3, 2]
    assert sorted(len(player.steps) for player in earlier.leaderboard) == [2, 3, 3]


def test_the_rating_is_what_openskill_gives():
    model, ratings = BradleyTerryPart(), Ratings()
    teams = [[model.rating()] for _player in "abc"]
    for ranks in ([1, 2, 3], [1, 1, 3], [3, 1, 2]):
        teams = model.rate(teams, ranks=ranks)
        ratings.rate("abc", ranks)
    assert list(map(ratings.of, "abc")) == [round(40 * team[0].mu) for team in teams]


@pytest.mark.parametrize("skill", [-0.7, 0, 0.7])
def test_equal_skill_gets_the_same_rating_at_any_table_size(skill):
    """Each size has its own player of this skill, among the same average regulars."""
    random, reached = Random(1), {2: [], 5: [], 10: []}
    for _club in range(100):
        ratings = Ratings()
        for size in [*reached] * 40:
            players = [f"at {size}", *random.sample("abcdefghijkl", size - 1)]
            form = [random.gauss(skill if seat == 0 else 0, 1) for seat in range(size)]
            ratings.rate(
                [[each] for each in players],
                [1 + sum(other > own for other in form) for own in form],
            )
        for size, found in reached.items():
            found.append(ratings.of(f"at {size}"))
    means = [mean(found) for found in reached.values()]
    assert max(means) - min(means) < 45
    assert all(abs(each - 1000 - 300 * skill) < 50 for each in means)
