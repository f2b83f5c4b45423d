"""Everything else that can be done with a match or an imported result."""

from functools import partial

import flet as ft

from scorekeeper.app.actions import delete_match, export_file, file_formats, print_match
from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import Kind, button, chip, icon_button, menu_row, wrapped
from scorekeeper.app.kit.calendar import DayPicker
from scorekeeper.app.kit.fields import TextInput
from scorekeeper.app.kit.layout import column, section
from scorekeeper.app.kit.text import paragraph, text
from scorekeeper.app.parts.add_row import open_add_row
from scorekeeper.app.parts.end_rule import open_end_rule
from scorekeeper.app.parts.help import counting_help
from scorekeeper.app.parts.pass_on import open_passing
from scorekeeper.app.parts.setup_fields import SETUP, SETUP_ICON, SetupFields, SetupInputs
from scorekeeper.app.screens.match.end_early import end_early
from scorekeeper.app.screens.match.page import MatchPage
from scorekeeper.app.shell.components import component
from scorekeeper.app.shell.hooks import use_choice, use_kept
from scorekeeper.history.own_games import takes_rows
from scorekeeper.history.setting_up import set_up
from scorekeeper.i18n import _
from scorekeeper.match.board import describe_end
from scorekeeper.match.ending import change_end, play_on
from scorekeeper.match.outcome import outcome
from scorekeeper.match.setup import PlaySetup
from scorekeeper.match.summary import summarise
from scorekeeper.match.teams import people_of
from scorekeeper.ranking.night_times import NightTime, night_time, stored_date


def open_menu(page: MatchPage) -> None:
    session, nav = page.session, page.session.nav

    def content() -> ft.Control:
        details = partial(nav.open, _("Date, place and note"), lambda: _DetailsForm(page))
        return column(
            [
                *(() if page.followed.settled.logged else _match_rows(page)),
                menu_row(ft.Icons.EDIT_NOTE, _("Date, place and note"), details),
                _setup_row(page) if page.followed.settled.logged else None,
                menu_row(ft.Icons.IOS_SHARE, _("Send or export"), lambda: _open_exports(page)),
                menu_row(
                    ft.Icons.DELETE_OUTLINE,
                    _("Delete match"),
                    lambda: delete_match(session, page.id),
                ),
            ],
            0,
        )

    nav.open(page.followed.settled.game.name, content)


def _match_rows(page: MatchPage) -> list[ft.Control | None]:
    nav = page.session.nav
    rules = partial(nav.open, _("Rules"), lambda: _rules(page))
    return [
        # A menu holds seven items, so Big screen makes room for Redo, or for Add a row.
        menu_row(ft.Icons.REDO, _("Redo"), nav.closing(page.redo))
        if page.followed.stored.can_redo
        else _add_row_row(page) or _big_screen_row(page),
        menu_row(ft.Icons.GROUP_OUTLINED, _("Players and seats"), partial(page.go, "table")),
        menu_row(
            ft.Icons.PLAY_ARROW, _("Play on"), nav.closing(partial(page.followed.change, play_on))
        )
        if outcome(page.match)
        else menu_row(ft.Icons.SPORTS_SCORE, _("End the match now"), partial(end_early, page)),
        menu_row(ft.Icons.HELP_OUTLINE, _("Rules and end rule"), rules),
    ]


def _setup_row(page: MatchPage, kind: Kind = "quiet") -> ft.Control:
    opening = partial(page.session.nav.open, _(SETUP), lambda: _SetupForm(page))
    return menu_row(SETUP_ICON, _(SETUP), opening, kind=kind)


@component
def _SetupForm(page: MatchPage) -> ft.Control:
    session, record = page.session, use_kept(lambda: page.followed.settled)
    names, stored = [each.name for each in people_of(record)], PlaySetup.of(record)
    kept_as = f"setup of {page.id}: {names} {stored}"
    inputs = use_kept(lambda: session.forms.kept(kept_as, lambda: SetupInputs(stored)))

    async def save() -> None:
        await session.store.write(lambda store: set_up(store, record, inputs.setup))
        session.nav.close()
        session.forms.forget(kept_as)

    fields = SetupFields(inputs, record.game.id, names)
    return column([fields, button(_("Save"), save, kind="primary")], 14)


def _big_screen_row(page: MatchPage) -> ft.Control:
    return menu_row(ft.Icons.TV, _("Big screen"), partial(page.go, "big"))


