from dataclasses import replace

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.history.standings.periods import statistics
from scorekeeper.history.store import open_store
from scorekeeper.match.given import add_round
from scorekeeper.match.scoring import keep_input
from scorekeeper.match.seating import join, leave
from scorekeeper.match.summary import summarise
from tests.matches import TEN_NAMES, match_from


def names(record):
    return [seat.name for seat in record.seats]


def id_of(store, name):
    return store.roster().named(name).id


def test_a_name_in_another_case_is_the_same_player(store):
    store.start(match_from("Léa Bo"))
    assert names(store.start(match_from("léa Cy"))) == ["Léa", "Cy"]
    assert [player.name for player in store.roster().players()] == ["Bo", "Cy", "Léa"]


def test_a_near_twin_is_offered_but_an_exact_name_is_not(store, match_id):
    assert store.roster().near_twin("Lea").name == "Léa"
    assert store.roster().near_twin("léa") is None


def test_a_rename_shows_everywhere_and_is_no_step_to_undo(store, match_id):
    store.summaries()
    with store.players.edit() as roster:
        roster.rename(id_of(store, "Hugo"), "Hugues")
    store.change(match_id, lambda match: add_round(match, [6, 14, 15, 14, 6]))
    assert store.undo(match_id) == "Undone: round 5 saved"
    assert names(store.load(match_id))[2] == store.summaries()[0].lines[-1].name == "Hugues"


def test_a_rename_to_a_taken_name_is_refused(store, match_id):
    with pytest.raises(ScorekeeperError, match="Merge"), store.players.edit() as roster:
        roster.rename(id_of(store, "Hugo"), "emma")


def test_after_a_merge_both_names_mean_the_player_kept(store):
    old = store.start(match_from("Lea Bo")).id
    store.start(match_from("Léa Bo"))
    store.players.merge(id_of(store, "Lea"), id_of(store, "Léa"))
    assert names(store.load(old)) == names(store.start(match_from("Lea Bo"))) == ["Léa", "Bo"]
    assert len(store.roster().players()) == 2


def test_two_who_sat_together_cannot_be_merged_even_through_a_third(store):
    store.start(match_from("Ann Bo"))
    store.start(match_from("Annie Cy"))
    store.players.merge(id_of(store, "Ann"), id_of(store, "Annie"))
    with pytest.raises(ScorekeeperError, match="same match"):
        store.players.merge(id_of(store, "Annie"), id_of(store, "Bo"))


def test_ten_at_a_table_have_ten_colours_even_if_two_chose_the_same(store):
    match_id = store.start(match_from(" ".join(TEN_NAMES))).id
    with store.players.edit() as roster:
        roster.recolour(id_of(store, "Mila"), roster.named("Lucas").colour)
    assert len({seat.colour for seat in store.load(match_id).seats}) == 10


def test_people_who_often_play_together_get_different_colours(tmp_path):
    store = open_store(tmp_path / "other")
    tables = ["Ann A B C D", "E F G H I", *["Bo Ann"] * 3]
    store.add_missing([replace(match_from(each), id=f"{at:012}") for at, each in enumerate(tables)])
    assert store.roster().named("Ann").colour != store.roster().named("Bo").colour
    promised = store.roster().colours_for([*"ABCDEFGH", "Cy"])
    match = store.start(match_from("A B C D E F G H Cy"))
    assert [seat.colour for seat in match.seats] == promised
    assert store.roster().named("Cy").colour == promised[-1]


def test_a_latecomer_at_a_full_table_takes_the_colour_of_the_one_who_left(store):
    match_id = store.start(match_from(" ".join(TEN_NAMES))).id
    store.change(match_id, lambda match: join(leave(match, match.seats[4].id), "Late"))
    assert len({seat.colour for seat in store.load(match_id).seats if not seat.left}) == 10


def merge(store, gone, kept):
    store.players.merge(id_of(store, gone), id_of(store, kept))


@pytest.mark.parametrize("sheet", ["Lea Léa Bo\n 5 9 70", "Léa Lea Bo\n 9 5 70"])
def test_a_match_restored_after_a_merge_makes_two_people_of_them_again(store, sheet):
    match = store.start(match_from(sheet))
    store.delete(match.id)
    merge(store, "Lea", "Léa")
    store.restore(match.id)
    assert names(store.load(match.id)) == names(match)
    assert store.summaries() == (summarise(store.load(match.id)),)
    figures = statistics(store, "take5").leaderboard
    assert [(p.name, p.points) for p in figures] == [("Lea", 5), ("Léa", 9), ("Bo", 70)]


def test_two_merged_into_a_third_are_told_apart_alike_in_the_match_and_the_list(store):
    store.start(match_from("Ann Cy"))
    for sheet in ("Anne Annie\n 70 5", "Anne Annie\n 5 70"):
        store.delete(store.start(match_from(sheet)).id)
    merge(store, "Anne", "Ann")
    merge(store, "Annie", "Ann")
    for file in store.folder.stamps("trash"):
        store.restore(file.removesuffix(".json"))
    for summary in store.summaries():
        assert summary == summarise(store.load(summary.id))
        assert [line.name for line in summary.lines].count("Ann") == 1


def test_redo_after_a_merge_seats_nobody_twice_and_typing_is_still_no_step(store):
    match_id = store.start(match_from("Léa Bo")).id
    store.change(match_id, lambda match: join(match, "Lea"))
    store.undo(match_id)
    merge(store, "Lea", "Léa")
    with store.players.edit() as roster:
        roster.rename(id_of(store, "Léa"), "Lea")
    store.redo(match_id)
    match = store.change(match_id, lambda match: keep_input(match, 0, 0, "7", None))
    assert names(match) == ["Lea", "Bo", "Lea (2)"]
    assert store.undo(match_id) == "Undone: Lea (2) joined"


def test_both_names_of_a_merged_player_at_one_table_are_two_people(store):
    store.start(match_from("Lea Bo"))
    store.start(match_from("Léa Bo"))
    merge(store, "Lea", "Léa")
    kept = id_of(store, "Léa")
    match = store.start(match_from("Lea Léa"))
    assert (names(match), match.seats[1].player) == (["Lea", "Léa"], kept)
    assert [player.name for player in store.roster().players()].count("Léa") == 1
