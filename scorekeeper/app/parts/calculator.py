"""The card calculator: by card number, or by heads."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import choices, tappable, wrapped
from scorekeeper.app.kit.keypad import (
    GAP,
    Press,
    WordKey,
    key_height,
    keypad,
    keypad_shortcuts,
    pad_screen,
    pad_width,
    word_key,
)
from scorekeeper.app.kit.layout import bull, callout, column, grid, scrolling, top_bar
from scorekeeper.app.kit.text import note, spoken, text
from scorekeeper.app.parts.help import (
    CARD_HEIGHT,
    CARD_WIDTH,
    bulls,
    card_face,
    help_button,
)
from scorekeeper.app.shell.components import Following, component
from scorekeeper.app.shell.hooks import use_selected
from scorekeeper.app.shell.keyboard import bind_keys
from scorekeeper.app.shell.messages import Action
from scorekeeper.app.shell.session import current_session
from scorekeeper.base.signal import Signal
from scorekeeper.games.deck import Pile, heads
from scorekeeper.games.definition import Game
from scorekeeper.games.help import card_kinds, count_of_heads
from scorekeeper.i18n import _, signed
from scorekeeper.match.entry.events import (
    AddHeads,
    CardKey,
    ClearPile,
    PileEvent,
    RemoveCard,
    RemoveHeads,
)
from scorekeeper.match.entry.piles import ADD_CARD, pile_score


class Counting(NamedTuple):
    """A pile that somebody else holds. Without `use`, the main key clears it."""

    changed: Signal
    pile: Callable[[], Pile]
    send: Callable[[PileEvent], object]
    claimed: Mapping[int, str]
    use: Action | None

    def heads(self) -> int | None:
        score = pile_score(self.pile())
        return score and score.points


@component
def Calculator(title: str, game: Game, counting: Counting) -> ft.Control:
    by_number, set_by_number = ft.use_state(True)
    return calculator_screen(
        title, game, counting, by_number, set_by_number, lambda key: counting.send(CardKey(key))
    )


def calculator_screen(
    title: str,
    game: Game,
    counting: Counting,
    by_number: bool,
    set_by_number: Callable[[bool], None],
    press: Press,
) -> ft.Control:
    add_card = partial(counting.send, ADD_CARD)

    def enter() -> object:
        pile = counting.pile()
        return add_card() if pile.typed else counting.use() if pile and counting.use else None

    bind_keys(keypad_shortcuts(press, {"Enter": enter}))
    main = Following(counting.changed, counting.heads, partial(main_key, counting))
    pad = (
        keypad(press, main, WordKey(_("Add card"), add_card), piles=False)
        if by_number
        else _heads_pad(counting, main)
    )
    tabs = choices("", {True: _("By number"), False: _("By heads")}, by_number, set_by_number)
    above = scrolling([tabs, _Cards(counting, by_number)])
    bar = top_bar(title, [help_button(game)], pad_width())
    return pad_screen(bar, above, _Sum(counting, by_number), pad)


def main_key(counting: Counting, total: int | None) -> ft.Control:
    if counting.use is None:
        return word_key(WordKey(_("Clear"), partial(counting.send, ClearPile())))
    if total is None:
        return word_key(WordKey(_("No cards yet"), None), "plain")
    return word_key(WordKey(_("Use {points}").format(points=signed(total)), counting.use))


@component
def _Sum(counting: Counting, by_number: bool) -> ft.Control:
    pile, total = use_selected(counting.changed, counting.pile), counting.heads() or 0
    say_total = partial(current_session().device.announce, count_of_heads(total))
    ft.use_effect(lambda: say_total() if total else None, [pile.cards, pile.by_heads])
    hint = _("Card number") if by_number else ""
    card = _("Card {card}").format(card=pile.typed) if pile.typed else ""
    entry = text(card, 24, bold=True, cap=1.3) if card else text(hint, color=theme.MUTED, cap=1.3)
    sum_so_far = ft.Row([bull(26), text(str(total), 32, bold=True, cap=1.3)], spacing=6)
    return ft.Container(
        ft.Row(
            [
                ft.Container(spoken(card or hint, entry), expand=True),
                spoken(count_of_heads(total), sum_so_far),
            ]
        ),
        padding=ft.Padding(16, 4, 16, 6),
    )


@component
def _Cards(counting: Counting, by_number: bool) -> ft.Control:
    claimed, pile = counting.claimed, counting.pile
    cards, by_heads = use_selected(counting.changed, lambda: (pile().cards, pile().by_heads))
    if not cards and not by_heads:
        return note(
            _("Type a card's number and add it. Tap a card to take it out again.")
            if by_number
            else _("Tap one key for each card. Tap a card to take it out again.")
        )
    laid = partial(tappable, width=CARD_WIDTH, height=CARD_HEIGHT, across=3, radius=8)
    shown = [
        laid(
            card_face(card),
            partial(counting.send, RemoveCard(card)),
            label=_("Remove card {card}, {heads}").format(
                card=card, heads=count_of_heads(heads(card))
            ),
            kind="tint" if card in claimed else "card",
        )
        for card in cards
    ] + [
        laid(
            text(f"+{count}", 18, bold=True, cap=1),
            partial(counting.send, RemoveHeads(position)),
            label=_("Remove {heads}").format(heads=count_of_heads(count)),
            kind="plain",
        )
        for position, count in enumerate(by_heads)
    ]
    clash = _("{name} has card {card} too.")
    clashes = [
        callout(clash.format(name=claimed[card], card=card), warning=True)
        for card in cards
        if card in claimed
    ]
    return column([*clashes, wrapped(shown)], 8)


def _heads_pad(counting: Counting, main: ft.Control) -> ft.Control:
    def key(count: int, which: str) -> ft.Control:
        face = ft.Column(
            [
                text(f"+{count}", 22, bold=True, cap=1.1),
                bulls(count, 12),
                text(which, 12, color=theme.MUTED, align=ft.TextAlign.CENTER, cap=1),
            ],
            spacing=0,
            tight=True,
            horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        )
        return tappable(
            face,
            partial(counting.send, AddHeads(count)),
            label=f"+{count}: {which}",
            kind="card",
            height=1.5 * key_height() + GAP,
        )

    keys = [key(count, which) for count, which in card_kinds().items()]
    rows = [grid(keys[:2], 2, GAP), grid(keys[2:], 3, GAP), ft.Row([main])]
    return ft.Container(column(rows, GAP), padding=ft.Padding(8, 0, 8, 8))
