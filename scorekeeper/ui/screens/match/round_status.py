"""How far the table is with the round being entered."""

from collections.abc import Callable

import flet as ft

from scorekeeper.play.board import round_status
from scorekeeper.play.signal import Signal
from scorekeeper.rules.match import Match
from scorekeeper.ui.kit.layout import callout, column
from scorekeeper.ui.kit.text import paragraph
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.hooks import use_selected


@component
def RoundStatus(changed: Signal, match: Callable[[], Match]) -> ft.Control:
    """The only part of a screen that is drawn again when somebody else sends a score."""
    line, warnings = use_selected(changed, lambda: round_status(match(), can_save=True))
    return column([paragraph(line, 15), *(callout(each, warning=True) for each in warnings)], 6)
