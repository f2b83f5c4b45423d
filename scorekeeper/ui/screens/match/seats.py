"""People come and go: joining, leaving, coming back, changing seats and fixing a name."""

from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.rules.match import Match, Seat
from scorekeeper.rules.names import new_name
from scorekeeper.rules.seating import (
    change_seats,
    check_table_size,
    come_back,
    join,
    leave,
    starting_offers,
)
from scorekeeper.rules.standings import outcome
from scorekeeper.ui.actions import change_players
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import button, choices, icon_button
from scorekeeper.ui.kit.fields import Field
from scorekeeper.ui.kit.layout import card, column, content_width, screen, section
from scorekeeper.ui.kit.text import note, signed
from scorekeeper.ui.live import LiveMatch
from scorekeeper.ui.parts.seating import known_players, player_chips, seat_row
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.signals import use_kept, use_redraw, use_selected


@component
def TableScreen(live: LiveMatch) -> ft.Control:
    nav, match = live.session.nav, use_selected(live.changed, lambda: live.board)

    def swap(one: Seat, other: Seat) -> object:
        swapped = {one.id: other.id, other.id: one.id}
        order = [swapped.get(seat.id, seat.id) for seat in match.seats]
        return live.change(partial(change_seats, order=order))

    def row(seat: Seat, above: Seat | None) -> ft.Control:
        edit = icon_button(
            ft.Icons.EDIT_OUTLINED,
            _("Change {name}").format(name=seat.name),
            partial(nav.open, seat.name, lambda: _SeatForm(live, seat)),
            theme.ACCENT,
        )
        up = partial(swap, seat, above) if above else None
        return seat_row(seat.name, seat.colour, content_width() - 20, up, edit)

    def joining() -> None:
        check_table_size(match.game, len(match.present) + 1)
        nav.open(_("Add player"), lambda: _JoinForm(live))

    present = [row(*pair) for pair in zip(match.present, (None, *match.present), strict=False)]
    gone = [row(seat, None) for seat in match.seats if seat.left]
    body = [card(*present, padding=8, spacing=0)]
    if gone:
        body += [section(_("Left the match")), card(*gone, padding=8, spacing=0)]
    body.append(note(_("To skip one round, choose “Sit out” while entering it.")))
    add = button(_("Add player"), joining, kind="primary", icon=ft.Icons.PERSON_ADD_ALT)
    return screen(_("Players and seats"), body, bottom=None if outcome(match) else add)


@component
def _SeatForm(live: LiveMatch, seat: Seat) -> ft.Control:
    session, name = live.session, use_kept(lambda: Field(seat.name))

    async def rename() -> None:
        fixed = new_name(name.value, (s.name for s in live.board.seats if s.id != seat.id))
        await change_players(session, lambda roster: roster.rename(seat.player, fixed))
        session.nav.close()

    async def come_or_go() -> None:
        await live.change(partial(come_back if seat.left else leave, seat_id=seat.id))
        session.nav.close()

    move = button(
        _("Come back") if seat.left else _("Leave the match"),
        come_or_go,
        icon=ft.Icons.LOGIN if seat.left else ft.Icons.LOGOUT,
    )
    return column(
        [
            name.draw(_("Player name"), on_submit=rename),
            note(_("A new name shows in all of this player's matches.")),
            button(_("Rename"), rename),
            None if outcome(live.board) else move,
        ]
    )


@component
def _JoinForm(live: LiveMatch) -> ft.Control:
    session, match, redraw = live.session, live.board, use_redraw()
    worst, average = starting_offers(match)
    kept_as = use_kept(lambda: f"joining {live.id} on {worst}")
    name, start = use_kept(lambda: session.kept(kept_as, lambda: (Field(), Field(worst))))

    def fill(field: Field, value: object) -> None:
        field.value = str(value)
        redraw()

    async def add() -> None:
        def seat(current: Match) -> Match:
            return join(current, name.value, start.number())

        await live.change(seat)
        session.forget(kept_as)
        session.nav.close()

    offers = {
        "0": "0",
        str(average): _("Average: {total}").format(total=signed(average)),
        str(worst): _("Worst: {total}").format(total=signed(worst)),
    }
    known = known_players(session, [seat.name for seat in match.seats])[:6]
    return column(
        [
            name.draw(_("Player name"), on_submit=add),
            player_chips(known, partial(fill, name)) if known else None,
            start.draw(_("Starting total"), on_submit=add, on_change=redraw, numeric=True),
            choices("", dict(reversed(offers.items())), start.value, partial(fill, start)),
            button(_("Join the match"), add, kind="primary"),
        ],
        14,
    )
