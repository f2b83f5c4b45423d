"""What web/phone/app-worker.js hands to Python."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol


class Browser(Protocol):
    """A failure raises an exception whose `name` is that of the JavaScript error."""

    address: str
    """Where the app is published."""

    contents: str
    """JSON: the site's files for each feature, and the archive of each module left out at first."""

    def install(self, path: str) -> Awaitable[None]:
        """Copy a file of the site to the same path under /app."""

    def install_now(self, path: str) -> None: ...

    def lock(self) -> Awaitable[Callable[[], None]]:
        """Keep other tabs from writing, until the function returned is called."""

    def changes_since(self, revision: int) -> Awaitable[Any]:
        """A JSON `listing` of [name, stamp, size, revision], and the `contents` end to end."""

    def commit(self, revision: int, listing: str, contents: bytes) -> Awaitable[bool]:
        """Store the next revision. False, with nothing stored, if another tab came first."""

    def tell(self, kind: str, *values: object) -> None:
        """Call one of the `requests` in web/phone/page.js."""

    def is_cancelled(self) -> bool:
        """Whether Cancel was tapped on the page's cover since Python was last idle."""

    def listen(self, callback: Callable[[str], None]) -> None:
        """It gets the changed fields of Status as JSON, and none when another tab has written.

        The field `delivery` has a file's number, and whether the file was handed over.
        """
