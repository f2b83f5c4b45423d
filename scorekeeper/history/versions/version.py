"""A value with its version, and what is left of one that was deleted.

A version has the trail of a copy, and marks each part with the change that set it. Of two
different values of a part, the one that was set with the other in view is the later.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, TypeVar

from scorekeeper.base.data import from_data, to_data, wrong_field
from scorekeeper.history.trail import Trail, covers, joined, new_run, read_trail

T = TypeVar("T")

Mark = str
"""A trail as text, such as "1f3a.2 77c0.1". Where several changes gave a part the same value,
"|" stands between them, and it is enough to have seen one."""

REST = ""
"""The key of the mark of every part that has none of its own."""

OWN = "own"
"""The kind of a source that is one of our exports."""

_CHANGE = r"[0-9a-z]{1,32}\.[0-9]{1,12}"
_MARK = re.compile(rf"(?:{_CHANGE}(?![0-9a-z])|[ |])*+")
_ENTRIES = re.compile(rf"(?:{_CHANGE}(?![0-9a-z])|#[0-9a-f]{{1,12}}(?![0-9a-z])|[ |=,])*+")


def mark_of(trail: Trail) -> Mark:
    return " ".join(f"{run}.{count}" for run, count in sorted(trail.items()))


def either(one: Mark, other: Mark) -> Mark:
    return one if one == other else "|".join(sorted({*one.split("|"), *other.split("|")}))


def _trail_in(mark: Mark) -> Trail:
    return {run: int(count) for run, count in re.findall(r"(\w+)\.(\d+)", mark)}


@dataclass(frozen=True)
class Version:
    """An empty one belongs to a value that was never changed: see `StoredKind.version_of`.

    `entries` names the rounds or entries of a match: see entries.py.
    """

    trail: Trail = field(default_factory=dict)
    marks: Mapping[str, Mark] = field(default_factory=dict)
    entries: str = ""

    @property
    def rest(self) -> Mark:
        """Without marks, any change of the trail may have set any part."""
        return self.marks[REST] if REST in self.marks else mark_of(self.trail)

    def mark(self, part: str) -> Mark:
        return self.marks.get(part, self.rest)

    def has_seen(self, mark: Mark) -> bool:
        return any(covers(self.trail, _trail_in(each)) for each in mark.split("|"))

    def having_seen(self, *trails: Trail) -> "Version":
        """With a longer trail, and every part marked as it was."""
        return Version(joined(self.trail, *trails), {REST: self.rest, **self.marks}, self.entries)


def later_of(versions: tuple[Version, Version], ours: Mark, theirs: Mark) -> int | None:
    """0 if our value was set with theirs in view, 1 if it is the other way round, else None."""
    if ours == theirs:
        return None
    we_saw, they_saw = versions[0].has_seen(theirs), versions[1].has_seen(ours)
    return None if we_saw == they_saw else int(they_saw)


def shared_mark(versions: tuple[Version, Version], ours: Mark, theirs: Mark) -> Mark:
    """The mark of a value that both sides have."""
    side = later_of(versions, ours, theirs)
    return either(ours, theirs) if side is None else (ours, theirs)[side]


class Run:
    """Changes that are made one after the other on one copy."""

    def __init__(self) -> None:
        self._id, self._count = new_run(), 0

    @property
    def trail(self) -> Trail:
        return {self._id: self._count} if self._count else {}

    def next_mark(self) -> Mark:
        self._count += 1
        return f"{self._id}.{self._count}"

    def ends(self, trail: Trail) -> bool:
        """False if the file has gone back to an older copy, where a count would come up twice."""
        return trail.get(self._id) == self._count


@dataclass(frozen=True)
class SourceSide:
    """A person with their final score, or with what they were given and their score in each round.

    `player` is their id in the file, and an anonymous person has no `name`.
    """

    name: str = ""
    player: str = ""
    scores: tuple[float | None, ...] = ()
    won: bool = False

    @property
    def total(self) -> float:
        return sum(filter(None, self.scores))


@dataclass(frozen=True)
class SourceRecord:
    """An imported record as its file had it. `id` is the kind of file and the id there: "bgg:1f".

    `details` is a digest of its place and note. A source with only an id says that the play is
    known under that id, too.
    """

    id: str
    game: str = ""
    date: str = ""
    sides: tuple[SourceSide, ...] = ()
    has_rounds: bool = False
    details: str = ""


def all_sources(*groups: tuple[SourceRecord, ...]) -> tuple[SourceRecord, ...]:
    """In an order that is the same on every device. A bare id goes where a record has it too."""
    found = {source for group in groups for source in group}
    whole = {source.id for source in found if source.game}
    kept = [source for source in found if source.game or source.id not in whole]
    return tuple(sorted(kept, key=repr) if len(kept) > 1 else kept)


def bare(sources: tuple[SourceRecord, ...]) -> tuple[SourceRecord, ...]:
    return all_sources(tuple(SourceRecord(source.id) for source in sources))


@dataclass(frozen=True)
class Copy(Generic[T]):
    """A stored value as one device has it. Only a match has `sources`."""

    record: T
    version: Version = Version()
    sources: tuple[SourceRecord, ...] = ()


@dataclass(frozen=True)
class Deleted(Generic[T]):
    """What is left of a deleted value. The `copy` goes once it is deleted for good.

    `by` has the changes that deleted it, and without any it stays on this device. `saw` is the
    trail of what was deleted. A copy that gave way in a conflict is `instead_of` that id.
    Without a `when`, it is not in Recently deleted. Only a match has a `likeness`.
    """

    id: str
    by: Trail = field(default_factory=dict)
    saw: Trail = field(default_factory=dict)
    sources: tuple[SourceRecord, ...] = ()
    copy: Copy[T] | None = None
    when: str = ""
    instead_of: str = ""
    likeness: tuple[str, ...] = ()


State = Copy[T] | Deleted[T]

_VERSION_KEYS = ("trail", "marks", "entries", "sources")


def write_version(copy: Copy[Any]) -> dict[str, Any]:
    """The keys that a copy's row has beside those of its value."""
    version = copy.version
    values = dict(version.trail), dict(version.marks), version.entries, _write(copy.sources)
    return {key: value for key, value in zip(_VERSION_KEYS, values, strict=True) if value}


