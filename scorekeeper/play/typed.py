"""What is on a keypad: a number, or piles to add up such as "3+5+7". Pure text handling."""

import re

from scorekeeper.rules.match import Score

DIGITS = tuple("0123456789")
BACKSPACE = "Backspace"
_MAX_DIGITS = 5
_MAX_LENGTH = 60


def press(typed: str, key: str) -> str:
    """The text after a key: a digit, "+", "-" (which flips the last pile's sign) or Backspace."""
    if key == BACKSPACE:
        return typed[:-1]
    done, plus, pile = typed.rpartition("+")
    digits = pile.removeprefix("-")
    if key == "-":
        return done + plus + (digits if pile != digits else f"-{pile}")
    if len(typed) >= _MAX_LENGTH:
        return typed
    if key == "+":
        return typed + key if digits else typed
    if digits == "0":
        return typed[:-1] + key
    return typed + key if len(digits) < _MAX_DIGITS else typed


def value(typed: str) -> int | None:
    """The sum, or None when no digit was typed: a blank is never 0."""
    piles = re.findall(r"-?[0-9]{1,9}", typed)
    return sum(map(int, piles)) if piles else None


def score_of(typed: str) -> Score | None:
    points = value(typed)
    return None if points is None else Score(points)


def press_over(typed: str | None, old: Score | None, key: str) -> str:
    """A key on a box that may be untouched (None): a digit replaces its score, the rest edit it."""
    if typed is None:
        typed = "" if key in DIGITS or old is None or old.points is None else str(old.points)
    return press(typed, key)
