"""A real Chromium, kept to loopback, whose every request is on record."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect

PHONE = (390, 844)
SMALL_PHONE = (360, 640)
SMALLEST_PHONE = (320, 568)
LAPTOP = (1280, 800)
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

# Unlike routing requests through Playwright, this leaves the browser's cache on.
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Most tests read the accessibility tree. Pixels, animations, optimised WebAssembly and the
# browser's own address bar would take half of their time.
_UNDRAWN, _UNOPTIMISED = "--disable-gl-drawing-for-tests", "--js-flags=--liftoff-only"
_NO_ADDRESS_BAR = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"
_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PLACES = (
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)


class NoBrowser(Exception):
    pass


def find_chromium(playwright):
    """SCOREKEEPER_CHROMIUM, an installed Chromium or Chrome, or else Playwright's own."""
    if chosen := os.environ.get("SCOREKEEPER_CHROMIUM"):
        if not (path := shutil.which(chosen)):
            raise NoBrowser(f"SCOREKEEPER_CHROMIUM is {chosen}, which is not a program")
        return path
    playwrights = playwright.chromium.executable_path
    for candidate in (*_COMMANDS, *map(os.path.expandvars, _PLACES), playwrights):
        if path := shutil.which(candidate):
            return path
    install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    result = subprocess.run(install, capture_output=True, text=True, check=False)
    if not Path(playwrights).exists():
        why = " ".join((result.stderr or result.stdout).split())[:300]
        raise NoBrowser(f"no Chromium or Chrome was found, and installing one failed: {why}")
    return playwrights


def launch_options(playwright, drawn=True, timed=True):
    """For `launch` and `launch_persistent_context`. One that is `timed` is as users have it."""
    arguments = [LOOPBACK_ONLY, "--disable-quic", _NO_ADDRESS_BAR]
    arguments += [_UNDRAWN] * (not drawn) + [_UNOPTIMISED] * (not timed)
    return {"executable_path": find_chromium(playwright), "args": arguments}


def _describe(page):
    try:
        return f"At {page.url}:\n{page.locator('body').aria_snapshot(timeout=10_000)}"
    except Error:
        return f"At {page.url}: the page does not answer."


class Devices:
    """Opens pages, each on a device of its own: no cookies or cache in common."""

    def __init__(self, browser, drawn=True, still=False):
        self._browser, self.drawn = browser, drawn
        self.motion = "no-preference" if drawn and not still else "reduce"
        self.contexts = []
        self.requests = []
        self.script_errors = []

    def open(self, url, *, size=PHONE, scheme="light", locale="en-US", **context_options):
        context = self._browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            color_scheme=scheme,
            locale=locale,
            **{"reduced_motion": self.motion} | context_options,
        )
        page = self.watch(context).new_page()
        page.goto(url)
        return page

    def watch(self, context):
        """Record the requests of a context, and close it in the end."""
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda thrown: self.script_errors.append(str(thrown.error)))
        context.on("request", lambda request: self.requests.append(request.url))
        context.on(
            "page", lambda page: page.on("websocket", lambda each: self.requests.append(each.url))
        )
        return context

    def outside_requests(self):
        return [
            url
            for url in self.requests
            if not url.startswith(("blob:", "data:", "about:"))
            and urlsplit(url).hostname != "127.0.0.1"
        ]

    def describe(self):
        """What each open page shows, and what their scripts have thrown."""
        pages = [page for context in self.contexts for page in context.pages]
        return "\n".join([*map(_describe, pages), *self.script_errors])

    def close(self):
        for context in self.contexts:
            context.close()
