"""Five years of a collector's log, up to tonight: for looking and for the benchmarks.

A third of the games are co-operative or solo. A few games get most of the plays, some were logged
without scores or lengths, and the bundled ones were scored on their pads.
"""

from collections import Counter
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import product
from random import Random

from scorekeeper.games.catalog import find_game
from scorekeeper.games.definition import Game
from scorekeeper.history.standings.ladders import tonight
from scorekeeper.history.store import Store
from scorekeeper.match.given import add_round
from scorekeeper.match.logged import logged_match
from scorekeeper.match.outcome import outcome
from scorekeeper.match.seating import start_match
from scorekeeper.match.values import Logged, Match, Member
from tests.deals import NAMES
from tests.pads import played_out

_DAYS = 5 * 365
_FIRST = ("Amber", "Brass", "Coral", "Distant", "Ember", "Frozen", "Gilded", "Hollow", "Iron")
_SECOND = ("Harbour", "Orchard", "Citadel", "Caravan", "Reef", "Lantern", "Meadow", "Observatory")
_EDITIONS = ("", " Duel", ": The Card Game", " Legacy", " Junior", " II")
_LONG = ": Tales of the Drowned Kingdom (Second Edition)"
# By their rank among the most played.
_ON_A_PAD = {2: "wingspan", 4: "wizard", 7: "take5", 10: "yahtzee", 13: "farkle"}
# The most that each row of its sheet gets.
_WINGSPAN = (48, 12, 18, 20, 7, 12)
_GUESTS = [f"{name} {initial}." for initial in "BKM" for name in NAMES]


def _games(count: int, random: Random) -> list[Game]:
    """The most played first."""
    names = [f"{a} {b}{c}" for c, a, b in product((*_EDITIONS, _LONG), _FIRST, _SECOND)]
    names = [*random.sample(names[:72], 72), *random.sample(names[72:], len(names) - 72)]
    names[5] += _LONG.replace("Second", "Third")
    plain = replace(find_game("highest"), help="", min_players=1)
    return [
        find_game(_ON_A_PAD[at]) if at in _ON_A_PAD else replace(plain, id=f"g{at}", name=names[at])
        for at in range(count)
    ]


def _table(random: Random) -> list[str]:
    """The owner of the log, some of their circle, and now and then a guest."""
    circle = [name for at, name in enumerate(NAMES[1:8]) if random.random() < 0.7 / (1 + at / 2)]
    guests = random.sample(_GUESTS, random.choice((0, 0, 0, 1, 2)))
    return [NAMES[0], *(circle + guests or NAMES[1:2])][:5]


def _bid_and_tricks(cards: int, players: int, random: Random) -> list[dict[str, int]]:
    taken = Counter(random.choices(range(players), k=cards))
    misses = random.choices((0, 1, -1), (6, 1, 1), k=players)
    return [
        {"bid": min(cards, max(0, taken[seat] + miss)), "tricks": taken[seat]}
        for seat, miss in enumerate(misses)
    ]


def _on_the_pad(match: Match, random: Random) -> Match:
    players = len(match.seats)
    if match.game.id == "wingspan":
        usual = dict(zip((f.id for f in match.game.main.fields), _WINGSPAN, strict=False))
        sheets = [{row: random.randint(n // 2, n) for row, n in usual.items()} for _ in match.seats]
        return add_round(match, sheets)
    while match.game.id == "wizard" and not outcome(match):
        match = add_round(match, _bid_and_tricks(len(match.rounds) + 1, players, random))
    return played_out(match, random)


def _play(rank: int, game: Game, random: Random) -> Match:
    names = _table(random)
    if rank in _ON_A_PAD:
        return _on_the_pad(start_match(game, [*dict.fromkeys([*names, *NAMES[:3]])][:5]), random)
    if rank % 3 == 0:
        solo, won = rank % 9 == 3, random.random() < 0.65
        people = [Member(name, total=0, winner=won) for name in names[: 1 if solo else None]]
        return logged_match(game, people, Logged(True, cooperative=not solo))
    usual, scored = 20 + rank * 37 % 120, rank % 7 != 1
    totals = [round(random.gauss(usual, usual / 5)) for _name in names]
    people = [
        Member(name, total=total if scored else None, winner=total == max(totals))
        for name, total in zip(names, totals, strict=True)
    ]
    return logged_match(game, people)


def fill_collection(store: Store, plays: int = 1500, games: int = 300) -> None:
    random, today = Random(24), date.fromisoformat(tonight())
    shelf = _games(games, random)
    weights = [1 / (rank + 3) for rank in range(games)]
    ranks = [*range(games), *random.choices(range(games), weights, k=plays - games)]
    nights = [today - timedelta(random.randrange(_DAYS)) for _night in range(plays // 2)]
    records = []
    for rank in random.sample(ranks, plays):
        began = datetime.combine(random.choice(nights), time(18))
        record = replace(
            _play(rank, shelf[rank], random),
            id=f"{random.getrandbits(48):012x}",
            date=(began + timedelta(minutes=random.randrange(1, 480))).isoformat(),
            minutes=0 if random.random() < 0.2 else 20 + rank * 13 % 90 + random.randrange(20),
            place=random.choice(("", "", "Home", "The Meeple Café")),
        )
        records.append(record)
    store.catalog.add([game for rank, game in enumerate(shelf) if rank not in _ON_A_PAD])
    store.add_missing(sorted(records, key=lambda each: each.date or ""))
