"""One history on several devices: passing, merging, Recently deleted and backups."""

import re
from dataclasses import replace

from scorekeeper.exchange.automatic_backups import back_up_if_due
from scorekeeper.exchange.exporting import backup_of
from scorekeeper.exchange.match_codes import pass_night
from scorekeeper.history.store import open_store
from tests.exchange.merging.devices import FIFTH, FOURTH, names, play, send
from tests.exchange.merging.test_one_history import own_game
from tests.matches import WORKED, match_from

TALL = (390, 1400)


def paste(app, text):
    """From Home."""
    app.tap("More", "Import and export", app.row("Paste a link"))
    app.write("Link or text", text)
    app.tap("Show the match")


def test_a_conflict_is_settled_and_the_other_copy_swapped_in(open_app, store, tmp_path):
    match, other = store.start(match_from(WORKED, rounds=3)), open_store(tmp_path / "other")
    send(store, other)
    play(store, match.id, FIFTH)
    play(other, match.id, FOURTH, FIFTH)
    store.start(match_from("René Hugo"))
    other.start(match_from("Rene Emma"))
    (tmp_path / "other.json").write_bytes(backup_of(other))
    app = open_app("/data", size=TALL)
    app.upload(app.row("Choose a file"), tmp_path / "other.json")
    app.sees("Changed on both sides", "Round 4: Lucas 6", "Round 4: Lucas 21", "Is Rene the same")
    app.tap("Take the imported", "The same person", "Add to the history")
    app.sees("1 match added · 1 match updated")
    assert store.load(match.id).rounds == other.load(match.id).rounds
    assert "Rene" not in names(store)

    app.tap("Recently deleted", "Swap with that one")
    app.sees("The two copies have been swapped")
    assert sorted(each.rounds for each in store.summaries()) == [0, 0, 4]
    app.go_to("/players")
    app.tap_row("René")
    app.tap_row("Split off Rene")
    app.sees("Rene is split from René")
    assert {"Rene", "René"} <= set(names(store))


def test_settings_restores_an_automatic_backup(open_app, store):
    match = store.start(match_from(WORKED))
    back_up_if_due(store)
    store.delete(match.id)
    app = open_app("/history", size=TALL)
    app.tap("Recently deleted", "Delete for good")
    app.sees("This cannot be undone.")
    app.tap("Delete for good")
    assert store.trash.is_gone(match.id)
    assert app.route == "/history/deleted"
    app.go_to("/settings")
    app.tap("Automatic backups", re.compile("Daily backup"))
    app.sees("1 match that you deleted")
    app.tap("Restore")
    app.sees("1 match added")
    assert store.load(match.id) == match


def test_a_game_is_merged_into_another_and_split_off_again(open_app, store):
    game = own_game(store, "Sky Joe")
    app = open_app(f"/games/{game.id}", size=TALL)
    app.tap("More")
    app.tap_row("Merge")
    app.write("Search", "Skyjo")
    app.tap_row("Skyjo")
    app.sees("Is Sky Joe the same game as Skyjo?")
    app.tap("Merge")
    app.sees("Sky Joe is now Skyjo")
    assert store.summaries()[0].game == "skyjo"
    app.tap("More")
    app.tap_row("Split off Sky Joe")
    app.sees("Sky Joe is split from Skyjo")
    assert store.summaries()[0].game == game.id


def test_a_bundled_game_is_offered_only_own_games_to_merge_with(open_app, store):
    app = open_app("/games/skyjo", size=TALL)
    app.tap("More")
    app.does_not_see("For two entries of one game.")
    own_game(store, "Sky Joe")
    app = open_app("/games/skyjo", size=TALL)
    app.tap("More")
    app.tap_row("Merge")
    app.does_not_see("Wizard")
    app.tap_row("Sky Joe")
    app.sees("Is Sky Joe the same game as Skyjo?")


def test_a_night_is_received_and_sent_on(open_app, store, tmp_path):
    other = open_store(tmp_path / "other")
    for hour in (20, 21):
        other.add(replace(match_from(WORKED), date=f"2026-03-07T{hour}:00:00"))
    app = open_app(size=TALL)
    paste(app, pass_night(other, "2026-03-07", "").link)
    app.sees("A night from another device", "2 new matches")
    app.tap("Add to the history")
    assert app.route == "/night/2026-03-07"
    app.tap("More")
    app.tap_row("Send this night")
    app.sees("QR code of this night")
    assert len(store.summaries()) == 2
