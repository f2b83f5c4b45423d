"""What is wrong in the data folder: files that are damaged or lost, and stray copies."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.history.match_file import MATCHES
from scorekeeper.history.players import Players
from scorekeeper.history.storage.folder import Folder
from scorekeeper.history.storage.index import Listing
from scorekeeper.history.storage.list_file import ListFile
from scorekeeper.history.storage.tables import damage_report, files_set_aside, set_aside
from scorekeeper.i18n import _

_LISTS = "players|games|rooms|seasons|nights"
# Sync tools put their words before or after the name.
_LIST_COPY = re.compile(rf"(?!({_LISTS})\.json$)(.*[\W_])?({_LISTS})[\W_\d]", re.IGNORECASE)


class Health:
    """Reports on the `lists`, of which the players' is the first, and on the matches' `listing`."""

    def __init__(
        self,
        folder: Folder,
        notify: Callable[[], None],
        lists: Sequence[ListFile[Any]],
        listing: Callable[[], Listing],
        players: Players,
    ) -> None:
        self._folder, self._notify = folder, notify
        self._lists, self._listing, self._players = lists, listing, players

    def sync_copies(self) -> list[str]:
        """The files that a file-sync tool has left beside ours, such as "1f3a (conflict).json"."""
        beside = [name for name in self._folder.stamps("") if self._is_list_copy(name)]
        return sorted(beside) + [f"{MATCHES}/{name}" for name in sorted(self._listing().strays)]

    def _is_list_copy(self, name: str) -> bool:
        """The folder may hold other files too, such as "my games.json"."""
        if not (found := _LIST_COPY.match(name)):
            return False
        with suppress(ScorekeeperError):
            return not found[2] or b'"format"' in (self._folder.read(name) or b"")[:100]
        return False

    def damaged_files(self) -> list[str]:
        lists = [file.name for file in self._lists if file.is_damaged()]
        return lists + [name for name, _checksum in self._listing().damaged]

    def unreadable_matches(self) -> int:
        return len(self._listing().problems)

    def set_aside_damaged(self) -> None:
        """Stop waiting for the files that cannot be read. They go to the folder `damaged`."""
        with self._folder.lock():
            for name in self.damaged_files():
                set_aside(self._folder, name)
        self._notify()

    def problems(self) -> list[str]:
        """A message for each file that is lost, damaged, unreadable or from a newer version."""
        in_matches = self._listing().problems
        in_lists = [file.problem() for file in self._lists]
        damaged = files_set_aside(self._folder)
        if self._players.are_lost() and not in_lists[0] and "players.json" not in damaged:
            in_lists.append(
                _(
                    "The list of players was lost, so renames and merges are missing. "
                    "Import a backup to repair it, or confirm the list under Settings, Players."
                )
            )
        return [*map(damage_report, damaged), *in_matches, *filter(None, in_lists)]
