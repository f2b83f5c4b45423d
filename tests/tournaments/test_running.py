"""Running several tables and a tournament, without a screen."""

from collections import Counter
from fractions import Fraction

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.catalog import all_games, find_game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.standings.ladders import night_ladder, tonight
from scorekeeper.history.standings.rankings import match_ranking
from scorekeeper.history.tournaments import running
from scorekeeper.history.tournaments.reading import after_change, rooms_in_progress
from scorekeeper.history.tournaments.standings import room_ranking
from scorekeeper.match.outcome import totals
from scorekeeper.match.scoring import correct_boxes, remove_round
from scorekeeper.match.seating import join, rematch
from scorekeeper.match.values import Score
from scorekeeper.paper.room_sheets import stage_sheets
from scorekeeper.tournaments import stages
from scorekeeper.tournaments.room import BY_STANDING, Plan
from tests.exchange.merging.devices import files, merge, rename
from tests.tournaments.evening import Evening, mixing_cost, people


def place_points(*seatings):
    points = Counter()
    for table in (table for seating in seatings for table in seating):
        for place, name in enumerate(sorted(table)):
            points[name] += Fraction(10 * (len(table) - 1 - place), len(table) - 1)
    return points


def correct(store, match, name, points):
    seat = next(seat.id for seat in match.seats if seat.name == name)
    store.change(match.id, lambda m: correct_boxes(m, 1, {seat: Score(points)}))


def refused(store, cause, action, *arguments):
    before = files(store)
    with pytest.raises(ScorekeeperError, match=cause):
        action(*arguments)
    assert files(store) == before


def test_a_tournament_adds_up_its_stages_and_the_final_orders_the_best(store):
    night = Evening(store, 14, 3, Plan(stages=2, final=4))
    first = night.start().play().seating
    second = night.seat_next().start().play().seating
    assert mixing_cost([first, second]) == 5
    assert {name: row[1] for name, row in night.standings.items()} == place_points(first, second)
    before = list(night.standings)
    assert night.seat_next().start().seating == [before[:4]]
    night.type_in(0, dict(zip(before[:4], (70, 50, 30, 30), strict=True)))
    after = night.standings
    assert [after[name][0] for name in before[:4]] == [4, 3, 1, 1]
    assert list(after)[4:] == before[4:]
    assert {name: row[1] for name, row in after.items()} == place_points(first, second)
    assert night.state.is_over
    refused(store, "just changed", night.seat_next)


def test_a_planned_mix_is_perfect_though_it_is_seated_stage_by_stage(store):
    night = Evening(store, 16, 4, Plan(stages=5))
    seatings = [night.start().play().seating]
    seatings += [night.seat_next().start().play().seating for _stage in range(4)]
    assert mixing_cost(seatings) == 0


def test_own_points_and_seating_by_standing(store):
    night = Evening(store, 12, 3, Plan(2, BY_STANDING, points=(7, 5, 3)))
    first = [sorted(table) for table in night.start().play().seating]
    assert [night.standings[name][1] for name in first[0]] == [7, 5, 3, 0]
    # Among those who are level, the fewest heads sit higher.
    order = [name for place in zip(*first, strict=True) for name in sorted(place)]
    assert night.seat_next().seating == [order[:4], order[4:8], order[8:]]


def test_a_correction_changes_the_standings_and_never_a_begun_stage(store):
    night = Evening(store, 12, 3, Plan(3, BY_STANDING)).start().play()
    old = night.store.load(night.state.table_of(night.player("P00")).match_id)
    night.seat_next()
    assert not stages.is_overtaken(night.state)
    correct(store, old, "P00", 40)
    assert stages.is_overtaken(night.state)
    night.change(stages.seat_again)
    seated = night.start().seating
    assert "P00" in seated[2]
    correct(store, old, "P00", 0)
    assert (night.standings["P00"], night.seating) == ((1, 10), seated)
    assert not stages.is_overtaken(night.state)
    refused(store, "has begun", night.change, stages.seat_again)


def test_no_next_stage_while_a_table_is_still_playing(store):
    night = Evening(store, plan=Plan()).start().play(0)
    night.change(lambda state: stages.name_table(state.room, 2, "Kitchen"))
    refused(store, "Still playing: Table 2 and Kitchen", night.seat_next)
    old = night.play(1, 2).match(0)
    night.seat_next()
    store.change(old.id, lambda match: remove_round(match, 1, match.rounds[0]))
    refused(store, r"Still playing: Table 1 \(Stage 1 of 3\)", night.start)


