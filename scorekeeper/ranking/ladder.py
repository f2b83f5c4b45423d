"""The ladder of a night or a season: place points added up and ranked."""

from collections.abc import Container, Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from scorekeeper.base.bulk import in_bulk
from scorekeeper.base.names import loose_key
from scorekeeper.base.progress import counted
from scorekeeper.base.ranks import rank
from scorekeeper.match.scale import Scale
from scorekeeper.match.summary import Summary
from scorekeeper.ranking.nights import Gain, gains, gives_points, night_of


class LadderRules(NamedTuple):
    """How nights add up. A `best` of 0 counts them all, and no `points` means place points."""

    best: int = 0
    min_nights: int = 0
    points: tuple[float, ...] = ()
    by_average: bool = False


class PlayerNight(NamedTuple):
    """One player's night. It does not count if it is not among their best."""

    day: str
    points: Fraction
    gains: tuple[Gain, ...]
    wins: int
    counts: bool = True

    @property
    def average(self) -> Fraction:
        return self.points / len(self.gains)


class Rung(NamedTuple):
    """One player's row. `rank` is None below the minimum of nights.

    `points`, and their `average` per match, cover the nights that count.
    """

    player: str
    name: str
    rank: int | None
    points: Fraction
    average: Fraction
    wins: int
    matches: int
    nights: tuple[PlayerNight, ...]

    def merit(self, counting: LadderRules) -> Fraction:
        return self.average if counting.by_average else self.points

    def summed_score(self, scale: Scale) -> float | None:
        """The sum of the player's final totals, or None if one of them is not known."""
        totals = [gain.line.total for night in self.nights for gain in night.gains]
        known = [scale.shown(total) for total in totals if total is not None]
        return round(sum(known), 6) if len(known) == len(totals) else None


class Ladder(NamedTuple):
    """`rungs` are best first. `days` and `matches` are those that gave points, oldest first."""

    rungs: tuple[Rung, ...]
    days: tuple[str, ...]
    matches: tuple[Summary, ...]
    counting: LadderRules = LadderRules()

    @property
    def leaders(self) -> list[Rung]:
        return [rung for rung in self.rungs if rung.rank == 1]

    @property
    def says_more_than_a_match(self) -> bool:
        """The place points of a single match only repeat its result."""
        return len(self.matches) > 1

    @property
    def one_game(self) -> bool:
        """Whether all matches are of one game and count the same way, so that scores add up."""
        return len({(match.game, match.highest_wins) for match in self.matches}) == 1

    def movement(self) -> dict[str, int | None]:
        """The ranks that each ranked player gained on the last night. None is a new entry."""
        if len(self.days) < 2:
            return {}
        earlier = {
            rung.player: [night for night in rung.nights if night.day != self.days[-1]]
            for rung in self.rungs
        }
        before = {rung.player: rung.rank for rung in _ranked(earlier, self.counting)}
        return {
            rung.player: was - rung.rank if (was := before.get(rung.player)) else None
            for rung in self.rungs
            if rung.rank
        }


def merits_so_far(nights: Iterable[PlayerNight], counting: LadderRules) -> list[Fraction]:
    """What a player was ranked by after each of their nights."""
    kept: list[PlayerNight] = []
    points, matches, merits = Fraction(), 0, []
    for night in nights:
        kept.append(night)
        points, matches = points + night.points, matches + len(night.gains)
        if 0 < counting.best < len(kept):
            *kept, dropped = _best_first(kept, counting)
            points, matches = points - dropped.points, matches - len(dropped.gains)
        merits.append(points / matches if counting.by_average else points)
    return merits


@in_bulk()
def build_ladder(
    matches: Iterable[Summary], counting: LadderRules, members: Container[str] | None = None
) -> Ladder:
    """`matches` are dated, and oldest first. Only `members` are listed, if there are any."""
    scoring = list(filter(gives_points, matches))
    by_day: dict[str, list[Summary]] = {}
    for match in scoring:
        by_day.setdefault(night_of(match), []).append(match)
    nights: dict[str, list[PlayerNight]] = {}
    for day in counted(days := sorted(by_day)):
        for player, own in _gains_by_player(by_day[day], counting).items():
            # An anonymous seat or a guest takes up a place, but is not on the ladder.
            if player and (members is None or player in members):
                wins = sum(gain.line.winner for gain in own)
                nights.setdefault(player, []).append(PlayerNight(day, total(own), tuple(own), wins))
    return Ladder(_ranked(nights, counting), tuple(days), tuple(scoring), counting)


def _gains_by_player(matches: Iterable[Summary], counting: LadderRules) -> dict[str, list[Gain]]:
    gained: dict[str, list[Gain]] = {}
    for match in matches:
        for gain in gains(match, counting.points):
            gained.setdefault(gain.line.player, []).append(gain)
    return gained


def total(parts: Iterable[Gain | PlayerNight]) -> Fraction:
    """Adding whole numbers is far quicker than adding fractions, and there are few denominators."""
    sums: dict[int, int] = {}
    for part in parts:
        above, below = part.points.as_integer_ratio()
        sums[below] = sums.get(below, 0) + above
    common = lcm(*sums)
    return Fraction(sum(above * (common // below) for below, above in sums.items()), common)


def _best_first(nights: Iterable[PlayerNight], counting: LadderRules) -> list[PlayerNight]:
    """Of equal nights, the earlier one counts."""
    return sorted(nights, key=lambda n: -n.average if counting.by_average else -n.points)


def _rung(player: str, nights: Sequence[PlayerNight], counting: LadderRules) -> Rung:
    best = nights
    if counting.best:
        best = _best_first(nights, counting)[: counting.best]
        days = {night.day for night in best}
        nights = [night._replace(counts=night.day in days) for night in nights]
    points = total(best)
    return Rung(
        player=player,
        name=nights[-1].gains[-1].line.name,
        rank=None,
        points=points,
        average=points / sum(len(night.gains) for night in best),
        wins=sum(night.wins for night in nights),
        matches=sum(len(night.gains) for night in nights),
        nights=tuple(nights),
    )


def _ranked(nights: dict[str, list[PlayerNight]], counting: LadderRules) -> tuple[Rung, ...]:
    def too_few(rung: Rung) -> bool:
        return len(rung.nights) < counting.min_nights

    rungs = [_rung(player, own, counting) for player, own in nights.items() if own]
    rungs.sort(key=lambda rung: loose_key(rung.name))
    ranked = rank(rungs, lambda rung: (too_few(rung), -rung.merit(counting), -rung.wins))
    return tuple(rung if too_few(rung) else rung._replace(rank=place) for place, rung in ranked)
