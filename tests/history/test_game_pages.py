"""The Games tab, a game's page and a player's year, with every figure worked out here."""

from dataclasses import replace
from random import Random

import pytest

import scorekeeper as sk
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.catalog import find_game
from scorekeeper.history import game_pages
from scorekeeper.history.game_list import ANY_GAME
from scorekeeper.history.game_pages import game_of, game_report, played_games
from scorekeeper.history.own_games import merge_games, mergeable_with, save_own_game, similar_first
from scorekeeper.history.standings.periods import statistics
from scorekeeper.match.ending import begin_closing, end_now
from scorekeeper.match.outcome import outcome
from scorekeeper.match.seating import leave, start_match
from scorekeeper.ranking.stats.games import contests_in
from scorekeeper.ranking.stats.wording import length, play_facts, year_games, year_headline
from scorekeeper.ranking.stats.years import years_of
from tests.matches import match_from
from tests.pads import played_out
from tests.results import logged, person

ISLAND = replace(find_game("highest"), id="island", name="Island", help="")
DICE = {"id": "dice", "name": "Dice", "highest_wins": True, "end": {}}
SHEET = [{"id": "gold", "name": "Gold", "each": 2}, {"id": "debts", "name": "Debts", "each": -1}]


def together(won, names=("Ann", "Bo"), total=0, **details):
    people = [person(name, total, won) for name in names]
    return logged(ISLAND, people, True, cooperative=len(names) > 1, **details)


def entered(match, *rounds):
    for points in rounds:
        match = sk.add_round(match, points)
    return sk.end_match(match) if not outcome(match) else match


def report(store, game):
    return game_report(store, played_games(store)[game])


@pytest.fixture
def history(store):
    """Take 5 with a tie, a leaver and teams, and a co-operative game."""
    left = sk.add_round(leave(match_from("Ann Bo Cy\n 1 10 40"), 0), [20, 30])
    teams = sk.add_round(sk.new_match([["Ann", "Cy"], ["Bo", "Di"]]), [12, 70])
    store.catalog.add([ISLAND])
    for match, date, minutes in (
        (match_from("Ann Bo Cy\n 20 20 67"), "2024-06-01T20:00:00", 30),
        (left, "2025-03-01T20:00:00", 50),
        (teams, "2025-03-01T21:00:00", 0),
        (together(True), "2025-07-04T20:00:00", 90),
        (together(False), "2025-12-31T22:00:00", 100),
        (together(True, ["Ann"]), "2025-12-31T23:50:00", 0),
        (match_from("Ann Bo\n 70 25"), "2026-01-01T01:00:00", 45),
        (replace(match_from("Ann Bo\n 2 70"), ignored=True), "2026-02-01T20:00:00", 10),
        (match_from("Ann Bo\n 1 5"), "2026-03-01T20:00:00", 0),
    ):
        store.add(replace(match, date=date, minutes=minutes))


def test_a_games_page_has_its_plays_its_usual_win_its_record_and_who_wins(store, history):
    played, found = played_games(store)["take5"], report(store, "take5")
    assert (len(played.matches), played.minutes, played.last) == (4, 125, "2025-12-31")
    assert played.results == (0, 0)
    # The winners had 20, 30, 12 and 25. Ann's 1 is that of a leaver.
    assert found.usual == (20, True, 45)
    assert (found.record.value, found.record.name, found.record.night) == (
        *(12, "Ann & Cy"),
        "2025-03-01",
    )
    wins = {each.name: (each.wins, each.matches) for each in found.rivals.leaderboard}
    assert wins == {"Ann": (2, 4), "Bo": (3, 4), "Cy": (1, 3), "Di": (0, 1)}
    assert (found.rows, found.fields) == ([], {})


def test_a_cooperative_game_is_won_and_lost_and_has_no_record_of_0(store, history):
    played, found = played_games(store)["island"], report(store, "island")
    assert (len(played.matches), played.minutes, played.results) == (3, 190, (2, 1))
    assert (found.usual, found.record, found.rivals.matches) == ((None, False, None), None, 0)
    assert play_facts(played) == "3 plays · Wed 31 Dec 2025"
    for total in (21, 18, 25, 19, 23):
        store.add(together(True, total=total))
    assert play_facts(played_games(store)["island"]).startswith("8 plays · 88% won")
    found = report(store, "island")
    assert (found.usual.score, found.record.value, found.record.name) == (21, 25, "Ann & Bo")
    assert contests_in(store.summaries()) == ({"take5": "Take 5"}, "take5", 4)


