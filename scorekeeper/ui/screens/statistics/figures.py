"""How the statistics are worded and laid out."""

from collections.abc import Sequence

import flet as ft

from scorekeeper.history.stats.figures import Mark, PlayerFigures
from scorekeeper.i18n import _, format_date, format_decimal, ngettext, signed
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import tappable
from scorekeeper.ui.kit.layout import card, column, content_width, grid
from scorekeeper.ui.kit.text import spoken, text
from scorekeeper.ui.shell.messages import Action
from scorekeeper.ui.shell.session import current_session


def decimal(number: float | None) -> str:
    return "–" if number is None else signed(format_decimal(number))


def record_line(figures: PlayerFigures) -> str:
    parts = [
        ngettext("{n} win", "{n} wins", figures.wins).format(n=figures.wins),
        ngettext("{n} match", "{n} matches", figures.matches).format(n=figures.matches),
    ]
    if figures.average_place is not None:
        parts.append(_("average place {place}").format(place=decimal(figures.average_place)))
    return " · ".join(parts)


def tile(title: str, value: object, detail: str = "", action: Action | None = None) -> ft.Control:
    lines = [text(title, 13, color=theme.MUTED), text(signed(str(value)), 24, bold=True, cap=1.5)]
    face = column([*lines, text(detail, 13) if detail else None], 2)
    label = f"{title}: {value}, {detail}" if detail else f"{title}: {value}"
    if action:
        return tappable(face, action, label=label, kind="card", across=14, down=12)
    return spoken(label, card(face))


def mark_tile(title: str, mark: Mark | None, named: bool) -> ft.Control | None:
    """A best or a worst, which opens the match that it comes from."""
    if mark is None:
        return None
    detail = " · ".join(
        filter(None, (mark.name if named else "", mark.date and format_date(mark.date)))
    )
    nav = current_session().nav
    return tile(title, mark.value, detail, lambda: nav.go(f"/match/{mark.match_id}"))


def tiles(controls: Sequence[ft.Control | None]) -> ft.Control:
    columns = max(1, min(4, int(content_width() / current_session().look.scale / 155)))
    return grid([control for control in controls if control], columns)
