"""Flet sessions over a websocket.

This stands in for flet-web's FletApp, which imports FastAPI (half of the start-up time), keeps
dropped sessions in one pool for all listeners, and lets a client set any attribute of a control.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, ClassVar

import flet as ft
import msgpack
from flet.controls.context import _context_page
from flet.messaging import protocol
from flet.messaging.connection import Connection
from flet.messaging.protocol import Message, MessageAction
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub
from starlette.websockets import WebSocket, WebSocketDisconnect

from scorekeeper.i18n import _

Main = Callable[[ft.Page], Awaitable[None]]

# Long enough for a reload to keep what was being typed. All else is in the route and the store.
RESUME_SECONDS = 30
# A client that reads nothing is dropped rather than queued for without end.
MAX_UNSENT = 1000
_FRAME = b"\x00"
# All that a stranger may tell us: what their screen is like.
_DEVICE_FACTS = {"route", "width", "height", "media", "platform", "platform_brightness", "web"}

_encode = protocol.configure_encode_object_for_msgpack(ft.BaseControl)
_executor = ThreadPoolExecutor()
_tasks: set[asyncio.Task[None]] = set()
log = logging.getLogger(__name__)


def in_background(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """Start a task and hold on to it, which the event loop does not."""
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


class Client(Connection):
    """One websocket and a session that ends with it. Nothing that the client sends is trusted."""

    def __init__(self, websocket: WebSocket, main: Main) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.loop = asyncio.get_running_loop()
        self.executor = _executor
        self.pubsubhub = PubSubHub(self.loop, _executor)
        self.page_url = f"http://{websocket.url.netloc}"
        self._websocket = websocket
        self._main = main
        self._session: Session | None = None
        self._unsent: asyncio.Queue[bytes] = asyncio.Queue()
        self._over = asyncio.Event()

    async def serve(self) -> None:
        """Until the client leaves or is cut off."""
        await self._websocket.accept()
        pumps = [in_background(self._pump(each)) for each in (self._receive, self._send)]
        try:
            await self._over.wait()
        finally:
            for pump in pumps:
                pump.cancel()
            if self._session:
                await self._session.disconnect(RESUME_SECONDS)
                self._release(self._session)
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._websocket.close()

    def cut_off(self) -> None:
        self._over.set()

    def send_message(self, message: Message) -> None:
        if self._unsent.qsize() > MAX_UNSENT:
            self.cut_off()
        if message.action is MessageAction.SESSION_CRASHED:
            # Flet would send the traceback, with the paths of this machine. The log has it.
            body = protocol.SessionCrashedBody(_("Something went wrong. What was saved is safe."))
            message = Message(message.action, body)
        packed = msgpack.packb([message.action, message.body], default=_encode)
        self._unsent.put_nowait(_FRAME + packed)

    async def _pump(self, step: Callable[[], Awaitable[None]]) -> None:
        try:
            while not self._over.is_set():
                await step()
        except WebSocketDisconnect:
            pass
        except Exception as error:
            log.warning("Dropped a connection that was not understood: %.200r", error)
        self.cut_off()

    async def _send(self) -> None:
        await self._websocket.send_bytes(await self._unsent.get())

    async def _receive(self) -> None:
        packet = await self._websocket.receive_bytes()
        if not packet.startswith(_FRAME) or self._over.is_set():
            return
        number, body = msgpack.unpackb(
            memoryview(packet)[1:], ext_hook=protocol.decode_ext_from_msgpack
        )
        action, session = MessageAction(number), self._session
        if session is None:
            self._register(protocol.RegisterClientRequestBody(**body))
        elif action is MessageAction.CONTROL_EVENT:
            event = protocol.ControlEventBody(**body)
            in_background(session.dispatch_event(event.target, event.name, event.data))
        elif action is MessageAction.UPDATE_CONTROL_PROPS:
            self._patch(session, body["id"], body["props"])
        elif action is MessageAction.INVOKE_METHOD and body["control_id"] in session.index:
            session.handle_invoke_method_results(**vars(protocol.InvokeMethodResponseBody(**body)))

    def _register(self, request: protocol.RegisterClientRequestBody) -> None:
        session = self._session = Session(self)
        _context_page.set(session.page)
        self._patch(session, session.page._i, request.page)
        self._welcome(session, session.get_page_patch())
        in_background(self._run_main(session))

    def _welcome(self, session: Session, page: Any) -> None:
        body = protocol.RegisterClientResponseBody(session_id=session.id, page_patch=page, error="")
        self.send_message(Message(MessageAction.REGISTER_CLIENT, body))

    async def _run_main(self, session: Session) -> None:
        ft.context.reset_auto_update()
        try:
            await self._main(session.page)
            await session.after_event(session.page)
        except Exception as error:
            # A client that leaves while the app starts makes pending calls fail, which is no fault.
            if not self._over.is_set():
                log.exception("The app could not start")
                session.error(str(error))

    def _patch(self, session: Session, control_id: int, values: dict[str, Any]) -> None:
        if control_id == session.page._i:
            session.apply_page_patch({key: values[key] for key in _DEVICE_FACTS & values.keys()})

    def _release(self, session: Session) -> None:
        session.close()


class OwnClient(Client):
    """The user's own browser or window: it may fill in fields, and resume after a reload."""

    _waiting: ClassVar[dict[str, tuple[Session, asyncio.TimerHandle]]] = {}

    def _register(self, request: protocol.RegisterClientRequestBody) -> None:
        if request.session_id not in self._waiting:
            super()._register(request)
            return
        session, expiry = self._waiting.pop(request.session_id)
        expiry.cancel()
        self._session, page, route = session, session.page, session.page.route
        session.attach_connection(self)
        session.apply_page_patch(request.page)
        self._welcome(session, page)
        in_background(session.dispatch_connect_event())
        if page.route != route:
            in_background(session.dispatch_event(page._i, "route_change", {"route": page.route}))

    def _patch(self, session: Session, control_id: int, values: dict[str, Any]) -> None:
        session.apply_patch(control_id, values)

    def _release(self, session: Session) -> None:
        def expire() -> None:
            del self._waiting[session.id]
            Client._release(self, session)

        self._waiting[session.id] = (session, self.loop.call_later(RESUME_SECONDS, expire))
