"""Double taps in the native apps, where a tap does not say where on the screen it was."""

from typing import NamedTuple

DOUBLE_TAP_SECONDS = 0.3


class _Tap(NamedTuple):
    button: int
    screen: int
    at: float


class Taps:
    """The second half of a double tap hits the same button, or what the first put in its place."""

    def __init__(self) -> None:
        self._last: _Tap | None = None

    def counts(self, button: int, types: bool, screen: int, at: float) -> bool:
        """`screen` changes with every move. A key that `types` always counts."""
        last, self._last = self._last, None
        if types:
            return True
        soon = last is not None and at - last.at < DOUBLE_TAP_SECONDS
        if last and soon and (button == last.button or screen != last.screen):
            return False
        self._last = _Tap(button, screen, at)
        return True
