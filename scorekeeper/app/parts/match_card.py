"""A match in a list."""

from functools import partial
from itertools import chain
from math import ceil
from typing import NamedTuple
from unicodedata import bidirectional

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import Kind, tappable
from scorekeeper.app.kit.layout import column, player_badge
from scorekeeper.app.kit.text import fitting_size, scaled, text, text_width
from scorekeeper.app.parts.emblem import emblem
from scorekeeper.app.shell.messages import Action
from scorekeeper.app.shell.session import current_session, scale_of
from scorekeeper.games.catalog import bundled_games
from scorekeeper.games.parts import ROUNDS
from scorekeeper.history.browsing import has_many_games
from scorekeeper.history.standings.ladders import tonight
from scorekeeper.i18n import _, format_date, format_day, join_names, ngettext, signed
from scorekeeper.match.summary import Summary, announce_result
from scorekeeper.ranking.nights import night_of
from scorekeeper.ranking.stats.plays import is_contested

_TITLE, _DETAIL, _LINE_HEIGHT, _GAP = 16, 13, 1.25, 3
_GROWTH, _LEAST, _NOT_BOLD = 1.7, 0.9, 0.88


def _isolated(name: str) -> str:
    """A right-to-left name would otherwise pull the number after it to its other side."""
    return f"{name}\u200e" if any(bidirectional(each) in ("R", "AL") for each in name) else name


def totals_line(summary: Summary) -> str:
    shown = scale_of(summary.bull_heads).shown
    return ", ".join(
        _isolated(line.name) + ("" if line.total is None else f"\xa0({signed(shown(line.total))})")
        for line in summary.sides
    )


def _counts_rounds(summary: Summary) -> bool:
    """The entries of a tally, a sheet and a final scoring are no rounds."""
    games = chain(current_session().store.read.own_games(), bundled_games())
    game = next((each for each in games if each.id == summary.game), None)
    return game is None or (game.main.kind == ROUNDS and not game.closing)


def headline(summary: Summary) -> str:
    if summary.finished or summary.rounds is None:
        return announce_result(summary)
    if not _counts_rounds(summary):
        return _("In play")
    return _("In play, round {round}").format(round=summary.rounds + 1)


def _length(summary: Summary) -> str:
    return _("{minutes} min").format(minutes=summary.minutes).replace(" ", "\xa0")


def circumstances(summary: Summary) -> str:
    day = night_of(summary)
    parts = [day and format_date(day), summary.game_name, summary.place]
    if summary.finished and summary.rounds and _counts_rounds(summary):
        parts.append(ngettext("{n} round", "{n} rounds", summary.rounds).format(n=summary.rounds))
    if summary.minutes:
        parts.append(_length(summary))
    return " · ".join(filter(None, parts))


def _leavers(summary: Summary) -> str:
    names = [line.name for line in summary.sides if line.left]
    return ngettext("{names} left", "{names} left", len(names)).format(names=join_names(names))


def _when(summary: Summary) -> str:
    """Tonight goes without saying."""
    day = night_of(summary)
    return format_day(day) if day and day != tonight() else ""


def _details(summary: Summary, first: str, dated: bool, player: str, room: float) -> str:
    """What comes `first`, and then what else there is `room` for, in font sizes."""
    parts, lesser = [first, _when(summary) if dated else ""], []
    own = next((line for line in summary.lines if player and line.player == player), None)
    if any(line.left for line in summary.lines):
        parts.append(_leavers(summary))
    if own and own.rank and not own.left and summary.finished and is_contested(summary):
        # On a player's page their place matters most, so it is never the part that is cut.
        place = _("Place {place} of {sides}").format(place=own.rank, sides=len(summary.teams))
        parts, lesser = [place, *parts[1:]], [first]
    elif not summary.finished and summary.lines:
        scored = any(side.total for side in summary.sides)
        parts.append(totals_line(summary) if scored else ", ".join(s.name for s in summary.sides))
    elif (count := len(summary.lines)) > 1:
        players = ngettext("{n} player", "{n} players", count).format(n=count)
        lesser.append(players.replace(" ", "\xa0"))
    if summary.minutes and not dated:
        lesser.append(_length(summary))
    said = " · ".join(filter(None, parts))
    for each in filter(None, lesser):
        longer = f"{said} · {each}" if said else each
        said = longer if _NOT_BOLD * text_width(longer) <= room else said
    return said


def _left_out(summary: Summary) -> str:
    return _("Not counted") if summary.ignored and summary.finished else ""


def _remark(summary: Summary) -> str:
    note = " ".join(summary.note[:200].split())
    return " · ".join(filter(None, (_left_out(summary), summary.variant, summary.place, note)))


