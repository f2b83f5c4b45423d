"""Finds the score table in a grid: its header, which way it runs, and what each line holds."""

from bisect import insort
from typing import NamedTuple

from scorekeeper.formats.errors import NoTable
from scorekeeper.formats.table.cells import (
    Kind,
    could_be_a_name,
    kind_of,
    round_number,
    unescape,
    whole_number,
)
from scorekeeper.formats.table.grid import Grid
from scorekeeper.i18n import _
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import MIN_PLAYERS

_SURELY_TOTALS = 3


class Line(NamedTuple):
    """A row under the header: what stands beside it, a box per player, and its own totals."""

    label: str
    boxes: list[str]
    totals: list[str]


class Layout(NamedTuple):
    """The parts of a score table.

    `dropped` are headings such as "Winner" whose columns would also pass for scores.
    """

    titles: list[str]
    names: list[str]
    lines: list[Line]
    dropped: list[str]


def no_table() -> NoTable:
    return NoTable(
        _("No score table was found. It needs a header with the names, then a row per round.")
    )


def _count(row: list[str], *kinds: Kind) -> int:
    return sum(kind_of(cell) in kinds for cell in row)


def _lead(row: list[str]) -> Kind:
    return kind_of(next((cell for cell in row if cell), ""))


def _is_headed(row: list[str]) -> bool:
    """Whether it begins with a word such as "Round" or "Player"."""
    return _lead(row) is Kind.ROUND and not could_be_a_name(next(filter(None, row)))


def _is_header(row: list[str]) -> bool:
    names = _count(row, Kind.TEXT) + sum(map(could_be_a_name, row))
    if _is_headed(row):
        return names > 0 and _count(row, Kind.SCORE, Kind.NUMBERED) <= names
    numbered = _lead(row) in (Kind.SCORE, Kind.NUMBERED)
    return names >= 2 and names > _count(row, Kind.SCORE) and not numbered


def _find_header(grid: Grid) -> int | None:
    """The last row of names before the scores begin; what is above it is a title."""
    header = None
    for at, row in enumerate(grid):
        if header is not None and (_count(row, Kind.SCORE) >= 2 or _lead(row) is Kind.NUMBERED):
            break
        # Under a header, words mixed with a score are a round with mistakes in it.
        if _is_header(row) and (header is None or not _count(row, Kind.SCORE) or _is_headed(row)):
            header = at
    return header


def _is_player_row(row: list[str]) -> bool:
    """A name, perhaps after a seat number, and then scores."""
    kinds = [kind_of(cell) for cell in row if cell]
    kinds = kinds[1:] if kinds[:1] == [Kind.SCORE] else kinds
    return kinds[:1] == [Kind.TEXT] and Kind.SCORE in kinds


def _heads_scores(header: list[str], row: list[str]) -> bool:
    """Whether names stand above the scores of this row."""
    above = [
        heading for heading, cell in zip(header, row, strict=True) if kind_of(cell) is Kind.SCORE
    ]
    return _count(above, Kind.TEXT) > len(above) / 2


def _turn_upright(grid: Grid) -> tuple[Grid, Grid]:
    """The title rows, and the table with its names across the top."""
    players = [at for at, row in enumerate(grid) if _is_player_row(row)]
    header = _find_header(grid)
    if header is not None and (
        len(players) < 2 or any(_heads_scores(grid[header], row) for row in grid[header + 1 :][:3])
    ):
        return grid[:header], grid[header:]
    if len(players) < 2:
        raise no_table()
    top = _top_of_sideways(grid, players)
    # A note under the table would otherwise become a player.
    rows = [row for row in grid[top:] if not _is_remark(row) or row is not grid[-1]]
    turned = [list(column) for column in zip(*rows, strict=True)]
    names = next((at for at, row in enumerate(turned) if _count(row, Kind.TEXT) >= 2), 0)
    return grid[:top], turned[names:]


def _top_of_sideways(grid: Grid, players: list[int]) -> int:
    """The row that numbers the rounds, or without one the first player's."""
    for at, row in enumerate(grid[: players[-1]]):
        if _lead(row) is Kind.ROUND and _count(row, Kind.SCORE, Kind.NUMBERED, Kind.TOTAL):
            return at
        numbers = _count(row, Kind.SCORE, Kind.NUMBERED)
        if numbers >= 2 and counts_up(row) and not _is_player_row(row):
            return at
    first = players[0]
    return first - 1 if first and _count(grid[first - 1], Kind.SCORE, Kind.NUMBERED) else first


