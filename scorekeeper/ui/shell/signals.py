"""Redraws a component when, and only when, the value that it shows has changed."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakSet

import flet as ft

T = TypeVar("T")


class _Watcher:
    select: Callable[[], object]
    shown: object
    redraw: Callable[[], object]


class Signal:
    """Says that something may have changed. Emit it on the session's own loop and context."""

    def __init__(self) -> None:
        # Weak, because Flet drops unmount effects while a phone is asleep.
        self.watchers: WeakSet[_Watcher] = WeakSet()

    def emit(self, force: bool = False) -> None:
        for watcher in tuple(self.watchers):
            if force or _differs(watcher.select(), watcher.shown):
                watcher.redraw()


def _differs(one: object, other: object) -> bool:
    return one is not other and one != other


def use_selected(signal: Signal, select: Callable[[], T], lag: float = 0) -> T:
    """The value of `select`, which must never raise, checked again at each signal.

    A change is drawn `lag` seconds later, which lets more urgent ones go first.
    """
    watcher, redraw = use_kept(_Watcher), use_redraw()
    watcher.select = select
    watcher.redraw = partial(asyncio.get_running_loop().call_later, lag, redraw) if lag else redraw
    watcher.shown = value = select()
    signal.watchers.add(watcher)
    return value


def use_kept(make: Callable[[], T]) -> T:
    """One object for as long as the component stays on screen."""
    return ft.use_memo(make, [])


def use_redraw() -> Callable[[], None]:
    """For a component that keeps a mutable form and draws itself again after changing it."""
    bump = ft.use_state(0)[1]

    def redraw() -> None:
        # A timer may go off after its page has closed.
        with suppress(RuntimeError):
            bump(lambda count: count + 1)

    return redraw
