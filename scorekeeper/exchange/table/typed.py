"""Scores as people type them in a chat, a notes app or Markdown, as a grid."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, pairwise, takewhile

from scorekeeper.base.names import name_key, tidy
from scorekeeper.exchange.dates import written_date
from scorekeeper.exchange.table import words
from scorekeeper.exchange.table.cells import Kind, is_round_or_name, kind_of, whole_number
from scorekeeper.exchange.table.chat import EMPHASIS, STAMP, plain, plain_lines
from scorekeeper.exchange.table.grid import Grid, Sheet, lines_of, read_csv, sheet_of, too_large
from scorekeeper.exchange.table.heading import count, is_headed
from scorekeeper.exchange.table.judge import Case, Unclear, Way, as_role
from scorekeeper.exchange.table.layout import ColumnRole
from scorekeeper.exchange.table.typed_line import (
    NAMED,
    NAMED_WITH_COLON,
    NUMBER,
    NotUnderstood,
    boxes_in,
    has_scores,
    has_several,
    is_dated,
    labelled,
    pairs_in,
    player_line,
)
from scorekeeper.exchange.table.typed_rows import rows_of
from scorekeeper.i18n import _

_MAX_LINES = 20_000
_MAX_LINE = 5_000
_LATEST_ROUND = 20
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)
_ESCAPED = re.compile(r"\\([-+|_*.#])")
_RULE = re.compile(r"\|? *:?-+:? *(?:[|+] *:?-+:? *)+\|?")
_JOINED = re.compile(r"\b\d+(?:[,\u00a0\u202f]\d+)+")
_THOUSANDS = re.compile(r"\b([1-9]\d?)[, \u00a0\u202f](\d{3})\b")
_HALF = re.compile(r"\b\d+,5\b")
_WORD_AND_NUMBER = re.compile(rf"\b([^\W\d]{{1,12}}):? +({NUMBER})")


def read_text(text: str) -> Sheet:
    """Cells between separators or, where the text has none to go by, one column of its lines."""
    text = _FENCE.sub("", text) if "```" in text else text
    start = [line.strip() for line in islice(lines_of(text), 60)]
    if any(_RULE.fullmatch(line) and ("--" in line or ":" in line) for line in start):
        return sheet_of(_markdown(_lines(text)))
    sheet = read_csv(text)
    return sheet_of([line] for line in _lines(text)) if _is_typed(sheet.grid[:60], start) else sheet


def retyped(sheet: Sheet, case: Case) -> Sheet:
    """A sheet whose only column holds typed lines, as the table that they make."""
    if len(sheet.grid[0]) > 1:
        return sheet
    lines = ("\n" * (at in sheet.row_gaps) + row[0] for at, row in enumerate(sheet.grid))
    found = read_text(text := "\n".join(lines))
    if not found.grid or len(found.grid[0]) == 1:
        try:
            found = _typed_sheet(text, case)
        except NotUnderstood as error:
            leave = as_role(error.line, ColumnRole.LEFT_OUT, asks=True, plain=False)
            raise Unclear(str(error), [leave], case.view, error.line) from None
    return found._replace(name=sheet.name)


def _lines(text: str) -> list[str]:
    lines = [line.strip() for line in islice(lines_of(text.rstrip()), _MAX_LINES + 1)]
    if len(lines) > _MAX_LINES or any(len(line) > _MAX_LINE for line in lines):
        raise too_large()
    return lines


def _markdown(lines: list[str]) -> Iterator[list[str]]:
    for line in lines:
        if not (_RULE.fullmatch(line) and ("--" in line or ":" in line)):
            cells = re.split(r"(?<!\\)\|", line.lstrip("#").removeprefix("|"))
            yield [_ESCAPED.sub(r"\1", EMPHASIS.sub(r"\2", cell.strip())) for cell in cells]


def _is_typed(grid: Grid, lines: list[str]) -> bool:
    scored = [row for row in grid if count(row, Kind.SCORE)]
    if not scored or any(STAMP.match(line) for line in lines):
        return True
    # "Ann: 10, 0, 16" splits at its commas, but leaves the first score with the name.
    firsts = [NAMED.fullmatch(plain(row[0])) for row in scored]
    named = [found for found in firsts if found and boxes_in(found[2])]
    listed = (
        NAMED_WITH_COLON.fullmatch(plain(line)) for line in lines if not re.search(r"\d:\d", line)
    )
    with_colon = sum(bool(e and boxes_in(e[2]) and not re.search("[,;\t|]", e[1])) for e in listed)
    spaced = all(", " in line or "; " in line for line in lines if "," in line or ";" in line)
    distinct = len({found[1] for found in named}) == len(named) and "\t" not in "".join(lines)
    if with_colon >= 2 or (len(named) == len(scored) > 1 and distinct and spaced):
        return True
    # Names with spaces between them, above scores with commas.
    return not any(
        count(row, Kind.TEXT, Kind.ROUND, Kind.TOTAL) > 1 or is_headed(row[:-1]) for row in grid
    ) and not any(count(row, Kind.TEXT) for row in scored)


def _typed_sheet(text: str, case: Case) -> Sheet:
    lines = _kept(_dates_apart(_kept(plain_lines(_lines(text)), case)), case)
    lines = _kept(_with_names_marked(_with_thousands(lines, case)), case)
    strays = _strays(lines)
    top = list(takewhile(lambda line: line in strays or not has_scores(line), lines))
    titles = [[line] for line in top if line in strays]
    unread = [line for line in lines[len(top) :] if line in strays]
    sheet = sheet_of(chain(titles, rows_of([line for line in lines if line not in strays], unread)))
    for line in dict.fromkeys(tidy(each)[:40] for each in unread):
        # One with a number in it might have been a score.
        if any(map(str.isdigit, line)):
            case.remarks.warnings.append(_("The row “{row}” is left out.").format(row=line))
        else:
            case.remarks.left_out.append(line)
    return sheet


def _kept(lines: Iterable[str], case: Case) -> list[str]:
    """Without the lines that the user has left out."""
    lines = list(lines)
    gone = [line for line in lines if case.role_of(line) == ColumnRole.LEFT_OUT]
    case.remarks.left_out += (tidy(line)[:40] for line in gone)
    return [line for line in lines if line not in gone]


def _dates_apart(lines: Iterable[str]) -> Iterator[str]:
    """A date before the scores of a line becomes a title, where it is a new one."""
    last = ""
    for line in lines:
        date = written_date(line) if is_dated(line) else None
        before, day, after = line.partition(date.text) if date else ("", "", "")
        before, after = before.strip(" (,:-–"), after.strip(" ),:-–")
        if day and has_several(after) and not re.search(r"\d", before):
            yield from ([day, after] if day != last else [after])
        elif day and (has_several(before.partition("(")[0].strip()) or has_several(after)):
            raise NotUnderstood(line)
        else:
            yield line
        last = day or last


def _with_names_marked(lines: list[str]) -> list[str]:
    """Ronda is a player if her numbers cannot be those of rounds. An apostrophe then says so."""
    numbers: dict[str, list[int]] = {}
    for word, number in chain.from_iterable(map(_WORD_AND_NUMBER.findall, lines)):
        if is_round_or_name(word) and kind_of(word) is Kind.ROUND:
            numbers.setdefault(word, []).append(whole_number(number) or 0)
    first = next(filter(None, map(_WORD_AND_NUMBER.search, lines)), None)
    for word, counted in numbers.items():
        # Rounds begin their lines, and count on from the first or from one above all scores.
        leads = sum(bool(re.match(rf"{word} \d", line)) for line in lines) == len(counted)
        begins = counted[0] == 1 < len(counted) or (first and first[1] == word)
        counts = sum(b in (1, a + 1) for a, b in pairwise([counted[0] - 1, *counted]))
        if not (leads and begins and counts >= 0.75 * len(counted) and counted[0] <= _LATEST_ROUND):
            lines = [re.sub(rf"(?<![\w'])({word})\b", r"'\1", line) for line in lines]
    return lines


def _with_thousands(lines: list[str], case: Case) -> list[str]:
    """Asks about "1,250" and "1 250", unless the other scores show that they are two."""
    scored = [line for line in lines if not is_dated(line) and re.search(r"\d", line)]
    joined = [each for line in scored for each in _JOINED.findall(line)]
    spaced = [each[0] for line in scored for each in _THOUSANDS.finditer(line)]
    if halves := [
        line for line in scored if all(map(_HALF.fullmatch, joined)) and _HALF.search(line)
    ]:
        message = _("“{text}” may be one number or two. Write a space between two scores.")
        raise NotUnderstood(halves[0], message.format(text=joined[0][:40]))
    apart, together = (
        {len(re.findall(r"\d+", text)) for line in scored if (text := labelled(form(line))[1])}
        for form in (str, partial(_THOUSANDS.sub, r"\1\2"))
    )
    is_even = together == {1} or len(together) < len(apart) or any(e[-3] == "0" for e in spaced)
    if not spaced or not (all(map(_THOUSANDS.fullmatch, joined)) if joined else is_even):
        return lines
    question = _("“{text}” may be one number or two.").format(text=spaced[0])
    ways = [Way(False, {"thousands": False}, plain=not joined), Way(True, {"thousands": True})]
    if not case.judge(question, ways):
        return lines
    return [line if is_dated(line) else _THOUSANDS.sub(r"\1\2", line) for line in lines]


def _strays(lines: list[str]) -> set[str]:
    """Lines such as "Friday 13" or "pizza in 10", which are written unlike all the scores."""
    scored = [(line, pairs_in(labelled(line)[1])) for line in lines if has_scores(line)]
    named = Counter(name_key(name) for _line, pairs in scored for name, _box in pairs)
    lone = {
        line
        for line, pairs in scored
        if len(pairs) == 1 and named[name_key(pairs[0][0])] == 1 and not labelled(line)[0]
    }
    if sum(len(pairs) > 1 for _line, pairs in scored) > 1:
        return lone
    bare = [line for line, _pairs_in_it in scored if ":" not in line]
    # Further down, it may as well be a player whose colon was forgotten.
    is_first = len(bare) == 1 and len(scored) > 2 and bare[0] == scored[0][0]
    titled = is_first and (player_line(scored[1][0])[2:] or words.is_numbered(bare[0], words.ASIDE))
    return lone.intersection(bare) if titled else set()
