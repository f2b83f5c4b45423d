"""The guests' page in Chromium, used as `window.Window` uses it in WebKit and Firefox."""

import re

from playwright.sync_api import Error

from tests.serving import wait_until

_WORDS = """[document.body?.innerText, ...[...document.querySelectorAll("[aria-label]")]
    .filter((each) => each.getClientRects().length).map((each) => each.ariaLabel)].join("\\n")"""


class GuestPage:
    """`errors` has what the script has thrown, and what the content policy has blocked."""

    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._logged)

    def _logged(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def open(self, url):
        self.page.goto(url)
        return self

    def leave(self):
        """All else that a site stores belongs to its port, and each test has its own."""
        self.page.goto("about:blank")
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.context.set_offline(False)
        self.page.context.clear_cookies()

    def run(self, script):
        return self.page.evaluate(f"() => {{ {script} }}")

    def words(self):
        try:
            return self.page.evaluate(_WORDS)
        except Error:
            # The page is being loaded again.
            return ""

    def sees(self, *texts):
        for text in texts:
            try:
                wait_until(lambda text=text: text in self.words())
            except AssertionError:
                raise AssertionError(f"No {text!r} on:\n{self.words()}\n{self.errors}") from None

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def tap_row(self, start):
        self.tap(re.compile(f"^{re.escape(start)}"))
