"""A stored match, kept current for one page."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from scorekeeper.history.store import Stored
from scorekeeper.i18n import _
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.match import Draft, Match, Record
from scorekeeper.rules.standings import announce_winners, outcome, standings
from scorekeeper.ui.shell.session import Session
from scorekeeper.ui.shell.signals import Signal

R = TypeVar("R", bound=Record)


class LiveMatch:
    """Raises ScorekeeperError if it cannot be opened. If it goes later, `problem` says why."""

    def __init__(self, session: Session, match_id: str) -> None:
        self.session, self.id = session, match_id
        self.route = f"/match/{match_id}"
        self.changed = Signal()
        self.on_reload: Callable[[], None] = lambda: None
        self.problem = ""
        self.stored: Stored = session.store.stored(match_id)
        # The record without its draft: the same object for as long as only typing goes on.
        self.settled: Record = without_draft(self.stored.record)
        session.on_stored = self._stored

    @property
    def match(self) -> Match:
        assert isinstance(self.stored.record, Match)
        return self.stored.record

    @property
    def board(self) -> Match:
        assert isinstance(self.settled, Match)
        return self.settled

    def _stored(self, match_id: str) -> None:
        if match_id in ("", self.id):
            self.reload()

    def reload(self) -> None:
        try:
            stored, self.problem = self.session.store.stored(self.id), ""
        except ScorekeeperError as error:
            stored, self.problem = self.stored, str(error)
        if stored != self.stored:
            self.stored, before = stored, self.settled
            if (after := without_draft(stored.record)) != before:
                self.settled = after
                if isinstance(after, Match) and isinstance(before, Match):
                    self._announce(before, after)
            self.on_reload()
        self.changed.emit()

    def _announce(self, before: Match, after: Match) -> None:
        if before.rounds != after.rounds:
            self.session.announce_later(spoken_standings(after))

    async def change(self, change: Callable[[Match], Match]) -> None:
        """Apply a change to the stored match. The screen follows once it is saved."""
        try:
            await self.session.host.write(lambda: self.session.store.change(self.id, change))
        finally:
            self.reload()

    def open_correction(self, number: int, seat_id: int) -> None:
        self.session.nav.go(f"{self.route}/fix-{number}-{seat_id}")

    async def undo(self) -> None:
        what = await self.session.host.write(lambda: self.session.store.undo(self.id))
        self.session.say(what, label=_("Redo"), action=self.redo)

    async def redo(self) -> None:
        self.session.say(await self.session.host.write(lambda: self.session.store.redo(self.id)))


def without_draft(record: R) -> R:
    return replace(record, draft=Draft()) if isinstance(record, Match) else record


def spoken_standings(match: Match) -> str:
    ranking = ", ".join(f"{rank}. {seat.name} {total}" for seat, total, rank in standings(match))
    said = _("After round {round}: {ranking}.").format(round=len(match.rounds), ranking=ranking)
    if end := outcome(match):
        return f"{said} {announce_winners([seat.name for seat in end.winners])}."
    return said
