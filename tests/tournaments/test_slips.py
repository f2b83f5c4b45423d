"""Typing in a table's result from its slip."""

from contextlib import closing, contextmanager
from dataclasses import replace

import psutil
import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.tournaments import slips
from scorekeeper.match.logged import as_listed, with_result
from scorekeeper.match.values import Logged, Score
from scorekeeper.tournaments.room import Plan
from scorekeeper.tournaments.stages import change_end
from tests.remote import Remote
from tests.serving import Server, wait_until
from tests.tournaments.evening import Evening


def doubts(night, *totals):
    state = night.state
    return slips.doubts(state, 0, 0, dict(zip(state.tables[0].players, totals, strict=True)))


@pytest.mark.parametrize(
    ("end", "totals", "doubt"),
    [
        (EndRule(66), (67, 20, None), ""),
        (EndRule(66), (66, 20, None), "Nobody has reached the end. Ends at 67 or more."),
        (EndRule(66), (237, 20, 3), ""),
        (EndRule(66), (238, 20, 3), "The total of {} is more than this match can give."),
        (EndRule(66, rounds=2), (30, 20, 3), ""),
        (EndRule(rounds=2), (342, 0, 0), ""),
        (EndRule(rounds=2), (343, 0, 0), "The total of {} is more than this match can give."),
        (EndRule(), (900, 20, 3), ""),
    ],
)
def test_totals_that_do_not_fit_the_end_rule_raise_a_doubt(store, end, totals, doubt):
    night = Evening(store, 6, 2)
    night.change(change_end, end)
    first = night.start().seating[0][0]
    assert doubts(night, *totals) == [doubt.format(first)] * bool(doubt)


def test_the_host_hears_before_a_result_replaces_a_score_being_entered(store):
    night = Evening(store, 4, 2).start()
    store.change(
        night.match(0).id, lambda m: replace(m, draft=replace(m.draft, scores={0: Score(3)}))
    )
    assert doubts(night, 1, 2) == [
        "Somebody has entered a score at this table. The result replaces it."
    ]


def test_a_play_off_breaks_a_tie_for_first_and_nothing_else(store):
    night = Evening(store, 6, 2).start()
    a, b, c = night.seating[0]
    for winner, points in (("", [7.5, 7.5, 0]), (b, [5, 10, 0]), (c, [7.5, 7.5, 0])):
        night.type_in(0, {a: 9, b: 9, c: 30}, winner=winner)
        assert [night.standings[name][1] for name in (a, b, c)] == points


def test_in_a_game_of_phases_anyone_with_a_total_may_have_won(store):
    night = Evening(store, 6, 2, game="phase10")
    night.change(change_end, EndRule(phases=10))
    a, b, c = night.start().seating[0]
    night.type_in(0, {a: 50, b: 90, c: None}, winner=b)
    assert [night.standings[name][1] for name in (a, b, c)] == [5, 10, 0]
    night.type_in(0, {a: 50, b: 90, c: None}, winner=c)
    assert [night.standings[name][1] for name in (a, b, c)] == [10, 5, 0]


def test_a_typed_result_or_a_deleted_match_gives_way_to_a_fresh_match(store):
    night = Evening(store, 4, 2, Plan()).start()
    before = [night.match(table) for table in (0, 1)]
    night.type_in(0, dict.fromkeys(night.seating[0], 5))
    store.delete(before[1].id)
    for table, old in enumerate(before):
        slips.reopen_table(store, night.id, 0, table)
        assert night.match(table).seats == old.seats
        assert (night.match(table).id, night.match(table).game) == (old.id, old.game)
        with pytest.raises(ScorekeeperError, match="just changed"):
            slips.reopen_table(store, night.id, 0, table)
    with pytest.raises(ScorekeeperError, match="Rounds have been entered"):
        slips.reopen_table(store, night.play().id, 0, 0)


