"""Summaries of all matches. Only a cache: checked against the files and rebuilt from them."""

import gc
import json
from bisect import insort
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import NamedTuple
from zlib import crc32

from scorekeeper.history.errors import DamagedFile, NewerFile, SetAside, StorageError, UnknownMatch
from scorekeeper.history.match_file import MATCHES, read_match
from scorekeeper.history.players import Roster
from scorekeeper.history.storage.folder import Folder
from scorekeeper.history.storage.tables import to_json
from scorekeeper.rules.match import Record
from scorekeeper.rules.summary import Summary, new_line, summarise

INDEX_FILE = "index.cache"
# Raise this when Summary or the way it is derived changes.
_HEADER = b"scorekeeper index 3 "
# Reading a few changed matches at each start is cheaper than rewriting the whole index.
_FEW = 25
# Reading many files and then summarising them is a tenth quicker than doing both file by file.
_BATCH = 100

_order = attrgetter("order")


class Listing(NamedTuple):
    """The history at one moment. The dictionaries go by file name, and `stored` has old names."""

    folder_stamp: str | None
    roster: Roster | None
    stamps: dict[str, str]
    stored: dict[str, Summary]
    unsaved: frozenset[str] = frozenset()
    newest_first: tuple[Summary, ...] = ()
    problems: tuple[str, ...] = ()


@contextmanager
def collector_paused() -> Iterator[None]:
    """While thousands of lasting tuples are made, the search for cycles would double the time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


class Index:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._listing: Listing | None = None

    def listing(self, roster: Roster) -> Listing:
        """`newest_first` has the roster's names, and is the same tuple until something changes."""
        # No lock: a refresh builds a new value and swaps it in, so threads at worst repeat it.
        stamp, listing = self._folder.stamp(MATCHES), self._listing
        if not (listing and stamp and stamp == listing.folder_stamp and roster is listing.roster):
            with collector_paused():
                listing = self._refreshed(listing or self._load(), roster, stamp)
                if len(listing.unsaved) >= _FEW + len(listing.stored) // 100:
                    listing = self._saved(listing)
            self._listing = listing
        return listing

    def _refreshed(self, old: Listing, roster: Roster, folder_stamp: str | None) -> Listing:
        stamps, stored = self._folder.stamps(MATCHES), old.stored.copy()
        problems: list[str] = []
        changed = [name for name, stamp in stamps.items() if old.stamps.get(name) != stamp]
        changed += old.stamps.keys() - stamps.keys()
        gone = {stored.pop(name).id for name in changed if name in stored}
        for start in range(0, len(changed), _BATCH):
            records = self._read(changed[start : start + _BATCH], problems)
            stored.update(zip(records, map(summarise, records.values()), strict=True))
        for name in set(changed).difference(stored):
            stamps.pop(name, None)
        new = [name for name in changed if name in stored]
        if roster is not old.roster or len(new) > _FEW:
            dressed = map(roster.dress_summary, stored.values())
            newest_first = tuple(sorted(dressed, key=_order, reverse=True))
        elif new or gone:
            oldest_first = [each for each in reversed(old.newest_first) if each.id not in gone]
            for name in new:
                insort(oldest_first, roster.dress_summary(stored[name]), key=_order)
            newest_first = tuple(reversed(oldest_first))
        else:
            newest_first = old.newest_first
        unsaved = old.unsaved.difference(changed).union(new)
        return Listing(folder_stamp, roster, stamps, stored, unsaved, newest_first, tuple(problems))

    def _read(self, names: list[str], problems: list[str]) -> dict[str, Record]:
        """The records that can be read. What is wrong with the others is added to `problems`."""
        records = {}
        for name in names:
            try:
                records[name] = read_match(self._folder, name.removesuffix(".json"))[0]
            except (UnknownMatch, SetAside):
                # One that was set aside is reported from there.
                continue
            except (DamagedFile, NewerFile, StorageError) as error:
                problems.append(str(error))
        return records

    def _load(self) -> Listing:
        try:
            header, _newline, body = (self._folder.read(INDEX_FILE) or b"").partition(b"\n")
        except StorageError:
            header = body = b""
        if header != _HEADER + b"%d" % crc32(body):
            return Listing(None, None, {}, {})
        stamps, fields, sizes, people, seats, figures = json.loads(body)
        who = ([people[seat][part] for seat in seats] for part in (0, 1))
        lines = map(new_line, zip(*who, *figures, strict=True))
        tables = [tuple(islice(lines, size)) for size in sizes]
        summaries = map(partial(tuple.__new__, Summary), zip(*fields, tables, strict=True))
        return Listing(None, None, stamps, dict(zip(stamps, summaries, strict=True)))

    def _saved(self, listing: Listing) -> Listing:
        """In columns, newest first, and with each name once, which is the quickest to load."""
        names = [f"{summary.id}.json" for summary in listing.newest_first]
        *fields, tables = zip(*(listing.stored[name] for name in names), strict=True)
        lines = [line for table in tables for line in table]
        people: dict[tuple[str, str], int] = {}
        seats = [people.setdefault(line[:2], len(people)) for line in lines]
        figures = list(zip(*lines, strict=True))[2:]
        stamps = {name: listing.stamps[name] for name in names}
        body = to_json([stamps, fields, list(map(len, tables)), list(people), seats, figures])
        # A read-only folder can still be listed.
        with suppress(StorageError):
            self._folder.write(INDEX_FILE, b"%s%d\n%s" % (_HEADER, crc32(body), body))
        return listing._replace(unsaved=frozenset())
