"""A seated guest's screen: the live scoreboard over the keypad for their own score."""

from functools import partial

import flet as ft

from scorekeeper.i18n import _, signed
from scorekeeper.play.board import describe_progress
from scorekeeper.play.entry.piles import claims_of_others, pile_score
from scorekeeper.play.sharing import WATCH_ROUTE
from scorekeeper.play.typed import value
from scorekeeper.rules.cards import Pile
from scorekeeper.rules.match import SAT_OUT, Seat
from scorekeeper.rules.standings import (
    announce_winners,
    describe_playoffs,
    explain_end,
    outcome,
    totals,
)
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import TARGET, button, icon_button, menu_row
from scorekeeper.ui.kit.keypad import (
    Key,
    keypad,
    keypad_shortcuts,
    pad_screen,
    pad_width,
    sign_key,
    word_key,
)
from scorekeeper.ui.kit.layout import MARGIN, badge, callout, card, column, footer, scrolling
from scorekeeper.ui.kit.text import heading, note, paragraph, spoken, text
from scorekeeper.ui.parts.calculator import Calculator, Counting
from scorekeeper.ui.parts.help import help_button
from scorekeeper.ui.parts.rounds_table import RoundsTable
from scorekeeper.ui.parts.standings import Standings
from scorekeeper.ui.shared_table.guest_entry import GuestEntry, Pad
from scorekeeper.ui.shared_table.status import RoundStatus
from scorekeeper.ui.shell.components import component, keyed
from scorekeeper.ui.shell.hooks import use_selected
from scorekeeper.ui.shell.keyboard import bind_keys
from scorekeeper.ui.shell.messages import Action
from scorekeeper.ui.shell.session import scale_of


@component
def SeatScreen(entry: GuestEntry, seat: Seat) -> ft.Control:
    actions = [
        help_button(entry.board.game),
        icon_button(ft.Icons.MORE_VERT, _("More"), partial(_open_menu, entry, seat)),
    ]
    name = heading(seat.name, level=1, fit=pad_width() - 2 * TARGET - 72)
    bar = ft.Row([badge(seat.name, seat.colour, 32), ft.Container(name, expand=True), *actions])
    bar.spacing = 8
    top = ft.Container(bar, padding=ft.Padding(MARGIN, 4, 4, 4))
    return pad_screen(top, _Board(entry), _OwnScore(entry, seat))


def _open_menu(entry: GuestEntry, seat: Seat) -> None:
    nav, pad = entry.session.nav, entry.pad

    sit_out = nav.closing(partial(entry.send, pad, SAT_OUT))
    rounds = partial(nav.open, _("Rounds"), lambda: _Rounds(entry))
    rows: list[tuple[ft.IconData, str, Action]] = [
        (ft.Icons.TABLE_ROWS_OUTLINED, _("Rounds"), rounds),
        (ft.Icons.TV, _("Big screen"), partial(nav.go, WATCH_ROUTE)),
        *([(ft.Icons.PAUSE, _("Sit out this round"), sit_out)] if pad.turn else []),
        (ft.Icons.SWAP_HORIZ, _("Change seat"), nav.closing(entry.guest.stand_up)),
    ]
    nav.open(seat.name, lambda: column([menu_row(*row) for row in rows], 0))


@component
def _Rounds(entry: GuestEntry) -> ft.Control:
    board = use_selected(entry.changed, lambda: entry.board)
    return RoundsTable(board, min(480, entry.session.look.width) - 2 * MARGIN, None)


@component
def _Board(entry: GuestEntry) -> ft.Control:
    board = use_selected(entry.changed, lambda: entry.board)
    current = ft.use_memo(lambda: lambda: entry.match, [])
    ranking = Standings(board, pad_width() - 2 * MARGIN)
    if end := outcome(board):
        winners = heading(announce_winners([seat.name for seat in end.winners]), 24)
        how = map(note, (explain_end(board, end), *describe_playoffs(board)))
        return scrolling([winners, *how, ranking])
    return scrolling(
        [
            RoundStatus(entry.changed, current),
            ranking,
            note(describe_progress(board, scale_of(board.game.cards))),
        ]
    )