def test_the_form_counts_up_like_the_slip_and_keeps_a_result_that_is_taken_back(store, serve_app):
    store.change_settings(lambda settings: replace(settings, count_down=True))
    night = Evening(store, 4, 2, Plan()).start()
    a, b = night.seating[0]
    night.type_in(0, {a: 71, b: 23})
    url = serve_app(store)
    with closing(Remote(url)) as host:
        host.tap("Tournament", "Change the result")
        host.sees("counted up as on the slip")
        host.sees(f"{a}: 71")
        host.sees(f"{b}: 23")
        host.tap("This table is still playing")
        wait_until(lambda: "Change the result" not in host.text and "slip" not in host.text)
        assert len(night.state.still_playing) == 2
        host.tap("Type in the result: Table 1", "Next", "Save the result")
        wait_until(lambda: night.standings[b] == (1, 10))


@contextmanager
def asked_about_a_tie(store):
    night = Evening(store, 6, 2, Plan()).start()
    a, b, c = night.seating[0]
    night.type_in(0, {a: 9, b: 9, c: None})
    with Server(store.folder.path) as server, closing(Remote(server.url)) as host:
        host.tap("Tournament", "Change the result", "Next", "Next", "Save the result")
        host.sees("First place is tied")
        yield night, b, server, host


def test_the_form_asks_about_a_tie_before_it_saves_and_remembers_the_play_off(store):
    with asked_about_a_tie(store) as (night, b, _server, host):
        host.tap(b, "Save anyway")
        wait_until(lambda: night.standings[b] == (1, 10) and "is tied" not in host.text)
        host.tap("Change the result", "Next", "Next", "Save the result")
        host.sees("First place is tied")
        assert b in host.selected()


def test_a_winner_who_is_picked_just_before_save_is_saved(store):
    with asked_about_a_tie(store) as (night, b, server, host):
        taps = host.button(b), host.button("Save anyway")
        # Both taps are there before the server can draw the first.
        process = psutil.Process(server.process.pid)
        process.suspend()
        for control in taps:
            host.click(control)
        process.resume()
        wait_until(lambda: night.standings[b] == (1, 10), 10)


def test_totals_that_are_typed_faster_than_they_are_drawn_lose_no_digit(store):
    night = Evening(store, 10, 2, Plan()).start()
    with Server(store.folder.path) as server, closing(Remote(server.url)) as host:
        host.tap("Tournament", "Type in the result: Table 1")
        keys = {key: host.button(key) for key in (*"1234567", "Next")}
        process = psutil.Process(server.process.pid)
        process.suspend()
        for total in "31", "12", "23", "67":
            for key in (*total, "Next"):
                host.click(keys[key])
        for key in "45":
            host.click(keys[key])
        process.resume()
        host.tap("Save the result")
        wait_until(lambda: night.match(0).logged)
    assert [seat.total for seat in night.match(0).seats] == [31, 12, 23, 67, 45]


def test_a_double_tap_on_save_does_not_answer_the_question_about_a_tie(store, serve_app):
    night = Evening(store, 4, 2, Plan()).start()
    url = serve_app(store)
    with closing(Remote(url)) as host:
        host.tap("Tournament", "Type in the result: Table 1", "9", "Next", "9")
        save = host.button("Save the result")
        host.click(save)
        host.click(save)
        host.sees("First place is tied")
        host.button("Save the result")
        assert not night.match(0).logged


def test_somebody_without_a_total_has_dropped_out_until_they_get_one(store):
    night = Evening(store, 8, 2, Plan()).start().play(1)
    *others, leaver = night.seating[0]
    totals = dict(zip(others, (1, 2, 3), strict=True))
    night.type_in(0, totals | {leaver: None})
    night.type_in(0, totals | {leaver: 4})
    assert len(night.state.room.playing) == 8
    night.type_in(0, totals | {leaver: None})
    assert night.standings[leaver][1] == 0
    assert all(leaver not in table for table in night.seat_next().seating)


def test_a_typed_result_that_is_edited_into_teams_keeps_its_people_at_the_table(store):
    night = Evening(store, 6, 2).start()
    night.type_in(0, dict(zip(night.seating[0], (9, 9, 70), strict=True)))
    table = night.state.tables[0]
    typed = store.load(table.match_id)
    store.edit_result(typed, with_result(typed, as_listed(typed), Logged(False, teams=(1, 1, 0))))
    assert night.state.tables[0].players == table.players
