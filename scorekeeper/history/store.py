"""The one door to stored data: under the lock, load, change, save, then tell the listeners."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import TypeVar

from scorekeeper.catalog import all_games, is_reserved
from scorekeeper.history.documents import MAX_NOTE, check_pile, checked_document
from scorekeeper.history.errors import UnknownMatch
from scorekeeper.history.match_file import MatchFiles, OpenMatch, file_name, unknown_match
from scorekeeper.history.match_file import Stored as Stored
from scorekeeper.history.players import Player, Roster, player_from_data
from scorekeeper.history.settings import Settings, settings_from_data
from scorekeeper.history.storage.folder import DiskFolder, Folder, default_data_dir
from scorekeeper.history.storage.index import Index
from scorekeeper.history.storage.list_file import ListFile
from scorekeeper.history.storage.tables import damage_report, files_set_aside
from scorekeeper.i18n import _
from scorekeeper.rules.cards import Pile
from scorekeeper.rules.changes import describe_change
from scorekeeper.rules.data import from_data
from scorekeeper.rules.dates import read_date
from scorekeeper.rules.errors import ScorekeeperError, StaleChange
from scorekeeper.rules.games import Game, game_from_data
from scorekeeper.rules.match import Match, Record, Result
from scorekeeper.rules.names import tidy
from scorekeeper.rules.summary import Summary
from scorekeeper.rules.teams import people_of

TRASH = "trash"

R = TypeVar("R", bound=Match | Result)
Listener = Callable[[str], None]
"""Gets the id of the match that changed, or "" for anything wider. May run on any thread."""


def open_store(data_dir: Path | str | None = None) -> "Store":
    """The store in `data_dir`, else in SCOREKEEPER_DATA_DIR, else in the user's data folder."""
    return Store(DiskFolder(Path(data_dir).expanduser() if data_dir else default_data_dir()))


