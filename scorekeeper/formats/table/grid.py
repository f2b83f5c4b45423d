"""The cells of a CSV file or a worksheet, without the empty rows and columns."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.formats.errors import NoTable, broken_file
from scorekeeper.formats.table.cells import Kind, kind_of
from scorekeeper.i18n import _
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import MAX_ROUNDS

Grid = list[list[str]]
"""Rows of equal length."""

LIST_HEADING = ("Match", "Date", "Game", "Player")
"""How our list of all matches begins."""

# Room for the most rounds, either way round, and for numbered rounds that were never played.
_MAX_LINES = 4 * MAX_ROUNDS
_MAX_TEXT = 1_000_000
_MAX_EMPTY_CELLS = 20_000_000
_DELIMITERS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'\s*"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)


def too_large() -> NoTable:
    return NoTable(
        _("This is too large for a score table: a match holds at most {most} rounds.").format(
            most=MAX_ROUNDS
        )
    )


def collect(rows: Iterable[Sequence[str]]) -> Grid:
    """Stops as soon as there is more than a score table can hold."""
    kept: list[dict[int, str]] = []
    columns: set[int] = set()
    text = cells = 0
    for row in rows:
        cells += len(row) + 10
        filled = {at: cell.strip() for at, cell in enumerate(row) if cell and not cell.isspace()}
        if filled:
            if not kept and tuple(filled.values())[: len(LIST_HEADING)] == LIST_HEADING:
                raise ScorekeeperError(
                    _(
                        "This is a list of results, which cannot be imported. "
                        "Import a backup, or the export of a single match."
                    )
                )
            kept.append(filled)
            columns.update(filled)
            text += sum(map(len, filled.values()))
        if max(len(kept), len(columns)) > _MAX_LINES or text > _MAX_TEXT:
            raise too_large()
        if cells > _MAX_EMPTY_CELLS:
            raise too_large()
    order = sorted(columns)
    return [[row.get(column, "") for column in order] for row in kept]


def read_csv(text: str) -> Grid:
    text = text.rstrip(_DELIMITERS + " \r\n")
    if declared := _SEPARATOR_LINE.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        sample = text.lstrip()[:20_000]
        delimiter = max(_DELIMITERS, key=lambda each: _fit(sample, each))
    try:
        return collect(_rows(text, delimiter))
    except (csv.Error, ValueError) as error:
        raise broken_file(error) from error


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)


def _lines(text: str) -> Iterator[str]:
    for line in io.StringIO(text, newline=None):
        if len(line) > _MAX_TEXT:
            raise too_large()
        yield line


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """csv.Sniffer is misled by titles and decimal commas, so count the scores that come out."""
    cells = [cell.strip() for row in _rows(sample, delimiter) for cell in row]
    scores = sum(kind_of(cell) is Kind.SCORE for cell in cells)
    unsplit = sum(
        any(each in cell for each in _DELIMITERS) and kind_of(cell) is not Kind.SCORE
        for cell in cells
    )
    return scores - unsplit, len(cells)
