"""A room in words, for any screen: its tables, and who is still playing."""

from typing import NamedTuple

from scorekeeper.games.parts import ROUNDS, TURNS
from scorekeeper.history.roster import Roster
from scorekeeper.history.standings.rankings import colour_of
from scorekeeper.i18n import _, join_names, ngettext, signed
from scorekeeper.match.outcome import rounds_played
from scorekeeper.match.scale import Scale
from scorekeeper.match.values import Match
from scorekeeper.ranking.wording import announce_leaders
from scorekeeper.tournaments.stages import MOST_NAMED, is_overtaken, table_label
from scorekeeper.tournaments.state import RoomState, TableState


class Sitter(NamedTuple):
    """One person at a table. `total` is empty until there is one."""

    player: str
    name: str
    colour: int
    total: str = ""
    winner: bool = False


class TableCard(NamedTuple):
    """One table, ready to draw. Once it has scores, its players are best first."""

    stage: int
    number: int
    name: str
    status: str
    playing: bool
    sitters: tuple[Sitter, ...]

    def spoken(self) -> str:
        people = ", ".join(f"{each.name} {each.total}".strip() for each in self.sitters)
        return f"{self.name}: {self.status}. {people}"


def count_players(count: int) -> str:
    return ngettext("{n} player", "{n} players", count).format(n=count)


def count_tables(count: int) -> str:
    return ngettext("{n} table", "{n} tables", count).format(n=count)


def open_round(match: Match) -> int:
    """The round that is being played, or 0 in a tally or on a sheet, which have none."""
    return rounds_played(match) + 1 if match.open_part.kind in (ROUNDS, TURNS) else 0


def _status(table: TableState) -> str:
    if not table.match_id:
        return count_players(len(table.players))
    if table.played is None:
        return _("Its match was deleted")
    if table.in_play:
        number = open_round(table.in_play)
        return _("Playing round {round}").format(round=number) if number else _("Playing")
    return _("Finished")


def table_card(state: RoomState, table: TableState, roster: Roster, scale: Scale) -> TableCard:
    sitters = [Sitter(p, state.entrants[p].name, colour_of(roster, p)) for p in table.players]
    if table.played and (table.finished or table.played.summary.rounds):
        sitters = [
            Sitter(
                line.player,
                line.name,
                colour_of(roster, line.player),
                "–" if line.total is None else signed(scale.shown(line.total)),
                line.winner,
            )
            for line in table.played.summary.lines
            if not line.left
        ]
    name, playing = state.room.table_name(table.number), table.in_play is not None
    return TableCard(table.stage, table.number, name, _status(table), playing, tuple(sitters))


def stage_name(state: RoomState) -> str:
    return state.room.stage_name(len(state.stages) - 1)


def leaders(state: RoomState) -> str:
    names = [row.entrant.name for row in state.standings if row.rank == 1]
    return announce_leaders(names, state.is_over)


def progress(state: RoomState) -> str:
    """What the room is waiting for, or who has won."""
    if state.is_over:
        return leaders(state) if state.has_results else _("Finished")
    if not state.begun:
        return _("Take your seats")
    if not (playing := state.still_playing):
        return _("All tables have finished")
    if len(playing) > MOST_NAMED:
        return _("{playing} tables are still playing").format(playing=len(playing))
    names = join_names([table_label(state.room, table) for table in playing])
    return _("Still playing: {tables}").format(tables=names)


def headline(state: RoomState) -> str:
    return progress(state) if state.is_over else f"{stage_name(state)} · {progress(state)}"


def _tie_at_the_cut(state: RoomState) -> list[str]:
    """Finalists and others who have the same rank."""
    seated = state.tables[0].players
    rows = [row for row in state.standings if not row.entrant.out]
    inside = {row.rank for row in rows if row.entrant.player in seated}
    level = inside & {row.rank for row in rows if row.entrant.player not in seated}
    return [row.entrant.name for row in rows if row.rank in level]


def whats_next(state: RoomState, player: str) -> str:
    """For someone who has no match to play just now."""
    if state.entrants[player].out:
        return _("You have dropped out. The host can bring you back.")
    if state.is_over or not state.has_next:
        return ""
    if state.next_is_final:
        return _("If you reach the final, your table will show here.")
    return _("Your next table will show here.")


def notices(state: RoomState) -> list[str]:
    """What the host should know before going on."""
    said = [
        _("{name} is playing at two tables. Take them out of one of the matches.").format(name=name)
        for name in state.names(state.seated_twice)
    ]
    if reopened := [t for t in state.still_playing if t.stage < len(state.stages) - 1]:
        tables = join_names([table_label(state.room, table) for table in reopened])
        said.append(
            _("Open again, and without points until it ends: {tables}").format(tables=tables)
        )
    if is_overtaken(state):
        said.append(_("The standings have changed since this stage was seated."))
    elif state.in_final and not state.begun and (level := _tie_at_the_cut(state)):
        message = _("{names} are level. The better average total takes the seat, unless you swap.")
        said.append(message.format(names=join_names(level)))
    return said
