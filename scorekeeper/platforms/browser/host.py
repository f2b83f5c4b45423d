"""What a browser does differently from a desktop."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal, TypeVar

import flet as ft

from scorekeeper.app.shell.host import Feature, Host, MenuItem, Notice
from scorekeeper.history.live.writer import AsyncStore
from scorekeeper.history.store import Store
from scorekeeper.i18n import _
from scorekeeper.platforms.browser.bridge import Browser
from scorekeeper.platforms.browser.downloads import Downloads
from scorekeeper.platforms.browser.home_screen import open_bringing, open_installing
from scorekeeper.platforms.browser.progress import progress_on_page
from scorekeeper.platforms.browser.store import BrowserStore, full_message
from scorekeeper.platforms.browser.typists import TabTypists

T = TypeVar("T")

# A share sheet offers apps by the type.
_MEDIA_TYPES = {
    "pdf": "application/pdf",
    "csv": "text/csv",
    "json": "application/json",
    "png": "image/png",
    "html": "text/html",
}
_ON_APPLES = {
    "tab": MenuItem(ft.Icons.ADD_TO_HOME_SCREEN, lambda: _("Install Scorekeeper"), open_installing),
    "installed": MenuItem(ft.Icons.INPUT, lambda: _("Bring matches from Safari"), open_bringing),
}


@dataclass(frozen=True)
class PageStatus:
    """What the page knows, reported by web/phone/page.js.

    `apple` is set where a tab and the installed app each have a storage of their own.
    """

    apple: Literal["", "tab", "installed"] = ""
    offline: Literal["saving", "ready", "failed"] = "saving"
    just_kept: bool = False
    update: bool = False
    update_blocked: bool = False
    installable: bool = False
    lasting: bool = True
    private: bool = False
    dismissed: tuple[str, ...] = ()
    typed_elsewhere: tuple[int, ...] = ()


class _BrowserWrites(AsyncStore):
    """There are no threads, but Flutter runs beside this worker and stays alive."""

    def __init__(self, store: BrowserStore, browser: Browser) -> None:
        super().__init__(store)
        self._store, self._browser = store, browser
        self._asked_to_persist = False

    async def write(self, change: Callable[[Store], T]) -> T:
        result = await self._store.run(lambda: change(self._store))
        # Firefox puts the question to the user, so it waits until there is something to keep.
        if self._store.has_stored and not self._asked_to_persist:
            self._asked_to_persist = True
            self._browser.tell("persist")
        return result

    async def work(self, job: Callable[[Store], T]) -> T:
        def in_view(store: Store) -> T:
            with progress_on_page(self._browser):
                return job(store)

        return await self.write(in_view)


class PhoneHost(Host):
    remind_to_back_up = True

    def __init__(self, browser: Browser, store: BrowserStore, downloads: Downloads) -> None:
        super().__init__(_BrowserWrites(store, browser))
        self._browser, self._store, self._downloads = browser, store, downloads
        self._status = PageStatus()
        self.store.typists = TabTypists(browser, lambda: self._status.typed_elsewhere)
        self._deliveries: list[asyncio.Future[bool]] = []

    @property
    def web_app(self) -> str:
        return self._browser.address

    def hear(self, news: str) -> None:
        self._store.sync_soon()
        fields = json.loads(news)
        if delivery := fields.pop("delivery", None):
            number, handed_over = delivery
            if not self._deliveries[number].done():
                self._deliveries[number].set_result(handed_over)
        before, self._status = self._texts(), replace(self._status, **fields)
        self.menu = [_ON_APPLES[self._status.apple]] if self._status.apple else []
        if self._texts() != before:
            self._store.notify()

    def _texts(self) -> list[tuple[str, str]]:
        return [(notice.text, notice.action) for notice in self.notices()]

    async def need(self, *features: Feature) -> None:
        await self._downloads.fetch(features)

    async def deliver(self, page: ft.Page, name: str, content: bytes) -> bool:
        media_type = _MEDIA_TYPES.get(name.rpartition(".")[2], "application/octet-stream")
        self._deliveries.append(asyncio.get_running_loop().create_future())
        self._browser.tell("deliver", name, media_type, content, len(self._deliveries) - 1)
        return await self._deliveries[-1]

    def set_playing(self, playing: bool) -> None:
        self._browser.tell("playing", playing)

    def notices(self) -> list[Notice]:
        found = (self._offline_notice(), self._storage_notice(), self._update_notice())
        return [notice for notice in found if notice]

    def _storage_notice(self) -> Notice | None:
        if self._status.private or not self._store.lasting:
            text = _(
                "This window is private or blocks storage: your matches are lost when it closes."
            )
            return Notice(text, warning=True)
        if self._store.full:
            return Notice(full_message(), warning=True)
        if self._status.apple:
            return self._apple_notice()
        # Until there is a match, there is nothing to lose.
        if self._status.lasting or not self._store.summaries():
            return None
        text = _(
            "Add Scorekeeper to your home screen to keep your matches safe. "
            "A browser may clear them, and a private window always does."
        )
        if self._status.installable:
            return Notice(text, action=_("Install"), on_action=self._request("install"))
        if "storage" in self._status.dismissed:
            return None
        return Notice(text, action=_("OK"), on_action=self._request("dismiss", "storage"))

    def _apple_notice(self) -> Notice | None:
        """Installing is offered before the first match, since afterwards it means moving."""
        item, today = _ON_APPLES[self._status.apple], date.today().isoformat()
        if not self._store.summaries():
            return Notice("", action=item.label(), on_action=item.action)
        if self._status.apple == "installed" or today in self._status.dismissed:
            return None

        async def show_how() -> None:
            await open_installing()
            self._browser.tell("dismiss", today)

        text = _("Safari deletes your matches after a week without a visit.")
        return Notice(text, action=_("Keep them"), on_action=show_how)

    def _update_notice(self) -> Notice | None:
        if not self._status.update:
            return None
        text = (
            _("A match is open in another tab. Leave it, then update.")
            if self._status.update_blocked
            else _("A new version is ready. Your matches are kept.")
        )
        return Notice(text, action=_("Update"), on_action=self._request("update"))

    def _offline_notice(self) -> Notice | None:
        if self._status.offline != "failed":
            return Notice(_("Ready to work offline.")) if self._status.just_kept else None
        text = _("Scorekeeper could not be kept on this device, so it needs a connection to start.")
        return Notice(text, warning=True)

    def _request(self, kind: str, *values: str) -> Callable[[], None]:
        return lambda: self._browser.tell(kind, *values)
