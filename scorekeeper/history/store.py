"""The one door to stored data: under the lock, load, change, save, then tell the listeners."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import Any

from scorekeeper.base.dates import read_date
from scorekeeper.base.errors import ScorekeeperError, StaleChange
from scorekeeper.base.names import tidy
from scorekeeper.base.signal import Broadcast
from scorekeeper.games.catalog import all_games
from scorekeeper.games.definition import Game
from scorekeeper.history.calendar import Calendar
from scorekeeper.history.catalog import Catalog
from scorekeeper.history.copies import MATCH
from scorekeeper.history.documents import check_note, checked_document
from scorekeeper.history.errors import UnknownMatch
from scorekeeper.history.health import Health
from scorekeeper.history.match_file import OpenMatch, read_match
from scorekeeper.history.match_file import Stored as Stored
from scorekeeper.history.matches import Matches
from scorekeeper.history.players import Players
from scorekeeper.history.rooms import Rooms
from scorekeeper.history.roster import Roster
from scorekeeper.history.settings import Settings, settings_from_data
from scorekeeper.history.storage.collection import Collection
from scorekeeper.history.storage.folder import DiskFolder, Folder, default_data_dir
from scorekeeper.history.storage.index import IndexEntry, Listing
from scorekeeper.history.storage.list_file import ListFile
from scorekeeper.history.storage.privacy import make_private
from scorekeeper.history.unsaved import Unsaved
from scorekeeper.history.versions.version import Copy, Deleted, State
from scorekeeper.i18n import _
from scorekeeper.match.changes import describe_change
from scorekeeper.match.summary import Summary
from scorekeeper.match.teams import people_of
from scorekeeper.match.timing import timed
from scorekeeper.match.values import Match

Listener = Callable[[str], None]
"""Gets the id of the match that changed, or "" for anything wider. May run on any thread."""


def open_store(data_dir: Path | str | None = None) -> "Store":
    """The store in `data_dir`, else in SCOREKEEPER_DATA_DIR, else in the user's data folder."""
    path = Path(data_dir).expanduser() if data_dir else default_data_dir()
    make_private(path)
    return Store(DiskFolder(path))


