from dataclasses import replace
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given

from scorekeeper.base.errors import ScorekeeperError, StaleChange
from scorekeeper.games.catalog import find_game
from scorekeeper.games.deck import Pile
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.errors import UnknownMatch
from scorekeeper.history.match_file import UNDO_DEPTH
from scorekeeper.history.store import open_store
from scorekeeper.match.dealing import dealer, pick_dealer
from scorekeeper.match.given import add_round
from scorekeeper.match.scoring import enter_score, keep_input, save_round
from scorekeeper.match.seating import join, leave, start_match
from scorekeeper.match.summary import summarise
from scorekeeper.match.values import Score, Seat
from tests.match.reading import corrected, winners
from tests.match.strategies import matches
from tests.matches import WORKED, match_from
from tests.results import logged, person

MINE = replace(find_game("skyjo"), id="mine", name="Mine")


def last_round(match):
    return add_round(match, [6, 14, 15, 14, 6])


def entering(seat, points):
    return lambda match: enter_score(match, match.draft.serial, seat, Score(points), None)


@given(matches())
def test_any_match_comes_back_equal_after_a_restart(match):
    with TemporaryDirectory() as folder:
        stored = open_store(folder).start(match)
        again = open_store(folder)
        assert again.load(stored.id) == stored
        assert again.summaries() == (summarise(stored),)
    assert (stored.rounds, stored.draft, stored.ending) == (match.rounds, match.draft, match.ending)


def test_reading_creates_nothing(tmp_path):
    store = open_store(tmp_path / "new")
    assert (store.summaries(), store.health.problems(), store.own_games()) == ((), [], ())
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("reference", ["nope", "../players", "", "last"])
def test_an_unknown_id_is_refused(store, reference):
    with pytest.raises(UnknownMatch):
        store.find(reference)


def test_a_listener_hears_of_a_change_once_it_is_on_disk(store, match_id, tmp_path):
    heard = []
    stop = store.subscribe(
        lambda changed: heard.append(winners(open_store(tmp_path).load(changed)))
    )
    store.change(match_id, last_round)
    stop()
    store.undo(match_id)
    assert heard == [["Nathan"]]


def test_a_failing_listener_neither_fails_the_save_nor_deafens_others(store, match_id):
    heard = []
    store.subscribe(lambda _id: 1 / 0)
    store.subscribe(heard.append)
    assert winners(store.change(match_id, last_round)) == ["Nathan"]
    assert heard == [match_id]


@pytest.mark.parametrize(
    "spoil",
    [
        {"date": "yesterday"},
        {"seats": (Seat(0, "x" * 41),)},
        {"seats": (Seat(0, "Ann", total=10**400),)},
        {"minutes": 1.5},
    ],
)
def test_a_record_that_could_not_be_read_back_is_refused_whole(store, spoil):
    sound = logged(id="a", game=find_game(), people=(person("Ann", 3),))
    with pytest.raises(ScorekeeperError, match="cannot be saved"):
        store.add_missing([sound, replace(sound, id="b", **spoil)])
    assert (store.summaries(), store.roster().players()) == ((), [])


def test_a_change_that_could_not_be_read_back_leaves_the_match(store, match_id):
    with pytest.raises(ScorekeeperError, match="cannot be saved"):
        store.change(match_id, lambda match: keep_input(match, 4, 0, Pile((105,)), None))
    assert len(store.load(match_id).rounds) == 4


def test_what_is_typed_in_the_next_round_is_back_after_undo_and_saving_again(store, tmp_path):
    match_id = store.start(match_from("Ann Bo Cy\n1 2 3")).id
    store.change(match_id, entering(0, 4), entering(1, 5), entering(2, 6))
    store.change(match_id, lambda match: save_round(match, 1))
    store.change(match_id, entering(0, 7), lambda match: keep_input(match, 2, 1, "8", None))
    assert store.undo(match_id) == "Undone: round 2 saved"
    assert store.load(match_id).draft.scores == {0: Score(4), 1: Score(5), 2: Score(6)}
    draft = open_store(tmp_path).change(match_id, lambda match: save_round(match, 1)).draft
    assert (draft.serial, draft.scores, draft.typed) == (2, {0: Score(7)}, {1: "8"})


def test_redo_over_a_changed_round_is_refused_and_changes_nothing(store, match_id, tmp_path):
    store.change(match_id, last_round)
    store.undo(match_id)
    store.change(match_id, entering(0, 9))
    before = store.stored(match_id)
    with pytest.raises(StaleChange, match="Round 5 has been changed"):
        store.redo(match_id)
    assert store.stored(match_id) == open_store(tmp_path).stored(match_id) == before


