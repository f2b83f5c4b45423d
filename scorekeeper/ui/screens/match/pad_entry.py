"""The entry screen of a game with a pad or a category sheet: its cells, above the keys for one."""

from functools import partial
from math import ceil

import flet as ft

from scorekeeper.i18n import _, signed
from scorekeeper.play.entry import events
from scorekeeper.play.entry.boxes import status
from scorekeeper.play.entry.cells import field_of, offered_values
from scorekeeper.play.entry.keypad import Keypad
from scorekeeper.play.entry.state import COUNTED
from scorekeeper.play.entry.targets import WholeRound
from scorekeeper.rules.fields import Field
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import icon_button, menu_row, tappable
from scorekeeper.ui.kit.keypad import (
    GAP,
    Key,
    Press,
    key_height,
    keypad,
    pad_screen,
    pad_width,
    sign_key,
    word_key,
)
from scorekeeper.ui.kit.layout import column, top_bar
from scorekeeper.ui.kit.text import figure_with_note
from scorekeeper.ui.parts.help import help_button
from scorekeeper.ui.screens.match.pad_cells import Cells, PadRows
from scorekeeper.ui.screens.match.page import MatchPage
from scorekeeper.ui.screens.match.score_rows import status_line
from scorekeeper.ui.screens.match.sheet_cells import OwnSheet, SheetGrid
from scorekeeper.ui.shell.components import Following, component
from scorekeeper.ui.shell.hooks import use_selected
from scorekeeper.ui.shell.messages import Action

_KEYS_IN_A_ROW = 6


def pad_entry(
    page: MatchPage,
    pad: Keypad,
    title: str,
    press: Press,
    open_cards: Action | None,
    remove: ft.Control | None,
) -> ft.Control:
    """`remove` is a correction's button that takes out the round."""
    game = pad.match.game
    more = icon_button(ft.Icons.MORE_VERT, _("More"), partial(_open_menu, page, pad, remove))
    table = OwnSheet if game.in_turns else SheetGrid if game.categories else PadRows
    return pad_screen(
        top_bar(title, [help_button(game), more], pad_width()),
        table(Cells(page, pad)),
        status_line(pad.changed, lambda: status(pad.entry, pad.match), None),
        _Keys(page, pad, press, open_cards),
    )


def pad_shortcuts(page: MatchPage, pad: Keypad) -> dict[str, Action | None]:
    """The arrows follow the table: a sheet has its players across, and a pad has them down."""
    game = pad.match.game
    moves = (events.Move, events.MoveField)
    down, across = reversed(moves) if game.categories else moves
    return {
        "Arrow Down": partial(page.send, down(1)),
        "Arrow Up": partial(page.send, down(-1)),
        "Arrow Right": partial(page.send, across(1)),
        "Arrow Left": partial(page.send, across(-1)),
    }


def _open_menu(page: MatchPage, pad: Keypad, remove: ft.Control | None) -> None:
    entry, nav = pad.entry, page.session.nav
    seat_id, name = entry.selected, pad.match.seat(entry.selected).name

    def row(icon: ft.IconData, label: str, event: events.Event) -> ft.Control:
        return menu_row(icon, label, nav.closing(partial(page.send, event)))

    first = None if entry.game.in_turns else entry.game.fields[0].id
    rows = [
        row(ft.Icons.EDIT_OUTLINED, _("Type the final score"), events.SelectCell(seat_id, ""))
        if entry.on_pad
        else row(ft.Icons.EDIT_OUTLINED, _("Fill in the boxes"), events.SelectCell(seat_id, first)),
        row(ft.Icons.CHECK, _("Put 0 in the empty boxes"), events.RestZero())
        if entry.game.categories and entry.on_pad
        else None,
        row(ft.Icons.PAUSE_CIRCLE_OUTLINE, _("Sit out"), events.SitOut(seat_id)),
        remove,
    ]
    nav.open(name, lambda: column(rows, 0))


def _main_label(pad: Keypad) -> str:
    entry = pad.entry
    if not entry.is_last(pad.match):
        return _("Next")
    if entry.bidding and entry.unfinished(pad.match):
        return _("Save bids")
    whole_round = isinstance(entry.target, WholeRound) and not entry.game.categories
    return _("Save round") if whole_round else _("Save")


@component
def _Keys(page: MatchPage, pad: Keypad, press: Press, open_cards: Action | None) -> ft.Control:
    """A key for each value that the selected cell can hold, or else the digits."""
    game = pad.match.game

    def wanted() -> tuple[object, ...]:
        # Cells that take the same keys keep them, so that no tap is lost between two.
        entry, field = pad.entry, field_of(game, pad.entry.field)
        if field is None:
            return entry.field, entry.field is None and entry.is_last(pad.match)
        offered = offered_values(pad.match, entry.number(pad.match), field)
        return offered, field.points, field.low < 0, field.id == COUNTED

    use_selected(pad.changed, wanted)
    entry, field = pad.entry, field_of(game, pad.entry.field)
    onward = partial(page.send, events.Next())

    def main(span: int) -> ft.Control:
        return Following(
            pad.changed, lambda: _main_label(pad), lambda s: word_key(Key(s, onward), span=span)
        )

    if entry.field is None:
        return _keys([ft.Row([main(3)])] if entry.is_last(pad.match) else [])
    if field and (offered := offered_values(pad.match, entry.number(pad.match), field)):
        clear = word_key(Key(_("Clear"), partial(page.send, events.Choose(None))), "plain", 1)
        return _keys([*_value_rows(page, field, offered), ft.Row([clear, main(3)], spacing=GAP)])
    counts = open_cards and (field is None or field.id == COUNTED)
    extras = [
        Key(_("Cards"), open_cards) if counts else None,
        sign_key(press) if (field.low < 0 if field else game.negatives) else None,
    ]
    keys = [each for each in extras if each]
    return keypad(press, main(2 if keys[1:] else 3), *keys)


def _keys(rows: list[ft.Control]) -> ft.Control:
    return ft.Container(column(rows, GAP), padding=ft.Padding(8, 0, 8, 8))


def _value_rows(page: MatchPage, field: Field, offered: tuple[int, ...]) -> list[ft.Control]:
    def key(value: int) -> ft.Control:
        worth = signed(field.worth(value)) if field.points else ""
        face = figure_with_note(signed(value), worth, 20 if worth else 24, theme.INK, 48)
        face.semantics_label = signed(value)
        choose = partial(page.send, events.Choose(value))
        return tappable(face, choose, kind="card", height=key_height(), expand=1)

    across = ceil(len(offered) / ceil(len(offered) / _KEYS_IN_A_ROW))
    keys = [*map(key, offered), *(ft.Container(expand=1) for _gap in range(-len(offered) % across))]
    return [ft.Row(keys[at : at + across], spacing=GAP) for at in range(0, len(keys), across)]
