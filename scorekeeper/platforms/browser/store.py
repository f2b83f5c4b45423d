"""The store over IndexedDB. Nobody sees or hears of a change before it is committed."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from scorekeeper.history.errors import StorageError
from scorekeeper.history.storage.memory import Changes, File, MemoryFolder
from scorekeeper.history.store import Store
from scorekeeper.i18n import _
from scorekeeper.platforms.browser.bridge import Browser

T = TypeVar("T")


def full_message() -> str:
    return _(
        "The storage on this device is full, so nothing more can be saved. "
        "Make a backup and free some space."
    )


class BrowserStore(Store):
    def __init__(self, browser: Browser) -> None:
        self._memory = MemoryFolder(self.sync_soon)
        super().__init__(self._memory)
        self._browser = browser
        self._revision = 0
        self._turn = asyncio.Lock()
        self._held_back: list[str] | None = None
        self._next_sync: asyncio.Task[None] | None = None
        # False where the browser offers no database: the app still keeps score, in memory.
        self.lasting = True
        self.full = False

    @property
    def has_stored(self) -> bool:
        return self._revision > 0

    async def open(self) -> None:
        try:
            await self._catch_up()
        except StorageError:
            self.lasting = False

    def notify(self, match_id: str = "") -> None:
        if self._held_back is None:
            super().notify(match_id)
        elif match_id not in self._held_back:
            self._held_back.append(match_id)

    async def run(self, change: Callable[[], T]) -> T:
        """Apply a change to the newest data, and return once it is lasting.

        As on disk, what it wrote before raising is kept. If that cannot be stored, nothing has
        changed and StorageError is raised.
        """
        async with self._writing():
            changes: Changes = {}
            news = self._held_back = []
            try:
                with self._memory.trial(changes):
                    return change()
            finally:
                self._held_back = None
                await self._commit(changes)
                self._memory.catch_up(changes)
                for match_id in news:
                    self.notify(match_id)

    def sync_soon(self) -> None:
        """Fetch what other tabs wrote, and store our chores."""
        if self._next_sync is None:
            self._next_sync = asyncio.create_task(self._sync())

    async def _sync(self) -> None:
        self._next_sync = None
        with suppress(StorageError):
            async with self._writing():
                pass

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        async with self._turn:
            release = await self._browser.lock()
            try:
                if self.lasting and await self._catch_up():
                    self.notify()
                # A chore that fails is done again after the next start.
                with suppress(StorageError):
                    await self._commit(self._memory.take_chores())
                yield
            finally:
                release()

    async def _catch_up(self) -> bool:
        try:
            found = await self._browser.changes_since(self._revision)
        except Exception as error:
            raise self._failure(error) from error
        changes: Changes = {}
        contents, end = found.contents.to_bytes(), 0
        for name, stamp, size, revision in json.loads(found.listing):
            changes[name] = None if size is None else File(stamp, contents[end : end + size])
            end += size or 0
            self._revision = max(self._revision, revision)
        self._memory.catch_up(changes)
        return bool(changes)

    async def _commit(self, changes: Changes) -> None:
        if not changes or not self.lasting:
            return
        listing = [
            (name, "", None) if file is None else (name, file.stamp, len(file.content))
            for name, file in changes.items()
        ]
        contents = b"".join(file.content for file in changes.values() if file)
        try:
            stored = await self._browser.commit(self._revision, json.dumps(listing), contents)
        except Exception as error:
            raise self._failure(error) from error
        if not stored:
            self.sync_soon()
            raise StorageError(_("Another tab saved at the same moment. Please try again."))
        self._revision += 1
        self.full = False

    def _failure(self, error: Exception) -> StorageError:
        reason = getattr(error, "name", "") or str(error)
        if reason == "QuotaExceededError":
            self.full = True
            return StorageError(full_message())
        return StorageError(
            _("The browser could not save ({reason}). Please try again.").format(reason=reason)
        )
