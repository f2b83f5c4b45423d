"""The foot of each page: how to count, and what goes into a box."""

from scorekeeper.base.names import tidy
from scorekeeper.games.definition import Game
from scorekeeper.games.help import card_kinds
from scorekeeper.i18n import _
from scorekeeper.paper.forms import worths
from scorekeeper.paper.grid import POINTS_SHARE
from scorekeeper.paper.lettering import pack, wrap
from scorekeeper.paper.pen import CENTRE, GREY, RULE, TINT, Pen

_KEY_WIDTH, _KEY_HEIGHT = 150, 22
_CARDS_HEIGHT = 36
_HELP_SIZE, _HELP_LEADING, _HELP_LINES = 8, 10.5, 6


def _tie_breaks(game: Game) -> list[str]:
    """For a game without a help text, which would say it."""
    names = ", ".join(dict.fromkeys(_(each.name) for each in game.ties))
    return [_("A tie is broken by: {names}.").format(names=names)] if names else []


class Legend:
    def __init__(self, game: Game, left: float, width: float) -> None:
        self._game, self._left, self._width = game, left, width
        room = width if game.main.is_sheet else width - _KEY_WIDTH - 16
        self._help = [
            line
            for sentence in _(game.help).splitlines() or _tie_breaks(game)
            for line in wrap(tidy(sentence), _HELP_SIZE, room)
        ]
        if len(self._help) > _HELP_LINES:
            self._help[_HELP_LINES - 1 :] = ["…"]
        self._help += pack([f"{each}     " for each in worths(game)], _HELP_SIZE, room)[
            :_HELP_LINES
        ]
        self._help_height = max(_KEY_HEIGHT, len(self._help) * _HELP_LEADING)
        self.height = self._help_height + (_CARDS_HEIGHT if game.bull_heads else 0)

    def draw(self, pen: Pen, top: float) -> None:
        middle = top + self._help_height / 2
        pen.block(self._help, self._left, middle, _HELP_SIZE, _HELP_LEADING)
        if not self._game.main.is_sheet:
            self._draw_key(pen, self._left + self._width - _KEY_WIDTH, middle)
        if self._game.bull_heads:
            self._draw_cards(pen, top + self._help_height + 6)

    def _draw_key(self, pen: Pen, x: float, middle: float) -> None:
        split, top, bottom = _KEY_WIDTH * (1 - POINTS_SHARE), middle - 8, middle + 8
        rest, right = _KEY_WIDTH - split, x + _KEY_WIDTH
        pen.fill(x + split, top, rest, bottom - top, TINT)
        pen.lines([(x + split, top, x + split, bottom)], 0.25, RULE)
        across = [(x, y, right, y) for y in (top, bottom)]
        pen.lines(across + [(side, top, side, bottom) for side in (x, right)], 0.4, GREY)
        points, total = f"+ {tidy(_(self._game.points))}", f"= {_('Total')}"
        pen.text(points, x + split / 2, middle, 8, align=CENTRE, room=split - 6)
        pen.text(total, right - rest / 2, middle, 8, align=CENTRE, bold=True, room=rest - 6)

    def _draw_cards(self, pen: Pen, top: float) -> None:
        gap, bull, kinds = 6, 10, card_kinds()
        width = (self._width + gap) / len(kinds) - gap
        for place, (count, written) in enumerate(reversed(kinds.items())):
            x = self._left + place * (width + gap)
            pen.rounded(x, top, width, _CARDS_HEIGHT - 6, 4)
            pen.text(written, x + width / 2, top + 8.5, 8, align=CENTRE, room=width - 8)
            first = x + (width - count * bull - 11) / 2
            pen.text(str(count), first, top + 21, 10, bold=True)
            for head in range(count):
                pen.bull(first + 11 + head * bull, top + 16, bull)