def _add_row_row(page: MatchPage) -> ft.Control | None:
    """An open sheet offers it under its last row."""
    if page.match.open_part.is_sheet or not takes_rows(page.session.store.read, page.match):
        return None
    return menu_row(ft.Icons.ADD, _("Add a row"), partial(open_add_row, page.match))


def _rules(page: MatchPage) -> ft.Control:
    game = page.match.game

    def edit_end() -> None:
        open_end_rule(
            game.end,
            lambda end: page.change(partial(change_end, end=end)),
            game.has_phases,
            page.scale,
        )

    ends = describe_end(page.match, page.scale)
    end = menu_row(ft.Icons.FLAG_OUTLINED, _("Change the end rule"), edit_end, ends, "card")
    counting = [section(_("How do you count the points?")), counting_help(game)]
    rows = [end, _setup_row(page, "card"), _add_row_row(page)]
    return column([*rows, *map(paragraph, game.describe_rules()), *counting], 8)


@component
def _DetailsForm(page: MatchPage) -> ft.Control:
    session, record = page.session, page.followed.settled
    stored = (*night_time(record.date), record.place, record.note)
    kept_as = use_kept(lambda: f"details of {page.id}: {stored}")
    day, clock, place, note = use_kept(
        lambda: session.forms.kept(kept_as, lambda: tuple(map(TextInput, stored)))
    )
    ignored = use_choice(record.ignored)
    picking, set_picking = ft.use_state(False)

    async def save() -> None:
        night = day.day() if day.value.strip() else ""
        date = stored_date(NightTime(night, clock.value), record.date)
        await session.store.write(
            lambda store: store.describe(
                page.id, date=date, place=place.value, note=note.value, ignored=ignored.value
            )
        )
        session.nav.close()
        session.forms.forget(kept_as)

    def pick(picked: str) -> None:
        day.value = picked
        set_picking(False)

    if picking:
        return column([DayPicker((stored[0],), pick)])
    leave_out = _("Leave out of standings and statistics")
    small_hours = _("Until 6:00 in the morning, the date is that of the evening before.")
    calendar = icon_button(ft.Icons.CALENDAR_MONTH, _("Pick the day"), partial(set_picking, True))
    return column(
        [
            ft.Row([day.draw(_("Date (year-month-day)"), on_submit=save, expand=True), calendar]),
            clock.draw(_("Time (hours:minutes)"), on_submit=save),
            text(small_hours, 13, color=theme.MUTED),
            place.draw(_("Place"), on_submit=save),
            note.draw(_("Note"), multiline=True),
            wrapped([chip(leave_out, lambda: ignored.set(not ignored.value), ignored.value)]),
            button(_("Save"), save, kind="primary"),
        ],
        14,
    )


async def _open_exports(page: MatchPage) -> None:
    session = page.session
    await session.host.need("files")
    from scorekeeper.exchange.playlogs.bgsplay import bgstats_link
    from scorekeeper.match.chat import result_text

    def content() -> ft.Control:
        record = page.followed.stored.record
        printing = session.nav.closing(lambda: print_match(session, page.match))
        rows = [
            None
            if record.logged
            else menu_row(ft.Icons.PRINT_OUTLINED, _("Print sheet"), printing),
            _big_screen_row(page)
            if not record.logged and (page.followed.stored.can_redo or _add_row_row(page))
            else None,
            menu_row(
                ft.Icons.QR_CODE_2,
                _("Pass to another phone"),
                partial(open_passing, session, page.id),
            ),
            menu_row(
                ft.Icons.CONTENT_COPY,
                _("Copy the result as text"),
                session.nav.closing(lambda: session.messages.say(_("Copied"))),
                on_device=ft.CopyToClipboard(result_text(record, page.scale)),
            ),
            menu_row(
                ft.Icons.OPEN_IN_NEW,
                _("Send to BG Stats"),
                session.nav.close,
                on_device=ft.OpenUrl(bgstats_link(record), target=ft.UrlTarget.BLANK),
            )
            if summarise(record).finished
            else None,
        ]
        files = [
            chip(label, session.nav.closing(partial(export_file, session, form, page.id)))
            for form, label in file_formats().items()
        ]
        return column([column(rows, 0), section(_("Save as a file")), wrapped(files)], 8)

    session.nav.open(_("Send or export"), content)
