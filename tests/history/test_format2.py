"""Files written by format version 2 must open for ever. Never write format2/ anew."""

import shutil
from pathlib import Path

import pytest

from scorekeeper.exchange.automatic_backups import dated_backups
from scorekeeper.exchange.importing import plan_going_back, plan_import
from scorekeeper.games.deck import Pile
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.games.fields import Bonus, Field
from scorekeeper.games.parts import Card, Part
from scorekeeper.games.templates import multiple_of
from scorekeeper.history.copies import MATCH
from scorekeeper.history.settings import Settings
from scorekeeper.history.store import open_store
from scorekeeper.history.tournaments.reading import room_state
from scorekeeper.match.points import entered
from scorekeeper.match.values import CatchUp, Deal, Draft, Score, SheetRow
from scorekeeper.tournaments.room import Plan
from tests.exchange.merging.devices import correct, everything, names
from tests.files import load
from tests.history.browser_storage import left_by_a_release

FIXTURE = Path(__file__).parent / "format2"
BACKUP = (FIXTURE / "backup.json").read_bytes()
SPADES = [("Robert", 150), ("Di", 150), ("Ann", 71), ("Cy", 71)]


@pytest.fixture
def copied(tmp_path):
    return open_store(shutil.copytree(FIXTURE / "data", tmp_path / "copy"))


@pytest.fixture
def in_browser():
    return left_by_a_release(FIXTURE)


@pytest.fixture
def restored(store):
    assert load(store, BACKUP).warnings == []
    return store


@pytest.fixture(params=["copied", "in_browser", "restored"])
def opened(request):
    return request.getfixturevalue(request.param)


def totals(summary):
    return [(line.name, line.total) for line in summary.lines]


def test_the_matches_have_their_totals_and_winners(opened):
    assert [(each.winners, totals(each)) for each in reversed(opened.summaries())] == [
        ([], [("Ida", 3), ("Omar", 34)]),
        ([], [("Ann", 17), ("Robert", 19), ("Léa", 25)]),
        ([], SPADES),
        (["Ann"], [("Ann", 0), ("Di", 30)]),
        (["Ann"], [("Ann", 28), ("Robert", 20)]),
        ([], [("Cy", 10), ("Robert", 45)]),
        (["Ann", "Cy"], [("Ann", 13.5), ("Cy", 13.5), ("Guest", 9)]),
        (["Robert", "Di"], [("Robert", None), ("Di", None)]),
        (["Cy"], [("Cy", 9), ("Di", 14), ("Ida", 20)]),
        (["Ann"], [("Ann", 2), ("Robert", 5)]),
    ]


def test_the_matches_keep_what_was_entered(opened):
    take5, spades, phases = map(opened.load, ("take5", "spades", "phases"))
    assert (take5.seats[2].catch_ups, take5.deal) == ((CatchUp(2, 5),), Deal(2, 1))
    put_aside = Draft(3, {0: Score(8, (55, 1))}, {2: "3+5"}, {1: Pile((10,), (2,), "4")})
    assert take5.draft == Draft(2, following=put_aside)
    assert [seat.name for seat in spades.seats] == ["Ann & Cy", "Robert & Di"]
    assert spades.rounds[0][1].entered == {"bid.1": 0, "tricks.1": 0, "bid.2": 5, "tricks.2": 5}
    assert spades.draft == Draft(1, {0: entered({"bid.1": 2, "bid.2": 4})})
    assert (phases.game.end.phases, phases.minutes, phases.rounds[0][1].cards) == (10, 35, (1, 4))
    assert opened.load("counter").rounds[0][0] == Score(35, (1, 1, 2, 2))


def test_the_results_keep_their_teams_and_sheets(opened):
    result = opened.load("teams-result")
    assert [(s.name, s.anonymous) for s in result.seats] == [("Ann & Cy", False), ("Guest", True)]
    assert result.logged.sheet == (SheetRow("Birds", ("13.5", "13.5", "9"), "1"),)
    assert (result.minutes, result.place, result.note) == (50, "Chez Léa", "Close")
    assert opened.load("together").logged.cooperative


