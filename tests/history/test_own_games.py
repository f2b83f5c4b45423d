"""Own games: made from scratch or from another game, then played and printed."""

import re
from dataclasses import replace
from itertools import product

import pytest

from scorekeeper import EndRule, ScorekeeperError, add_round, outcome, score_sheet, standings
from scorekeeper.games.arithmetic import (
    by_row,
    by_table,
    describe_row,
    read_numbers,
    scoring,
    ticked,
    times,
)
from scorekeeper.games.catalog import bundled_games, find_game, follows_settings
from scorekeeper.games.counters import count_cards
from scorekeeper.games.definition import Game, TieBreak
from scorekeeper.games.documents import game_from_text, game_to_text
from scorekeeper.games.editing import BOXES, CLOSING, COUNTER, MAIN, POINTS, SCRATCH, GameDraft
from scorekeeper.games.fields import Bonus
from scorekeeper.games.parts import KINDS, ROUNDS, SHEET, TALLY
from scorekeeper.games.rows import moved_up, with_bonus
from scorekeeper.history.documents import decode, encode
from scorekeeper.history.own_games import save_own_game
from scorekeeper.history.store import open_store
from scorekeeper.match.checks import match_warnings
from scorekeeper.match.points import with_points
from scorekeeper.match.sample import sample_match, sample_of
from scorekeeper.match.seating import start_match
from scorekeeper.paper import render_blank

NAMES = ["Ann", "Bo", "Cy"]


@pytest.fixture
def store(tmp_path):
    return open_store(tmp_path)


def draft_of(game_id="", **changes):
    return replace(GameDraft.of(find_game(game_id) if game_id else SCRATCH), **changes)


def totals(match):
    return {each.name: each.total for each in standings(match)}


@pytest.mark.parametrize("base", bundled_games(), ids=lambda game: game.id)
def test_an_untouched_copy_has_the_same_rules_and_is_a_game_of_its_own(store, base):
    copy = save_own_game(store, GameDraft.of(base).game(), "Our way", None)
    assert copy == replace(base, id=copy.id, name="Our way", bgg_id=0, other_names=())
    assert (store.own_games(), follows_settings(copy)) == ((copy,), False)


@pytest.mark.parametrize("base", bundled_games(), ids=lambda game: game.id)
def test_any_game_has_a_sample_and_survives_as_text(base):
    assert sample_of(base).lines[-1].name == "Total"
    assert game_from_text(game_to_text(base)) == base


@pytest.mark.parametrize("base", bundled_games(), ids=lambda game: game.id)
def test_any_game_can_become_any_kind_and_back(base):
    for kind, entered in [*product([ROUNDS], [POINTS, COUNTER, BOXES]), *product(KINDS, [POINTS])]:
        draft = replace(GameDraft.of(base), kind=kind, entered=entered)
        assert (
            replace(draft, kind=base.main.kind, entered=GameDraft.of(base).entered).game() == base
        )
        draft.put_card("Dragon", 7)
        draft.add_row(MAIN, "Dragons")
        if kind == SHEET and base.id in ("tarot", "skat"):
            with pytest.raises(ScorekeeperError, match="make no sheet"):
                draft.game()
            continue
        game = draft.game()
        assert (game.main.kind, bool(game.main.fields)) == (kind, kind == SHEET or entered == BOXES)
        match = replace(sample_match(game), id="m")
        assert decode(encode(match)) == match


def test_a_counter_of_own_cards():
    draft = draft_of(entered=COUNTER)
    for name, value in ("Joker", 25), ("", 5), ("", -3):
        draft.put_card(name, value)
    draft.put_card("5", 6, draft.cards[1])
    draft.cards = moved_up(draft.cards, draft.cards[1])
    game = draft.game()
    cards = [(card.name, card.value) for card in game.counter.cards]
    assert cards == [("6", 6), ("Joker", 25), ("−3", -3)]
    assert (count_cards(game, [1, 2, 2, 3]), game.negatives) == (53, True)


def test_a_tally_has_its_own_keys():
    draft = draft_of()
    draft.choose_kind(TALLY)
    draft.put_key("", 2)
    draft.put_key("Robbed", -1)
    game = draft.game()
    assert [(key.name, key.value) for key in game.main.keys] == [("+2", 2), ("Robbed", -1)]
    assert (game.highest_wins, game.negatives, game.end) == (True, True, EndRule())


def with_rows(draft, at, **rows):
    for name, worth in rows.items():
        draft.add_row(at, name.replace("_", " ").capitalize())
        old = draft.boxes[at].fields[-1]
        draft.boxes[at] = replace(
            draft.boxes[at], fields=(*draft.boxes[at].fields[:-1], worth(old))
        )
    return draft


