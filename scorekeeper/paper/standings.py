"""A standings table on paper."""

from collections.abc import Sequence
from math import ceil

from scorekeeper.base.progress import tell_progress
from scorekeeper.i18n import _
from scorekeeper.paper import Pdf, draw_sheet
from scorekeeper.paper.lettering import wrap
from scorekeeper.paper.pen import BLACK, CENTRE, GREY, RIGHT, RULE, TINT, Pen
from scorekeeper.ranking.table import Ranked, Ranking, format_points

_MARGIN, _HEAD, _HEADINGS, _LEADING = 40, 92, 20, 11
_LOWEST_ROW, _TALLEST_ROW = 19, 30
_RANK, _NAME, _FIGURE, _LONGEST_HEADING = 28, 128, 50, 11
# In font sizes.
_DIGIT, _MARK = 0.65, 0.29


def render_standings(ranking: Ranking, paper: str) -> Pdf:
    return draw_sheet(ranking.title, paper, lambda pen: _draw(pen, ranking))


def _draw(pen: Pen, ranking: Ranking) -> None:
    everybody, width = ranking.rows, pen.width - 2 * _MARGIN
    notes = wrap(" ".join([*ranking.remarks, ranking.counting]), 8, width)
    top = _MARGIN + _HEAD + _HEADINGS
    room = pen.height - _MARGIN - (len(notes) + 1) * _LEADING - top
    pages = max(1, ceil(len(everybody) / (room // _LOWEST_ROW)))
    per_page = max(1, ceil(len(everybody) / pages))
    for page in range(pages):
        tell_progress(page, pages)
        _draw_head(pen, ranking, page + 1, pages)
        rows = everybody[page * per_page : (page + 1) * per_page]
        y = _draw_table(pen, ranking, rows, top, min(_TALLEST_ROW, room / per_page))
        for number, line in enumerate(notes):
            pen.text(line, _MARGIN, y + (number + 1.5) * _LEADING, 8, ink=GREY)
        pen.end_page()


def _draw_head(pen: Pen, ranking: Ranking, page: int, pages: int) -> None:
    left, right = _MARGIN + 44, pen.width - _MARGIN
    pen.bull(_MARGIN, _MARGIN, 36)
    pen.text(ranking.title, left, _MARGIN + 10, 20, bold=True, room=right - left)
    pen.text(ranking.about, left, _MARGIN + 31, 9.5, ink=GREY, room=right - left)
    pen.text(ranking.headline, _MARGIN, _MARGIN + 68, 15, bold=True, room=right - _MARGIN - 90)
    if pages > 1:
        count = _("Page {page} of {pages}").format(page=page, pages=pages)
        pen.text(count, right, _MARGIN + 68, 8, align=RIGHT, ink=GREY)


def _draw_table(
    pen: Pen, ranking: Ranking, rows: Sequence[Ranked], top: float, height: float
) -> float:
    """Returns where it ends."""
    columns, right = ranking.columns, pen.width - _MARGIN
    edges = [_MARGIN + _RANK + _NAME + _FIGURE * (at + 1) for at in range(len(columns))]
    middle, size, aside = top - _HEADINGS / 2, min(12, height * 0.52), edges[-1] + 16
    most = max((row.figures[columns[0].key].value or 0 for row in ranking.rows), default=0)
    # A season's nights are too many to write out, so it gets bars.
    by_match = len(ranking.steps) > 1 and not ranking.steps[0].day
    pen.text(_("Player"), _MARGIN + _RANK, middle, 8, ink=GREY)
    for edge, column in zip(edges, columns, strict=True):
        heading = column.name if len(column.name) <= _LONGEST_HEADING else column.short
        pen.text(heading, edge, middle, 8, align=RIGHT, ink=GREY, room=_FIGURE - 4)
    if by_match:
        pen.text(_("Match by match"), aside, middle, 8, ink=GREY)
    for number, row in enumerate(rows):
        y, first = top + (number + 0.5) * height, row.rank == 1
        ink, room = BLACK if row.rank else GREY, right - aside - 4
        if number % 2:
            pen.fill(_MARGIN, y - height / 2, right - _MARGIN, height, TINT)
        pen.text(str(row.rank or "–"), _MARGIN + 12, y, size, align=CENTRE, bold=first, ink=ink)
        pen.text(row.name, _MARGIN + _RANK, y, size, bold=first, ink=ink, room=_NAME)
        for edge, column in zip(edges, columns, strict=True):
            filler, figure = ranking.filler(row, column.key), row.figures[column.key].text
            x = edge - size * sum(_DIGIT if each.isdigit() else _MARK for each in filler)
            bold = column is columns[0]
            pen.text(figure, x, y, size, align=RIGHT, bold=bold, ink=ink, room=_FIGURE - 4)
        if words := _aside(row, by_match):
            pen.text(words, aside, y, 9, ink=GREY, room=room)
        elif length := most and room * (row.figures[columns[0].key].value or 0) / most:
            pen.fill(aside, y - 3.5, length, 7, BLACK if first else RULE)
    bottom = top + len(rows) * height
    pen.lines([(_MARGIN, y, right, y) for y in (top, bottom)], 0.8)
    return bottom


def _aside(row: Ranked, by_match: bool) -> str:
    gains = (format_points(gain.points) for step in row.steps.values() for gain in step.gains)
    parts = " + ".join(gains) if by_match else "", _("too few nights") * row.too_few, row.remark
    return " · ".join(filter(None, parts))
