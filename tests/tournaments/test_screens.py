"""The host's screens of a room, followed without a browser, and its printed pages."""

import io
import re
from contextlib import closing

import pytest
from pypdf import PdfReader

from scorekeeper.games.catalog import find_game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.tournaments import board, running
from scorekeeper.history.tournaments.reading import has_ended, room_state
from scorekeeper.history.tournaments.standings import for_podium, room_ranking
from scorekeeper.match.given import add_round
from scorekeeper.match.seating import start_match
from scorekeeper.paper.room_sheets import stage_sheets
from scorekeeper.paper.standings import render_standings
from scorekeeper.tournaments.room import Plan
from scorekeeper.tournaments.stages import name_table
from tests.files import pdf_pages
from tests.remote import Remote
from tests.serving import wait_until
from tests.tournaments.evening import Evening, people


@pytest.fixture
def url(store, serve_app):
    return serve_app(store)


def test_a_night_without_a_plan_moves_swaps_plays_again_mixes_and_ends(store, url):
    night = Evening(store, 8, 2)
    with closing(Remote(url)) as host:
        host.tap("Several tables")
        host.tap("More tables")
        host.sees("3 tables")
        host.tap("More tables")
        host.sees("4 tables")
        host.tap("More tables")
        host.sees("Too few players (8) to fill the tables (5)")
        (one, _stays), (other, _too), *_rest = night.seating
        host.tap(one, "Swap with…")
        wait_until(lambda: "Sits at" not in host.text)
        host.tap(other)
        wait_until(lambda: night.seating[0][0] == other)
        host.tap("Start all tables")
        host.sees("4 tables are still playing")
        night.play()

    first = night.match(0).id
    with closing(Remote(f"{url}/match/{first}")) as host:
        host.tap("Rematch")
        wait_until(lambda: night.match(0).id != first)
        host.sees("Enter round")
        host.tap("Table 1 · Stage 1", "Mix the tables")
        host.sees("Still playing: Table 1. Finish there")
        night.play(0)
        host.tap("Mix the tables")
        host.sees("Stage 2 · Take your seats")
        host.tap("More", "End here")
        host.sees("Share picture")
        assert (len(night.state.stages), night.state.is_over) == (1, True)


def test_only_an_eleventh_player_brings_the_offer_of_several_tables(store, url):
    with store.players.edit() as roster:
        for name in people(11):
            roster.add(name)
    with closing(Remote(f"{url}/new")) as host:
        for name in people(10):
            host.tap(name)
            host.sees(f"Remove {name}")
        assert "several tables" not in host.text.lower()
        host.tap("P10", "Play at several tables")
        host.sees("11 players")
        host.tap("Seat the players")
        host.sees("Stage 1 · Take your seats")
    assert [len(table.players) for table in store.rooms.all()[0].stages[0].tables] == [6, 5]


def test_someone_with_one_table_meets_no_word_of_rooms(store, url):
    match = store.start(add_round(start_match(find_game("take5"), people(3)), [70, 1, 2]))
    for route in ("/", f"/match/{match.id}", "/history"):
        with closing(Remote(url + route)) as host:
            host.sees("P01")
            assert not re.search(r"(?i)tournament|tables|stage|\broom", host.text)


def test_an_eleventh_player_at_a_match_in_play_brings_the_offer_too(store, url):
    match = store.start(start_match(find_game("take5"), people(10), EndRule(rounds=3)))
    with closing(Remote(f"{url}/match/{match.id}/table")) as host:
        host.tap("Add player")
        host.sees("Take 5 is for 2 to 10 players, not 11.")
        host.tap("Play at several tables")
        host.sees("10 players")
        host.sees("Ends after 3 rounds")
        assert "not 11" not in host.text
        assert host.selected() == people(10)


def test_a_picture_shows_no_points_for_finalists_and_home_knows_the_end(store):
    night = Evening(store, 6, 2, Plan(1, final=2)).start().play().seat_next().start()
    assert not has_ended(store, night.state.room)
    state = night.play().state
    assert has_ended(store, state.room)
    rows = for_podium(state, room_ranking(state, store.roster())).rows
    assert [row.figure for row in rows] == ["", "", "5", "5", "0", "0"]


