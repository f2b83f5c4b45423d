"""Statistics per game, over the finished matches of a period or of the latest evening."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from scorekeeper.history.stats.figures import Evening, EveningStanding, PlayerFigures, Statistics
from scorekeeper.history.stats.tally import Tally
from scorekeeper.history.store import Store
from scorekeeper.rules.dates import read_date
from scorekeeper.rules.summary import Summary

_DAY_BEGINS = time(6)
_TALLIES_KEPT = 4


class _Count(NamedTuple):
    """The `matches` that were picked from a `history`, and what they add up to."""

    history: tuple[Summary, ...]
    matches: list[Summary]
    tally: Tally
    result: Statistics


# The last few counts of each store, so that one more match is added instead of all again.
_counts: WeakKeyDictionary[Store, dict[tuple[str, str, str], _Count]] = WeakKeyDictionary()
_counting = Lock()


def _finished(history: Iterable[Summary], game_id: str) -> Iterator[Summary]:
    return (each for each in history if each.game == game_id and each.finished and not each.ignored)


def _highest_wins(matches: list[Summary]) -> bool:
    """The game's direction as its latest match has it, since the game may have been deleted."""
    return bool(matches) and matches[-1].highest_wins != matches[-1].counts_down


def _bound(text: str | None) -> str:
    """A plain date stays one, so that it stands for the whole day."""
    moment = read_date(text) if text else ""
    return moment if text and ":" in text else moment[:10]


def statistics(
    store: Store, game_id: str, since: str | None = None, until: str | None = None
) -> Statistics:
    """The figures of one game. Raises ScorekeeperError for a date that is not ISO 8601.

    Both ends of the period count, and a match without a date lies in no period.
    """
    key, history = (game_id, _bound(since), _bound(until)), store.summaries()
    with _counting:
        kept = _counts.setdefault(store, {})
        count = kept.pop(key, None)
        if count is None or count.history is not history:
            count = _count(history, *key, count)
        kept[key] = count
        if len(kept) > _TALLIES_KEPT:
            del kept[next(iter(kept))]
    return count.result


def _count(
    history: tuple[Summary, ...], game_id: str, first: str, last: str, earlier: _Count | None
) -> _Count:
    matches = list(_finished(reversed(history), game_id))
    if first or last:
        matches = [
            match
            for match in matches
            if match.date and first[: len(match.date)] <= match.date
            if match.date[: len(last)] <= last
        ]
    tally, counted = Tally(game_id, _highest_wins(matches)), 0
    if (
        earlier
        and earlier.tally.highest_wins == tally.highest_wins
        and earlier.matches == matches[: len(earlier.matches)]
    ):
        tally, counted = earlier.tally, len(earlier.matches)
    for match in matches[counted:]:
        tally.add(match)
    return _Count(history, matches, tally, tally.statistics())


def _evening_of(moment: datetime) -> str:
    """The small hours belong to the day before, but a bare date stands for its own day."""
    small_hours = time() < moment.time() < _DAY_BEGINS
    return date.fromordinal(max(1, moment.toordinal() - small_hours)).isoformat()


def tonight(store: Store, game_id: str) -> Evening | None:
    """The standings over the latest evening with a finished match, or None if there is none.

    Players rank by wins, then average place, then points per round. Their figures, the rating
    too, cover that evening alone.
    """
    day, matches = "", list[Summary]()
    for match in _finished(store.summaries(), game_id):
        if match.date:
            evening = _evening_of(datetime.fromisoformat(match.date))
            if day and match.date < day:
                break
            day = day or evening
            if evening == day:
                matches.insert(0, match)
    if not matches:
        return None
    tally = Tally(game_id, _highest_wins(matches))
    for match in matches:
        tally.add(match)

    def merit(player: PlayerFigures) -> tuple[float, ...]:
        points = (player.points_per_round or 0) * (-1 if tally.highest_wins else 1)
        return -player.wins, player.average_place or float("inf"), points

    players = sorted(tally.statistics().leaderboard, key=merit)
    merits = list(map(merit, players))
    return Evening(
        day=day,
        is_tonight=day == _evening_of(datetime.now()),
        match_ids=tuple(match.id for match in matches),
        standings=tuple(EveningStanding(merits.index(merit(each)) + 1, each) for each in players),
    )
