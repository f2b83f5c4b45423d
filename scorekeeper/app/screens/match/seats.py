"""People come and go: joining, leaving, coming back, changing seats, and who deals."""

from functools import partial
from random import choice

import flet as ft

from scorekeeper.app.actions import change_players
from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import button, choices, icon_button, menu_row
from scorekeeper.app.kit.fields import TextInput
from scorekeeper.app.kit.layout import card, column, content_width, screen, section
from scorekeeper.app.kit.text import note
from scorekeeper.app.parts.namesake import namesake_note
from scorekeeper.app.parts.room_links import offer_to_split
from scorekeeper.app.parts.seating import known_players, player_chips, seat_row
from scorekeeper.app.screens.match.page import MatchPage
from scorekeeper.app.screens.match.starting_total import open_starting_total, total_choice
from scorekeeper.app.shell.components import component
from scorekeeper.app.shell.hooks import use_kept, use_redraw, use_selected
from scorekeeper.base.names import new_name
from scorekeeper.history.namesakes import Namesake, namesakes
from scorekeeper.history.roster import Roster
from scorekeeper.i18n import _, ngettext
from scorekeeper.match.dealing import dealer, has_begun, pick_dealer
from scorekeeper.match.outcome import missed_rounds, outcome, totals
from scorekeeper.match.seating import (
    change_seats,
    check_table_size,
    come_back,
    join,
    leave,
    starting_offers,
)
from scorekeeper.match.teams import people_of, team_name
from scorekeeper.match.values import Match, Seat


@component
def SeatsScreen(page: MatchPage) -> ft.Control:
    nav, match = page.session.nav, use_selected(page.changed, lambda: page.board)

    def swap(one: Seat, other: Seat) -> object:
        swapped = {one.id: other.id, other.id: one.id}
        order = [swapped.get(seat.id, seat.id) for seat in match.seats]
        return page.change(partial(change_seats, order=order))

    def row(seat: Seat, above: Seat | None) -> ft.Control:
        edit = icon_button(
            ft.Icons.EDIT_OUTLINED,
            _("Change {name}").format(name=seat.name),
            partial(nav.open, seat.name, lambda: _SeatForm(page, seat)),
            theme.ACCENT,
        )
        up = partial(swap, seat, above) if above else None
        return seat_row(seat.name, seat.colour, content_width() - 20, up, edit)

    def joining() -> None:
        if not offer_to_split(page.session, match):
            check_table_size(match.game, len(match.present) + 1)
            nav.open(_("Add player"), lambda: _JoinForm(page))

    present = [row(*pair) for pair in zip(match.present, (None, *match.present), strict=False)]
    gone = [row(seat, None) for seat in match.seats if seat.left]
    body = [card(*present, padding=8, spacing=0)]
    if gone:
        body += [section(_("Left the match")), card(*gone, padding=8, spacing=0)]
    part = match.open_part
    if not outcome(match) and (part.has_dealer or (part.has_turns and not has_begun(match))):
        body.append(_dealer_row(page, match))
    if part.has_dealer:
        body.append(note(_("To skip one round, choose “Sit out” while entering it.")))
    add = button(_("Add player"), joining, kind="primary", icon=ft.Icons.PERSON_ADD_ALT)
    return screen(_("Players and seats"), body, bottom=None if outcome(match) else add)


def _dealer_row(page: MatchPage, match: Match) -> ft.Control:
    nav = page.session.nav

    async def pick(seat_id: int) -> None:
        nav.close()
        await page.change(partial(pick_dealer, seat_id=seat_id))
        page.session.messages.say(_deals_next(page.match))

    def options() -> ft.Control:
        names = {seat.id: seat.name for seat in match.present}
        draw = button(_("Draw lots"), lambda: pick(choice(list(names))), icon=ft.Icons.SHUFFLE)
        return column([choices("", names, dealer(match).id, pick), draw])

    title = _("Change the dealer") if match.open_part.has_dealer else _("Change who goes first")
    return menu_row(
        ft.Icons.STYLE_OUTLINED,
        _deals_next(match),
        partial(nav.open, title, options),
        title,
        "card",
    )


def _deals_next(match: Match) -> str:
    text = _("{name} deals next") if match.open_part.has_dealer else _("{name} goes first")
    return text.format(name=dealer(match).name)


