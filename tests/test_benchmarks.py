"""The benchmarks still run. Their figures mean nothing at these sizes, and are not looked at."""

from importlib import import_module
from pathlib import Path
from shutil import rmtree

import pytest

from benchmarks import harness

NAMES = {path.stem for path in Path(__file__).parents[1].glob("benchmarks/bench_*.py")}


def in_this_process(work, _few, history):
    """Stands in for the fresh process of each scaling trial."""
    work(history)
    rmtree(history.files / "imported", ignore_errors=True)
    return 1, 1


# For each that needs no browser: the constants that make it tiny, and how many figures it prints.
QUICK = {
    "bench_cli": ({}, 1),
    "bench_memory": ({"MAX_ROUNDS": 10}, 1),
    "bench_merge": ({"MATCHES": 4, "DIFFERING": 2}, 1),
    "bench_scaling": (
        {"LARGE": 4, "SMALL": 2, "FEW": 1, "LONG": True, "trial": in_this_process},
        22,
    ),
    "bench_sheet": ({}, 2),
    "bench_standings": ({"SIZES": (81, 80)}, 2),
    "bench_stats": ({"SIZES": (6, 3)}, 3),
    "bench_store": ({"SIZES": (7, 5), "UNDO_DEPTH": 2}, 4),
    "bench_tables": ({"SIZES": ((12, 3), (8, 2))}, 4),
}


@pytest.mark.parametrize("name", QUICK)
def test_a_benchmark_runs_and_prints_its_figures(name, monkeypatch, capsys):
    module, (constants, figures) = import_module(f"benchmarks.{name}"), QUICK[name]
    for constant, value in constants.items():
        monkeypatch.setattr(module, constant, value)

    def once(*trials, **_turns):
        return [[trial()] for trial in trials]

    monkeypatch.setattr(harness, "interleave", once)
    monkeypatch.setattr(module, "interleave", once, raising=False)
    monkeypatch.setattr(harness, "missed", [])
    module.run()
    assert capsys.readouterr().out.count("goal") == figures


@pytest.mark.parametrize("name", sorted(NAMES - set(QUICK)))
def test_a_slow_benchmark_still_finds_what_it_imports(name):
    assert callable(import_module(f"benchmarks.{name}").run)


def test_a_goal_is_missed_by_the_ratio_of_the_medians(monkeypatch):
    monkeypatch.setattr(harness, "missed", [])
    for name, goal in (("loose", 2), ("tight", 1.9)):
        assert harness.report(name, [1, 4, 90], [2, 2, 3], against="less", goal=goal) == 2
    assert harness.missed == ["tight"]
