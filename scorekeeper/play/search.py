"""Finding matches in the history. Pure: no controls and no store."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.i18n import format_date
from scorekeeper.rules.names import loose_key
from scorekeeper.rules.summary import Summary

_key = lru_cache(maxsize=4096)(loose_key)


class Period(NamedTuple):
    """Days as year-month-day. Both count, and an empty one leaves that end open."""

    since: str = ""
    until: str = ""

    def holds(self, date: str | None) -> bool:
        if not any(self):
            return True
        return date is not None and self.since <= date[:10] <= (self.until or date)


class Search(NamedTuple):
    words: str = ""
    player: str = ""
    game: str = ""
    period: Period = Period()


def find(summaries: Sequence[Summary], search: Search) -> Sequence[Summary]:
    """Each word must be in a name, the game, the place, the note or the date."""
    if search == Search():
        return summaries
    words = search.words.split()
    return [
        each
        for each in summaries
        if search.game in ("", each.game)
        and search.period.holds(each.date)
        and (not search.player or any(line.player == search.player for line in each.lines))
        and all(_mentions(each, word) for word in words)
    ]


def _mentions(summary: Summary, word: str) -> bool:
    if (
        word[0].isdigit()
        and summary.date
        and word in f"{summary.date[:10]} {format_date(summary.date)}"
    ):
        return True
    texts = (summary.game_name, summary.place, summary.note, *(line.name for line in summary.lines))
    if not _key(word)[:1].isalnum():
        # A sign such as "&", or an emoji, which the loose key of a longer text leaves out.
        return any(word in text for text in texts)
    return any(_key(word) in _key(text) for text in texts if text)


def games_played(summaries: Sequence[Summary]) -> dict[str, str]:
    """Names by id, the latest played first."""
    games: dict[str, str] = {}
    for summary in summaries:
        games.setdefault(summary.game, summary.game_name)
    return games
