"""The plain values of reading a table: what the user has said, and how a table was understood."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum
from typing import Any, Literal, NamedTuple

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule

Blank = Literal["zero", "absent"]
Repeats = Literal["next", "nth", "seat"]
"""A name that comes up again begins the next line, is that player's next line, or a second seat."""

LAST_ROW = "last row"
"""The key of a last row that has no label."""

FIELD = "field:"
"""With a field's id after it, this is the role of a column that holds a game's own field."""


class ColumnRole(StrEnum):
    """What a column holds. The values are the words of `--column`."""

    PLAYER = "player"  # one player's boxes, under their name
    ROUND = "round"
    MATCH = "match"
    DATE = "date"
    GAME = "game"
    RUNNING = "running-total"  # checked against the column that it follows
    SUM = "sum"  # of its row, and checked against it
    NAME = "name"  # whose score the row holds
    SCORE = "score"  # several are added up
    WINNER = "winner"  # a name, or a mark in the winner's row
    RANK = "rank"
    LEFT_OUT = "left-out"


class Holds(Enum):
    """What the numbers in the boxes are."""

    POINTS = "points"
    TOTALS = "totals"
    COUNTDOWN = "countdown"
    FINALS = "finals"


@dataclass(frozen=True, kw_only=True)
class Notation:
    """What the user said about how a file's tables are written. What is None is for them to tell.

    `roles` go by the key of a column or a row, and may leave out a sheet by its name.
    `split` says whether an empty row or column begins a match; False also keeps several days
    together. `fields` says whether columns that are named after a game's fields are read as those.
    """

    running_totals: bool | None = None
    finals: bool | None = None
    count_down: int | None = None
    blank: Blank | None = None
    roles: Mapping[str, str] = field(default_factory=dict)
    turned: bool | None = None
    split: bool | None = None
    repeats: Repeats | None = None
    fields: bool | None = None
    thousands: bool | None = None
    day_first: bool | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class TableOptions(Notation):
    """All that a file's tables are read with.

    `usual_end` is the user's own end rule for Take 5. A reader is `wary` once it had to ask for the
    game. It may `recall` the answers for the same table, or for one with the same headings.
    """

    game: Game | None = None
    end: EndRule | None = None
    usual_end: EndRule | None = None
    wary: bool = False
    recall: Literal["never", "same", "alike"] = "same"

    def changed(self, **changes: Any) -> "TableOptions":
        """With further choices. Roles add up."""
        changes["roles"] = {**self.roles, **changes.get("roles", {})}
        return replace(self, **changes)


def holding(holds: Holds, count_down: int | None = None) -> dict[str, Any]:
    """The options that say what the boxes hold."""
    return {
        "running_totals": {Holds.POINTS: False, Holds.TOTALS: True}.get(holds),
        "finals": holds is Holds.FINALS,
        "count_down": count_down if holds is Holds.COUNTDOWN else None,
    }


class ShownColumn(NamedTuple):
    """A column as the preview shows it. `key` names it in `TableOptions.roles`."""

    key: str
    text: str
    role: str


@dataclass
class View:
    """A table as far as it was understood. One with its names down the side has been `turned`.

    `place` names it among a file's others. `marked` is a row that is in doubt.
    """

    place: str
    sheet: str
    columns: Sequence[ShownColumn] = ()
    rows: Sequence[Sequence[str]] = ()
    turned: bool = False
    marked: int | None = None
    holds: Holds | None = None
    count_down: int = 0
    blank: Blank | None = None
    has_unclear_date: bool = False


class Refused(ScorekeeperError):
    """A file's tables cannot be stored as they are. The app shows the `view`, to be put right.

    `line` is the line of a typed text that is to blame.
    """

    def __init__(self, message: str, view: View | None = None, line: str = "") -> None:
        super().__init__(message)
        self.view, self.line = view, line


@dataclass
class Remarks:
    """What the user is told about a reading. `left_out` names what was plainly no score."""

    warnings: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
