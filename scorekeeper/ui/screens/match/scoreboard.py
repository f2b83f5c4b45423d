"""The scoreboard, which is also the end screen once the match is over."""

from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.play.typed import DIGITS
from scorekeeper.rules.match import Match
from scorekeeper.rules.standings import early_end_note, outcome
from scorekeeper.ui.entry import RoundEntry
from scorekeeper.ui.kit.buttons import button, choices, icon_button
from scorekeeper.ui.kit.keypad import PAD_WIDTH
from scorekeeper.ui.kit.layout import (
    MARGIN,
    callout,
    column,
    content_width,
    footer,
    margin_for,
    scrolling,
    side_by_side,
    top_bar,
)
from scorekeeper.ui.kit.text import note
from scorekeeper.ui.live import LiveMatch
from scorekeeper.ui.parts.charts import RaceChart
from scorekeeper.ui.parts.rounds_table import RoundsTable
from scorekeeper.ui.parts.standings import Standings, describe_progress
from scorekeeper.ui.screens.match.ending import end_panel
from scorekeeper.ui.screens.match.menu import open_menu
from scorekeeper.ui.shell.components import Following, component
from scorekeeper.ui.shell.keyboard import bind_keys
from scorekeeper.ui.shell.session import Action
from scorekeeper.ui.shell.signals import use_selected

_STANDINGS_PANE = 460
_BOXES_AT_ONCE = 30
_TABLE_LAG = 0.15


@component
def Scoreboard(live: LiveMatch, entry: RoundEntry, match: Match, begun: bool) -> ft.Control:
    """A round is `begun` once anything is typed for it."""
    session, end = live.session, outcome(match)
    enter = partial(session.nav.go, entry.route)

    async def enter_with(key: str) -> None:
        # After "that round has closed", this is the rest of a number meant for that round.
        if not (session.toast and session.toast.error):
            enter()
            await entry.press(key)

    keys: dict[str, Action] = {"Ctrl+Z": live.undo, "Ctrl+Y": live.redo, "Ctrl+Shift+Z": live.redo}
    if not end:
        keys |= {"Enter": enter} | {digit: partial(enter_with, digit) for digit in DIGITS}
    bind_keys(keys.get, live.route)

    wide = session.look.wide
    width = _STANDINGS_PANE - 2 * MARGIN if wide else content_width()
    margin = MARGIN if wide else margin_for()
    late = early_end_note(match)
    ranking = [
        end_panel(live, match, end) if end else note(describe_progress(match)),
        None if end else _OpenRound(live, len(match.rounds) + 1 if begun else None),
        Standings(match, width),
        callout(late) if late else None,
        note(" · ".join(filter(None, (match.place, match.note))))
        if match.place or match.note
        else None,
    ]
    main = None if end else footer(button(_("Enter round"), enter, kind="primary"), margin)
    if not wide:
        body = [*ranking, _BelowTheFold(live, width, end is not None)]
        return column([_Bar(live), scrolling(body, margin), main], 0)
    left = column([scrolling(ranking), main], 0)
    left.width = _STANDINGS_PANE
    right = scrolling(
        [_Details(live, match, session.look.width - _STANDINGS_PANE - 2 * MARGIN, both=True)]
    )
    return column([_Bar(live), side_by_side(left, right)], 0)


@component
def _OpenRound(live: LiveMatch, begun: int | None) -> ft.Control:
    sharing = live.session.host.sharing
    if not use_selected(live.changed, lambda: sharing and sharing.is_shared(live.id)):
        unsaved = _("Round {round} is not saved yet.").format(round=begun)
        return ft.Container(callout(unsaved) if begun else None, visible=bool(begun))
    from scorekeeper.ui.shared_table.status import RoundStatus

    return ft.Container(RoundStatus(live.changed, lambda: live.match))


@component
def _Bar(live: LiveMatch) -> ft.Control:
    session = live.session

    def undo(possible: bool) -> ft.Control:
        return icon_button(ft.Icons.UNDO, _("Undo"), live.undo if possible else None)

    actions = [Following(live.changed, lambda: live.stored.can_undo, undo)]
    if session.host.sharing:
        share = partial(session.nav.go, f"{live.route}/share")
        actions.append(icon_button(ft.Icons.QR_CODE_2, _("Share table"), share))
    actions.append(icon_button(ft.Icons.MORE_VERT, _("More"), lambda: open_menu(live)))
    return top_bar(live.board.game.name, actions)


@component
def _BelowTheFold(live: LiveMatch, width: float, both: bool) -> ft.Control:
    """A large table takes longer to draw than all the rest, so it follows the standings."""
    session = live.session
    small = len(live.board.rounds) * len(live.board.seats) <= _BOXES_AT_ONCE
    lag = 0 if small else _TABLE_LAG
    match = use_selected(live.changed, lambda: live.board, lag)
    shown = use_selected(session.changed, lambda: small or session.nav.route == live.route, lag)
    return ft.Container(_Details(live, match, width, both), visible=shown)


@component
def _Details(live: LiveMatch, match: Match, width: float, both: bool) -> ft.Control:
    """The rounds and the chart: `both` at once, or one at a time."""
    chart, set_chart = ft.use_state(False)
    if not match.rounds:
        return note(_("The rounds will appear here."))
    table = RoundsTable(match, width, live.open_correction)
    if both:
        wide = live.session.look.wide
        return column([table, RaceChart(match, 320)] if wide else [RaceChart(match), table])
    tabs = choices("", {False: _("Rounds"), True: _("Chart")}, chart, set_chart)
    return column([tabs, RaceChart(match) if chart else table])


@component
def BesideEntry(live: LiveMatch, match: Match) -> ft.Control:
    """On a wide window the scoreboard stays in view while scores are typed."""
    width = live.session.look.width - PAD_WIDTH - 2 * MARGIN - 1
    body = [
        ft.Container(note(describe_progress(match)), padding=ft.Padding(0, 14, 0, 0)),
        Standings(match, width),
        RoundsTable(match, width, live.open_correction),
    ]
    return column([scrolling(body)])
