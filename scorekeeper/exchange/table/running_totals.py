"""The columns that add up a player's points as they go."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from scorekeeper.exchange.table import words
from scorekeeper.exchange.table.columns import TableColumn, could_be_a_player, having
from scorekeeper.exchange.table.judge import Case, Evidence, as_role, backed
from scorekeeper.exchange.table.layout import ColumnRole
from scorekeeper.i18n import _

Pair = tuple[TableColumn, TableColumn]
"""A player's points, and their totals."""


def mark_running_totals(columns: Sequence[TableColumn], case: Case) -> None:
    """A column that adds up a player's as it goes stands beside it, or as far from it as others."""
    free = having(columns, None, ColumnRole.PLAYER, ColumnRole.SCORE, ColumnRole.RUNNING)
    free = [each for each in free if each.has_numbers and not each.says(words.ASIDE)]
    pairs = _pairs(free)
    everyone = 2 * len(pairs) >= len(free) - 1 and len(pairs) > 1
    for points, totals in pairs:
        is_named = not totals.heading or points.name in totals.heading.split()
        question = _("“{name}” moves like the running total of {player}. Is it a player?")
        role = case.judge(
            question.format(name=totals.key, player=points.name),
            [
                as_role(totals.key, ColumnRole.PLAYER) if could_be_a_player(totals) else None,
                as_role(totals.key, ColumnRole.RUNNING,
                        backed(everyone or is_named or totals.word, Evidence.TOTALS)),
            ],
        )  # fmt: skip
        if role == ColumnRole.RUNNING and (everyone or is_named or not totals.says(words.TOTAL)):
            totals.role, totals.follows = role, points
            points.role = points.role or ColumnRole.PLAYER


def _pairs(free: Sequence[TableColumn]) -> list[Pair]:
    """The pairs that prove themselves, and then those that are headed like them."""
    pairs: list[Pair] = []
    for fits in (_is_pair, partial(_is_like, pairs)):
        for distance in (1, max(1, len(free) // 2)):
            taken = {each for pair in pairs for each in pair}
            for points, totals in zip(free, free[distance:], strict=False):
                if taken.isdisjoint((points, totals)) and fits(points, totals):
                    pairs.append((points, totals))
                    taken |= {points, totals}
    return pairs


def _follows(points: TableColumn, totals: TableColumn, is_named: bool) -> float:
    """The share of rows in which one column is the running total of the other, up or down."""
    rows = [
        (step or 0, total)
        for step, total in zip(points.numbers, totals.numbers, strict=False)
        if total is not None and (step is not None or total)
    ]
    if not rows:
        return 0
    # It begins again with each match.
    up = [total in (was + step, step) for (_, was), (step, total) in pairwise([(0, 0), *rows])]
    down = [total == was - step for (_, was), (step, total) in pairwise(rows)]
    falls = any(step for step, _total in rows[1:]) and (len(rows) > 2 or is_named)
    return max(sum(up) / len(up), sum(down) / len(down) if falls else 0)


def _is_pair(points: TableColumn, totals: TableColumn) -> bool:
    if points.role == ColumnRole.RUNNING or not points.heading or points.says(words.TOTAL):
        return False
    if totals.chosen:
        return totals.role == ColumnRole.RUNNING
    is_named = not totals.heading or totals.mentions(words.TOTAL) or totals.name == points.name
    share = _follows(points, totals, is_named)
    if totals.word or points.word:
        return points.name == totals.name and share > 0.5
    if is_named:
        return share > 0.5
    return share == 1 and points.numbers != totals.numbers and sum(map(bool, points.numbers)) > 1


def _is_like(pairs: Sequence[Pair], points: TableColumn, totals: TableColumn) -> bool:
    """Somebody who has hardly scored has a total that proves nothing by itself."""
    headings = {
        total.heading.replace(own.heading, points.heading)
        for own, total in pairs
        if own.heading in total.heading
    }
    return not totals.chosen and totals.heading in headings and _follows(points, totals, True) == 1
