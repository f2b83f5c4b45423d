"""The plays of ours that an imported record is held against, found by their final scores."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from scorekeeper.exchange.merging.sources import ScoreGrid

# Without a limit, a file with thousands of plays in one night would take quadratic time.
MOST_TRIED = 200


class Candidates:
    """Some plays by id, such as one night's. Each has grids, which say whether they are sure."""

    def __init__(self, plays: dict[str, list[tuple[ScoreGrid, bool]]]) -> None:
        self.plays = plays
        self._by_finals: dict[object, dict[str, None]] = {}
        for key, grids in plays.items():
            for grid, _sure in grids:
                self._by_finals.setdefault(_totals(grid), {})[key] = None

    def left_for(
        self, theirs: ScoreGrid, taken: set[str], equal: bool
    ) -> Iterator[tuple[str, ScoreGrid, bool]]:
        """The grids of plays that are not `taken`: all, or those with `equal` final scores."""
        keys = self._by_finals.get(_totals(theirs), {}) if equal else self._open
        for key in [key for key in islice(keys, 2 * MOST_TRIED) if key in taken]:
            del keys[key]
        for key in list(islice((key for key in keys if key not in taken), MOST_TRIED)):
            yield from ((key, grid, sure) for grid, sure in self.plays[key])

    @cached_property
    def _open(self) -> dict[str, None]:
        return dict.fromkeys(self.plays)


def _totals(grid: ScoreGrid) -> object:
    return tuple((row.person, row.scores) for row in grid.finals)
