"""A game takes its rows from the scoresheets of a BG Stats log, and its plays compare by row."""

import json
import random
from dataclasses import replace

import pytest

from scorekeeper import add_round, new_match
from scorekeeper.games.documents import game_to_data
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.game_pages import game_of, game_report, played_games
from scorekeeper.match.sheet_rows import numbered
from tests.files import SAMPLES, bgstats, load, needs_samples, read_all

GAME = [{"id": 1, "name": "Orchard", "bggId": 900_001}]


def row(label, *scores, **more):
    return {"label": label, "scores": dict(zip("ab", map(str, scores), strict=False))} | more


def play(totals, *groups, date="2025-03-01", **more):
    groups = [each if isinstance(each, dict) else {"rows": each} for each in groups]
    sheet = json.dumps({"groups": groups} | more)
    return {"scores": totals, "scoresheet": sheet, "playDate": f"{date} 20:00:00"}


def log(*plays, games=GAME):
    data = json.loads(bgstats(*plays, games=games))
    for each in data["plays"]:
        for key, seat in zip("ab", each["playerScores"], strict=False):
            seat["metaData"] = json.dumps({"scoreUuid": key})
    return json.dumps(data).encode()


ORCHARD = play(
    ["19*", "9"],
    [
        row("Trees", "10+2", 6),
        row("Bees", 4, 5),
        row("Crows", "1+1", 2, negative=True),
        row("Longest fence", 5, type="radio", value="5"),
        row("Ladders", 3, 1, type="ignoredForTotal"),
        row("Ponds"),
        row("Goats", showWithExpansions=[7]),
    ],
)


def rows_of(store):
    return [[each.name for each in part.fields] for part in game_of(store, "orchard").parts]


def averages(store, game="orchard"):
    return {each.name: each[1:] for each in game_report(store, played_games(store)[game]).rows}


def score_one(store, *entries):
    match = new_match(["Ann", "Bob"], game=game_to_data(game_of(store, "orchard")))
    return store.add(add_round(match, list(entries)))


def test_the_game_opens_with_the_rows_and_new_plays_compare_with_imported_ones(store):
    plan = load(store, log(ORCHARD))
    assert (plan.warnings, [game.name for game in plan.learned]) == ([], ["Orchard"])
    assert rows_of(store) == [["Trees", "Bees", "Crows", "Longest fence", "Ponds"]]
    ann = {"trees": 2, "bees": 3, "crows": 4, "ponds": 0}
    score_one(store, ann, {"trees": 20, "bees": 0, "crows": 0, "longest_fence": True, "ponds": 8})
    assert [line.total for line in store.summaries()[0].lines] == [33, 1]
    assert averages(store) == {
        "Trees": (10, 16), "Bees": (3, 2), "Crows": (-2, -1), "Longest fence": (2.5, 5),
        "Ponds": (4, 8),
    }  # fmt: skip
    assert not load(store, log(ORCHARD)).learned


@needs_samples
def test_the_real_sheet_is_three_rounds_of_one_row(store):
    [game] = load(store, (SAMPLES / "bgstats-expressions.json").read_bytes()).learned
    assert (game.name, game.end) == ("Tussie Mussie", EndRule(rounds=3))
    assert [(p.kind, [f.name for f in p.fields]) for p in game.parts] == [
        ("rounds", ["Arrangement"])
    ]


def test_a_group_that_repeats_becomes_rounds_before_the_sheet(store):
    rounds = [{"repetition": n, "rows": [row("Picked", n, 1)]} for n in (1, 2)]
    load(store, log(play(["7*", "2"], *rounds, [row("Jam", 4, 0)])))
    assert rows_of(store) == [["Picked"], ["Jam"]]
    assert averages(store) == {"Picked": (2.5, 3), "Jam": (2, 4)}


def test_rows_of_one_name_are_told_apart_by_their_group(store):
    groups = [
        {"label": name, "rows": [row("Most", n, 0)]} for n, name in ((1, "Figs"), (2, "Nuts"))
    ]
    load(store, log(play(["3*", "0"], *groups)))
    assert rows_of(store) == [["Figs: Most", "Nuts: Most"]]
    assert averages(store) == {"Figs: Most": (0.5, 1), "Nuts: Most": (1, 2)}


