"""The app inside the test's own process, where it starts at once and is known to be idle."""

import asyncio
import logging
import re
from contextvars import Context
from inspect import isawaitable
from threading import Thread

from flet_web.fastapi import app_manager
from flet_web.fastapi.flet_app import FletApp
from starlette.websockets import WebSocket

from scorekeeper.app.app import start
from scorekeeper.app.shell.host import Host
from scorekeeper.history.live.sharing import Network
from scorekeeper.history.live.writer import AsyncStore
from scorekeeper.history.store import open_store
from scorekeeper.platforms.desktop.launch import MAX_MESSAGE
from scorekeeper.platforms.desktop.site import NAMES, OwnSite
from scorekeeper.platforms.serving.hosting import Hosting
from scorekeeper.platforms.serving.listener import Listener
from tests import controls
from tests.remote import PHONE, Remote

_SCOPE = {"type": "websocket", "path": "/ws", "headers": [(b"host", b"127.0.0.1")]}


class _Loop(asyncio.SelectorEventLoop):
    """It knows what its threads are working on."""

    def __init__(self):
        super().__init__()
        self._jobs = set()

    def run_in_executor(self, executor, func, *args):
        self._jobs.add(job := super().run_in_executor(executor, func, *args))
        job.add_done_callback(self._jobs.discard)
        return job

    async def until_idle(self):
        """All that can follow then is a timer or a guest."""
        while self._jobs or self._ready:
            await (asyncio.wait(self._jobs) if self._jobs else asyncio.sleep(0))


class _Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        self.found.append(self.format(record))


class LocalApp:
    """The app on a data folder, as `Server` runs it. A fault in it fails the test.

    It has a store of its own, so what a test reads from the folder has been saved.
    """

    def __init__(self, data_dir):
        self._data_dir, self._screens, self._faults = data_dir, [], _Faults()
        self._listeners, self._sessions, self.pages_drawn = [], [], 0

    def __enter__(self):
        logging.getLogger().addHandler(self._faults)
        self.loop = _Loop()
        self.loop.set_task_factory(self._watched_task)
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()
        self.host = self.on_loop(self._make_host)
        return self

    def _run(self):
        with asyncio.Runner(loop_factory=lambda: self.loop):
            self.loop.run_forever()

    def _watched_task(self, loop, work, **options):
        """Flet keeps the task that draws, so asyncio would never report its failure."""

        def report(task):
            if not task.cancelled() and task.exception():
                logging.getLogger(__name__).error("A task failed", exc_info=task.exception())

        task = asyncio.Task(work, loop=loop, **options)
        task.add_done_callback(report)
        return task

    def _make_host(self):
        door = AsyncStore(open_store(self._data_dir))
        return Host(door, Hosting(door, Network("127.0.0.1"), 0))

    async def start(self, page):
        session = page.session
        self._sessions.append(session.connection._FletApp__get_unique_session_id(session.id))
        await start(page, self.host)
        self.pages_drawn += 1

    def serve(self, port):
        """Answer browsers on this listening socket, which stays open. Returns the address."""
        site = OwnSite(self.start)
        self._listeners.append(self.on_loop(Listener, site, port.dup(), NAMES, MAX_MESSAGE))
        return f"http://127.0.0.1:{port.getsockname()[1]}"

    def on_loop(self, action, *arguments):
        """Nothing else happens in the app while a plain function runs."""

        async def run():
            result = action(*arguments)
            return await result if isawaitable(result) else result

        # In a context of its own, so that the app does not inherit the test's language.
        return Context().run(asyncio.run_coroutine_threadsafe, run(), self.loop).result(120)

    def settle(self):
        self.on_loop(self.loop.until_idle)
        faults = [*self._faults.found, *filter(None, (each.crash for each in self._screens))]
        assert not faults, "\n".join(faults)

    def open(self, route="/", *, size=PHONE, language="en-US"):
        """A screen on a device of its own."""
        self._screens.append(screen := LocalScreen(self, route, size, language))
        self.settle()
        return screen

    def __exit__(self, *_error):
        try:
            for screen in self._screens:
                screen.close()
            for listener in self._listeners:
                self.on_loop(listener.close)
            self.on_loop(self.host.sharing.pause)
            self.settle()
        finally:
            # Flet keeps the sessions of all apps in one place, and would resume them in the next.
            for session in self._sessions:
                self.on_loop(app_manager.delete_session, session)
            self.loop.call_soon_threadsafe(self.loop.stop)
            self._thread.join(30)
            logging.getLogger().removeHandler(self._faults)


class _Socket:
    """Flet's own websocket handler, with a queue in the place of the network."""

    def __init__(self, app, receive):
        self._loop, self._receive, self._queue = app.loop, receive, asyncio.Queue()
        self._queue.put_nowait({"type": "websocket.connect"})
        flet = FletApp(app.loop, app_manager.executor, app.start, None)
        handling = flet.handle(WebSocket(_SCOPE, self._queue.get, self._pass_on))
        self._handler = asyncio.create_task(handling)

    async def _pass_on(self, message):
        if message["type"] == "websocket.send":
            self._receive(message["bytes"])

    def send(self, packet):
        message = {"type": "websocket.receive", "bytes": packet}
        self._loop.call_soon_threadsafe(self._queue.put_nowait, message)

    async def close(self):
        self._queue.put_nowait({"type": "websocket.disconnect", "code": 1000})
        await self._handler


class LocalScreen(Remote):
    """Each step waits until the app is idle, so a check never meets the screen before."""

    # Only a timer or a guest can still change the screen.
    patience = 5

    def __init__(self, app, route, size, language):
        self._app = app
        self.socket = app.on_loop(_Socket, app, self._receive)
        self._register(language, "", size, route=route, web=True)

    def _start_listening(self):
        """The socket brings each packet by itself."""

    def settle(self):
        self._app.settle()

    def _pick(self, buttons, name):
        """As strict as a browser test: by its whole name, which no other button may have."""
        named = self._named(buttons, name)
        assert len(named) < 2, f"{name!r} fits {list(map(controls.name_of, named))}"
        return next((each for each in named if not each.get("disabled")), None)

    def does_not_see(self, text):
        pattern = text if isinstance(text, re.Pattern) else re.compile(re.escape(text), re.I)
        found = list(filter(pattern.search, self._read(controls.words)))
        assert not found, f"{text!r} is at {self.route}: {found}"

    def click_at_once(self, *ids):
        """All these taps arrive before the app can draw the first."""
        self._app.on_loop(lambda: list(map(self.click, ids)))
        self.settle()

    def tap_at_once(self, *names):
        self.click_at_once(*map(self.button, names))

    def close(self):
        if not self.closed:
            self.closed = True
            self._app.on_loop(self._app.loop.until_idle)
            self._app.on_loop(self.socket.close)
