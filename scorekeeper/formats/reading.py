"""Tells what a file is from its content, and has the right reader check it whole."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from scorekeeper.formats.backup import Backup, Setup, is_backup, read_backup
from scorekeeper.formats.errors import NoTable, foreign_file, naming
from scorekeeper.formats.limits import check_size, size_limit
from scorekeeper.formats.link import is_link, unpack_link
from scorekeeper.formats.playlogs.bgg import read_bgg
from scorekeeper.formats.playlogs.bgstats import is_bgstats, read_bgstats
from scorekeeper.formats.playlogs.plays import PlayLog
from scorekeeper.formats.table.grid import read_csv
from scorekeeper.formats.table.layout import no_table
from scorekeeper.formats.table.reader import Table, TableOptions, read_table
from scorekeeper.formats.table.workbook import read_workbook
from scorekeeper.formats.text import decode_text, parse_json, parse_xml
from scorekeeper.history.documents import checked_document
from scorekeeper.history.trail import Trail
from scorekeeper.i18n import _
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import Game
from scorekeeper.rules.match import Match, Record

FileKind = Literal["table", "backup", "bgstats", "bgg"]

_ZIP = b"PK\x03\x04"
# A table may begin with a name such as "[Bob]" or "<b>x", so the bracket alone says too little.
_JSON_START = re.compile(r'\s*(\{\s*(["}]|$)|\[\s*([\[\]{"\d]|$))')
_JSON_INSIDE = re.compile(r'"\w{1,20}": ?[\[{]')
_XML_START = re.compile(r"\s*<(\?|!|([\w.-]+:)?plays\b|[\w:.-]+( [^<>,;]*)?>\s*<)")


@dataclass(frozen=True)
class Contents:
    kind: FileKind
    records: Sequence[Record]
    warnings: list[str] = field(default_factory=list)
    setup: Setup | None = None
    trails: Mapping[str, Trail] = field(default_factory=dict)

    def games_beyond(self, known: Sequence[Game], records: Sequence[Record]) -> tuple[Game, ...]:
        """The games that a play log makes up for these of its records."""
        if self.kind not in ("bgstats", "bgg"):
            return ()
        ids = {game.id for game in known}
        return tuple({e.game.id: e.game for e in records if e.game.id not in ids}.values())


def read_contents(
    file_name: str, content: bytes, games: Sequence[Game], options: TableOptions
) -> Contents:
    """Raises ScorekeeperError, with the file's name and the cause."""
    with naming(file_name):
        check_size(len(content), size_limit(content))
        if content.startswith(_ZIP):
            contents = _read_sheets(content, games, options)
        else:
            text, warnings = decode_text(content)
            contents = _read_text(text, games, options)
            contents.warnings.extend(warnings)
        # What the store would refuse must not turn up halfway through an import.
        for record in () if contents.kind == "backup" else contents.records:
            checked_document(record)
        return contents


def _read_text(text: str, games: Sequence[Game], options: TableOptions) -> Contents:
    if not text or text.isspace():
        raise ScorekeeperError(_("The file is empty."))
    if is_link(text):
        text = unpack_link(text)
    if _XML_START.match(text):
        return _from_log("bgg", read_bgg(parse_xml(text.lstrip()), games))
    if not (_JSON_START.match(text) or _JSON_INSIDE.search(text, 0, 1000)):
        match, warnings = read_table(read_csv(text), games, options)
        return Contents("table", [match], warnings)
    data = parse_json(text)
    if isinstance(data, dict) and is_backup(data):
        return _from_backup(read_backup(data))
    if isinstance(data, dict) and is_bgstats(data):
        return _from_log("bgstats", read_bgstats(data, games))
    raise foreign_file()


def _from_backup(backup: Backup) -> Contents:
    warning = _("Matches that were altered after this backup was saved: {count}.")
    return Contents(
        "backup",
        [copy.record for copy in backup.copies],
        [warning.format(count=backup.altered)] if backup.altered else [],
        setup=backup.setup,
        trails={copy.record.id: copy.changes for copy in reversed(backup.copies)},
    )


def _from_log(kind: FileKind, log: PlayLog) -> Contents:
    return Contents(kind, log.results(), log.warnings)


def _read_sheets(content: bytes, games: Sequence[Game], options: TableOptions) -> Contents:
    """Each sheet that holds a score table is a match."""
    tables: dict[str, Table] = {}
    for title, grid in read_workbook(content):
        try:
            with naming(title):
                tables[title] = read_table(grid, games, options)
        except NoTable:
            continue
    if not tables:
        raise no_table()
    warnings = [
        f"{title}: {warning}" if len(tables) > 1 else warning
        for title, table in tables.items()
        for warning in table.warnings
    ]
    return Contents("table", [table.match for table in tables.values()], warnings)


def read_score_table(
    file_name: str, content: bytes, games: Sequence[Game], options: TableOptions
) -> Table:
    """The one match of a score table, for the command line."""
    contents = read_contents(file_name, content, games, options)
    if contents.kind != "table":
        raise ScorekeeperError(f"{file_name}: This is no score table. Use `scorekeeper import`.")
    match, *others = contents.records
    assert isinstance(match, Match)
    if any(other.id != match.id for other in others):
        contents.warnings.append("Several sheets hold a match. This is the one that was open.")
    return Table(match, contents.warnings)
