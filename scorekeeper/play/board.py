"""The scoreboard in words, for any screen: the places, the progress and the round under way."""

from typing import NamedTuple

from scorekeeper.i18n import _, join_names, ngettext, signed
from scorekeeper.rules.checks import card_clashes, reasons_to_ask
from scorekeeper.rules.dealing import dealer
from scorekeeper.rules.match import Match, Seat
from scorekeeper.rules.scale import Scale
from scorekeeper.rules.scoring import still_counting
from scorekeeper.rules.standings import (
    announce_end,
    is_undecided,
    limit_now,
    missed_rounds,
    outcome,
    running_totals,
    standings,
)


def describe_end(match: Match, scale: Scale) -> str:
    """When the match will end, in the terms that the totals are shown in."""
    end, ending = match.game.end, match.ending
    if ending.extra_rounds and not outcome(match):
        return _("One more round decides")
    if ending.play_on:
        return _("Ends when the table says so")
    if end.ends_at is None or not scale.counts_down:
        return end.describe()
    total = signed(scale.shown(end.ends_at))
    if end.rounds is None:
        return _("Ends at {total} or less").format(total=total)
    return ngettext(
        "Ends at {total} or less, or after {n} round",
        "Ends at {total} or less, or after {n} rounds",
        end.rounds,
    ).format(total=total, n=end.rounds)


def describe_progress(match: Match, scale: Scale) -> str:
    played = len(match.rounds)
    when = _("After round {round}").format(round=played) if played else _("No rounds yet")
    return f"{when} · {describe_end(match, scale)}"


class Place(NamedTuple):
    """One row, ready to draw. `filled` is the share of the way to the limit."""

    rank: int
    name: str
    colour: int
    total: str
    filled: float
    remark: str
    alert: bool
    left: bool

    def spoken(self) -> str:
        said = (
            f"{self.name}: {self.total}" if self.left else f"{self.rank}. {self.name}: {self.total}"
        )
        return f"{said}, {self.remark}" if self.remark else said


def _absences(match: Match, seat: Seat, scale: Scale) -> list[str]:
    """What a total alone would hide: a late start, missed rounds, and points given for them."""
    remarks = []
    if seat.start:
        remarks.append(_("Started on {total}").format(total=signed(scale.shown(seat.start))))
    if not seat.left and (missed := len(missed_rounds(match, seat))):
        remarks.append(ngettext("Missed {n} round", "Missed {n} rounds", missed).format(n=missed))
    if seat.catch_ups:
        total = running_totals(match)[seat.catch_ups[-1].after][seat.id]
        remarks.append(_("Came back on {total}").format(total=signed(scale.shown(total))))
    return remarks


def places(match: Match, scale: Scale) -> list[Place]:
    ranked, end = standings(match), outcome(match)
    ends_at, dealing = limit_now(match), dealer(match)
    highest = max(total for seat, total, _rank in ranked if not seat.left)
    rows = []
    for seat, total, rank in ranked:
        remarks, alert = [], False
        if seat.left:
            remarks.append(_("Left the match"))
        elif end and seat in end.winners:
            remarks.append(_("Tied") if is_undecided(match, end) else _("Winner"))
        elif not end:
            if ends_at and total == highest and 2 * total >= ends_at:
                alert = True
                remarks.append(_("{points} from ending the match").format(points=ends_at - total))
            if seat == dealing:
                remarks.append(_("Deals next"))
        remarks += _absences(match, seat, scale)
        filled = min(1, max(0, total / max(ends_at or highest, 1)))
        shown = signed(scale.shown(total))
        rows.append(
            Place(
                rank, seat.name, seat.colour, shown, filled, " · ".join(remarks), alert, seat.left
            )
        )
    return rows


def spoken_standings(match: Match, scale: Scale) -> str:
    ranking = ", ".join(
        f"{rank}. {seat.name} {scale.shown(total)}" for seat, total, rank in standings(match)
    )
    said = _("After round {round}: {ranking}.").format(round=len(match.rounds), ranking=ranking)
    return f"{said} {announce_end(match, end)}." if (end := outcome(match)) else said


class RoundStatus(NamedTuple):
    """How far a shared table is with the round being entered."""

    line: str
    warnings: tuple[str, ...]


def round_status(match: Match) -> RoundStatus:
    scores = match.draft.scores
    if waiting := [seat.name for seat in still_counting(match)]:
        line = _("Still counting: {names}").format(names=join_names(waiting))
        return RoundStatus(line, tuple(card_clashes(match, scores).values()))
    line = _("All scores are in. The host saves them under “Enter round”.")
    return RoundStatus(line, tuple(reasons_to_ask(match, scores)))
