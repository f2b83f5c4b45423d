"""Our backup: one JSON file with the matches and everything that goes with them."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from scorekeeper.base.data import missing_field, to_data, wrong_field
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import clean_name
from scorekeeper.base.progress import counted
from scorekeeper.exchange.errors import broken_file
from scorekeeper.exchange.limits import check_file_size, check_parts
from scorekeeper.games.definition import MAX_GAME_NAME
from scorekeeper.history.calendar_documents import NIGHT, SEASON
from scorekeeper.history.copies import MATCH
from scorekeeper.history.documents import FORMAT_VERSION, ID_PATTERN, Document, to_json
from scorekeeper.history.errors import NewerFile
from scorekeeper.history.game_changes import GAME
from scorekeeper.history.migrations.trails import renamed_games, with_game_changes, with_last_name
from scorekeeper.history.player_documents import PLAYER
from scorekeeper.history.room_documents import ROOM
from scorekeeper.history.roster import Roster
from scorekeeper.history.settings import Settings, settings_from_data
from scorekeeper.history.trail import digest
from scorekeeper.history.versions.kind import StoredKind
from scorekeeper.history.versions.version import Copy, Deleted, State
from scorekeeper.i18n import _
from scorekeeper.match.teams import people_of, with_people
from scorekeeper.match.values import Match

T = TypeVar("T")

_LISTS: tuple[StoredKind[Any], ...] = (PLAYER, GAME, ROOM, SEASON, NIGHT)
_DELETABLE: tuple[StoredKind[Any], ...] = (MATCH, GAME, ROOM, SEASON)
_STORED_TABLES = {"match", "deleted", *(kind.table for kind in _LISTS)}
_OF_EACH_MATCH = ("id", "name", "highest_wins", "end", "chosen")
_POINT_ZERO = re.compile(r"\.0(?=[,\]}])")


@dataclass(frozen=True)
class Setup:
    """What a backup holds beside its matches: copies and deletions, by the name of their table.

    One that is `passed` has only what belongs to a match or a night, and no settings.
    """

    states: Mapping[str, Sequence[State[Any]]]
    settings: Settings | None = None
    passed: bool = False

    def of(self, kind: StoredKind[T]) -> Sequence[State[T]]:
        return self.states.get(kind.table, ())

    def values(self, kind: StoredKind[T]) -> list[T]:
        return [each.record for each in self.of(kind) if isinstance(each, Copy)]


class Backup(NamedTuple):
    """What a backup holds. `altered` has the matches that were edited after it was saved."""

    copies: list[Copy[Match]]
    setup: Setup
    altered: list[Match]
    setup_altered: bool


def is_backup(data: Mapping[str, Any]) -> bool:
    """True for a file out of a data folder too, such as the copy that a file-sync tool leaves."""
    stored = isinstance(data.get("format"), dict) and data.keys() & _STORED_TABLES
    return data.get("scorekeeper") == "backup" or bool(stored)


def _check(document: Document) -> int:
    """A checksum that stays the same when another tool saves the same data its own way."""
    text = json.dumps(document, ensure_ascii=False, sort_keys=True)
    if ".0" in text:
        text = _POINT_ZERO.sub("", text)
    return crc32(unicodedata.normalize("NFC", text).encode(errors="replace"))


def _with_short_game(document: Document, definitions: dict[str, Document]) -> Document:
    """What many matches share of their game goes into `definitions`, under its digest."""
    game = document["game"]
    if not (shared := {key: value for key, value in game.items() if key not in _OF_EACH_MATCH}):
        return document
    definitions.setdefault(name := digest(shared), shared)
    own = {key: game[key] for key in _OF_EACH_MATCH if key in game}
    return document | {"game": own | {"definition": name}}


def _with_whole_game(document: Any, definitions: Mapping[str, Any]) -> Any:
    game = document.get("game") if isinstance(document, dict) else None
    if not (isinstance(game, dict) and "definition" in game):
        return document
    own = dict(game)
    name = own.pop("definition")
    if not (isinstance(name, str) and isinstance(shared := definitions.get(name), dict)):
        raise wrong_field("game.definition", name)
    return document | {"game": shared | own}


def _head(setup: Setup, plays: int) -> Document:
    head: Document = {"scorekeeper": "backup", "version": FORMAT_VERSION}
    if not setup.passed:
        # Near the start, where it tells how large the file may be.
        head["plays"] = plays
    for kind in _LISTS:
        rows = [kind.row(each) for each in setup.of(kind) if isinstance(each, Copy)]
        if rows or kind in (PLAYER, GAME):
            head[kind.table] = rows
    head["settings"] = setup.settings and to_data(setup.settings)
    for kind in _DELETABLE:
        deleted = (each for each in setup.of(kind) if isinstance(each, Deleted) and each.by)
        if rows := [kind.deleted_row(kind.travelling(each)) for each in deleted]:
            head.setdefault("deleted", {})[kind.table] = rows
    return head


def write_backup(copies: Iterable[Copy[Match]], setup: Setup) -> bytes:
    definitions: dict[str, Document] = {}
    # A match at a time, each on its own line, so that they are never all in memory as objects.
    documents = (_with_short_game(MATCH.row(copy), definitions) for copy in copies)
    lines = [b",\n" + to_json(each | {"check": _check(each)}) for each in documents]
    head = _head(setup, len(lines)) | {"definitions": definitions}
    head["check"] = _check(head)
    first = lines[0][2:] if lines else b""
    content = b"".join([to_json(head)[:-1], b',"matches":[\n', first, *lines[1:], b"\n]}\n"])
    check_file_size(content)
    check_parts(content.count(b"[") + content.count(b"{"), len(content))
    return content


def read_backup(data: Mapping[str, Any]) -> Backup:
    try:
        if "scorekeeper" not in data:
            data = _stored_file(data)
        if _field(data, "version", int) <= FORMAT_VERSION:
            return _contents(data)
    except ScorekeeperError as error:
        raise broken_file(error) from error
    raise NewerFile(_("This backup comes from a newer Scorekeeper. Please update."))


def _stored_file(tables: Mapping[str, Any]) -> dict[str, Any]:
    def rows(table: str) -> list[Any]:
        return list(_field(tables, table, dict).values()) if table in tables else []

    version = _field(_field(tables["format"], "1", dict), "version", int)
    lists = {kind.table: rows(kind.table) for kind in _LISTS}
    # A list's file names what was deleted from it, even if nothing else is left.
    deleted = {kind.table: rows("deleted") for kind in _LISTS if kind.table in tables}
    found = {"matches": rows("match"), "deleted": deleted, **lists}
    return {"version": version, "settings": None, **found}


def _contents(data: Mapping[str, Any]) -> Backup:
    copies, altered = [], []
    documents = _field(data, "matches", list)
    definitions = _field(data, "definitions", dict) if "definitions" in data else {}
    changes = _field(data, "game_changes", list) if "game_changes" in data else ()
    setup = _setup(data)
    renamed = renamed_games(changes, set(map(GAME.key_of, setup.of(GAME))))
    for position, document in enumerate(counted(documents)):
        # Each is let go as it is read, so that a large backup is not in memory twice.
        documents[position] = None
        copy = _copy(_with_whole_game(document, definitions))
        if "check" in document and document.pop("check") != _check(document):
            # Its version no longer tells how it came about.
            copy = Copy(copy.record, sources=copy.sources)
            altered.append(copy.record)
        copies.append(with_last_name(copy, renamed))
    head = {field: data[field] for field in data if field not in ("matches", "check")}
    return Backup(copies, setup, altered, "check" in data and data["check"] != _check(head))


def _field(data: Mapping[str, Any], name: str, *kinds: type) -> Any:
    if name not in data:
        raise missing_field(name)
    if type(data[name]) not in kinds:
        raise wrong_field(name, data[name])
    return data[name]


def _copy(document: Mapping[str, Any]) -> Copy[Match]:
    """With its names cleaned, which the store does not do for its own files."""
    copy = MATCH.read(document)
    record, people = copy.record, people_of(copy.record)
    if any(clean_name(each.name) != each.name for each in people):
        record = with_people(record, [replace(p, name=clean_name(p.name)) for p in people])
    if (name := clean_name(record.game.name, MAX_GAME_NAME)) != record.game.name:
        record = replace(record, game=replace(record.game, name=name))
    return copy if record is copy.record else replace(copy, record=record)


def _setup(data: Mapping[str, Any]) -> Setup:
    def rows(table: str, among: Mapping[str, Any] = data) -> Any:
        required = among is data and table in (PLAYER.table, GAME.table)
        return _field(among, table, list) if required or table in among else []

    lists = {kind.table: rows(kind.table) for kind in _LISTS}
    lists[GAME.table] = with_game_changes(lists[GAME.table], rows("game_changes"))
    states: dict[str, list[State[Any]]] = {
        kind.table: list(map(kind.read, lists[kind.table])) for kind in _LISTS
    }
    deleted = _field(data, "deleted", dict) if "deleted" in data else {}
    for kind in _DELETABLE:
        gone = [_deleted(kind, row) for row in rows(kind.table, deleted)]
        states.setdefault(kind.table, []).extend(gone)
    for each in states[MATCH.table]:
        if not ID_PATTERN.fullmatch(key := MATCH.key_of(each)):
            raise wrong_field("deleted.id", key)
    settings = _field(data, "settings", dict, type(None))
    # A file out of a data folder has no settings either.
    passed = settings is None and "scorekeeper" in data
    setup = Setup(states, None if settings is None else settings_from_data(settings), passed)
    roster = Roster(setup.values(PLAYER))
    for player in roster.entries.values():
        kept = roster.get(player.id)
        if kept is None or kept.merged_into:
            raise wrong_field("merged_into", player.merged_into)
    return setup


def _deleted(kind: StoredKind[T], row: object) -> Deleted[T]:
    deleted = kind.read_deleted(row) if isinstance(row, dict) else None
    if not (deleted and deleted.by and kind.key_of(deleted.copy or deleted) == deleted.id != ""):
        raise wrong_field("deleted", row)
    return kind.travelling(deleted)
