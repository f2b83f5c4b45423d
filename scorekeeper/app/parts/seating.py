"""Putting a table together: a name field, the known players, and the seats in order."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import TARGET, chip, icon_button, menu_row, tappable, wrapped
from scorekeeper.app.kit.fields import TextInput
from scorekeeper.app.kit.layout import badge, callout, column, grid
from scorekeeper.app.kit.text import scaled, spoken, text
from scorekeeper.app.parts.namesake import namesake_note
from scorekeeper.app.parts.seat_list import seat_list
from scorekeeper.app.shell.components import component
from scorekeeper.app.shell.hooks import use_kept, use_redraw, use_signal
from scorekeeper.app.shell.messages import Action
from scorekeeper.app.shell.session import Session, current_session
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import loose_key, name_key
from scorekeeper.base.signal import Signal
from scorekeeper.games.definition import Game
from scorekeeper.history.lineup import Lineup, last_play, recent_players
from scorekeeper.history.namesakes import namesakes
from scorekeeper.history.player_documents import Player
from scorekeeper.history.roster import Roster
from scorekeeper.i18n import _
from scorekeeper.paper.glyphs import glyph_warning, missing_glyphs

_MOST_CHIPS = 16
_FACE_WIDTH = 72
_FACE_ROWS = 3
_MORE_ROWS = 8
# On a screen as low as this, more known players than one row holds push the seats out of view.
_LOW_SCREEN, _ONE_ROW = 740, 4


class TableForm(Lineup):
    """A line-up on a screen, with the name that is being typed and why it was refused."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.field = TextInput()
        self.error = ""
        self.typed = Signal()
        # Kept here, since a note that appears above the known players draws them afresh.
        self.face_rows = _FACE_ROWS

    def seat_typed(self, session: Session) -> None:
        """Seat the name in the field, or each line of a pasted list."""
        lines = [line for line in self.field.value.splitlines() if line.strip()] or [""]
        while lines:
            self.field.value = "\n".join(lines)
            self.seat(session.store.read.roster(), lines.pop(0))
        self.field.value = ""

    def toggle(self, roster: Roster, name: str) -> None:
        if name in self.names:
            self.unseat(name)
        else:
            self.seat(roster, name)

    def attempt(self, redraw: Callable[[], None], change: Callable[[], object]) -> None:
        """Make a change, or show under the name field why it was refused."""
        self.error = ""
        try:
            change()
        except ScorekeeperError as error:
            self.error = str(error)
            current_session().device.announce(self.error)
        redraw()

    def finish(self, session: Session, redraw: Callable[[], None]) -> bool:
        """Seat a name that is still in the field. False if the user must first see who that is."""
        if not self.field.value.strip():
            return True
        shown = namesakes(session.store.read.roster(), self.names)
        try:
            self.seat_typed(session)
        finally:
            redraw()
        return set(namesakes(session.store.read.roster(), self.names)) <= set(shown)


def known_players(session: Session, seated: Sequence[str]) -> list[Player]:
    """Those who could join, the most recent first."""
    store, taken = session.store.read, set(map(name_key, seated))
    known = recent_players(store.roster(), store.summaries())
    return [player for player in known if name_key(player.name) not in taken][:_MOST_CHIPS]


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
    """The people above their seats, for a narrow screen."""
    return column([people_picker(form, redraw, width), seats(form, redraw, width)])


def seats(form: TableForm, redraw: Callable[[], None], width: float) -> ft.Control | None:
    """Those who are seated. While nobody is, it offers those of the last play."""
    store = current_session().store.read

    def changed() -> None:
        form.error = ""
        redraw()

    if form.names:
        return seat_list(form, changed, width)
    if not (last := last_play(store.summaries())):
        return None

    def same_again() -> None:
        form.seat_again(store.load(last.id))
        changed()

    names = sorted(line.name for line in last.lines if line.player and not line.left)
    return menu_row(
        ft.Icons.HISTORY, _("Same players as last time"), same_again, ", ".join(names), "card"
    )


