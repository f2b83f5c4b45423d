"""The one door through which screens and guests change what is stored."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from contextvars import copy_context
from functools import cached_property
from typing import TypeVar

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.history.live.typists import Typists
from scorekeeper.history.store import Listener, Store

T = TypeVar("T")
# In seconds. A digit is drawn first, since its write would take the interpreter from the drawing.
_AFTER_DRAWING = 0.03


class AsyncStore:
    """The store for code on an event loop, which a write never holds up.

    Read through `read`, which takes no lock. Make every change inside `write` or `work`.
    """

    def __init__(self, store: Store) -> None:
        self.read = store
        self.typists = Typists()
        self._quiet: set[asyncio.Task[None]] = set()

    @cached_property
    def _writer(self) -> Executor:
        from concurrent.futures import ThreadPoolExecutor

        # One thread, so that changes are stored in the order in which they were made.
        return ThreadPoolExecutor(1, "scorekeeper-writer")

    async def write(self, change: Callable[[Store], T]) -> T:
        """Run a short change, and return once it is lasting."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._writer, copy_context().run, change, self.read)

    def write_quietly(self, change: Callable[[Store], object]) -> None:
        """Store what is being typed. A failure is reported by the save, and loses nothing."""

        async def quietly() -> None:
            await asyncio.sleep(_AFTER_DRAWING)
            with suppress(ScorekeeperError):
                await self.write(change)

        task = asyncio.create_task(quietly())
        self._quiet.add(task)
        task.add_done_callback(self._quiet.discard)

    async def work(self, job: Callable[[Store], T]) -> T:
        """Run a slow job, such as a PDF or a batch of an import, beside the short changes."""
        return await asyncio.to_thread(job, self.read)

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` after each change, on this loop and in this context."""
        loop, context = asyncio.get_running_loop(), copy_context()

        def pass_on(match_id: str) -> None:
            # The loop may have been closed.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(listener, match_id, context=context)

        return self.read.subscribe(pass_on)
