"""How far the table is with the round being entered."""

from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from scorekeeper.i18n import _, join_names
from scorekeeper.rules.checks import card_clashes, check_round
from scorekeeper.rules.match import Match
from scorekeeper.rules.scoring import still_counting
from scorekeeper.ui.kit.layout import callout, column
from scorekeeper.ui.kit.text import paragraph
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.signals import Signal, use_selected


class _Status(NamedTuple):
    line: str
    warnings: tuple[str, ...]


def _status(match: Match) -> _Status:
    scores = match.draft.scores
    if waiting := [seat.name for seat in still_counting(match)]:
        line = _("Still counting: {names}").format(names=join_names(waiting))
        return _Status(line, tuple(card_clashes(match, scores).values()))
    doubts = tuple(doubt.message for doubt in check_round(match, scores) if doubt.impossible)
    return _Status(_("All scores are in. The host saves them under “Enter round”."), doubts)


@component
def RoundStatus(changed: Signal, match: Callable[[], Match], size: float = 15) -> ft.Control:
    """The only part of a screen that is drawn again when somebody else sends a score."""
    line, warnings = use_selected(changed, lambda: _status(match()))
    return column([paragraph(line, size), *(callout(each, warning=True) for each in warnings)], 6)
