"""Storing a round, and listing the history, with 10,000 matches stored."""

from collections.abc import Callable
from pathlib import Path

from tinydb import TinyDB

from benchmarks.deals import filled_folder, history, long_match, play_long_match, scratch_folder
from benchmarks.harness import Trial, compare, interleave, report, timed
from scorekeeper.history.documents import encode
from scorekeeper.history.store import Store, open_store
from scorekeeper.rules.scoring import add_round

ROUND = [12, 0, 31, 7, 18, 9, 22, 4, 15, 20]


def storing_a_round(store: Store, match_id: str, then: Callable[[], object] = tuple) -> Trial:
    """Round 17 of ten players, which is undone off the clock."""

    def work() -> None:
        store.change(match_id, lambda match: add_round(match, ROUND))
        then()

    def take_back() -> None:
        if store.stored(match_id).can_undo:
            store.undo(match_id)
        then()

    return timed(work, take_back)


def stock_tinydb(file: Path) -> Trial:
    """The same documents in one file, with the default storage."""
    document = encode(long_match())
    with TinyDB(file) as database:
        database.insert_multiple(map(encode, history(10_000)))
        key = database.insert(document)

    def work() -> None:
        with TinyDB(file) as database:
            database.update({"rounds": [*document["rounds"], ROUND]}, doc_ids=[key])

    return timed(work)


def run() -> None:
    large, small = open_store(filled_folder(10_000)), open_store(filled_folder(100))
    tables = [(store, play_long_match(store).id) for store in (large, small)]
    stock = stock_tinydb(scratch_folder() / "stock.json")
    # As in the app, where Home has listed the history before the first round.
    large.summaries()
    small.summaries()
    ours, few = (storing_a_round(*table) for table in tables)
    name = "Storing a round, 10,000 matches stored"
    compare(name, ours, few, against="100 matches", goal=1.5, repeats=101)
    compare(name, ours, stock, against="stock single-file TinyDB", goal=0.01, repeats=15)
    listing = [storing_a_round(store, match_id, store.summaries) for store, match_id in tables]
    name = "Storing a round and listing the history again, 10,000 matches"
    compare(name, *listing, against="100 matches", goal=None, repeats=31)
    starts = [timed(lambda n=n: open_store(filled_folder(n)).summaries()) for n in (10_000, 100)]
    name = "Listing the history after a start, 10,000 matches"
    report(name, *interleave(*starts, repeats=7), against="100 matches", goal=None)
    for store, match_id in tables:
        store.delete(match_id)
