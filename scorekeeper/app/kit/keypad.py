"""Our own keypad, so that the system's keyboard never covers the scores."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import COLOURS, TARGET, Kind, tappable
from scorekeeper.app.kit.layout import column, side_by_side
from scorekeeper.app.kit.text import figure_with_note, text
from scorekeeper.app.shell.keyboard import Shortcuts
from scorekeeper.app.shell.messages import Action
from scorekeeper.app.shell.session import current_session
from scorekeeper.i18n import _
from scorekeeper.match.entry.keys import SHORT_NAME, ValueKey
from scorekeeper.match.entry.typed import BACKSPACE, KEYS

GAP = 6
PAD_WIDTH = 440
_SIGN = "+/−"
Press = Callable[[str], object]


class WordKey(NamedTuple):
    """A key with a word on it."""

    label: str
    action: Action | None


def key_height() -> float:
    look = current_session().look
    return 60 if look.height >= 780 and not look.wide else TARGET


def pad_width() -> float:
    look = current_session().look
    return min(PAD_WIDTH, look.width / 2 if look.landscape else look.width)


def _key(
    face: ft.Control, action: Action | None, kind: Kind, span: int = 1, repeats: bool = False
) -> ft.Control:
    return tappable(
        face, action, kind=kind, across=4, height=key_height(), expand=span, repeats=repeats
    )


def word_key(key: WordKey, kind: Kind = "primary", span: int = 3) -> ft.Control:
    room = pad_width() / 4 * span - 20
    face = text(
        key.label,
        18 if span > 1 else 15,
        bold=True,
        color=COLOURS[kind][1] if key.action else theme.MUTED,
        align=ft.TextAlign.CENTER,
        cap=1.3,
        fit=room,
        lines=1 if span > 1 else 2,
    )
    return _key(face, key.action, kind, span)


def sign_key(press: Press) -> WordKey:
    return WordKey(_SIGN, partial(press, "-"))


def keypad(press: Press, main: ft.Control, *extras: WordKey, piles: bool = True) -> ft.Control:
    """`main` is a `word_key`, or a component that draws one.

    `extras` are keys such as Cards or the sign. A second one takes a third of the main key's
    place, and a third one the place of the plus.
    """

    def digit(face: str) -> ft.Control:
        return _key(text(face, 26, bold=True, cap=1.3), partial(press, face), "card")

    def symbol(icon: ft.IconData, label: str, key: str) -> ft.Control:
        face = ft.Icon(icon, color=theme.INK, semantics_label=label)
        return _key(face, partial(press, key), "plain", repeats=True)

    def row(*keys: ft.Control) -> ft.Control:
        return ft.Row(list(keys), spacing=GAP)

    def extra(key: WordKey) -> ft.Control:
        if key.label != _SIGN:
            return word_key(key, "plain", 1)
        face = text(key.label, 20, bold=True, cap=1.3, label=_("Change sign"))
        return _key(face, key.action, "plain")

    last, *more = [*map(extra, extras)] or [ft.Container(expand=1)]
    plus = symbol(ft.Icons.ADD, _("Add a pile"), "+") if piles else ft.Container(expand=1)
    zero = ft.Container(digit("0"), width=(pad_width() - 16 - 3 * GAP) / 4)
    rows = [
        row(*map(digit, "123"), symbol(ft.Icons.BACKSPACE_OUTLINED, _("Backspace"), BACKSPACE)),
        row(*map(digit, "456"), more[1] if more[1:] else plus),
        row(*map(digit, "789"), last),
        row(zero, *more[:1], main),
    ]
    return ft.Container(column(rows, GAP), padding=ft.Padding(8, 0, 8, 8))


def value_rows(
    rows: list[list[ValueKey]],
    choose: Callable[[int], object],
    repeats: bool = True,
    said: Callable[[ValueKey], str] = lambda key: key.name,
    kind: Kind = "card",
) -> list[ft.Control]:
    """A key for each value or card. A short last row keeps the width of the keys above it."""

    def key(each: ValueKey, across: int) -> ft.Control:
        # Words share one size, however short one of them is.
        wordy = len(each.name) > SHORT_NAME or each.name.isalpha()
        size = 16 if wordy else 20 if each.worth or kind != "card" else 24
        face = figure_with_note(each.name, each.worth, size, theme.INK, pad_width() / across - 14)
        face.semantics_label = said(each)
        tapped = partial(choose, each.value)
        marked = repeats and not each.name.isdigit()
        return tappable(face, tapped, kind=kind, height=key_height(), expand=1, repeats=marked)

    drawn: list[ft.Control] = []
    for above, row in zip([[], *rows], rows, strict=False):
        across = len(above) if len(row) < len(above) and row[0].name.isdigit() else len(row)
        gaps = [ft.Container(expand=1) for _gap in range(across - len(row))]
        drawn.append(ft.Row([*(key(each, across) for each in row), *gaps], spacing=GAP))
    return drawn


def keypad_shortcuts(press: Press, others: dict[str, Action | None]) -> Shortcuts:
    return lambda key: others.get(key) or (partial(press, key) if key in KEYS else None)


def pad_screen(bar: ft.Control, above: ft.Control, *pad: ft.Control) -> ft.Control:
    """A bar, a part that takes the height left, and the keys: below it, or beside it when low."""
    look = current_session().look
    if look.landscape:
        keys = column(pad, 0)
        keys.alignment, keys.width = ft.MainAxisAlignment.END, pad_width()
        return side_by_side(column([bar, above], 0, expand=1), keys)
    body = ft.Container(column([bar, above, *pad], 0), width=pad_width())
    return ft.Container(body, alignment=ft.Alignment.CENTER)