def test_playing_alone_for_the_score_is_neither_won_nor_lost(store):
    store.add(together(False, ["Ann"], total=40))
    store.add(played_out(start_match(find_game("yahtzee"), ["Ann"]), Random(1)))
    assert [each.results.plays for each in played_games(store).values()] == [0, 0]


def test_statistics_open_on_all_games_unless_one_is_half_of_the_matches(store):
    for game in ("uno", "flip7", "lama"):
        store.add(sk.end_match(match_from("Ann Bo\n 0 10", game)))
    assert contests_in(store.summaries()).main == ""
    store.add(sk.end_match(match_from("Ann Bo\n 0 10", "uno")))
    assert contests_in(store.summaries()).main == "uno"


def test_the_list_is_sorted_searched_and_keeps_a_deleted_game(store, history):
    def ids(listed):
        return [each.id for each in listed]

    store.add(together(True, date="2026-05-01"))
    store.add(replace(match_from("Ann Bo\n 70 25"), date="2020-01-01"))
    orders = (game_pages.MOST_PLAYED, game_pages.LAST_PLAYED, game_pages.BY_NAME)
    assert [ids(game_pages.in_order(store, each))[0] for each in orders] == [
        *("take5", "island", "island")
    ]
    rest = ids(game_pages.not_played(store))
    assert set(rest) == {game.id for game in store.games()} - {"take5", "island", *ANY_GAME}
    assert ids(game_pages.search_games(store, "6 nimmt"))[0] == "take5"
    store.catalog.delete("island")
    assert ids(game_pages.search_games(store, "ISL")) == ["island"]
    assert game_of(store, "island").name == "Island"
    with pytest.raises(ScorekeeperError, match="no game “nope”"):
        game_of(store, "nope")


def test_points_come_from_the_rows_of_a_sheet(store):
    game = {**DICE, "parts": [{"kind": "sheet", "fields": SHEET}]}
    for sheets in (
        [{"gold": 10, "debts": 2}, {"gold": 4, "debts": 0}],
        [{"gold": 5, "debts": 1}, {"gold": 7, "debts": 5}],
    ):
        store.add(entered(sk.new_match(["Ann", "Bo"], game), sheets))
    # The second match is a tie on 9, so three of the four sheets won.
    assert report(store, "dice").rows == [("Gold", 13, 44 / 3), ("Debts", -2, -8 / 3)]
    assert {each.points_per_round for each in statistics(store, "dice").leaderboard} == {None}


def test_a_tally_has_totals_and_rows_but_no_rounds(store):
    game = {**DICE, "parts": [{"kind": "tally"}, {"kind": "sheet", "fields": SHEET}]}
    match = sk.new_match(["Ann", "Bo"], game)
    for name, points in (("Ann", 8), ("Ann", 4), ("Bo", 2)):
        match = sk.add_points(match, name, points)
    store.add(entered(begin_closing(match), [{"gold": 3, "debts": 0}, {"gold": 1, "debts": 0}]))
    assert report(store, "dice").rows == [("During play", 7, 12), ("Gold", 4, 6)]
    best, worst, worst_round, _streak = (found := statistics(store, "dice")).records
    assert (best.value, worst.value, worst_round) == (18, 4, None)
    assert {each.points_per_round for each in found.leaderboard} == {None}


def test_turns_have_an_average_but_no_worst_round(store):
    match = sk.new_match(["Ann", "Bo"], {**DICE, "parts": [{"kind": "turns"}]})
    for name, points in (("Ann", 30), ("Bo", 0), ("Ann", 20)):
        match = sk.add_points(match, name, points)
    store.add(sk.end_match(match))
    found = statistics(store, "dice")
    assert [each.points_per_round for each in found.leaderboard] == [25, 0]
    assert (found.in_turns, found.records.worst_round) == (True, None)
    assert found.records.worst_match.name == "Bo"


def test_points_come_from_the_bids(store):
    def hand(*pairs):
        return [{"bid": bid, "tricks": tricks} for bid, tricks in pairs]

    match = sk.new_match(["Ann", "Bo", "Cy"], "wizard")
    store.add(entered(match, hand((0, 0), (1, 1), (1, 0)), hand((0, 1), (0, 0), (2, 1))))
    assert report(store, "wizard").fields == {"Bid": [("0", 3, 10), ("1", 2, 10), ("2", 1, -10)]}


def test_rare_high_bids_share_a_row(store):
    match = sk.new_match(["Ann", "Bo", "Cy"], "wizard")
    nothing = {"bid": 0, "tricks": 0}
    hands = [[{"bid": cards, "tricks": cards}, nothing, nothing] for cards in range(1, 10)]
    store.add(entered(match, *hands))
    *low, high = report(store, "wizard").fields["Bid"]
    assert ([each.name for each in low], high) == (list("01234"), ("5+", 5, 90))


