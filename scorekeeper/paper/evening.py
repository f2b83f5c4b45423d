"""A blank sheet for an evening: several short matches on one page, and their place points."""

from collections.abc import Iterable, Sequence
from functools import partial

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.definition import Game
from scorekeeper.i18n import _
from scorekeeper.paper import Pdf, draw_sheet
from scorekeeper.paper.content import COLUMNS_PER_PAGE, blank_content
from scorekeeper.paper.grid import POINTS_SHARE
from scorekeeper.paper.legend import Legend
from scorekeeper.paper.lettering import pack, wrap
from scorekeeper.paper.pages import MARGIN, TITLE, draw_date_line, draw_title
from scorekeeper.paper.pen import CENTRE, GREY, RULE, TINT, Pen
from scorekeeper.ranking.nights import evening_rounds, place_points
from scorekeeper.ranking.table import format_points

_LABELS, _NAMES, _SUM, _GAP = 58, 30, 26, 5
_ROWS_ON_A_PAGE, _MOST_MATCHES = 24, 6
_KEY_SIZE, _KEY_LEADING = 6.5, 8.5
_USUAL_TABLES = range(3, 9)


def render_evening(game: Game, names: Iterable[str], paper: str) -> Pdf:
    """Raises ScorekeeperError for a bad name, too many names, or a game of long matches."""
    content = blank_content(game, names)
    seated = [column.name for column in content.columns if column.name]
    if len(seated) > COLUMNS_PER_PAGE:
        message = _("A sheet for an evening holds at most {most} players.")
        raise ScorekeeperError(message.format(most=COLUMNS_PER_PAGE))
    if not (rounds := evening_rounds(game, len(seated))):
        message = _("A match of {game} does not fit on a sheet for an evening.")
        raise ScorekeeperError(message.format(game=game.name))
    draw = partial(_draw, game=game, rule=content.rule, names=seated, rounds=rounds)
    return draw_sheet(game.name, paper, draw)


def _key(players: int, width: float) -> list[str]:
    """The place points for tables of about this size, so that nobody has to work them out."""
    sizes = range(max(2, players - 1), min(players + 2, 11)) if players > 1 else _USUAL_TABLES
    tables = [
        _("{count} players: {points}").format(
            count=size, points=" – ".join(map(format_points, place_points(size)))
        )
        for size in sizes
    ]
    lines = pack([f"{each}   ·   " for each in (_("Place points"), *tables)], _KEY_SIZE, width)
    return [line.rstrip(" ·") for line in lines]


def _draw(pen: Pen, game: Game, rule: str, names: Sequence[str], rounds: int) -> None:
    width = pen.width - 2 * MARGIN
    legend, key = Legend(game, MARGIN, width), _key(len(names), width)
    floor = pen.height - MARGIN - legend.height - len(key) * _KEY_LEADING - 2 * _GAP
    matches = min(_MOST_MATCHES, _ROWS_ON_A_PAGE // (rounds + 1))
    table, top = _Table(pen), MARGIN + TITLE
    each = (floor - top - _NAMES - _SUM - _GAP) / matches
    draw_title(pen, game, rule)
    draw_date_line(pen)
    table.names(names, top)
    for number in range(matches):
        table.match(number + 1, rounds, top + _NAMES + _GAP + number * each, each - _GAP)
    table.label(_("Points tonight"), floor - _SUM, _SUM)
    table.frame(floor - _SUM, floor)
    for number, line in enumerate(key):
        pen.text(line, MARGIN, floor + _GAP + (number + 0.5) * _KEY_LEADING, _KEY_SIZE, ink=GREY)
    legend.draw(pen, pen.height - MARGIN - legend.height)
    pen.end_page()


class _Table:
    """A column per player, in blocks down the page."""

    def __init__(self, pen: Pen) -> None:
        self._pen, self._right = pen, pen.width - MARGIN
        self._step = (self._right - MARGIN - _LABELS) / COLUMNS_PER_PAGE
        self._edges = [MARGIN + _LABELS + at * self._step for at in range(COLUMNS_PER_PAGE)]

    def frame(self, top: float, bottom: float) -> None:
        self._pen.lines([(x, top, x, bottom) for x in self._edges], 0.7)
        sides = [(x, top, x, bottom) for x in (MARGIN, self._right)]
        self._pen.lines(sides + [(MARGIN, y, self._right, y) for y in (top, bottom)], 1.2)

    def _centred(self, lines: list[str], x: float, middle: float, size: float, room: float) -> None:
        self._pen.block(lines, x, middle, size, size * 1.15, align=CENTRE, bold=True, room=room)

    def label(self, words: str, top: float, height: float) -> None:
        lines = wrap(words, 7, _LABELS - 4, True)
        self._centred(lines, MARGIN + _LABELS / 2, top + height / 2, 7, _LABELS - 4)

    def names(self, names: Sequence[str], top: float) -> None:
        for x, name in zip(self._edges, names, strict=False):
            # A single word shrinks to fit, and several take two lines.
            words = name.split()
            half = (len(words) + 1) // 2
            lines = list(filter(None, (" ".join(words[:half]), " ".join(words[half:]))))
            self._centred(lines, x + self._step / 2, top + _NAMES / 2, 10, self._step - 4)
        self.label(_("Player"), top, _NAMES)
        self.frame(top, top + _NAMES)

    def match(self, number: int, rounds: int, top: float, height: float) -> None:
        pen, row, split = self._pen, height / (rounds + 1), self._step * POINTS_SHARE
        result, bottom, numbers = top + rounds * row, top + height, MARGIN + _LABELS - 16
        for x in self._edges:
            pen.fill(x + split, top, self._step - split, height, TINT)
        pen.text(_("Match"), MARGIN + 18, top + 10, 7, align=CENTRE, ink=GREY, room=32)
        pen.text(str(number), MARGIN + 18, top + 26, 17, align=CENTRE, bold=True)
        for at in range(rounds):
            pen.text(str(at + 1), numbers + 8, top + (at + 0.5) * row, 9, align=CENTRE, ink=GREY)
        # On one line, as the two halves of its boxes are.
        self._centred([_("Rank | Points")], MARGIN + _LABELS / 2, result + row / 2, 7, _LABELS - 6)
        pen.lines([(x + split, top, x + split, bottom) for x in self._edges], 0.25, RULE)
        between = (top + at * row for at in range(1, rounds))
        pen.lines([(numbers, y, self._right, y) for y in between], 0.4, GREY)
        pen.lines([(MARGIN, result, self._right, result)], 0.9)
        self.frame(top, bottom)
