"""The passing message of a page."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.app.shell.device import Device
from scorekeeper.base.signal import Signal

Action = Callable[[], object]
"""What a tap does: a plain or an async function."""


class Toast(NamedTuple):
    """A message. An `error` is about the last tap; a `warning` of a loss outlasts more taps.

    One that is `about_elsewhere` is not outdated by what is saved on this screen.
    """

    text: str
    error: bool = False
    warning: bool = False
    label: str = ""
    action: Action | None = None
    above_keys: bool = False
    about_elsewhere: bool = False

    @property
    def alerts(self) -> bool:
        return self.error or self.warning


class Messages:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.toast: Toast | None = None
        self.changed = Signal()

    def say(
        self, text: str, label: str = "", action: Action | None = None, above_keys: bool = False
    ) -> None:
        """Say what was done, with a button if there is an `action`, and clear of any keys."""
        self._show(Toast(text, label=label, action=action, above_keys=above_keys))

    def refuse(self, text: str) -> None:
        self._show(Toast(text, error=True))

    def warn(self, text: str, about_elsewhere: bool = False) -> None:
        self._show(Toast(text, warning=True, about_elsewhere=about_elsewhere))

    @property
    def from_elsewhere(self) -> str:
        return self.toast.text if self.toast and self.toast.about_elsewhere else ""

    def _show(self, toast: Toast) -> None:
        self.toast = toast
        self.changed.emit()
        self._device.announce(toast.text)
        seconds = 10 if toast.alerts or toast.action else 5
        self._device.later(seconds, lambda: self.dismiss() if self.toast is toast else None)

    def dismiss(self) -> None:
        self.toast = None
        self.changed.emit()

    def make_way(self) -> None:
        """Clear the screen for typing."""
        if self.toast and not self.toast.warning:
            self.dismiss()
