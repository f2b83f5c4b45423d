"""What the guests' listener serves: the client's files and one match, to those with a code."""

import asyncio
import re
import time
from collections import deque
from contextlib import suppress
from functools import cache
from html import escape
from pathlib import Path

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from scorekeeper.i18n import _, language
from scorekeeper.platforms.desktop import page
from scorekeeper.platforms.desktop.files import send_file
from scorekeeper.platforms.desktop.sessions import Client, in_background
from scorekeeper.platforms.desktop.sharing.invitation import Pass
from scorekeeper.platforms.desktop.sharing.shared_match import MAX_GUESTS, Table
from scorekeeper.platforms.desktop.site import Site, speak_to
from scorekeeper.play.sharing import GUEST_ROUTES, WATCH_ROUTE
from scorekeeper.play.store import AsyncStore
from scorekeeper.ui.shared_table.guest_app import start_guest
from scorekeeper.ui.shell.host import Host

COOKIE = "scorekeeper_guest"
COOKIE_SECONDS = 30 * 24 * 3600
MAX_WRONG_CODES = 10
WRONG_CODE_SECONDS = 60
HEARTBEAT_SECONDS = 4
_LINK = re.compile(r"/(join|watch)/(?!~$)(.+)", re.DOTALL)
_HERE = Path(__file__).parent


class WrongCodes:
    """The recent wrong codes, by the address that they came from."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, str]] = deque(maxlen=100 * MAX_WRONG_CODES)

    def add(self, address: str) -> None:
        self._recent.append((time.monotonic(), address))

    def too_many(self, address: str) -> bool:
        since = time.monotonic() - WRONG_CODE_SECONDS
        return sum(at > since and who == address for at, who in self._recent) >= MAX_WRONG_CODES


@cache
def _template(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _refusal(status: int, message: str) -> Response:
    text = _template("refusal.html").replace("LANGUAGE", language())
    return HTMLResponse(
        text.replace("MESSAGE", escape(message)), status, {"Cache-Control": "no-store"}
    )


def _start_page() -> str:
    waiting = _("No connection to the host, or sharing has stopped. Trying again…")
    return page.start_page(waiting, _template("reconnect.html"))


async def _beat(websocket: WebSocket) -> None:
    """A page cannot see pings, and would take a dead connection for a quiet table."""
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await websocket.send_text("")


class GuestSite(Site):
    def __init__(self, table: Table) -> None:
        super().__init__([table.invitation.address], table.invitation.port)
        self._table = table
        self._wrong_codes = WrongCodes()

    def _pass_of(self, connection: HTTPConnection) -> Pass | None:
        cookie = connection.cookies.get(COOKIE, "")
        return self._table.invitation.read_cookie(cookie) if self._table.is_open else None

    async def answer(self, request: Request) -> Response:
        speak_to(request)
        held = self._pass_of(request)
        if link := _LINK.fullmatch(request.scope["path"]):
            return self._redeem(request, link[2], held, "/" if link[1] == "join" else WATCH_ROUTE)
        if held is None:
            return _refusal(403, _("This link no longer works. Scan the host's code again."))
        if not self._table.admit(held.phone):
            return self._full()
        is_route = (request.scope["path"].removesuffix("/~") or "/") in GUEST_ROUTES
        return await send_file(request, _start_page if is_route else None, over_network=True)

    def _full(self) -> Response:
        return _refusal(
            503, _("This table is full: it takes {most} guests.").format(most=MAX_GUESTS)
        )

    def _redeem(self, request: Request, code: str, held: Pass | None, route: str) -> Response:
        sender = request.client.host if request.client else ""
        if self._wrong_codes.too_many(sender):
            return _refusal(429, _("Too many wrong codes. Wait a minute, then scan again."))
        invitation = self._table.invitation
        if (given := invitation.redeem(code, held)) is None:
            self._wrong_codes.add(sender)
            return _refusal(403, _("This link no longer works. Scan the host's code again."))
        if not self._table.admit(given.phone):
            return self._full()
        response = RedirectResponse(route, 303, {"Cache-Control": "no-store"})
        # Lax, because a browser that a camera app opened may withhold a Strict cookie.
        response.set_cookie(
            COOKIE, invitation.cookie(given), COOKIE_SECONDS, httponly=True, samesite="lax"
        )
        return response

    async def connect(self, websocket: WebSocket) -> None:
        held = self._pass_of(websocket)
        if not (held and "origin" in websocket.headers and self._table.admit(held.phone)):
            await websocket.close()
            return
        guest = self._table.guest(held)
        client = Client(
            websocket, lambda page: start_guest(page, Host(AsyncStore(self._table.store)), guest)
        )
        heartbeat = in_background(_beat(websocket))
        try:
            with self._table.connected(held.phone, client):
                await client.serve()
        finally:
            heartbeat.cancel()
