"""A table while it is shared: its match, its guests, and what each of them may do."""

import asyncio
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from scorekeeper.history.errors import StorageError
from scorekeeper.history.store import Store
from scorekeeper.i18n import _
from scorekeeper.platforms.desktop.sessions import Client
from scorekeeper.platforms.desktop.sharing.invitation import Invitation, Pass, save_invitation
from scorekeeper.play.sharing import Turn
from scorekeeper.rules.checks import check_round
from scorekeeper.rules.errors import ScorekeeperError, StaleChange
from scorekeeper.rules.match import Match, Score, Seat
from scorekeeper.rules.scoring import enter_score, save_round, still_counting

MAX_GUESTS = 30
MAX_TABS = 3
# How long a phone that has no seat and no connection keeps its place among the guests.
PLACE_SECONDS = 120


class Table:
    """Lives on the event loop. The match is read once per change, however many guests look."""

    def __init__(self, store: Store, invitation: Invitation) -> None:
        self.store = store
        self.invitation = invitation
        self.is_open = True
        self.clients: dict[str, list[Client]] = {}
        self._last_seen: dict[str, float] = {}
        self._notes: dict[str, dict[str, object]] = {}
        self._match: Match | None = None
        self._outdated = True
        # Before any guest does, so that theirs is told after ours.
        self._unsubscribe = store.subscribe(self._store_changed)

    def _store_changed(self, match_id: str) -> None:
        if match_id in ("", self.invitation.match_id):
            self._outdated = True

    @property
    def match(self) -> Match | None:
        if self._outdated:
            self._outdated = False
            try:
                record = self.store.load(self.invitation.match_id)
            except ScorekeeperError:
                record = None
            self._match = record if isinstance(record, Match) else None
        return self._match

    def _tell_everyone(self) -> None:
        self.store.notify(self.invitation.match_id)

    def put(self, invitation: Invitation) -> None:
        """Takes effect even if the disk refuses it: a revoked code must stop working at once."""
        revoked = invitation.secret != self.invitation.secret
        self.invitation = invitation
        if revoked:
            self._cut_off_all()
        try:
            save_invitation(self.store.folder, invitation)
        finally:
            self._tell_everyone()

    def set_seats(self, seats: Mapping[str, str]) -> None:
        # If this is not saved, the worst is picking the seat again after a restart.
        with suppress(StorageError):
            self.put(replace(self.invitation, seats=seats))

    def close(self) -> None:
        self.is_open = False
        self._unsubscribe()
        self._cut_off_all()

    def _cut_off_all(self) -> None:
        for clients in self.clients.values():
            for client in clients:
                client.cut_off()
        self.clients, self._last_seen, self._notes = {}, {}, {}

    def admit(self, phone: str) -> bool:
        """Give a phone one of the places, unless all are taken. A seat keeps its place."""
        now = time.monotonic()
        players = {seat.player for seat in self.match.seats} if self.match else set()
        placed = {
            *self.clients,
            *(holder for player, holder in self.invitation.seats.items() if player in players),
            *(each for each, seen in self._last_seen.items() if now - seen < PLACE_SECONDS),
        }
        if phone not in placed and len(placed) >= MAX_GUESTS:
            return False
        for gone in self._last_seen.keys() - placed:
            del self._last_seen[gone]
            self._notes.pop(gone, None)
        self._last_seen[phone] = now
        return True

    def guest(self, held: Pass) -> "TableGuest":
        return TableGuest(self, held, self._notes.setdefault(held.phone, {}))

    @contextmanager
    def connected(self, phone: str, client: Client) -> Iterator[None]:
        tabs = self.clients.setdefault(phone, [])
        tabs.append(client)
        # The oldest go, since they are most often left over from before the phone slept.
        for old in tabs[:-MAX_TABS]:
            old.cut_off()
        self._tell_everyone()
        try:
            yield
        finally:
            tabs.remove(client)
            if not tabs and self.clients.get(phone) is tabs:
                del self.clients[phone]
                self._last_seen[phone] = time.monotonic()
            self._tell_everyone()


class TableGuest:
    """A phone's rights come from its cookie, and are checked again with every change."""

    def __init__(self, table: Table, held: Pass, notes: dict[str, object]) -> None:
        self._table = table
        self._phone = held.phone
        self._secret = table.invitation.secret
        self.may_play = held.may_play
        self.notes = notes

    def match(self) -> Match | None:
        return self._table.match

    def _holds(self, seat: Seat) -> bool:
        return self._table.invitation.seats.get(seat.player) == self._phone

    def seat(self) -> Seat | None:
        match = self.match()
        return next(filter(self._holds, match.seats), None) if match else None

    def is_taken(self, seat: Seat) -> bool:
        return seat.player in self._table.invitation.seats

    def _require_player(self) -> None:
        if not self._table.is_open or self._table.invitation.secret != self._secret:
            raise ScorekeeperError(_("This link no longer works. Scan the host's code again."))
        if not self.may_play:
            raise ScorekeeperError(_("This link is only for watching."))

    def _other_seats(self) -> dict[str, str]:
        seats = self._table.invitation.seats
        return {player: phone for player, phone in seats.items() if phone != self._phone}

    def sit(self, seat_id: int) -> None:
        self._require_player()
        if (match := self.match()) is None:
            raise StaleChange(_("That player is not in this match."))
        seat, others = match.seat(seat_id), self._other_seats()
        if seat.player in others:
            raise StaleChange(
                _("Another phone has the seat of {name}. The host can free it.").format(
                    name=seat.name
                )
            )
        self._table.set_seats(others | {seat.player: self._phone})

    def stand_up(self) -> None:
        self._require_player()
        self._table.set_seats(self._other_seats())

    async def send(self, turn: Turn, score: Score, replaces: Score | None) -> None:
        self._require_player()
        try:
            # In a thread, since an import on the host may be holding the store's lock.
            await asyncio.to_thread(self._enter, turn, score, replaces)
        except StorageError as error:
            # Its own message names a folder of the host's.
            raise StorageError(
                _("The host's computer could not save your score. Please try again.")
            ) from error

    def _enter(self, turn: Turn, score: Score, replaces: Score | None) -> None:
        def enter(match: Match) -> Match:
            self._require_player()
            if not self._holds(match.seat(turn.seat_id)):
                raise ScorekeeperError(_("This phone can only enter the score of its own seat."))
            return enter_score(match, turn.serial, turn.seat_id, score, replaces)

        def close(match: Match) -> Match:
            # The score is in either way: a round that does not close is left to the host.
            with suppress(ScorekeeperError):
                if _can_close(match):
                    return save_round(match, turn.serial)
            return match

        if turn.match_id != self._table.invitation.match_id:
            raise StaleChange(_("That round has already closed, so this score was not entered."))
        # Two steps, so that Undo reopens the round with every score in it.
        self._table.store.change(turn.match_id, enter, close)


def _can_close(match: Match) -> bool:
    return not still_counting(match) and not any(
        doubt.impossible for doubt in check_round(match, match.draft.scores)
    )
