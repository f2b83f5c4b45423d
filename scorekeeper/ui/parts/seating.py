"""Putting a table together: a name field, known players as chips, and the seats in order."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from scorekeeper.formats.glyphs import glyph_warning, missing_glyphs
from scorekeeper.history.players import Player
from scorekeeper.i18n import _
from scorekeeper.play.namesakes import Namesake, namesakes
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import Game
from scorekeeper.rules.names import name_key, new_name
from scorekeeper.rules.seating import check_table_size
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import TARGET, chip, icon_button, wrapped
from scorekeeper.ui.kit.fields import Field
from scorekeeper.ui.kit.layout import badge, callout, card, column
from scorekeeper.ui.kit.text import spoken, text
from scorekeeper.ui.parts.namesake import namesake_note
from scorekeeper.ui.shell.messages import Action
from scorekeeper.ui.shell.session import Session, current_session

_MOST_CHIPS = 16
_RECENT_MATCHES = 200


class TableForm:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.names: list[str] = []
        self.field = Field()
        self.error = ""

    def seat(self, session: Session, typed: str) -> None:
        """Raises ScorekeeperError for an empty or repeated name, or a full table."""
        known = session.store.read.roster().named(typed)
        same = known and name_key(known.name) == name_key(typed)
        name = new_name(known.name if known and same else typed, self.names)
        if len(self.names) >= self.game.max_players:
            check_table_size(self.game, len(self.names) + 1)
        self.names.append(name)

    def seat_typed(self, session: Session) -> None:
        """Seat the name in the field, or each line of a pasted list."""
        lines = [line for line in self.field.value.splitlines() if line.strip()] or [""]
        while lines:
            self.field.value = "\n".join(lines)
            self.seat(session, lines.pop(0))
        self.field.value = ""

    def finish(self, session: Session, redraw: Callable[[], None]) -> bool:
        """Seat a name that is still in the field. False if the user must first see who that is."""
        if not self.field.value.strip():
            return True
        shown = namesakes(session.store.read.roster(), self.names)
        self.seat_typed(session)
        redraw()
        return set(namesakes(session.store.read.roster(), self.names)) <= set(shown)

    def use_known(self, namesake: Namesake) -> None:
        meant = (namesake.known if name == namesake.typed else name for name in self.names)
        self.names = list(dict.fromkeys(meant))


def known_players(session: Session, seated: Sequence[str]) -> list[Player]:
    """Those who could join, the most recent first."""
    recent: dict[str, int] = {}
    for summary in session.store.read.summaries()[:_RECENT_MATCHES]:
        for line in summary.lines:
            recent.setdefault(line.player, len(recent))
    taken = set(map(name_key, seated))
    free = [
        player
        for player in session.store.read.roster().players()
        if not player.archived and name_key(player.name) not in taken
    ]
    return sorted(free, key=lambda player: recent.get(player.id, len(recent)))[:_MOST_CHIPS]


def player_chips(players: Sequence[Player], pick: Callable[[str], object]) -> ft.Control:
    return wrapped(
        [
            chip(player.name, partial(pick, player.name), lead=badge(player.name, player.colour))
            for player in players
        ]
    )


def seat_row(
    name: str, colour: int, width: float, move_up: Action | None, *buttons: ft.Control
) -> ft.Control:
    up = icon_button(ft.Icons.ARROW_UPWARD, _("Move {name} up").format(name=name), move_up)
    room = width - 40 - TARGET * (1 + len(buttons))
    label = ft.Container(spoken(name, text(name, 17, bold=True, fit=room, lines=2)), expand=True)
    return ft.Row([badge(name, colour), ft.Container(width=10), label, up, *buttons], spacing=0)


def table_editor(form: TableForm, redraw: Callable[[], None], width: float) -> ft.Control:
    session = current_session()

    def changing(change: Callable[[], object]) -> None:
        form.error = ""
        try:
            change()
        except ScorekeeperError as error:
            form.error = str(error)
            session.device.announce(form.error)
        redraw()

    def add_typed() -> None:
        changing(lambda: form.seat_typed(session))

    def move_up(position: int) -> None:
        form.names.insert(position - 1, form.names.pop(position))

    def unseat(name: str) -> None:
        form.names = [each for each in form.names if each != name]

    roster = session.store.read.roster()
    rows, colours = [], roster.colours_for(form.names)
    for position, name in enumerate(form.names):
        remove = icon_button(
            ft.Icons.CLOSE,
            _("Remove {name}").format(name=name),
            partial(changing, partial(unseat, name)),
            theme.MUTED,
        )
        up = partial(changing, partial(move_up, position)) if position else None
        rows.append(seat_row(name, colours[position], width - 20, up, remove))
    known = known_players(session, form.names)
    missing = missing_glyphs("".join(form.names))
    name_field = form.field.draw(
        _("Player name"),
        on_submit=add_typed,
        error=form.error,
        repeats=True,
        autofocus=not known,
        expand=True,
    )
    add = icon_button(ft.Icons.PERSON_ADD_ALT, _("Add player"), add_typed, theme.ACCENT)
    return column(
        [
            ft.Row([name_field, add], spacing=4, vertical_alignment=ft.CrossAxisAlignment.START),
            *(
                namesake_note(each, partial(changing, partial(form.use_known, each)))
                for each in namesakes(roster, form.names)
            ),
            callout(glyph_warning(missing), warning=True) if missing else None,
            player_chips(known, lambda name: changing(lambda: form.seat(session, name)))
            if known
            else None,
            card(*rows, padding=8, spacing=0) if rows else None,
        ]
    )