def test_many_tables_that_still_play_are_counted_and_not_named(store):
    refused(store, "4 tables are still playing", Evening(store, 8, 4).start().seat_next)


def test_a_double_tap_seats_and_starts_only_once(store):
    night = Evening(store).start()
    refused(store, "has begun", night.start)
    night.play().seat_next()
    refused(store, "just changed", night.change, stages.seat_next_stage, 1)
    assert len(store.summaries()) == 3


@pytest.mark.parametrize(
    ("game", "names", "tables", "plan", "cause"),
    [
        ("take5", people(5), 3, None, r"Too few players \(5\) to fill the tables \(3\)"),
        ("take5", people(21), 2, None, "A table of 11 is too large for"),
        ("take5", [*people(7), "p03"], 2, None, "P03 is listed twice"),
        ("take5", people(101), 20, None, "at most 100 players"),
        ("take5", people(60), 21, None, "from 1 to 20 tables"),
        ("take5", people(30), 5, Plan(final=11), "A table of 11 is too large"),
        ("take5", people(8), 2, Plan(points=(1, 2)), "No place can get more"),
        ("spades", people(8), 2, None, "played in teams"),
    ],
)
def test_a_room_that_cannot_be_is_refused_whole(store, game, names, tables, plan, cause):
    with pytest.raises(ScorekeeperError, match=cause):
        running.open_room(store, find_game(game), names, tables, plan=plan)
    assert not store.rooms.all()
    assert not store.roster().players()


def test_the_largest_room_starts_and_takes_nobody_more(store):
    night = Evening(store, 100, 20).start()
    assert [len(table) for table in night.seating] == [5] * 20
    refused(store, "at most 100 players", night.arrive, "One more")


def test_moving_and_swapping_before_the_start(store):
    night = Evening(store, 20, 2)
    one, other = night.seating[0][0], night.seating[1][0]
    refused(store, "A table of 11 is too large", night.move, one, 1)
    night.change(stages.swap, night.player(one), night.player(other))
    assert [table[0] for table in night.seating] == [other, one]
    night.arrive("P20")
    assert [len(table) for table in night.seating] == [7, 7, 7]


def test_a_table_that_was_emptied_does_not_start(store):
    night = Evening(store, 4, 2)
    night.move(night.seating[0][0], 1)
    refused(store, "Table 1: Too few players", night.start)


def test_a_move_leaves_no_trace_before_the_first_round_and_counts_once_after_it(store):
    night = Evening(store, 8, 2, Plan(1, points=(9, 7, 5, 3, 1)), rounds=2).start()
    mover = night.seating[0][0]
    night.move(mover, 1)
    assert [len(night.match(table).seats) for table in (0, 1)] == [3, 5]
    night.play().move(mover, 0, start=60)
    assert [len(table) for table in night.seating] == [4, 4]
    night.play()
    assert night.standings[mover][1] == 3


def test_a_latecomer_joins_the_smallest_table_that_still_plays(store):
    night = Evening(store, 11, 3, rounds=2).start().play()
    refused(store, "A starting total must be", night.arrive, "P11", -1)
    night.arrive("P11", 9)
    assert night.seating[2][-1] == "P11"
    assert totals(night.match(2))[3] == 9
    refused(store, "P11 is already here", night.arrive, "p11")
    night.play(0).arrive("P12")
    assert [len(table) for table in night.seating] == [4, 5, 4]
    night.play(1, 2).arrive("P13")
    assert night.state.names(night.state.unseated) == ["P13"]
    assert sum(map(len, night.seat_next().seating)) == 14


def test_a_drop_out_keeps_their_points_misses_the_final_and_may_return(store):
    night = Evening(store, 12, 3, Plan(2, final=3), rounds=2).start().play().play()
    night.seat_next().start().play().drop("P00")
    night.play()
    assert night.standings["P00"][1] == 10
    best = [name for name in night.standings if name != "P00"]
    assert night.seat_next().seating == [best[:3]]
    night.drop(best[0])
    assert night.seating == [best[1:4]]
    night.arrive("P00")
    assert night.player("P00") in night.state.room.playing


