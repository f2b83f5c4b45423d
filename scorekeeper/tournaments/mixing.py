"""Seating people over several stages so that they meet each other as evenly as can be.

A pair that meets m times costs m(m-1)/2, which is 1 for every two stages in which it meets. So the
cost is a sum over pairs of stages, and a swap is priced by counting who shares a table in both.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb, exp
from random import Random

from scorekeeper.tournaments.tables import table_sizes

Seating = list[list[str]]
"""The players at each table of one stage."""

# Counted in steps and not in seconds, so that a seed gives the same seating on any machine.
_STEPS = 600_000
_HOT, _COLD = 0.3, 0.1
# For a field of p**n elements: p, and the digits of x**n, lowest first.
_FIELDS = {4: (2, (1, 1)), 8: (2, (1, 1, 0)), 9: (3, (2, 0)), 16: (2, (1, 1, 0, 0))}


def mix(
    players: Iterable[str],
    tables: int,
    stages: int,
    seed: int | str = 0,
    earlier: Sequence[Sequence[Sequence[str]]] = (),
) -> list[Seating]:
    """The next `stages`, after those that were played `earlier`, by anyone at any tables."""
    random, order = Random(seed), sorted(players)
    random.shuffle(order)
    played = [_table_numbers(order, stage) for stage in earlier]
    coming = [_pattern(len(order), tables, len(played) + each) for each in range(stages)]
    return [
        [
            [player for player, at in zip(order, stage, strict=True) if at == table]
            for table, _size in Counter(sorted(stage)).most_common()
        ]
        for stage in _improved(played, coming, tables, random)
    ]


def _table_numbers(players: Sequence[str], stage: Sequence[Sequence[str]]) -> list[int]:
    """Whoever missed the stage met nobody, as if at a table of their own."""
    at = {player: number for number, table in enumerate(stage) for player in table}
    return [at.get(player, len(stage) + own) for own, player in enumerate(players)]


def _pattern(players: int, tables: int, stage: int) -> list[int]:
    """Each player's table, along parallel lines through a grid: a new slope for each stage.

    Where the number of tables is a prime power, two such lines cross only once. That gives the
    perfect seatings, such as 25 players over 6 stages, which no search would find.
    """
    slope = stage % (tables + 1)
    if slope == tables:
        return [at for at, size in enumerate(table_sizes(players, tables)) for _seat in range(size)]
    return [_line(slope, at // tables % tables, at % tables, tables) for at in range(players)]


def _line(slope: int, row: int, column: int, size: int) -> int:
    """`slope * row + column` in the field of this size, or else modulo it."""
    base, overflow = _FIELDS.get(size, (size, (0,)))

    def digits(number: int) -> list[int]:
        return [number // base**place % base for place in range(len(overflow))]

    total, term = digits(column), digits(row)
    for factor in digits(slope):
        total = [(a + factor * b) % base for a, b in zip(total, term, strict=True)]
        term = [(a + term[-1] * b) % base for a, b in zip([0, *term[:-1]], overflow, strict=True)]
    return sum(digit * base**place for place, digit in enumerate(total))


def _avoidable(stage: list[int], other: list[int], tables: int) -> int:
    """The pairs that meet in both, beyond those left if each of `other`'s tables is spread out."""
    meet = sum(comb(count, 2) for count in Counter(zip(stage, other, strict=True)).values())
    spread = (table_sizes(size, tables) for size in Counter(other).values())
    return meet - sum(comb(count, 2) for counts in spread for count in counts)


def _improved(
    played: list[list[int]], coming: list[list[int]], tables: int, random: Random
) -> list[list[int]]:
    """Simulated annealing by swaps, which ends early once nothing is left to gain."""
    stages, players = [*coming, *played], len(coming[0])
    # For each stage and each other one: how many sit at this table there, and at that one here.
    shared: list[list[tuple[list[int], list[list[int]], list[list[int]]]]] = [[] for _s in stages]
    excess = 0
    for one, two in combinations(range(len(stages)), 2):
        if one < len(coming):
            here, there = stages[one], stages[two]
            counts = [[0] * tables for _table in range(max(there) + 1)]
            for own, other in zip(here, there, strict=True):
                counts[other][own] += 1
            mirror = [list(column) for column in zip(*counts, strict=True)]
            shared[one].append((there, counts, mirror))
            shared[two].append((here, mirror, counts))
            excess += _avoidable(here, there, tables)

    best, least = [list(stage) for stage in coming], excess
    steps, chance = _STEPS // max(4, len(stages) - 1), random.random
    for step in range(steps):
        if not least:
            break
        number, a, b = step % len(coming), int(chance() * players), int(chance() * players)
        stage = stages[number]
        if (from_a := stage[a]) == (from_b := stage[b]):
            continue
        rise = 0
        for there, counts, _mirror in shared[number]:
            if (with_a := counts[there[a]]) is not (with_b := counts[there[b]]):
                rise += with_a[from_b] - with_a[from_a] + with_b[from_a] - with_b[from_b] + 2
        if rise > 0 and chance() > exp(-rise / (_HOT + (_COLD - _HOT) * step / steps)):
            continue
        for there, counts, mirror in shared[number]:
            for at, old, new in ((there[a], from_a, from_b), (there[b], from_b, from_a)):
                mirror[old][at] = counts[at][old] = counts[at][old] - 1
                mirror[new][at] = counts[at][new] = counts[at][new] + 1
        stage[a], stage[b] = from_b, from_a
        if (excess := excess + rise) < least:
            best, least = [list(each) for each in coming], excess
    return best
