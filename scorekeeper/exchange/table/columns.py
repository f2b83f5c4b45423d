"""A table's columns: what is in their cells, and which of them say where a row belongs."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from scorekeeper.base.names import MAX_NAME, name_key
from scorekeeper.exchange.table import words
from scorekeeper.exchange.table.cells import (
    NO_ROUNDS,
    Kind,
    is_round_or_name,
    kind_of,
    round_number,
    unescape,
    whole_number,
)
from scorekeeper.exchange.table.heading import HeadedTable, first_cell, is_date
from scorekeeper.exchange.table.judge import Case, most
from scorekeeper.exchange.table.layout import ColumnRole, ShownColumn

SAMPLE = 200
"""So many rows are evidence enough for what a column holds."""

_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?", re.IGNORECASE)
# What a spreadsheet leaves of a score that went wrong, or a score with a slip in it.
_SPOILT = re.compile(
    r"[#=].*|nan|\(\d+\)|[+-]?\d+(?: ?[^\d\s:/.-]{1,2}|(?: ?\+ ?\d+)+|(?:[.,]\d+)?e[+-]\d+)",
    re.IGNORECASE,
)


class Filling(Enum):
    NOTHING = auto()
    NUMBERS = auto()
    DATES = auto()
    TIMES = auto()
    MARKS = auto()  # yes and no
    WORDS = auto()


class TableColumn:
    """`cells` are a sample, without the rows of totals and the like.

    `key` names it in the user's roles: its heading, or "#3" where that is not its own. One of a
    player's several columns has their `name` and a `word`, and `follows` is the column whose
    running total this is.
    """

    def __init__(self, at: int, key: str, heading: str, cells: Sequence[str]) -> None:
        self.at, self.key, self.heading, self.cells = at, key, heading, cells
        self.name, self.word = unescape(heading), ""
        self.role: str | None = None
        self.chosen = False
        self.follows: TableColumn | None = None

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def values(self) -> set[str]:
        return set(map(name_key, set(self.filled)))

    @cached_property
    def numbers(self) -> list[int | None]:
        return list(map(whole_number, self.cells))

    @cached_property
    def counted(self) -> list[int]:
        """Its numbers, also those of labels such as "Round 2"."""
        return [number for cell in self.filled if (number := round_number(cell)) is not None]

    @cached_property
    def content(self) -> Filling:
        some = self.filled[:12]
        if not some:
            return Filling.NOTHING
        if most(map(is_date, some)):
            return Filling.DATES
        if most(map(_TIME.fullmatch, some)):
            return Filling.TIMES
        if most(map(_is_meant_as_a_score, some), 0.3):
            return Filling.NUMBERS
        is_marked = all(words.says(cell, words.YES | words.NO) for cell in set(self.filled))
        return Filling.MARKS if is_marked else Filling.WORDS

    @property
    def has_numbers(self) -> bool:
        return self.content is Filling.NUMBERS

    @cached_property
    def is_series(self) -> bool:
        """Whether its cells are one word with a number, such as "Game 1" and "Game 2"."""
        stems = {words.stem(cell).casefold() for cell in self.filled}
        labelled = (kind_of(cell) is Kind.NUMBERED for cell in self.filled)
        return most(labelled) or (len(stems) == 1 and "" not in stems and len(self.values) > 1)

    @cached_property
    def counts(self) -> bool:
        """Whether it goes up in ones from the start, or stays, or begins again; or is reversed."""
        numbers = self.counted
        if not numbers or min(numbers) not in (0, 1):
            return False
        return any(
            each[0] <= 1 and all(b - a in (0, 1) or b == each[0] for a, b in pairwise(each))
            for each in (numbers, numbers[::-1])
        )

    @cached_property
    def comes_in_runs(self) -> bool:
        """Whether equal cells stand together, mostly two or more. An empty one carries on."""
        changes = [b for a, b in pairwise(["", *self.filled]) if a != b]
        return 0 < len(changes) == len(set(changes)) <= len(self.cells) * 0.6

    def says(self, hints: frozenset[str]) -> bool:
        return words.says(self.word or self.heading, hints)

    def mentions(self, hints: frozenset[str]) -> bool:
        return words.mentions(self.word or self.heading, hints)


def _is_meant_as_a_score(cell: str) -> bool:
    has_unit = cell[0].isdigit() and words.says(cell.lstrip("0123456789 "), words.POINTS)
    return has_unit or kind_of(cell) is Kind.SCORE or bool(_SPOILT.fullmatch(cell))


def heads_totals(row: Sequence[str]) -> bool:
    """Whether the row only announces the totals under it, as "Ann total, Bob total" does."""
    if not row or kind_of(first_cell(row)) is not Kind.TOTAL:
        return False
    kinds = [kind_of(cell) for cell in row if cell]
    return len(kinds) >= 2 and set(kinds) == {Kind.TOTAL}


def having(columns: Sequence[TableColumn], *roles: str | None) -> list[TableColumn]:
    return [each for each in columns if each.role in roles]


def columns_of(table: HeadedTable, case: Case) -> list[TableColumn]:
    """The columns, with the roles that the user has chosen."""
    played = [
        row
        for above, row in pairwise([[], *table.rows[:SAMPLE]])
        if kind_of(first_cell(row)) not in NO_ROUNDS and not heads_totals(above)
    ]
    headings = _headings(table)
    times = Counter(name_key(" ".join(each)) for each in headings)
    columns = []
    for at, (name, word) in enumerate(headings):
        heading = f"{name} {word}".strip()
        is_own = 0 < len(heading) <= MAX_NAME and times[name_key(heading)] == 1
        cells = [row[at] for row in played]
        if not any(cells):
            # Somebody may have joined long after the first rows.
            cells += [row[at] for row in table.rows[SAMPLE:] if row[at]][:SAMPLE]
        each = TableColumn(at, heading if is_own else f"#{at + 1}", heading, cells)
        if name and word:
            each.name, each.word = unescape(name), word
        columns.append(each)
    _join_namesakes([each for each in columns if not each.word])
    for each in columns:
        each.role = case.role_of(each.key, f"#{each.at + 1}", each.heading, each.word, each.name)
        each.chosen = each.role is not None
    return columns


def show(table: HeadedTable, columns: Sequence[TableColumn], case: Case) -> None:
    """Puts the table into the preview, with the roles that it has so far."""
    case.view.rows = table.rows
    case.view.columns = [
        ShownColumn(each.word or each.key, each.heading, each.role or ColumnRole.LEFT_OUT)
        for each in columns
    ]


def _headings(table: HeadedTable) -> list[tuple[str, str]]:
    """A name that spans several columns stands only above the first of them."""
    headings, last = [], ""
    for name, word in zip(table.header, table.second, strict=True):
        last = name or (last if word else "")
        headings.append((last, word))
    return headings


def _join_namesakes(columns: Sequence[TableColumn]) -> None:
    """Splits "Ann bid" and "Ann score" into name and word, if others have the same words."""
    known = words.SCORE | words.ASIDE
    split: dict[int, tuple[str, str]] = {}
    for each in columns:
        parts = re.split(r"[\s_()]+", each.heading.rstrip(")"))
        if len(parts) > 1 and words.says(parts[-1], known):
            split[each.at] = " ".join(parts[:-1]), parts[-1]
        elif len(parts) > 1 and words.says(parts[0], known) and not parts[-1].isdigit():
            split[each.at] = " ".join(parts[1:]), parts[0]
    names = Counter(split[each.at][0] if each.at in split else each.heading for each in columns)
    shared = Counter(word.casefold() for _name, word in split.values())
    for each in columns:
        name, word = split.get(each.at, ("", ""))
        is_shared = shared[word.casefold()] > 1 and not words.says(name, known | words.ROUND)
        if name and is_shared and (names[name] > 1 or words.says(word, words.POINTS)):
            each.name, each.word = name, word


def key_role(each: TableColumn) -> ColumnRole | None:
    """The role of a column that says where a row belongs, if its heading and its cells agree."""
    if each.content is Filling.DATES:
        return ColumnRole.DATE
    if not each.filled or each.word:
        return None
    if each.says(words.DATE) and (not each.has_numbers or kind_of(each.heading) is Kind.ASIDE):
        return ColumnRole.DATE
    if each.says(words.MATCH):
        is_title = each.content is Filling.WORDS and not each.is_series
        is_id = each.heading.lower().endswith("id") or max(map(len, each.filled)) <= 2
        is_game = each.says(words.GAME) and is_title and not is_id
        return ColumnRole.GAME if is_game else ColumnRole.MATCH
    if each.content is Filling.WORDS and each.is_series:
        if words.is_numbered(each.filled[0], words.MATCH | words.TABLE) and each.comes_in_runs:
            return ColumnRole.MATCH
        return ColumnRole.ROUND if kind_of(each.filled[0]) is Kind.NUMBERED else None
    if each.says(words.WINNER) and (not each.has_numbers or each.values <= {"0", "1"}):
        return ColumnRole.WINNER
    return ColumnRole.ROUND if each.says(words.ROUND | words.COUNTER) else None


def row_sums(columns: Sequence[TableColumn]) -> list[int]:
    rows = zip(*(each.numbers for each in columns), strict=False)
    return [sum(filter(None, row)) for row in rows]


def adds_up(total: TableColumn, parts: Sequence[TableColumn], share: float = 0.7) -> bool:
    """Whether one column is the sum of two or more others in most rows."""
    rows = zip(total.numbers, row_sums(parts), strict=False)
    return len(parts) > 1 and most((n == right for n, right in rows if n or right), share)


def could_be_a_player(each: TableColumn) -> bool:
    """Whether it has numbers under what may be a name."""
    if each.chosen or each.word:
        return each.role in (None, ColumnRole.PLAYER, ColumnRole.SCORE) and each.has_numbers
    known = words.SCORE | words.ASIDE | words.ROUND | words.MATCH | words.COUNTER
    may_be_a_name = each.says(words.PERHAPS_ASIDE) or is_round_or_name(each.heading)
    is_word = each.says(known) or kind_of(each.heading) is not Kind.TEXT
    return each.has_numbers and bool(each.heading) and (may_be_a_name or not is_word)
