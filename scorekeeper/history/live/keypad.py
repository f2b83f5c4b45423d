"""An entry at work: it takes taps in order, stores what they change, and follows the match."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from scorekeeper.base.data import checksum
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.signal import Signal
from scorekeeper.games.deck import Pile
from scorekeeper.history.live.kept_form import KeptForm
from scorekeeper.history.live.match import FollowedMatch
from scorekeeper.match.entry.events import Event, Follow
from scorekeeper.match.entry.kept import KeptEntry, basis_of
from scorekeeper.match.entry.state import Entry, as_kept, kept_inputs, open_entry
from scorekeeper.match.entry.step import step
from scorekeeper.match.entry.storing import Step
from scorekeeper.match.entry.targets import Correction, PlayOff, Target, WholeRound
from scorekeeper.match.scoring import keep_input
from scorekeeper.match.values import Draft, Match, Score


class Keypad:
    """One screen's entry for one target. Raises StaleChange if the target is gone.

    `report` hears of each step. `match` and `entry` change together, so they always fit.
    What is typed outlasts a restart: that of a whole round in the match's draft, and any other
    under the name `form`.
    """

    def __init__(
        self,
        followed: FollowedMatch,
        target: Target,
        report: "Callable[[Keypad, Step], None]",
        form: str = "",
    ) -> None:
        self.followed, self._report, self._form = followed, report, form
        self.match = followed.match
        self.entry: Entry = open_entry(self.match, target, self._typed_elsewhere())
        self.changed = Signal()
        # Taps queue here while a write is under way, so that each reaches the right player.
        self._turn = asyncio.Lock()
        self._failures = 0
        adds = not isinstance(target, Correction | PlayOff)
        self._kept = KeptForm(followed.store, followed, followed.id, form, adds)
        followed.changed.connect(self._follow)
        if isinstance(target, WholeRound):
            self._claim_inputs(target)
        elif left := self._kept.take_up(KeptEntry, partial(basis_of, self.entry, self.match)):
            self.entry = left.into(self.entry, self.match)

    def _typed_elsewhere(self) -> list[int]:
        """The seats whose input in the draft comes from another screen that is still connected."""
        followed, draft = self.followed, self.match.draft
        theirs = followed.store.typists.claimed(but_by=followed)
        return [
            cell.seat_id
            for cell, unsaved in kept_inputs(draft, self.match.open_part).items()
            if checksum(followed.id, draft.serial, cell, unsaved) in theirs
        ]

    def _claim_inputs(self, target: WholeRound) -> None:
        followed = self.followed
        marks = (checksum(followed.id, target.serial, *each) for each in self.entry.inputs.items())
        followed.store.typists.claim(followed, self._form, marks)

    @property
    def input_is_stored(self) -> bool:
        """Whether all that is typed is in the match's draft, where a later keypad finds it."""
        target, draft = self.entry.target, self.followed.match.draft
        if not isinstance(target, WholeRound):
            return False
        while draft.serial != target.serial and draft.following:
            draft = draft.following
        kept = kept_inputs(draft if draft.serial == target.serial else Draft(), self.entry.part)
        return all(kept.get(key) == each for key, each in self.entry.inputs.items())

    async def send(self, event: Event) -> None:
        """Raises ScorekeeperError if a change cannot be stored. What was typed then stays."""
        failures = self._failures
        async with self._turn:
            # These taps were meant for the player after a score that could not be stored.
            if failures != self._failures:
                return
            try:
                done = await self._stored_step(event)
            except ScorekeeperError:
                self._failures += 1
                self._take(step(self.entry, self.followed.match, Follow()))
                raise
            self._take(done)
            if done.changes:
                self._take(step(self.entry, self.followed.match, Follow()))

    async def _stored_step(self, event: Event) -> Step:
        while True:
            match = self.followed.match
            done = step(self.entry, match, event)
            try:
                if done.changes:
                    await self.followed.change(*done.changes)
            except ScorekeeperError:
                # Somebody was quicker: take the step again, knowing what they stored.
                if self.followed.match == match:
                    raise
            else:
                return done

    def _follow(self) -> None:
        # A tap under way follows the match itself, once it knows which change was its own.
        if not self._turn.locked():
            if isinstance(target := self.entry.target, Correction):
                target = target.carried_over(self.match, self.followed.match)
                self.entry = replace(self.entry, target=target)
            self._take(step(self.entry, self.followed.match, Follow()))

    def _take(self, done: Step) -> None:
        before, self.entry = self.entry, done.entry
        if not self.entry.closed:
            self.match = self.followed.match
        if not isinstance(target := self.entry.target, WholeRound):
            self._keep_entry()
        elif not (self.entry.closed or done.changes) and self.entry.inputs != before.inputs:
            self._keep_input(target)
        if not before.closed:
            self._report(self, done)
        self.changed.emit()

    def _keep_entry(self) -> None:
        if self.entry.closed or not self.entry.inputs:
            self._kept.drop()
        else:
            self._kept.keep(KeptEntry.of(self.entry), basis_of(self.entry, self.match))

    def _keep_input(self, target: WholeRound) -> None:
        counted = self.entry.counted_cell
        cell = counted if isinstance(self.entry.inputs.get(counted), Pile) else self.entry.cell
        self._claim_inputs(target)

        def keep(match: Match) -> Match:
            entry = self.entry
            unsaved = entry.inputs.get(cell)
            if isinstance(unsaved, Score):
                return match
            return keep_input(
                match,
                target.serial,
                cell.seat_id,
                as_kept(cell, unsaved),
                entry.seen.get(cell.seat_id),
            )

        self.followed.store.write_quietly(lambda store: store.change(self.followed.id, keep))

    def reopen(self) -> None:
        """Begin again at the first empty cell, as after Undo."""
        if not self.entry.closed:
            self.match = self.followed.match
            self.entry = open_entry(self.match, self.entry.target, self._typed_elsewhere())
            self._kept.drop()
            self.changed.emit()

    def resume(self) -> None:
        """On coming back to what was left half typed, a digit starts the number anew."""
        self.entry = replace(self.entry, fresh=True)

    def abandon(self) -> None:
        """Close without saving and without a word, as the user has asked."""
        self.entry = replace(self.entry, closed=True)
        self._kept.drop()