class Store:
    """The matches, players, games and settings in a folder.

    A method that fails raises ScorekeeperError, with a message to show, and changes nothing.
    Any thread may read, and a read never waits for a writer.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._matches = MatchFiles(folder)
        self._index = Index(folder)
        self._players = ListFile(folder, "players", player_from_data)
        self._settings = ListFile(folder, "settings", settings_from_data)
        self._games = ListFile(folder, "games", game_from_data)
        self._pile = ListFile(folder, "calculator", lambda row: check_pile(from_data(Pile, row)))
        self._listeners: dict[object, Listener] = {}
        self._roster: tuple[tuple[Player, ...], Roster] = ((), Roster())
        self._last_stored: tuple[Stored, Roster, Stored] | None = None

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` after each change, until the function returned is called."""
        key = object()
        self._listeners[key] = listener

        def unsubscribe() -> None:
            self._listeners.pop(key, None)

        return unsubscribe

    def notify(self, match_id: str = "") -> None:
        for listener in tuple(self._listeners.values()):
            # The change is saved, so a listener's fault must not make it look failed.
            try:
                listener(match_id)
            except Exception:
                logging.getLogger(__name__).exception("A listener of the store failed")

    # Reading

    def stored(self, match_id: str) -> Stored:
        """A record with today's names. The same object comes back until something changes."""
        in_file, roster, last = self._matches.read(match_id), self.roster(), self._last_stored
        if last is None or last[0] is not in_file or last[1] is not roster:
            today = in_file._replace(record=roster.update_seats(in_file.record))
            last = self._last_stored = in_file, roster, today
        return last[2]

    def load(self, match_id: str) -> Record:
        return self.stored(match_id).record

    def find(self, reference: str) -> Record:
        """The match with this id, or the newest one for "last"."""
        if reference != "last":
            return self.load(reference)
        if not (summaries := self.summaries()):
            raise UnknownMatch(_("The history is empty, so there is no last match."))
        return self.load(summaries[0].id)

    def has(self, match_id: str) -> bool:
        return self.folder.read(file_name(match_id)) is not None

    def summaries(self) -> tuple[Summary, ...]:
        """Newest first, with today's names. The same tuple comes back until something changes."""
        return self._index.listing(self.roster()).newest_first

    def problems(self) -> list[str]:
        """A message for each file that is damaged, unreadable or from a newer version."""
        in_matches = self._index.listing(self.roster()).problems
        in_lists = [file.problem() for file in (self._players, self._settings, self._games)]
        set_aside = map(damage_report, files_set_aside(self.folder))
        return [*set_aside, *in_matches, *filter(None, in_lists)]

    # Matches

    def start(self, match: Match) -> Match:
        """Store a match that begins now."""
        return self.add(replace(match, date=datetime.now().isoformat(timespec="seconds")))

    def add(self, record: R) -> R:
        """Store a record under a new id, and enrol its players."""
        return self.add_missing([replace(record, id=token_hex(6))])[0]

    def add_missing(self, records: Sequence[R]) -> list[R]:
        """Store the records whose ids are new, and return them. Others are left as they are."""
        with self.folder.lock():
            unique = {record.id: record for record in reversed(records)}
            new = [record for record in reversed(unique.values()) if not self.has(record.id)]
            for record in new:
                checked_document(record)
            with self.edit_players() as roster:
                new = [roster.enrol(record) for record in new]
            for position, record in enumerate(new):
                added = record.added or datetime.now().isoformat(timespec="microseconds")
                new[position] = roster.update_seats(replace(record, added=added))
                self._matches.create(new[position])
        if new:
            self.notify()
        return new

    def change(
        self, match_id: str, change: Callable[[Match], Match], *then: Callable[[Match], Match]
    ) -> Match:
        """Apply a pure change to the match as it is on disk now, and return it once it is saved.

        Further changes go into the same write, each as a step of its own to undo.
        """
        with self._matches.open(match_id) as file:
            for each in (change, *then):
                after = self._apply(file, each)
        self.notify(match_id)
        return self.roster().update_seats(after)

    def _apply(self, file: OpenMatch, change: Callable[[Match], Match]) -> Match:
        before = self._as_match(file.record)
        after = change(before)
        if after.seats != before.seats and not all(each.player for each in people_of(after)):
            with self.edit_players() as roster:
                after = roster.enrol(after)
        if after != before:
            # Today's names are for showing: saving them would look like a step to undo.
            stored = file.record
            assert isinstance(stored, Match)
            file.save(replace(after, seats=stored.seats) if after.seats == before.seats else after)
        return after

    def _as_match(self, record: Record) -> Match:
        if not isinstance(record, Match):
            raise ScorekeeperError(_("An imported result has no rounds to change."))
        return self.roster().update_seats(record)

    def undo(self, match_id: str) -> str:
        """Take back the last step, and say what it was."""
        now, earlier = self._step(match_id, "undo", "redo", _("There is nothing to undo."))
        return _("Undone: {change}").format(change=describe_change(earlier, now))

    def redo(self, match_id: str) -> str:
        now, later = self._step(match_id, "redo", "undo", _("There is nothing to redo."))
        return _("Redone: {change}").format(change=describe_change(now, later))

    def _step(self, match_id: str, source: str, target: str, nothing: str) -> tuple[Match, Match]:
        with self._matches.open(match_id) as file:
            before = self._as_match(file.record)
            moved = file.take_step(source, target)
        self.notify(match_id)
        if not moved:
            raise StaleChange(nothing)
        return before, self._as_match(file.record)

    def describe(self, match_id: str, *, date: str | None, place: str, note: str) -> None:
        """Set a match's or a result's date, place and note."""
        if max(len(place), len(note)) > MAX_NOTE:
            raise ScorekeeperError(
                _("A place or a note holds at most {most} characters.").format(most=MAX_NOTE)
            )
        moment = read_date(date) if date else None
        with self._matches.open(match_id) as file:
            file.save(replace(file.record, date=moment, place=tidy(place), note=note.strip()))
        self.notify(match_id)

    def delete(self, match_id: str) -> None:
        """Move a match to the trash, from where `restore` brings it back."""
        self._move(match_id, file_name(match_id), file_name(match_id, TRASH))

    def restore(self, match_id: str) -> None:
        with self.folder.lock():
            if not self.has(match_id):
                self._move(match_id, file_name(match_id, TRASH), file_name(match_id))

    def _move(self, match_id: str, source: str, target: str) -> None:
        with self.folder.lock():
            if self.folder.read(source) is None:
                raise unknown_match(match_id)
            self.folder.move(source, target)
        self.notify(match_id)

    # Players, settings and games

    def roster(self) -> Roster:
        """The same object until a player changes."""
        entries = self._players.load()
        known = self._roster
        if entries is not known[0]:
            known = self._roster = (entries, Roster(entries))
        return known[1]

    @contextmanager
    def edit_players(self) -> Iterator[Roster]:
        """A copy of the roster to change, which is saved when the block ends without an error."""
        with self.folder.lock():
            before = self._players.load()
            roster = Roster(before or self._players_in_matches())
            yield roster
            changed = tuple(roster.entries.values()) != before
            if changed:
                self._players.save(roster.entries.values())
        if changed:
            self.notify()

    def _players_in_matches(self) -> list[Player]:
        """Matches repeat their players' names, which brings back a lost players file."""
        roster = Roster()
        for summary in self.summaries():
            for line in summary.lines:
                if line.player and line.player not in roster.entries:
                    roster.add(line.name, line.player)
        return list(roster.entries.values())

    def merge_players(self, gone_id: str, kept_id: str) -> None:
        with self.edit_players() as roster:
            roster.merge(gone_id, kept_id, self.summaries())

    def settings(self) -> Settings:
        return next(iter(self._settings.load()), None) or Settings()

    def has_settings(self) -> bool:
        """Whether any setting was ever saved, even if it has since gone back to its default."""
        return bool(self._settings.load())

    def change_settings(self, change: Callable[[Settings], Settings]) -> None:
        with self.folder.lock():
            self._settings.save([change(self.settings())])
        self.notify()

    def pile(self) -> Pile:
        """What is in the stand-alone calculator."""
        return next(iter(self._pile.load()), Pile())

    def keep_pile(self, pile: Pile) -> None:
        """Nobody is told, and no backup holds it: it belongs to no match."""
        self._pile.save([pile])

    def own_games(self) -> tuple[Game, ...]:
        return self._games.load()

    def games(self) -> tuple[Game, ...]:
        return all_games(self.own_games())

    def save_game(self, game: Game) -> None:
        """Add a game of the user's own, or replace the one with its id."""
        if is_reserved(game.id):
            raise ScorekeeperError(_("{game} is already one of the games.").format(game=game.name))
        with self.folder.lock():
            self._games.save(
                ({each.id: each for each in self.own_games()} | {game.id: game}).values()
            )
        self.notify()

    def delete_game(self, game_id: str) -> None:
        """Its matches stay whole, since each has its own copy of the rules."""
        with self.folder.lock():
            self._games.save([game for game in self.own_games() if game.id != game_id])
        self.notify()
