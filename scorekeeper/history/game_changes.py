"""What is kept about an own game beside its rules: its trail, and the names that it has had."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scorekeeper.history.trail import Trail, changed, origin
from scorekeeper.rules.data import to_data
from scorekeeper.rules.games import Game

GameNames = dict[tuple[str, str], str]
"""Today's name of a game, by its id and a former name."""


@dataclass(frozen=True)
class GameChanges:
    """The last of the `names` is today's."""

    id: str
    names: tuple[str, ...] = ()
    trail: Trail = field(default_factory=dict)

    def then(self, game: Game) -> "GameChanges":
        """After the user has changed the game to this."""
        return GameChanges(self.id, self.names_with(game.name), changed(self.trail))

    def names_with(self, *newer: str) -> tuple[str, ...]:
        return (*(name for name in self.names if name not in newer), *newer)


def changes_of(game: Game, known: Iterable[GameChanges]) -> GameChanges:
    untouched = GameChanges(game.id, (game.name,), origin(to_data(game)))
    return next((each for each in known if each.id == game.id), untouched)


def renames(known: Iterable[GameChanges]) -> GameNames:
    """By name too, since format 1 could give a deleted game's id to a quite different game."""
    return {(each.id, name): each.names[-1] for each in known for name in each.names[:-1]}
