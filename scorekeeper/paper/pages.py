"""Lays a sheet out: which rounds and players go on which page, and what surrounds the table."""

from itertools import pairwise
from math import ceil

from scorekeeper.base.progress import tell_progress
from scorekeeper.games.definition import Game
from scorekeeper.i18n import _
from scorekeeper.match.summary import Line
from scorekeeper.paper.content import COLUMNS_PER_PAGE, Content
from scorekeeper.paper.forms import hand_heading
from scorekeeper.paper.grid import Grid
from scorekeeper.paper.legend import Legend
from scorekeeper.paper.lettering import letter, pack, wrap
from scorekeeper.paper.pad_grid import PadGrid
from scorekeeper.paper.pen import BLACK, CENTRE, GREY, RIGHT, RULE, Pen

MARGIN = 26
_GAP = 8
TITLE = 42
_NOTE_SIZE, _NOTE_LEADING = 8, 10.5
_HEADLINE_SIZE, _HEADLINE_LEADING, _REASON = 13, 17, 13
_RANKING_ROW = 17


def draw_pages(pen: Pen, content: Content) -> None:
    _Layout(pen, content).draw()


def draw_title(pen: Pen, game: Game, rule: str) -> None:
    left, room = MARGIN + 40 * game.bull_heads, pen.width - 2 * MARGIN - 200
    if game.bull_heads:
        pen.bull(MARGIN, MARGIN - 1, 34)
    pen.text(game.name, left, MARGIN + 9, 19, bold=True, room=room)
    pen.text(rule, left, MARGIN + 28, 9, ink=GREY, room=room)


def draw_date_line(pen: Pen) -> None:
    right = pen.width - MARGIN
    pen.text(_("Date"), right - 100, MARGIN + 12, 8, align=RIGHT, ink=GREY)
    pen.lines([(right - 95, MARGIN + 16, right, MARGIN + 16)], 0.4, GREY)


def _known(number: float | None) -> str:
    return "" if number is None else str(number)


def _ranked(line: Line) -> str:
    rank = "" if line.rank is None else f"({line.rank})" if line.left else f"{line.rank}."
    return f"{rank} {line.name} {_known(line.total)}".strip()


def _grids(content: Content, width: float) -> list[Grid]:
    """The columns, shared evenly among as few pages as leave room to write."""
    count, grids = len(content.columns), []
    kind = PadGrid if count and content.columns[0].headings else Grid
    headings = content.corner, hand_heading(content.game.main)
    for pages in range(ceil(count / COLUMNS_PER_PAGE) or 1, count + 1):
        cuts = pairwise(ceil(count * page / pages) for page in range(pages + 1))
        shares = (content.columns[first:after] for first, after in cuts)
        grids = [kind(each, MARGIN, width, content.labels, *headings) for each in shares]
        if not any(grid.crowded for grid in grids):
            break
    return grids