@component
def _SeatForm(page: MatchPage, seat: Seat) -> ft.Control:
    session, names = page.session, use_kept(lambda: [TextInput(each.name) for each in seat.people])

    async def rename() -> None:
        taken = [each.name for s in page.board.seats if s.id != seat.id for each in s.people]
        fixed: dict[str, str] = {}
        for person, name in zip(seat.people, names, strict=True):
            fixed[person.player] = new_name(name.value, [*taken, *fixed.values()])

        def rename_all(roster: Roster) -> None:
            for player, new in fixed.items():
                roster.rename(player, new)

        await change_players(session, rename_all)
        session.nav.close()

    async def come_or_go() -> None:
        if seat.left and missed_rounds(page.board, seat):
            title = _("{name} comes back").format(name=seat.name)
            session.nav.open(title, lambda: _ComeBackForm(page, seat))
        else:
            await page.change(partial(come_back if seat.left else leave, seat_id=seat.id))
            session.nav.close()

    move = button(
        _("Come back") if seat.left else _("Leave the match"),
        come_or_go,
        icon=ft.Icons.LOGIN if seat.left else ft.Icons.LOGOUT,
    )
    return column(
        [
            *(name.draw(_("Player name"), on_submit=rename) for name in names),
            note(_("A new name shows in all of this player's matches.")),
            button(_("Rename"), rename),
            button(_("Change the starting total"), partial(open_starting_total, page, seat)),
            button(
                _("Change the total they came back on"),
                partial(open_starting_total, page, seat, len(seat.catch_ups) - 1),
            )
            if seat.catch_ups
            else None,
            None if outcome(page.board) else move,
        ]
    )


@component
def _ComeBackForm(page: MatchPage, seat: Seat) -> ft.Control:
    match, scale = page.board, page.scale
    own, missed = totals(match)[seat.id], len(missed_rounds(match, seat))
    # A lead that comes from missing rounds should be the table's choice, not the default.
    worst = (min if match.game.highest_wins else max)(own, starting_offers(match)[0])
    total = use_kept(lambda: TextInput(scale.shown(worst)))

    async def seat_again() -> None:
        chosen = scale.total(total.number())
        await page.change(partial(come_back, seat_id=seat.id, total=chosen, scale=scale))
        page.session.nav.close()

    return column(
        [
            note(ngettext("Missed {n} round", "Missed {n} rounds", missed).format(n=missed)),
            *total_choice(page, total, _("Total to go on with"), seat_again, own),
            button(_("Come back"), seat_again, kind="primary"),
        ],
        14,
    )


@component
def _JoinForm(page: MatchPage) -> ft.Control:
    session, match, scale, redraw = page.session, page.board, page.scale, use_redraw()
    worst = scale.shown(starting_offers(match)[0])
    kept_as = use_kept(lambda: f"joining {page.id} on {worst}")
    name, start = use_kept(
        lambda: session.forms.kept(kept_as, lambda: (TextInput(), TextInput(worst)))
    )

    def pick(known: str) -> None:
        name.value = known
        redraw()

    shown, show = ft.use_state(list[Namesake]())

    in_teams = any(seat.members for seat in match.seats)

    def side() -> list[str]:
        return [each.strip() for each in name.value.split("&")] if in_teams else [name.value]

    def use_known(namesake: Namesake) -> None:
        pick(team_name(namesake.known if each == namesake.typed else each for each in side()))

    def in_doubt() -> list[Namesake]:
        names = [*(person.name for person in people_of(match)), *side()]
        return [n for n in namesakes(session.store.read.roster(), names) if n.typed in side()]

    async def add() -> None:
        if (doubts := in_doubt()) and doubts != shown:
            show(doubts)
            return
        total = scale.total(start.number())
        await page.change(partial(join, name=side(), start=total, scale=scale))
        session.forms.forget(kept_as)
        session.nav.close()

    known = known_players(session, [person.name for person in people_of(match)])[:6]
    return column(
        [
            name.draw(_("Player name"), on_submit=add),
            *(namesake_note(n, partial(use_known, n)) for n in shown if n.typed in side()),
            note(_("For a team, put & between the names.")) if in_teams else None,
            player_chips(known, pick) if known else None,
            *total_choice(page, start, _("Starting total"), add),
            button(_("Join the match"), add, kind="primary"),
        ],
        14,
    )
