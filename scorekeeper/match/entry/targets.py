"""What an entry is for. A target names one round for good, so that no score can reach another."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from scorekeeper.base.errors import ScorekeeperError, StaleChange
from scorekeeper.games.parts import TALLY, TURNS, Part
from scorekeeper.i18n import _
from scorekeeper.match.checks import can_close
from scorekeeper.match.dealing import whose_turn, yet_to_play
from scorekeeper.match.ending import play_off
from scorekeeper.match.entry.piles import pile_of
from scorekeeper.match.outcome import end_reason, outcome
from scorekeeper.match.scoring import (
    correct_boxes,
    enter_score,
    keep_input,
    require_present,
    round_changed,
    save_round,
)
from scorekeeper.match.turns import add_points
from scorekeeper.match.values import Match, Round, Score, Seat

Change = Callable[[Match], Match]
TAKEN_BACK = "="
"""Marks keys in a draft that are a guest's whole score, and not the beginning of one."""


class Target:
    """What is being entered. Unless a kind says otherwise, that is the open round."""

    def check(self, match: Match) -> None:
        """Raises StaleChange once the target is gone."""
        raise NotImplementedError

    def saving(self, scores: Round, seen: Round) -> list[Change]:
        """The changes that store these boxes in place of those that were `seen`."""
        raise NotImplementedError

    def seats(self, match: Match) -> tuple[Seat, ...]:
        """Those whose boxes are shown."""
        return match.present

    def table(self, match: Match) -> list[int]:
        """All who play the round, since a game's own key can reach them."""
        return [seat.id for seat in match.present]

    def stored(self, match: Match) -> Round:
        return {}

    def round_number(self, match: Match) -> int:
        return len(match.rounds) + 1

    def part(self, match: Match) -> Part:
        return match.part(self.round_number(match))

    def then(self, match: Match) -> "Target | None":
        """What the same keys go on to once this is done or gone."""
        return None


def open_target(match: Match, seat_id: int | None = None) -> Target | None:
    """What can be entered now, for everybody or for one seat. Nothing once the match is over."""
    serial, kind = match.draft.serial, match.open_part.kind
    if end_reason(match) or (seat_id is not None and match.seat(seat_id).left):
        return None
    if kind == TALLY:
        return TallyEntry(seat_id)
    if kind == TURNS:
        up = whose_turn(match).id
        return Turn(serial, up, own=seat_id is not None) if seat_id in (None, up) else None
    return WholeRound(serial) if seat_id is None else OwnScore(serial, seat_id)


@dataclass(frozen=True)
class _Drafted(Target):
    serial: int

    def check(self, match: Match) -> None:
        if match.draft.serial < self.serial:
            raise StaleChange(_("The round before has just been reopened."))
        if match.draft.serial > self.serial or end_reason(match):
            raise StaleChange(_("That round has already closed, so this score was not entered."))

    def stored(self, match: Match) -> Round:
        return match.draft.scores


@dataclass(frozen=True)
class WholeRound(_Drafted):
    """The round being played. Each score is stored as soon as the selection leaves it."""

    def saving(self, scores: Round, seen: Round) -> list[Change]:
        return [partial(save_round, serial=self.serial)]


@dataclass(frozen=True)
class OwnScore(_Drafted):
    """A guest's box in the round being played. The last score of a possible round closes it."""

    seat_id: int

    def check(self, match: Match) -> None:
        super().check(match)
        require_present(match, self.seat_id)

    def seats(self, match: Match) -> tuple[Seat, ...]:
        return (match.seat(self.seat_id),)

    def saving(self, scores: Round, seen: Round) -> list[Change]:
        def enter(match: Match) -> Match:
            for key in {self.seat_id, *(key for key in scores if scores[key] != seen.get(key))}:
                match = enter_score(match, self.serial, key, scores.get(key), seen.get(key))
            return match

        def close(match: Match) -> Match:
            # The score is in either way: a round that does not close is left to the host.
            with suppress(ScorekeeperError):
                if can_close(match):
                    return save_round(match, self.serial)
            return match

        # Two steps, so that Undo reopens the round with every score in it.
        return [enter, close]

    def take_back(self, match: Match, saved: Score, bids: Score | None = None) -> Match:
        """Reopen the box, so that the round waits. The host's keypad still offers `saved`."""
        emptied = enter_score(match, self.serial, self.seat_id, bids, saved)
        if saved.points is None or match.open_part.fields:
            return emptied
        kept = pile_of(saved, match.game) or f"{TAKEN_BACK}{saved.points}"
        return keep_input(emptied, self.serial, self.seat_id, kept, None)


