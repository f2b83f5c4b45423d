"""Workbooks: their sheets as grids, and rows as a workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from functools import lru_cache
from typing import Any

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import tidy
from scorekeeper.base.progress import counted
from scorekeeper.exchange.errors import broken_file, foreign_file
from scorekeeper.exchange.limits import LIST_TIMES, MAX_FILE, check_size
from scorekeeper.exchange.table.cells import escape, needs_escape
from scorekeeper.exchange.table.grid import Allowance, Row, Sheet, collect
from scorekeeper.exchange.table.ods import read_ods
from scorekeeper.exchange.text import check_xml

CellValue = str | float | None

# XML cannot hold these, and in a CSV they would make the file look binary.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Excel writes a carriage return as _x000D_, and the "_" of a text that looks like that as _x005F_.
# openpyxl does neither for us.
_ESCAPED = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def read_workbook(content: bytes) -> list[Sheet]:
    """The sheets of an xlsx or ods file, the one that was open first."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            _check_package(package)
            if "content.xml" in package.namelist():
                return read_ods(package)
        with warnings.catch_warnings():
            # openpyxl warns of each style and extension that it does not keep.
            warnings.simplefilter("ignore")
            return _read_sheets(content)
    except ScorekeeperError:
        raise
    except Exception as error:
        # zipfile and openpyxl have no error class of their own for a malformed file.
        raise broken_file() from error


def _holds_our_list(package: zipfile.ZipFile) -> bool:
    if "xl/workbook.xml" not in package.namelist():
        return False
    with package.open("xl/workbook.xml") as file:
        return b' name="Matches"' in file.read(10_000)


def _check_package(package: zipfile.ZipFile) -> None:
    parts = package.infolist()
    most = MAX_FILE * (LIST_TIMES if _holds_our_list(package) else 1)
    check_size(sum(part.file_size for part in parts), most)
    if not any(part.filename.startswith(("xl/", "content.xml")) for part in parts):
        raise foreign_file()
    for part in parts:
        # Only a bounded read of a deflated part stops at the size that it declares.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise foreign_file()
        with package.open(part) as file:
            data = file.read(part.file_size + 1)
        if data and part.filename.endswith((".xml", ".rels")):
            check_xml(data)


def _read_sheets(content: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    active, room = book.active, Allowance()
    return [
        collect(_rows(book, sheet), sheet.title, room)
        if sheet.sheet_state == "visible"
        else Sheet(tidy(sheet.title), [], hidden=True)
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not active)
    ]


def _rows(book: Any, sheet: Any) -> Iterator[Row]:
    """Only the rows that the file holds: `sheet.rows` makes up every empty one between them."""
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source, sheet._shared_strings, True, book.epoch, book._date_formats
        )
        for number, cells in parser.parse():
            yield number, {each["column"]: _text(ReadOnlyCell(sheet, **each)) for each in cells}


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        value = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
        return escape(value) if cell.style_array.quotePrefix else value
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date):
        return value.isoformat()
    # A formula's result may be off in its last digits.
    return f"{value:.12g}" if isinstance(value, float) else str(value)


class Text(str):
    """Users' words. A spreadsheet must not compute them, nor our reader take them for a heading."""

    def __new__(cls, words: str) -> "Text":
        return super().__new__(cls, _UNWRITABLE.sub("", words))


def write_workbook(title: str, rows: Iterable[Sequence[CellValue]], widths: Sequence[int]) -> bytes:
    """One sheet, whose first row is its heading."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, rows = Workbook(write_only=True), list(rows)
    sheet = book.create_sheet(title)
    # Without its size, a reader goes through the whole sheet once more.
    size = f"A1:{get_column_letter(max(map(len, rows)))}{len(rows)}"
    sheet.calculate_dimension = lambda: size
    sheet.freeze_panes = "B2"
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width

    # A long list has the same texts again and again.
    @lru_cache(1024)
    def is_plain(text: str) -> bool:
        return not (needs_escape(text) or text.startswith(("=", "#")) or "_x" in text)

    def cell(value: CellValue, heading: bool) -> Any:
        if not isinstance(value, str) or (not heading and is_plain(value)):
            return None if value == "" else value
        made = WriteOnlyCell(sheet, _LOOKS_ESCAPED.sub("_x005F_", value))
        made.data_type = "s"
        if isinstance(value, Text) and needs_escape(value):
            made.quotePrefix = True
        if heading:
            made.font, made.alignment = Font("Calibri", 11, bold=True), Alignment("center")
        return made

    output = io.BytesIO()
    try:
        for number, row in enumerate(counted(rows)):
            sheet.append([cell(value, number == 0) for value in row])
    finally:
        # Even when cancelled, since only this removes the sheet's temporary file.
        book.save(output)
    return output.getvalue()
