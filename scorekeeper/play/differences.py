"""What sets one copy of a match apart from another, in a few lines to choose by."""

from scorekeeper.i18n import _, format_date
from scorekeeper.rules.match import Match, Record, Round

_ROUNDS_SHOWN = 4


def what_differs(record: Record, other: Record) -> list[str]:
    """What this copy has where the other differs. Totals and the winner are shown anyway."""
    lines = []
    if isinstance(record, Match) and isinstance(other, Match):
        lines += _rounds(record, other)
    if record.game.end != other.game.end:
        lines.append(record.game.end.describe())
    if record.date and record.date[:10] != (other.date or "")[:10]:
        lines.append(format_date(record.date))
    if record.place != other.place:
        lines.append(f"{_('Place')}: {record.place or '–'}")
    if record.note != other.note:
        lines.append(f"{_('Note')}: {record.note or '–'}")
    return lines


def _rounds(match: Match, other: Match) -> list[str]:
    def boxes(scores: Round, theirs: Round) -> str:
        return ", ".join(
            f"{seat.name}\u00a0{'–' if score.points is None else score.points}"
            for seat in match.seats
            if (score := scores.get(seat.id)) and score != theirs.get(seat.id)
        )

    lines = [
        _("Round {round}: {scores}").format(round=at + 1, scores=differing)
        for at, scores in enumerate(match.rounds)
        if (differing := boxes(scores, other.rounds[at] if at < len(other.rounds) else {}))
    ]
    if len(lines) > _ROUNDS_SHOWN:
        lines[_ROUNDS_SHOWN:] = ["…"]
    if match.draft.begun and match.draft != other.draft:
        begun = _("Round {round} is half entered").format(round=len(match.rounds) + 1)
        lines.append(": ".join(filter(None, (begun, boxes(match.draft.scores, {})))))
    return lines
