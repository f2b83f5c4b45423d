"""What a sheet says, apart from where it goes on the page."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from scorekeeper.formats.chat import comeback_remarks
from scorekeeper.i18n import _, format_date
from scorekeeper.rules.games import Game
from scorekeeper.rules.match import Match, Record, Seat
from scorekeeper.rules.names import new_name, tidy
from scorekeeper.rules.seating import check_table_size, default_end
from scorekeeper.rules.standings import (
    Reason,
    early_end_note,
    explain_end,
    outcome,
    running_totals,
)
from scorekeeper.rules.summary import Line, announce_result, match_lines, summarise

COLUMNS_PER_PAGE = 10
ROUNDS_PER_PAGE = 16
_FEWEST_EMPTY_ROWS = 3
SAT_OUT = "–"


class Box(NamedTuple):
    """A player's round. `absent` is struck out, and `ended` is the box that ended the match."""

    points: str = ""
    total: str = ""
    absent: bool = False
    ended: bool = False


class Column(NamedTuple):
    """A player's part of the table. `final` is known once the match is over."""

    name: str = ""
    boxes: tuple[Box, ...] = ()
    start: int = 0
    left: bool = False
    final: Line | None = None


@dataclass(frozen=True)
class Content:
    """All that is on a sheet. An imported result has no `columns`, and a blank sheet no `ranking`.

    `spare_rows` follow the `rows` on their last page, so that a full one can be carried on too.
    """

    game: Game
    rule: str
    columns: tuple[Column, ...]
    rows: int
    spare_rows: int = 0
    date: str = ""
    place: str = ""
    headline: str = ""
    reason: str = ""
    ranking: tuple[Line, ...] = ()
    notes: tuple[str, ...] = ()


def _whole_pages(count: int, per_page: int) -> int:
    return max(1, ceil(count / per_page)) * per_page


def _direction(highest_wins: bool) -> str:
    return _("Highest total wins") if highest_wins else _("Lowest total wins")


def blank_content(game: Game, names: Iterable[str]) -> Content:
    seated: list[str] = []
    for name in names:
        seated.append(new_name(name, seated))
    if len(seated) > game.max_players:
        check_table_size(game, len(seated))
    end = default_end(game, len(seated) if len(seated) > 1 else 0)
    open_ended = game.rounds_per_player and end.rounds is None
    ends = _("As many rounds as players") if open_ended else end.describe()
    spare = _whole_pages(len(seated), COLUMNS_PER_PAGE) - len(seated)
    return Content(
        game=game,
        rule=f"{ends} · {_direction(game.highest_wins)}",
        columns=(*map(Column, seated), *[Column()] * spare),
        rows=_whole_pages(end.rounds or 0, ROUNDS_PER_PAGE),
    )


def filled_content(record: Record) -> Content:
    summary = summarise(record)
    headline = announce_result(summary) if summary.winners else ""
    rule, reason = _direction(summary.highest_wins), ""
    columns: tuple[Column, ...] = ()
    notes, rows, spare_rows = [], 0, 0
    if isinstance(record, Match):
        rule = f"{record.game.end.describe()} · {rule}"
        columns, notes, rows = _columns(record), list(_notes(record)), len(record.rounds)
        if end := outcome(record):
            reason = explain_end(record, end)
        else:
            headline = _("In play after round {round}").format(round=rows) if rows else ""
            rows, spare_rows = _rows_in_play(record)
    return Content(
        game=record.game,
        rule=rule,
        columns=columns,
        rows=rows,
        spare_rows=spare_rows,
        date=format_date(record.date) if record.date else "",
        place=tidy(record.place),
        headline=headline,
        reason=reason,
        ranking=summary.sides if summary.rounds != 0 else (),
        notes=tuple(filter(None, [*notes, tidy(record.note)])),
    )


def _rows_in_play(match: Match) -> tuple[int, int]:
    """Whole pages of rows, and the spare ones that an open end needs beyond them."""
    played, ending = len(match.rounds), match.ending
    agreed = ending.tied_after + ending.extra_rounds or match.game.end.rounds or 0
    rows = _whole_pages(max(played, agreed), ROUNDS_PER_PAGE)
    return rows, 0 if agreed > played else max(0, played + _FEWEST_EMPTY_ROWS - rows)


def _columns(match: Match) -> tuple[Column, ...]:
    end, (start, *totals) = outcome(match), running_totals(match)
    finals = match_lines(match) if end else {}
    enders = end.ended_by if end and end.reason is Reason.LIMIT else ()
    columns = []
    for seat in match.seats:
        boxes = [
            Box(total=str(total[seat.id]) if seat.caught_up(number) else "", absent=True)
            if (score := scores.get(seat.id)) is None
            else Box(SAT_OUT if score.points is None else str(score.points), str(total[seat.id]))
            for number, (scores, total) in enumerate(zip(match.rounds, totals, strict=True), 1)
        ]
        if seat in enders:
            boxes[-1] = boxes[-1]._replace(ended=True)
        final = finals.get(seat.id)
        columns.append(Column(seat.name, tuple(boxes), start[seat.id], seat.left, final))
    return tuple(columns)


def _notes(match: Match) -> Iterator[str]:
    for seat in match.seats:
        yield from _comings_and_goings(match, seat)
    if any(score.points is None for scores in match.rounds for score in scores.values()):
        yield _("A dash means that the player sat the round out.")
    for playoff in match.ending.playoffs:
        numbers = (f"{match.seat(key).name} {number}" for key, number in playoff.items())
        yield _("Play-off: {scores}.").format(scores=" · ".join(numbers))
    yield early_end_note(match)


def _comings_and_goings(match: Match, seat: Seat) -> Iterator[str]:
    seated = [number for number, scores in enumerate(match.rounds, 1) if seat.id in scores]
    first = seated[0] if seated else len(match.rounds) + 1
    if (first > 1 or seat.start) and (seated or not seat.left):
        yield _("{name} joined in round {round} with a total of {total}.").format(
            name=seat.name, round=first, total=seat.start
        )
    yield from (f"{remark}." for remark in comeback_remarks(match, seat))
    if seat.left and seated:
        yield _("{name} left after round {round}.").format(name=seat.name, round=seated[-1])
    elif seat.left:
        yield _("{name} left").format(name=seat.name) + "."