def test_partners_bid_together_and_share_their_records(store):
    def side(*pairs):
        return [{"bid": bid, "tricks": tricks} for bid, tricks in pairs]

    match = sk.new_match([["Ann", "Cy"], ["Bo", "Di"]], "spades")
    store.add(entered(match, [side((3, 4), (4, 4)), side((2, 2), (4, 3))]))
    assert report(store, "spades").fields == {"Bid": [("6", 1, -60), ("7", 1, 71)]}
    names = [mark.name for mark in statistics(store, "spades").records]
    assert names == ["Ann & Cy", "Bo & Di", "Bo & Di", "Ann & Cy"]


def test_where_phases_decide_the_winner_never_has_the_worst_match(store):
    rounds = [{"points": 50, "made": True}, {"points": 5}, {"points": 20}]
    store.add(entered(sk.new_match(["Ann", "Bo", "Cy"], "phase10"), rounds))
    best, worst, *_others = statistics(store, "phase10").records
    assert (best.name, best.value, worst.name, worst.value) == ("Ann", 50, "Cy", 20)


def test_a_year_is_its_nights(store, history):
    years = years_of(store.summaries(), store.roster().named("Ann").id)
    assert list(years) == ["2025", "2024"]
    year = years["2025"]
    assert (year.plays, year.minutes, year.games, year.new_games) == (6, 285, 2, 1)
    assert [each[1:] for each in year.favourites] == [("Take 5", 3), ("Island", 3)]
    assert [each[1:] for each in year.company] == [("Bo", 5), ("Cy", 2)]
    assert year.months == (0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 0, 3)
    assert (year_headline(year), year_games(year)) == ("6 plays · 5 h", "2 games, 1 of them new")
    first = years["2024"]
    assert (first.new_games, first.favourites, first.company) == (None, (), ())
    assert (year_headline(first), year_games(first)) == ("1 play · 30 min", "")


def test_a_game_played_at_an_unknown_time_is_never_new(store, history):
    store.add(together(True))
    assert years_of(store.summaries(), store.roster().named("Ann").id)["2025"].new_games == 0


def test_lengths_are_minutes_and_then_hours():
    assert list(map(length, (0, 119, 149, 150))) == ["", "119 min", "2 h", "3 h"]


def test_a_role_has_its_plays_its_wins_and_its_average(store):
    def play(*people, **details):
        store.add(logged(ISLAND, people, True, **details))

    play(person("Ann", 30, True, role="Cats"), person("Bo", 20, role="Birds"))
    assert report(store, "island").roles == []
    play(
        person("Ann", 25, True, role="Birds"), person("Bo", 25, True, role="Cats"), person("Cy", 1)
    )
    wolves = [person(name, 11, role="Cats") for name in ("Ann", "Cy")]
    play(*wolves, person("Bo", 12, True, role="Mice"), teams=(1, 1, 0))
    assert report(store, "island").roles == [
        *(("Cats", 3, 2, 22), ("Birds", 2, 1, 22.5), ("Mice", 1, 1, 12))
    ]
    assert report(store, "island").variants == []


def test_a_cooperative_game_is_won_and_lost_by_variant(store):
    for won, variant in ((True, "Easy"), (True, "Easy"), (False, "Easy"), (False, "Hard")):
        store.add(together(won, variant=variant))
    store.add(together(True, date="2020-01-01"))
    assert report(store, "island").variants == [
        *(("Easy", 3, 2, None), ("Hard", 1, 0, None), ("No variant", 1, 1, None))
    ]


def test_a_game_keeps_its_rows_when_a_plain_one_is_merged_into_it(store):
    closing = begin_closing(sk.add_points(sk.new_match(["Ann", "Bo"], "carcassonne"), "Ann", 4))
    store.add(
        sk.add_round(
            closing, [{"roads": 0, "cities": 2, "monasteries": 0, "farms": n} for n in (9, 3)]
        )
    )
    rows = [each.name for each in report(store, "carcassonne").rows]
    plain = save_own_game(store, find_game("highest"), "Carcasonne (old)", None)
    store.start(end_now(sk.add_round(start_match(plain, ["Ann", "Bo"]), [5, 7])))

    offered = [game.id for game in similar_first(mergeable_with(store, plain), plain)]
    assert offered[0] == "carcassonne" and set(ANY_GAME).isdisjoint(offered)
    merge_games(store, plain, find_game("carcassonne"))
    assert [each.name for each in report(store, "carcassonne").rows] == rows != []
