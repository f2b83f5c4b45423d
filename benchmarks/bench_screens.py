"""Home, History and Statistics in Chromium, with a large history beside a small one."""

from playwright.sync_api import sync_playwright

from benchmarks.deals import filled_folder
from benchmarks.harness import interleave, report
from benchmarks.taps import time_tap
from tests.browser.driver import App
from tests.browser.harness import Devices, launch_options
from tests.serving import Server

# The button, words on the screen that it opens, and the way there from Home and back.
_SCREENS = {
    "Home": ("Back", "Same table again", "Rules", ""),
    "History": ("History", "Page 1 of", "", "Back"),
    "Statistics": ("Statistics", "Records", "", "Back"),
}


def _opening(app: App, button: str, expected: str, before: str, after: str) -> float:
    app.tap(*filter(None, [before]))
    app.row(button).first.wait_for()
    app.page.wait_for_timeout(300)
    seconds = time_tap(app.page, button, expected)
    app.tap(*filter(None, [after]))
    return seconds


def run() -> None:
    with (
        sync_playwright() as playwright,
        Server(filled_folder(100)) as few,
        Server(filled_folder(2_000)) as many,
        Server(filled_folder(10_000)) as most,
    ):
        devices = Devices(playwright.chromium.launch(**launch_options(playwright)))
        apps = [App(devices.open(server.url)) for server in (few, many, most)]
        for name, way in _SCREENS.items():
            trials = [lambda app=app, way=way: _opening(app, *way) for app in apps]
            small, large, largest = interleave(*trials, repeats=9)
            report(f"{name}, 2,000 matches", large, small, against="100 matches", goal=1.5)
            report(f"{name}, 10,000 matches", largest, large, against="2,000 matches", goal=5)
        devices.close()