def _score(summary: Summary) -> str:
    """The winner's. A log that was kept without scores has 0 for everybody."""
    total = next((side.total for side in summary.sides if side.winner), None)
    if total is None or not any(line.total for line in summary.lines):
        return ""
    return signed(scale_of(summary.bull_heads).shown(total))


class RowLayout(NamedTuple):
    """A row's height is known before it is drawn, so that a long list can leave rows out.

    A row that leads `by_game` gives the game's name as many lines as it needs.
    """

    width: float
    by_game: bool
    large: bool
    title_size: float
    detail_line: float

    def room(self, summary: Summary) -> float:
        """For the title."""
        beside = scaled(20, 1.4) * text_width(_score(summary)) + 40 * (not summary.finished)
        return self.width - 34 - 52 * (not self.large) - beside

    def title_lines(self, summary: Summary) -> int:
        if not self.by_game:
            return 1
        needed = _LEAST * self.title_size * text_width(summary.game_name) / self.room(summary)
        # Lines break early at spaces, so further lines hold less.
        return 1 if needed <= 1 else 1 + ceil((needed - 1) / 0.7)

    def height(self, summary: Summary) -> float:
        details = 1 + self.large + bool(_remark(summary))
        title = self.title_lines(summary) * ceil(self.title_size * _LINE_HEIGHT)
        return 24 + title + details * self.detail_line


def row_layout(width: float, named: bool = True) -> RowLayout:
    """Rows lead with the game once the history has many, unless the game need not be `named`."""
    session = current_session()
    by_game = named and has_many_games(session.store.read.summaries())
    line = ceil(scaled(_DETAIL, _GROWTH) * _LINE_HEIGHT) + _GAP
    return RowLayout(width, by_game, session.look.large_text, scaled(_TITLE, _GROWTH), line)


def _title(summary: Summary, layout: RowLayout) -> ft.Control:
    winners, size = [side for side in summary.sides if side.winner], layout.title_size
    words, room, badges = summary.game_name, layout.room(summary), []
    if not layout.by_game:
        people = [line for line in summary.lines if line.winner and line.player][:2]
        badges = [player_badge(each.player, each.name, 20) for each in people if not layout.large]
        words, room = headline(summary), room - 26 * len(badges)
        if winners and not summary.cooperative and fitting_size(words, room) < 0.8 * size:
            words = join_names([side.name for side in winners])
    # A long name shrinks a little before it takes another line, or is cut short.
    least = 0.7 if layout.large and not layout.by_game else _LEAST
    shrunk = _TITLE * max(least, min(1, fitting_size(words, room) / size))
    ink = theme.ACCENT if _in_play(summary) else theme.INK
    lines = layout.title_lines(summary)
    title = text(words, shrunk, bold=True, color=ink, cap=_GROWTH, lines=lines, expand=True)
    return ft.Row([*badges, title], spacing=6)


def _in_play(summary: Summary) -> bool:
    return not summary.finished and summary.rounds is not None


def match_row(
    summary: Summary,
    width: float,
    action: Action | None = None,
    *,
    dated: bool = False,
    named: bool = True,
    player: str = "",
    kind: Kind = "quiet",
    label: str = "",
) -> ft.Control:
    """The winner or the game in front. It opens the match, and gives the place of `player`."""
    layout, score = row_layout(width, named), _score(summary)
    first = headline(summary) if layout.by_game else summary.game_name if named else ""
    room = layout.room(summary) * (1 + layout.large) / scaled(_DETAIL, _GROWTH)
    details = _details(summary, first, dated, player, room)
    remark = _remark(summary)
    lines = [
        _title(summary, layout),
        text(details, _DETAIL, color=theme.MUTED, cap=_GROWTH, lines=1 + layout.large)
        if details
        else None,
        text(remark, _DETAIL, color=theme.MUTED, cap=_GROWTH, lines=1) if remark else None,
    ]
    middle = column(lines, _GAP, expand=1)
    middle.tight = True
    parts = [
        emblem(summary.game, summary.game_name) if named and not layout.large else None,
        middle,
        text(score, 20, bold=True, cap=1.4) if score else None,
        ft.Icon(ft.Icons.PLAY_CIRCLE, color=theme.ACCENT, size=28) if _in_play(summary) else None,
    ]
    said = [circumstances(summary), headline(summary), totals_line(summary)]
    said += [_leavers(summary) if any(line.left for line in summary.lines) else "", summary.note]
    said += [summary.variant, _left_out(summary)]
    return tappable(
        ft.Row(list(filter(None, parts)), spacing=12),
        action or partial(current_session().nav.go, f"/match/{summary.id}"),
        label=label or ". ".join(filter(None, said)),
        kind=kind,
        across=12,
        height=layout.height(summary),
    )