def test_a_latecomer_may_wait_and_is_not_ranked_before_playing(store):
    night = Evening(store, 8, 2, Plan()).start()
    night.arrive("P08", wait=True)
    assert [len(table) for table in night.play().seating] == [4, 4]
    assert len(room_ranking(night.state, store.roster()).rows) == 8
    assert sum(map(len, night.seat_next().seating)) == 9


def test_dropping_out_after_the_match_lets_it_count_and_can_be_taken_back(store):
    night = Evening(store, 8, 2, Plan())
    refused(store, "just changed", night.drop_later, "P00")
    seated = night.start().seating
    night.drop_later("P00")
    night.drop_later("P01")
    night.arrive("P01")
    assert night.seating == seated
    assert night.play().standings["P00"] == (1, 10)
    assert sorted(name for table in night.seat_next().seating for name in table) == people(8)[1:]


def test_a_rematch_goes_without_those_who_have_dropped_out(store):
    night = Evening(store, 6, 2).start()
    gone, *others = night.seating[0]
    night.drop_later(gone)
    old = night.play().match(0)
    running.follow_rematch(store, old.id, store.start(rematch(old)).id)
    assert night.seating[0] == others


def test_someone_who_is_moved_and_then_drops_out_comes_last_only_once(store):
    night = Evening(store, 8, 2, Plan(1, points=(9, 7, 5, 3, 1)), rounds=3).start().play()
    mover = night.seating[0][0]
    night.move(mover, 1, start=0)
    night.play().drop(mover)
    assert night.play().standings[mover][1] == 1


def test_a_stage_may_get_its_own_end_until_it_begins(store):
    night = Evening(store, 4, 2, Plan()).start().play()
    refused(store, "has begun", night.change, stages.change_end, EndRule(rounds=4))
    night.seat_next().change(stages.change_end, EndRule(rounds=4))
    state = night.start().state
    assert [state.end_at(stage[0]).rounds for stage in state.stages] == [1, 4]


def test_a_table_in_play_is_not_left_with_one_player(store):
    night = Evening(store, 4, 2).start()
    refused(store, "Table 1 would have too few", night.drop, night.seating[0][0])


def test_nobody_plays_at_two_tables(store):
    night = Evening(store, 9, 3).start().play(0)
    refused(store, "cannot sit at two tables", night.move, night.seating[0][0], 1)
    refused(store, "Table 1 has finished", night.move, night.seating[1][0], 0)
    name = night.seating[1][0]
    store.change(night.match(2).id, lambda match: join(match, name))
    assert night.state.names(night.state.seated_twice) == [name]


def test_someone_who_joins_on_the_match_screen_is_an_entrant_until_undone(store):
    night = Evening(store).start()
    match_id = night.match(0).id
    store.change(match_id, lambda match: join(match, "P50"))
    state = night.state
    assert "P50" in night.standings
    store.undo(match_id)
    assert len(after_change(store, state, match_id).entrants) == 12


def test_typed_results_can_be_typed_again_and_never_replace_rounds(store):
    night = Evening(store, 8, 2, Plan(1), rounds=2).start().play(1)
    a, b, c, d = night.seating[0]
    refused(store, "cannot score -1", night.type_in, 0, {a: -1, b: 2, c: 3, d: 4})
    refused(store, "at least two", night.type_in, 0, {a: 1, b: None, c: None, d: None})
    refused(store, "just changed", night.type_in, 0, {a: 1, b: 2})
    refused(store, "Rounds have been entered", night.type_in, 1, dict.fromkeys(night.seating[1], 1))
    night.type_in(0, {a: 70, b: 20, c: 20, d: None})
    assert [night.standings[name][1] * 3 for name in (a, b, c, d)] == [10, 25, 25, 0]
    night.type_in(0, {a: 7, b: 20, c: 21, d: 80})
    assert [night.standings[name][1] * 3 for name in (a, b, c, d)] == [30, 20, 10, 0]
    assert len(store.summaries()) == 2


def test_a_deleted_match_holds_nothing_up_and_its_result_can_be_typed(store):
    night = Evening(store, 4, 2).start().play(0)
    store.delete(night.match(1).id)
    assert not night.state.still_playing
    a, b = night.seating[1]
    night.type_in(1, {a: 3, b: 1})
    assert night.standings[b] == (1, 10)


