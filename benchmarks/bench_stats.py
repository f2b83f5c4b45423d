"""Statistics over 10,000 matches, beside `json.load` of the same files.

"The first time" starts from a newly opened store with nothing in memory, and covers checking
every file's stamp, loading the index, and adding up and rating every match. The statistics keep
nothing on disk. Without the index, every file is also read, checked and summarised, and the index
is written. Imports of Python modules are left out, and the files are in the system's cache.
"""

import json
from random import Random

from benchmarks.deals import NAMES, filled_folder, simulated_match
from benchmarks.harness import interleave, report, timed
from scorekeeper.history.stats.periods import statistics
from scorekeeper.history.storage.index import INDEX_FILE
from scorekeeper.history.store import open_store

BASELINE = "json.load of the same files"


def run() -> None:
    folder, random, added = filled_folder(10_000), Random(0), []

    def load_files() -> None:
        for path in files:
            with path.open(encoding="utf-8") as file:
                json.load(file)

    def first_time() -> None:
        statistics(open_store(folder), "take5")

    def play_one_more() -> None:
        added.append(store.start(simulated_match(NAMES[:5], random)).id)

    files, store = list(folder.glob("matches/*.json")), open_store(folder)
    base, indexed, bare, again = interleave(
        timed(load_files),
        timed(first_time),
        timed(first_time, (folder / INDEX_FILE).unlink),
        timed(lambda: statistics(store, "take5"), play_one_more),
        repeats=5,
    )
    report("Statistics the first time, index on disk", indexed, base, against=BASELINE, goal=3)
    report("Statistics the first time, no index on disk", bare, base, against=BASELINE, goal=3)
    report("Statistics after one more match", again, base, against=BASELINE, goal=0.2)
    for match_id in added:
        store.delete(match_id)
