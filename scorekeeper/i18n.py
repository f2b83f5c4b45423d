"""Translated text and regional habits. The locale is per context, so each guest has their own."""

import gettext
import re
from contextvars import ContextVar
from datetime import date
from functools import cache

from scorekeeper.resources import ASSETS

LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "fr": "Français",
    "es": "Español",
    "nl": "Nederlands",
}
_LETTER_REGIONS = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "DO", "PR", "SV"}
_DATE_BY_REGION = {
    "{m}/{d}/{y}": {"US", "PH", "PR"},
    "{d:02}.{m:02}.{y}": {"DE", "AT", "CH", "LI", "PL", "CZ", "RU", "UA", "NO", "FI", "TR"},
    "{d:02}-{m:02}-{y}": {"NL"},
    "{y}-{m:02}-{d:02}": {"CA", "SE", "JP", "CN", "KR", "TW", "HU", "LT", ""},
}
# Where Spanish and German are written with a decimal point.
_POINT_REGIONS = {
    "es": {"MX", "US", "GT", "HN", "NI", "PA", "PE", "PR", "DO", "SV", "BZ", "CU", "419"},
    "de": {"CH", "LI"},
}
_HOME_REGION = {"de": "DE", "fr": "FR", "es": "ES", "nl": "NL"}

_locale: ContextVar[tuple[str, str]] = ContextVar("locale", default=("en", ""))


def use_locale(language: str, region: str = "") -> None:
    """Use this language in the current context. An unknown one falls back to English."""
    _locale.set(
        (language if language in LANGUAGES else "en", region or _HOME_REGION.get(language, ""))
    )


def use_browser_locale(accept_language: str) -> None:
    """Use the first language that we have, of those that a browser lists best first."""
    asked = re.findall(r"(?:^|,)\s*([a-z]+)(?:-([a-z]{2})\b)?", accept_language.lower())
    code, country = next((each for each in asked if each[0] in LANGUAGES), ("en", ""))
    use_locale(code, country.upper())


def language() -> str:
    return _locale.get()[0]


def region() -> str:
    return _locale.get()[1]


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("scorekeeper", ASSETS / "locales", [code], fallback=True)


def _(message: str) -> str:
    # gettext keeps the catalogue's header under the empty message.
    return message and _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form for `count`, which is filled in for `{n}` by the caller's `.format(n=...)`."""
    return _catalogue(language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a constant for the catalogues; `_` translates it where it is shown."""
    return message


def join_names(names: list[str] | tuple[str, ...]) -> str:
    """Names as a phrase: "Emma, Hugo and Léa"."""
    if len(names) < 2:
        return "".join(names)
    return _("{first} and {last}").format(first=", ".join(names[:-1]), last=names[-1])


def format_date(iso: str) -> str:
    """The day of an ISO 8601 date or time, as the region writes it."""
    day = date.fromisoformat(iso[:10])
    pattern = next(
        (pattern for pattern, regions in _DATE_BY_REGION.items() if region() in regions),
        "{d:02}/{m:02}/{y}",
    )
    return pattern.format(d=day.day, m=day.month, y=day.year)


def month_name(month: int, short: bool = False) -> str:
    """January is 1."""
    names = (
        _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
        if short
        else _(
            "January February March April May June July August September October November December"
        )
    )
    return names.split()[month - 1]


def weekday_name(weekday: int) -> str:
    """In short. Monday is 0."""
    return _("Mon Tue Wed Thu Fri Sat Sun").split()[weekday]


def format_month(iso: str) -> str:
    """The month of an ISO 8601 date: "December 2026"."""
    return _("{month} {year}").format(month=month_name(int(iso[5:7])), year=int(iso[:4]))


def format_day(iso: str) -> str:
    """The day of an ISO 8601 date in words: "Fri 18 Dec", with the year unless it is this one."""
    day = date.fromisoformat(iso[:10])
    american = (language(), region()) == ("en", "US")
    pattern = "{weekday}, {month} {day}" if american else _("{weekday} {day} {month}")
    words = pattern.format(
        weekday=weekday_name(day.weekday()), day=day.day, month=month_name(day.month, short=True)
    )
    return words if day.year == date.today().year else f"{words}{',' * american} {day.year}"


def format_decimal(number: float) -> str:
    """To one decimal place, with the mark that the language has in the region."""
    text = f"{number:.1f}"
    point = language() == "en" or region() in _POINT_REGIONS.get(language(), ())
    return text if point else text.replace(".", ",")


def format_total(total: float) -> str:
    """A whole number as it is, and a fraction with the language's own mark."""
    if isinstance(total, int):
        return str(total)
    return f"{total:.6f}".rstrip("0").rstrip(".").replace(".", format_decimal(0)[1])


def signed(number: float | str) -> str:
    """With a real minus sign, which is as wide as a digit."""
    number = number if isinstance(number, str) else format_total(number)
    return number.replace("-", "−")


def default_paper() -> str:
    return "letter" if region() in _LETTER_REGIONS else "a4"
