"""What the guests of a room see beyond one table: where to sit, every table, and the standings."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from math import sqrt
from typing import Any

from scorekeeper.base.names import loose_key
from scorekeeper.guests.room import MatchSnapshot
from scorekeeper.guests.several_tables import RoomGuest, name_number
from scorekeeper.history.roster import Roster
from scorekeeper.history.standings.rankings import colour_of
from scorekeeper.history.tournaments import board
from scorekeeper.history.tournaments.standings import room_ranking
from scorekeeper.i18n import _, language
from scorekeeper.ranking.table import Ranking
from scorekeeper.tournaments.state import RoomState

# The big screen's text sizes in room.css, in tenths of a hundredth of the screen's height.
_SIZES = (13, 15, 18, 21, 25, 30, 36)
# Its column widths there, in ems. A line's rank and figure take some, and each letter the rest.
_WIDTHS, _BESIDE_A_NAME, _LETTER = (11, 13, 16), 5.6, 0.52
_FITS_ONE_LINE = 790


class Overview:
    """The room for the templates."""

    def __init__(self, state: RoomState, lobby: MatchSnapshot, roster: Roster) -> None:
        self.state, self.taken, self._scale, self._roster = state, lobby.seats, lobby.scale, roster
        self.stage, self.headline = board.stage_name(state), board.headline(state)

    @cached_property
    def ranking(self) -> Ranking:
        return room_ranking(self.state, self._roster)

    @cached_property
    def cards(self) -> list[board.TableCard]:
        state = self.state
        return [board.table_card(state, each, self._roster, self._scale) for each in state.tables]

    def person(self, player: str) -> board.Sitter:
        name = self.state.entrants[player].name
        return board.Sitter(player, name, colour_of(self._roster, player))

    def whats_next(self, player: str) -> str:
        return board.whats_next(self.state, player)

    @property
    def people(self) -> list[tuple[int, board.Sitter]]:
        people = sorted(map(self.person, self.state.entrants), key=lambda p: loose_key(p.name))
        return [(name_number(person.player), person) for person in people]

    @property
    def width(self) -> int:
        """The narrowest columns that hold the longest name. A name too long for any wraps."""
        longest = max(len(each.name) for each in self.state.entrants.values())
        return next((w for w in _WIDTHS if w >= _BESIDE_A_NAME + _LETTER * longest), _WIDTHS[-1])

    @property
    def size(self) -> int:
        """The largest text in which everything fits on a television."""
        lines = len(self.ranking.rows) + sum(3 + len(card.sitters) for card in self.cards)
        side = sqrt(lines * self.width)
        return max((size for size in _SIZES if size * side < _FITS_ONE_LINE), default=_SIZES[0])


@lru_cache(maxsize=8)
def _overview(state: RoomState, lobby: MatchSnapshot, roster: Roster, _language: str) -> Overview:
    """One for all the guests who read the same language."""
    return Overview(state, lobby, roster)


def room_view(
    guest: RoomGuest, shown: dict[str, Any], page: str, draw: Callable[..., str]
) -> dict[str, Any]:
    """The view of the guest's table with what the room adds, or else the room's own screen.

    `draw` renders a macro of room_parts.html.
    """
    state, lobby, *_rest = guest.room.layout
    shown = shown | {"version": max(shown["version"], lobby.version)}
    if state is None:
        return shown

    def part(name: str, *arguments: object) -> str:
        key = name, language(), *arguments
        if key not in lobby.drawn:
            overview = _overview(state, lobby, guest.room.store.read.roster(), language())
            lobby.drawn[key] = draw(name, overview, *arguments)
        return lobby.drawn[key]

    parts, player = shown["parts"], guest.player
    bare = {key: shown[key] for key in ("run", "version")} | {"match": state.room.id}
    if page == "WATCH":
        parts = {name: part(name) for name in ("headline", "big")}
        return bare | {"parts": parts, "said": board.headline(state)}
    if page == "SCORER":
        if "boxes" not in shown:
            return bare | {"parts": {"seats": part("scorer_waits", guest.scores)}}
        return shown | {"parts": parts | {"game": part("scored_table", guest.scores)}}
    if player not in state.entrants:
        return bare | {"parts": {"seats": part("names")}}
    table = state.table_of(player)
    if "boxes" not in shown or table is None:
        waiting = part("where_to_sit", player, guest.scores) + part("standings")
        return bare | {"parts": {"seats": waiting}, "said": board.headline(state)}
    parts = parts | {"me": parts["me"] + part("table_tag", table.number)}
    if table.finished:
        parts["idle"] = part("table_is_done", player)
    go = _("Your table has changed. Go to {table}.").format(
        table=state.room.table_name(table.number)
    )
    return shown | {"parts": parts, "place": {"table": table.number, "go": go}}