def _write(sources: tuple[SourceRecord, ...]) -> list[dict[str, Any]]:
    return [to_data(source) for source in sources]


def without_version(row: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in row.items() if key not in _VERSION_KEYS}


def _text(row: Mapping[str, Any], key: str, pattern: re.Pattern[str] | None = None) -> str:
    text = row.get(key, "")
    if type(text) is not str or (pattern and not pattern.fullmatch(text)):
        raise wrong_field(key or "marks", text)
    return text


def _sources(row: Mapping[str, Any]) -> tuple[SourceRecord, ...]:
    if type(sources := row.get("sources", [])) is not list:
        raise wrong_field("sources", sources)
    return tuple(map(_source, sources))


def _source(data: object) -> SourceRecord:
    source = from_data(SourceRecord, data)
    try:
        datetime.fromisoformat(source.date or "2000-01-01")
    except ValueError:
        raise wrong_field("sources.date", source.date) from None
    return source


def with_version(record: T, row: Mapping[str, Any]) -> Copy[T]:
    """Raises ScorekeeperError for keys that we would not write."""
    if row.keys().isdisjoint(_VERSION_KEYS):
        return Copy(record)
    if type(marks := row.get("marks", {})) is not dict:
        raise wrong_field("marks", marks)
    for part in marks:
        _text(marks, part, _MARK)
    version = Version(read_trail(row.get("trail", {})), marks, _text(row, "entries", _ENTRIES))
    return Copy(record, version, _sources(row))


def write_deleted(deleted: Deleted[Any]) -> dict[str, Any]:
    """Without its copy."""
    row = {key: getattr(deleted, key) for key in ("id", "by", "saw", "when", "instead_of")}
    row |= {"sources": _write(deleted.sources), "likeness": " ".join(deleted.likeness)}
    return {key: value for key, value in row.items() if value}


def read_deleted(row: Mapping[str, Any], copy: Copy[T] | None = None) -> Deleted[T]:
    """Raises ScorekeeperError for a row that we would not write."""
    by, saw = (read_trail(row.get(key, {})) for key in ("by", "saw"))
    when, instead_of = _text(row, "when"), _text(row, "instead_of")
    likeness = tuple(_text(row, "likeness").split())
    return Deleted(_text(row, "id"), by, saw, _sources(row), copy, when, instead_of, likeness)
