"""A phone with the web app: a browser whose storage outlives it."""

from playwright.sync_api import expect

from tests.browser.driver import App
from tests.browser.harness import PHONE, launch_options

START_MS = 120_000


class Phone:
    def __init__(self, playwright, devices, profile):
        self._playwright, self._devices, self.profile = playwright, devices, profile
        self.context = None
        self.errors, self.warnings = [], []

    def start(self, **options):
        """Close the browser if it is open, and start it again."""
        if self.context:
            self.context.close()
        self.context = self._playwright.chromium.launch_persistent_context(
            self.profile,
            viewport={"width": PHONE[0], "height": PHONE[1]},
            reduced_motion=self._devices.motion,
            **{"locale": "en-US"} | options,
            **launch_options(self._playwright, self._devices.drawn, timed=False),
        )
        self._devices.watch(self.context).on("console", self._note)
        self.context.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))
        return self

    def _note(self, message):
        if "Traceback" in message.text:
            self.errors.append(message.text)
        elif message.type == "warning":
            self.warnings.append(message.text)

    def open(self, url):
        """A new tab."""
        page = self.context.new_page()
        page.goto(url)
        return started(page)


def started(page):
    expect(page.locator("#loading")).to_have_count(0, timeout=START_MS)
    return App(page)
