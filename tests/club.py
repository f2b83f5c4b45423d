"""Half a year of a club of twenty, which meets once a week and tonight."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from random import Random

from benchmarks.deals import NAMES, simulated_match
from scorekeeper.play.ladders import tonight
from scorekeeper.rules.seasons import Season


def club_season(store, weeks=26):
    """Stores the matches and their season, and returns the season."""
    random, last, matches = Random(7), date.fromisoformat(tonight()), []
    for week in range(weeks):
        start = datetime.combine(last - timedelta(weeks=week), time(6, 1))
        present = [name for at, name in enumerate(NAMES) if random.random() > at / 23]
        for turn in range(4):
            table = random.sample(present, min(len(present), random.choice((4, 5, 6))))
            moment = (start + timedelta(seconds=turn)).isoformat()
            match = simulated_match(table, random)
            matches.append(replace(match, id=f"club{week:02}{turn}", date=moment))
    store.add_missing(matches)
    first = (last - timedelta(weeks=weeks)).isoformat()
    return store.calendar.save_season(
        Season(name="Club season", first=first, best=15, min_nights=5)
    )
