"""The frozen values that the statistics come in. "Best" and "worst" follow the game's direction."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.games.definition import Game
from scorekeeper.games.parts import TURNS

ALL_GAMES = ""
A_FEW = 3
"""The fewest matches that have a record or a usual score."""
A_HANDFUL = 5
"""Rates, averages and trends need more matches than these."""
RATED_AFTER = 10


class Mark(NamedTuple):
    """A best or a worst, with the player and the match that first reached it.

    One that several reached together has all their names and no `player`.
    `scaled` marks a total of bull heads, which the screens may show counted down.
    """

    value: float
    player: str
    name: str
    match_id: str
    night: str
    scaled: bool = False


class RatedMatch(NamedTuple):
    """One match of a player, with the rating after it. `place` is None where it is not known.

    `number` counts everybody's matches from 1. A rating is `settled` once enough have moved it.
    """

    place: int | None
    rating: int
    won: bool
    number: int
    settled: bool = False


class Duel(NamedTuple):
    """How often a player finished ahead of an opponent, behind, or level."""

    name: str
    ahead: int
    behind: int
    level: int


@dataclass(frozen=True)
class PlayerFigures:
    """One player's statistics in one game.

    A figure is None when no match tells it. `steps` run from the oldest match to the newest.

    `points`, `rounds`, `worst_round` and `zero_rounds` come from matches scored round by round.
    A turn counts as a round, but has no worst. `rated` counts the matches that moved the rating.
    `best_match` is of the matches in which they played every round, from a total of 0.
    Streaks are wins in a row among the player's own matches.
    """

    id: str
    name: str
    matches: int
    wins: int
    average_place: float | None
    points: int
    rounds: int
    zero_rounds: int
    best_match: Mark | None
    worst_round: Mark | None
    current_streak: int
    longest_streak: int
    rating: int
    rated: int
    steps: tuple[RatedMatch, ...]

    @property
    def points_per_round(self) -> float | None:
        return self.points / self.rounds if self.rounds else None

    @property
    def provisional(self) -> bool:
        return self.matches < A_FEW

    @property
    def settled_rating(self) -> int | None:
        """None until enough matches against others have moved it."""
        return self.rating if self.rated >= RATED_AFTER else None

    @property
    def settled_ratings(self) -> list[tuple[int, int]]:
        """By the number of their own match. The first few swing too far to be a peak or a trend."""
        return [(at, step.rating) for at, step in enumerate(self.steps, 1) if step.settled]


class Records(NamedTuple):
    best_match: Mark | None
    worst_match: Mark | None
    worst_round: Mark | None
    longest_streak: Mark | None


@dataclass(frozen=True)
class Statistics:
    """The figures of one game, or without a `game` of all, which have no points in common.

    `leaderboard` is by rating, with the provisional ones last.

    `head_to_head` holds each player's duels by player id, the most frequent opponent first.
    """

    game: Game | None
    matches: int
    leaderboard: tuple[PlayerFigures, ...]
    head_to_head: Mapping[str, tuple[Duel, ...]]
    records: Records

    @property
    def in_turns(self) -> bool:
        return self.game is not None and self.game.main.kind == TURNS

    def player(self, player_id: str) -> PlayerFigures | None:
        return next((each for each in self.leaderboard if each.id == player_id), None)
