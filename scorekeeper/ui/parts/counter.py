"""The counter of a game other than Take 5: a key for each kind of card, and the pile so far."""

from functools import partial
from math import ceil

import flet as ft

from scorekeeper.i18n import _, signed
from scorekeeper.play.entry.events import AddCounted, CardKey, ClearPile, RemoveCounted
from scorekeeper.play.entry.piles import pile_score
from scorekeeper.play.entry.typed import BACKSPACE
from scorekeeper.rules.fields import Card
from scorekeeper.rules.games import Game
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import TARGET, tappable, wrapped
from scorekeeper.ui.kit.keypad import GAP, Key, key_height, pad_screen, pad_width, word_key
from scorekeeper.ui.kit.layout import column, scrolling, top_bar
from scorekeeper.ui.kit.text import figure_with_note, note, spoken, text
from scorekeeper.ui.parts.calculator import Counting
from scorekeeper.ui.parts.help import help_button
from scorekeeper.ui.shell.components import Following
from scorekeeper.ui.shell.keyboard import bind_keys
from scorekeeper.ui.shell.messages import Action
from scorekeeper.ui.shell.session import current_session

_SHORT_NAME = 3


def counter_screen(title: str, game: Game, counting: Counting, *actions: ft.Control) -> ft.Control:
    def total() -> int | None:
        score = pile_score(counting.pile(), game)
        return score and score.points

    def main_key(points: int | None) -> ft.Control:
        if counting.use is None:
            return word_key(Key(_("Clear"), partial(counting.send, ClearPile())))
        if points is None:
            return word_key(Key(_("No cards yet"), None), "plain")
        return word_key(Key(_("Use {points}").format(points=signed(points)), counting.use))

    def draw_sum(points: int | None) -> ft.Control:
        name, number = _(game.points), signed(points or 0)
        words = text(name, color=theme.MUTED, cap=1.3, expand=True)
        row = ft.Row([words, text(number, 32, bold=True, cap=1.3)])
        return ft.Container(spoken(f"{name}: {number}", row), padding=ft.Padding(16, 4, 16, 6))

    def use() -> object:
        return counting.use() if counting.use and counting.pile() else None

    keys: dict[str, Action] = {
        card.name: partial(counting.send, AddCounted(place))
        for place, card in enumerate(game.counter, 1)
        if len(card.name) == 1
    }
    keys |= {"Enter": use, BACKSPACE: partial(counting.send, CardKey(BACKSPACE))}
    bind_keys(keys.get)
    laid = Following(
        counting.changed, lambda: counting.pile().cards, partial(_pile, game, counting)
    )
    main = ft.Row([Following(counting.changed, total, main_key)])
    return pad_screen(
        top_bar(title, [*actions, help_button(game)], pad_width()),
        scrolling([laid]),
        Following(counting.changed, total, draw_sum),
        ft.Container(column([_keys(game, counting), main], GAP), padding=ft.Padding(8, 0, 8, 8)),
    )


def _pile(game: Game, counting: Counting, cards: tuple[int, ...]) -> ft.Control:
    if not cards:
        return note(_("Tap one key for each card. Tap a card to take it out again."))

    def laid(position: int, name: str) -> ft.Control:
        return tappable(
            text(name, 16, bold=True, cap=1.2),
            partial(counting.send, RemoveCounted(position)),
            label=_("Remove {name}").format(name=name),
            kind="plain",
            across=0 if len(name) <= _SHORT_NAME else 10,
            width=TARGET if len(name) <= _SHORT_NAME else None,
            height=TARGET,
            radius=8,
        )

    return wrapped([laid(at, _(game.counter[place - 1].name)) for at, place in enumerate(cards)])


def _keys(game: Game, counting: Counting) -> ft.Control:
    """Numbers get small keys and words get wide ones. Many keys scroll."""

    def key(place: int, card: Card, across: int) -> ft.Control:
        name, short = _(card.name), len(card.name) <= _SHORT_NAME
        at_face = name.replace("−", "-").lstrip("+") == str(card.value) or not card.value
        worth = "" if at_face else signed(card.value)
        room = (pad_width() - 16) / across - GAP - 6
        face = figure_with_note(name, worth, 22 if short and at_face else 16, theme.INK, room)
        face.semantics_label = name
        add = partial(counting.send, AddCounted(place))
        drawn = tappable(face, add, kind="card", height=key_height())
        # web/shell/shell.js lets a key with this identifier be tapped twice in quick succession.
        return ft.MergeSemantics(ft.Semantics(content=drawn, identifier="repeats"), expand=1)

    rows: list[ft.Control] = []
    for short, most in ((True, 6), (False, 3)):
        cards = [c for c in enumerate(game.counter, 1) if (len(c[1].name) <= _SHORT_NAME) == short]
        across = ceil(len(cards) / ceil(len(cards) / most)) if cards else 1
        keys = [key(*each, across) for each in cards]
        keys += [ft.Container(expand=1) for _gap in range(-len(keys) % across * short)]
        rows += [ft.Row(keys[at : at + across], spacing=GAP) for at in range(0, len(keys), across)]
    listing, look = column(rows, GAP), current_session().look
    room = look.height - (120 if look.landscape else 290)
    if len(rows) * (key_height() + GAP) > room:
        listing.height, listing.scroll = room, ft.ScrollMode.ALWAYS
    return listing
