"""Finds a table's header in a grid, and which way the table runs."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.formats.dates import written_date
from scorekeeper.formats.errors import NoTable
from scorekeeper.formats.table.cells import Kind, could_be_a_name, kind_of, round_number
from scorekeeper.formats.table.grid import Grid, Sheet
from scorekeeper.formats.table.layout import Table
from scorekeeper.i18n import _


def no_table() -> NoTable:
    return NoTable(
        _("No score table was found. It needs a header with the names, then a row per round.")
    )


def count(row: Sequence[str], *kinds: Kind) -> int:
    return sum(kind_of(cell) in kinds for cell in row)


def lead(row: list[str]) -> Kind:
    return kind_of(next((cell for cell in row if cell), ""))


def is_headed(row: list[str]) -> bool:
    """Whether it begins with a word such as "Round" or "Player"."""
    return lead(row) is Kind.ROUND and not could_be_a_name(next(filter(None, row)))


def is_header(row: list[str]) -> bool:
    names = count(row, Kind.TEXT) + sum(map(could_be_a_name, row))
    if is_headed(row):
        return names > 0 and count(row, Kind.SCORE, Kind.NUMBERED) <= names
    numbered = lead(row) in (Kind.SCORE, Kind.NUMBERED)
    return names >= 2 and names > count(row, Kind.SCORE) and not numbered


def _find_header(grid: Grid) -> int | None:
    """The last row of names before the scores begin; what is above it is a title."""
    header = None
    for at, row in enumerate(grid):
        if header is not None and (count(row, Kind.SCORE) >= 2 or lead(row) is Kind.NUMBERED):
            break
        # Under a header, words mixed with a score are a round with mistakes in it.
        if is_header(row) and (header is None or not count(row, Kind.SCORE) or is_headed(row)):
            header = at
    return header


def is_player_row(row: list[str]) -> bool:
    """A name, perhaps after a seat number, and then scores."""
    kinds = [kind_of(cell) for cell in row if cell]
    kinds = kinds[1:] if kinds[:1] == [Kind.SCORE] else kinds
    return kinds[:1] == [Kind.TEXT] and Kind.SCORE in kinds


def _dates(row: Sequence[str]) -> int:
    return sum(bool(written_date(cell)) for cell in row if kind_of(cell) is Kind.TEXT)


def heads_scores(header: list[str], row: list[str]) -> bool:
    """Whether names stand above the scores of this row."""
    above = [
        heading for heading, cell in zip(header, row, strict=True) if kind_of(cell) is Kind.SCORE
    ]
    return count(above, Kind.TEXT) - _dates(above) > len(above) / 2


def _turn_upright(grid: Grid, turned: bool | None) -> tuple[int, Grid, bool]:
    """The number of title rows, the table with its names across the top, and if that turned it."""
    players = [at for at, row in enumerate(grid) if is_player_row(row)]
    header = _find_header(grid)
    two_lines = bool(header and is_second_line(grid[header - 1], grid[header]))
    if turned is None and header is not None:
        named = any(heads_scores(grid[header], row) for row in grid[header + 1 :][:3])
        turned = len(players) >= 2 and not named and not two_lines
    if turned is False:
        top = (header or 0) - two_lines
        return top, grid[top:], False
    if len(players) < 2:
        raise no_table()
    top = _top_of_sideways(grid, players)
    # A note under the table would otherwise become a player.
    rows = [row for row in grid[top:] if not _is_remark(row) or row is not grid[-1]]
    columns = [list(column) for column in zip(*rows, strict=True)]
    names = next((at for at, row in enumerate(columns) if count(row, Kind.TEXT) >= 2), 0)
    return top, columns[names:], True


def is_second_line(names: list[str], row: list[str]) -> bool:
    """Whether the row repeats the same few words under each name, such as "+" and "="."""
    words = Counter(cell.casefold() for cell in row if cell)
    repeated = [word for word, times in words.items() if times > 1]
    return (
        bool(repeated)
        and len(words) <= len(repeated) + 2
        and not count(row, Kind.SCORE, Kind.NUMBERED)
        and sum(kind_of(a) is Kind.TEXT and bool(b) for a, b in zip(names, row, strict=True)) >= 2
    )


def _top_of_sideways(grid: Grid, players: list[int]) -> int:
    """The row that numbers the rounds, or without one the first player's."""
    for at, row in enumerate(grid[: players[-1]]):
        if lead(row) is Kind.ROUND and count(row, Kind.SCORE, Kind.NUMBERED, Kind.TOTAL):
            return at
        numbers = count(row, Kind.SCORE, Kind.NUMBERED)
        if numbers >= 2 and counts_up(row) and not is_player_row(row):
            return at
    first = players[0]
    above = grid[first - 1][1:] if first else []
    return first - 1 if count(above, Kind.SCORE, Kind.NUMBERED) or _dates(above) > 1 else first


def _is_remark(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and kind_of(filled[0]) is Kind.TEXT and filled[0].count(" ") >= 2


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the numbers among these cells go 1, 2, 3, or 0, 1, 2 as programs count."""
    numbers = [number for cell in cells if (number := round_number(cell)) is not None]
    return numbers in (list(range(1, len(numbers) + 1)), list(range(len(numbers))))


def table_at(sheet: Sheet, top: int, upright: Grid, turned: bool = False) -> Table:
    """The table whose header is the first row of `upright`, under `top` rows of titles."""
    header, *rows = upright
    second = [""] * len(header)
    if rows and is_second_line(header, rows[0]):
        second = rows.pop(0)
    skipped = top + len(upright) - len(rows)
    titles = [" ".join(filter(None, row)) for row in sheet.grid[:top]]
    while rows and _is_remark(rows[-1]):
        rows.pop()
    return Table(
        name=sheet.name,
        titles=titles,
        header=header,
        second_header=second,
        rows=rows,
        gaps=frozenset(() if turned else (at - skipped for at in sheet.row_gaps if at > skipped)),
        turned=turned,
    )


def find_table(sheet: Sheet, turned: bool | None = None) -> Table:
    """Raises NoTable where there is none."""
    if not sheet.grid:
        raise no_table()
    return table_at(sheet, *_turn_upright(sheet.grid, turned))
