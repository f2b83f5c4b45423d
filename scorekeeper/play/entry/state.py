"""An entry as a value: what one screen has typed, for whom, and in which round."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from scorekeeper.play.entry import typed
from scorekeeper.play.entry.piles import pile_of, pile_score
from scorekeeper.play.entry.targets import Target, WholeRound
from scorekeeper.rules.cards import Pile
from scorekeeper.rules.match import Draft, Match, Round, Score

Input = str | Pile | Score
"""What is in a box but not stored: keys, counted cards, or a score given with one tap."""


@dataclass(frozen=True)
class Entry:
    """`seen` is what the boxes held when this screen last looked, and so what an input replaces.

    `skipped` seats were passed over with Next. A digit replaces the input of a seat that is
    `fresh`, just selected, and adds to it otherwise.
    """

    target: Target
    selected: int
    seen: Round
    inputs: Mapping[int, Input] = field(default_factory=dict)
    skipped: frozenset[int] = frozenset()
    fresh: bool = False
    message: str = ""
    closed: bool = False

    @property
    def scores(self) -> dict[int, Score]:
        """The boxes as the screen shows them."""
        boxes = {**self.seen, **{key: score_of(each) for key, each in self.inputs.items()}}
        return {seat_id: score for seat_id, score in boxes.items() if score is not None}

    @property
    def pile(self) -> Pile:
        """What the calculator shows for the selected player."""
        unsaved = self.inputs.get(self.selected)
        if isinstance(unsaved, Pile):
            return unsaved
        return pile_of(self.scores.get(self.selected))

    def waiting(self, match: Match) -> list[int]:
        """The other seats without a score, in order from the selected one round the table."""
        order, scores = [seat.id for seat in self.target.seats(match)], self.scores
        at = order.index(self.selected)
        return [each for each in order[at + 1 :] + order[:at] if each not in scores]

    def is_last(self, match: Match) -> bool:
        """Whether Next would save."""
        return self.skipped.issuperset(self.waiting(match))


def score_of(unsaved: Input) -> Score | None:
    if isinstance(unsaved, Pile):
        return pile_score(unsaved)
    if isinstance(unsaved, str):
        return None if (points := typed.value(unsaved)) is None else Score(points)
    return unsaved


def kept_inputs(draft: Draft) -> dict[int, Input]:
    return {**draft.typed, **draft.piles}


def open_entry(match: Match, target: Target, typed_elsewhere: Container[int] = ()) -> Entry:
    """Begin at the first empty box. Raises StaleChange if the target is gone.

    Input that was kept in the draft is taken up, except where another screen is still at it.
    """
    target.check(match)
    seats, stored = [seat.id for seat in target.seats(match)], target.stored(match)
    kept = kept_inputs(match.draft) if isinstance(target, WholeRound) else {}
    inputs = {key: kept[key] for key in seats if key in kept and key not in typed_elsewhere}
    selected = next(iter([*inputs, *(key for key in seats if key not in stored)]), seats[-1])
    return Entry(target, selected, stored, inputs)
