"""Cuts Flet's icon font down to a quarter, which keeps the first load small.

Run it after using an icon in another style, such as `Icons.FLAG_OUTLINED`. A test says when.
"""

import re
from pathlib import Path

import flet_web
from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
WHOLE = Path(flet_web.get_package_web_dir()) / "assets" / "fonts" / "MaterialIcons-Regular.otf"
CUT = ROOT / "assets" / "fonts" / "MaterialIcons-Regular.otf"
# Flutter's own widgets use these, and the plain icons.
_FLUTTERS_OWN = {"arrow_back_ios_new_rounded", "edit_outlined", "keyboard_outlined"}


def wanted_glyphs() -> set[str]:
    glyphs = set(TTFont(WHOLE).getGlyphOrder())
    wanted = {glyph for glyph in glyphs if glyph.endswith("_baseline")} | _FLUTTERS_OWN
    source = "".join(path.read_text("utf-8") for path in (ROOT / "scorekeeper").rglob("*.py"))
    for icon, style in re.findall(r"\bIcons\.(\w+(_OUTLINED|_ROUNDED|_SHARP))\b", source):
        # An icon with two names has a glyph under only one, and then its whole style stays.
        named = glyphs & {icon.lower()}
        wanted |= named or {glyph for glyph in glyphs if glyph.endswith(style.lower())}
    return wanted


if __name__ == "__main__":
    font = TTFont(WHOLE, recalcTimestamp=False, recalcBBoxes=False)
    cutter = subset.Subsetter(subset.Options(layout_features=[]))
    cutter.populate(glyphs=wanted_glyphs())
    cutter.subset(font)
    font.save(CUT)