def test_the_own_games_keep_their_categories_counters_and_former_names(opened):
    categories = (
        Field("birds", "Birds", high=99),
        Field("eggs", "Eggs", values=(0, 1, 2), points=(0, 3, 10)),
        Field("nests", "Nests", optional=True, worth="worth if eggs else 0"),
        Field("debts", "Debts", low=-20),
        Field("goal", "Goal", high=1, optional=True, flag=True),
    )
    aviary, jokers = opened.own_games()
    flock = Bonus("Flock", ("birds", "eggs"), 20, 5)
    sheet = Part(kind="sheet", fields=categories, bonuses=(flock,), in_turns=True)
    assert aviary == Game(
        "aviary", "Aviary", True, EndRule(rounds=1), min_score=-9999, min_players=1, parts=(sheet,)
    )
    assert (jokers.name, jokers.highest_wins, jokers.start) == ("Wild jokers", False, 10)
    assert (jokers.end, jokers.main.checks) == (EndRule(100, reach=True), (multiple_of(5),))
    assert [(each.own, each.others) for each in jokers.main.shortcuts] == [("0", "50")]
    assert jokers.counter.cards == (Card("Low", 5), Card("Joker", 25, most=2, once=True))
    assert opened.copy_of("counter").record.game.name == "Jokers"
    assert opened.load("counter").game.name == "Wild jokers"


def test_the_players_keep_their_changes_and_an_alias_can_be_split_off(opened):
    roster = opened.roster()
    assert names(opened) == ["Ann", "Cy", "Di", "Ida", "Léa", "Omar", "Robert"]
    assert (roster.named("Cy").colour, roster.named("Léa").archived) == (9, True)
    [annie] = roster.aliases()[roster.named("Ann").id]
    with opened.players.edit() as players:
        players.split(annie.id)
    assert [seat.name for seat in opened.load("phases").seats] == ["Annie", "Di"]


def test_the_night_the_season_and_the_settings_are_there(opened):
    assert opened.calendar.name_of("2026-03-01") == "Opening night"
    [season] = opened.calendar.seasons()
    assert (season.name, season.first, season.last) == ("Spring", "2026-03-01", "2026-05-31")
    assert (season.games, season.best, season.min_nights) == (("lowest", "phase10"), 3, 1)
    assert season.points == (10, 7.5, 5)
    assert opened.settings() == Settings(
        "dark", "a4", "nl", 125, EndRule(33), True, "2026-03-08",
        "https://friends.example/scorekeeper/",
    )  # fmt: skip


def test_the_tournament_and_the_room_stand_where_they_stood(opened):
    cup, room = opened.rooms.all()
    assert (cup.name, cup.day, cup.table_name(0)) == ("Spring cup", "2026-03-08", "Kitchen")
    assert cup.plan == Plan(1, "standing", 2, (3, 1.5, 0))
    assert [entrant.name for entrant in cup.entrants if entrant.out] == ["Ida"]
    state = room_state(opened, cup.id)
    assert {row.entrant.name: row.points for row in state.standings} == {
        "Ann": 3,
        "Cy": 3,
        "Robert": 1.5,
        "Di": 1.5,
        "Ida": 0,
    }
    assert state.in_final
    assert state.basis == cup.stages[-1].basis
    assert (room.plan, room.closed, room.usual_end) == (None, True, True)
    assert [len(table.players) for table in room.stages[0].tables] == [2, 2]


@pytest.mark.parametrize("source", ["copied", "in_browser"])
def test_a_folder_and_a_browser_keep_what_no_backup_holds(source, request):
    copied = request.getfixturevalue(source)
    assert ["players was lost" in problem for problem in copied.health.problems()] == [True]
    assert copied.unsaved.pile() == Pile((55,), (3,), "1")
    assert copied.redo("take5") == "Redone: round 3 saved"
    assert copied.load("take5").draft.typed == {2: "3+5"}
    assert (copied.trash.knows("gone"), copied.trash.is_gone("gone")) == (True, True)
    [deleted] = copied.trash.listing()
    assert (deleted.copy.record.id, bool(deleted.when)) == ("deleted", True)
    copied.restore("deleted")
    assert copied.undo("deleted") == "Undone: round 1 saved"


def test_the_folder_keeps_its_automatic_backup(copied):
    [daily] = dated_backups(copied)
    plan = plan_going_back(copied, daily.file_name)
    assert ([each.id for each in plan.contents.records], plan.warnings) == (["untouched"], [])


def test_the_trails_still_tell_which_copy_is_newer(copied, restored):
    assert everything(copied) == everything(restored)
    # This one was never changed, so its trail follows from its content.
    assert MATCH.version_of(copied.copy_of("untouched")).trail == {"9cfb718780e8": 0}
    for match_id in ("untouched", "take5"):
        correct(copied, match_id, 4)
    plan = plan_import(copied, "backup.json", BACKUP)
    assert (plan.size, plan.disputes) == (0, [])


def test_the_link_of_a_passed_match_opens(store):
    assert load(store, (FIXTURE / "link.txt").read_bytes()).warnings == []
    assert [totals(each) for each in store.summaries()] == [SPADES]
