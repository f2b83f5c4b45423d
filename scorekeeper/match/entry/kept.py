"""An entry's inputs as plain values, which are stored until the entry is saved or dropped."""

from dataclasses import dataclass, replace

from scorekeeper.base.data import checksum
from scorekeeper.games.deck import Pile
from scorekeeper.match.entry.cells import SCORE, Cell
from scorekeeper.match.entry.state import Entry, Input
from scorekeeper.match.values import SAT_OUT, Match, Score


@dataclass(frozen=True)
class KeptInput:
    """One of `keys`, a `pile` and `sat_out`."""

    seat: int
    field: str = SCORE
    keys: str = ""
    pile: Pile | None = None
    sat_out: bool = False

    @classmethod
    def of(cls, cell: Cell, unsaved: Input) -> "KeptInput":
        keys = unsaved if isinstance(unsaved, str) else ""
        pile = unsaved if isinstance(unsaved, Pile) else None
        return cls(*cell, keys, pile, isinstance(unsaved, Score))

    @property
    def unsaved(self) -> Input:
        return SAT_OUT if self.sat_out else self.keys if self.pile is None else self.pile


@dataclass(frozen=True)
class KeptEntry:
    """The inputs, and the selection as `Entry` has it."""

    inputs: tuple[KeptInput, ...]
    seat: int
    field: str = SCORE
    also: tuple[int, ...] = ()
    picking: bool = False

    @classmethod
    def of(cls, entry: Entry) -> "KeptEntry":
        inputs = tuple(KeptInput.of(*each) for each in entry.inputs.items())
        return cls(inputs, *entry.cell, tuple(sorted(entry.also)), entry.picking)

    def into(self, entry: Entry, match: Match) -> Entry:
        """A new entry with these inputs, unless a player or a row of theirs has gone since."""
        inputs = {Cell(each.seat, each.field): each.unsaved for each in self.inputs}
        cell, table = Cell(self.seat, self.field), entry.target.table(match)
        if {self.seat, *self.also} - set(entry.seat_ids(match)) or not all(
            seat in table and (field == SCORE or entry.part.field(field))
            for seat, field in (cell, *inputs)
        ):
            return entry
        return replace(
            entry, inputs=inputs, cell=cell, also=frozenset(self.also), picking=self.picking
        )


def basis_of(entry: Entry, match: Match) -> int:
    """A checksum of what the entry is for. It changes once the entry has been saved."""
    return checksum(entry.number(match), entry.target)
