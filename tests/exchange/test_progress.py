"""Every import and export says how far it has come, and can be stopped wherever it does."""

import gc
from io import BytesIO
from itertools import count

import pytest
from pypdf import PdfReader

from scorekeeper.base.bulk import in_bulk
from scorekeeper.base.progress import Cancelled, watched
from scorekeeper.exchange.exporting import export
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.storage.memory import MemoryFolder
from scorekeeper.history.store import Store
from scorekeeper.paper import render_sheet
from tests.deals import history
from tests.files import load
from tests.matches import match_from

PLAYS = 60


def empty_store():
    return Store(MemoryFolder(lambda: None))


@pytest.fixture(scope="module")
def source():
    store = empty_store()
    store.add_missing(history(PLAYS))
    store.summaries()
    return store


def told_by(work):
    told = []
    with watched(lambda *progress: told.append(progress)):
        return work(), told


def cancel(work, at):
    calls = count()

    def watch(_done, _steps):
        if next(calls) == at:
            raise Cancelled

    with watched(watch), pytest.raises(Cancelled):
        work()


@pytest.mark.parametrize("form", ["backup", "csv", "xlsx", "bgsplay"])
def test_an_export_and_its_import_show_progress_and_can_be_cancelled(source, form):
    file, told = told_by(lambda: export(source, form))
    assert (50, PLAYS) in told
    cancel(lambda: export(source, form), len(told) - 1)

    _plan, told = told_by(lambda: load(empty_store(), file.content))
    store = empty_store()
    cancel(lambda: load(store, file.content), told.index((50, PLAYS)))
    assert store.summaries() == ()


def test_a_long_sheet_counts_its_pages_and_can_be_cancelled():
    match = match_from("Ann Bob" + "\n1 2" * 100, "uno", EndRule())
    sheet, told = told_by(lambda: render_sheet(match, "a4"))
    pages = len(PdfReader(BytesIO(sheet.pdf)).pages)
    assert pages > 1 and told == [(page, pages) for page in range(pages)]
    cancel(lambda: render_sheet(match, "a4"), 1)


def test_a_cancelled_workbook_leaves_no_temporary_file(source, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def watch(_done, _steps):
        if any(tmp_path.iterdir()):
            raise Cancelled

    with watched(watch), pytest.raises(Cancelled):
        export(source, "xlsx")
    assert list(tmp_path.iterdir()) == []


def test_the_garbage_collector_is_left_as_it_was_when_blocks_overlap():
    usual, first, second = gc.get_threshold(), in_bulk(), in_bulk()
    first.__enter__()
    with second:
        assert gc.get_threshold() > usual
        first.__exit__(None, None, None)
    assert gc.get_threshold() == usual
