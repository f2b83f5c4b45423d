"""The top of a finished match: the winners, the ways out of a tie, and what comes next."""

from functools import partial

import flet as ft

from scorekeeper.i18n import _, join_names
from scorekeeper.rules.ending import play_extra_round, share_win
from scorekeeper.rules.match import Match
from scorekeeper.rules.standings import Outcome, announce_winners, describe_playoffs, explain_end
from scorekeeper.ui.actions import play_again, print_match
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import button, menu_row
from scorekeeper.ui.kit.layout import card, column, grid
from scorekeeper.ui.kit.text import paragraph, text
from scorekeeper.ui.live import LiveMatch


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


def end_panel(live: LiveMatch, match: Match, end: Outcome) -> ft.Control:
    session, names = live.session, [seat.name for seat in end.winners]
    undecided = end.tied and not match.ending.shared
    title = (
        _("{names} are tied").format(names=join_names(names))
        if undecided
        else announce_winners(names)
    )
    # Up here, where the second half of a double tap on Save round cannot land on them.
    onward = [
        button(
            _("Rematch"),
            lambda: play_again(session, live.match),
            kind="plain" if undecided else "primary",
            icon=ft.Icons.REPLAY,
        ),
        button(
            _("Print sheet"), lambda: print_match(session, live.match), icon=ft.Icons.PRINT_OUTLINED
        ),
    ]
    return column(
        [
            winners_banner(title, explain_end(match, end), *describe_playoffs(match)),
            _tie_choices(live) if undecided else None,
            grid(onward, 1 if session.look.large_text else 2),
        ]
    )


def _tie_choices(live: LiveMatch) -> ft.Control:
    return card(
        menu_row(
            ft.Icons.HANDSHAKE_OUTLINED,
            _("Share the win"),
            partial(live.change, share_win),
            _("This stands if you choose nothing."),
        ),
        menu_row(
            ft.Icons.PLUS_ONE,
            _("One more round"),
            partial(live.change, play_extra_round),
            _("Everyone plays, and it counts in the totals."),
        ),
        menu_row(
            ft.Icons.BOLT,
            _("Play-off"),
            partial(live.session.nav.go, f"{live.route}/playoff"),
            _("One number each for the tied players. The totals stay."),
        ),
        padding=6,
        spacing=0,
    )
