"""A guest's own score: what is on their keypad, and which round it is meant for."""

from dataclasses import dataclass, field, replace

from scorekeeper.i18n import _
from scorekeeper.play.board import spoken_standings
from scorekeeper.play.entry.events import PileEvent
from scorekeeper.play.entry.piles import count, pile_of
from scorekeeper.play.sharing import CARDS_ROUTE, Guest, Turn
from scorekeeper.play.signal import Signal
from scorekeeper.play.typed import press_over, score_of
from scorekeeper.rules.cards import Pile
from scorekeeper.rules.errors import ScorekeeperError, StaleChange
from scorekeeper.rules.match import Draft, Score, Seat
from scorekeeper.rules.scale import scale_for
from scorekeeper.rules.standings import outcome
from scorekeeper.ui.shell.session import Session


@dataclass(eq=False)
class Pad:
    """The input for one turn. It outlasts a lost connection, but never its round."""

    turn: Turn | None = None
    number: int = 0
    seen: Score | None = None
    typed: str | None = None
    pile: Pile | None = None
    correcting: bool = False
    sent: bool = False
    # What became of the turn before. Input that was too late must be acknowledged, or the rest
    # of a number that was being typed would end up in this round.
    missed: str = ""
    locked: bool = False
    sending: bool = field(default=False, init=False)

    @property
    def has_input(self) -> bool:
        return bool(self.typed or self.pile)

    @property
    def shows_keys(self) -> bool:
        wanted = self.seen is None or self.correcting
        return self.turn is not None and wanted and not self.locked


def _taken_over(old: object) -> Pad:
    """A copy, since the connection that the pad was made for may not have ended yet."""
    if not isinstance(old, Pad):
        return Pad()
    return replace(old, sent=old.sent or old.sending)


class GuestEntry:
    """`board` is the match without its draft: the same object for as long as a round lasts."""

    def __init__(self, session: Session, guest: Guest) -> None:
        match = guest.match()
        assert match
        self.session, self.guest = session, guest
        self.changed = Signal()
        self.match, self.board = match, replace(match, draft=Draft())
        self.seat: Seat | None = None
        self.pad = _taken_over(guest.notes.get("pad"))
        self.follow()

    def follow(self) -> None:
        """Catch up with the table."""
        self.match, before = self.guest.match() or self.match, self.board
        if (board := replace(self.match, draft=Draft())) != before:
            self.board = board
            if board.id == before.id and board.rounds != before.rounds:
                scale = scale_for(board.game.cards, self.session.look.count_down)
                self.session.device.announce(spoken_standings(board, scale))
        self.seat = self.guest.seat()
        # While a score is on its way, it may be what closes the round.
        if not self.pad.sending:
            self._follow_turn()
        self.changed.emit()

    def _follow_turn(self) -> None:
        match, seat, turn = self.match, self.seat, None
        if seat and not seat.left and not outcome(self.board):
            turn = Turn(match.id, match.draft.serial, seat.id)
        if turn != self.pad.turn:
            missed = self._missed(self.pad) if seat else ""
            self.pad = Pad(turn, missed=missed, locked=bool(missed) and self.pad.has_input)
        pad = self.guest.notes["pad"] = self.pad
        pad.number = len(match.rounds) + 1
        if turn and not pad.has_input:
            pad.seen = match.draft.scores.get(turn.seat_id)
        if self.session.nav.route == CARDS_ROUTE and not (pad.pile is not None and pad.shows_keys):
            self.session.nav.go("/")

    def _missed(self, old: Pad) -> str:
        if old.turn is None:
            return ""
        match, same_match = self.match, old.turn.match_id == self.match.id
        if same_match and match.draft.serial < old.turn.serial:
            undone = _("The host has reopened the round before. Your newer score was taken back.")
            return undone if old.has_input or old.sent else ""
        closed = same_match and match.draft.serial > old.turn.serial
        if old.has_input and (closed or not same_match or outcome(self.board)):
            return _("That round has already closed, so this score was not entered.")
        if not closed:
            return ""
        if not old.sent and old.seen is None:
            return _("Round {round} closed without a score from this phone.").format(
                round=old.number
            )
        # Rounds count from the end, since the host may have removed an earlier one.
        since = match.draft.serial - old.turn.serial
        stored = match.rounds[-since].get(old.turn.seat_id) if since <= len(match.rounds) else None
        if stored and old.seen and stored.points != old.seen.points:
            changed = _("The host changed your score for round {round} to {points}.")
            points = "–" if stored.points is None else stored.points
            return changed.format(round=old.number, points=points)
        return ""

    def acknowledge(self) -> None:
        self.pad.missed, self.pad.locked = "", False
        self.changed.emit()

    def correct(self, correcting: bool = True) -> None:
        self.pad.correcting, self.pad.typed, self.pad.pile = correcting, None, None
        self.follow()

    def press(self, pad: Pad, key: str) -> None:
        pad.typed, pad.missed = press_over(pad.typed, pad.seen, key), ""
        self.session.messages.dismiss()
        self.changed.emit()

    def count_cards(self, pad: Pad) -> None:
        pad.pile = pad.pile or pile_of(pad.seen)
        self.session.nav.go(CARDS_ROUTE)

    def count(self, pad: Pad, event: PileEvent) -> None:
        pad.pile, refusal = count(pad.pile or Pile(), event)
        self.changed.emit()
        if refusal:
            raise ScorekeeperError(refusal)

    async def send_typed(self, pad: Pad) -> None:
        score = pad.seen if pad.typed is None else score_of(pad.typed)
        if score is not None:
            await self.send(pad, score)
        # The second half of a double tap finds the pad of the round that the first half closed.
        elif pad is self.pad and self.seat:
            raise ScorekeeperError(_("No score yet for {names}.").format(names=self.seat.name))

    async def send(self, pad: Pad, score: Score) -> None:
        """`pad` is the one that the tap was made on, which may be from a round that has closed."""
        if pad.turn is None or pad.sending:
            return
        pad.sending = True
        try:
            await self.guest.send(pad.turn, score, pad.seen)
        except StaleChange:
            match = self.guest.match()
            pad.seen = match.draft.scores.get(pad.turn.seat_id) if match else None
            raise
        else:
            pad.typed, pad.pile, pad.missed = None, None, ""
            pad.sent, pad.correcting, pad.seen = True, False, score
            self.session.messages.dismiss()
        finally:
            pad.sending = False
            self.follow()
