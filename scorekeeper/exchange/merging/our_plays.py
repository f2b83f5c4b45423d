"""Our plays as an import looks them up: by id, by day, and as each import had them."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.exchange.merging.sources import ScoreGrid, source_of
from scorekeeper.history.game_changes import GameNames
from scorekeeper.history.likeness import days_of
from scorekeeper.history.store import Store
from scorekeeper.history.versions.version import OWN, Copy, Deleted, State
from scorekeeper.match.values import Match

TABLE, ALIAS = "table", "same"
"""Kinds of id beside ours and those of the logs: a table's, and that of another device's copy."""


def plain_id(source_id: str) -> str:
    return source_id.partition(":")[2]


class Known(NamedTuple):
    """What the index or the trash says of a play of ours."""

    game: str
    source_ids: list[str]
    dates: set[str]
    deleted: bool = False


class OurPlays:
    """Our plays, deleted ones included. `person` gives one key for a name and a player's id.

    `games` are those that the import will leave us with.
    """

    def __init__(
        self,
        store: Store,
        person: Callable[[str, str], str],
        games: GameNames | None = None,
    ) -> None:
        self._store, self._person = store, person
        self.known: dict[str, Known] = {}
        self._games = games or store.catalog.names()
        for _stamp, summary, sources in store.index_entries():
            dates = {summary.date or "", *(date for _id, date in sources if date)}
            dates |= {"" for each, date in sources if not date and each.startswith(TABLE)}
            ids = [source_id for source_id, _date in sources]
            game = self._games.today(summary.game, summary.game_name, summary.bgg_id)[0]
            self.known[summary.id] = Known(game, ids, dates)
        self.deleted_by_likeness: dict[str, list[str]] = {}
        for deleted in store.trash.all():
            if not deleted.instead_of:
                self.known[deleted.id] = self._of_deleted(deleted)
                for each in () if deleted.copy else deleted.likeness:
                    self.deleted_by_likeness.setdefault(each, []).append(deleted.id)
        self.by_id: dict[str, list[str]] = {}
        for key, known in self.known.items():
            for each in known.source_ids:
                self.by_id.setdefault(plain_id(each), []).append(key)
        self._grids: dict[str, list[tuple[ScoreGrid, bool]]] = {}

    def _of_deleted(self, deleted: Deleted[Match]) -> Known:
        ids, copy = [each.id for each in deleted.sources], deleted.copy
        if copy is None:
            return Known("", ids, set(), True)
        dates = {copy.record.date or "", *(each.date for each in copy.sources if each.game)}
        return Known(self.todays_game(copy.record), ids, dates, True)

    def todays_game(self, record: Match) -> str:
        return self._store.catalog.with_todays_game(record, self._games).game.id

    def copy(self, play_id: str) -> Copy[Match] | None:
        with suppress(ScorekeeperError):
            state: State[Match] | None = self._store.matches.get(play_id)
            return state.copy if isinstance(state, Deleted) else state
        return None

    def is_from_a_table(self, key: str) -> bool:
        return any(each.startswith(TABLE) for each in self.known[key].source_ids)

    def grids_of(self, key: str) -> list[tuple[ScoreGrid, bool]]:
        """Our play as each import had it, and as it is now. Each says whether it is sure."""
        if key not in self._grids:
            copy = self.copy(key)
            sources = [each for each in copy.sources if each.game] if copy else []
            grids = [(ScoreGrid(each, self._person), True) for each in sources]
            if copy:
                imported = any(not each.id.startswith(OWN) for each in sources)
                grids.append((ScoreGrid(source_of(copy.record, ""), self._person), not imported))
            self._grids[key] = grids
        return self._grids[key]

    @cached_property
    def by_day(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key, known in self.known.items():
            for day in {day for date in known.dates for day in days_of(date)}:
                found.setdefault(day, []).append(key)
        return found
