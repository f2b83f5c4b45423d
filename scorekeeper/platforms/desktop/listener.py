"""A site on one address and port."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from scorekeeper.platforms.desktop.site import Site


def open_port(address: str, wanted: int) -> socket.socket:
    """Listen on the port wanted or, when that cannot be had, on any. Raises OSError."""
    try:
        # On Windows, SO_REUSEADDR would share a taken port, and create_server leaves it off.
        port = socket.create_server((address, wanted), backlog=128)
    except OSError:
        port = socket.create_server((address, 0), backlog=128)
    # asyncio turns off Nagle's algorithm only on a socket that names its protocol. With it on,
    # the second of two small messages waits some 40 ms for the first to be acknowledged.
    return socket.socket(port.family, port.type, socket.IPPROTO_TCP, port.detach())


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Two listeners share the process, so its signals belong to neither."""
        yield


class Listener:
    def __init__(
        self, site: Site, port: socket.socket, *, max_message: int, max_connections: int | None
    ) -> None:
        config = uvicorn.Config(
            site,
            interface="asgi3",
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=max_message,
            # Messages are small, and each compressor would hold a third of a megabyte.
            ws_per_message_deflate=False,
            limit_concurrency=max_connections,
            proxy_headers=False,
            server_header=False,
            access_log=False,
            log_config=None,
            log_level="error",
            timeout_graceful_shutdown=2,
        )
        self._server = _Server(config)
        self._serving = asyncio.create_task(self._server.serve([port]))

    async def close(self) -> None:
        self._server.should_exit = True
        await asyncio.sleep(0)
        # A phone that stopped reading in the middle of a download must not hold up the end.
        for connection in tuple(self._server.server_state.connections):
            connection.transport.abort()
        await self._serving
