"""A form whose content is stored behind the screen's back, so that it outlasts a restart."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from scorekeeper.base.data import checksum, from_data, to_data
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.history.live.typists import Typist
from scorekeeper.history.live.writer import AsyncStore
from scorekeeper.history.store import Store
from scorekeeper.history.unsaved import Typed

T = TypeVar("T")


class KeptForm:
    """One screen's copy of a form. A `basis` is a checksum of what the content is typed for.

    What `adds` something would count twice if two screens saved it, so only one holds it.
    """

    def __init__(
        self, store: AsyncStore, typist: Typist, match_id: str, form: str, adds: bool
    ) -> None:
        self._store, self._typist, self._match, self._form = store, typist, match_id, form
        self._adds = adds
        self._held: Typed | None = None
        self._written: Typed | None = None

    def take_up(self, kind: type[T], basis: Callable[[], int]) -> T | None:
        """What was left in the form, unless it no longer fits or another screen is still at it."""
        left = self._store.read.unsaved.of(self._match).get(self._form)
        if left is None or checksum(left) in self._store.typists.claimed(but_by=self._typist):
            return None
        self._written = left
        self._hold(left)
        if left.basis == basis():
            with suppress(ScorekeeperError):
                return from_data(kind, left.content)
        self.drop()
        return None

    def keep(self, content: object, basis: int) -> None:
        typed = Typed(self._match, self._form, basis, to_data(content))
        if typed != self._held:
            self._hold(typed)
            self._store.write_quietly(self._write)

    def drop(self) -> None:
        if self._held:
            self._held = None
            self._store.write_quietly(self._write)

    async def drop_now(self) -> None:
        self._held = None
        with suppress(ScorekeeperError):
            await self._store.write(self._write)

    def _hold(self, typed: Typed) -> None:
        self._held = typed
        if self._adds:
            self._store.typists.claim(self._typist, self._form, [checksum(typed)])

    def _write(self, store: Store) -> None:
        if held := self._held:
            store.unsaved.keep(held)
        elif self._written:
            store.unsaved.drop(self._written)
        self._written = held
