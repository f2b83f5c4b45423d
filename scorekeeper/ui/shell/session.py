"""One open page: its size, language and messages, and its line to the store."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import copy_context
from functools import cached_property
from inspect import isawaitable
from typing import Any, NamedTuple, TypeVar, cast

import flet as ft

from scorekeeper.history.settings import Settings
from scorekeeper.i18n import LANGUAGES, _, use_locale
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.ui.kit.theme import make_theme
from scorekeeper.ui.shell.fonts import Fonts
from scorekeeper.ui.shell.host import Host
from scorekeeper.ui.shell.navigation import Navigation
from scorekeeper.ui.shell.signals import Signal

T = TypeVar("T")
Action = Callable[[], object]
"""What a tap does: a plain or an async function."""

log = logging.getLogger("scorekeeper")

WIDE = 840
_THEME_MODES = {"": ft.ThemeMode.SYSTEM, "light": ft.ThemeMode.LIGHT, "dark": ft.ThemeMode.DARK}


class Look(NamedTuple):
    """Everything that changes how every component is drawn."""

    width: float
    height: float
    device_scale: float
    own_scale: float
    language: str
    count_down: bool

    @property
    def scale(self) -> float:
        """How much larger than usual text comes out."""
        return self.device_scale * self.own_scale

    @property
    def large_text(self) -> bool:
        return self.scale > 1.3

    @property
    def wide(self) -> bool:
        return self.width >= WIDE and self.height >= 560

    @property
    def landscape(self) -> bool:
        """A phone on its side: too low to put a keypad under anything."""
        return self.width > self.height and self.height < 560


class Toast(NamedTuple):
    text: str
    error: bool = False
    label: str = ""
    action: Action | None = None


def current_session() -> "Session":
    return cast(Session, ft.context.page.session.store.get("scorekeeper"))


class Session:
    """A `guest` follows their own device, and the host only in how totals are shown."""

    def __init__(self, page: ft.Page, host: Host, guest: bool = False) -> None:
        self.page, self.host, self.store, self._guest = page, host, host.store, guest
        page.session.store.set("scorekeeper", self)
        self.changed = Signal()
        self.store_changed = Signal()
        self.look_changed = Signal()
        self.revision = 0
        self.toast: Toast | None = None
        self.fonts = Fonts(page)
        self.settings = self._current_settings()
        self.on_stored: Callable[[str], None] = lambda match_id: None
        self._device_locale = ("en", "")
        self._device_scale = 1.0
        self._kept: dict[str, Any] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop, self._context = asyncio.get_running_loop(), copy_context()
        self._awake = False
        self.look = self._current_look()
        self.nav = Navigation(page, self._moved_to, self.changed)

    def _moved_to(self, address: str) -> None:
        # A refusal belongs to the screen that it was about.
        if self.toast and self.toast.error:
            self.dismiss()
        self.attempt(self.page.push_route(address))

    async def connect(self) -> None:
        """Follow the device and the store. Call it once, before rendering."""
        page = self.page
        page.title, page.padding, page.spacing = "Scorekeeper", 0, 0
        page.theme, page.dark_theme = make_theme(dark=False), make_theme(dark=True)
        page.theme_mode = _THEME_MODES[self.settings.theme]
        page.on_resize = self._refresh_look
        page.on_route_change = lambda event: self.nav.address_changed(event.route)
        page.on_locale_change = lambda event: self._follow_locales(event.locales)
        page.on_connect = self._reconnected
        if not page.web:
            page.views[0].can_pop, page.views[0].on_confirm_pop = False, self._system_back
        unsubscribe = self.store.subscribe(self._store_listener)
        page.on_close = lambda: unsubscribe()
        await self._ask_for_locales()

    async def _system_back(self) -> None:
        """Android's Back goes one screen back, and leaves the app only from Home."""
        at_home = self.nav.route == "/" and not self.nav.dialog
        self.nav.back()
        await self.page.views[0].confirm_pop(at_home)

    async def _ask_for_locales(self) -> None:
        with suppress(RuntimeError, TimeoutError):
            if device := await asyncio.wait_for(self.page.get_device_info(), 3):
                self._follow_locales(device.locales)

    def _follow_locales(self, locales: list[ft.Locale]) -> None:
        spoken = [each.language_code for each in locales if each.language_code in LANGUAGES]
        regions = [each.country_code for each in locales if each.country_code]
        self._device_locale = (spoken[0] if spoken else "en", regions[0] if regions else "")
        self._refresh_look()

    def speak(self) -> None:
        use_locale(self.look.language, self._device_locale[1])

    def _current_settings(self) -> Settings:
        settings = self.store.settings()
        return Settings(count_down=settings.count_down) if self._guest else settings

    def _current_look(self) -> Look:
        return Look(
            width=self.page.width or 390,
            height=self.page.height or 844,
            device_scale=self._device_scale,
            own_scale=self.settings.text_size / 100,
            language=self.settings.language or self._device_locale[0],
            count_down=self.settings.count_down,
        )

    def _refresh_look(self) -> None:
        self.look = self._current_look()
        self.look_changed.emit()

    def set_device_scale(self, scale: float) -> None:
        self._device_scale = scale
        self._refresh_look()

    def _store_listener(self, match_id: str) -> None:
        # The change may come from another thread or another page, whose context is not ours.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stored, match_id, context=self._context)

    def _stored(self, match_id: str) -> None:
        self.speak()
        self.revision += 1
        if not match_id and (settings := self._current_settings()) != self.settings:
            self.settings = settings
            self.page.theme_mode = _THEME_MODES[self.settings.theme]
            self._refresh_look()
        self.on_stored(match_id)
        self.store_changed.emit()

    def _reconnected(self) -> None:
        """Flet drops updates while a page is away, so draw everything again."""
        self.nav.reconnected()
        self._stored("")
        self._refresh_look()
        self.look_changed.emit(force=True)
        if self._awake:
            self.attempt(self._wakelock.enable())

    def kept(self, name: str, make: Callable[[], T]) -> T:
        """A form that outlives its screen, so that Back loses nothing."""
        if name not in self._kept:
            self._kept[name] = make()
        return cast(T, self._kept[name])

    def forget(self, name: str) -> None:
        self._kept.pop(name, None)

    async def run(self, action: Action) -> None:
        """Do what the user asked. A refusal becomes a message, and a bug never an error page."""
        self.speak()
        try:
            result = action()
            if isawaitable(result):
                await result
        except ScorekeeperError as error:
            self.say(str(error), error=True)
        except Exception:
            log.exception("An action failed")
            self.say(_("Something went wrong. What was saved is safe."), error=True)

    def spawn(self, action: Action) -> None:
        self._keep_task(self.run(action))

    def attempt(self, call: Awaitable[object]) -> None:
        """Ask the device for something that it may lack, or be too far away to answer."""

        async def quietly() -> None:
            with suppress(RuntimeError, TimeoutError):
                # Not wait_for, whose extra task would send a new address a frame after its screen.
                async with asyncio.timeout(10):
                    await call

        self._keep_task(quietly())

    def _keep_task(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work, context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def say(
        self, text: str, error: bool = False, label: str = "", action: Action | None = None
    ) -> None:
        """Show a passing message, with a button if there is an `action`."""
        self.toast = toast = Toast(text, error, label, action)
        self.changed.emit()
        self.announce(text)
        seconds = 10 if error or action else 5
        self._loop.call_later(seconds, self.dismiss, toast, context=self._context)

    def dismiss(self, toast: Toast | None = None) -> None:
        if self.toast and (toast is None or toast is self.toast):
            self.toast = None
            self.changed.emit()

    def announce(self, text: str) -> None:
        """Have a screen reader say this."""

        async def speak() -> None:
            await self._voice.announce_message(text)

        # Making the voice is part of the attempt, since the page may have closed.
        self.attempt(speak())

    def announce_later(self, text: str) -> None:
        """Once the screen that it is about has been drawn, which it would hold up."""
        self._loop.call_later(0.1, self.announce, text, context=self._context)

    def keep_awake(self, awake: bool) -> None:
        if awake != self._awake:
            self._awake = awake
            self.host.set_playing(awake)
            self.attempt(self._wakelock.enable() if awake else self._wakelock.disable())

    @cached_property
    def _voice(self) -> ft.SemanticsService:
        return ft.SemanticsService()

    @cached_property
    def _wakelock(self) -> ft.Wakelock:
        return ft.Wakelock()