def test_picking_the_dealer_can_be_undone_and_redone(store, match_id):
    store.change(match_id, lambda match: pick_dealer(match, 1))
    store.undo(match_id)
    assert store.load(match_id).deal is None
    store.redo(match_id)
    assert dealer(store.load(match_id)).id == 1


def test_the_calculators_pile_survives_a_restart_and_tells_nobody(store, tmp_path):
    heard, pile = [], Pile((55, 1), (3,), "10")
    store.subscribe(heard.append)
    assert store.unsaved.pile() == Pile()
    store.unsaved.keep_pile(pile)
    with pytest.raises(ScorekeeperError, match="typed"):
        store.unsaved.keep_pile(Pile(typed="1040"))
    assert (open_store(tmp_path).unsaved.pile(), heard) == (pile, [])


def test_a_bad_game_does_not_cost_the_other_games(store):
    store.catalog.save(MINE)
    with pytest.raises(ScorekeeperError, match="empty"):
        store.catalog.save(replace(MINE, id="other", name=""))
    assert store.own_games() == (MINE,)


def test_deleting_a_game_leaves_its_matches_whole(store):
    store.catalog.save(MINE)
    match = store.start(add_round(start_match(MINE, ["Ann", "Bo"]), [100, -3]))
    store.catalog.delete("mine")
    assert (store.own_games(), store.load(match.id)) == ((), match)


def test_adding_a_known_id_again_keeps_a_later_correction(store, match_id):
    original = store.load(match_id)
    fixed = store.change(match_id, lambda match: corrected(match, 2, 2, 2))
    assert store.add_missing([original]) == []
    assert store.load(match_id) == fixed


def test_a_deleted_match_can_be_brought_back(store, match_id):
    before = store.summaries()
    store.delete(match_id)
    assert store.summaries() == ()
    store.restore(match_id)
    assert store.summaries() == before


def test_a_new_date_moves_a_match_in_the_history(store, match_id):
    later = store.start(match_from(WORKED)).id
    store.describe(later, date="2001-02-03", place=" At  home ", note="Close")
    assert [each.id for each in store.summaries()] == [match_id, later]
    assert store.summaries()[1].place == "At home"
    with pytest.raises(ScorekeeperError, match="not a date"):
        store.describe(later, date="2001-02-30", place="", note="")


def test_settings_last(store, tmp_path):
    store.change_settings(lambda old: replace(old, theme="dark", end=EndRule(rounds=3)))
    settings = open_store(tmp_path).settings()
    assert (settings.theme, settings.end) == ("dark", EndRule(rounds=3))


def test_undo_and_redo_say_what_they_changed_even_after_a_restart(store, match_id, tmp_path):
    store.change(match_id, last_round)
    store.change(match_id, lambda match: corrected(match, 2, 2, 2))
    assert open_store(tmp_path).undo(match_id) == "Undone: Hugo, round 2, changed from 20 to 2"
    assert winners(store.load(match_id)) == ["Nathan"]
    assert store.undo(match_id) == "Undone: round 5 saved"
    assert store.redo(match_id) == "Redone: round 5 saved"


def test_undo_reaches_back_a_limited_number_of_steps(store):
    match_id = store.start(match_from("Ann Bo", end=EndRule())).id
    for _round in range(UNDO_DEPTH + 2):
        store.change(match_id, lambda match: add_round(match, [5, 5]))
    for _step in range(UNDO_DEPTH):
        store.undo(match_id)
    with pytest.raises(StaleChange, match="nothing to undo"):
        store.undo(match_id)
    assert len(store.load(match_id).rounds) == 2


def test_undoing_a_leave_keeps_the_scores_entered_since(store, match_id):
    for change in (entering(0, 6), lambda match: leave(match, 0), entering(1, 14)):
        store.change(match_id, change)
    store.undo(match_id)
    assert store.load(match_id).draft.scores == {0: Score(6), 1: Score(14)}


def test_undoing_a_join_drops_only_the_latecomers_score(store, match_id):
    for change in (lambda match: join(match, "Zoé"), entering(5, 9), entering(1, 14)):
        store.change(match_id, change)
    assert store.undo(match_id) == "Undone: Zoé joined"
    assert store.load(match_id).draft.scores == {1: Score(14)}


def test_a_deleted_match_is_said_to_be_deleted(store, match_id):
    store.delete(match_id)
    for use in (store.load, store.undo, lambda each: store.change(each, last_round)):
        with pytest.raises(UnknownMatch, match="This match has been deleted"):
            use(match_id)
