"""The store's rules for a browser. tests/browser/test_phone.py runs them on a real IndexedDB."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.history.errors import DamagedFile, StorageError
from scorekeeper.match.scoring import append_round
from scorekeeper.match.values import Score
from scorekeeper.platforms.browser.host import PhoneHost
from scorekeeper.platforms.browser.store import BrowserStore
from tests.history.browser_storage import Database
from tests.matches import WORKED, match_from


async def open_tab(database):
    store = BrowserStore(database)
    await store.open()
    return store


def in_a_tab(test):
    """Runs an async test with a database, and a tab that has stored a match of one round."""

    async def scene():
        tab = await open_tab(database := Database())
        match = await tab.run(lambda: tab.add(match_from(WORKED, rounds=1)))
        await test(database, tab, match.id)

    def run():
        # Playwright may have left a loop running on this thread.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, scene()).result()

    return run


def add_round(tab, match_id, points=5):
    scores = {seat: Score(points) for seat in range(5)}
    return tab.run(lambda: tab.change(match_id, lambda match: append_round(match, scores)))


def rounds(tab, match_id):
    count = len(tab.load(match_id).rounds)
    assert [summary.rounds for summary in tab.summaries() if summary.id == match_id] == [count]
    return count


async def settle():
    """Until every sync in the background has ended."""
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.gather(*others)


@in_a_tab
async def test_a_round_is_neither_seen_nor_announced_before_its_commit(database, tab, match_id):
    heard, during = [], []
    tab.subscribe(heard.append)

    async def look():
        during.append((rounds(tab, match_id), list(heard)))

    database.while_committing = look
    await add_round(tab, match_id)
    assert during == [(1, [])]
    assert (rounds(tab, match_id), heard) == (2, [match_id])
    assert rounds(await open_tab(database), match_id) == 2


@in_a_tab
async def test_a_full_store_changes_nothing_and_a_retry_adds_one_round(database, tab, match_id):
    heard = []
    tab.subscribe(heard.append)
    database.failure = "QuotaExceededError"
    with pytest.raises(StorageError, match="storage on this device is full"):
        await add_round(tab, match_id)
    assert (rounds(tab, match_id), heard, tab.full) == (1, [], True)
    database.failure = None
    await add_round(tab, match_id)
    assert (rounds(await open_tab(database), match_id), tab.full) == (2, False)


@in_a_tab
async def test_a_failed_commit_takes_back_new_players_too(database, tab, match_id):
    database.failure = "UnknownError"
    with pytest.raises(StorageError, match="UnknownError"):
        await tab.run(lambda: (tab.add(match_from("Ida Omar")), tab.summaries()))
    assert (len(tab.roster().entries), len(tab.summaries())) == (5, 1)


@in_a_tab
async def test_changes_made_at_once_are_stored_in_order(database, tab, match_id):
    await asyncio.gather(*(add_round(tab, match_id, points) for points in (1, 2, 3)))
    stored = (await open_tab(database)).load(match_id)
    assert [scores[0].points for scores in stored.rounds] == [10, 1, 2, 3]


@in_a_tab
async def test_a_tab_that_missed_a_round_builds_on_it(database, tab, match_id):
    other = await open_tab(database)
    await add_round(other, match_id)
    await add_round(tab, match_id)
    assert rounds(await open_tab(database), match_id) == 3


@in_a_tab
async def test_a_tab_that_loses_a_race_overwrites_nothing(database, tab, match_id):
    other = await open_tab(database)
    database.while_committing = lambda: add_round(other, match_id, 7)
    with pytest.raises(StorageError, match="Another tab"):
        await add_round(tab, match_id, 9)
    await settle()
    assert [scores[0].points for scores in tab.load(match_id).rounds] == [10, 7]


@in_a_tab
async def test_a_match_deleted_in_one_tab_goes_from_the_other(database, tab, match_id):
    other = await open_tab(database)
    await other.run(lambda: other.delete(match_id))
    tab.sync_soon()
    await settle()
    assert tab.summaries() == ()
    await tab.run(lambda: tab.restore(match_id))
    assert rounds(await open_tab(database), match_id) == 1


@in_a_tab
async def test_lasting_storage_is_asked_for_once_and_only_with_something_to_keep(*_scene):
    tab = await open_tab(browser := Database())
    host = PhoneHost(browser, tab, downloads=None)
    await host.store.work(lambda _store: b"a blank sheet")
    assert browser.told == []
    for _match in range(2):
        await host.store.write(lambda store: store.add(match_from(WORKED)))
        assert browser.told == ["persist"]


@in_a_tab
async def test_the_index_cached_by_a_plain_read_is_stored(database, tab, match_id):
    await tab.run(lambda: [tab.add(match_from(WORKED)) for _ in range(30)])
    assert "index.cache" not in database.rows
    tab.summaries()
    await settle()
    assert "index.cache" in database.rows


@in_a_tab
async def test_a_damaged_file_is_left_alone_when_a_change_fails(database, tab, match_id):
    await tab.run(lambda: tab.folder.write(f"matches/{match_id}.json", b"{"))
    with pytest.raises(DamagedFile):
        await add_round(tab, match_id)
    assert "was left alone" in (await open_tab(database)).health.problems()[0]


@in_a_tab
async def test_a_file_that_another_tab_has_mended_is_read_again(database, tab, match_id):
    name = f"matches/{match_id}.json"
    whole = tab.folder.read(name)
    await tab.run(lambda: tab.folder.write(name, b"{"))
    other = await open_tab(database)
    await other.run(lambda: other.folder.write(name, whole))
    assert tab.summaries() == ()
    tab.sync_soon()
    await settle()
    assert rounds(tab, match_id) == rounds(await open_tab(database), match_id) == 1
