"""What makes a name, and when two names are one person."""

import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.i18n import _

MAX_NAME = 40

# Invisible marks that would make equal-looking names differ, or turn a line of text around.
_INVISIBLE = set("\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_INVISIBLE |= set("\ufeff\ufffe\uffff")
_STROKED = str.maketrans("łøđħı", "lodhi")


def tidy(text: str) -> str:
    """One line of text, without stray spaces or control characters."""
    if not text.isprintable():
        text = "".join(filter(_is_kept, text))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _is_kept(character: str) -> bool:
    hidden = character in _INVISIBLE or unicodedata.category(character) in ("Cc", "Cs")
    return character.isspace() or not hidden


def is_blank(text: str) -> bool:
    return all(each.isspace() or unicodedata.category(each) == "Cf" for each in text)


def clean_name(text: str, most: int = MAX_NAME) -> str:
    """The name as it is kept. Raises ScorekeeperError when it is empty or too long."""
    name = tidy(text)
    if is_blank(name):
        raise ScorekeeperError(_("A name cannot be empty."))
    if len(name) > most:
        raise ScorekeeperError(
            _("The name “{name}…” has {length} characters; {most} is the most.").format(
                name=name[:20], length=len(name), most=most
            )
        )
    return name


@lru_cache(1024)
def name_key(name: str) -> str:
    """Equal for "Léa" and " léa ", which are one player."""
    return tidy(name).casefold()


@lru_cache(1024)
def loose_key(name: str) -> str:
    """Equal for near-twins such as "Lea" and "Léa", or "Anne Marie" and "Anne-Marie"."""
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(_STROKED)
    return "".join(character for character in letters if character.isalnum()) or letters


def new_name(text: str, taken: Iterable[str]) -> str:
    """A clean name that nobody at the table has. Raises ScorekeeperError otherwise."""
    name = clean_name(text)
    for other in taken:
        if name_key(other) == name_key(name):
            raise ScorekeeperError(_("{name} is already at the table.").format(name=other))
    return name


def distinct_name(name: str, taken_keys: Container[str]) -> str:
    """The name itself if it is free, or else "Alex (2)", "Alex (3)" and so on."""
    found, number = name, 1
    while name_key(found) in taken_keys:
        number += 1
        found = numbered_name(name, number)
    return found


def numbered_name(name: str, number: int) -> str:
    suffix = f" ({number})"
    return name[: MAX_NAME - len(suffix)] + suffix
