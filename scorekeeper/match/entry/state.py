"""An entry as a value: what one screen has typed, for whom, and in which round."""

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.deck import Pile
from scorekeeper.games.definition import Game
from scorekeeper.games.fields import Field
from scorekeeper.games.parts import TALLY, Part
from scorekeeper.match.dealing import whose_turn
from scorekeeper.match.entry import typed
from scorekeeper.match.entry.cells import (
    SCORE,
    Cell,
    bids_missing,
    counted_field,
    empty_cells,
    holding,
    is_covered,
)
from scorekeeper.match.entry.piles import pile_of, pile_score
from scorekeeper.match.entry.targets import TAKEN_BACK, Correction, Target, WholeRound
from scorekeeper.match.points import takers, unfinished
from scorekeeper.match.values import Draft, Match, Round, Score

Input = str | Pile | Score
"""What is in a cell but not stored: keys, counted cards, or SAT_OUT. A flag or a choice is the
keys of its number, and no keys empty the cell."""


@dataclass(frozen=True)
class Entry:
    """`seen` is what the boxes held when this screen last looked, and so what an input replaces.

    Keys go to the selected `cell`, unless that is still to be picked (`picking`). A digit replaces
    the input of a cell that is `fresh`, just selected, and adds to it otherwise. `skipped` cells
    were passed over with Next. While `bidding`, only the bids are asked for. In a tally, the
    seats that are `also` chosen get the same points.
    """

    game: Game
    part: Part
    target: Target
    cell: Cell
    seen: Round
    inputs: Mapping[Cell, Input] = field(default_factory=dict)
    skipped: frozenset[Cell] = frozenset()
    also: frozenset[int] = frozenset()
    fresh: bool = False
    picking: bool = False
    bidding: bool = False
    message: str = ""
    closed: bool = False

    @property
    def selected(self) -> int:
        return self.cell.seat_id

    @property
    def chosen(self) -> frozenset[int]:
        """In turns or a tally: those who get the points."""
        return frozenset() if self.picking else self.also | {self.selected}

    @property
    def taker(self) -> int | None:
        """Where one side has the fields of a round: that side, once it is picked."""
        return next(iter(takers(self.part, self.scores)), None if self.picking else self.selected)

    @property
    def asked(self) -> Field | None:
        """The selected cell's field."""
        return None if self.picking else self.part.field(self.cell.field)

    @property
    def on_pad(self) -> bool:
        """Whether fields are being entered, and not the score itself."""
        return self.cell.field != SCORE

    @cached_property
    def scores(self) -> Round:
        """The boxes as the screen shows them. A value that a field cannot hold leaves it empty."""
        boxes: dict[int, Score | None] = dict(self.seen)
        # The score itself comes last, since it covers the fields.
        for cell in sorted(self.inputs, key=lambda cell: cell.field == SCORE):
            value = score_of(self.inputs[cell], self.game)
            if value and (asked := self.part.field(cell.field)) and value.points not in asked.held:
                value = None
            boxes[cell.seat_id] = holding(self.part, boxes.get(cell.seat_id), cell.field, value)
        return {seat_id: score for seat_id, score in boxes.items() if score is not None}

    @property
    def counted_cell(self) -> Cell:
        """The cell that the selected player's cards go into."""
        return Cell(self.selected, counted_field(self.part) if self.on_pad else SCORE)

    @property
    def pile(self) -> Pile:
        """What the calculator shows for the selected player."""
        if isinstance(unsaved := self.inputs.get(self.counted_cell), Pile):
            return unsaved
        return pile_of(self.scores.get(self.selected), self.game)

    def asks_who(self, match: Match) -> bool:
        """Whether the selected flag is asked of the table, and not of one player."""
        field = self.asked
        if field is None or not field.flag or len(self.target.seats(match)) == 1:
            return False
        return field.of_others or not self.part.has_taker

    def seat_ids(self, match: Match) -> list[int]:
        return [seat.id for seat in self.target.seats(match)]

    def number(self, match: Match) -> int:
        """The number of the round that is being entered or corrected."""
        return self.target.round_number(match)

    def unfinished(self, match: Match) -> list[int]:
        """The seats without a score, in seat order."""
        return unfinished(self.part, self.scores, self.seat_ids(match))

    def waiting(self, match: Match) -> list[Cell]:
        """The other cells that Next has yet to visit, in order from the selected one."""
        after = None if self.picking else self.cell
        taker = self.taker if self.part.has_taker else None
        cells = empty_cells(match, self.part, self.scores, self.seat_ids(match), after, taker)
        bids = {each.id for each in self.part.bids}
        return [cell for cell in cells if cell.field in bids or not self.bidding]

    def is_last(self, match: Match) -> bool:
        """Whether Next would save."""
        if self.part.one_at_a_time or isinstance(self.target, Correction):
            return True
        return self.skipped.issuperset(self.waiting(match))


