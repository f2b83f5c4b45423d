"""What Home, History and the statistics ask of the store, with 2,000 matches beside 100.

"Once open" is each further draw of a screen while nothing is being saved. "The first time" starts
from a newly opened store: it checks every file's stamp, loads the index, and adds up and rates
every match. Imports of Python modules are left out, and the files are in the system's cache.
"""

from random import Random

from benchmarks.harness import Trial, compare, timed
from scorekeeper.history.standings.ladders import night_ladder
from scorekeeper.history.standings.periods import statistics
from scorekeeper.history.store import Store, open_store
from scorekeeper.ranking.nights import latest_night
from tests.deals import NAMES, filled_folder, simulated_match

SIZES = (2_000, 100)


def draw(store: Store) -> None:
    store.summaries()
    store.health.problems()
    statistics(store, "take5")
    night_ladder(store, latest_night(store.summaries()))


def run() -> None:
    stores = [open_store(filled_folder(count)) for count in SIZES]
    random, added = Random(0), []

    def after_a_match(store: Store) -> Trial:
        def play() -> None:
            added.append((store, store.start(simulated_match(NAMES[:5], random)).id))

        return timed(lambda: draw(store), play)

    first = [timed(lambda n=n: draw(open_store(filled_folder(n)))) for n in SIZES]
    again = [timed(lambda store=store: draw(store)) for store in stores]
    for when, trials, goal, repeats in (
        ("the first time", first, None, 5),
        ("once open", again, 1.5, 101),
        ("after one more match", map(after_a_match, stores), None, 7),
    ):
        name = f"Lists and statistics {when}, 2,000 matches"
        compare(name, *trials, against="100 matches", goal=goal, repeats=repeats)
    for store, match_id in added:
        store.delete(match_id)
