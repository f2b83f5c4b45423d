"""Reads the sheets of a file that are our own exports, and leaves the others to table/."""

import csv
import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.base.names import name_key
from scorekeeper.exchange.errors import broken_file, naming
from scorekeeper.exchange.own_tables.details import read_id, read_minutes
from scorekeeper.exchange.own_tables.facts import with_facts
from scorekeeper.exchange.own_tables.games import ExportedGames
from scorekeeper.exchange.own_tables.listing import find_list, read_list
from scorekeeper.exchange.own_tables.one_match import (
    Rows,
    as_written,
    has_gaps,
    is_export,
    sort_rows,
)
from scorekeeper.exchange.own_tables.rebuilding import rebuild
from scorekeeper.exchange.own_tables.words import in_whole_cells, refuse_newer
from scorekeeper.exchange.table.book import Book
from scorekeeper.exchange.table.grid import Sheet, lines_of, read_csv
from scorekeeper.exchange.table.judge import Case
from scorekeeper.exchange.table.layout import ColumnRole, Remarks, TableOptions, View
from scorekeeper.exchange.table.records import day_order
from scorekeeper.games.catalog import follows_settings
from scorekeeper.games.definition import Game
from scorekeeper.match.values import Match

_HEADING = re.compile(r'"?(?:Round|Entry|Match)"?([,;\t])')
_LAST_ROWS = 5000


def own_csv(text: str) -> Sheet | None:
    """The cells of a text that is one of our exports. Its heading says what separates them."""
    found = _HEADING.match(text)
    if found and (text.startswith("Match") or "scorekeeper" in text[-_LAST_ROWS:]):
        sheet = read_csv(f"sep={found[1]}\n{text}")
        if find_list(sheet) is None:
            return sheet if is_export(sheet.grid) else None
        if _ends_inside_a_row(text, found[1]):
            raise broken_file()
        return sheet
    return None


def _ends_inside_a_row(text: str, delimiter: str) -> bool:
    """Each row of our list is as long as its heading. The last play would lose its other rows."""
    if text.endswith(("\n", "\r")):
        return False
    rows = csv.reader(lines_of(text), delimiter=delimiter)
    heading = next(rows)
    return any(len(last) < len(heading) for last in deque(rows, maxlen=1))


def read_exports(
    sheets: Sequence[Sheet], known: Sequence[Game], options: TableOptions
) -> tuple[Book, list[Sheet], TableOptions]:
    """The matches of our exports, the sheets that are left, and the options to read those with.

    An export that somebody has given another shape is left too, but it still knows its game.
    """
    book, others, games = Book(), [], ExportedGames(known, options.game)
    gone = {name_key(key) for key, role in options.roles.items() if role is ColumnRole.LEFT_OUT}
    for sheet in sheets:
        records = None
        if sheet.hidden or (len(sheets) > 1 and name_key(sheet.name) in gone):
            pass
        elif (top := find_list(sheet)) is not None:
            records, made = read_list(
                in_whole_cells(sheet.grid[top:]), known, options, book.remarks
            )
            book.created |= made
        elif is_export(sheet.grid):
            with naming(sheet.name if sheets[1:] else ""):
                rows = sort_rows(in_whole_cells(sheet.grid))
                refuse_newer(rows.details)
                game = games.played(rows.details)
                if not (rows.reshaped or has_gaps(rows, game) or _asks_for_another_shape(options)):
                    records = [_read_match(rows, game, options, book.remarks)]
                elif len(sheets) == 1 and game.id not in games.created:
                    options = replace(options, game=game)
        if records is None:
            others.append(sheet)
        book.add(records or ())
    book.created |= games.created
    return book, others, options


def _asks_for_another_shape(options: TableOptions) -> bool:
    holds = options.running_totals or options.finals or options.count_down
    return bool(holds or options.roles or options.turned or options.split)


def _read_match(rows: Rows, game: Game, options: TableOptions, remarks: Remarks) -> Match:
    details = rows.details
    if options.usual_end and follows_settings(game):
        game = replace(game, end=options.usual_end)
    match = rebuild(as_written(rows, game), game, details, options.end, remarks.warnings)
    match = replace(match, id=read_id(details), minutes=read_minutes(details))
    day_first = day_order([details.get("date", "")], Case(options, View("", "")))
    return with_facts(match, details, day_first, remarks.warnings)
