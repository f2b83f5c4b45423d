"""The routes under /match/ID."""

import asyncio
import re

import flet as ft

from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.match import Match
from scorekeeper.rules.standings import outcome
from scorekeeper.ui.entry import RoundEntry
from scorekeeper.ui.kit.keypad import PAD_WIDTH
from scorekeeper.ui.kit.layout import side_by_side
from scorekeeper.ui.live import LiveMatch
from scorekeeper.ui.screens.big_screen import BigScreen
from scorekeeper.ui.screens.match.correction import Correction
from scorekeeper.ui.screens.match.playoff import Playoff
from scorekeeper.ui.screens.match.result import ResultScreen
from scorekeeper.ui.screens.match.round_entry import EntryScreen, ask_before_saving
from scorekeeper.ui.screens.match.scoreboard import BesideEntry, Scoreboard
from scorekeeper.ui.screens.match.seats import TableScreen
from scorekeeper.ui.shell.components import component, keyed
from scorekeeper.ui.shell.session import Session
from scorekeeper.ui.shell.signals import Signal, use_kept, use_redraw, use_selected

_LINGER_SECONDS = 0.3


@component
def MatchRoutes(session: Session, match_id: str) -> ft.Control:
    live = use_kept(lambda: LiveMatch(session, match_id))
    if problem := use_selected(live.changed, lambda: live.problem):
        raise ScorekeeperError(problem)
    return ft.Container(_Played(live) if isinstance(live.settled, Match) else ResultScreen(live))


@component
def _Played(live: LiveMatch) -> ft.Control:
    session = live.session
    entry: RoundEntry = use_kept(lambda: RoundEntry(live, ask_before_saving))
    part = use_selected(session.changed, lambda: session.nav.part(2))
    board, coming = use_selected(live.changed, lambda: (live.board, entry.board_if_saved()))
    begun = use_selected(
        live.changed, lambda: bool(live.match.draft.scores or any(live.match.draft.typed.values()))
    )
    finished = outcome(board) is not None
    use_selected(live.changed, lambda: entry.changed)
    ft.use_effect(lambda: session.keep_awake(not finished), [finished])
    front = _screen_for(part, live, entry, finished)
    stranded = front is None and bool(part)
    ft.use_effect(lambda: session.nav.go(live.route) if stranded else None, [stranded])
    # Out of sight, the scoreboard gets ready for Save round, which then only has to uncover it.
    # On a wide window it has the whole table too, whose drawing would hold up the last keys.
    unseen = bool(coming and front) and not session.look.wide
    if coming and front:
        board, begun = coming, False
    behind = ft.Container(
        ft.Container(Scoreboard(live, entry, board, begun), visible=unseen or front is None),
        opacity=0 if front else 1,
        disabled=front is not None,
    )
    saved = _use_saved_round(entry, front if part == "round" else None)
    # Any fill keeps touches from what lies behind.
    ahead = ft.Container(front or saved, visible=front is not None, bgcolor=ft.Colors.TRANSPARENT)
    return ft.Stack([behind, ahead], fit=ft.StackFit.EXPAND)


class _LastEntry:
    screen: ft.Control | None = None
    changed: Signal | None = None


def _use_saved_round(entry: RoundEntry, shown: ft.Control | None) -> ft.Control | None:
    """The screen of a round just saved. Taking it down is slow, so the standings go first."""
    last, redraw = use_kept(_LastEntry), use_redraw()
    if shown:
        last.screen, last.changed = shown, entry.changed
    elif last.changed is entry.changed:
        # Left without saving: each round has a signal of its own.
        last.screen = None
    saved = None if shown else last.screen

    async def take_down() -> None:
        if saved:
            await asyncio.sleep(_LINGER_SECONDS)
            last.screen = None
            redraw()

    ft.use_effect(take_down, [saved is None])
    return saved


def _screen_for(part: str, live: LiveMatch, entry: RoundEntry, finished: bool) -> ft.Control | None:
    session = live.session
    if part == "table":
        return TableScreen(live)
    if part == "big":
        return BigScreen(live, can_leave=True)
    if part == "share" and session.host.sharing:
        from scorekeeper.ui.shared_table.share import ShareScreen

        return ShareScreen(session, live.id)
    if part == "round" and not finished:
        pad = keyed(id(entry.changed), EntryScreen)(entry)
    elif part == "playoff" and (end := outcome(live.board)) and end.tied:
        pad = keyed(end.winners, Playoff)(live, end.winners)
    elif box := re.fullmatch(r"fix-(\d+)-(\d+)", part):
        pad = keyed(part, Correction)(live, int(box[1]), int(box[2]))
    else:
        return None
    if not session.look.wide:
        return pad
    board = ft.Container(BesideEntry(live, live.board), expand=True)
    return side_by_side(board, ft.VerticalDivider(width=1), ft.Container(pad, width=PAD_WIDTH))
