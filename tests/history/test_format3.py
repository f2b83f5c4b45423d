"""Files written by format version 3 must open for ever. Never write format3/ anew."""

import shutil
from pathlib import Path

import pytest

from scorekeeper.exchange.automatic_backups import dated_backups
from scorekeeper.exchange.importing import plan_going_back
from scorekeeper.games.deck import Pile
from scorekeeper.history.live.writer import AsyncStore
from scorekeeper.history.own_games import split_game
from scorekeeper.history.settings import Settings
from scorekeeper.history.store import open_store
from scorekeeper.match.entry.targets import Correction
from scorekeeper.match.setup import PlaySetup
from scorekeeper.match.values import Deal, Score, SheetRow
from scorekeeper.tournaments.room import Plan
from tests.exchange.merging.devices import everything, names
from tests.files import bgstats, load
from tests.history.browser_storage import left_by_a_release
from tests.match.entry.screens import Screen, on_a_loop

FIXTURE = Path(__file__).parent / "format3"
BACKUP = (FIXTURE / "backup.json").read_bytes()
# Of a second device, before the first deleted two matches and renamed a player.
EARLIER = (FIXTURE / "earlier.json").read_bytes()
BEFORE_THE_NIGHT = [
    ("Take 5", ["Ann"], [("Ann", 9), ("Robert", 22), ("Cy", 30)]),
    ("Any game (highest wins)", ["Ida"], [("Ida", 7), ("Omar", 2)]),
    ("Take 5", [], [("Ida", 3), ("Omar", 34)]),
]
NIGHT = [
    ("Take 5", [], [("Ann", 13), ("Robert", 20), ("Di", 32), ("Cy", 35)]),
    ("Farkle", [], [("Ann", 650), ("Di", 550)]),
    ("Carcassonne", ["Ann"], [("Ann", 22), ("Robert", 20)]),
    ("Hearts", [], [("Ann", 6), ("Cy", 6), ("Robert", 20), ("Di", 20)]),
    ("Aviary", ["Di"], [("Di", 17), ("Cy", 17)]),
    ("Skyjo", ["Ann", "Cy"], [("Ann", 13.5), ("Cy", 13.5), ("Guest", 9)]),
]


@pytest.fixture
def copied(tmp_path_factory):
    return open_store(shutil.copytree(FIXTURE / "data", tmp_path_factory.mktemp("format3") / "a"))


@pytest.fixture
def restored(store):
    assert load(store, BACKUP).warnings == []
    return store


@pytest.fixture
def in_browser():
    return left_by_a_release(FIXTURE)


@pytest.fixture(params=["copied", "in_browser", "restored"])
def opened(request):
    return request.getfixturevalue(request.param)


def results(store):
    return [
        (each.game_name, each.winners, [(line.name, line.total) for line in each.lines])
        for each in reversed(store.summaries())
    ]


def test_the_matches_have_their_results_and_what_was_entered(opened):
    assert (results(opened), opened.health.problems()) == (BEFORE_THE_NIGHT + NIGHT, [])
    rounds, tally, teams, sheet = map(opened.load, ("rounds", "tally", "teams", "sheet"))
    assert (rounds.seats[2].left, rounds.seats[3].start, rounds.deal) == (True, 20, Deal(2, 1))
    assert rounds.draft.scores == {0: Score(8, (55, 1))}
    assert (tally.closing, tally.rounds[3][0].entered["farms"]) == (3, 9)
    assert PlaySetup.of(tally) == PlaySetup("Winter", ("River", "Inns"), ("Red", "Blue"))
    assert (teams.game.chosen, teams.place, teams.note) == ({"moon": "self"}, "Pub", "Close")
    assert sheet.ending.playoffs == ({0: 1, 1: 4},)
    assert opened.load("result").logged.sheet == (SheetRow("Birds", ("13.5", "9", "13.5")),)


def test_the_players_and_the_games_keep_their_names_and_merges(opened):
    roster = opened.roster()
    assert names(opened) == ["Ann", "Cy", "Di", "Ida", "Omar", "Robert"]
    assert roster.once_named("Bob") == [roster.named("Robert")]
    assert [each.name for each in roster.aliases()[roster.named("Ann").id]] == ["Annie"]
    assert roster.named("Omar").archived
    split_game(opened, "dice")
    assert sorted(game.name for game in opened.own_games()) == ["Aviary", "Dice"]


def test_the_night_the_season_the_room_and_the_settings_are_there(opened):
    [season], [room] = opened.calendar.seasons(), opened.rooms.all()
    assert opened.calendar.name_of("2026-03-01") == "Opening night"
    assert (season.name, season.points, season.places) == ("Spring", (10, 7.5), ("Pub",))
    assert [each.name for each in season.members] == ["Ann", "Cy"]
    assert (room.name, room.plan) == ("Spring cup", Plan(2, "standing", 2))
    assert opened.settings() == Settings("dark", "a4", text_size=125)


def test_what_was_imported_deleted_or_decided_stays_so(opened):
    earlier = load(opened, EARLIER)
    assert (earlier.size, earlier.disputes) == (0, [])
    assert sorted(each.id for each in earlier.deleted) == ["deleted", "gone"]
    log = bgstats({"scores": ["9*", "22", "30"], "playDate": "2026-02-01 20:00:00"})
    assert load(opened, log).already_there == 1


def test_its_deletions_and_changes_reach_a_device_that_is_behind(store, copied):
    load(store, EARLIER)
    plan = load(store, BACKUP)
    assert (sorted(each.id for each in plan.removed), plan.conflicts) == (["deleted", "gone"], [])
    assert everything(store) == everything(copied)


def test_the_folder_keeps_what_no_backup_holds(copied):
    lists = copied.catalog.stored, copied.calendar.stored_seasons, copied.rooms.stored
    titles = [each.kind.title(gone.copy.record) for each in lists for gone in each.deleted()]
    assert titles == ["Old", "Winter", "Trial"]
    deleted, gave_way = copied.trash.listing()
    assert (deleted.id, copied.trash.is_gone("gone")) == ("deleted", True)
    assert (gave_way.instead_of, gave_way.copy.record.place) == ("teams", "Club")
    assert copied.unsaved.pile() == Pile((55,), (3,), "1")
    copied.undo("turns")
    assert ("Farkle", [], [("Ann", 600), ("Di", 550)]) in results(copied)
    assert load(copied, "Date,Ida,Omar\n2026-02-08,7,2\n").contents.book.recalled
    [daily] = dated_backups(copied)
    assert plan_going_back(copied, daily.file_name).ids == ["untouched"]


@on_a_loop
async def test_the_browser_keeps_a_half_typed_correction(in_browser):
    screen = Screen(AsyncStore(in_browser), "rounds")
    assert screen.open(Correction.of(screen.followed.match, 1, 0), "fix-1-0").shown == ["21"]


def test_the_link_of_a_night_opens(store):
    assert load(store, (FIXTURE / "link.txt").read_bytes()).warnings == []
    assert (results(store), store.calendar.name_of("2026-03-01")) == (NIGHT, "Opening night")
