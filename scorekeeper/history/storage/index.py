"""Summaries of all matches. Only a cache: checked against the files and rebuilt from them."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from scorekeeper.base.bulk import in_bulk
from scorekeeper.base.progress import counted
from scorekeeper.history.documents import to_json
from scorekeeper.history.errors import DamagedFile, NewerFile, StorageError, UnknownMatch
from scorekeeper.history.game_changes import GameNames
from scorekeeper.history.match_file import MATCHES, file_name, read_match
from scorekeeper.history.roster import Roster
from scorekeeper.history.storage.folder import Folder
from scorekeeper.history.versions.version import Copy
from scorekeeper.i18n import language
from scorekeeper.match.summary import Line, Summary, summarise
from scorekeeper.match.values import Match

INDEX_FILE = "index.cache"
# Raise this when Summary or the way it is derived changes.
_HEADER = b"scorekeeper index 12 "
# Reading a few changed matches at each start is cheaper than rewriting the whole index.
_FEW = 25


class IndexEntry(NamedTuple):
    """A match's summary, with the names that are in its file, and the stamp of that file.

    `sources` has the id and the date of each record that it was imported from.
    """

    stamp: str
    summary: Summary
    sources: Sequence[Sequence[str]] = ()


def _entry(copy: Copy[Match]) -> IndexEntry:
    return IndexEntry("", summarise(copy.record), [[s.id, s.date] for s in copy.sources])


class Listing(NamedTuple):
    """The history at one moment. `entries` and `unsaved` go by file name.

    `strays` are the files that are not named after a match, such as a file-sync tool's copies.
    """

    entries: dict[str, IndexEntry]
    unsaved: frozenset[str] = frozenset()
    folder_stamp: str | None = None
    roster: Roster | None = None
    newest_first: tuple[Summary, ...] = ()
    problems: tuple[str, ...] = ()
    strays: tuple[str, ...] = ()
    games: GameNames | None = None
    # That of the `problems`.
    language: str = ""
    # The checksum of each damaged file, since one that is still arriving may grow in place.
    damaged: tuple[tuple[str, int], ...] = ()


def _renamed(summary: Summary, games: GameNames) -> Summary:
    game, name = today = games.today(summary.game, summary.game_name, summary.bgg_id)
    same = today == (summary.game, summary.game_name)
    return summary if same else summary._replace(game=game, game_name=name)


class Index:
    """The listing of a folder. While the folder's stamp stays the same, no file is looked at."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._listing: Listing | None = None
        self._expected: dict[str, tuple[int, IndexEntry]] = {}

    def expect(self, copy: Copy[Match], content: bytes) -> None:
        """Note a file that was just written, so that it need not be decoded again."""
        self._expected[file_name(copy.record.id)] = crc32(content), _entry(copy)

    def forget(self) -> None:
        """Remove the stored index, which may name what is gone. The next listing writes it anew."""
        self._folder.remove(INDEX_FILE)
        if listing := self._listing:
            self._listing = listing._replace(unsaved=frozenset(listing.entries), folder_stamp=None)

    def _checksum(self, name: str) -> int:
        with suppress(StorageError):
            return crc32(self._folder.read(name) or b"")
        return 0

    def _read(self, name: str) -> IndexEntry:
        known = self._expected.pop(f"{MATCHES}/{name}", None)
        if known and known[0] == self._checksum(f"{MATCHES}/{name}"):
            return known[1]
        return _entry(read_match(self._folder, name.removesuffix(".json")))

    def listing(self, roster: Roster, games: GameNames) -> Listing:
        """`newest_first` has today's names, and is the same tuple until something changes."""
        # No lock: a refresh builds a new value and swaps it in, so threads at worst repeat it.
        stamp, listing = self._folder.stamp(MATCHES), self._listing
        same_names = listing and roster is listing.roster and games == listing.games
        if listing and listing.problems and listing.language != language():
            same_names = False
        if listing and any(self._checksum(name) != then for name, then in listing.damaged):
            same_names = False
        if not (listing and same_names and stamp and stamp == listing.folder_stamp):
            with in_bulk():
                listing = self._refreshed(listing or self._load(), roster, games, stamp)
            if len(listing.unsaved) >= _FEW:
                listing = self._saved(listing)
            self._listing = listing
        return listing

    def _refreshed(
        self, old: Listing, roster: Roster, games: GameNames, folder_stamp: str | None
    ) -> Listing:
        entries, unsaved, problems, strays, damaged = {}, set(old.unsaved), [], [], []
        stamps = self._folder.stamps(MATCHES)
        in_order = {name: "" for name in old.entries if name in stamps} | stamps
        for name, stamp in counted(in_order.items()):
            entry = old.entries.get(name)
            if entry is None or entry.stamp != stamp:
                try:
                    entry = self._read(name)._replace(stamp=stamp)
                except UnknownMatch:
                    strays.append(name)
                    continue
                except (DamagedFile, NewerFile, StorageError) as error:
                    problems.append(str(error))
                    if isinstance(error, DamagedFile):
                        damaged.append((f"{MATCHES}/{name}", self._checksum(f"{MATCHES}/{name}")))
                    continue
                unsaved.add(name)
            entries[name] = entry
        newest = old.newest_first
        if roster is not old.roster or games != old.games or entries != old.entries:
            summaries = (roster.update_summary(entry.summary) for entry in entries.values())
            summaries = (_renamed(each, games) for each in summaries)
            newest = tuple(sorted(summaries, key=lambda each: each.order, reverse=True))
        found = (newest, tuple(problems), tuple(strays))
        more = (games, language(), tuple(damaged))
        return Listing(entries, frozenset(unsaved), folder_stamp, roster, *found, *more)

    def _load(self) -> Listing:
        try:
            header, _newline, body = (self._folder.read(INDEX_FILE) or b"").partition(b"\n")
        except StorageError:
            return Listing({})
        if header != _HEADER + b"%d" % crc32(body):
            return Listing({})
        entries = {}
        for name, (stamp, (*fields, lines), sources) in json.loads(body).items():
            entries[name] = IndexEntry(
                stamp, Summary._make([*fields, tuple(map(Line._make, lines))]), sources
            )
        return Listing(entries)

    def _saved(self, listing: Listing) -> Listing:
        """A folder that is busy or read-only is listed all the same, and tried again later."""
        with suppress(StorageError), self._folder.lock(wait=False):
            # By date, so that they are loaded into memory in the order in which they are used.
            body = to_json(dict(sorted(listing.entries.items(), key=lambda e: e[1].summary.order)))
            self._folder.write(INDEX_FILE, b"%s%d\n%s" % (_HEADER, crc32(body), body))
            return listing._replace(unsaved=frozenset())
        return listing
