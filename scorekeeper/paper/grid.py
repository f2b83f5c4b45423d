"""The table: a column per player, and in each box the round's points beside the new total."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.i18n import _
from scorekeeper.paper.columns import PlayerColumn, PrintedBox
from scorekeeper.paper.forms import Label
from scorekeeper.paper.lettering import letter, words, wrap
from scorekeeper.paper.pen import BLACK, CENTRE, GREY, RIGHT, RULE, TINT, WHITE, Pen, Segment

LABELS, _HAND = 38, 170
_NARROWEST_COLUMN = 38
POINTS_SHARE = 0.45
_SIGNS, _START, _TOTAL, _RANK = 11, 18, 28, 24
_NAME_SIZES = (12, 11, 10, 9, 8, 7, 6.5, 6)
_NAME_LEADING = 1.15


class Heading(NamedTuple):
    lines: list[str]
    size: float
    cut: bool = False


def _heading(name: str, room: float) -> Heading:
    """The name as large as its words allow, and cut inside a word only as a last resort."""
    longest = max((letter(word.rstrip(), True).width for word in words(name)), default=0)
    for size in _NAME_SIZES:
        if longest * size <= room and len(lines := wrap(name, size, room, True)) * size <= 27:
            return Heading(lines, size, cut=len(lines) > 1 and size < 9)
    return Heading(wrap(name, _NAME_SIZES[-1], room, True), _NAME_SIZES[-1], cut=True)


class Grid:
    """Some of the columns, as they go on each of their pages: rounds, then a sheet's rows."""

    lowest_row: float = 22
    tallest_row: float = 40

    def __init__(
        self,
        columns: Sequence[PlayerColumn],
        left: float,
        width: float,
        labels: Sequence[Label],
        corner: str,
        hand_heading: str,
    ) -> None:
        self._columns, self._left, self._right, self._labels = columns, left, left + width, labels
        self._corner, self._hand_heading = corner, hand_heading
        self._hand = _HAND if hand_heading else 0
        self._margin = self._margin_width() + self._hand
        self._step = (width - self._margin) / len(columns)
        self._edges = [left + self._margin + place * self._step for place in range(len(columns))]
        # Within a column, the points lie between the inset and the split, and the total after it.
        self._inset, self._split = 0.0, self._step * POINTS_SHARE
        self._signs: float = 0 if labels and labels[0].on_sheet else _SIGNS
        self._lay_out()
        self._headings = [_heading(column.name, self._step - 4) for column in columns]
        tallest = max(len(each.lines) * each.size * _NAME_LEADING for each in self._headings)
        self._names_height = max(30, tallest + 6)
        self._has_start = any(column.start for column in columns)

    def _margin_width(self) -> float:
        rows = [each for each in self._labels if each.on_sheet]
        widths = (letter(each.name).width * 10 + letter(each.hint).width * 7 for each in rows)
        return min(170, max(70, max(widths) + 24)) if rows else LABELS

    def _lay_out(self) -> None:
        """A game's own table divides its columns in another way."""

    @property
    def crowded(self) -> bool:
        """Whether fewer columns should share the page."""
        return self._step < _NARROWEST_COLUMN

    @property
    def cuts_names(self) -> bool:
        return any(heading.cut for heading in self._headings)

    @property
    def frame_height(self) -> float:
        """The most that a page needs beside its rounds."""
        return self._names_height + self._signs + self._has_start * _START + _TOTAL + _RANK

    def draw(self, pen: Pen, top: float, rounds: range, height: float, last: bool) -> float:
        """Draw these rounds, `height` each, and the result below the `last`. Returns the bottom."""
        signs = top + self._names_height
        start = signs + self._signs
        first = start + (_START if self._has_start and rounds[0] == 1 else 0)
        result = first + len(rounds) * height
        bottom = result + (_TOTAL + _RANK if last else 0)
        on_sheet = [n for n in rounds if self._labels and self._labels[n - 1].on_sheet]
        sheet = result - len(on_sheet) * height
        self._draw_names(pen, top)
        if self._signs:
            self._draw_inside(pen, signs, sheet)
            self._draw_signs(pen, signs)
        if first > start:
            self._label(pen, _("Start"), start + _START / 2)
            for x, column in zip(self._edges, self._columns, strict=True):
                self._draw_box(pen, PrintedBox(total=str(column.start)), x, start, _START, 8)
        for row, number in enumerate(rounds):
            draw_row = self._draw_sheet_row if number in on_sheet else self._draw_round
            draw_row(pen, number, first + row * height, height)
        if last:
            self._draw_result(pen, result)
        rows = [first + row * height for row in range(len(rounds))]
        pen.lines(self._across([signs, *rows, *[result + _TOTAL] * last]), 0.4, GREY)
        hand = [self._edges[0] - self._hand] if self._hand else []
        pen.lines(self._down([*hand, *self._edges], top, bottom), 0.7)
        frame = self._down([self._left, self._right], top, bottom)
        levels = [top, start, *[sheet] * bool(on_sheet), result, bottom]
        pen.lines(frame + self._across(levels), 1.2)
        return bottom

    def _draw_inside(self, pen: Pen, top: float, bottom: float) -> None:
        for x in self._edges:
            pen.fill(x + self._split, top, self._step - self._split, bottom - top, TINT)
        pen.lines(self._down([x + self._split for x in self._edges], top, bottom), 0.25, RULE)

    def _across(self, levels: list[float]) -> list[Segment]:
        return [(self._left, y, self._right, y) for y in levels]

    @staticmethod
    def _down(places: list[float], top: float, bottom: float) -> list[Segment]:
        return [(x, top, x, bottom) for x in places]

    def _label(self, pen: Pen, text: str, middle: float, size: float = 7.5) -> None:
        width = self._margin - self._hand
        pen.text(text, self._left + width / 2, middle, size, align=CENTRE, ink=GREY, room=width - 4)

    def _draw_hand(self, pen: Pen, text: str, middle: float) -> None:
        if not text:
            return
        room = self._hand - 8
        fitting = (size for size in (9, 8, 7) if len(wrap(text, size, room)) * size <= 21)
        lines = wrap(text, size := next(fitting, 5.5), room)
        pen.block(lines, self._edges[0] - self._hand + 4, middle, size, size * 1.1, ink=GREY)

    def _draw_names(self, pen: Pen, top: float) -> None:
        middle = top + self._names_height / 2
        self._label(pen, self._corner, middle)
        self._draw_hand(pen, self._hand_heading, middle)
        for x, (lines, size, _cut) in zip(self._edges, self._headings, strict=True):
            centre = x + self._step / 2
            pen.block(lines, centre, middle, size, size * _NAME_LEADING, align=CENTRE, bold=True)

    def _draw_signs(self, pen: Pen, top: float) -> None:
        y = top + self._signs / 2
        for x in self._edges:
            pen.text("+", x + (self._inset + self._split) / 2, y, 8, align=CENTRE, ink=GREY)
            pen.text("=", x + (self._split + self._step) / 2, y, 8, align=CENTRE, ink=GREY)

    def _draw_number(self, pen: Pen, number: int, middle: float) -> None:
        label = self._labels[number - 1] if self._labels else Label("")
        self._label(pen, str(number), middle - 4 * bool(label.hint), 10)
        self._label(pen, label.hint, middle + 7, 6)
        self._draw_hand(pen, label.hand, middle)

    def _draw_sheet_row(self, pen: Pen, number: int, top: float, height: float) -> None:
        label, middle = self._labels[number - 1], top + height / 2
        if bold := label.worked_out:
            pen.fill(self._left, top, self._right - self._left, height, TINT)
        room = self._margin - 14 - letter(label.hint).width * 7
        pen.text(label.name, self._left + 6, middle, 10, bold=bold, room=room)
        pen.text(label.hint, self._edges[0] - 5, middle, 7, align=RIGHT, ink=GREY)
        room = self._step - 6
        for x, column in zip(self._edges, self._columns, strict=True):
            for box in column.boxes[number - 1 : number]:
                centre = x + self._step / 2
                pen.text(box.points, centre, middle, 13, align=CENTRE, bold=bold, room=room)
                pen.text("".join(box.entered), x + 3, top + 6, 7, ink=GREY, room=room)

    def _draw_round(self, pen: Pen, number: int, top: float, height: float) -> None:
        self._draw_number(pen, number, top + height / 2)
        size = 11 if self._step < 70 else 13
        for x, column in zip(self._edges, self._columns, strict=True):
            if number <= len(column.boxes):
                self._draw_box(pen, column.boxes[number - 1], x, top, height, size)
            elif column.left:
                self._draw_box(pen, PrintedBox(absent=True), x, top, height, size)

    def _draw_box(
        self, pen: Pen, box: PrintedBox, x: float, top: float, height: float, size: float
    ) -> None:
        if box.absent:
            # The last round that a player missed shows the total that they came back on.
            width = self._split if box.total else self._step
            pen.lines([(x, top + height, x + width, top)], 0.4, GREY)
        middle, split, rest = top + height / 2, self._split, self._step - self._split
        if box.ended:
            pen.fill(x + split, top, rest, height, BLACK)
        ink = WHITE if box.ended else BLACK
        centre, room = x + (self._inset + split) / 2, split - self._inset - 5
        pen.text(box.points, centre, middle, size, align=CENTRE, room=room)
        centre = x + split + rest / 2
        pen.text(box.total, centre, middle, size, align=CENTRE, bold=True, ink=ink, room=rest - 5)

    def _draw_result(self, pen: Pen, top: float) -> None:
        finals = [
            (x + self._step / 2, column.final)
            for x, column in zip(self._edges, self._columns, strict=True)
            if column.final
        ]
        middle, room = top + _TOTAL / 2, self._step - 6
        self._label(pen, _("Total"), middle)
        for x, line in finals:
            pen.text(str(line.total), x, middle, 16, align=CENTRE, bold=True, room=room)
        middle = top + _TOTAL + _RANK / 2
        self._label(pen, _("Rank"), middle)
        for x, line in finals:
            if line.winner:
                pen.rounded(x - 8.5, middle - 8.5, 17, 17, 8.5, solid=True)
            ink = WHITE if line.winner else GREY if line.left else BLACK
            rank = f"({line.rank})" if line.left else str(line.rank)
            pen.text(rank, x, middle, 11, align=CENTRE, bold=line.winner, ink=ink)
