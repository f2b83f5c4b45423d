"""Teams: one seat, and a result for each member."""

from dataclasses import replace
from random import Random

import pytest

import scorekeeper as sk
from scorekeeper.games.catalog import find_game
from scorekeeper.history.standings.periods import statistics
from scorekeeper.match.seating import join, rematch
from scorekeeper.match.summary import summarise
from scorekeeper.match.teams import draw_teams, people_of
from tests.results import logged, person


def played(sides=(["Ann", "Cy"], ["Bo", "Di"], "Ed"), points=(10, 30, 20)):
    return sk.add_round(sk.new_match(sides, end=sk.EndRule(rounds=1)), points)


def rows(summary):
    return [(each.name, each.total, each.rank, summary.team_of(each)) for each in summary.lines]


def test_a_team_has_one_standing_and_each_member_a_line():
    assert [each.name for each in sk.standings(played())] == ["Ann & Cy", "Ed", "Bo & Di"]
    summary = summarise(played())
    assert summary.winners == ["Ann", "Cy"]
    assert [side.name for side in summary.sides] == ["Ann & Cy", "Ed", "Bo & Di"]
    assert rows(summary) == [
        ("Ann", 10, 1, "Ann & Cy"),
        ("Cy", 10, 1, "Ann & Cy"),
        ("Ed", 20, 2, None),
        ("Bo", 30, 3, "Bo & Di"),
        ("Di", 30, 3, "Bo & Di"),
    ]


@pytest.mark.parametrize(
    ("sides", "message"),
    [
        ([["Ann", "Cy"], ["Bo", "ann"]], "ann cannot be in two teams"),
        ([["Ann", "Cy"], "Cy"], "Cy is already at the table"),
        ([["Ann", "Ann"], "Cy"], "Ann is already at the table"),
        ([["Ann", "Cy"], "Ann & Cy"], "Ann & Cy is already at the table"),
        ([[], "Cy"], "A team needs at least one player"),
        ([["Ann", ["Bo"]], "Cy"], "must be of type str"),
        ([["Ann", "Cy"]], "not 1"),
    ],
)
def test_wrong_teams_are_refused_by_name(sides, message):
    with pytest.raises(sk.ScorekeeperError, match=message):
        sk.new_match(sides)


def test_a_team_follows_renames_and_merges_into_its_rematch(store):
    match = store.start(played())
    store.start(sk.new_match(["Cyril", "Bo"]))
    with store.players.edit() as roster:
        roster.rename(roster.named("Ann").id, "A" * 40)
    named = store.roster().named
    store.players.merge(named("Cy").id, named("Cyril").id)
    again = store.start(rematch(store.load(match.id)))
    assert again.seats[0].name == "A" * 40 + " & Cyril"
    assert store.summaries()[-1].sides[0].name == again.seats[0].name
    assert len(store.roster().players()) == 5
    with pytest.raises(sk.ScorekeeperError, match="two people"):
        store.players.merge(named("Bo").id, named("Di").id)


def test_a_team_joins_late_and_is_enrolled(store):
    match = store.start(sk.new_match([["Ann", "Cy"], ["Bo", "Di"]]))
    match = store.change(match.id, lambda match: join(match, ["Ed", "Flo"]))
    assert len({person.player for person in people_of(match)} - {""}) == 6


def test_each_member_is_rated_as_one_player_would_be(store):
    store.start(played())
    store.start(played(("P", "Q", "R")))
    figures = statistics(store, "take5")
    by_name = {each.name: each for each in figures.leaderboard}
    for member, alone in {"Ann": "P", "Cy": "P", "Bo": "Q", "Di": "Q", "Ed": "R"}.items():
        one, other = by_name[member], by_name[alone]
        assert (one.rating, one.wins) == (other.rating, other.wins)
        assert [step.place for step in one.steps] == [step.place for step in other.steps]
    assert by_name["Ann"].rating > 1000
    assert {duel.name for duel in figures.head_to_head[by_name["Ann"].id]} == {"Bo", "Di", "Ed"}


def test_a_result_ranks_teams_and_not_people():
    seats = (
        person("Ann", 13.5, True, 1),
        person("Bo", 20, rank=3),
        person("Cy", None, True, 1),
        person("Di", 20, rank=3),
    )
    result = logged(game=find_game(), people=seats, teams=(1, 2, 1, 2))
    assert [row[:3] for row in rows(summarise(result))] == [
        ("Ann", 13.5, 1),
        ("Cy", 13.5, 1),
        ("Bo", 20, 2),
        ("Di", 20, 2),
    ]
    assert [seat.name for seat in rematch(result).seats] == ["Ann & Cy", "Bo & Di"]


def test_cooperative_and_solo_plays_count_wins_and_leave_the_rating(store):
    won = logged(game=find_game(), people=(person("Ann", winner=True), person("Bo", 3)))
    store.add(replace(won, logged=replace(won.logged, cooperative=True)))
    store.add(replace(won, seats=won.seats[:1]))
    ann, bo = statistics(store, "take5").leaderboard
    assert (ann.matches, ann.wins, ann.rating, ann.average_place) == (2, 2, 1000, None)
    assert (bo.matches, bo.wins, bo.rating) == (1, 0, 1000)


def test_a_play_with_two_anonymous_seats_has_a_rematch():
    nobody = person("?", anonymous=True)
    result = logged(game=find_game(), people=(nobody, person("Guest"), nobody))
    names = [seat.name for seat in rematch(result).seats]
    assert names == ["Guest (2)", "Guest", "Guest (3)"]


def test_lots_make_even_teams_that_vary():
    draws = {tuple(draw_teams(7, 3, Random(seed))) for seed in range(20)}
    assert len(draws) > 10
    assert {tuple(sorted(draw)) for draw in draws} == {(1, 1, 1, 2, 2, 3, 3)}
