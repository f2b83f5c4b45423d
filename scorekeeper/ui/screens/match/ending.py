"""The top of a finished match: the winners, the ways out of a tie, and what comes next."""

from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.rules.ending import play_extra_round, share_win
from scorekeeper.rules.match import Match
from scorekeeper.rules.standings import (
    Outcome,
    announce_end,
    describe_playoffs,
    explain_end,
    is_undecided,
)
from scorekeeper.ui.actions import play_again, print_match
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import button, menu_row
from scorekeeper.ui.kit.layout import card, column, grid
from scorekeeper.ui.kit.text import paragraph, text
from scorekeeper.ui.screens.match.page import PLAY_OFF, MatchPage


def winners_banner(title: str, *details: str) -> ft.Control:
    words = [
        ft.Semantics(
            content=text(title, 26, bold=True, color=theme.ON_TINT, cap=1.2), container=True
        ),
        *(paragraph(detail, 14, theme.ON_TINT) for detail in details if detail),
    ]
    trophy = ft.Icon(ft.Icons.EMOJI_EVENTS, color=theme.ACCENT, size=48)
    return ft.Container(
        ft.Row([trophy, column(words, 2, expand=1)], spacing=14),
        padding=16,
        bgcolor=theme.TINT,
        border_radius=18,
    )


def end_panel(page: MatchPage, match: Match, end: Outcome) -> ft.Control:
    session, undecided = page.session, is_undecided(match, end)
    # Up here, where the second half of a double tap on Save round cannot land on them.
    onward = [
        button(
            _("Rematch"),
            lambda: play_again(session, page.match),
            kind="plain" if undecided else "primary",
            icon=ft.Icons.REPLAY,
        ),
        button(
            _("Print sheet"), lambda: print_match(session, page.match), icon=ft.Icons.PRINT_OUTLINED
        ),
    ]
    return column(
        [
            winners_banner(
                announce_end(match, end), explain_end(match, end), *describe_playoffs(match)
            ),
            _tie_choices(page) if undecided else None,
            grid(onward, 1 if session.look.large_text else 2),
        ]
    )


def _tie_choices(page: MatchPage) -> ft.Control:
    return card(
        menu_row(
            ft.Icons.HANDSHAKE_OUTLINED,
            _("Share the win"),
            partial(page.followed.change, share_win),
            _("This stands if you choose nothing."),
        ),
        menu_row(
            ft.Icons.PLUS_ONE,
            _("One more round"),
            partial(page.followed.change, play_extra_round),
            _("Everyone plays, and it counts in the totals."),
        ),
        menu_row(
            ft.Icons.BOLT,
            _("Play-off"),
            partial(page.go, PLAY_OFF),
            _("One number each for the tied players. The totals stay."),
        ),
        padding=6,
        spacing=0,
    )
