"""Uses a page in WebKit or Firefox as a person would: by accessible names, with a real pointer."""

from time import monotonic, sleep

from selenium.common import (
    JavascriptException,
    NoSuchFrameException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from urllib3.exceptions import ReadTimeoutError

from tests.serving import wait_until

PATIENCE_S = 120
# A quicker click on what has come under the pointer is half of a double click, which the app drops.
_DOUBLE_TAP_S = 0.4
BUTTONS = "button, a[href], [role=button]"
FIELDS = "input, textarea"

# Answers once the control is enabled, in view, and where it was two frames ago.
_FIND = """const [selector, name, whole, done] = arguments;
const nameOf = (each) => (each.ariaLabel || each.labels?.[0]?.textContent || each.textContent)
    .replace(/\\s+/g, " ").trim();
const found = [...document.querySelectorAll(selector)].find((each) =>
    (whole ? nameOf(each) === name : nameOf(each).startsWith(name))
    && each.getClientRects().length && !each.disabled && each.ariaDisabled !== "true");
if (!found || document.getElementById("loading")) return done(null);
found.scrollIntoView({ block: "nearest" });
const place = () => JSON.stringify(found.getBoundingClientRect()), before = place();
requestAnimationFrame(() => requestAnimationFrame(() =>
    done(found.isConnected && place() === before ? found : null)));"""
_WORDS = """return [document.body?.innerText,
    ...[...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel)].join("\\n")"""
_TWO_FRAMES = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
_ARRIVED = "return !window.leaving && document.readyState !== 'loading'"


class Window:
    """Works on Flutter's semantics tree and on plain HTML. `driver` is Selenium's."""

    def __init__(self, driver):
        self.driver, self._not_before = driver, 0
        driver.set_script_timeout(PATIENCE_S)

    def run(self, script, *arguments):
        """The body of a function. A promise that it returns is waited for."""
        return self.driver.execute_script(script, *arguments)

    def wait_for(self, condition, what):
        def holds():
            try:
                return condition()
            except (
                JavascriptException,
                NoSuchFrameException,
                StaleElementReferenceException,
                ReadTimeoutError,
            ):
                # The page, or the control, was replaced meanwhile.
                return None

        try:
            return wait_until(holds, PATIENCE_S)
        except AssertionError:
            raise AssertionError(f"No {what}. The page says:\n{self.words()}") from None

    def _load(self, address):
        self.run("window.leaving = true")
        self.driver.get(address)
        self.wait_for(lambda: self.run(_ARRIVED), f"page at {address}")

    def open(self, url):
        """Load a page afresh, even if only the part after # differs."""
        self._load("about:blank")
        self._load(url)
        return self

    def leave(self):
        """All else that a site stores belongs to its port, and each test has its own."""
        self.driver.delete_all_cookies()
        self._load("about:blank")

    def words(self):
        """What is on screen, or said to a screen reader."""
        # Firefox answers nothing while a page is being loaded again.
        return self.run(_WORDS) or ""

    def sees(self, *texts):
        for text in texts:
            self.wait_for(lambda text=text: text in self.words(), repr(text))

    def _find(self, selector, name, whole):
        return self.driver.execute_async_script(_FIND, selector, name, whole)

    def button(self, name):
        return self.wait_for(lambda: self._find(BUTTONS, name, True), f"button {name!r}")

    def _click(self, selector, name, whole):
        def clicked():
            if target := self._find(selector, name, whole):
                ActionChains(self.driver, duration=0).click(target).perform()
            return target

        sleep(max(0, self._not_before - monotonic()))
        target = self.wait_for(clicked, f"control {name!r}")
        if not (name.isdigit() or name == "Next"):
            self._not_before = monotonic() + _DOUBLE_TAP_S
        return target

    def tap(self, *names):
        for name in names:
            self._click(BUTTONS, name, True)

    def tap_row(self, start):
        """A button whose name goes on after `start`."""
        self._click(BUTTONS, start, False)

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def write(self, label, text):
        """Add to what a text field holds."""
        self._click(FIELDS, label, False)
        self.driver.execute_async_script(_TWO_FRAMES)
        self.keys(text)

    def start_match(self, names):
        self.tap("New match")
        for name in names:
            self.write("Player name", name)
            self.keys(Keys.ENTER)
            self.button(f"Remove {name}")
        self.tap("Start match")

    def play_round(self, scores):
        self.tap("Enter round")
        for position, points in enumerate(scores, 1):
            self.tap(*str(points), "Next" if position < len(scores) else "Save round")
        self.button("Undo")

    def key_round(self, scores):
        """The same on a keyboard, which takes far fewer frames."""
        self.tap("Enter round")
        self.button("Next")
        self.keys(*(f"{points}{Keys.ENTER}" for points in scores))
        self.button("Undo")
