"""Storing a round and a typed digit with 10,000 matches stored."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from itertools import cycle

from benchmarks.harness import Trial, compare, interleave, report, timed
from scorekeeper.history.documents import to_json
from scorekeeper.history.match_file import UNDO_DEPTH, file_name
from scorekeeper.history.store import Store, open_store
from scorekeeper.match.given import add_round
from scorekeeper.match.scoring import correct_boxes, keep_input
from scorekeeper.match.values import Score
from tests.deals import filled_folder, play_long_match, scratch_folder

SIZES = (10_000, 100)
ROUND = [12, 0, 31, 7, 18, 9, 22, 4, 15, 20]


def storing_a_round(store: Store, match_id: str, then: Callable[[], object] = tuple) -> Trial:
    """Round 17 of ten players, which is undone off the clock."""

    def work() -> None:
        store.change(match_id, lambda match: add_round(match, ROUND))
        then()

    def take_back() -> None:
        if len(store.load(match_id).rounds) > 16:
            store.undo(match_id)
        then()

    return timed(work, take_back)


def storing_in_sqlite(database: sqlite3.Connection, store: Store, match_id: str) -> Trial:
    """The same files as rows. A round is read, added with its undo step, and synced to the disk.

    SQLite's side checks nothing, so it is the least that a store built on it could cost.
    """
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE matches (id TEXT PRIMARY KEY, document BLOB)")
    with database:
        rows = ((each.id, store.folder.read(file_name(each.id))) for each in store.summaries())
        database.executemany("INSERT INTO matches VALUES (?, ?)", rows)
    before = store.folder.read(file_name(match_id))
    update = "UPDATE matches SET document = ? WHERE id = ?"

    def work() -> None:
        with database:
            database.execute("BEGIN IMMEDIATE")
            found = database.execute("SELECT document FROM matches WHERE id = ?", [match_id])
            tables = json.loads(found.fetchone()[0])
            match = tables["match"]["1"]
            tables["undo"]["17"] = {"rounds": match["rounds"], "draft": match["draft"]}
            match["rounds"] = [*match["rounds"], ROUND]
            database.execute(update, [to_json(tables), match_id])

    def take_back() -> None:
        with database:
            database.execute(update, [before, match_id])

    return timed(work, take_back)


def storing_a_digit(store: Store, match_id: str) -> Trial:
    """A key in round 17, with every undo step in use, and the read that the screen then makes."""
    for points in range(UNDO_DEPTH):
        store.change(match_id, lambda m, p=points: correct_boxes(m, 1, {0: Score(p)}))
    digits = cycle("123")

    def work() -> None:
        store.change(match_id, lambda m: keep_input(m, m.draft.serial, 0, next(digits), None))
        store.stored(match_id)

    return timed(work)


def run() -> None:
    large, small = (open_store(filled_folder(count)) for count in SIZES)
    tables = [(store, play_long_match(store).id) for store in (large, small)]
    with closing(sqlite3.connect(scratch_folder() / "matches.db")) as database:
        trials = [storing_a_round(*table) for table in tables]
        ours, few, sqlite = interleave(
            *trials, storing_in_sqlite(database, *tables[0]), repeats=101
        )
    name = "Storing a round, 10,000 matches stored"
    report(name, ours, few, against="100 matches", goal=1.5)
    report(name, ours, sqlite, against="SQLite with the same documents", goal=None)
    listing = [storing_a_round(store, match_id, store.summaries) for store, match_id in tables]
    name = "Storing a round and listing the history again, 10,000 matches"
    compare(name, *listing, against="100 matches", goal=None, repeats=15)
    digits = [storing_a_digit(store, play_long_match(store).id) for store in (large, small)]
    name = "Storing a typed digit, 10,000 matches stored"
    compare(name, *digits, against="100 matches", goal=1.5, repeats=101)
    for store in (large, small):
        for summary in store.summaries():
            if not summary.finished:
                store.delete(summary.id)
