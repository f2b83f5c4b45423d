"""The user's own games, and what the games of stored matches are called today."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.catalog import all_games, is_reserved
from scorekeeper.games.definition import Game
from scorekeeper.history.game_changes import GAME, GameNames, OwnGame, game_names
from scorekeeper.history.migrations.trails import renamed_games, with_game_changes
from scorekeeper.history.storage.collection import Collection
from scorekeeper.history.storage.folder import Folder
from scorekeeper.history.storage.list_file import ListFile
from scorekeeper.history.versions.version import Copy, Deleted, State
from scorekeeper.i18n import _
from scorekeeper.match.values import Match


class Catalog:
    """The file games.json."""

    def __init__(self, folder: Folder, notify: Callable[[], None]) -> None:
        self._folder, self._notify = folder, notify
        self._old_changes = ListFile(folder, "game_changes", lambda row: row)
        self.stored = Collection(
            folder, GAME, lambda rows: with_game_changes(rows, self._old_changes.load())
        )
        self._names: tuple[object, GameNames] | None = None

    def names(self) -> GameNames:
        """The same object until a game changes."""
        states, known = self.stored.load(), self._names
        if known is None or known[0] is not states:
            known = self._names = states, self.names_with(states)
        return known[1]

    def names_with(self, states: Iterable[State[OwnGame]]) -> GameNames:
        """As they would be with these own games."""
        there, deleted = [], []
        for each in states:
            if isinstance(each, Copy):
                there.append(each.record)
            elif each.copy:
                deleted.append(each.copy.record)
        return game_names(there, deleted, self.last_names())

    def last_names(self) -> dict[tuple[str, str], str]:
        """Those of games that were renamed and then deleted under format 2."""
        known = set(map(GAME.key_of, self.stored.load()))
        return renamed_games(self._old_changes.load(), known)

    def id_and_name(self, game: Game, names: GameNames | None = None) -> tuple[str, str]:
        """Those that a match's game has today."""
        if is_reserved(game.id):
            return game.id, game.name
        return (names or self.names()).today(game.id, game.name, game.bgg_id)

    def with_todays_game(self, record: Match, names: GameNames | None = None) -> Match:
        game_id, name = self.id_and_name(record.game, names)
        if (game_id, name) == (record.game.id, record.game.name):
            return record
        return replace(record, game=replace(record.game, id=game_id, name=name))

    def as_own(self, game: Game) -> OwnGame:
        state = self.stored.get(game.id)
        copy = state.copy if isinstance(state, Deleted) else state
        return copy.record.changed_to(game) if copy else OwnGame(game)

    def save(self, game: Game) -> None:
        """Add a game of the user's own, or replace the one with its id."""
        if is_reserved(game.id):
            raise ScorekeeperError(_("{game} is already one of the games.").format(game=game.name))
        with self._folder.lock():
            self.stored.change([self.as_own(game)])
        self._notify()

    def add(self, games: Sequence[Game]) -> None:
        """Add those whose ids are new, in one write."""
        with self._folder.lock():
            names = self.names()
            known = {game.id for game in all_games(names.own)} | names.merged.keys()
            if new := [self.as_own(game) for game in games if game.id not in known]:
                self.stored.change(new)
        if new:
            self._notify()

    def delete(self, game_id: str) -> None:
        """Its matches stay whole, since each has its own copy of the rules."""
        self.stored.delete(game_id)
        self._notify()
