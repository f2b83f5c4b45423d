"""The client's files, compressed once and cached by the browser."""

import asyncio
import atexit
import zlib
from collections.abc import AsyncIterator, Callable
from functools import cache
from gzip import GzipFile
from io import BytesIO
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryFile

from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response, StreamingResponse

from scorekeeper.platforms.desktop import page
from scorekeeper.resources import ASSETS, WEB_SHELL

_MADE: dict[str, Callable[[], str]] = {
    "/flutter_bootstrap.js": page.bootstrap,
    "/manifest.json": page.manifest,
    "/assets/FontManifest.json": page.font_manifest,
}
# Not the mimetypes module: on Windows it asks the registry, which can be wrong about scripts.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
    ".woff2": "font/woff2",
}
_ALREADY_COMPRESSED = {".png", ".woff2"}
# On loopback a larger file is sent sooner than it is compressed.
_WORTH_IT_ON_LOOPBACK = 200_000
_CHUNK = 256 * 1024


def _listing(folder: Path, prefix: str) -> dict[str, Path]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path for path in files}


@cache
def _files() -> dict[str, Path]:
    """Every address that is served from disk. A request only ever picks from this list."""
    found = _listing(page.FLET_FILES / "assets", "/assets/")
    found |= _listing(page.FLET_FILES / "canvaskit", f"{page.VERSIONED}canvaskit/")
    found |= {page.VERSIONED + path.name: path for path in page.FLET_FILES.glob("main.dart.*")}
    for folder in ("fonts", "icons"):
        found |= _listing(ASSETS / folder, f"/{folder}/")
    found |= _listing(WEB_SHELL, "/web/")
    found["/assets/fonts/MaterialIcons-Regular.otf"] = found["/fonts/MaterialIcons-Regular.otf"]
    found[f"/{page.FLETS_WAKE_LOCK}"] = page.OUR_WAKE_LOCK
    return found


class _Compressed:
    """Kept in a nameless temporary file: it takes no memory, and a crash leaves nothing behind."""

    def __init__(self, source: Path | bytes) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 (open for as long as the app runs)
        atexit.register(self._file.close)
        with (
            source.open("rb") if isinstance(source, Path) else BytesIO(source) as plain,
            GzipFile("", "wb", fileobj=self._file, mtime=0) as packed,
        ):
            copyfileobj(plain, packed)
        self.size = self._file.tell()

    async def chunks(self) -> AsyncIterator[bytes]:
        for start in range(0, self.size, _CHUNK):
            self._file.seek(start)
            yield self._file.read(_CHUNK)


_compressing: dict[tuple[str, str], asyncio.Future[_Compressed]] = {}


async def _compressed(address: str, tag: str, source: Path | bytes) -> _Compressed | None:
    """Ten phones that scan at once wait for one compression. None when the disk is full."""
    if (address, tag) not in _compressing:
        _compressing[address, tag] = asyncio.ensure_future(asyncio.to_thread(_Compressed, source))
    try:
        return await asyncio.shield(_compressing[address, tag])
    except OSError:
        return None


async def send_file(
    request: Request, start_page: Callable[[], str] | None, *, over_network: bool
) -> Response:
    """The start page, which is given for a route of the app, or else the file asked for."""
    address = "/index.html" if start_page else request.scope["path"]
    source: Path | bytes
    if make := start_page or _MADE.get(address):
        source = make().encode()
        size, version = len(source), zlib.crc32(source)
    elif address in _files():
        source = _files()[address]
        status = source.stat()
        size, version = status.st_size, status.st_mtime_ns
    else:
        return PlainTextResponse("Not found", 404)

    lasting = address.startswith(page.VERSIONED)
    tag = f'W/"{size:x}-{version:x}"'
    headers = {
        "ETag": tag,
        "Vary": "Accept-Encoding",
        "Cache-Control": "private, max-age=31536000, immutable" if lasting else "private, no-cache",
    }
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)

    suffix = PurePosixPath(address).suffix
    kind = _TYPES.get(suffix, "application/octet-stream")
    if (
        "gzip" in request.headers.get("accept-encoding", "")
        and suffix not in _ALREADY_COMPRESSED
        and (over_network or size < _WORTH_IT_ON_LOOPBACK)
        and (packed := await _compressed(address, tag, source))
    ):
        headers |= {"Content-Encoding": "gzip", "Content-Length": str(packed.size)}
        return StreamingResponse(packed.chunks(), headers=headers, media_type=kind)
    if isinstance(source, Path):
        response = FileResponse(source, headers=headers, media_type=kind)
        response.chunk_size = _CHUNK
        return response
    return Response(source, headers=headers, media_type=kind)
