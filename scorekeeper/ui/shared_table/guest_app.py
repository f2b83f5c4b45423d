"""The whole app on a guest's phone: pick a seat, then score; or only watch."""

from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.play.sharing import CARDS_ROUTE, WATCH_ROUTE, Guest
from scorekeeper.rules.match import Seat
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import button, tappable
from scorekeeper.ui.kit.layout import badge, callout, column, footer, margin_for, scrolling
from scorekeeper.ui.kit.text import heading, note, text
from scorekeeper.ui.screens.big_screen import BigScreen
from scorekeeper.ui.shared_table.guest_entry import GuestEntry
from scorekeeper.ui.shared_table.guest_seat import CardsScreen, SeatScreen
from scorekeeper.ui.shell.components import component, keyed
from scorekeeper.ui.shell.frame import show
from scorekeeper.ui.shell.hooks import use_kept, use_selected
from scorekeeper.ui.shell.host import Host
from scorekeeper.ui.shell.session import Session


async def start_guest(page: ft.Page, host: Host, guest: Guest) -> None:
    await show(Session(page, host, guest=True), partial(_GuestApp, guest=guest))


@component
def _GuestApp(session: Session, guest: Guest) -> ft.Control:
    if use_selected(session.store_changed, lambda: guest.match() is None):
        return scrolling([footer(callout(_("The host has closed this match.")))], margin_for())
    return _Table(session, guest)


@component
def _Table(session: Session, guest: Guest) -> ft.Control:
    entry = use_kept(lambda: GuestEntry(session, guest))
    session.store_changed.connect(entry.follow)
    route = use_selected(session.nav.changed, lambda: session.nav.route)
    seat = use_selected(entry.changed, lambda: entry.seat)
    if route == WATCH_ROUTE or not guest.may_play:
        return BigScreen(entry, can_leave=guest.may_play)
    if seat is None:
        return _SeatPicker(entry)
    if route == CARDS_ROUTE and entry.pad.pile is not None:
        return keyed(entry.pad.turn, CardsScreen)(entry, entry.pad, seat)
    return SeatScreen(entry, seat)


@component
def _SeatPicker(entry: GuestEntry) -> ft.Control:
    guest = entry.guest
    seats = use_selected(
        entry.changed, lambda: [(seat, guest.is_taken(seat)) for seat in entry.board.present]
    )

    def choice(seat: Seat, taken: bool) -> ft.Control:
        ink = theme.MUTED if taken else theme.INK
        parts = [
            badge(seat.name, seat.colour, 32),
            text(seat.name, 18, bold=True, color=ink, expand=True),
        ]
        if taken:
            parts.append(text(_("Taken"), 14, color=ink))
        return tappable(
            ft.Row(parts, spacing=12),
            None if taken else partial(guest.sit, seat.id),
            kind="plain" if taken else "card",
            across=14,
            down=10,
        )

    return scrolling(
        [
            ft.Container(heading(_("Who are you?"), 26, level=1), padding=ft.Padding(0, 16, 0, 0)),
            note(_("Pick your seat to enter your own scores. This phone will remember it.")),
            column([choice(seat, taken) for seat, taken in seats], 8),
            button(_("Just watch"), partial(entry.session.nav.go, WATCH_ROUTE), kind="quiet"),
        ],
        margin_for(480),
    )
