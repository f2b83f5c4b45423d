"""Setting up a match, any game in teams, and Log a result."""

from dataclasses import replace

from scorekeeper import EndRule, new_match
from scorekeeper.match.summary import summarise
from tests.deals import NAMES
from tests.files import bgstats, large_log, load
from tests.matches import TEN_NAMES, match_from
from tests.remote import LAPTOP, SMALL_PHONE


def test_setting_up_names_each_fault_and_keeps_the_table(open_app, store):
    store.start(match_from("Léa Bob"))
    app = open_app()
    app.tap("New match", "Add player")
    app.sees("A name cannot be empty.")
    app.add_player("Lea")
    app.tap("Yes, use Léa", "Start match")
    app.sees("Take 5 is for 2 to 10 players, not 1.")
    app.tap("Dismiss")
    app.write("Player name", " léa ")
    app.keys("Enter")
    app.sees("Léa is already at the table.")
    app.write("Player name", "")
    app.tap("Bob", "Move Bob up", "Back", "New match")
    app.tap_row("Ends at 67 or more")
    app.write("Limit", "0")
    app.sees("The limit must be from 1 to 99999, not 0.")
    app.write("Limit", "33")
    app.tap("Done", "Start match")
    app.sees("No rounds yet · Ends at 34 or more")
    match = store.find("last")
    assert ([seat.name for seat in match.seats], match.game.end) == (["Bob", "Léa"], EndRule(33))

    app.tap("Back", "New match")
    app.write("Player name", "\n".join([*TEN_NAMES, "Eleven"]))
    app.sees("Take 5 is for 2 to 10 players, not 11.")
    app.sees_button("Remove Mila")


def test_a_game_is_found_among_many_and_played_in_teams(open_app, store):
    load(store, large_log(plays=60, games=60))
    app = open_app("/new", size=LAPTOP)
    app.tap_row("Same players as last time")
    app.add_player("Ann")
    app.tap_row("Take 5")
    app.sees_button("Game 59")
    app.write("Search", "Agricola")
    app.tap_row("Add “Agricola”")
    app.tap("Done", "Teams")
    app.sees("Team 1: Player 1 & Player 3", "Team 2: Player 2 & Ann")
    app.tap("Player 1 is in team 1. Change", "Ann is in team 2. Change", "Start match")
    app.play_round([7, 9])
    assert store.find("last").rounds
    summary = summarise(store.find("last"))
    assert (summary.game_name, [(side.name, side.total) for side in summary.sides]) == (
        "Agricola", [("Player 3 & Ann", 9), ("Player 1 & Player 2", 7)]
    )  # fmt: skip


def test_a_winner_is_logged_in_five_taps_and_then_given_scores(open_app, store):
    load(store, bgstats(["9*", "1", "2"], games=[{"id": 1, "name": "Azul", "bggId": 230802}]))
    app = open_app(size=(390, 1200))
    app.tap("More", "Log a result", "Azul", app.row("Cy"), "Save result")
    app.sees("Cy wins")
    assert (app.taps, len(store.summaries()), store.summaries()[0].winners) == (5, 2, ["Cy"])

    app.tap("Edit the result", "Scores", app.row("Ann"), "1", "3", ".", "5", "Next")
    app.tap("4", "Change sign", "Next", "9", "Done", "Save result")
    app.sees("Result changed", "Ann wins")
    assert [seat.total for seat in store.find("last").seats] == [13.5, -4, 9]
    app.tap("Undo")
    app.sees("Cy wins")

    app.tap("Rematch", app.row("Bob"), "Save result")
    app.sees("Bob wins")
    assert [(each.winners, each.rounds) for each in store.summaries()[:2]] == [
        (["Bob"], None),
        (["Cy"], None),
    ]


def test_an_end_rule_counts_down_when_the_totals_do(open_app, store):
    for names in (NAMES[:6], NAMES[6:12]):
        store.add(match_from(" ".join(names) + "\n70 1 1 1 1 1"))
    store.change_settings(lambda settings: replace(settings, count_down=True))
    app = open_app("/new", size=SMALL_PHONE)
    app.tap("Hugo", "Ida", "Emma")
    app.sees("Seats: Hugo, Ida, Emma")

    app.tap_row("Ends below 0")
    app.write("Limit", "66")
    app.sees("to 65, not 66.")
    app.write("Limit", "-10")
    app.tap("Reaching a limit", "Done", "Start match")
    app.sees("No rounds yet · Ends at −10")
    assert store.find("last").game.end == EndRule(76, reach=True)


def test_house_rules_are_chosen_named_and_remembered(open_app, store):
    store.start(new_match(["Ann", "Bo", "Cy"], "hearts"))
    app = open_app("/new", size=SMALL_PHONE)
    app.tap(app.row("Take 5"), "Farkle", "Ann", "Bo")
    app.tap(app.row("House rules"), "The match ends at once", "Done", "Start match")
    app.sees("Once somebody reaches the limit: The match ends at once")
    app.tap(app.row("Bo:"))
    app.sees("Bo: no score yet")
    app.tap(*"10000", "Next")
    app.sees("Bo wins")
    app.go_to("/new")
    app.tap(app.row("Take 5"), "Farkle")
    app.sees("The match ends at once")