def test_the_latest_sheet_leads_and_another_language_adds_nothing(store):
    early = play(["3*", "1"], [row("Bees", 1, 1), row("Goats", 2, 0)], date="2024-01-01")
    german = play(["3*", "1"], [row("Bienen", 3, 1)], date="2024-06-01", langCode="de")
    load(store, log(early, play(["3*", "1"], [row("Trees", 2, 0), row("Bees", 1, 1)]), german))
    assert rows_of(store) == [["Trees", "Bees", "Goats"]]


def test_a_sheet_that_contradicts_the_log_is_only_kept_for_reading(store):
    plan = load(store, log(ORCHARD | {"scores": ["20", "50*"]}))
    assert plan.warnings[0].endswith("for reading only: 1.")
    assert [(line.total, line.winner) for line in store.summaries()[0].lines] == [
        (50, True),
        (20, False),
    ]
    assert (rows_of(store), averages(store)) == ([[]], {})
    assert len(store.load(plan.records[0].id).logged.sheet) == 5


@pytest.mark.parametrize(
    "odd",
    [
        play(["3*", "1"], [row("{row}.", 1, 1), row("{row}.", 2, 0)]),
        play(["3*", "1"], [row("Round {row}", 3, 1)]),
        play(["3*", "1"], [row("Trees", 3, 1)], scoreType="bestRoundWins"),
        play(["30000*", "1"], [row("Cash", 30000, 1)]),
        play(["3*", "0"], [row("Fence", 3, type="checkbox", value=3)]),
        play(["70*", "0"], [row(f"Row {n}", 1, 0) for n in range(70)]),
    ],
)
def test_a_sheet_without_names_or_that_ours_could_not_score_teaches_nothing(store, odd):
    assert not load(store, log(odd)).learned
    assert rows_of(store) == [[]]


def test_numbered_rows_show_their_numbers():
    [found] = read_all(log(play(["3*", "1"], [row("{row}.", 1, 1), row("{row}.", 2, 0)]))).records
    assert [each.label for each in numbered(found.logged.sheet)] == ["1.", "2."]


@pytest.mark.parametrize("sheet", ["{", "[1]", 7, '{"groups":[{"rows":[{"scores":{"z":"4"}}]}]}'])
def test_a_sheet_that_cannot_be_read_is_named(sheet):
    warnings = read_all(log({"scores": ["3*", "1"], "scoresheet": sheet})).warnings
    assert warnings == ["Scoresheets that cannot be read were left out: 1."]


def test_no_junk_in_a_sheet_refuses_the_log_or_changes_a_result():
    draw = random.Random(1)
    junk = [
        None,
        True,
        -1,
        1e300,
        10**30,
        "",
        "x" * 999,
        "\u200b",
        "\ud800",
        "{a}",
        "score",
        [],
        {},
    ]
    junk += ["if", "=1+1", "-(", "1.250", "\u0958" * 60, [[]], {"a": [1], "b": {}}, "radio", 3]
    for _attempt in range(300):
        sheet = json.loads(ORCHARD["scoresheet"])
        parts = [sheet, *sheet["groups"], *sheet["groups"][0]["rows"]]
        keys = ["label", "scores", "type", "value", "negative", "rows", "maxRepeat", "repetition"]
        for _change in range(3):
            draw.choice(parts)[draw.choice(keys)] = draw.choice(junk)
        [found] = read_all(log(ORCHARD | {"scoresheet": json.dumps(sheet)})).records
        assert [(seat.total, seat.winner) for seat in found.seats] == [(19, True), (9, False)]


def test_a_game_from_an_earlier_import_learns_under_its_new_name(store):
    load(store, log(["3*", "1"]))
    store.catalog.save(replace(game_of(store, "orchard"), name="Obstgarten"))
    load(store, log(["3*", "1"], ORCHARD))
    assert (game_of(store, "orchard").name, len(rows_of(store)[0])) == ("Obstgarten", 5)


def test_a_game_that_is_played_here_or_bundled_keeps_its_rules(store):
    load(store, log(["3*", "1"]))
    score_one(store, 4, 5)
    later = play(["7*", "2"], [row("Trees", 4, 2), row("Bees", 3, 0)])
    assert not load(store, log(["3*", "1"], later)).learned
    assert averages(store)["Trees"] == (3, 4)
    take5 = [{"id": 1, "name": "6 nimmt!", "bggId": 432}]
    assert not load(store, log(ORCHARD | {"uuid": "other"}, games=take5)).learned
