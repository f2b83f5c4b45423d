"""Cuts the fonts and icons of the guests' page from the app's own, so that the two look alike."""

import re
from pathlib import Path

from fontTools import subset
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
ASSETS, GUESTS = ROOT / "assets", ROOT / "scorekeeper" / "guests"
# Latin only, for a small first load. The phone's own font draws names in other scripts.
RANGES = "20-7E,A0-17F,218-21B,2013-2026,202F,2192,2212"
ICONS = {
    "add": "add_baseline",
    "back": "arrow_back_baseline",
    "backspace": "backspace_outlined",
    "check": "check_baseline",
    "close": "close_baseline",
    "done": "check_circle_baseline",
    "edit": "edit_outlined",
    "help": "help_outline_baseline",
    "info": "info_outline_baseline",
    "more": "more_vert_baseline",
    "pause": "pause_baseline",
    "rounds": "table_rows_outlined",
    "rules": "menu_book_baseline",
    "swap": "swap_horiz_baseline",
    "trophy": "emoji_events_baseline",
    "tv": "tv_baseline",
    "warning": "warning_amber_baseline",
}


def cut_font(weight: str) -> None:
    font = TTFont(ASSETS / "fonts" / f"Inter-{weight}.otf", recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=["kern"], desubroutinize=True))
    cutter.populate(unicodes=subset.parse_unicodes(RANGES))
    cutter.subset(font)
    font.flavor = "woff2"
    font.save(GUESTS / "static" / f"inter-{weight.lower()}.woff2")


def draw_icons() -> None:
    font = TTFont(ASSETS / "fonts" / "MaterialIcons-Regular.otf")
    glyphs, size = font.getGlyphSet(), font["head"].unitsPerEm
    bull = re.search(r' d="(.*?)"', (ASSETS / "icons" / "bull.svg").read_text())[1]
    paths = {"bull": (100, bull)}
    for name, glyph in ICONS.items():
        pen = SVGPathPen(glyphs, lambda number: str(round(number)))
        glyphs[glyph].draw(TransformPen(pen, (1, 0, 0, -1, 0, size)))
        paths[name] = size, pen.getCommands()
    lines = [
        "{# Made by scripts/make_guest_assets.py. See assets/fonts/LICENSE-MaterialIcons.txt. #}",
        '<svg class="unseen" aria-hidden="true">',
        *(
            f'<symbol id="i-{name}" viewBox="0 0 {side} {side}"><path d="{path}"/></symbol>'
            for name, (side, path) in paths.items()
        ),
        "</svg>\n",
    ]
    (GUESTS / "templates" / "icons.html").write_text("\n".join(lines))


if __name__ == "__main__":
    cut_font("Regular")
    cut_font("Bold")
    draw_icons()