@pytest.mark.parametrize(
    ("changes", "at"),
    [({"kind": SHEET}, MAIN), ({"entered": BOXES}, MAIN), ({"closes": True}, CLOSING)],
)
def test_common_arithmetic_needs_no_formula(changes, at):
    draft = with_rows(
        draft_of(highest_wins=True, end=EndRule(), **changes),
        at,
        gold_bars=lambda row: times(row, 3),
        debts=lambda row: times(row, -2),
        crown=lambda row: ticked(row, 10),
        sets=lambda row: by_table(row, read_numbers("−1, 1; 3 6")),
    )
    for bonus in (
        Bonus("Richest", ("gold_bars",), places=(5, 2), tied="pooled"),
        Bonus("Collector", ("sets",), reach=6, points=20),
    ):
        draft.boxes[at] = with_bonus(draft.boxes[at], None, bonus)
    entries = [
        {"gold_bars": 4, "debts": 1, "crown": True, "sets": 0},
        {"gold_bars": 4, "debts": 0, "sets": 3},
        {"gold_bars": 1, "debts": 5, "sets": 2},
    ]
    match = add_round(start_match(replace(draft.game(), name="Gold"), NAMES), entries)
    assert totals(match) == {"Ann": 12 - 2 + 10 - 1 + 3, "Bo": 12 + 6 + 3 + 20, "Cy": 3 - 10 + 3}
    assert score_sheet(match)[:4] == render_blank(match.game, [], "a4").pdf[:4] == b"%PDF"


def test_a_row_counts_beside_the_formula_of_a_pad():
    game = with_rows(draft_of("wizard"), MAIN, dragons=lambda row: times(row, 5)).game()
    entries = [{"bid": 1, "tricks": 1, "dragons": 2}, *[{"bid": 1, "tricks": 0, "dragons": 0}] * 2]
    assert totals(add_round(start_match(game, NAMES), entries)) == {"Ann": 40, "Bo": -10, "Cy": -10}
    assert (game.rules, game.main.checks) == (
        find_game("wizard").rules,
        find_game("wizard").main.checks,
    )


@pytest.mark.parametrize("base", bundled_games(), ids=lambda game: game.id)
def test_a_tick_that_is_not_set_changes_no_score(base):
    match, draft = sample_match(base), GameDraft.of(base)
    for at, part in enumerate(base.parts):
        if part.fields:
            with_rows(draft, at, **{f"tick_{at}": lambda row: ticked(row, 5)})
    assert with_points(replace(match, game=draft.game())).rounds == match.rounds


def test_a_tie_break_reads_a_row_and_goes_with_it():
    draft = with_rows(draft_of(kind=SHEET), MAIN, coins=lambda row: row, land=lambda row: row)
    draft.add_tie_break(TieBreak("Cards in hand"))
    draft.add_tie_break(TieBreak("Land", "land"))
    entries = [{"coins": 5, "land": 1}, {"coins": 1, "land": 5}]
    match = add_round(start_match(draft.game(), NAMES[:2]), entries)
    assert [seat.name for seat in outcome(match).winners] == ["Bo"]
    draft.remove_row(MAIN, draft.sheet_rows[1])
    assert draft.game().ties == (TieBreak("Cards in hand"),)


def test_a_bonus_follows_the_boxes_that_are_left():
    draft = draft_of("yahtzee")
    for field in [each for each in draft.sheet_rows if each.id in ("ones", "yahtzee")]:
        draft.remove_row(MAIN, field)
    assert draft.game().main.bonuses[0].boxes == ("twos", "threes", "fours", "fives", "sixes")


@pytest.mark.parametrize("base", bundled_games(), ids=lambda game: game.id)
def test_a_row_is_removed_cleanly_or_refused(base):
    for at, part in enumerate(base.parts):
        for row in part.fields:
            draft = GameDraft.of(base)
            try:
                draft.remove_row(at, row)
                sample_of(draft.game())
            except ScorekeeperError as error:
                assert re.search("A formula needs the row|Add a|Add at least", str(error))


@pytest.mark.parametrize(
    ("formula", "cause"),
    [("coin * 2", "no name “coin”"), ("coins *", "not understood"), (" ", "is empty")],
)
def test_a_wrong_formula_is_explained(formula, cause):
    draft = with_rows(draft_of(kind=SHEET), MAIN, coins=lambda row: row)
    draft.formula(MAIN, "coins // players")
    with pytest.raises(ScorekeeperError, match=cause):
        draft.formula(MAIN, formula)


def test_broken_text_names_its_line():
    with pytest.raises(ScorekeeperError, match="Line 3 is not understood"):
        game_from_text('{\n"id": "a"\n"name": "A"}')


