"""The user's choices."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.history.documents import exactly
from scorekeeper.i18n import LANGUAGES
from scorekeeper.rules.games import EndRule, end_from_data, end_to_data

TEXT_SIZES = (100, 125, 150, 200)


@dataclass(frozen=True)
class Settings:
    """An empty `theme`, `paper` or `language` follows the device. `end` is for Take 5."""

    theme: str = ""
    paper: str = ""
    language: str = ""
    text_size: int = 100
    end: EndRule = EndRule(limit=66)  # noqa: RUF009 (frozen)
    count_down: bool = False
    backed_up: str = ""


_CHOICES: dict[str, tuple[object, ...]] = {
    "theme": ("", "light", "dark"),
    "paper": ("", "letter", "a4"),
    "language": ("", *LANGUAGES),
    "text_size": TEXT_SIZES,
}


def settings_to_data(settings: Settings) -> dict[str, Any]:
    return vars(settings) | {"end": end_to_data(settings.end)}


def settings_from_data(data: Mapping[str, Any]) -> Settings:
    """A missing value, or a choice that this version lacks, takes its default."""
    read: dict[str, Any] = {
        field: end_from_data(data[field]) if field == "end" else exactly(type(default), data[field])
        for field, default in vars(Settings()).items()
        if field in data
    }
    known = {key: value for key, value in read.items() if value in _CHOICES.get(key, (value,))}
    return replace(Settings(), **known)
