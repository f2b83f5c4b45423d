import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from scorekeeper.cli import main
from scorekeeper.games.catalog import find_game
from scorekeeper.history.store import open_store
from tests.files import ROWS, SAMPLES, bgstats, csv_text, needs_samples

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes and terminals of POSIX")


@pytest.fixture(autouse=True)
def _in_a_folder_with_the_worked_match(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("night.csv").write_text(csv_text(), encoding="utf-8")


def run(line, *more):
    result = CliRunner().invoke(main, [*line.split(), *more])
    assert result.exit_code == 0, result.output
    return result


def as_json(line):
    return json.loads(run(f"{line} --json").stdout)


def refusal(line):
    result = CliRunner().invoke(main, line.split())
    assert (type(result.exception), result.stdout) == (SystemExit, "")
    assert result.stderr.count("Error: ") == 1
    return result.stderr


def process(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-m", "scorekeeper", *arguments], **options)


def test_heads_lists_each_card_and_ends_with_the_sum():
    assert run("heads 77 78 85").stdout == "Card 77: 5\nCard 78: 1\nCard 85: 2\nTotal: 8\n"


@needs_samples
def test_heads_agrees_with_the_sample_on_every_card():
    rows = [line.split(",") for line in (SAMPLES / "bull-heads.csv").read_text().split()[1:]]
    printed = run("heads", *(card for card, _heads in rows)).stdout.splitlines()
    assert printed == [*(f"Card {card}: {heads}" for card, heads in rows), "Total: 171"]


def test_heads_loads_neither_the_store_nor_a_heavy_library():
    loaded = process("heads", "55", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert b"scorekeeper.games.deck" in loaded
    assert not re.search(rb"flet|tinydb|reportlab|openpyxl|scorekeeper\.(history|formats)", loaded)


def test_score_prints_the_standings_and_stores_nothing():
    assert run("score night.csv --data-dir data").stdout.splitlines() == [
        *["Take 5 · 5 rounds", "Nathan wins"],
        *["1. Nathan: 37", "2. Lucas: 53", "3. Emma: 55", "4. Léa: 61", "5. Hugo: 74"],
        "Hugo ended the match in round 5.",
    ]
    assert not Path("data").exists()


@pytest.mark.parametrize(
    ("rules", "winners"),
    [
        ("", ["Nathan"]),
        ("--over 74", []),
        ("--reach 74", ["Nathan"]),
        ("--no-limit", []),
        ("--rounds 6", []),
        ("--rounds 6 --over 66", ["Nathan"]),
        ("--rounds 5 --no-limit", ["Nathan"]),
        ("--game skyjo", []),
        ("--game flip7 --rounds 5", ["Hugo"]),
    ],
)
def test_the_rules_decide_whether_and_by_whom_a_table_is_won(rules, winners):
    result = as_json(f"score night.csv {rules}")
    assert (result["winners"], result["finished"]) == (winners, bool(winners))


def test_a_miscount_is_a_warning_wherever_the_match_is_shown():
    Path("odd.csv").write_text("Ann,Bob\n1,0\n")
    warning = "Round 1: That makes 1 bull heads, but 2 players take 4 to 79."
    assert as_json("score odd.csv --game take5")["warnings"] == [warning]
    assert run("import odd.csv --game take5").stderr == f"Warning: odd.csv: {warning}\n"
    assert as_json("history")[0]["warnings"] == [warning]


def test_running_totals_need_a_flag():
    Path("sums.csv").write_text("Ann,Bob\n20,10\n45,22\n70,30\n")
    said = refusal("score sums.csv")
    assert ("  --running-totals\n" in said, "  --per-round\n" in said) == (True, True)
    assert as_json("score sums.csv --running-totals")["standings"][0]["total"] == 30
    assert as_json("score sums.csv --per-round")["standings"][0]["total"] == 62


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        *((f"heads 1 {card}", card) for card in ("0", "105", "-5", "five")),
        ("heads 55 55", "55 is entered twice"),
        ("score missing.csv", "Cannot read missing.csv"),
        ("import .", "Cannot read ."),
        ("score night.csv --over 0", "not 0"),
        ("score night.csv --over 5 --reach 5", "only one of"),
        ("score night.csv --running-totals --per-round", "only one of"),
        ("score night.csv --game chess", "take5, take5-anniversary"),
        ("stats --game chess", "no game “chess”"),
        ("sheet 123abc --output x.pdf", "no match with the id “123abc”"),
        ("sheet last --output x.pdf", "history is empty"),
        ("sheet last --player Ann --output x.pdf", "for a blank sheet"),
        ("sheet --output x.pdf" + "".join(f" --player P{n}" for n in range(11)), "not 11"),
        ("sheet --output no/folder.pdf", "Cannot write no/folder.pdf"),
        ("export --format csv --output .", "Cannot write ."),
        ("export ../lock --format csv --output x.csv", "no match with the id"),
        ("import night.csv --data-dir night.csv/data", "night.csv"),
        ("--port 1 history", "--port is for the app"),
    ],
)
def test_a_failure_is_one_message_with_its_cause_and_leaves_no_file(line, cause):
    assert cause in refusal(line)
    assert [path.name for path in Path().iterdir()] == ["night.csv"]


def test_one_bad_file_keeps_all_from_being_imported():
    Path("bad.csv").write_text("Ann,Bob\n5,many\n")
    assert "bad.csv: Round 1: Bob" in refusal("import night.csv bad.csv")
    assert as_json("history") == []


def test_import_says_what_it_added_and_knew():
    games = [{"id": 1, "name": "Take 5", "bggId": 432}, {"id": 2, "name": "Jaipur", "bggId": 5}]
    plays = [["1*", "9"], ["9", "1*"], {"scores": ["1", "2*"], "gameRefId": 2}]
    Path("log").write_bytes(bgstats(*plays, games=games))
    said = run("import night.csv night.csv log").stdout.splitlines()
    assert said == [
        f"night.csv: 1 match added ({as_json('history')[0]['id']}).",
        "Players found: Lucas, Emma, Hugo, Léa, Nathan.",
        "night.csv: 0 matches added, 1 already in the history.",
        "Players found: Lucas, Emma, Hugo, Léa, Nathan.",
        "log: 3 matches added.",
        "New games: Jaipur.",
    ]


def test_history_lists_newest_first_and_filters_by_player():
    Path("log").write_bytes(bgstats(["*", ""], {"scores": ["9", "1*"], "playDate": "2025-04-01"}))
    run("import log night.csv")
    listed = as_json("history")
    assert [each["date"] for each in listed] == [None, "2025-04-01", "2025-03-01T20:15:00"]
    unknown = dict.fromkeys(("total", "rank", "team", "role"))
    assert listed[2]["standings"][1] == {"name": "Bob", **unknown}
    assert [each["winners"] for each in as_json("history --player lea")] == [["Nathan"]]
    assert as_json("history --player Nobody") == []
    assert re.search(r"2025-04-01 +Take 5 +- +Bob +Bob 1, Ann 9", run("history").stdout)


def test_stats_count_the_finished_matches_of_one_game():
    Path("begun.csv").write_text(csv_text(ROWS[:3]), encoding="utf-8")
    run("import night.csv begun.csv")
    run("import night.csv --game flip7 --rounds 5")
    for option, winner in (("", "Nathan"), ("--game flip7", "Hugo")):
        players = as_json(f"stats {option}")
        assert [each["matches"] for each in players] == [1] * 5
        assert [each["name"] for each in players if each["wins"]] == [winner]
    assert re.search(r"Nathan +1 +1 +1\.00 +7\.40 +37 +18 +2", run("stats").stdout)


def test_an_own_game_is_listed_and_keeps_its_statistics_once_deleted():
    store = open_store()
    store.catalog.save(replace(find_game("flip7"), id="darts", name="Darts"))
    assert re.search(r"darts +Darts +highest +Ends at 200 or more", run("games").stdout)
    run("import night.csv --game darts --rounds 5")
    store.catalog.delete("darts")
    assert len(as_json("stats --game darts")) == 5


def test_the_data_dir_may_stand_before_or_after_the_command():
    run("--data-dir mine import night.csv")
    [match] = as_json("history --data-dir mine")
    assert Path("mine/matches", f"{match['id']}.json").is_file()
    assert as_json("history") == []


def test_a_damaged_match_is_a_warning_and_the_rest_is_listed():
    run("import night.csv --data-dir mine")
    Path("mine/matches/abc.json").write_text("{")
    result = run("history --json --data-dir mine")
    assert len(json.loads(result.stdout)) == 1
    assert result.stderr.startswith("Warning: matches/abc.json is damaged")


def test_a_backup_moves_the_history():
    run("import night.csv")
    run("export --format backup --output all.json")
    run("import all.json --data-dir other")
    assert as_json("history --data-dir other") == as_json("history")
    assert "Use `scorekeeper import`" in refusal("score all.json")


def test_sheets_hold_the_match_or_the_names():
    run("import night.csv")
    run("sheet last --output filled.pdf")
    run("sheet --player Łukasz --game skyjo --output blank.pdf")
    filled, blank = (PdfReader(f"{name}.pdf").pages[0] for name in ("filled", "blank"))
    assert {"Nathan", "37", "74"} <= set(filled.extract_text().split())
    assert {"Łukasz", "Skyjo"} <= set(blank.extract_text().split())


def test_paper_follows_the_flag_then_the_setting_then_the_region(monkeypatch):
    def is_letter(flag=""):
        run(f"sheet --output x.pdf {flag}")
        return 612 in PdfReader("x.pdf").pages[0].mediabox

    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    assert not is_letter()
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    assert is_letter()
    open_store().change_settings(lambda settings: replace(settings, paper="a4"))
    assert not is_letter()
    assert is_letter("--paper letter")


@pytest.mark.parametrize("line", ["{}", "app {}", "{} app"])
def test_the_apps_flags_work_with_or_without_the_word_app(line, monkeypatch):
    calls = []
    monkeypatch.setattr(
        "scorekeeper.platforms.desktop.launch.run_app",
        lambda store, **options: calls.append((store.folder.path.name, options)),
    )
    run(line.format("--port 8123 --no-browser --window --share-host 127.0.0.1 --data-dir mine"))
    run(line.format(""))
    assert calls == [
        ("mine", {"port": 8123, "open_browser": False, "window": True, "share_host": "127.0.0.1"}),
        ("data", {"port": None, "open_browser": True, "window": False, "share_host": None}),
    ]


def test_a_failed_write_leaves_the_old_file_whole(monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in refusal("export --format csv --output night.csv")
    assert [path.read_text("utf-8") for path in Path().iterdir()] == [csv_text()]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_that_lacks_a_character_still_gets_the_result(encoding):
    Path("night.csv").write_text("美咲,Bob\n5,9\n", encoding="utf-8")
    env = os.environ | {"PYTHONIOENCODING": encoding}
    text, data = (process("score", "night.csv", *flag, env=env) for flag in ([], ["--json"]))
    assert (text.returncode, text.stderr, b"Bob: 9" in text.stdout) == (0, b"", True)
    assert json.loads(data.stdout)["standings"][0]["name"] == "美咲"


@posix_only
def test_a_closed_pipe_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    result = process("games", stdout=writing)
    os.close(writing)
    assert (result.returncode, result.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_message():
    with Path("/dev/full").open("w") as full:
        [message] = process("games", stdout=full).stderr.splitlines()
    assert message.startswith(b"Error: Input or output failed")


@pytest.mark.parametrize("on_a_terminal", [True, False])
def test_slow_work_shows_progress_only_on_a_terminal(monkeypatch, on_a_terminal):
    Path("log").write_bytes(bgstats(*[["1*", "9"]] * 200))
    monkeypatch.setattr("scorekeeper.cli.progress._BEFORE_SHOWING", 0)
    monkeypatch.setattr("scorekeeper.cli.progress._is_terminal", lambda: on_a_terminal)
    for command in ("import log", "export --format csv --output all.csv"):
        assert ("0 of 200. Ctrl-C cancels." in run(command).stderr) == on_a_terminal


def test_a_cancelled_import_keeps_what_it_has_added_and_can_be_finished(monkeypatch):
    def interrupt(_done, _steps):
        raise KeyboardInterrupt

    Path("log").write_bytes(bgstats(*[["1*", "9"]] * 120))
    with monkeypatch.context() as patched:
        patched.setattr("scorekeeper.exchange.importing.tell_progress", interrupt)
        assert "Cancelled. What has been added stays." in refusal("import log")
    assert "20 matches added, 100 already in the history" in run("import log").stdout


def test_empty_standings_say_that_an_undated_match_is_on_no_night():
    assert "without a date" not in run("standings").stdout
    run("import night.csv")
    assert "without a date" in run("standings").stdout