@component
def _OwnScore(entry: GuestEntry, seat: Seat) -> ft.Control:
    def shown() -> tuple[Pad, bool, str, object]:
        pad = entry.pad
        return pad, pad.shows_keys, pad.missed, None if pad.shows_keys else pad.seen

    pad, shows_keys, missed, _score = use_selected(entry.changed, shown)
    go_on = (
        button(_("OK"), entry.acknowledge, kind="card") if pad.locked or not shows_keys else None
    )
    notice = footer(callout(missed, warning=True, action=go_on)) if missed else None
    if shows_keys:
        # Keys of its own for each round, so that a tap delayed on the network finds none.
        below = keyed(pad.turn, _Keys)(entry, pad, seat)
    else:
        bind_keys(lambda _key: None, "/")
        below = ft.Container() if pad.locked else footer(_without_keys(entry, pad, seat))
    return column([notice or ft.Container(), below], 0)


def _without_keys(entry: GuestEntry, pad: Pad, seat: Seat) -> ft.Control:
    if pad.seen is None:
        return callout(
            _("{name} has left the match.").format(name=seat.name)
            if seat.left
            else _("Keep this page open: your seat carries over to a rematch.")
        )
    said = (
        _("You sit out round {round}.")
        if pad.seen.points is None
        else _("Your score for round {round}: {points}")
    ).format(round=pad.number, points=signed(pad.seen.points or 0))
    line = ft.Container(paragraph(said, 17), expand=True)
    tick = ft.Icon(ft.Icons.CHECK_CIRCLE, color=theme.ACCENT)
    return card(ft.Row([tick, line]), button(_("Change my score"), entry.correct))


@component
def _Keys(entry: GuestEntry, pad: Pad, seat: Seat) -> ft.Control:
    game = entry.board.game
    press, send = partial(entry.press, pad), partial(entry.send_typed, pad)
    cards = Key(_("Cards"), partial(entry.count_cards, pad)) if game.cards else None
    bind_keys(keypad_shortcuts(press, {"Enter": send}), "/")
    keys = keypad(press, word_key(Key(_("Save score"), send)), cards or sign_key(game, press))
    return column([_Typed(entry, pad, seat), keys], 0)


@component
def _Typed(entry: GuestEntry, pad: Pad, seat: Seat) -> ft.Control:
    typed, seen, number, board = use_selected(
        entry.changed, lambda: (pad.typed, pad.seen, pad.number, entry.board)
    )
    if typed is None:
        typed = "" if seen is None or seen.points is None else str(seen.points)
    points, total = value(typed), totals(board).get(seat.id, 0)
    steps = [total] if points is None else [total, total + points]
    running = " → ".join(signed(scale_of(board.game.cards).shown(each)) for each in steps)
    title = _("Round {round}").format(round=number)
    words = ft.Column(
        [text(title, 16, bold=True, cap=1.3), text(running, 14, color=theme.MUTED, cap=1.3)],
        spacing=0,
    )
    shown = signed(typed) or "_"
    figures = text(shown, 32, bold=True, align=ft.TextAlign.END, cap=1.3, fit=pad_width() - 170)
    row = ft.Row([words, ft.Container(figures, expand=True)])
    return ft.Container(
        spoken(f"{title}: {signed(typed)}, {running}", row),
        margin=ft.Margin(8, 6, 8, 6),
        padding=ft.Padding(14, 4, 14, 4),
        bgcolor=theme.TINT,
        border_radius=14,
    )


@component
def CardsScreen(entry: GuestEntry, pad: Pad, seat: Seat) -> ft.Control:
    claimed = use_selected(
        entry.changed, lambda: claims_of_others(entry.match, entry.match.draft.scores, seat.id)
    )

    def use() -> object:
        return (score := pile_score(pad.pile or Pile())) and entry.send(pad, score)

    counting = Counting(
        entry.changed, lambda: pad.pile or Pile(), partial(entry.count, pad), claimed, use
    )
    return Calculator(_("Cards"), entry.board.game, counting)
