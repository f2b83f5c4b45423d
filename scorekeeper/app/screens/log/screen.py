"""Log a result, or edit one: the game, then the people unless they are known, then the outcome."""

from functools import partial

import flet as ft

from scorekeeper.app.kit.buttons import button, menu_row
from scorekeeper.app.kit.keypad import keypad_shortcuts, pad_screen
from scorekeeper.app.kit.layout import (
    MARGIN,
    callout,
    column,
    content_width,
    margin_for,
    scrolling,
    top_bar,
)
from scorekeeper.app.kit.panes import pane_width, two_panes
from scorekeeper.app.parts.game_choice import GamePicker, game_row
from scorekeeper.app.parts.seating import people_picker, seats
from scorekeeper.app.screens.log.details import details_row, setup_row
from scorekeeper.app.screens.log.outcome import outcome, score_keys, side_rows
from scorekeeper.app.screens.log.state import Logging, logging
from scorekeeper.app.shell.components import component, keyed
from scorekeeper.app.shell.hooks import use_kept, use_selected, use_signal
from scorekeeper.app.shell.keyboard import bind_keys
from scorekeeper.app.shell.session import Session
from scorekeeper.i18n import _

_PICKER_WIDTH = 860


@component
def LogResult(session: Session) -> ft.Control:
    first = use_selected(session.nav.changed, lambda: session.nav.part(1))
    result_id = "" if first == "players" or session.nav.part(0) != "log" else first
    return ft.Container(keyed(result_id, _Steps)(session, result_id))


@component
def _Steps(session: Session, result_id: str) -> ft.Control:
    log = use_kept(lambda: logging(session, result_id))
    use_signal(log.changed)
    seating = use_selected(session.nav.changed, lambda: session.nav.route.endswith("/players"))
    # What is typed in a dialog shows here once it closes.
    use_selected(session.nav.changed, lambda: session.nav.dialog is None)
    title = _("Edit the result") if result_id else _("Log a result")
    if not log.has_game:
        return ft.Container(_game_step(log, title), key="game")
    if seating:
        return ft.Container(_people_step(log), key="people")
    if log.typing not in log.form.sides:
        log.typing = None
    return ft.Container(_outcome_step(log, title), key="outcome")


def _game_step(log: Logging, title: str) -> ft.Control:
    width, edge = content_width(_PICKER_WIDTH), margin_for(_PICKER_WIDTH) - MARGIN
    picker = ft.Container(
        GamePicker("", log.choose_game, width), padding=ft.Padding(MARGIN, 0, MARGIN, 0), expand=1
    )
    bar = top_bar(title, width=width + 2 * MARGIN)
    return ft.Container(column([bar, picker], 0), padding=ft.Padding(edge, 0, edge, 0))


def _people_step(log: Logging) -> ft.Control:
    redraw = log.changed.emit

    def done() -> None:
        if log.table.finish(log.session, redraw):
            log.session.nav.go(log.route)

    return two_panes(
        _("Who played?"),
        [people_picker(log.table, redraw, pane_width())],
        [seats(log.table, redraw, pane_width())],
        button(_("Done"), done, kind="primary"),
    )


def _outcome_step(log: Logging, title: str) -> ft.Control:
    session, wide = log.session, log.session.look.wide
    onward = partial(log.select, log.following()) if log.typing else log.save
    bind_keys(keypad_shortcuts(log.press, {"Enter": onward}), log.route)
    if log.typing and not wide:
        rows = scrolling([side_rows(log, pane_width())])
        return pad_screen(top_bar(title), rows, score_keys(log))
    game = game_row(log.table.game, log.choose_game)
    people = menu_row(
        ft.Icons.GROUP_OUTLINED,
        _("Change the players") if log.table.names else _("Who played?"),
        partial(session.nav.go, f"{log.route}/players"),
        kind="card",
    )
    entered = outcome(log, pane_width()) if log.table.names else None
    save = button(_("Save result"), log.save, kind="primary")
    drop = button(_("Drop it"), log.drop, kind="card")
    left = callout(_("This result is not saved yet."), action=drop) if log.taken_up else None
    if not wide:
        return two_panes(
            title, [left, game, entered], [people, details_row(log), setup_row(log)], save
        )
    keys = score_keys(log) if log.typing else None
    return two_panes(
        title, [game, people, details_row(log), keys or setup_row(log)], [left, entered], save
    )
