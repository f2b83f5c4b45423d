"""Drawing on a page, with y running down from the top. Text is only ever drawn as plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any

from reportlab.pdfgen.canvas import Canvas

from scorekeeper.i18n import language
from scorekeeper.paper.glyphs import REGULAR
from scorekeeper.paper.lettering import Runs, letter, load_font
from scorekeeper.resources import ASSETS

BLACK, GREY, RULE, TINT, WHITE = 0.0, 0.33, 0.6, 0.94, 1.0
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_HALF_A_CAPITAL = 0.365
_NON_ZERO = 1

Segment = tuple[float, float, float, float]

# ReportLab reads a font through one shared position, so documents must take turns.
_ONE_AT_A_TIME = Lock()


@cache
def _bull_outline() -> list[tuple[str, list[float]]]:
    path = (ASSETS / "icons" / "bull.svg").read_text(encoding="utf-8").split(' d="')[1]
    steps = re.findall(r"([MLCZ])([^MLCZ]*)", path.partition('"')[0])
    return [(step, [float(n) for n in numbers.split()]) for step, numbers in steps]


class Pen:
    """Text goes on top of a page's shapes.

    Text and lines are written as PDF operators, since the canvas's own methods spend longer on
    formatting their numbers than the rest of the sheet takes.
    """

    def __init__(self, title: str, page: tuple[float, float]) -> None:
        self.width, self.height = page
        self.missing: dict[str, None] = {}
        # Naming our own font keeps Helvetica, which is not embedded, out of the file.
        options: dict[str, Any] = {
            "initialFontName": load_font(REGULAR).fontName,
            "lang": language(),
        }
        self._canvas: Any = Canvas("", pagesize=page, invariant=True, **options)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Scorekeeper")
        self._define_bull()
        self._text: list[str] = []
        self._shown: dict[Runs, str] = {}

    def _define_bull(self) -> None:
        self._canvas.beginForm("bull", 0, 0, 100, 100)
        path = self._canvas.beginPath()
        draw = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo, "Z": path.close}
        for step, numbers in _bull_outline():
            draw[step](*numbers)
        self._canvas.drawPath(path, stroke=0, fill=1, fillMode=_NON_ZERO)
        self._canvas.endForm()

    def end_page(self) -> None:
        self._canvas.addLiteral(" ".join(["BT", *self._text, "ET"]))
        self._canvas.showPage()
        self._text.clear()

    def finish(self) -> bytes:
        return bytes(self._canvas.getpdfdata())

    def text(
        self,
        text: str,
        x: float,
        middle: float,
        size: float,
        *,
        align: float = LEFT,
        bold: bool = False,
        ink: float = BLACK,
        room: float | None = None,
    ) -> None:
        """One line, made smaller if it is wider than `room`."""
        runs, width, missing = letter(text, bold)
        if not runs:
            return
        if missing:
            self.missing.update(dict.fromkeys(missing))
        if room is not None and width * size > room:
            size = room / width
        left, baseline = x - align * width * size, self.height - middle - _HALF_A_CAPITAL * size
        self._text.append(f"{ink} g {size:.2f} 0 0 {size:.2f} {left:.1f} {baseline:.1f} Tm")
        self._text.append(self._shown.get(runs) or self._show(runs))

    def block(
        self, lines: Sequence[str], x: float, middle: float, size: float, step: float, **style: Any
    ) -> None:
        """Several lines around one `middle`, each a `step` under the last."""
        for at, line in enumerate(lines):
            self.text(line, x, middle + (at - (len(lines) - 1) / 2) * step, size, **style)

    def _show(self, runs: Runs) -> str:
        """The operators for some glyphs, which the fonts then keep for embedding."""
        document = self._canvas._doc
        shown = self._shown[runs] = " ".join(
            f"{font.getSubsetInternalName(subset, document)} 1 Tf <{codes.hex()}> Tj"
            for font, run in runs
            for subset, codes in font.splitString(run, document)
        )
        return shown

    def lines(self, segments: Iterable[Segment], weight: float, ink: float = BLACK) -> None:
        top = self.height
        path = "".join(
            f"{x1:.1f} {top - y1:.1f} m {x2:.1f} {top - y2:.1f} l " for x1, y1, x2, y2 in segments
        )
        if path:
            self._canvas.addLiteral(f"2 J {weight} w {ink} G {path}S")

    def fill(self, x: float, y: float, width: float, height: float, ink: float) -> None:
        bottom = self.height - y - height
        self._canvas.addLiteral(f"{ink} g {x:.1f} {bottom:.1f} {width:.1f} {height:.1f} re f")

    def rounded(
        self, x: float, y: float, width: float, height: float, radius: float, solid: bool = False
    ) -> None:
        self._canvas.addLiteral("0.8 w 0 G 0 g")
        self._canvas.roundRect(x, self.height - y - height, width, height, radius, fill=solid)

    def bull(self, x: float, y: float, size: float) -> None:
        scale = size / 100
        self._canvas.addLiteral(
            f"q 0 g {scale:.3f} 0 0 {-scale:.3f} {x:.1f} {self.height - y:.1f} cm"
        )
        self._canvas.doForm("bull")
        self._canvas.addLiteral("Q")


@contextmanager
def open_pen(title: str, page: tuple[float, float]) -> Iterator[Pen]:
    with _ONE_AT_A_TIME:
        yield Pen(title, page)
