"""Entering a round: who is selected, what is typed, and when it is stored."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from scorekeeper.i18n import _, join_names
from scorekeeper.play.typed import press_over, score_of
from scorekeeper.rules.checks import check_round
from scorekeeper.rules.errors import ScorekeeperError, StaleChange
from scorekeeper.rules.match import SAT_OUT, Match, Score
from scorekeeper.rules.scoring import enter_score, keep_input, save_round, still_counting
from scorekeeper.ui.live import LiveMatch, without_draft
from scorekeeper.ui.shell.signals import Signal

# Digits are stored a moment after the last one, which keeps the disk out of a tap's way.
_PAUSE_SECONDS = 0.25


class RoundEntry:
    """`ask` is called with the reasons when a round is impossible, to put them to the table."""

    def __init__(self, live: LiveMatch, ask: "Callable[[RoundEntry, list[str]], None]") -> None:
        self.live, self._ask = live, ask
        self.route = f"{live.route}/round"
        self.changed = Signal()
        # Taps queue here while a write is under way, so that each reaches the right player.
        self._turn = asyncio.Lock()
        self._pause: asyncio.TimerHandle | None = None
        self._begin()
        live.on_reload = self._follow_store

    def _begin(self) -> None:
        match = self.live.match
        self.serial = match.draft.serial
        self.message = ""
        self._skipped: set[int] = set()
        typing = [seat for seat in match.present if seat.id in match.draft.typed]
        self._move_to((typing or still_counting(match) or match.present[-1:])[0].id)

    def _move_to(self, seat_id: int) -> None:
        draft = self.live.match.draft
        self.selected = seat_id
        self.typed: str | None = draft.typed.get(seat_id)
        self._seen = draft.scores.get(seat_id)
        self.changed.emit()

    def _follow_store(self) -> None:
        match, session = self.live.match, self.live.session
        if match.draft.serial != self.serial:
            if self.is_open and not self._turn.locked():
                session.nav.go(self.live.route)
                if self.typed:
                    late = _("That round has already closed, so this score was not entered.")
                    session.say(late, error=True)
            # The closed round's screen is about to go, so it need not be drawn again.
            self.changed = Signal()
            self._begin()
        elif all(seat.id != self.selected for seat in match.present):
            self._begin()
        elif self.typed is None:
            # The selection moves past a score that came from a phone, or a digit would replace it.
            arrived = self._seen is None and self.selected in match.draft.scores
            if not self.is_open or (arrived and not self._turn.locked()):
                self._begin()
            else:
                self._move_to(self.selected)
        self.changed.emit()

    @property
    def is_open(self) -> bool:
        return self.live.session.nav.route.startswith(self.route)

    @property
    def scores(self) -> dict[int, Score]:
        """The round as the screen shows it, with what is being typed."""
        scores = dict(self.live.match.draft.scores)
        if self.typed is not None:
            scores.pop(self.selected, None)
            if score := score_of(self.typed):
                scores[self.selected] = score
        return scores

    def _others_waiting(self) -> list[int]:
        """Seats without a score, in order from the selected one round the table."""
        match = self.live.match
        order = [seat.id for seat in match.present]
        at = order.index(self.selected) if self.selected in order else 0
        return [each for each in order[at + 1 :] + order[:at] if each not in match.draft.scores]

    @property
    def is_last(self) -> bool:
        return self._skipped.issuperset(self._others_waiting())

    async def _in_turn(self, step: Callable[[], Awaitable[None]]) -> None:
        async with self._turn:
            # The second half of a double tap on Save round arrives after the entry has closed.
            if not self.is_open:
                return
            self.message = ""
            try:
                await step()
            except StaleChange:
                self._seen = self.live.match.draft.scores.get(self.selected)
                raise
            finally:
                self.changed.emit()

    async def press(self, key: str) -> None:
        async def step() -> None:
            self.typed = press_over(self.typed, self._seen, key)
            if self._pause:
                self._pause.cancel()
            spawn = partial(self.live.session.spawn, self._store_typed)
            self._pause = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, spawn)

        self.live.session.dismiss()
        await self._in_turn(step)

    async def _store_typed(self) -> None:
        async with self._turn:
            if (typed := self.typed) is not None:
                # A failure is reported by the next tap that needs the store, and loses nothing.
                with suppress(ScorekeeperError):
                    keep = partial(
                        keep_input,
                        serial=self.serial,
                        seat_id=self.selected,
                        unsaved=typed,
                        over=self._seen,
                    )
                    await self.live.change(keep)

    def _putting(self, score: Score | None) -> Callable[[Match], Match]:
        return partial(
            enter_score, serial=self.serial, seat_id=self.selected, score=score, replaces=self._seen
        )

    async def _put(self, score: Score | None) -> None:
        await self.live.change(self._putting(score))
        self._move_to(self.selected)

    async def _put_typed(self) -> None:
        if self.typed is not None:
            await self._put(score_of(self.typed))

    def _advance(self) -> None:
        waiting = self._others_waiting()
        if following := [each for each in waiting if each not in self._skipped] or waiting:
            self._move_to(following[0])
            name = self.live.match.seat(self.selected).name
            self.live.session.announce(name)

    async def select(self, seat_id: int) -> None:
        async def step() -> None:
            await self._put_typed()
            self._move_to(seat_id)

        await self._in_turn(step)

    async def step(self, by: int) -> None:
        order = [seat.id for seat in self.live.match.present]
        await self.select(order[(order.index(self.selected) + by) % len(order)])

    async def use(self, score: Score, seat_id: int) -> None:
        """Give the selected player a score that was not typed, and go on to the next."""

        async def step() -> None:
            # After the first half of a double tap, somebody else is selected.
            if self.selected == seat_id:
                await self._put(score)
                self._advance()

        await self._in_turn(step)

    async def sit_out(self) -> None:
        await self.use(SAT_OUT, self.selected)

    async def rest_zero(self) -> None:
        def fill(match: Match) -> Match:
            for seat in still_counting(match):
                match = enter_score(match, self.serial, seat.id, Score(0), None)
            return match

        async def step() -> None:
            await self._put_typed()
            await self.live.change(fill)

        await self._in_turn(step)

    async def next(self) -> None:
        """Go to the next player without a score, or save the round after the last."""

        async def step() -> None:
            match, scores = self.live.match, self.scores
            if self.is_last and all(seat.id in scores for seat in match.present):
                self._putting(scores[self.selected])(match)
                doubts = [each.message for each in check_round(match, scores) if each.impossible]
                if not doubts:
                    return await self._save()
                await self._put_typed()
                return self._ask(self, doubts)
            was_last = self.is_last
            await self._put_typed()
            if self.selected not in scores:
                self._skipped.add(self.selected)
            if was_last:
                names = [seat.name for seat in still_counting(self.live.match)]
                self.message = _("No score yet for {names}.").format(names=join_names(names))
                self._skipped.clear()
            self._advance()
            if self.message:
                self.live.session.announce(self.message)
            return None

        await self._in_turn(step)

    async def save_anyway(self) -> None:
        await self._in_turn(self._save)

    def _saving(self) -> Callable[[Match], Match]:
        serial, put = self.serial, self._putting(self.scores.get(self.selected))
        return lambda match: save_round(put(match), serial)

    def board_if_saved(self) -> Match | None:
        """What Save round would make of the scoreboard, once every score is there."""
        with suppress(ScorekeeperError):
            if self.is_open and len(self.scores) == len(self.live.match.present):
                return without_draft(self._saving()(self.live.match))
        return None

    async def _save(self) -> None:
        await self.live.change(self._saving())
        self.live.session.dismiss()
        self.live.session.nav.hurry_back(self.live.route)
