"""What both listeners have in common: who is turned away, and the headers on every answer."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection
from pathlib import PurePosixPath

from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from scorekeeper.i18n import LANGUAGES, _, use_locale
from scorekeeper.platforms.desktop.files import send_file
from scorekeeper.platforms.desktop.page import start_page
from scorekeeper.platforms.desktop.sessions import Main, OwnClient

_SAFETY_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def _content_policy(host: str) -> str:
    # Older Safari does not count a websocket to the page's own host as 'self'.
    return (
        "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; "
        f"connect-src 'self' blob: data: ws://{host}; "
        "object-src 'none'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'"
    )


def speak_to(connection: HTTPConnection) -> None:
    """Browsers list their languages best first."""
    asked = re.findall(
        r"(?:^|,)\s*([a-z]+)(?:-([a-z]{2})\b)?",
        connection.headers.get("accept-language", "").lower(),
    )
    code, region = next((each for each in asked if each[0] in LANGUAGES), ("en", ""))
    use_locale(code, region.upper())


def _own_page() -> str:
    return start_page(_("Scorekeeper is not running. Start it again, and this page will carry on."))


class Site(ABC):
    """An ASGI app that answers only to its own names, and only to its own pages."""

    def __init__(self, names: Collection[str], port: int) -> None:
        self._hosts = {name if port == 80 else f"{name}:{port}" for name in names}

    @abstractmethod
    async def answer(self, request: Request) -> Response: ...

    @abstractmethod
    async def connect(self, websocket: WebSocket) -> None:
        """Serve the websocket, or close it unaccepted, which is answered with 403."""

    def _is_ours(self, connection: HTTPConnection) -> bool:
        """Host stops a foreign name that resolves to us; Origin stops a foreign page."""
        host = connection.headers.get("host", "").lower()
        own = f"http://{host}"
        # Browsers always name the origin of a websocket. Flet's desktop window has none.
        return host in self._hosts and connection.headers.get("origin", own) == own

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            websocket = WebSocket(scope, receive, send)
            welcome = self._is_ours(websocket) and scope["path"] == "/ws"
            await (self.connect(websocket) if welcome else websocket.close())
            return
        request = Request(scope)
        response: Response
        if not self._is_ours(request):
            response = PlainTextResponse("Open Scorekeeper at the address that it shows.", 403)
        else:
            if request.method in ("GET", "HEAD"):
                response = await self.answer(request)
            else:
                response = PlainTextResponse("Not allowed", 405, {"Allow": "GET, HEAD"})
            response.headers["Content-Security-Policy"] = _content_policy(request.headers["host"])
        response.headers.update(_SAFETY_HEADERS)
        await response(scope, receive, send)


class OwnSite(Site):
    """The whole app, for this machine alone."""

    def __init__(self, port: int, main: Main) -> None:
        super().__init__(("127.0.0.1", "localhost"), port)
        self._main = main

    async def answer(self, request: Request) -> Response:
        speak_to(request)
        is_route = not PurePosixPath(request.scope["path"]).suffix
        response = await send_file(request, _own_page if is_route else None, over_network=False)
        # Flutter draws on a second thread only in a page that is isolated from other sites.
        response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
        response.headers["Cross-Origin-Embedder-Policy"] = "require-corp"
        return response

    async def connect(self, websocket: WebSocket) -> None:
        await OwnClient(websocket, self._main).serve()
