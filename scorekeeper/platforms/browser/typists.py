"""The typists of the web app, where each tab is a process of its own."""

from collections.abc import Callable, Iterable

from scorekeeper.history.live.typists import Typist, Typists
from scorekeeper.platforms.browser.bridge import Browser


class TabTypists(Typists):
    """web/phone/page.js passes the claims from tab to tab."""

    def __init__(self, browser: Browser, in_other_tabs: Callable[[], Iterable[int]]) -> None:
        super().__init__()
        self._browser, self._in_other_tabs = browser, in_other_tabs

    def claim(self, typist: Typist, form: str, marks: Iterable[int]) -> None:
        super().claim(typist, form, marks)
        self._browser.tell("typed", " ".join(map(str, super().claimed())))

    def claimed(self, but_by: Typist | None = None) -> set[int]:
        return super().claimed(but_by).union(self._in_other_tabs())
