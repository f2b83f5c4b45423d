"""The progress of slow work, on a cover that the page draws while Python is too busy to."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from scorekeeper.base.progress import Cancelled, watched
from scorekeeper.i18n import _
from scorekeeper.platforms.browser.bridge import Browser

# In seconds.
_BETWEEN_DRAWINGS = 0.2


@contextmanager
def progress_on_page(browser: Browser) -> Iterator[None]:
    """The page waits a moment before it shows the cover, so quick work gets none."""
    due = 0.0

    def watch(done: int, steps: int) -> None:
        nonlocal due
        if monotonic() >= due:
            if due and browser.is_cancelled():
                raise Cancelled
            due = monotonic() + _BETWEEN_DRAWINGS
            browser.tell("busy", done, steps, _("One moment"), _("Cancel"))

    try:
        with watched(watch):
            yield
    finally:
        if due:
            browser.tell("idle")
