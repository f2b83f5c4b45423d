"""Tells what a file is from its content, and has the right reader check it whole."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Literal

from scorekeeper.base.bulk import in_bulk
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import name_key
from scorekeeper.base.progress import counted, tell_progress
from scorekeeper.exchange.backup import Backup, Setup, is_backup, read_backup
from scorekeeper.exchange.errors import broken_file, foreign_file, naming
from scorekeeper.exchange.limits import check_file_size, starts_as_backup
from scorekeeper.exchange.link import has_link, is_link, not_a_link, unpack_link
from scorekeeper.exchange.own_tables.reader import own_csv, read_exports
from scorekeeper.exchange.playlogs.bgg import read_bgg
from scorekeeper.exchange.playlogs.bgstats import is_bgstats, read_bgstats
from scorekeeper.exchange.playlogs.plays import PlayLog
from scorekeeper.exchange.table.book import Book, read_book
from scorekeeper.exchange.table.grid import Sheet
from scorekeeper.exchange.table.heading import no_table
from scorekeeper.exchange.table.layout import TableOptions
from scorekeeper.exchange.table.marks import mark_of
from scorekeeper.exchange.table.readings import Undecided, only_reading
from scorekeeper.exchange.table.typed import read_text
from scorekeeper.exchange.table.workbook import read_workbook
from scorekeeper.exchange.text import decode_text, parse_json, parse_xml
from scorekeeper.games.catalog import bundled_games
from scorekeeper.games.definition import Game
from scorekeeper.history.copies import MATCH
from scorekeeper.history.documents import checked_document
from scorekeeper.history.migrations import stored_game
from scorekeeper.history.versions.version import State
from scorekeeper.i18n import _, format_date, join_names
from scorekeeper.match.values import Match

FileKind = Literal["table", "backup", "bgstats", "bgg", "game"]
Recall = Callable[[tuple[str, ...], TableOptions], TableOptions]
"""Adds to the options what was answered for a table with this mark."""

_ALTERED_NAMED = 2
_OF_A_GAME = {"highest_wins", "end", "fields", "parts"}
_ZIP = b"PK\x03\x04"
# A table may begin with a name such as "[Bob]" or "<b>x", so the bracket alone says too little.
_JSON_START = re.compile(r'\s*(\{\s*(["}]|$)|\[\s*([\[\]{"]|\d+\s*([,\]]|$)|$))')
_JSON_INSIDE = re.compile(r'"\w{1,20}": ?[\[{]')
_XML_START = re.compile(r"\s*<(\?|!|([\w.-]+:)?plays\b|[\w:.-]+( [^<>,;]*)?>\s*<)")


@dataclass(frozen=True)
class Contents:
    """`book` is how the file's tables were read, and `code_page` is one that had to be assumed.

    In a backup that is `altered`, the `warnings` say what was edited after it was saved.
    Its `states` are its matches with their versions, and its deletions. `also_known_as` has the
    ids that other apps have for a log's plays. A definition's file has only its `game`.
    Of a log, `left_out` names what we have no place for, and `sheets` has by id the games whose
    rows its scoresheets tell.
    """

    kind: FileKind
    records: Sequence[Match]
    warnings: list[str] = field(default_factory=list)
    setup: Setup | None = None
    states: Sequence[State[Match]] = ()
    also_known_as: Mapping[str, Sequence[str]] = field(default_factory=dict)
    code_page: str = ""
    book: Book | None = None
    altered: bool = False
    game: Game | None = None
    left_out: Sequence[str] = ()
    sheets: Mapping[str, Game] = field(default_factory=dict)

    def games_beyond(self, known: Sequence[Game], records: Sequence[Match]) -> tuple[Game, ...]:
        """The games that a play log or a table makes up for these of its records."""
        ids = {game.id for game in known}
        if self.game:
            return () if self.game.id in ids else (self.game,)
        if self.book:
            used = {each.game.id for each in records} - ids
            return tuple(game for game in self.book.created.values() if game.id in used)
        if self.kind == "backup":
            return ()
        return tuple({e.game.id: e.game for e in records if e.game.id not in ids}.values())


@in_bulk()
def read_contents(
    file_name: str,
    content: bytes,
    games: Sequence[Game],
    options: TableOptions,
    recall: Recall | None = None,
) -> Contents:
    """Raises ScorekeeperError, with the file's name and the cause."""

    def from_sheets(sheets: Sequence[Sheet]) -> Contents:
        return _from_sheets(file_name, sheets, games, options, recall)

    tell_progress(0, 0)
    with naming(file_name):
        check_file_size(content)
        if content.startswith(_ZIP):
            contents = from_sheets(read_workbook(content))
        else:
            if starts_as_backup(content) and b"\0" in content:
                raise broken_file(_("a part of it is blank"))
            text, code_page = decode_text(content, options.encoding)
            contents = _read_text(text, games, from_sheets)
            if code_page and contents.book and (named := contents.book.options.encoding):
                text, code_page = decode_text(content, named)
                contents = _read_text(text, games, from_sheets)
            contents = replace(contents, code_page=code_page)
        # What the store would refuse must not turn up halfway through an import.
        for record in () if contents.kind == "backup" else counted(contents.records):
            checked_document(record)
        return contents