class Store:
    """The matches and settings in a folder, and the way to all else that it holds.

    A method that fails raises ScorekeeperError, with a message to show, and changes nothing.
    Any thread may read, and a read never waits for a writer.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.calendar = Calendar(folder, self.notify)
        self.rooms = Rooms(folder, self.notify)
        self.matches = Matches(folder)
        self.trash = self.matches.trash
        self.players = Players(folder, self.notify, self.summaries)
        self.catalog = Catalog(folder, self.notify)
        self.collections: tuple[Collection[Any], ...] = (
            *(self.players.stored, self.catalog.stored, self.rooms.stored),
            *(self.calendar.stored_seasons, self.calendar.stored_nights),
        )
        self._settings = ListFile(folder, "settings", settings_from_data)
        lists = (*self.collections, self._settings)
        self.health = Health(folder, self.notify, lists, self._listing, self.players)
        self.unsaved = Unsaved(folder, self.matches.has)
        self._changed: Broadcast[str] = Broadcast()
        self._last_stored: tuple[Stored, Roster, tuple[str, str], Stored] | None = None

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` after each change, until the function returned is called."""

        def tell(match_id: str) -> None:
            # The change is saved, so a listener's fault must not make it look failed.
            try:
                listener(match_id)
            except Exception:
                logging.getLogger(__name__).exception("A listener of the store failed")

        return self._changed.connect(tell)

    def notify(self, match_id: str = "") -> None:
        self._changed.emit(match_id)

    # Reading

    def roster(self) -> Roster:
        """The same object until a player changes."""
        return self.players.roster()

    def own_games(self) -> tuple[Game, ...]:
        return self.catalog.names().own

    def games(self) -> tuple[Game, ...]:
        return all_games(self.own_games())

    def stored(self, match_id: str) -> Stored:
        """A record with today's names. The same object comes back until something changes."""
        in_file, roster, last = self.matches.files.read(match_id), self.roster(), self._last_stored
        game = self.catalog.id_and_name(in_file.record.game)
        if last is None or last[0] is not in_file or last[1] is not roster or last[2] != game:
            today = in_file._replace(record=self.today(in_file.record))
            last = self._last_stored = in_file, roster, game, today
        return last[3]

    def today(self, record: Match) -> Match:
        """The record with today's names for its players and its game."""
        return self.roster().update_seats(self.catalog.with_todays_game(record))

    def copy_of(self, match_id: str) -> Copy[Match]:
        """A record as its file holds it, with its version."""
        return read_match(self.folder, match_id)

    def load(self, match_id: str) -> Match:
        return self.stored(match_id).record

    def find(self, reference: str) -> Match:
        """The match with this id, or the newest one for "last"."""
        if reference != "last":
            return self.load(reference)
        if not (summaries := self.summaries()):
            raise UnknownMatch(_("The history is empty, so there is no last match."))
        return self.load(summaries[0].id)

    def has(self, match_id: str) -> bool:
        return self.matches.has(match_id)

    def summaries(self) -> tuple[Summary, ...]:
        """Newest first, with today's names. The same tuple comes back until something changes."""
        return self._listing().newest_first

    def _listing(self) -> Listing:
        return self.matches.index.listing(self.roster(), self.catalog.names())

    def index_entries(self) -> Iterable[IndexEntry]:
        """Each match with the names that its file has, and what it was imported from."""
        return self._listing().entries.values()

    # Matches

    def start(self, match: Match) -> Match:
        """Store a match that begins now."""
        return self.add(replace(match, date=datetime.now().isoformat(timespec="seconds")))

    def add(self, record: Match) -> Match:
        """Store a record under a new id, and enrol its players."""
        return self.add_missing([replace(record, id=token_hex(6))])[0]

    def add_missing(self, records: Sequence[Match]) -> list[Match]:
        """Store the records whose ids are new, and return them. Others are left as they are."""
        with self.folder.lock():
            unique = {record.id: record for record in reversed(records)}
            new = [record for record in reversed(unique.values()) if not self.has(record.id)]
            for record in new:
                checked_document(record)
            copies = []
            for record in new:
                if (deleted := self.trash.get(record.id)) and deleted.copy:
                    self.matches.keep_aside(deleted.copy.record)
                copies.append(MATCH.saved(deleted, record))
            stored = self.put_matches(copies)
        if new:
            self.notify()
        return list(map(self.roster().update_seats, stored))

    def put_matches(self, states: Sequence[State[Match]]) -> list[Match]:
        """Store copies and deletions as they are, and enrol their players. Nobody is told."""
        with self.folder.lock():
            with self.players.enrolling() as roster:
                known = set(roster.entries)
                copies = [_enrolled(each, roster) for each in states if isinstance(each, Copy)]
                tables = ([each.player for each in people_of(copy.record)] for copy in copies)
                roster.colour_newcomers(known, tables)
            self.matches.put([*copies, *(each for each in states if isinstance(each, Deleted))])
        return [copy.record for copy in copies]

    def replace(self, record: Match) -> None:
        """Put another record in the place of the match with its id."""
        with self.folder.lock():
            checked_document(record)
            self.put_matches([MATCH.changed(self.copy_of(record.id), record)])
        self.notify(record.id)

    def change(
        self, match_id: str, change: Callable[[Match], Match], *then: Callable[[Match], Match]
    ) -> Match:
        """Apply a pure change to the match as it is on disk now, and return it once it is saved.

        Further changes go into the same write, each as a step of its own to undo.
        """
        with self.matches.files.open(match_id) as file:
            for each in (change, *then):
                after = self._apply(file, each)
        self.notify(match_id)
        return self.today(after)

    def _apply(self, file: OpenMatch, change: Callable[[Match], Match]) -> Match:
        before = self._with_rounds(file.record)
        after = timed(before, change(before), datetime.now())
        if after.seats != before.seats and not all(each.player for each in people_of(after)):
            with self.players.enrolling() as roster:
                after = roster.enrol(after)
        if after != before:
            # Today's names are for showing: saving them would look like a step to undo.
            stored = file.record
            game = stored.game if after.game == before.game else after.game
            if after.seats == before.seats:
                file.save(replace(after, game=game, seats=stored.seats))
            else:
                file.save(self.roster().as_entered(replace(after, game=game), stored))
        return after

    def _with_rounds(self, record: Match) -> Match:
        if record.logged:
            raise ScorekeeperError(_("An imported result has no rounds to change."))
        return self.today(record)

    def undo(self, match_id: str) -> str:
        """Take back the last step, and say what it was."""
        now, earlier = self._step(match_id, "undo", "redo", _("There is nothing to undo."))
        return _("Undone: {change}").format(change=describe_change(earlier, now))

    def redo(self, match_id: str) -> str:
        now, later = self._step(match_id, "redo", "undo", _("There is nothing to redo."))
        return _("Redone: {change}").format(change=describe_change(now, later))

    def _step(self, match_id: str, source: str, target: str, nothing: str) -> tuple[Match, Match]:
        with self.matches.files.open(match_id) as file:
            before = self._with_rounds(file.record)
            moved = file.take_step(source, target)
        self.notify(match_id)
        if not moved:
            raise StaleChange(nothing)
        return before, self._with_rounds(file.record)

    def describe(
        self, match_id: str, *, date: str | None, place: str, note: str, ignored: bool | None = None
    ) -> None:
        """Set a match's date, place and note, and whether it is left out of the standings."""
        check_note(place, note)
        moment = read_date(date) if date else None
        with self.matches.files.open(match_id) as file:
            record = file.record if ignored is None else replace(file.record, ignored=ignored)
            file.save(replace(record, date=moment, place=tidy(place), note=note.strip()))
        self.notify(match_id)

    def edit_result(self, before: Match, after: Match) -> Match:
        """Replace a result, and return it. Raises StaleChange unless it still is as `before`."""
        with self.matches.files.open(before.id) as file:
            if self.today(file.record) != self.today(before):
                raise StaleChange(_("This result has been changed elsewhere."))
            checked_document(after)
            with self.players.enrolling() as roster:
                after = roster.enrol(after)
            file.save(self.roster().as_entered(after, file.record))
        self.notify(before.id)
        return self.today(after)

    def delete(self, match_id: str) -> None:
        """Move a match to the trash, from where `restore` brings it back."""
        with self.folder.lock():
            self.matches.delete(match_id)
        self.notify(match_id)

    def restore(self, match_id: str) -> None:
        """A copy that gave way in a conflict swaps places with the one that was kept.

        Two of its players who have been merged meanwhile are two again, since they sat together.
        """
        with self.folder.lock():
            if (deleted := self.trash.get(match_id)) and deleted.copy:
                with self.players.enrolling() as roster:
                    roster.separate([[each.player for each in people_of(deleted.copy.record)]])
                    roster.enrol(deleted.copy.record)
            record = self.matches.restore(match_id)
        self.notify(record.id)

    def delete_for_good(self, match_id: str) -> None:
        """Drop a match from the trash. Backups that hold it are not touched."""
        with self.folder.lock():
            self.matches.delete_for_good(match_id)
            self.unsaved.drop_deleted()
        self.notify(match_id)

    # Settings

    def settings(self) -> Settings:
        return next(iter(self._settings.load()), None) or Settings()

    def has_settings(self) -> bool:
        """Whether any setting was ever saved, even if it has since gone back to its default."""
        return bool(self._settings.load())

    def change_settings(self, change: Callable[[Settings], Settings]) -> None:
        with self.folder.lock():
            self._settings.save([change(self.settings())])
        self.notify()


def _enrolled(copy: Copy[Match], roster: Roster) -> Copy[Match]:
    record = roster.as_stored(copy.record)
    if not record.added:
        record = replace(record, added=datetime.now().isoformat(timespec="microseconds"))
    return copy if record is copy.record else replace(copy, record=record)
