"""A small TinyDB file that holds a list of values: the players, the settings, the own games."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from scorekeeper.history.errors import DamagedFile, NewerFile, SetAside, StorageError
from scorekeeper.history.storage.folder import Folder
from scorekeeper.history.storage.tables import (
    parse_tables,
    refusing_unreadable,
    set_aside,
    transaction,
)
from scorekeeper.rules.data import to_data
from scorekeeper.rules.errors import ScorekeeperError

T = TypeVar("T")


class ListFile(Generic[T]):
    """The values in the file `{table}.json`. `decode` raises ScorekeeperError for a wrong row."""

    def __init__(self, folder: Folder, table: str, decode: Callable[[object], T]) -> None:
        self._folder, self._table, self._decode = folder, table, decode
        self.name = f"{table}.json"
        self.problem = ""
        # One value, so that no thread sees a content with the values of another.
        self._known: tuple[bytes | None, tuple[T, ...]] = (None, ())

    def load(self) -> tuple[T, ...]:
        """The same tuple until the file changes. One that cannot be used reads as empty."""
        known = self._known
        try:
            content = self._folder.read(self.name)
            if content != known[0]:
                known = self._known = (content, () if content is None else self._values_in(content))
        except (DamagedFile, NewerFile, StorageError) as error:
            self.problem = "" if isinstance(error, SetAside) else str(error)
            return ()
        self.problem = ""
        return known[1]

    def _values_in(self, content: bytes) -> tuple[T, ...]:
        try:
            rows = parse_tables(content, self.name).get(self._table, {})
            return tuple(map(self._decode, rows.values()))
        except NewerFile:
            raise
        except ScorekeeperError as error:
            raise set_aside(self._folder, self.name, content) from error

    def save(self, values: Iterable[T]) -> None:
        """Raises rather than write over a damaged file, or what a later version stored."""
        with refusing_unreadable():
            rows = [to_data(value) for value in values]
            for row in rows:
                self._decode(row)
        with self._folder.lock():
            self.load()
            if self.problem:
                raise StorageError(self.problem)
            with transaction(self._folder, self.name, {}) as database:
                database.table(self._table).insert_multiple(rows)