def seats_in_view(form: TableForm, main_button: ft.Control) -> ft.Control:
    """The main button, under the order of the seats wherever their list is likely out of view."""
    session = current_session()
    look, known = session.look, len(session.store.read.roster().players())
    if look.wide or look.landscape or look.height >= _LOW_SCREEN or known <= _ONE_ROW:
        return main_button
    order = _("Seats: {names}").format(names=", ".join(form.names))
    line = spoken(order, text(order, 14, color=theme.MUTED, cap=1.2, lines=2))
    line.visible = bool(form.names)
    return column([line, main_button], 6)


def name_field(form: TableForm, redraw: Callable[[], None], autofocus: bool = False) -> ft.Control:
    add_typed = partial(form.attempt, redraw, partial(form.seat_typed, current_session()))
    field = form.field.draw(
        _("Player name"),
        on_submit=add_typed,
        on_change=form.typed.emit,
        error=form.error,
        repeats=True,
        autofocus=autofocus,
        expand=True,
    )
    add = icon_button(ft.Icons.PERSON_ADD_ALT, _("Add player"), add_typed, theme.ACCENT)
    return ft.Row([field, add], spacing=4, vertical_alignment=ft.CrossAxisAlignment.START)


def namesake_notes(form: TableForm, redraw: Callable[[], None]) -> list[ft.Control]:
    return [
        namesake_note(each, partial(form.attempt, redraw, partial(form.use_known, each)))
        for each in namesakes(current_session().store.read.roster(), form.names)
    ]


def font_warning(form: TableForm) -> ft.Control | None:
    missing = missing_glyphs("".join(form.names))
    return callout(glyph_warning(missing), warning=True) if missing else None


def people_picker(
    form: TableForm, redraw: Callable[[], None], width: float, offer: ft.Control | None = None
) -> ft.Control:
    """The name field, and the known players, who keep their places when they are tapped."""
    store = current_session().store.read

    def toggle(name: str) -> None:
        form.toggle(store.roster(), name)
        # What was typed only served to find them.
        form.field.value = ""

    def tapped(name: str) -> None:
        form.attempt(redraw, partial(toggle, name))

    known = any(not player.archived for player in store.roster().entries.values())
    faces = _Faces(form, tapped, width) if known else None
    field = name_field(form, redraw, autofocus=not known)
    return column([field, offer, *namesake_notes(form, redraw), faces, font_warning(form)])


@component
def _Faces(form: TableForm, toggle: Callable[[str], object], width: float) -> ft.Control:
    use_signal(form.typed)
    store, redraw = current_session().store.read, use_redraw()
    everybody = use_kept(lambda: recent_players(store.roster(), store.summaries()))
    columns = max(2, int((width + 6) // (scaled(_FACE_WIDTH, 1.5) + 6)))
    most, room = columns * form.face_rows, (width + 6) / columns - 12
    # Typing a name finds those who are not in view. If all are, nothing moves.
    key = loose_key(form.field.value) if len(everybody) > most else ""
    found = [player for player in everybody if key in loose_key(player.name)]
    shown = found if len(found) <= most else found[: most - 1]

    def face(player: Player) -> ft.Control:
        seated = player.name in form.names
        mark = ft.Icon(ft.Icons.CHECK_CIRCLE, color=theme.ACCENT, size=32)
        picture = mark if seated else badge(player.name, player.colour, 32)
        return _face(picture, player.name, partial(toggle, player.name), room, seated)

    def show_more() -> None:
        form.face_rows += _MORE_ROWS
        redraw()

    faces = list(map(face, shown))
    if rest := len(found) - len(shown):
        dots = ft.Icon(ft.Icons.MORE_HORIZ, color=theme.ACCENT, size=32)
        more = _("{count} more").format(count=rest)
        faces.append(_face(dots, more, show_more, room))
    return grid(faces, columns, 6)


def _face(
    picture: ft.Control, name: str, action: Action, room: float, seated: bool | None = None
) -> ft.Control:
    words = text(name, 14, align=ft.TextAlign.CENTER, cap=1.5, fit=room, lines=1)
    return tappable(
        ft.Column([picture, words], spacing=3, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        action,
        label=name,
        kind="tint" if seated else "card",
        across=2,
        down=7,
        selected=seated,
    )
