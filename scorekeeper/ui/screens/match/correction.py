"""Correcting one box of a round that was saved, or removing the round."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.play.typed import press_over, score_of
from scorekeeper.rules.changes import describe_change
from scorekeeper.rules.checks import check_round
from scorekeeper.rules.errors import ScorekeeperError, StaleChange
from scorekeeper.rules.match import SAT_OUT, Match, Score
from scorekeeper.rules.scoring import correct_score, remove_round
from scorekeeper.rules.standings import totals
from scorekeeper.ui.kit.buttons import button
from scorekeeper.ui.kit.keypad import (
    Key,
    keypad,
    keypad_shortcuts,
    pad_screen,
    pad_width,
    sign_key,
    word_key,
)
from scorekeeper.ui.kit.layout import scrolling, top_bar
from scorekeeper.ui.live import LiveMatch
from scorekeeper.ui.parts.calculator import Calculator, Pile, claims_of_others
from scorekeeper.ui.parts.help import help_button
from scorekeeper.ui.screens.match.score_rows import Box, ScoreRow, score_box, status_line
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.keyboard import bind_keys
from scorekeeper.ui.shell.signals import Signal, use_kept, use_selected


@dataclass
class _Input:
    pile: Pile
    typed: str | None = None


class _Fix:
    """One correction, against the round as it was when the box was tapped."""

    def __init__(self, live: LiveMatch, number: int, seat_id: int) -> None:
        self.live, self.number, self.match = live, number, live.board
        if not 1 <= number <= len(self.match.rounds):
            raise StaleChange(_("There is no round {round}.").format(round=number))
        self.seat, self.round = self.match.seat(seat_id), self.match.rounds[number - 1]
        self.old = self.round.get(seat_id)
        self.route = f"{live.route}/fix-{number}-{seat_id}"
        self._kept_as = f"{self.route} of {self.old}"
        self.input = live.session.kept(self._kept_as, lambda: _Input(Pile(self.old)))
        self.changed = Signal()

    @property
    def score(self) -> Score | None:
        return self.old if self.input.typed is None else score_of(self.input.typed)

    def box(self, seat_id: int) -> Box:
        total, old = totals(self.match)[seat_id], (self.old and self.old.points) or 0
        return score_box(self.match, total - old, self.score, self.input.typed, True, was=total)

    def status(self) -> tuple[str, bool]:
        scores = {**self.round, self.seat.id: self.score or Score(0)}
        if doubts := check_round(self.match, scores):
            return doubts[0].message, doubts[0].impossible
        taken = sum(each.points or 0 for each in scores.values())
        return _("{sum} in all").format(sum=taken), False

    def press(self, key: str) -> None:
        self.input.typed = press_over(self.input.typed, self.old, key)
        self.changed.emit()

    async def save(self, score: Score | None = None) -> None:
        if not (new := score or self.score):
            raise ScorekeeperError(_("No score yet for {names}.").format(names=self.seat.name))
        await self._apply(lambda m: correct_score(m, self.number, self.seat.id, new, self.old))

    async def remove(self) -> None:
        await self._apply(lambda match: remove_round(match, self.number, self.round))

    async def _apply(self, change: Callable[[Match], Match]) -> None:
        live, session = self.live, self.live.session
        if not session.nav.route.startswith(self.route):
            return
        await live.change(change)
        session.forget(self._kept_as)
        session.nav.go(live.route)
        if live.board.rounds != self.match.rounds:
            what = describe_change(self.match, live.board)
            session.say(what[0].upper() + what[1:])


@component
def Correction(live: LiveMatch, number: int, seat_id: int) -> ft.Control:
    session, fix = live.session, use_kept(lambda: _Fix(live, number, seat_id))
    game, cards_route = fix.match.game, f"{fix.route}/cards"
    if use_selected(session.changed, lambda: session.nav.route == cards_route) and game.cards:
        title = _("Cards of {name}").format(name=fix.seat.name)
        claimed = claims_of_others(fix.match, fix.round, seat_id)
        return ft.Container(Calculator(title, game, fix.input.pile, claimed, fix.save))
    open_cards = partial(session.nav.go, cards_route) if game.cards else None
    extra = Key(_("Cards"), open_cards) if game.cards else sign_key(game, fix.press)
    bind_keys(keypad_shortcuts(fix.press, game, {"Enter": fix.save, "C": open_cards}), fix.route)
    remove = button(
        _("Remove round {round}").format(round=number),
        fix.remove,
        kind="quiet",
        icon=ft.Icons.DELETE_OUTLINE,
    )
    title = _("Correct round {round}").format(round=number)
    return pad_screen(
        top_bar(title, [help_button(game)], pad_width()),
        scrolling(
            [ScoreRow(fix.seat, fix.changed, fix.box, lambda _seat_id: None), remove], margin=8
        ),
        status_line(fix.changed, fix.status, partial(fix.save, SAT_OUT)),
        keypad(fix.press, word_key(Key(_("Save"), fix.save)), extra),
    )
