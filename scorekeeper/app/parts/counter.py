"""The counter of a game other than Take 5: a key for each kind of card, and the pile so far."""

from functools import partial

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import TARGET, tappable, wrapped
from scorekeeper.app.kit.keypad import (
    GAP,
    key_height,
    pad_screen,
    pad_width,
    value_rows,
)
from scorekeeper.app.kit.layout import column, scrolling, top_bar
from scorekeeper.app.kit.text import note, spoken, text
from scorekeeper.app.parts.calculator import Counting, main_key
from scorekeeper.app.parts.help import help_button
from scorekeeper.app.shell.components import Following
from scorekeeper.app.shell.keyboard import bind_keys
from scorekeeper.app.shell.messages import Action
from scorekeeper.app.shell.session import current_session
from scorekeeper.games.counters import offered_cards
from scorekeeper.games.definition import Game
from scorekeeper.i18n import _, signed
from scorekeeper.match.entry.events import AddCounted, CardKey, RemoveCounted
from scorekeeper.match.entry.keys import SHORT_NAME, counter_keys
from scorekeeper.match.entry.piles import pile_score
from scorekeeper.match.entry.typed import BACKSPACE


def counter_screen(title: str, game: Game, counting: Counting, *actions: ft.Control) -> ft.Control:
    def total() -> int | None:
        score = pile_score(counting.pile(), game)
        return score and score.points

    def draw_sum(points: int | None) -> ft.Control:
        name, number = _(game.points), signed(points or 0)
        words = text(name, color=theme.MUTED, cap=1.3, expand=True)
        row = ft.Row([words, text(number, 32, bold=True, cap=1.3)])
        return ft.Container(spoken(f"{name}: {number}", row), padding=ft.Padding(16, 4, 16, 6))

    def use() -> object:
        return counting.use() if counting.use and counting.pile() else None

    keys: dict[str, Action] = {
        card.name: partial(counting.send, AddCounted(place))
        for place, card in offered_cards(game).items()
        if len(card.name) == 1
    }
    keys |= {"Enter": use, BACKSPACE: partial(counting.send, CardKey(BACKSPACE))}
    bind_keys(keys.get)
    laid = Following(
        counting.changed, lambda: counting.pile().cards, partial(_pile, game, counting)
    )
    main = ft.Row([Following(counting.changed, total, partial(main_key, counting))])
    return pad_screen(
        top_bar(title, [*actions, help_button(game)], pad_width()),
        scrolling([laid]),
        Following(counting.changed, total, draw_sum),
        ft.Container(column([_keys(game, counting), main], GAP), padding=ft.Padding(8, 0, 8, 8)),
    )


def _pile(game: Game, counting: Counting, cards: tuple[int, ...]) -> ft.Control:
    if not cards:
        hint = _(game.counter.hint) if game.counter else ""
        return note(hint or _("Tap one key for each card. Tap a card to take it out again."))
    offered = offered_cards(game)

    def laid(position: int, name: str) -> ft.Control:
        return tappable(
            text(name, 16, bold=True, cap=1.2),
            partial(counting.send, RemoveCounted(position)),
            label=_("Remove {name}").format(name=name),
            kind="plain",
            across=0 if len(name) <= SHORT_NAME else 10,
            width=TARGET if len(name) <= SHORT_NAME else None,
            height=TARGET,
            radius=8,
        )

    return wrapped([laid(at, _(offered[place].name)) for at, place in enumerate(cards)])


def _keys(game: Game, counting: Counting) -> ft.Control:
    """Many keys scroll."""
    rows = value_rows(counter_keys(game), lambda place: counting.send(AddCounted(place)))
    listing, look = column(rows, GAP), current_session().look
    room = look.height - (120 if look.landscape else 290)
    if len(rows) * (key_height() + GAP) > room:
        listing.height, listing.scroll = room, ft.ScrollMode.ALWAYS
    return listing
