"""Merging as the command line and History offer it."""

from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.play.exporting import backup_of
from scorekeeper.play.passing import pass_match
from tests.keeping.devices import FIFTH, FOURTH, play
from tests.remote import Remote
from tests.serving import Server, wait_until


def run_import(store, *arguments):
    line = ["import", *map(str, arguments), "--data-dir", str(store.folder.path)]
    result = CliRunner().invoke(main, line)
    assert result.exit_code == 0, result.output
    return result


def test_import_names_a_conflict_and_its_flag_and_then_takes_the_choice(
    laptop, phone, shared, tmp_path
):
    play(laptop, shared, FIFTH)
    play(phone, shared, FOURTH)
    (file := tmp_path / "phone.json").write_bytes(backup_of(phone))
    ours = laptop.load(shared).rounds
    warning = run_import(laptop, file).stderr
    assert (shared in warning, "--on-conflict" in warning) == (True, True)
    assert laptop.load(shared).rounds == ours
    assert "took theirs" in run_import(laptop, file, "--on-conflict", "theirs").stdout
    assert laptop.load(shared).rounds == phone.load(shared).rounds


def test_import_takes_a_link_and_says_that_a_deleted_match_comes_back(laptop, phone, shared):
    link = pass_match(phone, shared, "https://friends.example/").link
    laptop.delete(shared)
    assert f"Left deleted: {shared}" in run_import(laptop, link, "--keep-deleted").stdout
    assert not laptop.has(shared)
    assert f"brought back: {shared}" in run_import(laptop, link).stdout
    assert laptop.has(shared)


def test_a_file_sync_copy_that_conflicts_is_compared_from_history(laptop, phone, shared):
    play(laptop, shared, FIFTH)
    play(phone, shared, FOURTH)
    theirs = phone.folder.read(f"matches/{shared}.json")
    laptop.folder.write(f"matches/{shared} (conflicted copy).json", theirs)
    with Server(laptop.folder.path) as server:
        app = Remote(f"{server.url}/history")
        app.tap("Compare", "Keep both", "Add to the history")
        wait_until(lambda: not laptop.sync_copies())
        app.close()
    assert {laptop.load(each.id).rounds[3][0].points for each in laptop.summaries()} == {6, 21}
