"""A page's websocket: flet-web's handler, repaired where a page that goes away would break it."""

import asyncio
from contextlib import suppress

import msgpack
from flet.messaging import protocol
from flet_web.fastapi.flet_app import FletApp
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorekeeper.i18n import _

# How a message from Flet starts when it brings an error's text.
_CRASHED = b"\x00\x92" + bytes([protocol.MessageAction.SESSION_CRASHED.value])

# flet-web spells out every message for a log that is switched off, with all that the components
# were given. For a long history that takes minutes.
protocol.Message.__repr__ = object.__repr__  # type: ignore[method-assign]

_flets_send = FletApp.send_message


def _send_unless_closed(connection: FletApp, message: protocol.Message) -> None:
    """flet-web drops its queue a moment before it tells the session that the page has gone.

    A redraw in that moment would end the session's drawing, and a reload would resume it frozen.
    """
    if vars(connection)["_FletApp__send_queue"] is not None:
        _flets_send(connection, message)


FletApp.send_message = _send_unless_closed


async def serve_socket(flet: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Flet's handler, kept from failing or waiting for ever when a page goes away."""
    has_spoken = False

    async def receive_or_end() -> Message:
        nonlocal has_spoken
        message = await receive()
        has_spoken |= message["type"] == "websocket.receive"
        if message["type"] == "websocket.disconnect" and not has_spoken:
            deadline.reschedule(0)
        return message

    async def send_quietly(message: Message) -> None:
        if (message.get("bytes") or b"").startswith(_CRASHED):
            # Flet would send the traceback, with the paths of this machine. The log has it.
            body = {"message": _("Something went wrong. What was saved is safe.")}
            message = {**message, "bytes": _CRASHED + msgpack.packb(body)}
        # A failed send would end the handler before it has marked the session as away.
        with suppress(OSError, RuntimeError):
            await send(message)

    with suppress(TimeoutError):
        async with asyncio.timeout(None) as deadline:
            await flet(scope, receive_or_end, send_quietly)
