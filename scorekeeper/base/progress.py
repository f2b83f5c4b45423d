"""How far slow work has come, for whoever waits for it. They may cancel it, too."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Watcher = Callable[[int, int], None]
"""Gets how many steps of how many are done. It cancels the work by raising Cancelled."""

_EVERY = 50
_watchers: ContextVar[tuple[Watcher, ...]] = ContextVar("watchers", default=())


class Cancelled(BaseException):
    """The user has stopped the work. Like an interrupt, it passes every handler of errors."""


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """Tell the watcher of all that is `counted` inside the block, whoever else watches it."""
    token = _watchers.set((*_watchers.get(), watcher))
    try:
        yield
    finally:
        _watchers.reset(token)


def tell_progress(done: int, steps: int) -> None:
    """Only where the work can be stopped. `steps` is 0 while their number is not known."""
    for watcher in _watchers.get():
        watcher(done, steps)


def counted(items: Collection[T]) -> Iterable[T]:
    """The items, for a loop that may be long and can be stopped between any two of them."""
    return _told(items) if len(items) > _EVERY and _watchers.get() else items


def _told(items: Collection[T]) -> Iterator[T]:
    for done, item in enumerate(items):
        if not done % _EVERY:
            tell_progress(done, len(items))
        yield item
    tell_progress(len(items), len(items))
