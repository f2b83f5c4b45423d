"""A row that is rewritten in a table that we have is asked about, however much has changed."""

import pytest

from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.games.catalog import find_game
from tests.files import load

HEAD, FIRST, SECOND = "Date,Mia,Tom\n", "2026-12-01,10,4\n", "2026-12-02,10,7\n"


def take(store, rows, choice="ask"):
    return load(store, HEAD + rows, Choices(choice), game=find_game("highest"), finals=True)


def plays(store):
    rows = ((s.date[:10], {line.name: line.total for line in s.lines}) for s in store.summaries())
    return sorted(f"{day},{totals['Mia']},{totals['Tom']}\n" for day, totals in rows)


@pytest.mark.parametrize("choice", ["ask", "mine", "theirs", "both"])
@pytest.mark.parametrize("row", ["2026-12-02,10,8\n", "2026-12-02,7,10\n", "2026-12-03,10,7\n"])
def test_one_score_of_two_a_swap_or_another_date_is_asked_about_once(store, row, choice):
    take(store, FIRST + SECOND)
    assert [each.sure for each in take(store, FIRST + row, choice).conflicts] == [False]
    kept = {"theirs": [row], "both": [SECOND, row]}.get(choice, [SECOND])
    assert plays(store) == sorted([FIRST, *kept])
    assert len(take(store, FIRST + row).conflicts) == (choice == "ask")


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param(FIRST + SECOND + "2026-12-02,10,8\n", id="grown"),
        pytest.param(SECOND + "2026-12-09,10,4\n", id="without its oldest rows"),
        pytest.param("2026-12-02,10,8\n", id="another table"),
        pytest.param(FIRST + "2026-12-09,3,8\n", id="nothing alike"),
    ],
)
def test_other_new_rows_are_other_plays(store, rows):
    take(store, FIRST + SECOND)
    assert (take(store, rows).conflicts, len(store.summaries())) == ([], 3)


@pytest.mark.parametrize("choice", ["mine", "theirs"])
def test_two_rows_that_were_taken_for_one_play_are_two_once_a_table_has_both(store, choice):
    other = "2026-12-02,10,8\n"
    take(store, FIRST + SECOND)
    take(store, FIRST + other, choice)
    for _again in range(2):
        assert take(store, FIRST + SECOND + other).conflicts == []
        assert plays(store) == [FIRST, SECOND, other]
