"""Builds the web app, and serves a folder on loopback the way a static host does."""

import json
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HAS_SNAPSHOT = "caches.match('snapshot', { ignoreSearch: true }).then(Boolean)"


def build_site(output, root=ROOT):
    subprocess.run([sys.executable, root / "scripts/build_web.py", "--output", output], check=True)
    return output


def kept_offline(page):
    """The size of each file in the offline copy, by address."""
    return page.evaluate(
        """async () => {
            await navigator.serviceWorker.ready;
            const cache = await caches.open((await caches.keys())[0]);
            const size = async (key) => [key.url, (await (await cache.match(key)).blob()).size];
            return Object.fromEntries(await Promise.all((await cache.keys()).map(size)));
        }"""
    )


def wait_for_snapshot(page):
    """The last thing that a first visit stores."""
    for _ in range(600):
        if page.evaluate(HAS_SNAPSHOT):
            return
        page.wait_for_timeout(200)
    raise TimeoutError("No snapshot was made.")


def put_in_browser(page, data_dir):
    """Copy a data folder's documents into the browser's database, for the next start."""
    paths = sorted(data_dir.rglob("*.json"))
    listing = [(path.relative_to(data_dir).as_posix(), "", path.stat().st_size) for path in paths]
    stored = page.evaluate(
        """async ([listing, text]) => {
            const database = await import(new URL("database.js", location));
            const revisions = JSON.parse((await database.changesSince(0)).listing).map((r) => r[3]);
            const contents = new TextEncoder().encode(text);
            return database.commit(Math.max(0, ...revisions), listing, contents);
        }""",
        [json.dumps(listing), "".join(path.read_bytes().decode() for path in paths)],
    )
    assert stored


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        site = self.server.site
        inside = path.removeprefix(site.prefix) if path.startswith(site.prefix) else "nowhere"
        self.directory = str(site.folder)
        return super().translate_path(f"/{inside}")

    def guess_type(self, path):
        # The system's table of types may lack these, or have them wrong.
        known = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
        return known.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self):
        for name, value in {"Cache-Control": "max-age=600", **self.server.site.headers}.items():
            self.send_header(name, value)
        super().end_headers()

    def log_request(self, code="-", size="-"):
        path = self.path.partition("?")[0].removeprefix(self.server.site.prefix)
        self.server.site.answers.append((path or "index.html", int(code)))

    def log_message(self, *_details):
        pass


class StaticSite:
    """Set `folder` to publish another build, and `reachable` to hang up on every browser.

    `answers` has each request's path and status.
    """

    def __init__(self, folder, prefix="/", headers=None):
        self.folder, self.prefix, self.answers = folder, prefix, []
        self.headers, self.reachable = headers or {}, True
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self._server.verify_request = lambda *_connection: self.reachable
        self._server.handle_error = lambda *_closed_by_the_browser: None
        self.url = f"http://127.0.0.1:{self._server.server_port}{prefix}"
        threading.Thread(target=partial(self._server.serve_forever, 0.05), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.stop()
