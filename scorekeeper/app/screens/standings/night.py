"""A night's page, at /night/DAY. Without a day it is tonight's."""

from functools import partial

import flet as ft

from scorekeeper.app.kit.buttons import button, menu_row
from scorekeeper.app.kit.fields import TextInput
from scorekeeper.app.kit.layout import card, column, content_width, section
from scorekeeper.app.kit.text import note
from scorekeeper.app.parts.match_card import match_row
from scorekeeper.app.parts.pass_on import open_sending
from scorekeeper.app.parts.room_links import room_rows
from scorekeeper.app.screens.standings.page import Parts, PeriodPage, nothing_yet, use_ladder_page
from scorekeeper.app.shell.components import component
from scorekeeper.app.shell.hooks import use_kept, use_selected
from scorekeeper.app.shell.session import Session
from scorekeeper.app.shell.stored import use_store
from scorekeeper.history.standings.ladders import tonight
from scorekeeper.history.standings.reports import night_label, night_report
from scorekeeper.i18n import _
from scorekeeper.ranking.nights import gives_points, matches_between

_MATCHES_AT_ONCE = 20


@component
def Night(session: Session) -> ft.Control:
    use_store(session)
    store, nav = session.store.read, session.nav
    asked = use_selected(nav.changed, lambda: nav.part(1))
    most, set_most = ft.use_state(_MATCHES_AT_ONCE)
    report = night_report(store, asked or tonight())
    day = report.season.first
    name, played = store.calendar.name_of(day), matches_between(store.summaries(), day, day)

    def menu() -> Parts:
        title = _("Rename this night") if name else _("Name this night")
        naming = partial(nav.open, title, lambda: _NameForm(session, day))
        year = day[:4] if played else ""
        season = next((each.id for each in store.calendar.seasons() if each.holds(day)), year)
        standings = partial(nav.go, f"/standings/{season}".rstrip("/"))
        send = partial(open_sending, session, day)
        return [
            menu_row(ft.Icons.EDIT_NOTE, title, naming),
            menu_row(ft.Icons.QR_CODE_2, _("Send this night"), send) if played else None,
            menu_row(ft.Icons.LEADERBOARD, _("Season standings"), standings),
        ]

    def matches(width: float, _player: str = "") -> Parts:
        pointless = _("Plays that are unfinished, solo, co-operative or left out give no points.")
        more = partial(set_most, most + _MATCHES_AT_ONCE)
        return [
            *room_rows(session, (room for room in store.rooms.all() if room.day == day)),
            section(_("Matches")),
            card(
                *(match_row(each, width - 10) for each in played[::-1][:most]), padding=4, spacing=0
            ),
            button(_("Show more"), more, kind="quiet") if len(played) > most else None,
            None if all(map(gives_points, played)) else note(pointless, 13),
        ]

    waiting = (
        _("A night has standings once two of its matches have given points.")
        if report.over
        else _("The standings will appear here once two matches are finished.")
    )
    waits = not (report.ladder.says_more_than_a_match and report.ladder.rungs)
    empty = [
        nothing_yet(waiting),
        *(matches(content_width()) if played and waits else ()),
    ]
    title = night_label(store, day)
    return use_ladder_page(session, report, PeriodPage(title, menu, (), matches, empty, waits))


@component
def _NameForm(session: Session, day: str) -> ft.Control:
    name = use_kept(lambda: TextInput(session.store.read.calendar.name_of(day)))

    async def save() -> None:
        await session.store.write(lambda store: store.calendar.name_night(day, name.value))
        session.nav.close()

    field = name.draw(_("Name"), on_submit=save, autofocus=True)
    hint = note(_("Such as “Ann’s birthday”. Without a name, a night goes by its date."))
    return column([field, hint, button(_("Save"), save, kind="primary")], 14)
