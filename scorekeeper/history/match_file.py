"""One match on disk: its document, and the steps that Undo and Redo walk along."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tinydb import TinyDB

from scorekeeper.history.documents import ID_PATTERN, Document, decode, encode
from scorekeeper.history.errors import DamagedFile, UnknownMatch
from scorekeeper.history.storage.folder import Folder
from scorekeeper.history.storage.tables import (
    Tables,
    parse_tables,
    refusing_unreadable,
    set_aside,
    transaction,
)
from scorekeeper.i18n import _
from scorekeeper.rules.drafts import keep_draft
from scorekeeper.rules.match import Draft, Match, Record

MATCHES = "matches"
UNDO_DEPTH = 30
# Typing and notes are no steps of their own, or Undo would take a tap per digit.
_UNDOABLE = {"game", "seats", "rounds", "ending", "deal"}


def unknown_match(match_id: str) -> UnknownMatch:
    return UnknownMatch(_("There is no match with the id “{id}”.").format(id=match_id))


def file_name(match_id: str, subfolder: str = MATCHES) -> str:
    if not ID_PATTERN.fullmatch(match_id):
        raise unknown_match(match_id)
    return f"{subfolder}/{match_id}.json"


def read_match(folder: Folder, match_id: str) -> tuple[Record, Tables]:
    """The record and the tables of its file. Needs no lock. A damaged file is set aside."""
    return parse_match(folder, match_id, folder.read(file_name(match_id)))


def parse_match(folder: Folder, match_id: str, content: bytes | None) -> tuple[Record, Tables]:
    if content is None:
        raise unknown_match(match_id)
    name = file_name(match_id)
    try:
        tables = parse_tables(content, name)
        record = decode(tables.get("match", {}).get("1", {}))
        if record.id != match_id:
            raise DamagedFile(match_id)
    except DamagedFile as error:
        raise set_aside(folder, name, content) from error
    return record, tables


def sound_document(record: Record) -> Document:
    """Raises ScorekeeperError for a record that could not be read back."""
    with refusing_unreadable():
        document = encode(record)
        decode(document)
    return document


def create_match(folder: Folder, record: Record) -> None:
    with transaction(folder, file_name(record.id), {}) as database:
        database.table("match").insert(encode(record) | {"revision": 1})


class OpenMatch:
    """A match inside a transaction. A step holds the old values of the fields it changed."""

    def __init__(self, database: TinyDB, record: Record) -> None:
        self._database, self.record = database, record

    def save(self, record: Record) -> None:
        step = self._put(record)
        if _UNDOABLE & step.keys():
            self._database.drop_table("redo")
            self._push("undo", step)

    def walk(self, source: str, target: str) -> bool:
        """Take the last step of one stack, leaving the way back on the other."""
        steps = self._database.table(source)
        if not (stored := steps.all()):
            return False
        steps.remove(doc_ids=[stored[-1].doc_id])
        try:
            restored = _step_applied(self.record, stored[-1])
        except DamagedFile:
            # The match itself is sound, and worth more than its undo history.
            self._database.drop_table(source)
            return False
        self._push(target, self._put(restored))
        return True

    def _put(self, record: Record) -> Document:
        old, new = encode(self.record), sound_document(record)
        table = self._database.table("match")
        revision = table.all()[0].get("revision")
        table.update(new | {"revision": revision + 1 if isinstance(revision, int) else 1})
        self.record = record
        return {field: value for field, value in old.items() if value != new[field]}

    def _push(self, stack: str, step: Document) -> None:
        steps = self._database.table(stack)
        steps.insert(step)
        if too_old := steps.all()[:-UNDO_DEPTH]:
            steps.remove(doc_ids=[each.doc_id for each in too_old])


def _step_applied(now: Record, step: Document) -> Match:
    """Scores entered since the step stay, for those who are then still at the table."""
    then = decode(encode(now) | {"draft": {}} | step)
    if not (isinstance(now, Match) and isinstance(then, Match)) or then.id != now.id:
        raise DamagedFile(now.id)
    if "draft" not in step:
        then = replace(then, draft=Draft(now.draft.serial))
    return keep_draft(now, then)


@contextmanager
def open_match(folder: Folder, match_id: str) -> Iterator[OpenMatch]:
    with folder.lock():
        record, tables = read_match(folder, match_id)
        with transaction(folder, file_name(match_id), tables) as database:
            yield OpenMatch(database, record)
