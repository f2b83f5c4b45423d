"""TinyDB files in a Folder: versioned, read once and written once per transaction."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_hex
from typing import Any

from tinydb import Storage, TinyDB

from scorekeeper.history.errors import DamagedFile, NewerFile, SetAside, StorageError
from scorekeeper.history.storage.folder import Folder
from scorekeeper.i18n import _
from scorekeeper.rules.errors import ScorekeeperError

FORMAT_VERSION = 2
DAMAGED = "damaged"

Tables = dict[str, dict[str, Any]]


def to_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def parse_tables(content: bytes, name: str) -> Tables:
    """Raises DamagedFile or NewerFile."""
    try:
        tables: Tables = json.loads(content)
        if tables["format"]["1"]["version"] > FORMAT_VERSION:
            raise NewerFile(
                _("{file} comes from a newer Scorekeeper and was left untouched. Please update.")
                .format(file=name)
            )  # fmt: skip
        for table in tables.values():
            for key, row in table.items():
                if not key.isdecimal() or type(row) is not dict:
                    raise DamagedFile(name)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise DamagedFile(name) from error
    return tables


class FolderStorage(Storage):
    """Holds the changes of one transaction, so that they reach the folder in one atomic write."""

    def __init__(self, folder: Folder, name: str, tables: Tables) -> None:
        self._folder, self._name, self._tables = folder, name, tables
        self._changed = False

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables, self._changed = data, True

    def commit(self) -> None:
        if self._changed:
            self._tables["format"] = {"1": {"version": FORMAT_VERSION}}
            self._folder.write(self._name, to_json(self._tables))


@contextmanager
def transaction(folder: Folder, name: str, tables: Tables) -> Iterator[TinyDB]:
    """A fresh TinyDB over `tables`, which the caller has read under the lock and still holds it.

    A long-lived one would cache ids beside another process.
    """
    database = TinyDB(folder, name, tables, storage=FolderStorage)
    yield database
    assert isinstance(database.storage, FolderStorage)
    database.storage.commit()


@contextmanager
def refusing_unreadable() -> Iterator[None]:
    """Around reading back what is about to be saved: it must not be found damaged later."""
    try:
        yield
    except (ScorekeeperError, TypeError, ValueError, LookupError, AttributeError) as error:
        raise ScorekeeperError(_("This cannot be saved: {reason}").format(reason=error)) from error


def damage_report(name: str) -> str:
    return _("{file} is damaged and was set aside in the “damaged” folder.").format(file=name)


def set_aside(folder: Folder, name: str, content: bytes) -> DamagedFile:
    """Move a damaged file out of the way. Returns the error that says what became of it."""
    stem = name.rpartition("/")[2].removesuffix(".json")
    try:
        with folder.lock():
            # Another process may have been quicker, and have put a sound file in its place.
            if folder.read(name) == content:
                folder.move(name, f"{DAMAGED}/{stem}.{token_hex(4)}.json")
    except StorageError:
        return DamagedFile(_("{file} is damaged and cannot be opened.").format(file=name))
    return SetAside(damage_report(name))


def files_set_aside(folder: Folder) -> list[str]:
    """The names that the files in the damaged folder once had."""
    return sorted(f"{name.partition('.')[0]}.json" for name in folder.stamps(DAMAGED))
