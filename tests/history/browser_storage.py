"""A browser's storage without a browser."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from scorekeeper.platforms.browser.store import BrowserStore


class JsError(Exception):
    def __init__(self, name):
        self.name = name


class Database:
    """Stands in for web/phone/database.js, without its lock."""

    def __init__(self):
        self.rows = {}
        self.failure = None
        self.while_committing = None
        self.told = []

    def tell(self, kind, *_details):
        self.told.append(kind)

    async def lock(self):
        return lambda: None

    async def changes_since(self, revision):
        rows = [row for row in self.rows.values() if row[3] > revision]
        listing = [(name, stamp, content and len(content), at) for name, stamp, content, at in rows]
        contents = b"".join(row[2] or b"" for row in rows)
        return SimpleNamespace(
            listing=json.dumps(listing), contents=SimpleNamespace(to_bytes=lambda: contents)
        )

    async def commit(self, revision, listing, contents):
        await asyncio.sleep(0)
        meanwhile, self.while_committing = self.while_committing, None
        if meanwhile:
            await meanwhile()
        if self.failure:
            raise JsError(self.failure)
        if any(row[3] > revision for row in self.rows.values()):
            return False
        for name, stamp, size in json.loads(listing):
            self.rows[name] = (name, stamp, size and contents[:size], revision + 1)
            contents = contents[size or 0 :]
        return True


def left_by_a_release(fixture):
    """The store over a fixture's browser.json: the rows that its release kept in IndexedDB.

    Contents have a character per byte. Later writes stay in memory.
    """
    database = Database()
    for row in json.loads((fixture / "browser.json").read_bytes()):
        content = row["content"] and row["content"].encode("latin-1")
        database.rows[row["name"]] = (row["name"], row["stamp"], content, row["revision"])

    class WithoutSyncing(BrowserStore):
        def sync_soon(self):
            pass

    store = WithoutSyncing(database)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, store.open()).result()
    return store
