"""A play-off: one number for each tied player."""

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.play.typed import press, value
from scorekeeper.rules.ending import play_off
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.match import Seat
from scorekeeper.ui.kit.keypad import (
    Key,
    keypad,
    keypad_shortcuts,
    pad_screen,
    pad_width,
    sign_key,
    word_key,
)
from scorekeeper.ui.kit.layout import top_bar
from scorekeeper.ui.kit.text import signed
from scorekeeper.ui.live import LiveMatch
from scorekeeper.ui.screens.match.score_rows import Box, ScoreRows, status_line
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.keyboard import bind_keys
from scorekeeper.ui.shell.signals import Signal, use_kept, use_selected


class _Numbers:
    def __init__(self, live: LiveMatch, tied: tuple[Seat, ...]) -> None:
        self._live = live
        blank = {seat.id: "" for seat in tied}
        self._kept_as = f"play-off of {live.id} between {list(blank)}"
        self.typed = live.session.kept(self._kept_as, lambda: blank)
        self.selected = tied[0].id
        self.changed = Signal()

    def waiting(self) -> list[int]:
        return [key for key, typed in self.typed.items() if value(typed) is None]

    def is_last(self) -> bool:
        return self.waiting() in ([], [self.selected])

    def box(self, seat_id: int) -> Box:
        return Box(signed(self.typed[seat_id]), _("Play-off"), selected=seat_id == self.selected)

    def press(self, key: str) -> None:
        self.typed[self.selected] = press(self.typed[self.selected], key)
        self.changed.emit()

    def select(self, seat_id: int) -> None:
        self.selected = seat_id
        self.changed.emit()

    async def next(self) -> None:
        live, waiting = self._live, self.waiting()
        if self.selected in waiting:
            name = live.board.seat(self.selected).name
            raise ScorekeeperError(_("No score yet for {names}.").format(names=name))
        if waiting:
            self.select(waiting[0])
        elif live.session.nav.route != live.route:
            numbers = {key: value(typed) or 0 for key, typed in self.typed.items()}
            await live.change(lambda match: play_off(match, numbers))
            live.session.forget(self._kept_as)
            live.session.nav.go(live.route)


@component
def Playoff(live: LiveMatch, tied: tuple[Seat, ...]) -> ft.Control:
    numbers, game = use_kept(lambda: _Numbers(live, tied)), live.board.game
    last = use_selected(numbers.changed, numbers.is_last)
    keys = keypad_shortcuts(numbers.press, game, {"Enter": numbers.next})
    bind_keys(keys, f"{live.route}/playoff")
    rule = _("The highest number wins.") if game.highest_wins else _("The lowest number wins.")
    main = word_key(Key(_("Save") if last else _("Next"), numbers.next))
    return pad_screen(
        top_bar(_("Play-off"), width=pad_width()),
        ScoreRows(tied, numbers.changed, numbers.box, lambda: numbers.selected, numbers.select),
        status_line(numbers.changed, lambda: (rule, False), None),
        keypad(numbers.press, main, sign_key(game, numbers.press), piles=False),
    )
