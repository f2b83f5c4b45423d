"""What one typed line holds: a label, names, scores, a date or a title."""

import re

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import name_key, tidy
from scorekeeper.exchange.dates import written_date
from scorekeeper.exchange.table import words
from scorekeeper.exchange.table.cells import Kind, kind_of
from scorekeeper.i18n import _

NUMBER = r"[+\-−–]?\d+(?:\.\d+)?"
_BOX = re.compile(rf"{NUMBER}|[-–—]")
RANK = re.compile(r"^\d{1,2}[.)] +(?=[^\W\d])")
_LABEL = re.compile(r"([^\W\d]{1,12}\.? ?\d{1,3}|\d{1,3}[.):](?!\d))[.:)]?(?: +|$)")
_PAIR = re.compile(
    rf" *('?[^\W\d][^\d:=,;/|]{{0,60}}?)(?: *[:=] *| +[-–] +| +)({NUMBER}) *[,;/|.]?"
)
NAMED = re.compile(r"('?[^\W\d][^:]{0,60}?)(?: *: *| +[-–=] +| +)(?=[+\-−–]?\d)([^:]*)")
NAMED_WITH_COLON = re.compile(r"([^:]{1,60}?) *: *([^:]*)")


class NotUnderstood(ScorekeeperError):
    """A typed `line` may hold scores, but they cannot be made out."""

    def __init__(self, line: str, message: str = "") -> None:
        super().__init__(message or _("“{text}” is not understood.").format(text=tidy(line)[:60]))
        self.line = line


def boxes_in(text: str) -> list[str] | None:
    """The scores of "10, 0, 16" or "10 + 0 + 16"; None if there is anything else."""
    if re.search(r"\d ?\+[ \d]", text):
        text = re.sub(r"(?<=\d) ?[-−–] ?(?=\d)", " -", text)
    text = re.sub(r"(?<=\d) ?\+ ?(?=[-\d])", " ", text)
    boxes = re.split(r" *[,;/|] *|\s+", text.strip(" ,;."))
    return boxes if all(not box or _BOX.fullmatch(box) for box in boxes) and any(boxes) else None


def labelled(line: str) -> tuple[str, str]:
    """The "Round 2" or "2." that begins a line, and the rest of it."""
    found = _LABEL.match(line)
    if found and (found[1][0].isdigit() or kind_of(found[1]) is Kind.NUMBERED):
        return found[1].rstrip(".):"), line[found.end() :]
    label, rest = re.split(r"[: ] *|$", line, maxsplit=1)
    return (label, rest) if kind_of(label) in (Kind.TOTAL, Kind.START) else ("", line)


def pairs_in(text: str) -> list[tuple[str, str]]:
    """The names and scores of "Ann 10, Bob 12"."""
    pairs, at = [], 0
    while found := _PAIR.match(text, at):
        pairs.append((found[1].strip(), found[2]))
        at = found.end()
    return pairs if at == len(text) else []


def has_several(text: str) -> bool:
    """Whether these are two scores or more, unlike "Take 5, game 2"."""
    pairs = [name for name, _box in pairs_in(labelled(text)[1]) if not names_a_title(name)]
    row = player_line(text)
    return (
        len(pairs) > 1
        or len(boxes_in(text) or ()) > 1
        or (len(row) > 2 and not names_a_title(row[0]))
    )


def has_scores(line: str) -> bool:
    if is_dated(line):
        return False
    pairs = pairs_in(labelled(line)[1])
    return not names_a_title(pairs[0][0]) if len(pairs) == 1 else bool(pairs or player_line(line))


def player_line(line: str) -> list[str]:
    """The name and the scores of "Ann: 10, 0, 16", or nothing."""
    line = re.split(r" *(?:=|→|->) *(?=[-\d]+$)| *\((?=[-\d]+\)$)", RANK.sub("", line))[0]
    for pattern in (NAMED_WITH_COLON, NAMED):
        if (found := pattern.fullmatch(line)) and (boxes := boxes_in(found[2])):
            return [] if is_dated(line) else [found[1], *boxes]
    return []


def is_dated(line: str) -> bool:
    """Whether it holds a date. "Ann: 10/12/16" and "Jan: 10, 2000" hold scores."""
    date, named = written_date(line), NAMED.fullmatch(line)
    if date and named and line.startswith(f"{date.text.split()[0]}:") and boxes_in(named[2]):
        return False
    is_short = date and named and re.fullmatch(r"\d+/\d+/\d\d", named[2])
    return bool(date) and not (is_short and named and not words.says(named[1], words.DATE))


def begins_match(line: str) -> bool:
    return bool(is_dated(line)) or words.is_numbered(line.rstrip(":"), words.MATCH)


def title_row(line: str) -> list[str]:
    """A line that holds no scores. "Game: Skyjo" is a detail, as in a table."""
    label, colon, value = line.partition(": ")
    return [label, value] if colon and label.lower() in ("game", "wins", "date") else [line]


def names_a_title(name: str) -> bool:
    return words.says(name, words.MATCH | words.ROUND) or name_key(name) in (
        "take",
        "flip",
        "phase",
    )
