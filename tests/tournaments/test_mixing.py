"""Mixing, and the `seating` command."""

import json

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.tournaments.mixing import mix
from tests.tournaments.evening import mixing_cost, people

LEAST = [
    *((16, 4, stages, 0) for stages in range(2, 6)),
    *((25, 5, stages, 0) for stages in (3, 6)),
    *((20, 4, stages, least) for stages, least in enumerate((4, 12, 24, 40), 2)),
    *((14, 3, stages, least) for stages, least in enumerate((5, 15, 30, 50), 2)),
    (64, 8, 9, 0),
    (81, 9, 10, 0),
    (100, 20, 5, 0),
]


@pytest.mark.parametrize(("players", "tables", "stages", "least"), LEAST)
def test_mixing_reaches_the_least_cost(players, tables, stages, least):
    for seed in range(5):
        seated = mix(people(players), tables, stages, seed)
        assert mixing_cost(seated) == least


@pytest.mark.parametrize(("players", "tables", "stages"), [(16, 4, 5), (25, 5, 6)])
def test_seating_one_stage_at_a_time_loses_nothing(players, tables, stages):
    played = []
    for left in range(stages, 0, -1):
        played.append(mix(people(players), tables, left, "room", played)[0])
    assert mixing_cost(played) == 0


def test_it_minds_earlier_stages_that_others_played():
    earlier = mix(people(18), 4, 1, seed=1)
    now = [*people(15), "Late"]
    assert mixing_cost(earlier + mix(now, 5, 1, seed=2, earlier=earlier)) == 0


@pytest.mark.parametrize(("players", "tables"), [(2, 1), (7, 3), (11, 2), (23, 6), (99, 20)])
def test_everyone_sits_once_at_tables_of_equal_size(players, tables):
    for stage in mix(people(players), tables, 4):
        sizes = [len(table) for table in stage]
        assert len(sizes) == tables
        assert sizes == sorted(sizes, reverse=True)
        assert sizes[0] - sizes[-1] <= 1
        assert sorted(name for table in stage for name in table) == sorted(people(players))


def seating(*arguments):
    return CliRunner().invoke(main, ["seating", *arguments], catch_exceptions=False)


def test_the_command_repeats_a_seed_and_stores_nothing(tmp_path):
    flags = ["--tables", "4", "--stages", "5", "--json", "--data-dir", str(tmp_path / "data")]
    first, again, other = (seating(*people(16), *flags, "--seed", n).stdout for n in "112")
    assert first == again != other
    assert [[len(table) for table in stage] for stage in json.loads(first)] == [[4] * 4] * 5
    assert mixing_cost(json.loads(first)) == 0
    assert not (tmp_path / "data").exists()


def test_the_command_prints_one_stage_with_names_as_plain_text():
    stage, table = seating("Léa\x1b", " Bo ", "--tables", "1").stdout.splitlines()
    assert stage == "Stage 1"
    assert table in ("  Table 1: Léa, Bo", "  Table 1: Bo, Léa")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([*people(5), "--tables", "3"], "Too few players (5) to fill the tables (3)"),
        (["Ann", "Bo", "ann", "--tables", "1"], "Ann is listed twice"),
        (["Ann", " ", "--tables", "1"], "A name cannot be empty"),
        ([*people(101), "--tables", "20"], "at most 100 players"),
        ([*people(50), "--tables", "21"], "from 1 to 20 tables, not 21"),
        ([*people(4), "--tables", "0"], "from 1 to 20 tables, not 0"),
        ([*people(4), "--tables", "2", "--stages", "0"], "stages must be from 1 to 20"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, cause):
    result = seating(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
