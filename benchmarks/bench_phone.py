"""The phone web app beside a bare counter app from `flet publish`, in Chromium on loopback."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.deals import filled_folder, scratch_folder
from benchmarks.harness import compare, report
from scorekeeper.platforms.desktop.page import FLET_FILES
from scripts.build_web import lock_file
from tests.browser.harness import PHONE, launch_options
from tests.browser.static_site import (
    StaticSite,
    build_site,
    kept_offline,
    put_in_browser,
    wait_for_snapshot,
)

BARE = "a bare Flet app"
COUNTER = """
import flet as ft

@ft.component
def Counter():
    count, set_count = ft.use_state(0)
    add = ft.Button("New match", on_click=lambda: set_count(lambda n: n + 1))
    return ft.Column([ft.Text(str(count)), add])

ft.run(lambda page: page.render(Counter))
"""
SEMANTICS = 'setInterval(() => document.querySelector("flt-semantics-placeholder")?.click(), 30)'
USABLE = """() => !document.getElementById("loading") &&
    [...document.querySelectorAll("[role=button]")].some((b) => b.textContent.includes("New match"))
"""


def publish_bare_app() -> Path:
    """Only what it takes to run with no internet, and our switch for the semantics tree."""
    work = scratch_folder()
    app, lock = work / "app", lock_file()["info"]
    for name in ("flet", "msgpack", "repath", "six"):
        source, target = Path(find_spec(name).origin), app / "__pypackages__"
        if source.name == "__init__.py":
            skipped = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
            shutil.copytree(source.parent, target / name, ignore=skipped)
        else:
            shutil.copy(source, target)
    (app / "main.py").write_text(COUNTER)
    (app / "requirements.txt").write_text("packaging\n")
    runtime = shutil.copytree(FLET_FILES / "pyodide", work / "cache/pyodide" / lock["version"])
    packages = json.loads((runtime / "pyodide-lock.json").read_bytes()) | {"info": lock}
    (runtime / "pyodide-lock.json").write_text(json.dumps(packages))
    short = lock["python"].rpartition(".")[0]
    python = {"full_version": lock["python"], "pyodide_version": lock["version"]}
    manifest = {"default_python_version": short, "pythons": {short: python | {"android_abis": []}}}
    (work / "manifest.json").write_text(json.dumps(manifest))
    settings = {"FLET_CACHE_DIR": work / "cache"}
    settings["FLET_PYTHON_BUILD_MANIFEST"] = work / "manifest.json"
    publish = [sys.executable, "-m", "flet_cli.cli", "publish", app, "--no-cdn"]
    subprocess.run(publish, env=os.environ | settings, check=True, stdout=subprocess.DEVNULL)
    page = app / "dist/index.html"
    html = page.read_text(encoding="utf-8").replace('="pyodide/', '="./pyodide/')
    page.write_text(html.replace("</head>", f"<script>{SEMANTICS}</script></head>"), "utf-8")
    return app / "dist"


class Phone:
    """A browser profile that is closed between visits, as a phone's is between game nights."""

    def __init__(self, playwright, site: StaticSite) -> None:
        self._playwright, self._site, self._profile = playwright, site, scratch_folder()
        self.seconds = 0.0

    @contextmanager
    def visit(self):
        size = {"width": PHONE[0], "height": PHONE[1]}
        with self._playwright.chromium.launch_persistent_context(
            self._profile, viewport=size, **launch_options(self._playwright)
        ) as context:
            context.set_default_timeout(120_000)
            page = context.pages[0]
            self._site.answers.clear()
            began = perf_counter()
            page.goto(self._site.url, wait_until="commit")
            page.wait_for_function(USABLE)
            self.seconds = perf_counter() - began
            yield page

    def start(self) -> float:
        with self.visit():
            return self.seconds

    def first_start(self) -> float:
        shutil.rmtree(self._profile)
        return self.start()

    def sent(self) -> list[bytes]:
        """The files of the last visit, up to where the offline copy began."""
        early = takewhile(lambda answer: answer[0] != "service-worker.js", self._site.answers)
        return [(self._site.folder / path).read_bytes() for path, code in early if code == 200]


def run() -> None:
    with (
        StaticSite(build_site(scratch_folder())) as site,
        StaticSite(publish_bare_app()) as bare_site,
        sync_playwright() as playwright,
    ):
        ours, bare = Phone(playwright, site), Phone(playwright, bare_site)
        name, options = "Phone app, first visit", {"against": BARE, "goal": 1.2}
        turns = {"repeats": 3, "warm_up": 0}
        compare(f"{name}: time", ours.first_start, bare.first_start, **turns, **options)
        for how, pack in (("bytes", bytes), ("bytes with gzip", gzip.compress)):
            sizes = ([sum(len(pack(file)) for file in phone.sent())] for phone in (ours, bare))
            report(f"{name}: {how}", *sizes, unit="B", **options)

        with ours.visit() as page:
            wait_for_snapshot(page)
            sizes = kept_offline(page)
        snapshot = sum(size for url, size in sizes.items() if "/snapshot?" in url)
        files = sum(sizes.values()) - snapshot
        print("Phone app, kept on the device afterwards")
        print(f"    {files / 1e6:.1f} MB of files and a snapshot of {snapshot / 1e6:.1f} MB")
        compare("Phone app, later visit: time", ours.start, bare.start, **turns, **options)

        crowded = Phone(playwright, site)
        with crowded.visit() as page:
            wait_for_snapshot(page)
            put_in_browser(page, filled_folder(2000))
        with crowded.visit() as page:
            # This start summarises every match, and stores the index.
            page.wait_for_timeout(2000)
        name = "Phone app, later visit with 2,000 matches: time"
        compare(name, crowded.start, ours.start, against="no matches", goal=None, **turns)
