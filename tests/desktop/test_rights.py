"""Changes made straight at the table, as if a guest's screen offered them."""

import asyncio

import pytest

from scorekeeper.history.errors import StorageError
from scorekeeper.history.store import open_store
from scorekeeper.platforms.desktop.sharing.invitation import Invitation, Pass
from scorekeeper.platforms.desktop.sharing.shared_match import Table
from scorekeeper.play.sharing import Turn
from scorekeeper.rules.errors import ScorekeeperError, StaleChange
from scorekeeper.rules.match import SAT_OUT, Score
from scorekeeper.rules.scoring import add_round
from scorekeeper.rules.seating import rematch
from tests.matches import match_from


@pytest.fixture
def table(tmp_path):
    store = open_store(tmp_path)
    return Table(store, Invitation(store.start(match_from("Ann Bob Cy")).id, "127.0.0.1", 1))


def seated(table, seat_id):
    guest = table.guest(Pass(f"phone {seat_id}", may_play=True))
    guest.sit(seat_id)
    return guest


def send(table, guest, seat_id, score):
    """For the first round of the match that is shared now."""
    asyncio.run(guest.send(Turn(table.match.id, 0, seat_id), score, None))


def test_a_watcher_can_neither_sit_nor_write(table):
    seated(table, 0)
    watcher = table.guest(Pass("phone 0", may_play=False))
    for change in (
        lambda: watcher.sit(1),
        watcher.stand_up,
        lambda: send(table, watcher, 0, Score(5)),
    ):
        with pytest.raises(ScorekeeperError, match="only for watching"):
            change()
    assert table.match.draft.scores == {} and len(table.invitation.seats) == 1


@pytest.mark.parametrize("seat_id", [1, 2], ids=["taken", "free"])
def test_a_guest_cannot_write_to_another_seat(table, seat_id):
    ann, _bob = seated(table, 0), seated(table, 1)
    with pytest.raises(ScorekeeperError, match="its own seat"):
        send(table, ann, seat_id, Score(5))
    assert table.match.draft.scores == {}


def test_a_taken_seat_is_refused_and_a_phone_holds_only_one(table):
    ann, bob = seated(table, 0), seated(table, 1)
    with pytest.raises(StaleChange, match="seat of Ann"):
        bob.sit(0)
    ann.sit(2)
    bob.sit(0)
    assert (ann.seat().name, bob.seat().name) == ("Cy", "Ann")


@pytest.mark.parametrize(
    "revoke",
    [
        Table.close,
        lambda table: table.set_seats({}),
        lambda table: table.put(Invitation(table.match.id, "127.0.0.1", 1)),
    ],
    ids=["stopped", "seat freed", "new code"],
)
def test_a_guest_whose_right_was_taken_away_cannot_write(table, revoke):
    ann = seated(table, 0)
    revoke(table)
    with pytest.raises(ScorekeeperError, match=r"no longer works|own seat"):
        send(table, ann, 0, Score(5))
    assert table.store.load(table.match.id).draft.scores == {}


def test_a_score_for_a_closed_round_stays_out_of_the_next(table):
    ann = seated(table, 0)
    table.store.change(table.match.id, lambda match: add_round(match, [10, 10, 10]))
    with pytest.raises(StaleChange, match="already closed"):
        send(table, ann, 0, Score(5))
    assert table.match.draft.scores == {}


def test_a_guest_cannot_write_to_another_match_of_the_same_players(table):
    ann, other = seated(table, 0), table.store.start(rematch(table.match))
    with pytest.raises(StaleChange):
        asyncio.run(ann.send(Turn(other.id, 0, 0), Score(5), None))
    assert table.store.load(other.id).draft.scores == {}


@pytest.mark.parametrize(
    ("scores", "closes"),
    [
        ([Score(5), Score(5), Score(4)], True),
        ([Score(5), Score(5), Score(3)], False),
        ([Score(50), Score(10), Score(10)], True),
        ([Score(7, (55,)), Score(7, (55,)), Score(9)], False),
        ([SAT_OUT, SAT_OUT, SAT_OUT], False),
    ],
    ids=["possible", "too few", "only unusual", "one card twice", "nobody plays"],
)
def test_the_last_score_closes_the_round_unless_it_is_impossible(table, scores, closes):
    for seat_id, score in enumerate(scores):
        send(table, seated(table, seat_id), seat_id, score)
    assert len(table.match.rounds) == closes
    if closes:
        table.store.undo(table.match.id)
    assert table.match.draft.scores == dict(enumerate(scores))


def test_a_failed_save_is_told_without_the_hosts_folder(table, monkeypatch):
    ann = seated(table, 0)

    def refuse(_name, _content):
        raise StorageError("Cannot save to /home/host")

    monkeypatch.setattr(table.store.folder, "write", refuse)
    with pytest.raises(StorageError, match=r"^The host's computer could not save your score"):
        send(table, ann, 0, Score(5))