def test_any_name_gives_a_row_an_id_that_a_formula_can_use():
    draft = draft_of(kind=SHEET)
    for name in "Épées d’or", "Total", "If", "2nd place", "Козыри", "Тузы", "Points":
        draft.add_row(MAIN, name)
    ids = [row.id for row in draft.game().main.fields]
    assert ids == ["epees_dor", "total_2", "if_2", "row_2nd_place", "row", "row_2", "points_2"]


def test_a_starting_total_one_scorer_and_a_fixed_sum():
    game = draft_of(start=20, one_scorer=True, total=30, step=5).game()
    match = add_round(start_match(game, NAMES), [30, 0, 0])
    assert (totals(match), match_warnings(match)) == ({"Ann": 50, "Bo": 20, "Cy": 20}, [])
    assert match_warnings(add_round(match, [10, 12, 0])) == [
        "Round 2: Bo has 12, which is no multiple of 5.",
        "Round 2: The round adds up to 22, but it should be 30.",
        "Round 2: Only one player scores in a round, but Ann and Bo have points.",
    ]


def test_a_copy_of_wizard_keeps_its_length_until_it_is_given_one():
    assert start_match(draft_of("wizard").game(), NAMES).game.end.rounds == 20
    short = draft_of("wizard", end=EndRule(rounds=5))
    assert start_match(short.game(), NAMES).game.end.rounds == 5
    assert short.describe_end() == "Ends after 5 rounds"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"entered": COUNTER}, "Add at least one card"),
        ({"kind": SHEET}, "Add at least one row"),
        ({"closes": True}, "Add a row to the final scoring"),
        ({"start": 100, "end": EndRule(100, reach=True)}, "start on 100, but it ends at 100"),
        ({"start": -(10**6)}, "Starting total"),
        ({"total": 0}, "only if points can be negative"),
        ({"step": 0}, "multiples"),
        ({"players": (5, 4)}, "“Fewest players” must be from 1 to 4, not 5"),
        ({"players": (2, 21)}, "Most players"),
        ({"help": "x" * 2001}, "2000 characters"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_by_name(changes, cause):
    with pytest.raises(ScorekeeperError, match=cause):
        draft_of(**changes).game()


def test_a_list_refuses_a_twin_and_one_too_many():
    draft = draft_of()
    for number in range(60):
        draft.add_row(MAIN, f"Row {number}")
    for number in range(40):
        draft.put_card("", number)
    for add, cause in (
        (lambda: draft.put_card("Joker", 1), "40 cards"),
        (lambda: draft.put_card("", 10000, draft.cards[0]), "Points"),
        (lambda: draft.put_card(" 1 ", 5, draft.cards[0]), "already in the list"),
        (lambda: draft.add_row(MAIN, "More"), "60 rows"),
    ):
        with pytest.raises(ScorekeeperError, match=cause):
            add()
    assert (len(draft.cards), len(draft.boxes[MAIN].fields)) == (40, 60)


def test_a_new_game_cannot_take_a_name_but_an_old_one_keeps_it_beside_the_bundled(store):
    with pytest.raises(ScorekeeperError, match="wizard is already one of the games"):
        save_own_game(store, SCRATCH, "wizard", None)
    store.catalog.save(old := Game("wizard", "Wizard", False, EndRule(100)))
    edited = save_own_game(store, replace(GameDraft.of(old), start=5).game(), "Wizard", old)
    assert edited == replace(old, start=5)
    for game_id, entry in ("wizard", 7), ("wizard-bundled", {"bid": 0, "tricks": 0}):
        store.start(add_round(start_match(find_game(game_id, [edited]), NAMES), [entry] * 3))
    played = {each.game: each.lines[0].total for each in store.summaries()}
    assert played == {"wizard": 12, "wizard-bundled": 20}


def test_a_row_that_multiplies_another_does_not_score_again():
    draft = with_rows(
        draft_of(kind=SHEET), MAIN, squares=replace, crowns=lambda r: by_row(r, "squares")
    )
    part = draft.boxes[MAIN] = scoring(draft.boxes[MAIN], ["squares", "crowns"], False)
    assert [describe_row(row, part) for row in part.fields] == ["Only counted", "Crowns × Squares"]
    entries = [{"squares": 7, "crowns": 3}, {"squares": 9, "crowns": 0}]
    match = add_round(start_match(replace(draft.game(), name="Realm"), NAMES[:2]), entries)
    assert totals(match) == {"Ann": 21, "Bo": 0}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" Gold x Gold coins ", "gold * gold_coins"),
        ("GOLD × 2 − Gold_Coins", "gold * 2 - gold_coins"),
        ("max(everyone('gold')) + Höfe", "max(everyone('gold')) + hofe"),
    ],
)
def test_a_formula_is_read_as_people_write_it(typed, read):
    draft = with_rows(draft_of(kind=SHEET), MAIN, gold=replace, gold_coins=replace, höfe=replace)
    assert draft.formula(MAIN, typed) == read
