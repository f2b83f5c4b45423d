"""A kind of stored thing: how it is written, what its parts are, and how a change is marked."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import fields, replace
from datetime import datetime
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from scorekeeper.base.data import to_data, wrong_field
from scorekeeper.history.migrations.trails import upgrade_version
from scorekeeper.history.trail import new_run, origin
from scorekeeper.history.versions.version import (
    REST,
    Copy,
    Deleted,
    Mark,
    Run,
    State,
    Version,
    bare,
    read_deleted,
    with_version,
    without_version,
    write_deleted,
    write_version,
)

T = TypeVar("T")
KindName = Literal["match", "player", "game", "season", "night", "room"]
Parts = Mapping[str, Any]
Marks = dict[str, Mark]


class MergedSequence(NamedTuple):
    """The value of a part that is a list, with what its version says of it."""

    value: Any
    entries: str
    marks: Marks
    disputed: bool


class StoredKind(Generic[T]):
    """Each field of the value is a part, unless `groups` joins it with others.

    So a new field merges by itself. `table` names the list in a file and in a backup.
    """

    name: KindName
    table: str
    groups: Mapping[str, tuple[str, ...]] = {}
    # The fields that are no part: the id, and those that `gather` brings together.
    unmarked: Collection[str] = ("id",)
    # Parts that are not worth a question. Where both sides changed one, ours stays.
    quiet: Collection[str] = ()
    # Parts that can make no sense beside those of another copy.
    interlocked: Collection[str] = ()
    # The part that is a list, whose entries merge one by one.
    sequence = ""
    # Whether a deleted one is still needed for its names. Then its copy stays, and travels.
    lingers = False

    def __init__(self, value_type: Any, read: Callable[[Any], T]) -> None:
        self._read = read
        taken = {*self.unmarked, *(name for group in self.groups.values() for name in group)}
        own = {each.name: (each.name,) for each in fields(value_type) if each.name not in taken}
        self._fields = own | dict(self.groups)
        self.independent = [part for part in self._fields if part not in self.interlocked]

    def key(self, value: T) -> str:
        return str(vars(value)["id"])

    def title(self, value: T) -> str:
        """What the user knows it by."""
        return str(vars(value)["name"])

    def key_of(self, state: State[T]) -> str:
        return state.id if isinstance(state, Deleted) else self.key(state.record)

    def parts(self, value: T) -> Parts:
        held = vars(value)
        return {part: [held[name] for name in names] for part, names in self._fields.items()}

    def with_parts(self, value: Any, parts: Parts) -> T:
        pairs = (zip(self._fields[part], values, strict=True) for part, values in parts.items())
        changed: T = replace(value, **{name: each for pair in pairs for name, each in pair})
        return changed

    def gather(self, merged: T, other: T) -> T:
        """Add what only ever grows, such as the names that somebody has had."""
        return merged

    def completed(self, copy: Copy[T], other: Copy[T]) -> Copy[T]:
        """The copy with what it lacks only because its file or its release did not keep it."""
        return copy

    def is_reprint(self, copy: Copy[T], other: Copy[T], look: Callable[[T], T]) -> bool:
        """Whether the copy was read from an export of the other, and has nothing of its own."""
        return False

    def checked(self, merged: T, ours: T, theirs: T) -> T:
        """A value made of parts of both. Raises ScorekeeperError if they do not fit together."""
        return self._read(self.data(merged))

    def merge_sequence(
        self, copies: list[Copy[T]], take_theirs: bool, rest: Mark, run: Run
    ) -> MergedSequence:
        """For a kind with a `sequence`, where neither side has seen the other's last change."""
        raise NotImplementedError

    def sequence_of(self, copy: Copy[T], rest: Mark, fresh: Mark | None) -> tuple[str, Marks]:
        """The `entries` and the further marks of a sequence that is taken whole.

        `rest` is the mark of the rest in its new version. A `fresh` one marks it as chosen.
        """
        raise NotImplementedError

    # Versions

    def first_version(self, value: T) -> Version:
        """That of a value which was never changed. It is the same on every device."""
        return Version(origin(self.data(value)))

    def version_of(self, copy: Copy[T]) -> Version:
        return copy.version if copy.version.trail else self.first_version(copy.record)

    def changed(self, copy: Copy[T], value: T, run: Run | None = None) -> Copy[T]:
        """The copy after a change that was made on this device."""
        if value is copy.record:
            return copy
        before, after = self.parts(copy.record), self.parts(value)
        if not (parts := [part for part in after if after[part] != before[part]]):
            return Copy(value, copy.version, copy.sources)
        run, old = run or Run(), self.version_of(copy)
        marks = {REST: old.rest, **old.marks, **dict.fromkeys(parts, run.next_mark())}
        return Copy(value, Version({**old.trail, **run.trail}, marks, old.entries), copy.sources)

    def saved(self, state: State[T] | None, value: T) -> Copy[T]:
        """The copy after this value was saved on this device, whatever was there before."""
        if isinstance(state, Deleted):
            copy = state.copy or Copy(value, sources=state.sources)
            return self.changed(self.restored(copy, state), value)
        return self.changed(state, value) if state else Copy(value)

    def deleted(self, copy: Copy[T]) -> Deleted[T]:
        """The copy after it was deleted on this device."""
        saw, now = self.version_of(copy).trail, datetime.now().isoformat()
        return Deleted(self.key(copy.record), {new_run(): 1}, saw, bare(copy.sources), copy, now)

    def restored(self, copy: Copy[T], deleted: Deleted[T]) -> Copy[T]:
        """The copy as one that has seen its deletion, and so comes back everywhere."""
        if not deleted.by:
            return copy
        return replace(copy, version=self.version_of(copy).having_seen(deleted.by))

    # Rows

    def data(self, value: T) -> dict[str, Any]:
        return to_data(value)

    def row(self, copy: Copy[T]) -> dict[str, Any]:
        return self.data(copy.record) | write_version(copy)

    def deleted_row(self, deleted: Deleted[T]) -> dict[str, Any]:
        return write_deleted(deleted) | ({"was": self.row(deleted.copy)} if deleted.copy else {})

    def read_deleted(self, row: dict[str, Any]) -> Deleted[T]:
        return read_deleted(row, self.read(row["was"]) if "was" in row else None)

    def travelling(self, deleted: Deleted[T]) -> Deleted[T]:
        """What another device is told."""
        return replace(deleted, copy=deleted.copy if self.lingers else None, when="", instead_of="")

    def read(self, row: object) -> Copy[T]:
        """Raises ScorekeeperError for a row that we would not write."""
        if not isinstance(row, dict):
            raise wrong_field(self.table, row)
        row = upgrade_version(row)
        return with_version(self._read(without_version(row)), row)
