"""Which screen typed what, so that no other takes it up while that one is still at it."""

from collections.abc import Callable, Iterable
from typing import Protocol
from weakref import WeakKeyDictionary

# The store lags behind the keys, and Undo brings back an earlier round's, so earlier inputs count.
_LATEST = 200


class Typist(Protocol):
    """A screen. `attended` says whether it is connected."""

    attended: Callable[[], bool]


class Typists:
    """The screens of one process. An input is known by a checksum. The last to claim it has it."""

    def __init__(self) -> None:
        self._claims: WeakKeyDictionary[Typist, dict[str, list[int]]] = WeakKeyDictionary()

    def claim(self, typist: Typist, form: str, marks: Iterable[int]) -> None:
        """Say what this screen now holds in one of its forms."""
        claimed = set(marks)
        for forms in self._claims.values():
            for held in forms.values():
                held[:] = (mark for mark in held if mark not in claimed)
        own = self._claims.setdefault(typist, {})
        own[form] = [*own.get(form, [])[-_LATEST:], *claimed]

    def claimed(self, but_by: Typist | None = None) -> set[int]:
        """The inputs of the screens that are connected."""
        return {
            mark
            for typist, forms in self._claims.items()
            if typist is not but_by and typist.attended()
            for held in forms.values()
            for mark in held
        }
