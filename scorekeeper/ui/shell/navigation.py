"""Where the user is: the route, the dialog over it, and the way back."""

from collections.abc import Callable
from typing import NamedTuple, ParamSpec

import flet as ft

from scorekeeper.play.signal import Signal

P = ParamSpec("P")

# An open dialog has an address of its own, so that the browser's Back closes it.
_DIALOG = "/~"


class Dialog(NamedTuple):
    title: str
    content: Callable[[], ft.Control]


class Navigation:
    def __init__(self, address: str, push: Callable[[str], None]) -> None:
        self._address, self._push = address, push
        self.changed = Signal()
        self._echoes: list[str] = []
        self.came_from = "/"
        self.moves = 0
        self.route = _route_of(self._address)
        self.dialog: Dialog | None = None
        self._show(self.route, None)

    def go(self, route: str) -> None:
        self._show(route, None)

    def open(self, title: str, content: Callable[[], ft.Control]) -> None:
        self._show(self.route, Dialog(title, content))

    def close(self) -> None:
        self._show(self.route, None)

    def closing(self, action: Callable[P, object]) -> Callable[P, object]:
        """A choice in a dialog: it closes the dialog, then acts."""

        def close_and_act(*args: P.args, **kwargs: P.kwargs) -> object:
            self.close()
            return action(*args, **kwargs)

        return close_and_act

    def part(self, position: int) -> str:
        """A piece of the route, counted from 0, or "" if it has none there."""
        return "".join(self.route.split("/")[position + 1 : position + 2])

    def back(self) -> None:
        parent = self.route.rpartition("/")[0] or "/"
        self.go(self.route if self.dialog else self.came_from if parent == "/match" else parent)

    def _show(self, route: str, dialog: Dialog | None) -> None:
        if route.startswith("/match/") and not self.route.startswith("/match/"):
            self.came_from = "/" if self.route.startswith("/new") else self.route
        self.route, self.dialog = route, dialog
        address = route.rstrip("/") + _DIALOG if dialog else route
        if address != self._address:
            self._address = address
            self._echoes.append(address)
            self._push(address)
        self.moves += 1
        self.changed.emit()

    def address_changed(self, address: str) -> None:
        """Follow the browser. It also echoes our own moves, late, and those must not replay."""
        if address in self._echoes:
            del self._echoes[: self._echoes.index(address) + 1]
        elif address != self._address:
            self._address = address
            self._echoes.clear()
            self.go(_route_of(address))

    def reconnected(self) -> None:
        self._echoes.clear()


def _route_of(address: str) -> str:
    return address.partition("?")[0].removesuffix(_DIALOG).rstrip("/") or "/"
