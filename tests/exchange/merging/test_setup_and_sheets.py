"""Variants, expansions, roles and learned sheets between imports and between devices."""

from scorekeeper.exchange.merging.differences import what_differs
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.history.setting_up import set_up
from scorekeeper.history.store import open_store
from scorekeeper.match.setup import PlaySetup, with_setup
from tests.exchange import test_learned_sheets as sheets
from tests.exchange.merging.devices import play, send
from tests.exchange.test_setup import IN_THE_LOG, ODD, log, scored
from tests.files import load, read_all


def only(store):
    [summary] = store.summaries()
    return store.load(summary.id)


def as_formerly_imported(store, content):
    """Without its details, its game's rows, or a note of where it came from."""
    [found] = read_all(content).records
    store.catalog.add([found.game])
    store.add(with_setup(found, PlaySetup(roles=("",) * len(found.seats))))


def devices(tmp_path):
    return open_store(tmp_path / "one"), open_store(tmp_path / "other")


def test_importing_again_adds_the_details_and_keeps_what_was_typed(store):
    as_formerly_imported(store, log())
    set_up(store, only(store), PlaySetup(roles=("Moles", "", "")))
    plan = load(store, log())
    assert (plan.completed, plan.conflicts) == (1, [])
    assert plan.contents.left_out == ["who started (1)"]
    assert PlaySetup.of(only(store)) == IN_THE_LOG._replace(roles=("Moles", "", "Birds / Red"))
    set_up(store, only(store), PlaySetup(roles=("", "", "")))
    assert not load(store, log()).steps


def test_taking_a_corrected_score_keeps_what_was_set_up_here(store):
    load(store, log())
    ours = PlaySetup("Summer", (), ("Moles", "Frogs", ""))
    set_up(store, only(store), ours)
    load(store, log(scores=["31*", "22", "9"]), Choices(otherwise="theirs"))
    assert (only(store).seats[0].total, PlaySetup.of(only(store))) == (31, ours)


def test_a_changed_role_in_the_log_is_shown_and_can_be_taken(store):
    load(store, log())
    changed = log().replace(b"Cats", b"Moles")
    [conflict] = load(store, changed).conflicts
    assert "Moles" in " ".join(what_differs(conflict.theirs, conflict.ours))
    load(store, changed, Choices(otherwise="theirs"))
    assert only(store).seats[0].role == "Moles"


def test_details_reach_a_device_that_imported_the_log_without_them(tmp_path):
    for turn in (1, -1):
        one, other = both = devices(tmp_path / str(turn))
        as_formerly_imported(one, log())
        load(other, log())
        assert not (send(*both[::turn]).conflicts or send(*both[::-turn]).conflicts)
        assert [PlaySetup.of(only(each)) for each in both] == [IN_THE_LOG] * 2


def test_roles_a_variant_and_a_round_from_two_devices_all_stay(tmp_path):
    one, other = devices(tmp_path)
    match = one.add(scored(PlaySetup()))
    send(one, other)
    set_up(one, match, ODD._replace(variant=""))
    set_up(other, only(other), PlaySetup(ODD.variant))
    play(other, match.id, [1, 1, 1])
    assert not (send(one, other).conflicts or send(other, one).conflicts)
    for each in (one, other):
        assert (PlaySetup.of(only(each)), len(only(each).rounds)) == (ODD, 2)


def test_importing_again_teaches_the_rows_and_they_travel(tmp_path):
    both, content = devices(tmp_path), sheets.log(sheets.ORCHARD)
    for each in both:
        as_formerly_imported(each, content)
    load(both[0], content)
    assert not send(*both).disputes
    assert [len(sheets.rows_of(each)[0]) for each in both] == [5, 5]
    assert sheets.averages(both[1])["Trees"] == (9, 12)


def test_a_play_is_one_whether_its_game_had_rows_when_it_was_imported_or_not(tmp_path):
    one, other = devices(tmp_path)
    grown = sheets.log(sheets.ORCHARD, ["3*", "1"])
    load(one, sheets.log(sheets.ORCHARD))
    load(one, grown)
    load(other, grown)
    for plan in (send(one, other), send(other, one)):
        assert (plan.conflicts, plan.disputes, plan.records) == ([], [], ())