def _is_remark(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and kind_of(filled[0]) is Kind.TEXT and filled[0].count(" ") >= 2


def counts_up(cells: list[str]) -> bool:
    """Whether the numbers among these cells go 1, 2, 3, or 0, 1, 2 as programs count."""
    numbers = [number for cell in cells if (number := round_number(cell)) is not None]
    return numbers in (list(range(1, len(numbers) + 1)), list(range(len(numbers))))


def _holds_round_numbers(heading: str, cells: list[str], leftmost: bool) -> bool:
    kind, scores = kind_of(heading), _count(cells, Kind.SCORE)
    if not scores:
        labelled = _count(cells, Kind.NUMBERED, Kind.TOTAL) > 0
        return (labelled and (leftmost or kind is not Kind.TEXT)) or (
            leftmost and kind is Kind.ROUND
        )
    if kind is Kind.ROUND and not could_be_a_name(heading):
        return True
    in_order = counts_up(cells) or counts_up(cells[::-1])
    return in_order and (kind is Kind.ROUND or (leftmost and not heading))


def _role(heading: str, cells: list[str], leftmost: bool) -> Kind:
    """TEXT for a player's column; else ROUND, TOTAL or ASIDE."""
    kind = kind_of(heading)
    if kind is Kind.TOTAL:
        return kind
    if _holds_round_numbers(heading, cells, leftmost):
        return Kind.ROUND
    first = next((cell for cell in cells if kind_of(cell) is Kind.SCORE), "")
    if kind is Kind.ASIDE or (kind in (Kind.ROUND, Kind.EMPTY) and not first):
        return Kind.ASIDE
    if heading:
        return Kind.TEXT
    raise ScorekeeperError(
        _("The scores that begin with {score} have no name beside them.").format(score=first)
    )


def _sort_columns(header: list[str], rows: Grid) -> dict[Kind, list[int]]:
    columns: dict[Kind, list[int]] = {Kind.TEXT: [], Kind.ROUND: [], Kind.TOTAL: [], Kind.ASIDE: []}
    for at, heading in enumerate(header):
        columns[_role(heading, [row[at] for row in rows], not columns[Kind.TEXT])].append(at)
    sums = [sum(whole_number(row[at]) or 0 for at in columns[Kind.TEXT]) for row in rows]
    for at in [at for at in columns[Kind.TOTAL] if could_be_a_name(header[at])]:
        written = [whole_number(row[at]) for row in rows]
        wrong = [each != right for each, right in zip(written, sums, strict=True) if each]
        if sum(wrong) > len(wrong) / 2:
            columns[Kind.TOTAL].remove(at)
            insort(columns[Kind.TEXT], at)
    if len(columns[Kind.TEXT]) > MIN_PLAYERS and sum(map(bool, sums)) >= _SURELY_TOTALS:
        # A last column that always adds up the others is a total, whatever it is called.
        last = columns[Kind.TEXT][-1]
        if [2 * (whole_number(row[last]) or 0) for row in rows] == sums:
            columns[Kind.ASIDE].append(columns[Kind.TEXT].pop())
    return columns


def find_layout(grid: Grid) -> Layout:
    """Raises NoTable where there is none."""
    titles, (header, *rows) = _turn_upright(grid)
    while rows and _is_remark(rows[-1]):
        rows.pop()
    columns = _sort_columns(header, rows)
    lines = [
        Line(
            label=next((row[at] for at in reversed(columns[Kind.ROUND]) if row[at]), ""),
            boxes=[row[at] for at in columns[Kind.TEXT]],
            totals=[row[at] for at in columns[Kind.TOTAL]],
        )
        for row in rows
    ]
    return Layout(
        titles=[" ".join(filter(None, row)) for row in titles],
        names=[unescape(header[at]) for at in columns[Kind.TEXT]],
        lines=[line for line in lines if any(line.boxes) or line.label],
        dropped=[
            header[at]
            for at in columns[Kind.ASIDE]
            if {kind_of(row[at]) for row in rows} - {Kind.EMPTY} == {Kind.SCORE}
        ],
    )
