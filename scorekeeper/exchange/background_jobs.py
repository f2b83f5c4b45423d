"""What a running app does by itself: back the history up, and take in file-sync copies."""

import asyncio
import logging

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.exchange.automatic_backups import back_up_if_due, keeps_backups
from scorekeeper.exchange.sync_copies import take_in_copies
from scorekeeper.history.live.writer import AsyncStore
from scorekeeper.history.store import Store
from scorekeeper.i18n import _

# In seconds. The first is long enough for the first screen to have been drawn.
_FIRST_PAUSE, _PAUSE = 3, 30


class Upkeep:
    """The app's chores, on a thread beside the screens. `problem` says why a backup failed."""

    def __init__(self, store: AsyncStore) -> None:
        self._store = store
        self._task: asyncio.Task[None] | None = None
        self.problem = ""
        self._looked_at: set[str] = set()

    @property
    def has_open_copies(self) -> bool:
        """Whether a file-sync copy could not be merged without the user."""
        return bool(
            self._looked_at and self._looked_at & set(self._store.read.health.sync_copies())
        )

    def start(self) -> None:
        if self._task is None and keeps_backups(self._store.read):
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        await asyncio.sleep(_FIRST_PAUSE)
        while True:
            try:
                await self._store.work(self.do_chores)
            except Exception:
                logging.getLogger(__name__).exception("The upkeep of the history failed")
            await asyncio.sleep(_PAUSE)

    def do_chores(self, store: Store) -> None:
        problem = ""
        try:
            back_up_if_due(store)
        except ScorekeeperError as error:
            problem = _("The automatic backup failed. {reason}").format(reason=error)
        take_in_copies(store)
        found = problem, set(store.health.sync_copies())
        if found != (self.problem, self._looked_at):
            self.problem, self._looked_at = found
            store.notify()