def score_of(unsaved: Input, game: Game) -> Score | None:
    if isinstance(unsaved, Pile):
        with suppress(ScorekeeperError):
            return pile_score(unsaved, game)
        return None
    if isinstance(unsaved, str):
        return None if (points := typed.value(unsaved)) is None else Score(points)
    return unsaved


def as_kept(cell: Cell, unsaved: str | Pile | None) -> str | Pile | None:
    """An input as a draft keeps it. Keys for a field are written as "bid:12"."""
    return f"{cell.field}:{unsaved}" if cell.field and isinstance(unsaved, str) else unsaved


def kept_inputs(draft: Draft, part: Part) -> dict[Cell, Input]:
    inputs: dict[Cell, Input] = {}
    for seat_id, kept in draft.typed.items():
        asked, _colon, keys = kept.removeprefix(TAKEN_BACK).rpartition(":")
        # Undo may have taken the row away.
        if not asked or part.field(asked):
            inputs[Cell(seat_id, asked)] = keys
    return inputs | {Cell(key, counted_field(part)): pile for key, pile in draft.piles.items()}


def open_entry(match: Match, target: Target, typed_elsewhere: Container[int] = ()) -> Entry:
    """Begin at the first empty cell. Raises StaleChange if the target is gone.

    Input that was kept in the draft is taken up, except where another screen is still at it.
    """
    target.check(match)
    part, stored = target.part(match), target.stored(match)
    seats = [seat.id for seat in target.seats(match)]
    kept = kept_inputs(match.draft, part) if isinstance(target, WholeRound) else {}
    inputs = {
        cell: unsaved
        for cell, unsaved in kept.items()
        if cell.seat_id in seats and cell.seat_id not in typed_elsewhere
    }
    entry = Entry(match.game, part, target, Cell(seats[-1]), stored, inputs, fresh=True)
    # A score that a guest has taken back is offered, but is theirs to go on with.
    own = [c for c in inputs if not match.draft.typed.get(c.seat_id, "").startswith(TAKEN_BACK)]
    if own:
        return selecting(entry, match, min(own, key=lambda c: seats.index(c.seat_id)), fresh=False)
    if isinstance(target, Correction):
        return at_seat(entry, match, next(iter(takers(part, stored)), target.seat_id))
    if part.kind == TALLY:
        # Nobody is chosen beforehand, or digits typed first would go to the wrong player.
        return replace(entry, cell=Cell(seats[0]), picking=len(seats) > 1)
    if not (empty := empty_cells(match, part, stored, seats)):
        return at_seat(
            entry, match, next((s for s in takers(part, stored) if s in seats), seats[-1])
        )
    if part.has_taker and len(seats) > 1 and not takers(part, stored):
        return replace(selecting(entry, match, empty[0]), picking=True)
    if part.in_turns:
        up = whose_turn(match, stored).id
        return at_seat(entry, match, up if up in seats else seats[0])
    return selecting(entry, match, empty[0])


def at_seat(entry: Entry, match: Match, seat_id: int) -> Entry:
    """Select a seat for whom no cell is named. On a sheet they pick their own."""
    part = entry.part
    if not part.fields:
        return selecting(entry, match, Cell(seat_id))
    typed_in = [each for each in part.fields if not each.flag]
    first = next((each for each in typed_in if not each.is_bid), typed_in[0])
    chosen = selecting(entry, match, Cell(seat_id, first.id))
    return replace(chosen, picking=part.is_sheet and chosen.on_pad)


def selecting(entry: Entry, match: Match, cell: Cell, fresh: bool = True) -> Entry:
    """Select a cell, or the final score that covers it.

    Going to another field than a bid ends the bidding, and going back to one resumes it.
    """
    if is_covered(entry.scores.get(cell.seat_id)):
        cell = Cell(cell.seat_id)
    asked = entry.part.field(cell.field)
    bidding = bool(asked and asked.is_bid) and not isinstance(entry.target, Correction)
    if bidding and not entry.bidding:
        bidding = bids_missing(entry.part, entry.seen, entry.seat_ids(match))
    return replace(entry, cell=cell, fresh=fresh, picking=False, bidding=bidding)


def with_inputs(entry: Entry, inputs: Mapping[Cell, Input]) -> Entry:
    return replace(entry, inputs={**entry.inputs, **inputs}, fresh=True)
