"""The card calculator: by card number, or by heads."""

from collections.abc import Callable, Mapping
from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.play.typed import BACKSPACE, press_over
from scorekeeper.rules.cards import count_heads, heads
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import Game
from scorekeeper.rules.match import Match, Round, Score
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import choices, tappable, wrapped
from scorekeeper.ui.kit.keypad import (
    GAP,
    Key,
    Press,
    key_height,
    keypad,
    keypad_shortcuts,
    pad_screen,
    pad_width,
    word_key,
)
from scorekeeper.ui.kit.layout import bull, callout, column, grid, scrolling, top_bar
from scorekeeper.ui.kit.text import note, spoken, text
from scorekeeper.ui.parts.help import (
    CARD_HEIGHT,
    CARD_WIDTH,
    bulls,
    card_face,
    card_kinds,
    count_of_heads,
    help_button,
)
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.keyboard import bind_keys
from scorekeeper.ui.shell.session import current_session
from scorekeeper.ui.shell.signals import Signal, use_selected

Use = Callable[[Score], object]


class Pile:
    """The cards counted so far: those known by number, and those known only by their heads."""

    def __init__(self, score: Score | None = None) -> None:
        self.cards = score.cards if score else ()
        unnamed = (score.points or 0) - count_heads(self.cards) if score and self.cards else 0
        self.by_heads: tuple[int, ...] = (unnamed,) if unnamed > 0 else ()
        self.typed = ""
        self.by_number = True
        self.changed = Signal()

    @property
    def score(self) -> Score:
        return Score(count_heads(self.cards) + sum(self.by_heads), self.cards)

    def press(self, key: str) -> None:
        if key == "+":
            return self.add_typed()
        if key == BACKSPACE and not self.typed:
            self.cards = self.cards[:-1]
        self.typed = press_over(self.typed, None, key)[:3]
        return self.changed.emit()

    def add_typed(self) -> None:
        if not self.typed:
            return
        cards, self.typed = (*self.cards, int(self.typed)), ""
        try:
            count_heads(cards)
            self.cards = cards
            current_session().announce(count_of_heads(self.score.points or 0))
        finally:
            self.changed.emit()

    def add_heads(self, count: int) -> None:
        self.by_heads += (count,)
        self.changed.emit()

    def remove_card(self, card: int) -> None:
        self.cards = tuple(each for each in self.cards if each != card)
        self.changed.emit()

    def remove_heads(self, position: int) -> None:
        self.by_heads = self.by_heads[:position] + self.by_heads[position + 1 :]
        self.changed.emit()

    def clear(self) -> None:
        self.cards, self.by_heads, self.typed = (), (), ""
        self.changed.emit()

    def count_by_number(self, by_number: bool) -> None:
        self.by_number = by_number
        self.changed.emit()

    def with_typed(self) -> int:
        """The heads, counting a card that is typed but not added yet."""
        try:
            pending = count_heads((*self.cards, int(self.typed))) if self.typed else None
        except ScorekeeperError:
            pending = None
        return (count_heads(self.cards) if pending is None else pending) + sum(self.by_heads)


def claims_of_others(match: Match, scores: Round, seat_id: int) -> dict[int, str]:
    """Who else has each card in this round."""
    return {
        card: seat.name
        for seat in match.seats
        if seat.id != seat_id and seat.id in scores
        for card in scores[seat.id].cards
    }


@component
def Calculator(
    title: str, game: Game, pile: Pile, claimed: Mapping[int, str], use: Use | None
) -> ft.Control:
    """A whole screen. Without `use` it stands alone, and its main key clears the pile."""
    use_selected(pile.changed, lambda: pile.by_number)
    return calculator_screen(title, game, pile, claimed, use, pile.press)


def calculator_screen(
    title: str, game: Game, pile: Pile, claimed: Mapping[int, str], use: Use | None, press: Press
) -> ft.Control:
    def use_pile() -> object:
        pile.add_typed()
        return use and use(pile.score)

    def enter() -> object:
        return (pile.add_typed if pile.typed else use_pile)()

    bind_keys(keypad_shortcuts(press, game, {"Enter": enter}))
    main = _MainKey(pile, use_pile if use else pile.clear, use is not None)
    pad = (
        keypad(press, main, Key(_("Add card"), pile.add_typed), piles=False)
        if pile.by_number
        else _heads_pad(pile, main)
    )
    modes = {True: _("By number"), False: _("By heads")}
    tabs = choices("", modes, pile.by_number, pile.count_by_number)
    above = scrolling([tabs, _Cards(pile, claimed)])
    return pad_screen(top_bar(title, [help_button(game)], pad_width()), above, _Sum(pile), pad)


@component
def _MainKey(pile: Pile, finish: Callable[[], object], uses: bool) -> ft.Control:
    total = use_selected(pile.changed, pile.with_typed)
    return word_key(Key(_("Use {points}").format(points=total) if uses else _("Clear"), finish))


@component
def _Sum(pile: Pile) -> ft.Control:
    typed, by_number, total = use_selected(
        pile.changed, lambda: (pile.typed, pile.by_number, pile.with_typed())
    )
    hint = _("Card number") if by_number else ""
    card = _("Card {card}").format(card=typed) if typed else ""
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
def _Cards(pile: Pile, claimed: Mapping[int, str]) -> ft.Control:
    cards, by_heads, by_number = use_selected(
        pile.changed, lambda: (pile.cards, pile.by_heads, pile.by_number)
    )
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
            partial(pile.remove_card, card),
            label=_("Remove card {card}, {heads}").format(
                card=card, heads=count_of_heads(heads(card))
            ),
            kind="tint" if card in claimed else "card",
        )
        for card in cards
    ] + [
        laid(
            text(f"+{count}", 18, bold=True, cap=1),
            partial(pile.remove_heads, position),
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


def _heads_pad(pile: Pile, main: ft.Control) -> ft.Control:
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
            partial(pile.add_heads, count),
            label=f"+{count}: {which}",
            kind="card",
            height=1.5 * key_height() + GAP,
        )

    keys = [key(count, which) for count, which in card_kinds().items()]
    rows = [grid(keys[:2], 2, GAP), grid(keys[2:], 3, GAP), ft.Row([main])]
    return ft.Container(column(rows, GAP), padding=ft.Padding(8, 0, 8, 8))
