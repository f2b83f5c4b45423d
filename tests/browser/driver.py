"""Uses the app as a person would, finding controls by their accessible names."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.remote import pdf_text as pdf_text
from tests.serving import wait_until

# An announcement stays in the page for a moment only.
_LISTEN = """window.heard = "";
new MutationObserver(changes => changes.forEach(({target, addedNodes}) => {
    if (target.ariaLive) addedNodes.forEach(node => window.heard += node.textContent + "\\n");
})).observe(document, {childList: true, subtree: true});"""
_TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_BUTTONS = """buttons => buttons.map(each => {
    const box = each.getBoundingClientRect();
    const list = each.closest('[style*="overflow-y: scroll"]')?.getBoundingClientRect();
    return {name: each.ariaLabel || each.textContent, left: box.left, right: box.right,
            width: box.width, height: box.height,
            cut: !!list && Math.abs(list.bottom - box.bottom) < 1};
})"""
_CHANGE_ADDRESS = """route => {
    history.replaceState(history.state, "", route);
    dispatchEvent(new PopStateEvent("popstate", {state: history.state}));
}"""


class App:
    """`taps` counts what a tap budget counts."""

    def __init__(self, page):
        self.page = page
        self.taps = 0
        page.add_init_script(_LISTEN)
        page.evaluate(_LISTEN)

    def button(self, name):
        """By its whole name, or by a compiled pattern."""
        return self.page.get_by_role("button", name=name, exact=True)

    def row(self, start):
        """A button whose name goes on after `start`, such as a menu row with a second line."""
        # Playwright puts the pattern between slashes.
        return self.button(re.compile("^" + re.escape(start).replace("/", r"\/")))

    def button_boxes(self):
        """The name, edges and size of every button, and whether the end of a list has `cut` it."""
        return self.page.locator("flt-semantics[role=button]").evaluate_all(_BUTTONS)

    def words(self, text):
        """What is on screen, or said to a screen reader, with this text in it."""
        screen = self.page.locator("flt-semantics-host")
        return screen.get_by_text(text).or_(screen.get_by_label(text))

    def sees(self, *texts):
        for text in texts:
            expect(self.words(text).first).to_be_attached()

    def does_not_see(self, text):
        expect(self.words(text)).to_have_count(0)

    def hears(self, text):
        wait_until(lambda: text in self.page.evaluate("window.heard"))

    def settle(self):
        self.page.evaluate(_TWO_FRAMES)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def go_to(self, route):
        """Change the address without loading the page again, as Forward does."""
        self.page.evaluate(_CHANGE_ADDRESS, route)

    def browser_back(self, address):
        """The browser's own Back, once its address ends like this: Flutter reports it late."""
        expect(self.page).to_have_url(re.compile(f"{re.escape(address)}$"))
        self.page.go_back()

    def visit(self, route):
        """Go to a screen by way of Home, so that what shows afterwards is that screen."""
        expect(self.page.locator("flt-semantics[role=button]").first).to_be_attached()
        self.go_to("/")
        home = self.page.get_by_role("heading", name="Scorekeeper", exact=True)
        expect(home).to_be_attached()
        self.go_to(route)
        expect(home).to_have_count(0)
        expect(self.button("Back").or_(self.button("History")).first).to_be_attached()
        self.page.wait_for_timeout(300)

    def tap(self, *targets):
        """Buttons by name, or locators."""
        for target in targets:
            (self.button(target) if isinstance(target, str | re.Pattern) else target).click()
            self.taps += 1

    def scroll_to(self, target):
        """Turn the wheel over the right half of the page until this is in view and at rest."""
        size, places = self.page.viewport_size, [None]
        self.page.mouse.move(0.7 * size["width"], size["height"] / 2)

        def arrived():
            places.append(box := target.bounding_box() if target.count() else None)
            in_view = box and 60 < box["y"] < size["height"] - 140
            if not in_view:
                self.page.mouse.wheel(0, -200 if box and box["y"] <= 60 else 300)
            self.page.wait_for_timeout(150)
            return in_view and box == places[-2]

        wait_until(arrived)

    def tap_row(self, start):
        self.tap(self.row(start))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def field(self, label):
        return self.page.get_by_role("textbox", name=label)

    def write(self, label, text):
        """Replace what a text field holds."""
        self.field(label).click()
        self.settle()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text) if text else self.keys("Backspace")
        self.settle()

    def add_player(self, name):
        self.write("Player name", name)
        self.keys("Enter")
        expect(self.button(f"Remove {name}")).to_be_attached()
        expect(self.field("Player name")).to_have_value("")

    def start_match(self, names):
        self.tap("New match")
        for name in names:
            self.add_player(name)
        self.tap("Start match")
        expect(self.button("Enter round")).to_be_visible()

    def type_score(self, points):
        self.tap(*str(abs(points)), *(["Change sign"] if points < 0 else []))

    def type_round(self, scores):
        """Every score of the open round, up to but not including Save round."""
        for position, points in enumerate(scores, 1):
            self.type_score(points)
            if position < len(scores):
                self.tap("Next")

    def play_round(self, scores):
        self.tap("Enter round")
        self.type_round(scores)
        self.tap("Save round")
        expect(self.button("Undo")).to_be_visible()

    def key_round(self, scores):
        """The same on a keyboard, which takes far fewer frames."""
        self.tap("Enter round")
        expect(self.button("Next")).to_be_visible()
        self.keys(*(key for points in scores for key in (*str(points), "Enter")))
        expect(self.button("Undo")).to_be_visible()

    def download(self, *targets):
        with self.page.expect_download() as download:
            self.tap(*targets)
        return Path(download.value.path()).read_bytes()

    def upload(self, target, path):
        with self.page.expect_file_chooser() as chooser:
            self.tap(target)
        chooser.value.set_files(path)


def tab_to(app, name):
    target = app.button(name)
    expect(target).to_be_attached()
    for _step in range(40):
        if target.evaluate("button => button.contains(document.activeElement)"):
            return
        app.keys("Tab")
        app.settle()
    raise AssertionError(f"Tab never reaches {name}")
