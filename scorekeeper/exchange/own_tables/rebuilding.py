"""From what an export says of one match to that match. Both forms of export end here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import name_key
from scorekeeper.exchange.errors import naming
from scorekeeper.exchange.own_tables.details import read_end, read_ending
from scorekeeper.exchange.own_tables.words import CLOSING_BEGUN, not_understood
from scorekeeper.exchange.table.cells import ABSENT, is_dash, unescape_score, whole_number
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.documents import plain_box
from scorekeeper.i18n import _
from scorekeeper.match.checks import match_warnings
from scorekeeper.match.ending import settle, with_closing_due
from scorekeeper.match.outcome import totals
from scorekeeper.match.points import (
    empty_fields,
    entered,
    preview,
    read_fields,
    require_complete,
    with_implied,
    with_points,
)
from scorekeeper.match.scoring import most_rounds
from scorekeeper.match.seating import MAX_SEATS, check_table_size
from scorekeeper.match.values import SAT_OUT, Deal, Match, Round, Score, Seat


class WrittenRound(NamedTuple):
    """The `boxes` in seat order, and by seat id the fields that were `entered`.

    One that `is_open` has no points written, so its fields alone count.
    """

    boxes: Sequence[str]
    entered: Mapping[int, Mapping[str, object]] = {}
    is_open: bool = False


@dataclass
class WrittenMatch:
    """A match as its export has it. The seats' ids are their places."""

    seats: list[Seat]
    rounds: list[WrittenRound] = field(default_factory=list)
    closing: list[WrittenRound] = field(default_factory=list)
    playoffs: list[dict[int, int]] = field(default_factory=list)
    totals: Sequence[str] = ()
    first: int | None = None


def number_in(box: str) -> int:
    """0 for an empty box. Raises ScorekeeperError for anything but a whole number."""
    number = whole_number(unescape_score(box)) if box and not is_dash(box) else 0
    if number is None:
        raise not_understood(box)
    return number


def is_yes(box: str) -> bool:
    return box.lower() not in ("", "no", "0", "false") and not is_dash(box)


def rebuild(
    written: WrittenMatch,
    game: Game,
    details: Mapping[str, str],
    end: EndRule | None,
    warnings: list[str],
) -> Match:
    """`end` goes before the export's own end rule. Raises ScorekeeperError."""
    seats = tuple(written.seats)
    _check_seats(game, seats)
    begun = written.closing or CLOSING_BEGUN in details.get("ending", "").lower()
    match = Match(
        game=replace(game, end=end or read_end(details) or game.usual_end(len(seats))),
        seats=seats,
        deal=None if written.first is None else Deal(0, written.first),
        closing=len(written.rounds) if begun and game.closing else None,
    )
    rounds = written.rounds + written.closing
    if len(rounds) > most_rounds(match):
        message = _("A match holds at most {most} rounds.")
        raise ScorekeeperError(message.format(most=most_rounds(match)))
    match = _played(match, rounds, warnings)
    ending = replace(read_ending(details), playoffs=tuple(written.playoffs))
    match = with_closing_due(settle(replace(match, ending=ending)))
    final, wrong = (
        totals(match),
        _("The total of {name} is written as {written}, but adds up to {sum}."),
    )
    for seat, box in zip(seats, written.totals, strict=False):
        if whole_number(box) not in (None, final[seat.id]):
            warnings.append(wrong.format(name=seat.name, written=box, sum=final[seat.id]))
    warnings += match_warnings(match)
    return match


def _check_seats(game: Game, seats: Sequence[Seat]) -> None:
    check_table_size(game, sum(not seat.left for seat in seats))
    if len(seats) > MAX_SEATS:
        raise ScorekeeperError(_("A match holds at most {most} seats.").format(most=MAX_SEATS))
    names = [name_key(seat.name) for seat in seats]
    for at, seat in enumerate(seats):
        if names[at] in names[:at]:
            raise ScorekeeperError(_("The name {name} appears twice.").format(name=seat.name))


def _played(match: Match, rounds: Sequence[WrittenRound], warnings: list[str]) -> Match:
    done: list[Round] = []
    scored = 0
    for number, each in enumerate(rounds, 1):
        with naming(_("Round {round}").format(round=number)):
            scores = _points(match, each.boxes)
            if match.part(number).fields:
                before = with_points(replace(match, rounds=tuple(done)), scored + 1)
                done, scored = list(before.rounds), len(done)
                if each.is_open:
                    scores = _from_fields(before, each.entered)
                else:
                    scores |= _fields(before, scores, each.entered, warnings)
            for seat_id, score in scores.items():
                if score.fields is None and score.points is not None:
                    match.game.check_score(score.points, match.seat(seat_id).name)
        done.append(scores)
    return with_points(replace(match, rounds=tuple(done)), scored + 1)


def _points(match: Match, boxes: Sequence[str]) -> dict[int, Score]:
    scores = {}
    for seat, box in zip(match.seats, boxes, strict=True):
        if (points := whole_number(unescape_score(box), match.game.max_score)) is not None:
            scores[seat.id] = plain_box(points)
        elif is_dash(box):
            scores[seat.id] = SAT_OUT
        elif box and box.lower() != ABSENT:
            match.game.check_score(f"“{box[:40]}”", seat.name)
    return scores


def _from_fields(before: Match, given: Mapping[int, Mapping[str, object]]) -> dict[int, Score]:
    part = before.open_part
    boxes = {key: read_fields(before, part, before.seat(key), given[key]) for key in given}
    boxes = with_implied(part, boxes, (seat.id for seat in before.seats))
    require_complete(before, part, boxes)
    return boxes


def _fields(
    before: Match, points: Round, given: Mapping[int, Mapping[str, object]], warnings: list[str]
) -> Round:
    """The boxes whose fields give the points in the table. Points that somebody edited stand."""
    # A side may have had nothing to enter, as beside a taker.
    boxes = {key: entered({}) for key, score in points.items() if given and score != SAT_OUT}
    for seat_id, values in given.items():
        try:
            boxes[seat_id] = read_fields(before, before.open_part, before.seat(seat_id), values)
        except ScorekeeperError:
            boxes.pop(seat_id, None)
    # One box can depend on another, so those that are left are scored again.
    while wrong := _not_fitting(before, points, boxes):
        wrong = wrong - given.keys() or wrong
        boxes = {seat_id: box for seat_id, box in boxes.items() if seat_id not in wrong}
    message = _(
        "Round {round}: what was entered for {name} does not give the points in the table, "
        "so only the points were kept."
    )
    warnings += (
        message.format(round=len(before.rounds) + 1, name=before.seat(seat_id).name)
        for seat_id in sorted(given.keys() - boxes.keys())
    )
    return boxes


def _not_fitting(before: Match, points: Round, boxes: Round) -> set[int]:
    part, scores = before.open_part, {**points, **boxes}
    scored = preview(before, len(before.rounds) + 1, scores) if boxes else {}
    return {
        seat_id
        for seat_id in boxes
        if seat_id not in points
        or (empty_fields(part, scores, seat_id) and not part.is_sheet)
        or seat_id not in scored
        or scored[seat_id].points != points[seat_id].points
    }