def test_a_returning_player_picks_a_total_and_a_deleted_room_comes_back(store, url):
    night = Evening(store, 8, 2, Plan(), rounds=3).start().play()
    night.drop(gone := max(night.seating[1]))
    with closing(Remote(f"{url}/room/{night.id}/players")) as host:
        host.tap(f"{gone}: Dropped out", "Come back")
        host.sees("Table 2 has begun")
        host.sees(f"Their own: {int(gone[1:])}")
        host.tap("0")
        host.sees(f"{gone}: Table 2")
        wait_until(lambda: "Starting total" not in host.text)
        host.tap("Back", "More", "Big screen")
        wait_until(lambda: "Seat the next stage" not in host.text)
        host.sees("Table 2: Playing round 2")
        host.tap("Back")
        host.sees("Seat the next stage")
        host.tap("More", "Delete")
        host.sees("Its matches stay")
        assert (store.rooms.all(), len(store.summaries())) == ((), 2)
        host.tap("Undo")
        wait_until(store.rooms.all)


def test_the_host_hears_of_a_tie_for_the_last_seat_of_the_final(store):
    night = Evening(store, 6, 3, Plan(1, final=2)).start().play().seat_next()
    winners = sorted(name for name, (rank, _points) in night.standings.items() if rank == 1)
    assert night.seating == [winners[:2]]
    (notice,) = board.notices(night.state)
    assert notice.startswith("{}, {} and {} are level".format(*winners))


def test_a_double_tap_seats_the_next_stage_and_does_not_start_it(store, url):
    night = Evening(store, 8, 2, Plan()).start().play()
    with closing(Remote(f"{url}/room/{night.id}")) as host:
        host.click(seat := host.button("Seat the next stage"))
        host.sees("Take your seats")
        host.click(seat)
        host.button("Start all tables")
        assert (len(night.state.stages), night.state.begun) == (2, False)
        host.tap("Start all tables")
        host.sees("Playing round 1")
        host.tap("More", "Take back the start")
        host.sees("Take your seats")
        wait_until(lambda: len(store.summaries()) == 2)


def test_a_room_is_set_up_with_house_rules_that_reach_its_matches_and_slips(store, url):
    game = find_game("farkle")
    rule = next(rule for rule in game.rules if len(rule.options) > 1)
    option = next(each for each in rule.options if each.value != rule.default)
    with store.players.edit() as roster:
        for name in people(4):
            roster.add(name)
    with closing(Remote(f"{url}/room")) as host:
        host.tap(*people(4), "Take 5", "Farkle", "House rules", option.name, "Done")
        host.tap("Seat the players", "Start all tables")
        host.sees("Playing round 1")
    state = room_state(store, store.rooms.all()[0].id)
    assert [table.in_play.game.chosen for table in state.tables] == [{rule.id: option.value}] * 2
    assert state.room.game.describe_rules()[0] in pages(state)[-1]


def pages(state, paper="a4"):
    return pdf_pages(stage_sheets(state, paper).pdf)


def test_the_largest_room_prints_its_seating_a_list_by_name_and_two_slips_a_page(store):
    night = Evening(store, 100, 20, Plan())
    night.change(lambda state: name_table(state.room, 1, "<b>Küche"))
    seating, by_name, *slips = pages(night.state, "letter")
    assert all(name in seating and name in by_name for name in people(100))
    assert len(slips) == 10
    assert "<b>Küche" in slips[0]
    for at, table in enumerate(night.seating):
        assert all(name in slips[at // 2] for name in table)


@pytest.mark.parametrize(("players", "slip_pages"), [(12, 1), (13, 2)])
def test_a_large_table_gets_a_whole_page_for_its_running_totals(store, players, slip_pages):
    room_id = running.open_room(store, find_game("take5"), people(players), 2)
    assert len(pages(room_state(store, room_id))[2:]) == slip_pages


def test_each_table_and_its_slip_get_the_usual_end_for_their_size(store):
    room_id = running.open_room(store, find_game("wizard"), people(7), 2)
    slips = pages(room_state(store, room_id))[-1]
    assert slips.index("Ends after 15 rounds") < slips.index("Ends after 20 rounds")
    running.start_stage(store, room_id)
    assert [t.in_play.game.end.rounds for t in room_state(store, room_id).tables] == [15, 20]


def test_the_printed_standings_show_everyone_with_their_points_match_by_match(store):
    night = Evening(store, 40, 8, Plan(2)).start().play().seat_next().start().play()
    pdf = render_standings(room_ranking(night.state, store.roster()), "a4").pdf
    first, second = (page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
    assert all(name in first + second for name in people(40))
    assert "1 P00 20 2 2 10 + 10" in " ".join(first.split())
