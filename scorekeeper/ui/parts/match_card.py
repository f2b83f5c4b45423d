"""A match in a list."""

from unicodedata import bidirectional

import flet as ft

from scorekeeper.i18n import _, format_date, ngettext, signed
from scorekeeper.rules.summary import Summary, announce_result
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import tappable
from scorekeeper.ui.kit.text import text
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.session import current_session, scale_of


def _isolated(name: str) -> str:
    """A right-to-left name would otherwise pull the number after it to its other side."""
    return f"{name}\u200e" if any(bidirectional(each) in ("R", "AL") for each in name) else name


def totals_line(summary: Summary) -> str:
    shown = scale_of(summary.bull_heads).shown
    return ", ".join(
        _isolated(line.name) + ("" if line.total is None else f"\xa0({signed(shown(line.total))})")
        for line in summary.sides
    )


def headline(summary: Summary) -> str:
    if summary.finished or summary.rounds is None:
        return announce_result(summary)
    return _("In play, round {round}").format(round=summary.rounds + 1)


def circumstances(summary: Summary) -> str:
    parts = [summary.date and format_date(summary.date), summary.game_name, summary.place]
    if summary.finished and summary.rounds:
        parts.append(ngettext("{n} round", "{n} rounds", summary.rounds).format(n=summary.rounds))
    if summary.minutes:
        parts.append(_("{minutes} min").format(minutes=summary.minutes).replace(" ", "\xa0"))
    return " · ".join(filter(None, parts))


@component
def MatchCard(summary: Summary) -> ft.Control:
    icon = ft.Icons.EMOJI_EVENTS if summary.finished else ft.Icons.PLAY_CIRCLE
    lines = [
        text(circumstances(summary), 13, color=theme.MUTED),
        text(headline(summary), 17, bold=True),
    ]
    if summary.lines:
        lines.append(text(totals_line(summary), 14))
    if summary.note:
        lines.append(text(summary.note, 13, color=theme.MUTED, lines=1))
    words = ft.Column(list[ft.Control](lines), spacing=3, expand=True)
    nav = current_session().nav
    return tappable(
        ft.Row([words, ft.Icon(icon, color=theme.EDGE if summary.finished else theme.ACCENT)]),
        lambda: nav.go(f"/match/{summary.id}"),
        kind="card",
        across=14,
        down=12,
    )
