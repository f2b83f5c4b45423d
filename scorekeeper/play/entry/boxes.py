"""An entry in words: each box with what it does to the total, and what the round adds up to."""

from typing import NamedTuple

from scorekeeper.i18n import _, ngettext, signed
from scorekeeper.play.entry.state import Entry
from scorekeeper.play.entry.step import check_input
from scorekeeper.play.entry.targets import Correction, PlayOff
from scorekeeper.rules.cards import Pile
from scorekeeper.rules.checks import check_round, left_in_rows
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.match import Match
from scorekeeper.rules.scale import Scale
from scorekeeper.rules.standings import limit_now, totals


class Box(NamedTuple):
    """One player's row: "15", and "59 → 74 · ends the match"."""

    points: str = ""
    detail: str = ""
    alert: bool = False
    selected: bool = False


class Status(NamedTuple):
    text: str
    alert: bool = False


def _problem(entry: Entry, match: Match, seat_id: int) -> str:
    unsaved = entry.inputs.get(seat_id, "")
    try:
        check_input(match, seat_id, unsaved)
    except ScorekeeperError as error:
        return str(error)
    return ""


def boxes(entry: Entry, match: Match, scale: Scale) -> dict[int, Box]:
    """By seat id."""
    now, scores, limit, found = totals(match), entry.scores, limit_now(match), {}
    for seat in entry.target.seats(match):
        score, unsaved = scores.get(seat.id), entry.inputs.get(seat.id)
        keys = signed(unsaved) if isinstance(unsaved, str) else ""
        points = keys if score is None else "–" if score.points is None else signed(score.points)
        parts, alert = [signed(scale.shown(now[seat.id]))], bool(_problem(entry, match, seat.id))
        if isinstance(entry.target, PlayOff):
            parts = [_("Play-off")]
        elif score and not alert:
            after = now[seat.id] + (score.points or 0)
            if isinstance(entry.target, Correction) and seat.id in entry.seen:
                after -= entry.seen[seat.id].points or 0
            if score.points is not None or after != now[seat.id]:
                parts[0] += f" → {signed(scale.shown(after))}"
            alert = limit is not None and after >= limit and not seat.left
            if score.points is None:
                parts.append(_("sits out"))
            elif "+" in keys:
                parts.insert(0, keys)
            elif alert:
                parts.append(_("ends the match"))
            elif isinstance(unsaved, Pile):
                parts.append(_("from the calculator"))
        found[seat.id] = Box(points, " · ".join(parts), alert, seat.id == entry.selected)
    return found


def status(entry: Entry, match: Match) -> Status:
    """The line above the keys."""
    if problem := entry.message or _problem(entry, match, entry.selected):
        return Status(problem, alert=True)
    if isinstance(entry.target, PlayOff):
        highest = match.game.highest_wins
        return Status(_("The highest number wins.") if highest else _("The lowest number wins."))
    scores = entry.scores
    waiting = sum(seat.id not in scores for seat in entry.target.seats(match))
    if doubts := check_round(match, scores, waiting):
        return Status(doubts[0].message, doubts[0].impossible)
    taken = sum(score.points or 0 for score in scores.values())
    if waiting:
        progress = ngettext("{sum} so far · {n} to go", "{sum} so far · {n} to go", waiting)
        return Status(progress.format(sum=taken, n=waiting))
    if (left := left_in_rows(match.game, scores)) is not None:
        return Status(_("{sum} in all · the rows should hold {left}").format(sum=taken, left=left))
    return Status(_("{sum} in all").format(sum=taken))
