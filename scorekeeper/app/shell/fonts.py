"""The screen fonts. The wide ones are large, so each loads only when some text needs it."""

import asyncio
import re

import flet as ft

from scorekeeper.app.kit.theme import BOLD_FONT, TEXT_FONT
from scorekeeper.paper.glyphs import CJK, REGULAR, fonts_needed

TEXT_FONTS = {TEXT_FONT: "fonts/Inter-Regular.otf", BOLD_FONT: "fonts/Inter-Bold.otf"}
WIDE_FONTS = [REGULAR, CJK]
# What scripts/make_screen_fonts.py leaves out of Inter.
BEYOND_INTER = re.compile(
    "[^\n -~\xa0-\u0148\u014a-\u017f\u0218-\u021b\u0386-\u03ce\u0400-\u045f\u0490\u0491"
    "\u2013-\u2026\u202f\u20ac\u2192\u2212]"
)


class Fonts:
    def __init__(self, page: ft.Page) -> None:
        self._page = page
        # A browser has the text fonts already, from the start page's font manifest.
        self._loaded = {} if page.web else dict(TEXT_FONTS)
        page.fonts = dict(self._loaded)

    def fallback_for(self, text: str) -> list[str] | None:
        """The families to fall back on for this text, which start loading if need be."""
        if text.isascii() or not (rare := "".join(BEYOND_INTER.findall(text))):
            return None
        if missing := fonts_needed(rare) - self._loaded.keys():
            self._loaded |= {name: f"fonts/{name}" for name in missing}
            # Later, since the page must not change in the middle of a render.
            asyncio.get_running_loop().call_soon(setattr, self._page, "fonts", dict(self._loaded))
        return WIDE_FONTS
