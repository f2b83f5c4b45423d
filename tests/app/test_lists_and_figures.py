"""What History and the statistics show, worked out without a screen."""

from dataclasses import replace

import pytest

from scorekeeper.app.parts.charts import told_apart
from scorekeeper.history.browsing import Browsing, has_many_games
from scorekeeper.history.search import Period, Search, years_played
from scorekeeper.history.standings.periods import statistics
from scorekeeper.history.standings.rankings import match_ranking
from scorekeeper.history.store import open_store
from scorekeeper.match.chat import result_text
from scorekeeper.ranking.leaderboard import leaderboard, mark_figure, rating_curve
from scorekeeper.ranking.stats.figures import ALL_GAMES
from tests.matches import match_from


@pytest.fixture
def store(tmp_path):
    return open_store(tmp_path)


def play(store, sheet, times=1, game="take5", **details):
    for _match in range(times):
        last = store.add(replace(match_from(sheet, game), **details))
    return last


def board(store, game="take5", count_down=False):
    return leaderboard(statistics(store, game, contested=True), lambda _player: 0, count_down)


def columns(store, game="take5"):
    return [each.key for each in board(store, game).columns]


def table(store, key, game="take5", count_down=False):
    rows = board(store, game, count_down).ranked_by(key).rows
    return [(row.rank, row.name, row.figures[key].text) for row in rows]


def test_four_matches_do_not_top_forty(store):
    play(store, "Ann Bob\n5 70", 25)
    play(store, "Ann Bob\n70 5", 11)
    play(store, "Ann Bob Gil\n70 20 0", 4)
    assert table(store, "rate") == [(1, "Ann", "63%"), (2, "Bob", "28%"), (None, "Gil", "100%")]
    assert table(store, "rating")[-1] == (None, "Gil", "–")
    for key in columns(store):
        assert table(store, key)[-1][:2] == (None, "Gil")


def test_columns_come_as_the_matches_can_fill_them(store):
    play(store, "Ann Bob\n5 70", 5)
    assert columns(store) == ["wins", "matches"]
    play(store, "Ann Bob\n5 70", 4)
    assert columns(store) == ["wins", "matches", "rate", "place", "round", "best"]
    play(store, "Ann Bob\n5 70")
    assert "rating" in columns(store)


def test_equal_figures_share_a_rank(store):
    play(store, "Ann Bob Cy\n5 5 70", 10)
    assert [row[:2] for row in table(store, "rating")] == [(1, "Ann"), (1, "Bob"), (3, "Cy")]
    assert [row[0] for row in table(store, "matches")] == [1, 1, 1]


def test_the_best_comes_first_in_the_games_own_direction(store):
    play(store, "Ann Bob\n5 70", 6)
    play(store, "Ann Bob\n90 200", 6, game="flip7")
    assert table(store, "round") == [(1, "Ann", "5"), (2, "Bob", "70")]
    assert table(store, "best", "flip7") == [(1, "Bob", "200"), (2, "Ann", "90")]


def test_best_and_worst_match_are_on_the_scale_of_the_screens(store):
    play(store, "Ann Bob\n5 40\n1 30", 6)
    play(store, "Ann Bob\n90 200", game="flip7")
    records = statistics(store, "take5").records
    assert [mark_figure(mark, True).text for mark in records] == ["60", "−4", "40", "6"]
    assert [mark_figure(mark, False).text for mark in records] == ["6", "70", "40", "6"]
    assert table(store, "best", count_down=True) == [(1, "Ann", "60"), (2, "Bob", "−4")]
    assert mark_figure(statistics(store, "flip7").records.best_match, True).text == "200"


def test_all_games_add_up_wins_but_no_points(store):
    play(store, "Ann Bob\n5 70", 5)
    play(store, "Ann Bob\n90 200", game="flip7")
    found = statistics(store, ALL_GAMES)
    assert table(store, "wins", ALL_GAMES) == [(1, "Ann", "5"), (2, "Bob", "1")]
    assert columns(store, ALL_GAMES) == ["wins", "matches", "rate", "place"]
    assert found.records.best_match is None and found.records.longest_streak.value == 5


def test_a_rating_is_drawn_from_the_tenth_match_and_rests_while_others_play(store):
    play(store, "Ann Bob\n5 70", 4)
    play(store, "Ann Bob\n70 5", 6)
    play(store, "Bob Cy\n5 70")
    play(store, "Ann Bob\n5 70")
    found = statistics(store, "take5")
    ann, cy = (found.player(store.roster().named(name).id) for name in ("Ann", "Cy"))
    tenth = ann.steps[9].rating
    # Her four lucky first matches are no peak.
    assert ann.steps[3].rating > 1000 > ann.rating > tenth
    assert ann.settled_ratings == [(10, tenth), (11, ann.rating)]
    assert rating_curve(ann, 12) == [(10, tenth), (11, tenth), (12, ann.rating)]
    assert rating_curve(cy, 12) == []


def test_a_match_of_the_small_hours_shows_the_date_of_its_night_everywhere(store):
    late = play(store, "Ann Bob\n5 70", date="2026-01-01T01:00:00")
    assert "2025-12-31" in match_ranking(late, store.roster()).about
    assert "2025-12-31" in result_text(late)


