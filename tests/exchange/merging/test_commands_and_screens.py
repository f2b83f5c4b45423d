"""Merging as the command line and History offer it."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.exchange.exporting import backup_of
from scorekeeper.exchange.match_codes import pass_game, pass_match
from scorekeeper.games.catalog import find_game
from scorekeeper.games.definition import TieBreak
from scorekeeper.ranking.seasons import Season
from tests.exchange.merging.devices import DICE, FIFTH, FOURTH, files, play
from tests.matches import WORKED, match_from
from tests.remote import Remote
from tests.results import logged, person
from tests.serving import wait_until


def run_import(store, *arguments, exit_code=0):
    line = ["import", *map(str, arguments), "--data-dir", str(store.folder.path)]
    result = CliRunner().invoke(main, line)
    assert result.exit_code == exit_code, result.output
    return result


def test_import_names_a_conflict_and_its_flag_and_then_takes_the_choice(
    laptop, phone, shared, tmp_path
):
    play(laptop, shared, FIFTH)
    play(phone, shared, FOURTH)
    (file := tmp_path / "phone.json").write_bytes(backup_of(phone))
    ours = laptop.load(shared).rounds
    warning = run_import(laptop, file).stderr
    for words in (shared, "--on-conflict", "Round 4: Lucas 6", "Round 4: Lucas 21"):
        assert words in warning
    assert laptop.load(shared).rounds == ours
    report = run_import(laptop, file, "--on-conflict", "theirs").stdout
    assert "took theirs" in report
    assert "phone.json: 0 matches added, 1 updated." in report
    assert laptop.load(shared).rounds == phone.load(shared).rounds


def test_import_takes_a_link_and_brings_back_a_deleted_match_only_on_request(laptop, phone, shared):
    link = pass_match(phone, shared, "https://friends.example/").link
    laptop.delete(shared)
    for flags in ([], ["--keep-deleted"]):
        assert f"Left deleted: {shared}" in run_import(laptop, link, *flags).stdout
    assert not laptop.has(shared)
    assert f"brought back: {shared}" in run_import(laptop, link, "--restore-deleted").stdout
    assert laptop.has(shared)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"[10,12,", b"[11,12,", "A match was altered after this backup was saved"),
        (b'"Hugo","colour"', b'"Hugh","colour"', "The players, games or settings were altered"),
    ],
)
def test_import_takes_an_altered_backup_only_on_request(laptop, phone, tmp_path, old, new, cause):
    phone.start(match_from(WORKED))
    (file := tmp_path / "phone.json").write_bytes(backup_of(phone).replace(old, new))
    assert cause in run_import(laptop, file, exit_code=1).stderr
    assert files(laptop) == {}
    assert cause in run_import(laptop, file, "--accept-altered").stderr
    assert len(laptop.summaries()) == 1


def test_a_backup_that_another_tool_saved_its_own_way_is_not_altered(laptop, phone, tmp_path):
    phone.add(logged(game=DICE, people=(person("Zoé", 7.0), person("Bo", 1.5)), note="v1.0, ok"))
    phone.calendar.save_season(Season(name="Spring", points=(10.0, 7.5)))
    saved_again = json.dumps(
        json.loads(backup_of(phone), parse_int=float), indent=2, sort_keys=True
    )
    for content in (backup_of(phone), saved_again.encode("utf-16")):
        (file := tmp_path / "phone.json").write_bytes(content)
        assert run_import(laptop, file).stderr == ""


def test_a_backup_with_a_blank_block_is_called_damaged(laptop, phone, shared, tmp_path):
    whole = backup_of(phone)
    (file := tmp_path / "phone.json").write_bytes(whole[:512] + bytes(512) + whole[1024:])
    assert "damaged" in run_import(laptop, file, exit_code=1).stderr


def test_import_can_be_given_a_file_sync_copy_that_needs_no_choice(laptop, phone, shared):
    play(phone, shared, FOURTH)
    name = f"matches/{shared} (conflicted copy).json"
    laptop.folder.write(name, phone.folder.read(f"matches/{shared}.json"))
    assert run_import(laptop, laptop.folder.path / name).stderr == ""
    assert (len(laptop.load(shared).rounds), laptop.health.sync_copies()) == (4, [])


def test_a_file_sync_copy_that_conflicts_is_compared_from_history(laptop, phone, shared, serve_app):
    play(laptop, shared, FIFTH)
    play(phone, shared, FOURTH)
    theirs = phone.folder.read(f"matches/{shared}.json")
    laptop.folder.write(f"matches/{shared} (conflicted copy).json", theirs)
    url = serve_app(laptop)
    app = Remote(f"{url}/history")
    app.tap("Compare", "Keep both", "Add to the history")
    wait_until(lambda: not laptop.health.sync_copies())
    app.close()
    assert {laptop.load(each.id).rounds[3][0].points for each in laptop.summaries()} == {6, 21}


def test_a_passed_match_says_when_nothing_was_chosen_and_looking_changes_nothing(
    laptop, phone, shared, serve_app
):
    play(phone, shared, FOURTH)
    before = laptop.copy_of(shared)
    url = serve_app(laptop)
    app = Remote(f"{url}/match/{shared}")
    app.tap("Enter round", "Back", "Enter round")
    app.close()
    assert laptop.copy_of(shared) == before
    play(laptop, shared, FIFTH)
    link = pass_match(phone, shared, f"{url}/").link
    app = Remote(link.replace("/#", ""))
    app.tap("Add to the history")
    app.sees("Yours stays where you did not choose")
    app.close()
    assert laptop.load(shared).rounds[3][0].points == FIFTH[0]


def test_the_link_of_a_game_shows_all_its_rules_and_leads_to_its_page(laptop, serve_app):
    game = replace(find_game("yahtzee"), id="cups", name="Cups", ties=(TieBreak("Coins"),))
    url = serve_app(laptop)
    app = Remote(pass_game(game, f"{url}/").link.replace("/#", ""))
    for words in ("Shared game", f"Bonuses: {game.main.bonuses[0].name}", "Tie-breaks: Coins"):
        app.sees(words)
    app.tap("Add to my games")
    app.sees("Play this game")
    app.close()
    assert laptop.own_games() == (game,)
