"""The table of rounds in words, for any screen: the points and the new total in each box."""

from typing import NamedTuple

from scorekeeper.i18n import _, signed
from scorekeeper.rules.match import Match
from scorekeeper.rules.scale import Scale
from scorekeeper.rules.standings import Totals, limit_now


class RoundBox(NamedTuple):
    seat_id: int
    points: str
    total: str
    label: str
    past_limit: bool


def round_boxes(match: Match, number: int, totals: Totals, scale: Scale) -> tuple[RoundBox, ...]:
    """One round's row, given the `totals` after it."""
    ends_at, boxes = limit_now(match), []
    for seat in match.seats:
        score = match.rounds[number - 1].get(seat.id)
        total = signed(scale.shown(totals[seat.id]))
        if score is None:
            points, total, label = "", "", _("{name}, round {round}: not at the table")
        elif score.points is None:
            points, label = "–", _("{name}, round {round}: sat out")
        else:
            points = signed(score.points)
            label = _("{name}, round {round}: {points}, total {total}")
        label = label.format(name=seat.name, round=number, points=points, total=total)
        past_limit = bool(score and ends_at and not seat.left and totals[seat.id] >= ends_at)
        boxes.append(RoundBox(seat.id, points, total, label, past_limit))
    return tuple(boxes)