class _Layout:
    def __init__(self, pen: Pen, content: Content) -> None:
        self._pen, self._content = pen, content
        self._width = pen.width - 2 * MARGIN
        self._legend = Legend(content.game, MARGIN, self._width)
        self._floor = pen.height - MARGIN - self._legend.height - _GAP
        self._headline = wrap(content.headline, _HEADLINE_SIZE, self._width, True)
        if len(self._headline) > 2:
            # So many share the win that only the ranking can name them.
            self._headline = [_("Shared win")]
        self._reason = wrap(content.reason, 9, self._width)
        self._house_rules = wrap(content.house_rules, 9, self._width)
        self._top = MARGIN + TITLE + len(self._house_rules) * _REASON + self._banner_height()
        self._grids = _grids(content, self._width)

    def _banner_height(self) -> float:
        if not self._content.headline:
            return 0
        return len(self._headline) * _HEADLINE_LEADING + len(self._reason) * _REASON + _GAP

    def _names_in_full(self) -> list[str]:
        """The ranking, or else the players if the table had to cut a name."""
        items = [_ranked(line) for line in self._content.ranking]
        if not items and any(grid.cuts_names for grid in self._grids):
            items = [column.name for column in self._content.columns if column.name]
        lines = pack([f"{item} · " for item in items], _NOTE_SIZE, self._width)
        return [line.removesuffix(" ·") for line in lines]

    def draw(self) -> None:
        content = self._content
        notes = wrap(" ".join(content.notes), _NOTE_SIZE, self._width)
        all_notes = self._names_in_full() + notes
        frame = max((grid.frame_height for grid in self._grids), default=0)
        last = content.rows + content.spare_rows
        room = self._floor - self._top - frame
        lowest = max((grid.lowest_row for grid in self._grids), default=Grid.lowest_row)
        most = content.rows_per_page
        if lowest > Grid.lowest_row:
            # Boxes of several lines: fewer fit, with room kept for a few notes.
            most = min(most, max(1, int((room - 4 * _NOTE_LEADING) / lowest)))
        firsts = range(1, content.rows + 1, most)
        spans = [range(first, after) for first, after in pairwise([*firsts, last + 1])]
        rows = max(map(len, spans), default=1)
        height = (room - _GAP / 2 - len(all_notes) * _NOTE_LEADING) / rows
        # Notes that would squeeze the boxes too much to write in get pages of their own.
        apart = height < lowest
        tallest = min((grid.tallest_row for grid in self._grids), default=0)
        height = min(tallest, room / rows if apart else height)
        tables = [(grid, rounds) for rounds in spans for grid in self._grids]
        per_page = int((self._floor - self._top) / _NOTE_LEADING)
        appendix = [all_notes[at : at + per_page] for at in range(0, len(all_notes), per_page)]
        pages = max(len(tables) + apart * len(appendix), 1)
        for page in range(pages):
            tell_progress(page, pages)
            self._draw_title(page + 1, pages)
            y = self._top
            if page < len(tables):
                grid, rounds = tables[page]
                y = grid.draw(self._pen, y, rounds, height, rounds[-1] == last) + _GAP / 2
            if apart and page >= len(tables):
                self._draw_notes(appendix[page - len(tables)], y)
            elif not apart and page == pages - 1:
                self._draw_closing(notes, all_notes, y)
            self._legend.draw(self._pen, self._floor + _GAP)
            self._pen.end_page()

    def _draw_title(self, page: int, pages: int) -> None:
        pen, content, right = self._pen, self._content, MARGIN + self._width
        draw_title(pen, content.game, content.rule)
        if content.date:
            pen.text(content.date, right, MARGIN + 10, 11, align=RIGHT)
        elif not content.headline:
            draw_date_line(pen)
        place = wrap(content.place, 8, 150 if pages == 1 else 75)
        aside = [f"{place[0]}…"] if len(place) > 1 else place
        if pages > 1:
            aside.append(_("Page {page} of {pages}").format(page=page, pages=pages))
        text = " · ".join(aside)
        pen.text(text, right, MARGIN + 28, 8, align=RIGHT, ink=GREY, room=155)
        y: float = MARGIN + TITLE
        for line in self._house_rules:
            pen.text(line, MARGIN, y + 2, 9, ink=GREY)
            y += _REASON
        for line in self._headline:
            pen.text(line, MARGIN, y + _HEADLINE_LEADING / 2, _HEADLINE_SIZE, bold=True)
            y += _HEADLINE_LEADING
        for place_in_text, line in enumerate(self._reason):
            pen.text(line, MARGIN, y + (place_in_text + 0.5) * _REASON, 9, ink=GREY)

    def _draw_notes(self, lines: list[str], top: float) -> float:
        for place, line in enumerate(lines):
            self._pen.text(line, MARGIN, top + (place + 0.6) * _NOTE_LEADING, _NOTE_SIZE)
        return top + len(lines) * _NOTE_LEADING

    def _draw_closing(self, notes: list[str], all_notes: list[str], top: float) -> None:
        """The ranking as bars where there is room, and as a paragraph where there is not."""
        ranking = self._content.ranking
        needed = len(notes) * _NOTE_LEADING + 2 * _GAP + len(ranking) * _RANKING_ROW
        if not ranking or top + needed > self._floor:
            self._draw_notes(all_notes, top)
            return
        pen, top = self._pen, self._draw_notes(notes, top) + 2 * _GAP
        rows = [(top + (place + 0.5) * _RANKING_ROW, line) for place, line in enumerate(ranking)]
        names = max(self._name_width(line) for line in ranking)
        bars, longest = MARGIN + 38 + names + 52, max(abs(line.total or 0) for line in ranking)
        for y, line in rows:
            ink, bold = GREY if line.left else BLACK, line.winner
            rank = f"({line.rank})" if line.left else _known(line.rank)
            pen.text(rank, MARGIN + 19, y, 10, align=CENTRE, bold=bold, ink=ink)
            pen.text(line.name, MARGIN + 38, y, 10, bold=bold, ink=ink, room=names)
            pen.text(_known(line.total), bars - 8, y, 10, align=RIGHT, bold=bold, ink=ink)
            if line.total and line.total > 0:
                length = (MARGIN + self._width - bars) * line.total / longest
                pen.fill(bars, y - 3.5, length, 7, BLACK if bold else RULE)

    @staticmethod
    def _name_width(line: Line) -> float:
        return min(280, letter(line.name, line.winner).width * 10)