@pytest.mark.parametrize(("plan", "matches"), [(None, 2), (Plan(), 1)])
def test_a_rematch_counts_only_without_a_plan(store, plan, matches):
    night = Evening(store, 4, 2, plan).start().play()
    old = night.match(0)
    running.follow_rematch(store, old.id, store.start(rematch(old)).id)
    assert len(night.state.room.stages[0].tables[0].matches) == matches


def test_renames_and_merges_reach_the_room(store):
    night = Evening(store, 8, 2)
    kept, gone = night.seating[0][0], night.seating[1][0]
    merge(store, gone, kept)
    rename(store, kept, "P77")
    seated = [name for table in night.start().seating for name in table]
    assert (len(seated), seated.count("P77")) == (7, 1)


def test_the_plan_can_change_but_not_behind_what_is_seated(store):
    night = Evening(store).start().play().seat_next()
    refused(store, "fewer stages", night.change, stages.change_plan, Plan(1))
    night.change(stages.change_plan, Plan(2, final=2))
    assert night.start().play().seat_next().state.in_final
    refused(store, "final is seated", night.change, stages.change_plan, Plan(3, final=2))
    night.change(stages.take_back_seating)
    night.change(stages.change_plan, Plan(3, final=2))


def test_a_room_is_in_progress_tonight_and_later_only_while_it_has_more_to_play(store, monkeypatch):
    done, planned = Evening(store).start().play(), Evening(store, plan=Plan()).start().play()
    assert [each.id for each in rooms_in_progress(store)] == [planned.id, done.id]
    monkeypatch.setattr("scorekeeper.history.tournaments.reading.tonight", lambda: "2999-01-01")
    assert [each.id for each in rooms_in_progress(store)] == [planned.id]


def test_somebody_who_is_moved_in_mid_match_counts_at_one_table_everywhere(store):
    night = Evening(store, 8, 2, rounds=2).start().play()
    mover, *others = night.seating[0]
    night.move(mover, 1, start=0)
    night.play()
    assert [night.standings[name][1] for name in sorted(others)] == [10, 5, 0]
    rungs = {rung.name: rung for rung in night_ladder(store, tonight()).rungs}
    assert [rungs[name].points for name in sorted(others)] == [10, 5, 0]
    assert rungs[mover].matches == 1
    assert len(match_ranking(night.match(0), store.roster()).rows) == 3


def test_a_stage_without_a_score_can_be_taken_back_and_started_again(store):
    night = Evening(store, 6, 2, Plan())
    seated = night.start().seating
    running.take_back_start(store, night.id)
    assert (night.state.begun, night.seating, store.summaries()) == (False, seated, ())
    night.start().play(0)
    refused(store, "A score has been entered", running.take_back_start, store, night.id)
    assert len(store.summaries()) == 2


def test_whoever_comes_back_returns_to_their_own_table_and_total(store):
    night = Evening(store, 9, 2, rounds=3).start().play()
    gone = night.seating[0][-1]
    night.drop(night.seating[1][0])
    night.drop(gone)
    night.arrive(gone)
    assert gone in night.seating[0]
    assert not night.match(0).seats[-1].catch_ups


def test_deleting_a_rematch_brings_back_the_finished_match(store):
    night = Evening(store, 4, 2).start().play()
    first = night.match(0)
    for _again in range(2):
        running.follow_rematch(store, first.id, store.start(rematch(first)).id)
        assert night.match(0).id != first.id
        store.delete(night.match(0).id)
        assert night.match(0).id == first.id


@pytest.mark.parametrize("game", [each.id for each in all_games(()) if not each.team_size])
def test_every_game_without_teams_can_be_seated_printed_and_typed_in(store, game):
    size = max(3, find_game(game).min_players)
    size = min(size, find_game(game).max_players)
    night = Evening(store, 2 * size, 2, game=game, rounds=0).start()
    assert stage_sheets(night.state, "a4").pdf
    for table, names in enumerate(night.seating):
        night.type_in(table, {name: 10 + at for at, name in enumerate(names)})
    assert sum(points for _rank, points in night.standings.values()) == 10 * size
