"""A site on one address and port, which idle connections cannot crowd out."""

import asyncio
import socket
import sys
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from scorekeeper.platforms.serving.guard import Guard, Site

IDLE_SECONDS = 10
# Past this, the longest idle connection makes room. Windows can wait on only 512 at a time.
MAX_CONNECTIONS = 380
_BACKLOG = 1024
# How many are accepted at a time, before any of them can be closed again.
_BATCH = 32
_OPEN_FILES = 2048


def open_port(address: str, wanted: int) -> socket.socket:
    """Listen on the port wanted or, when that cannot be had, on any. Raises OSError."""
    try:
        # On Windows, SO_REUSEADDR would share a taken port, and create_server leaves it off.
        port = socket.create_server((address, wanted), backlog=_BACKLOG)
    except OSError:
        port = socket.create_server((address, 0), backlog=_BACKLOG)
    # Connections inherit this. With Nagle's algorithm on, the second of two small messages
    # waits some 40 ms for the first to be acknowledged.
    port.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return port


def _allow_enough_files() -> None:
    """Apple's systems start a program with 256, which a full table would use up."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        if 0 <= allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


class _Connection(H11Protocol):
    """uvicorn waits for ever for a first request, or for the rest of one."""

    used_at = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.used_at = time.monotonic()
        if len(self.connections) > MAX_CONNECTIONS:
            min(_idle(self.connections), key=lambda each: each.used_at).drop()

    def on_response_complete(self) -> None:
        self.used_at = time.monotonic()
        super().on_response_complete()

    def drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()


def _idle(connections: Collection[object]) -> list[_Connection]:
    ours = (each for each in connections if isinstance(each, _Connection))
    return [each for each in ours if each.cycle is None or each.cycle.response_complete]


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Two listeners share the process, so its signals belong to neither."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # asyncio has one number for both, and has shortened the queue to a batch.
        for port in sockets or ():
            port.listen(_BACKLOG)

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:
            for connection in _idle(self.server_state.connections):
                if time.monotonic() - connection.used_at > IDLE_SECONDS:
                    connection.drop()
        return await super().on_tick(counter)


class Listener:
    """`names` are the hosts that it answers to. Without `max_message` it has no websockets."""

    def __init__(
        self, site: Site, port: socket.socket, names: Collection[str], max_message: int = 0
    ) -> None:
        _allow_enough_files()
        config = uvicorn.Config(
            Guard(site, names, port.getsockname()[1]),
            interface="asgi3",
            lifespan="on",
            http=_Connection,
            ws="websockets-sansio" if max_message else "none",
            ws_max_size=max_message,
            # Messages are small, and each compressor would hold a third of a megabyte.
            ws_per_message_deflate=False,
            backlog=_BATCH,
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
        # Pages that have just been cut off get a moment to be told.
        await asyncio.sleep(0.05)
        # A phone that stopped reading in the middle of a download must not hold up the end.
        for connection in tuple(self._server.server_state.connections):
            connection.transport.abort()
        await self._serving
