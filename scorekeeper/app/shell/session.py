"""One open page. It joins the page's parts to each other and to the store."""

import logging
from inspect import isawaitable
from time import monotonic
from typing import cast

import flet as ft

from scorekeeper.app.shell.device import Device
from scorekeeper.app.shell.fonts import Fonts
from scorekeeper.app.shell.forms import Forms
from scorekeeper.app.shell.host import Host
from scorekeeper.app.shell.look import Appearance, Look
from scorekeeper.app.shell.messages import Action, Messages
from scorekeeper.app.shell.navigation import Navigation
from scorekeeper.app.shell.taps import Taps
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.progress import Cancelled
from scorekeeper.base.signal import Signal
from scorekeeper.history.settings import Settings
from scorekeeper.i18n import _
from scorekeeper.match.scale import Scale, scale_for

log = logging.getLogger("scorekeeper")


def current_session() -> "Session":
    return cast(Session, ft.context.page.session.store.get("scorekeeper"))


def scale_of(bull_heads: bool) -> Scale:
    """How this page shows the totals of a game."""
    return scale_for(bull_heads, current_session().look.count_down)


class Session:
    """A page and its parts."""

    def __init__(self, page: ft.Page, host: Host) -> None:
        self.page, self.host, self.store = page, host, host.store
        page.session.store.set("scorekeeper", self)
        self.store_changed, self.acted, self.closed = Signal(), Signal(), Signal()
        # The match that `store_changed` is about, or "" for anything wider.
        self.last_stored = ""
        self.connected, self._playing = True, False
        self.device, self.forms, self.fonts = Device(), Forms(), Fonts(page)
        self.messages, self._taps = Messages(self.device), Taps()
        self.appearance = Appearance(page, self.store.read.settings())
        self.nav = Navigation(page.route or "/", self._moved_to)
        self._unsubscribe = self.store.subscribe(self._stored)
        page.on_route_change = lambda event: self._address_changed(event.route)
        page.on_connect, page.on_close = self._reconnected, self._close
        page.on_disconnect = lambda: setattr(self, "connected", False)
        if not page.web:
            page.views[0].can_pop, page.views[0].on_confirm_pop = False, self._system_back

    @property
    def look(self) -> Look:
        return self.appearance.look

    @property
    def settings(self) -> Settings:
        return self.appearance.settings

    async def run(self, action: Action) -> None:
        """Do what the user asked. A refusal becomes a message, and a bug never an error page."""
        self.appearance.use_language()
        try:
            result = action()
            if isawaitable(result):
                await result
            self.acted.emit()
        except Cancelled:
            self.messages.say(_("Cancelled"))
        except ScorekeeperError as error:
            self.messages.refuse(str(error))
        except Exception:
            log.exception("An action failed")
            self.messages.refuse(_("Something went wrong. What was saved is safe."))

    async def tap(self, action: Action, button: int, types: bool) -> None:
        """In a browser, web/shell/shell.js has dropped the second half of a double tap already."""
        if self.page.web or self._taps.counts(button, types, self.nav.moves, monotonic()):
            await self.run(action)

    def spawn(self, action: Action) -> None:
        self.device.start(self.run(action))

    def set_playing(self, playing: bool) -> None:
        """Say whether a match in play is on screen, which keeps the screen awake."""
        if playing != self._playing:
            self._playing = playing
            self.host.set_playing(playing)
        self._stay_awake()

    def _stay_awake(self) -> None:
        """A host that sleeps would cut off its guests, whatever screen it is on."""
        sharing = self.host.sharing
        awake = self._playing or bool(sharing and sharing.open_table())
        if awake != self.device.awake:
            self.device.keep_awake(awake)

    def _stored(self, match_id: str) -> None:
        if not match_id and (settings := self.store.read.settings()) != self.settings:
            self.appearance.apply(settings)
        self.appearance.use_language()
        self._stay_awake()
        self.last_stored = match_id
        self.store_changed.emit()

    def _drop_refusal(self) -> None:
        """A refusal belongs to the screen that it was about."""
        if self.messages.toast and self.messages.toast.error:
            self.messages.dismiss()

    def _address_changed(self, address: str) -> None:
        moves = self.nav.moves
        self.nav.address_changed(address)
        if self.nav.moves != moves:
            self._drop_refusal()

    def _moved_to(self, address: str) -> None:
        self._drop_refusal()
        self.device.attempt(lambda: self.page.push_route(address))

    async def _system_back(self) -> None:
        """Android's Back goes one screen back, and leaves the app only from Home."""
        at_home = self.nav.route == "/" and not self.nav.dialog
        self.nav.back()
        await self.page.views[0].confirm_pop(at_home)

    def _reconnected(self) -> None:
        self.connected = True
        self.nav.reconnected(self.page.route or "/")
        self._stored("")
        self.appearance.redraw_all()
        if self.device.awake:
            self.device.keep_awake(True)

    def _close(self) -> None:
        self._unsubscribe()
        self.closed.emit()
