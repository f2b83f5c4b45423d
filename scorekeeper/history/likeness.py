"""What a deleted play is recognised by, once it comes from another file under another id."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from scorekeeper.base.names import name_key
from scorekeeper.base.small_hours import night_at
from scorekeeper.history.trail import digest
from scorekeeper.history.versions.version import SourceRecord
from scorekeeper.match.summary import Summary


def days_of(date: str) -> set[str]:
    """Its night, and its day too, since a date without a time stands for the whole day."""
    return {night_at(datetime.fromisoformat(date)), date[:10]} if date else {""}


def likeness(play: Summary, sources: Sequence[SourceRecord] = ()) -> tuple[str, ...]:
    """Digests of its game, its day and everybody's total, as it is and as it was imported."""
    found = _digests(play, play.date or "", ((line.name, line.total) for line in play.lines))
    for source in (each for each in sources if each.game):
        totals = ((side.name, side.total) for side in source.sides)
        found |= _digests(play, source.date, totals)
    return tuple(sorted(found))


def _digests(play: Summary, date: str, totals: Iterable[tuple[str, float | None]]) -> set[str]:
    # An own game has another id on each device that made it.
    result = [name_key(play.game_name), sorted((name_key(n), float(t or 0)) for n, t in totals)]
    return {digest([day, result]) for day in days_of(date)}