def test_a_filter_on_a_player_follows_a_merge(store):
    play(store, "Annie Bob\n5 70")
    play(store, "Ann Bob\n5 70")
    play(store, "Cy Bob\n5 70")
    annie, ann = (store.roster().named(name).id for name in ("Annie", "Ann"))
    browsing = Browsing(store)
    browsing.narrow(player=annie)
    assert len(browsing.found.matches) == 1
    store.players.merge(annie, ann)
    assert (browsing.search.player, len(browsing.found.matches)) == (ann, 2)


def test_matches_lie_under_their_nights_and_each_month_is_found(store):
    for date in ("2024-01-31T22:00:00", "2024-02-01T01:00:00", "2024-02-01T00:00:00"):
        play(store, "Ann Bob\n5 70", date=date)
    play(store, "Ann Bob\n5 70", 9, date="2023-11-05T20:00:00")
    play(store, "Ann Bob\n5 70")
    found = Browsing(store).found
    assert [(piece.day, piece.headed, len(piece.matches)) for piece in found.pieces] == [
        ("", True, 1),
        ("2024-02-01", True, 1),
        ("2024-01-31", True, 2),
        ("2023-11-05", True, 8),
        ("2023-11-05", False, 1),
    ]
    assert [piece.closes for piece in found.pieces] == [True, True, True, False, True]
    assert found.months() == {"2024-02": 1, "2024-01": 2, "2023-11": 3}


def test_beside_the_list_is_the_selected_match_until_it_goes(store):
    older, newer = play(store, "Ann Bob\n5 70"), play(store, "Cy Di\n5 70")
    play(store, "Ed Flo\n5 7")
    browsing = Browsing(store)
    assert browsing.shown_beside().id == newer.id
    browsing.select(older.id)
    assert browsing.shown_beside().id == older.id
    store.delete(older.id)
    assert browsing.shown_beside().id == newer.id


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("birthday", "late evening"),
        ("BIRTHDAY jan", "late"),
        ("2024-12-02", "late evening"),
        ("2024-12-03", "late"),
        ("Dec 2", "late evening"),
        ("Mon, 02 Dec 2024", "late evening"),
        ("Dec 3", "late"),
        ("Tue, Dec 3 jan", "late"),
        ("December", "later late evening"),
        ("december 2024 jan", "late"),
        ("Jan", "late"),
        ("January", "winter"),
        ("Dec 2023", ""),
    ],
)
def test_a_night_is_found_by_what_its_heading_says(store, words, found):
    play(store, "Ann Bob\n5 70", date="2024-01-20T20:00:00", place="winter")
    play(store, "Ann Bob\n5 70", date="2024-12-02T20:00:00", place="evening")
    play(store, "Jan Bob\n5 70", date="2024-12-03T01:00:00", place="late")
    play(store, "Ann Bob\n5 70", date="2024-12-21T20:00:00", place="later")
    browsing = Browsing(store)
    browsing.narrow(words=words)
    assert browsing.found is browsing.found
    store.calendar.name_night("2024-12-02", "Zoé’s birthday")
    assert [match.place for match in browsing.found.matches] == found.split()


def test_a_picked_day_shows_its_whole_night(store):
    for date in ("2024-12-02T20:00:00", "2024-12-03T01:00:00", "2024-12-03T19:00:00", None):
        play(store, "Ann Bob\n5 70", date=date)
    browsing = Browsing(store)
    browsing.narrow(period=Period("2024-12-02", "2024-12-02"))
    assert [match.date[11:16] for match in browsing.found.matches] == ["01:00", "20:00"]


def test_one_in_the_morning_of_new_year_is_in_the_old_year_everywhere(store):
    late = play(store, "Ann Bob\n5 70", date="2026-01-01T01:00:00")
    play(store, "Ann Bob\n5 70", date="2019-06-01T20:00:00")
    assert years_played(store.summaries()) == ["2025", "2019"]
    browsing = Browsing(store)
    for year, expected in (("2025", [late.id]), ("2026", [])):
        browsing.narrow(period=Period.of_year(year))
        assert [each.id for each in browsing.found.matches] == expected
        assert statistics(store, "take5", *Period.of_year(year)).matches == len(expected)


def test_a_merged_name_still_finds_the_player(store):
    play(store, "Nan Bob\n5 70")
    play(store, "Ann Bob\n5 70")
    play(store, "Cy Bob\n5 70")
    store.players.merge(*(store.roster().named(name).id for name in ("Nan", "Ann")))
    browsing = Browsing(store)
    browsing.narrow(words="nan")
    assert [each.winners for each in browsing.found.matches] == [["Ann"], ["Ann"]]


def test_a_games_list_of_plays_stays_with_its_game(store):
    play(store, "Ann Bob\n5 70")
    own = play(store, "Ann Bob\n90 200", game="flip7")
    browsing = Browsing(store, Search(game="flip7"))
    browsing.narrow(words="zzz")
    browsing.show_all()
    assert ([each.id for each in browsing.found.matches], browsing.filtered) == ([own.id], False)


def test_five_games_are_many(store):
    for game in ("take5", "flip7", "uno", "lama", "rummy"):
        assert not has_many_games(store.summaries())
        play(store, "Ann Bob", game=game)
    assert has_many_games(store.summaries())


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Alexandra Smith", "Alexandra Stone", "Bo"], ["Ale…Smith", "Ale…Stone", "Bo"]),
        (["Maximiliane", "Maximilian"], ["Max…ne", "Maximilian"]),
        (["Christopher", "Charlotte-Marie"], ["Christopher", "Charlotte-Marie"]),
    ],
)
def test_chart_labels_keep_what_tells_two_names_apart(names, labels):
    assert told_apart(names, 6) == labels
