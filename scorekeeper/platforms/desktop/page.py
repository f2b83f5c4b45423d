"""Flet's start page and manifests, made ours and made to ask no other host for anything."""

import json
import re
from functools import cache
from html import escape
from pathlib import Path

import flet_web

from scorekeeper.app.shell.fonts import TEXT_FONTS
from scorekeeper.resources import WEB_SHELL

TITLE = "Scorekeeper"
DESCRIPTION = "The score pad for 6 nimmt! (Take 5) and any other game"
FLET_FILES = Path(flet_web.get_package_web_dir())
FLETS_WAKE_LOCK = "assets/packages/wakelock_plus/assets/no_sleep.js"
OUR_WAKE_LOCK = WEB_SHELL / "wake-lock.js"
# On two threads, Flutter's renderer now and then spoils its own memory, and the page freezes.
# Of its six renderers we use two, so that the web app and the download can leave out the rest.
OUR_RENDERERS = (
    r"var flutterConfig = \{",
    """if (!window.ImageDecoder || !Intl.v8BreakIterator) flet.webRenderer = "canvaskit";
var flutterConfig = {
    forceSingleThreadedSkwasm: true,
    canvasKitVariant: "full",""",
)
# Flet always asks a CDN for Rive, which we do not use. The content policy would block that with
# an error in the console; this way it is never asked for.
_NO_FOREIGN_SCRIPTS = """{
  const src = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, "src");
  Object.defineProperty(HTMLScriptElement.prototype, "src", { ...src, set(address) {
    if (new URL(address, document.baseURI).origin === origin) src.set.call(this, address);
    else setTimeout(() => this.dispatchEvent(new Event("error")));
  } });
}"""


def _swap(text: str, pattern: str, new: str) -> str:
    swapped, count = re.subn(pattern, lambda _match: new, text, flags=re.DOTALL)
    if not count:
        raise LookupError(f"Flet's web client no longer has {pattern}")
    return swapped


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def start_page(offline_message: str) -> str:
    cover = _read(WEB_SHELL / "cover.html").replace("MESSAGE", escape(offline_message))
    config = {
        "noCdn": True,
        "canvasKitBaseUrl": "/canvaskit/",
        "fontFallbackBaseUrl": "assets/fonts/",
    }
    setup = f"Object.assign(flet, {json.dumps(config)});\n{_NO_FOREIGN_SCRIPTS}"
    page = _read(FLET_FILES / "index.html")
    for pattern, new in {
        r'content="Flet application\."': f'content="{DESCRIPTION}"',
        r'content="Flet"': f'content="{TITLE}"',
        r"<title>.*?</title>": f"<title>{TITLE}</title>",
        r'href="favicon\.png"': 'href="icons/favicon.png"',
        r"<!-- fletAppConfig -->": f"<script>{setup}</script>",
        r'<script src="python\.js">': '<script src="web/shell.js">',
        r'<div id="loading".*</div>': _read(WEB_SHELL / "loading.html") + cover,
    }.items():
        page = _swap(page, pattern, new)
    return page


@cache
def bootstrap() -> str:
    """On one thread, and with no wait for a service worker that only unregisters itself."""
    script = _swap(_read(FLET_FILES / "flutter_bootstrap.js"), *OUR_RENDERERS)
    return _swap(script, r"serviceWorkerSettings: \{.*?\},", "")


def manifest() -> str:
    ours = {"name": TITLE, "short_name": TITLE, "description": DESCRIPTION}
    flets = json.loads(_read(FLET_FILES / "manifest.json"))
    del flets["theme_color"]
    return json.dumps(flets | ours)


def font_manifest() -> str:
    """Flutter fetches every font listed before it starts, and Roboto from Google if unlisted."""
    fonts = {"MaterialIcons": "fonts/MaterialIcons-Regular.otf", "Roboto": "fonts/roboto.woff2"}
    # Flutter looks in assets/, and our files lie beside that folder.
    fonts |= {name: f"../{path}" for name, path in TEXT_FONTS.items()}
    return json.dumps([{"family": name, "fonts": [{"asset": fonts[name]}]} for name in fonts])
