"""The match that a page has open: it ties the routes under /match/ID to the keypads of `play`."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import flet as ft

from scorekeeper.app.kit.buttons import button
from scorekeeper.app.kit.layout import callout, column
from scorekeeper.app.shell.messages import Action
from scorekeeper.app.shell.session import Session
from scorekeeper.base.errors import ScorekeeperError, StaleChange
from scorekeeper.base.signal import Signal
from scorekeeper.history.live.keypad import Keypad
from scorekeeper.history.live.match import FollowedMatch
from scorekeeper.i18n import _
from scorekeeper.match.board import spoken_standings
from scorekeeper.match.changes import consequences, describe_change
from scorekeeper.match.ending import begin_closing
from scorekeeper.match.entry import events
from scorekeeper.match.entry.storing import Step
from scorekeeper.match.entry.targets import (
    Change,
    Correction,
    PlayOff,
    Target,
    WholeRound,
    open_target,
)
from scorekeeper.match.scale import Scale, scale_for
from scorekeeper.match.values import Match

ROUND, PLAY_OFF, ENTRIES = "round", "playoff", "entries"
_CORRECTION = re.compile(r"fix-(\d{1,4})-(\d{1,4})")


def open_match(session: Session, match_id: str) -> "MatchPage":
    """The same page as before, so that what is half typed stays. Idle ones are closed."""
    for other in session.forms.all_of(MatchPage):
        if other.id != match_id and not other.holds_input:
            other.close()
            session.forms.forget(f"match {other.id}")
    return session.forms.kept(f"match {match_id}", lambda: MatchPage(session, match_id))


class MatchPage:
    """`part` is the route's piece after the id, and `keypad` the one that it shows, if any."""

    def __init__(self, session: Session, match_id: str) -> None:
        self.session, self.id, self.route = session, match_id, f"/match/{match_id}"
        self.followed = FollowedMatch(session.store, match_id, lambda: session.connected)
        self.changed = Signal()
        self.part: str | None = None
        self.keypad: Keypad | None = None
        self._keypads: dict[str, Keypad] = {}
        self._announced = self.followed.settled
        self._closing = asyncio.Lock()
        # The scoreboard tells of a correction that was left half typed.
        for part in filter(_CORRECTION.fullmatch, session.store.read.unsaved.of(match_id)):
            with suppress(StaleChange):
                self.keypad_for(part)
        self._moved()
        self.followed.changed.connect(self._stored)
        session.nav.changed.connect(self._moved)
        session.closed.connect(self.close)

    def close(self) -> None:
        self.followed.close()
        self.route = "closed"

    @property
    def holds_input(self) -> bool:
        """Whether something is typed that the match does not have, such as half a play-off."""
        return any(
            pad.entry.inputs and not (pad.entry.closed or pad.input_is_stored)
            for pad in self._keypads.values()
        )

    @property
    def match(self) -> Match:
        return self.followed.match

    @property
    def board(self) -> Match:
        """The match as the scoreboard shows it."""
        return self.followed.board

    @property
    def scale(self) -> Scale:
        return scale_for(self.followed.settled.game.bull_heads, self.session.look.count_down)

    def go(self, part: str = "") -> None:
        self.session.nav.go(f"{self.route}/{part}".rstrip("/"))

    def open_correction(self, number: int, seat_id: int) -> None:
        """Number 0 is the total that the player started on."""
        if number:
            self.go(f"fix-{number}-{seat_id}")
        else:
            from scorekeeper.app.screens.match.starting_total import open_starting_total

            open_starting_total(self, self.match.seat(seat_id))

    @property
    def unsaved_corrections(self) -> list[Correction]:
        """Those that were left half typed."""
        entries = (pad.entry for pad in self._keypads.values() if pad is not self.keypad)
        return [
            entry.target
            for entry in entries
            if isinstance(entry.target, Correction)
            and not entry.closed
            and entry.scores != entry.seen
        ]

    def drop_correction(self, correction: Correction) -> None:
        for pad in self._keypads.values():
            if pad.entry.target == correction:
                pad.abandon()
        self.changed.emit()

    async def begin_closing(self) -> None:
        """On to the closing sheet, unless points are typed that have not been added."""
        if self.keypad and any(self.keypad.entry.inputs.values()):
            raise ScorekeeperError(_("Add the points that are typed first, or take them out."))
        async with self._closing:
            await self.change(begin_closing)
            self.go(ROUND)

    async def open_cell(self, number: int, seat_id: int, field: str) -> None:
        """Go to a box of a category sheet, whether it is saved or still being filled."""
        if number > len(self.match.rounds):
            self.go(ROUND)
        else:
            self.open_correction(number, seat_id)
        await self.send(events.SelectCell(seat_id, field))

    async def send(self, event: events.Event) -> None:
        """A tap on the keypad. The second half of a double tap on Save finds none."""
        # Digits that follow Final scoring at once are meant for its sheet.
        async with self._closing:
            keypad = self.keypad
        if keypad:
            await keypad.send(event)

    async def change(self, *changes: Change, described: bool = False) -> None:
        """Store changes, and say what they did to the result, and if `described` what they are."""
        before = self.match
        await self.followed.change(*changes)
        self._tell(before, described)

    async def undo(self) -> None:
        before = self.match
        said = _sentences(await self.followed.undo(), *consequences(before, self.match))
        self._say(said, _("Redo"), self.redo)

    @property
    def undo_keys(self) -> dict[str, Action]:
        return {"Ctrl+Z": self.undo, "Ctrl+Y": self.redo, "Ctrl+Shift+Z": self.redo}

    @property
    def can_undo_box(self) -> bool:
        return self.followed.stored.can_undo_box

    async def undo_box(self) -> None:
        """Take back the last box of the open round, and select it."""
        if self.can_undo_box:
            await self.undo()
            if self.keypad:
                self.keypad.reopen()

    async def redo(self) -> None:
        before = self.match
        said = _sentences(await self.followed.redo(), *consequences(before, self.match))
        self._say(said)

    def _say(self, text: str, label: str = "", action: Action | None = None) -> None:
        if still_due := self.session.messages.from_elsewhere:
            text = _sentences(text, still_due)
        self.session.messages.say(text, label, action, above_keys=self.keypad is not None)

    def keypad_for(self, part: str) -> Keypad | None:
        """Raises StaleChange if the part names a round or a tie that is not there."""
        kept = self._keypads.pop(part, None)
        if kept and kept.entry.inputs and not kept.entry.closed:
            self._keypads[part] = kept
            if not isinstance(kept.entry.target, WholeRound):
                kept.resume()
        elif target := self._target(part):
            if kept:
                kept.abandon()
            self._keypads[part] = Keypad(self.followed, target, self._report, part)
        return self._keypads.get(part)

    def _target(self, part: str) -> Target | None:
        if self.followed.settled.logged:
            return None
        if box := _CORRECTION.fullmatch(part):
            return Correction.of(self.match, int(box[1]), int(box[2]))
        if part == PLAY_OFF:
            return PlayOff.of(self.match)
        # Where points count at once, the keys are on the scoreboard itself.
        if self.match.open_part.one_at_a_time:
            return None if part else open_target(self.match)
        return WholeRound(self.match.draft.serial) if part == ROUND else None

    def _moved(self) -> None:
        nav = self.session.nav
        part = nav.part(2) if f"{nav.route}/".startswith(f"{self.route}/") else None
        if part != self.part:
            self.keypad = None
            # Another program may have changed the match, and nothing would have said so.
            self.followed.reload()
            self.part = part
            with suppress(StaleChange):
                self.keypad = None if part is None else self.keypad_for(part)
            toast = self.session.messages.toast
            if self.keypad and part:
                self.session.messages.make_way()
            elif part is None and toast and toast.action == self.redo:
                # Or its button would change a match that is out of sight.
                self.session.messages.dismiss()
            self.changed.emit()

    def _stored(self) -> None:
        self.session.appearance.use_language()
        toast = self.session.messages.toast
        if toast and toast.action == self.redo and not self.followed.stored.can_redo:
            # Another screen has played on, so what the message says is past.
            self.session.messages.dismiss()
        if self.part == "" and (self.keypad is None or self.keypad.entry.closed):
            self.keypad = self.keypad_for("")
        before, self._announced = self._announced, self.followed.settled
        if self.part is not None and before.rounds != self.board.rounds:
            self.session.device.announce(spoken_standings(self.board, self.scale))
        self.changed.emit()

    def _tell(self, before: Match, described: bool) -> None:
        said = consequences(before, self.match)
        if described and before.rounds != self.match.rounds:
            what = describe_change(before, self.match)
            said.insert(0, what[0].upper() + what[1:])
        if said:
            self._say(_sentences(*said))

    def _report(self, keypad: Keypad, step: Step) -> None:
        session, in_front = self.session, keypad is self.keypad
        session.appearance.use_language()
        if in_front and (step.entry.closed or (step.saved and session.nav.dialog)):
            self.go()
        if in_front and step.entry.closed and self.part == "":
            self.keypad = self.keypad_for("")
            self.changed.emit()
        if step.saved:
            if not session.messages.from_elsewhere:
                session.messages.dismiss()
            if isinstance(step.entry.target, Correction):
                self._tell(keypad.match, described=True)
        elif step.dropped and (in_front or not keypad.input_is_stored):
            session.messages.warn(step.dropped, about_elsewhere=not in_front)
        elif step.refusal:
            session.messages.refuse(step.refusal)
        elif step.ask and in_front:
            session.nav.open(_("Is this a miscount?"), self._miscount(step.ask))
            session.device.announce(" ".join(step.ask))

    def _miscount(self, reasons: tuple[str, ...]) -> Callable[[], ft.Control]:
        return lambda: column(
            [
                *(callout(reason, warning=True) for reason in reasons),
                button(_("Save anyway"), partial(self.send, events.Save(anyway=True))),
                # The harmless choice lies where Save round was, under the thumb.
                button(_("Check the scores"), self.session.nav.close, kind="primary"),
            ]
        )


def _sentences(first: str, *more: str) -> str:
    return " ".join([first.removesuffix(".") + ".", *more]) if more else first