def _read_text(
    text: str, games: Sequence[Game], from_sheets: Callable[[Sequence[Sheet]], Contents]
) -> Contents:
    if not text or text.isspace():
        raise ScorekeeperError(_("The file is empty."))
    if own := own_csv(text):
        return from_sheets([own])
    if is_link(text):
        return _from_link(text, games)
    if _XML_START.match(text):
        return _from_log("bgg", read_bgg(parse_xml(text.lstrip()), games))
    if not (_JSON_START.match(text) or _JSON_INSIDE.search(text, 0, 1000)):
        try:
            return from_sheets([read_text(text)])
        except ScorekeeperError:
            # Not before, since a table's note may hold a link too.
            if has_link(text):
                return _from_link(text, games)
            raise
    data = parse_json(text)
    if isinstance(data, dict) and is_backup(data):
        return _from_backup(read_backup(data))
    if isinstance(data, dict) and is_bgstats(data):
        return _from_log("bgstats", read_bgstats(data, games))
    if _is_definition(data):
        return _from_definition(data, games)
    raise foreign_file()


def _from_link(text: str, games: Sequence[Game]) -> Contents:
    data = parse_json(unpack_link(text))
    if _is_definition(data):
        return _from_definition(data, games)
    if not (isinstance(data, dict) and is_backup(data)):
        raise not_a_link()
    return _from_backup(read_backup(data))


def _is_definition(data: object) -> bool:
    """Also one that lacks a key, so that the refusal can name it."""
    return isinstance(data, dict) and not is_backup(data) and bool(_OF_A_GAME & data.keys())


def _from_definition(data: object, games: Sequence[Game]) -> Contents:
    game, warnings = stored_game(data), []
    bundled = {each.id for each in bundled_games()}
    for other in games:
        if other.id == game.id and (other != game or game.id in bundled):
            message = _(
                "The id “{id}” already belongs to {game}. To add this as a game of your own, "
                "give it another “id” in its file."
            )
            raise ScorekeeperError(message.format(id=game.id, game=other.name))
        if other.id != game.id and name_key(other.name) == name_key(game.name):
            message = _("Another game is called {game} too. Both are kept.")
            warnings = [message.format(game=game.name)]
    return Contents("game", [], warnings, game=game)


def _from_backup(backup: Backup) -> Contents:
    warnings = []
    if backup.setup_altered:
        warnings.append(
            _("The players, games or settings were altered after this backup was saved.")
        )
    for record in backup.altered[:_ALTERED_NAMED]:
        names = join_names([seat.name for seat in record.seats])
        match = ", ".join(
            filter(None, (record.date and format_date(record.date), record.game.name, names))
        )
        message = _("A match was altered after this backup was saved: {match}.")
        warnings.append(message.format(match=match))
    if len(backup.altered) > _ALTERED_NAMED:
        message = _("Matches that were altered after this backup was saved: {count}.")
        warnings.append(message.format(count=len(backup.altered)))
    return Contents(
        "backup",
        [copy.record for copy in backup.copies],
        warnings,
        altered=bool(warnings),
        setup=backup.setup,
        states=[*backup.copies, *backup.setup.of(MATCH)],
    )


def _from_log(kind: FileKind, log: PlayLog) -> Contents:
    plays = log.results()
    return Contents(
        kind,
        plays,
        log.warnings,
        also_known_as=log.also_known_as,
        left_out=log.left_out,
        sheets=log.sheets.games(plays),
    )


def _from_sheets(
    file_name: str,
    sheets: Sequence[Sheet],
    games: Sequence[Game],
    options: TableOptions,
    recall: Recall | None,
) -> Contents:
    """Raises Undecided for a file that has several readings."""
    # A table may be read sideways, so its longer side counts.
    rows = sum(max([len(sheet.grid), *map(len, sheet.grid)]) for sheet in sheets)
    mark = mark_of(sheets)

    def read(options: TableOptions) -> Book:
        book, others, left = read_exports(sheets, games, options)
        if others:
            read_book(others, games, left, book, PurePath(file_name).stem)
        if not book.records:
            raise no_table()
        book.options, book.mark = options, mark if book.views else ()
        return book

    if recall and (recalled := recall(mark, options)) != options:
        try:
            return from_book(replace(only_reading(read, recalled, rows), recalled=True))
        except Undecided:
            raise
        except ScorekeeperError:
            # The table has changed so that they no longer fit.
            pass
    return from_book(only_reading(read, options, rows))


def from_book(book: Book) -> Contents:
    return Contents("table", book.records, book.remarks.warnings, book=book)
