"""Ten times the plays may cost eleven times the time and memory.

The goal is for 2,000 and 20,000 plays, which SCOREKEEPER_LONG=1 compares. Each trial has a process
of its own, and its memory is that process's peak less what it held before, as Linux counts it.
"""

import ctypes
import os
import re
import shutil
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from benchmarks.harness import report
from scorekeeper.exchange.exporting import Format, export
from scorekeeper.exchange.importing import apply_import, plan_import
from scorekeeper.history.standings.periods import statistics
from scorekeeper.history.store import open_store
from scorekeeper.ranking.seasons import Season
from tests.deals import filled_folder, scratch_folder

LONG = os.environ.get("SCOREKEEPER_LONG") == "1"
LARGE, SMALL = (20_000, 2_000) if LONG else (2_000, 200)
# Work on so few plays comes first, so that importing modules is no part of either figure.
FEW = 10
FORMATS: tuple[Format, ...] = ("backup", "csv", "xlsx", "bgsplay")


class History(NamedTuple):
    """A data folder with so many `plays`, and a folder for its exports and their imports."""

    plays: int
    data: Path
    files: Path


Work = Callable[[History], object]


def list_history(history: History) -> None:
    assert len(open_store(history.data).summaries()) == history.plays


def count_up(history: History) -> None:
    statistics(open_store(history.data), "take5")


def rank(history: History) -> None:
    Season().ladder(open_store(history.data).summaries())


def write(form: Format, history: History) -> None:
    (history.files / form).write_bytes(export(open_store(history.data), form).content)


def take_in(form: Format, history: History) -> None:
    store, content = open_store(history.files / "imported"), (history.files / form).read_bytes()
    list(apply_import(store, plan_import(store, form, content)))
    assert len(store.summaries()) == history.plays


def _memory(figure: str) -> int:
    """`resource` would not do: a process inherits its parent's peak there."""
    [kilobytes] = re.findall(rf"{figure}:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) * 1024


def _cost(work: Work, few: History, history: History) -> tuple[float, int]:
    work(few)
    # The heap keeps a megabyte that is free by now, and the work would get it uncounted.
    ctypes.CDLL(None).malloc_trim(0)
    before, began = _memory("VmRSS"), perf_counter()
    work(history)
    return perf_counter() - began, _memory("VmHWM") - before


def trial(work: Work, few: History, history: History) -> tuple[float, int]:
    """The seconds and the bytes that the work takes in a fresh process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        cost = process.submit(_cost, work, few, history).result()
    for each in (few, history):
        shutil.rmtree(each.files / "imported", ignore_errors=True)
    # Or the next trial would wait for the disk on behalf of this one.
    os.sync()
    return cost


def measure(name: str, work: Work, histories: list[History], repeats: int) -> None:
    """The small history goes before and after each turn of the large one."""
    few, small, large = histories
    costs: dict[int, list[tuple[float, int]]] = {SMALL: [], LARGE: []}
    for history in [small, *[large, small] * repeats]:
        costs[history.plays].append(trial(work, few, history))
    for at, (what, unit) in enumerate((("time", "s"), ("memory", "B"))):
        report(
            f"{name}, {LARGE:,} plays: {what}",
            *([cost[at] for cost in costs[plays]] for plays in (LARGE, SMALL)),
            against=f"{SMALL:,} plays",
            # A few hundred plays fit into memory that the process has already.
            goal=11 if LONG or what == "time" else None,
            unit=unit,
        )


def run() -> None:
    histories = [History(n, filled_folder(n), scratch_folder()) for n in (FEW, SMALL, LARGE)]
    measure("Listing the history after a start", list_history, histories, 5)
    measure("Statistics", count_up, histories, 5)
    measure("All-time standings", rank, histories, 5)
    for form in FORMATS:
        measure(f"Export as {form}", partial(write, form), histories, 3)
        measure(f"Import of our {form}", partial(take_in, form), histories, 2)
