"""Adds finished matches up, oldest first, into the figures of the statistics."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, product
from types import MappingProxyType

from scorekeeper.games.definition import Game
from scorekeeper.games.parts import ROUNDS, TURNS
from scorekeeper.match.summary import Line, Summary
from scorekeeper.match.teams import team_name
from scorekeeper.ranking.nights import night_of
from scorekeeper.ranking.stats.figures import (
    RATED_AFTER,
    Duel,
    Mark,
    PlayerFigures,
    RatedMatch,
    Records,
    Statistics,
)
from scorekeeper.ranking.stats.plays import is_contested, whole_totals
from scorekeeper.ranking.stats.rating import Ratings


def _mark(value: float, line: Line, match: Summary, scaled: bool = False) -> Mark:
    return Mark(value, line.player, line.name, match.id, night_of(match), scaled)


def _beats(value: float, mark: Mark | None, sign: int) -> bool:
    return mark is None or sign * value < sign * mark.value


class _Career:
    """One player's running figures."""

    def __init__(self, line: Line) -> None:
        self.id, self.name = line.player, line.name
        self.steps: list[RatedMatch] = []
        self.wins = self.places = self.placed = self.points = self.rounds = self.zeros = 0
        self.streak = self.rated = 0
        self.best: Mark | None = None
        self.worst: Mark | None = None
        self.worst_round: Mark | None = None
        self.longest: Mark | None = None

    def add_place(self, line: Line, match: Summary, step: RatedMatch) -> None:
        self.steps.append(step)
        if step.place is not None:
            self.places += step.place
            self.placed += 1
        if not line.winner:
            self.streak = 0
            return
        self.wins += 1
        self.streak += 1
        if self.longest is None or self.streak > self.longest.value:
            self.longest = _mark(self.streak, line, match)

    def add_rounds(self, line: Line) -> None:
        self.points += line.taken
        self.rounds += line.rounds
        self.zeros += line.zeros

    def add_worst_round(self, line: Line, match: Summary, sign: int) -> None:
        """`sign` times a number is lower when the number is better."""
        if line.worst is not None and _beats(line.worst, self.worst_round, -sign):
            self.worst_round = _mark(line.worst, line, match)

    def add_total(self, line: Line, match: Summary, game: Game, sign: int) -> None:
        total = line.total or 0
        # Where something else decides who leads, a loser's few points are no feat.
        if (line.winner or not game.leads) and _beats(total, self.best, sign):
            self.best = _mark(total, line, match, match.bull_heads)
        if not line.winner and _beats(total, self.worst, -sign):
            self.worst = _mark(total, line, match, match.bull_heads)

    def figures(self) -> PlayerFigures:
        return PlayerFigures(
            id=self.id,
            name=self.name,
            matches=len(self.steps),
            wins=self.wins,
            average_place=self.places / self.placed if self.placed else None,
            points=self.points,
            rounds=self.rounds,
            zero_rounds=self.zeros,
            best_match=self.best,
            worst_round=self.worst_round,
            current_streak=self.streak,
            longest_streak=int(self.longest.value) if self.longest else 0,
            rating=self.steps[-1].rating,
            rated=self.rated,
            steps=tuple(self.steps),
        )


class Tally:
    """The running figures of one game. Without a `game`, those of all, which have no points."""

    def __init__(self, game: Game | None = None) -> None:
        self.game = game
        self._sign = -1 if game and game.highest_wins else 1
        self._careers: dict[str, _Career] = {}
        self._ratings = Ratings()
        self._ahead: Counter[tuple[str, str]] = Counter()
        self._level: Counter[tuple[str, str]] = Counter()
        self._position: dict[str, int] = {}

    def add(self, match: Summary) -> None:
        self._position[match.id] = len(self._position)
        teams = match.teams
        sides = [[line.player for line in team] for team in teams]
        ranks = [team[0].rank or 0 for team in teams]
        contested = is_contested(match)
        # Where only the winners are known, they beat the rest, and nobody has a place to average.
        placed = contested and all(ranks)
        if not placed:
            ranks = [1 if team[0].winner else 2 for team in teams]
        if rated := contested and (placed or 1 in ranks):
            self._ratings.rate(sides, ranks)
            self._add_duels(sides, ranks, placed)
        for line in match.lines:
            if not line.player:
                continue
            career = self._careers.get(line.player)
            if career is None:
                career = self._careers[line.player] = _Career(line)
            place = line.rank if placed else None
            career.rated += rated
            rating, settled = self._ratings.of(line.player), career.rated >= RATED_AFTER
            step = RatedMatch(place, rating, line.winner, len(self._position), settled)
            career.add_place(line, match, step)
        if self.game and match.highest_wins == self.game.highest_wins:
            self._add_points(match, self.game)

    def _add_points(self, match: Summary, game: Game) -> None:
        # A sheet or a tally has no rounds, and a closing sheet would pass for one.
        kind = "" if game.closing else game.main.kind
        for line in (each for each in match.lines if each.player):
            if kind in (ROUNDS, TURNS):
                self._careers[line.player].add_rounds(line)
            if kind == ROUNDS:
                self._careers[line.player].add_worst_round(line, match, self._sign)
        for line in (each for each in whole_totals(match, game) if each.player):
            self._careers[line.player].add_total(line, match, game, self._sign)

    def _add_duels(self, sides: list[list[str]], ranks: list[int], placed: bool) -> None:
        """The sides come best first. Teammates are not each other's opponents."""
        for (one, rank), (other, next_rank) in combinations(zip(sides, ranks, strict=True), 2):
            if rank < next_rank:
                self._ahead.update(product(one, other))
            elif placed or rank == 1:
                self._level.update(product(one, other))

    def _head_to_head(self) -> dict[str, tuple[Duel, ...]]:
        opponents: dict[str, set[str]] = {player: set() for player in self._careers}
        for one, other in (*self._ahead, *self._level):
            if one and other and one != other:
                opponents[one].add(other)
                opponents[other].add(one)
        return {
            player: tuple(
                sorted(
                    (self._duel(player, other) for other in others),
                    key=lambda duel: (-duel.ahead - duel.behind - duel.level, duel.name),
                )
            )
            for player, others in opponents.items()
        }

    def _duel(self, one: str, other: str) -> Duel:
        level = self._level[one, other] + self._level[other, one]
        ahead, behind = self._ahead[one, other], self._ahead[other, one]
        return Duel(self._careers[other].name, ahead, behind, level)

    def _record(self, marks: Iterable[Mark | None], sign: int) -> Mark | None:
        """The lowest mark times `sign`; of equal ones, those of the match that came first."""

        def order(mark: Mark) -> tuple[float, int]:
            return sign * mark.value, self._position[mark.match_id]

        if not (ranked := sorted(filter(None, marks), key=order)):
            return None
        names = [mark.name for mark in ranked if order(mark) == order(ranked[0])]
        return ranked[0]._replace(player="", name=team_name(names)) if names[1:] else ranked[0]

    def statistics(self) -> Statistics:
        careers = self._careers.values()
        leaderboard = sorted(
            (career.figures() for career in careers),
            key=lambda each: (each.provisional, -each.rating, -each.wins, each.name),
        )
        return Statistics(
            game=self.game,
            matches=len(self._position),
            leaderboard=tuple(leaderboard),
            head_to_head=MappingProxyType(self._head_to_head()),
            records=Records(
                best_match=self._record((each.best for each in careers), self._sign),
                worst_match=self._record((each.worst for each in careers), -self._sign),
                worst_round=self._record((each.worst_round for each in careers), -self._sign),
                longest_streak=self._record((each.longest for each in careers), -1),
            ),
        )
