"""Statistics of one game or of all, over the finished matches of a period."""

from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from scorekeeper.base.bulk import in_bulk
from scorekeeper.base.progress import counted
from scorekeeper.games.definition import Game
from scorekeeper.history.search import Period
from scorekeeper.history.store import Store
from scorekeeper.match.summary import Summary
from scorekeeper.ranking.stats.figures import ALL_GAMES, Statistics
from scorekeeper.ranking.stats.plays import counts, is_contested
from scorekeeper.ranking.stats.tally import Tally

_TALLIES_KEPT = 4


class _Question(NamedTuple):
    game: str
    period: Period
    contested: bool

    def picks(self, match: Summary) -> bool:
        return (
            self.game in (ALL_GAMES, match.game)
            and counts(match)
            and self.period.holds(match)
            and (not self.contested or is_contested(match))
        )


class _Count(NamedTuple):
    """The `matches` that were picked from a `history`, and what they add up to."""

    history: tuple[Summary, ...]
    matches: list[Summary]
    tally: Tally
    result: Statistics


# The last few counts of each store, so that one more match is added instead of all again.
_counts: WeakKeyDictionary[Store, dict[_Question, _Count]] = WeakKeyDictionary()
_counting = Lock()


def statistics(
    store: Store, game_id: str, since: str = "", until: str = "", *, contested: bool = False
) -> Statistics:
    """The figures of a game, or of all, in the nights from `since` to `until`.

    With `contested`, co-operative and solo plays are left out.
    """
    question, history = _Question(game_id, Period(since, until), contested), store.summaries()
    with _counting:
        kept = _counts.setdefault(store, {})
        count = kept.pop(question, None)
        if count is None or count.history is not history:
            count = _count(store, history, question, count)
        kept[question] = count
        if len(kept) > _TALLIES_KEPT:
            del kept[next(iter(kept))]
    return count.result


def rules_of(store: Store, matches: list[Summary]) -> Game:
    """The game as it was last scored, since it may have been changed or deleted since.

    `matches` are oldest first, and not empty.
    """
    scored = (each for each in reversed(matches) if each.rounds is not None)
    return store.load(next(scored, matches[-1]).id).game


@in_bulk()
def _count(
    store: Store, history: tuple[Summary, ...], question: _Question, earlier: _Count | None
) -> _Count:
    matches = list(filter(question.picks, reversed(history)))
    game = rules_of(store, matches) if matches and question.game != ALL_GAMES else None
    tally, known = Tally(game), 0
    if (
        earlier
        and earlier.tally.game == game
        and earlier.matches == matches[: len(earlier.matches)]
    ):
        tally, known = earlier.tally, len(earlier.matches)
    for match in counted(matches[known:]):
        tally.add(match)
    return _Count(history, matches, tally, tally.statistics())