@dataclass(frozen=True)
class Turn(Target):
    """One player's turn. On their `own` phone the keys do not go on to the next player."""

    serial: int
    seat_id: int
    own: bool = False

    def check(self, match: Match) -> None:
        if open_target(match, self.seat_id if self.own else None) != self:
            raise StaleChange(_("That turn is over, so these points were not entered."))

    def seats(self, match: Match) -> tuple[Seat, ...]:
        return (match.seat(self.seat_id),)

    def round_number(self, match: Match) -> int:
        return len(match.rounds) + (not yet_to_play(match))

    def saving(self, scores: Round, seen: Round) -> list[Change]:
        def take(match: Match) -> Match:
            self.check(match)
            return add_points(match, scores)

        return [take]

    def then(self, match: Match) -> Target | None:
        following = None if self.own else open_target(match)
        return following if isinstance(following, Turn) else None


@dataclass(frozen=True)
class TallyEntry(Target):
    """Points for anybody, or for one seat. Entries never get in each other's way."""

    seat_id: int | None = None

    def check(self, match: Match) -> None:
        if open_target(match, self.seat_id) != self:
            raise StaleChange(_("The tally has closed, so these points were not added."))

    def seats(self, match: Match) -> tuple[Seat, ...]:
        return match.present if self.seat_id is None else (match.seat(self.seat_id),)

    def saving(self, scores: Round, seen: Round) -> list[Change]:
        return [partial(add_points, scores=scores)]

    def then(self, match: Match) -> Target | None:
        return self if open_target(match, self.seat_id) == self else None


@dataclass(frozen=True)
class Correction(Target):
    """A box of a saved round. `rounds` end with that round, whose number alone could shift.

    On a pad, one box bears on the others, so the whole round is open.
    """

    rounds: tuple[Round, ...]
    seat_id: int

    @classmethod
    def of(cls, match: Match, number: int, seat_id: int) -> "Correction":
        if not 1 <= number <= len(match.rounds):
            raise StaleChange(_("There is no round {round}.").format(round=number))
        return cls(match.rounds[:number], match.seat(seat_id).id)

    @property
    def number(self) -> int:
        return len(self.rounds)

    def carried_over(self, before: Match, after: Match) -> "Correction":
        """The same box once another has been corrected, which moves no round."""
        if len(before.rounds) != len(after.rounds) or before.rounds[: self.number] != self.rounds:
            return self
        rounds = after.rounds[: self.number]
        changed = sum(old != new for old, new in zip(before.rounds, after.rounds, strict=True))
        open_boxes = (
            rounds[-1].get(seat.id) == self.rounds[-1].get(seat.id) for seat in self.seats(before)
        )
        return Correction(rounds, self.seat_id) if changed == 1 and all(open_boxes) else self

    def check(self, match: Match) -> None:
        if match.rounds[: self.number] != self.rounds:
            raise round_changed(self.number)
        match.seat(self.seat_id)

    def seats(self, match: Match) -> tuple[Seat, ...]:
        others = self.rounds[-1] if self.part(match).fields else {}
        return tuple(seat for seat in match.seats if seat.id == self.seat_id or seat.id in others)

    def table(self, match: Match) -> list[int]:
        return list({*self.rounds[-1], self.seat_id})

    def stored(self, match: Match) -> Round:
        return self.rounds[-1]

    def round_number(self, match: Match) -> int:
        return self.number

    def saving(self, scores: Round, seen: Round) -> list[Change]:
        def correct(match: Match) -> Match:
            self.check(match)
            changed = {key: score for key, score in scores.items() if score != seen.get(key)}
            return correct_boxes(match, self.number, changed)

        return [correct]


@dataclass(frozen=True)
class PlayOff(Target):
    """One number for each tied player, after so many rounds and earlier play-offs."""

    tied: frozenset[int]
    rounds: int
    playoffs: int

    @classmethod
    def of(cls, match: Match) -> "PlayOff":
        if (end := outcome(match)) is None or not end.tied:
            raise StaleChange(_("There is no tie to break."))
        tied = frozenset(seat.id for seat in end.winners)
        return cls(tied, len(match.rounds), len(match.ending.playoffs))

    def check(self, match: Match) -> None:
        if self.of(match) != self:
            raise StaleChange(_("The tie has just been changed elsewhere. Please check it."))

    def seats(self, match: Match) -> tuple[Seat, ...]:
        return tuple(seat for seat in match.seats if seat.id in self.tied)

    def part(self, match: Match) -> Part:
        return Part()

    def saving(self, scores: Round, seen: Round) -> list[Change]:
        def decide(match: Match) -> Match:
            self.check(match)
            numbers = {key: each.points for key, each in scores.items() if each.points is not None}
            return play_off(match, numbers)

        return [decide]
