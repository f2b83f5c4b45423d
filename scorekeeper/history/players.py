"""The stored players, and the one way to change their roster."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from scorekeeper.history.player_documents import PLAYER, Player
from scorekeeper.history.roster import Roster
from scorekeeper.history.storage.collection import Collection
from scorekeeper.history.storage.folder import Folder
from scorekeeper.match.summary import Summary


class Players:
    """The file players.json. Whoever it lacks is found in the `summaries` of the matches."""

    def __init__(
        self, folder: Folder, notify: Callable[[], None], summaries: Callable[[], Sequence[Summary]]
    ) -> None:
        self._folder, self._notify, self._summaries = folder, notify, summaries
        self.stored = Collection(folder, PLAYER)
        self._roster: tuple[tuple[Player, ...], Roster] = ((), Roster())

    def roster(self) -> Roster:
        """The same object until a player changes."""
        entries = self.stored.values()
        known = self._roster
        if entries is not known[0]:
            known = self._roster = (entries, Roster(entries))
        return known[1]

    def are_lost(self) -> bool:
        """Whether the players are only what the matches say about them."""
        if entries := self.roster().entries:
            return any(entry.recovered for entry in entries.values())
        seated = any(line.player for each in self._summaries() for line in each.lines)
        # Another thread may have stored the first match meanwhile.
        return seated and not self.roster().entries

    @contextmanager
    def edit(self) -> Iterator[Roster]:
        """A copy of the roster to change, which is saved when the block ends without an error."""
        with self._folder.lock():
            before = self.stored.values()
            yield (roster := self._roster_to_edit())
            if changed := tuple(roster.entries.values()) != before:
                self.stored.change(roster.entries.values())
        if changed:
            self._notify()

    def _roster_to_edit(self) -> Roster:
        roster = Roster(self.stored.values())
        if not roster.entries:
            roster.adopt(self._summaries())
        return roster

    def enrolling(self) -> AbstractContextManager[Roster]:
        """Scoring goes on while the players' file is damaged. Newcomers are adopted afterwards."""
        return nullcontext(self._roster_to_edit()) if self.stored.is_damaged() else self.edit()

    def adopt(self) -> None:
        """Take in the people of match files that were copied into the folder by hand."""
        known = self.roster().entries
        seated = {line.player for each in self._summaries() for line in each.lines}
        if not seated <= {"", *known}:
            with self.edit() as roster:
                roster.adopt(self._summaries())

    def merge(self, gone_id: str, kept_id: str) -> None:
        with self.edit() as roster:
            roster.adopt(self._summaries())
            roster.merge(gone_id, kept_id, self._summaries())
