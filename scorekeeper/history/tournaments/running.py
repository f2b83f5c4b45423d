"""What the host does to a room. Each function checks first, and writes under one lock."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial, reduce
from secrets import token_hex

from scorekeeper.base.errors import ScorekeeperError, StaleChange
from scorekeeper.base.names import clean_name, tidy
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.standings.ladders import tonight
from scorekeeper.history.store import Store
from scorekeeper.history.tournaments.reading import room_state
from scorekeeper.history.trail import digest
from scorekeeper.i18n import _
from scorekeeper.match.drafts import for_seats
from scorekeeper.match.seating import come_back, join, leave, start_match
from scorekeeper.match.values import Match
from scorekeeper.tournaments import stages
from scorekeeper.tournaments.room import (
    ID_PREFIX,
    Entrant,
    Plan,
    Room,
    Table,
    at_two_tables,
    check_game,
    check_plan,
)
from scorekeeper.tournaments.state import RoomState, TableState
from scorekeeper.tournaments.tables import check_entrants, check_tables, clean_names, smallest_table


def _enrolled(store: Store, names: Sequence[str]) -> list[Entrant]:
    with store.players.edit() as roster:
        players = [roster.named(name) or roster.add(name) for name in names]
        for player in players:
            # Two names are one person when they have been merged.
            if players.count(player) > 1:
                raise at_two_tables(player.name)
    return [Entrant(player.id, player.name) for player in players]


def open_room(
    store: Store,
    game: Game,
    names: Sequence[str],
    tables: int,
    end: EndRule | None = None,
    plan: Plan | None = None,
    name: str = "",
) -> str:
    """Store a room with its first stage seated but not begun, and return its id."""
    names, name = clean_names(names), tidy(name) and clean_name(name)
    check_game(game)
    check_tables(len(names), tables, game)
    if plan:
        check_plan(plan, game)
    with store.folder.lock():
        room = Room(
            id=ID_PREFIX + token_hex(6),
            day=tonight(),
            game=replace(game, end=end or game.end),
            entrants=tuple(_enrolled(store, names)),
            name=name,
            plan=plan,
            usual_end=end is None,
        )
        store.rooms.save(stages.seat_first_stage(room, tables))
    return room.id


def change_room(store: Store, room_id: str, change: Callable[[RoomState], Room]) -> None:
    """Apply a change to the room as it is on disk now."""
    with store.folder.lock():
        state = room_state(store, room_id)
        if (room := change(state)) != state.room:
            store.rooms.save(room)


def new_match(state: RoomState, table: TableState) -> Match:
    room = state.room
    match = start_match(room.game, state.names(table.players), state.end_at(table))
    seats = (replace(seat, player=p) for seat, p in zip(match.seats, table.players, strict=True))
    # The same id each time, so that trying again after a crash leaves no second match behind.
    match_id = table.match_id or digest([room.id, table.stage, table.number, table.players])
    now = datetime.now().isoformat(timespec="seconds")
    return replace(match, id=match_id, seats=tuple(seats), date=now)


def start_stage(store: Store, room_id: str) -> None:
    """Give every table its match."""

    def start(state: RoomState) -> Room:
        stages.check_ready(state)
        room, matches = state.room, [new_match(state, table) for table in state.tables]
        store.add_missing(matches)
        for number, table in enumerate(room.stages[-1].tables):
            room = room.with_table(number, replace(table, matches=(matches[number].id,)))
        return replace(room, closed=False)

    change_room(store, room_id, start)


def take_back_start(store: Store, room_id: str) -> None:
    """The stage is a seating again, and its matches go. None of them may have a score."""
    with store.folder.lock():
        state = room_state(store, room_id)
        if not state.is_untouched:
            raise StaleChange(_("A score has been entered, so this stage stays."))
        tables = tuple(Table(table.players) for table in state.tables)
        store.rooms.save(state.room.with_stage(replace(state.room.stages[-1], tables=tables)))
        for match_id in (table.match_id for table in state.tables if table.played):
            store.delete(match_id)
            store.delete_for_good(match_id)


def follow_rematch(store: Store, match_id: str, rematch_id: str) -> None:
    """Without a plan, a table may play again while the others finish."""

    def follow(state: RoomState) -> Room:
        room = state.room
        for number, table in enumerate(room.stages[-1].tables):
            if state.tables[number].match_id == match_id:
                gone = {entrant.player for entrant in room.entrants if entrant.out}
                store.change(rematch_id, partial(_without_any, players=gone))
                return room.with_table(number, replace(table, matches=(*table.matches, rematch_id)))
        return room

    room = store.rooms.of_match(match_id)
    if room and room.day == tonight() and not (room.plan or room.closed):
        change_room(store, room.id, follow)


def _without(match: Match, player: str, moved: bool = False) -> Match:
    """Before the first round a seat goes without a trace, and later its player leaves."""
    seat = next(seat for seat in match.present if seat.player == player)
    if match.rounds:
        return leave(match, seat.id, moved)
    seats = tuple(each for each in match.seats if each.id != seat.id)
    deal = None if match.deal and match.deal.seat == seat.id else match.deal
    draft = for_seats(match.draft, {each.id for each in seats})
    return replace(match, seats=seats, deal=deal, draft=draft)


def _without_any(match: Match, players: set[str]) -> Match:
    """As it is, if too few would be left."""
    going = [seat.player for seat in match.present if seat.player in players]
    enough = len(match.present) - len(going) >= smallest_table(match.game)
    return reduce(_without, going, match) if enough else match


def _with(match: Match, entrant: Entrant, start: int | None) -> Match:
    if seat := next((seat for seat in match.seats if seat.player == entrant.player), None):
        return come_back(match, seat.id, start)
    match = join(match, entrant.name, match.game.start if start is None else start)
    return replace(
        match, seats=(*match.seats[:-1], replace(match.seats[-1], player=entrant.player))
    )


def _moved(store: Store, state: RoomState, player: str, to: int | None, start: int | None) -> Room:
    stages.check_move(state, player, to)
    here = state.table_of(player)
    # Joining comes first, since only it can still be refused.
    if to is not None and state.begun:
        entrant = state.entrants[player]
        store.change(state.tables[to].match_id, lambda match: _with(match, entrant, start))
    if here and here.in_play:
        store.change(here.match_id, lambda match: _without(match, player, to is not None))
    return stages.with_player_at(state.room, player, to)


def move(store: Store, room_id: str, player: str, to: int, start: int | None = None) -> None:
    """Seat someone at another table. In a match that has rounds they go on from `start`."""

    def change(state: RoomState) -> Room:
        if (here := state.table_of(player)) and here.number == to:
            return state.room
        return stages.with_out(_moved(store, state, player, to, start), player, out=False)

    change_room(store, room_id, change)


def drop_out(store: Store, room_id: str, player: str) -> None:
    """They leave their match, keep their points, and are not seated again."""

    def change(state: RoomState) -> Room:
        room = stages.with_out(_moved(store, state, player, None, None), player, out=True)
        if state.begun or not state.table_of(player):
            return room
        sizes = [len(table.players) for table in room.stages[-1].tables]
        if state.in_final or min(sizes) < smallest_table(room.game):
            return stages.seat_again(RoomState(room, state.played))
        return room

    change_room(store, room_id, change)


def drop_out_later(store: Store, room_id: str, player: str) -> None:
    """They finish their match, which counts, and are not seated again."""

    def change(state: RoomState) -> Room:
        if not (state.begun and state.table_of(player)):
            raise stages.moved_on()
        return stages.with_out(state.room, player, out=True)

    change_room(store, room_id, change)


def check_arrival(store: Store, state: RoomState, name: str) -> None:
    """Raises ScorekeeperError for a bad name, someone who is here already, or a full room."""
    known = store.roster().named(clean_name(name))
    if known and known.id in state.room.playing:
        raise ScorekeeperError(_("{name} is already here.").format(name=known.name))
    check_entrants(len(state.entrants) + (not known or known.id not in state.entrants))


def arrive(
    store: Store, room_id: str, name: str, start: int | None = None, wait: bool = False
) -> str:
    """A latecomer, or someone who comes back, joins the smallest table. Returns their player id.

    Where no table has a place, or if they `wait`, they are seated in the next stage.
    """
    name = clean_name(name)
    with store.folder.lock():
        state, known = room_state(store, room_id), store.roster().named(name)
        check_arrival(store, state, name)
        table = stages.table_to_join(state, known.id if known else "")
        table = None if wait and state.begun else table
        if table and table.in_play:
            # A wrong starting total must be refused before anybody is enrolled.
            _with(table.in_play, Entrant(known.id if known else "", name), start)
        (entrant,) = _enrolled(store, [name])
        entrants = state.entrants | {entrant.player: entrant}
        state = RoomState(replace(state.room, entrants=tuple(entrants.values())), state.played)
        room = state.room
        if table:
            room = _moved(store, state, entrant.player, table.number, start)
        elif not (state.begun or state.in_final):
            room = stages.seat_again(state)
        store.rooms.save(room)
    return entrant.player
