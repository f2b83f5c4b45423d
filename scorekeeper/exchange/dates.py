"""Dates as other programs and people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.base.names import name_key
from scorekeeper.base.small_hours import night_at
from scorekeeper.i18n import month_words

if TYPE_CHECKING:
    from dateutil.parser import parser

# What a text does not say is taken from these, so it differs between the two readings.
_UNSAID = datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1)
_YEARS = range(1900, 2200)
_MOST_WORDS = 40
_LONGEST_DATE = 5
_ISO = re.compile(r"\d{4}-\d\d-\d\d([ T]([01]\d|2[0-3]):\d\d:\d\d)?")


class Written(NamedTuple):
    """A date in a text, as ISO 8601 under either order. The two are equal for a sure date.

    `says_day_first` is set where the numbers allow only one order, as in 24/12/2026.
    """

    text: str
    month_first: str
    day_first: str
    says_day_first: bool | None

    def read(self, day_first: bool | None = None) -> str | None:
        if day_first is None and self.day_first != self.month_first:
            return None
        return self.day_first if day_first else self.month_first


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo

    class InOurLanguages(parserinfo):
        MONTHS = month_words()  # type: ignore[assignment]
        JUMP = [*parserinfo.JUMP, "de", "er", "um", "à", "om"]  # noqa: RUF012

    return parser(InOurLanguages())


def _whole_date(text: str) -> Written | None:
    """None unless the text is a date and nothing else, with a year, a month and a day."""
    if _ISO.fullmatch(text) and int(text[:4]) in _YEARS:
        # As in every export and log, and the parser takes a hundred times as long.
        with suppress(ValueError):
            iso = datetime.fromisoformat(text).isoformat()[: len(text)]
            return Written(text, iso, iso, None)
    year_first = text[:4].isdigit()
    orders = (not year_first and "." in text[:3], not year_first)
    try:
        one, other = (
            _parser().parse(text, default=unsaid, dayfirst=order, ignoretz=True)
            for unsaid, order in zip(_UNSAID, orders, strict=True)
        )
    except (ValueError, ArithmeticError):
        return None
    if (one.year, {one.month, one.day}) != (other.year, {other.month, other.day}):
        return None
    if one.year not in _YEARS:
        return None
    day = text.split()[0]
    # Three scores, such as 10-12-3, would pass too.
    if not (f"{one.year:04}" in text or day.endswith((f"/{one:%y}", f".{one:%y}"))):
        return None
    month_first, day_first = (
        each.isoformat(timespec="seconds")[: 19 if one.hour == other.hour else 10]
        for each in (one, other)
    )
    says = None
    if one.day > 12 and not year_first and not any(map(str.isalpha, day)) and len(day) > 5:
        says = day.startswith(str(one.day))
    return Written(text, month_first, day_first, says)


# Room for the dates of a long log, which are each looked at several times.
@lru_cache(maxsize=32768)
def written_date(text: str) -> Written | None:
    """The first date among the words of a text, with the time that follows it."""
    words = [word.strip("()[],;:_") for word in text[:400].replace("_", " ").split()[:_MOST_WORDS]]
    for length in range(1, _LONGEST_DATE + 1):
        for start in range(len(words) - length + 1):
            end = start + length
            part = " ".join(words[start:end])
            if not _could_be_a_date(part, length) or not (found := _whole_date(part)):
                continue
            if ":" in "".join(words[end : end + 2]):
                timed = (_whole_date(" ".join(words[start : end + more])) for more in (3, 2, 1))
                return next(filter(None, timed), found)
            return found
    return None


def _could_be_a_date(part: str, words: int) -> bool:
    """Plain numbers in a row are scores."""
    if not (part[-1:].rstrip(".Z") or part[-2:-1]).isdigit() or len(part) < 6:
        return False
    if words == 1:
        return not part.isdigit()
    return any(map(str.isalpha, part)) or part.count(". ") == 2


def find_date(text: str, day_first: bool | None = None) -> str | None:
    """The date in a text as ISO 8601, with any time as written. None if there is no sure one."""
    found = written_date(text)
    return found and found.read(day_first)


def nights(texts: Iterable[str]) -> list[str]:
    """A key for each text, which is the same for the dates of one night, and for equal words."""
    keys: list[str] = []
    before, last = ("", ""), None
    for text in texts:
        if text != last:
            date = written_date(text) if len(text) > 5 else None
            # Which is the month may not be known yet, so either order will do.
            moments = map(
                datetime.fromisoformat, (date.month_first, date.day_first) if date else ()
            )
            one, other = list(map(night_at, moments)) or [name_key(text)] * 2
            key = keys[-1] if keys and (one == before[0] or other == before[1]) else one
            before, last = (one, other), text
        keys.append(key)
    return keys
