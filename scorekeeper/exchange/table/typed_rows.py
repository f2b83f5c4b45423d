"""The rows that typed lines make, whether they are a ranking, lists, pairs or columns."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from scorekeeper.base.names import name_key, tidy
from scorekeeper.exchange.table import words
from scorekeeper.exchange.table.cells import Kind, kind_of, whole_number
from scorekeeper.exchange.table.heading import count, counts_up, is_headed
from scorekeeper.exchange.table.typed_line import (
    RANK,
    NotUnderstood,
    begins_match,
    boxes_in,
    is_dated,
    labelled,
    names_a_title,
    pairs_in,
    player_line,
    title_row,
)
from scorekeeper.i18n import _


def rows_of(lines: list[str], unread: list[str]) -> Iterable[Sequence[str]]:
    """Lines among the scores that hold none are added to `unread`."""
    if ranking := _ranking(lines, unread):
        return ranking
    if _has_bare_rows(lines):
        return _from_columns(lines, unread)
    pairs = [pairs_in(labelled(line)[1]) for line in lines if not is_dated(line)]
    lists = sum(bool(player_line(line)[2:]) and not any(labelled(line)[:1]) for line in lines)
    if sum(map(len, pairs)) >= 2 and sum(map(bool, pairs)) > lists:
        return _from_pairs(_without_roles(lines), unread)
    return _from_lists(lines, unread)


def _ranking(lines: list[str], unread: list[str]) -> list[Sequence[str]]:
    """The result of "1. Ann 26", "2. Bob 67", or nothing. Whoever is tied may have no rank."""
    titles = list(takewhile(lambda line: not RANK.match(line), lines))
    rest = {at: line for at, line in enumerate(lines) if line and at >= len(titles)}
    pairs = {at: pairs_in(RANK.sub("", line)) for at, line in rest.items()}
    ranked = [pairs[at] for at, line in rest.items() if RANK.match(line)]
    results = {at: each[0] for at, each in pairs.items() if len(each) == 1}
    # The ranks begin again with each further result.
    ranks = [(at, int(line[:2].strip(".)"))) for at, line in rest.items() if RANK.match(line)]
    starts = [at for (_at, above), (at, rank) in pairwise(ranks) if rank < above]
    rows = [[str(1 + bisect(starts, at)), *result] for at, result in results.items()]
    if (
        len(ranked) < 2
        or any(len(each) != 1 for each in ranked)
        or len({(match, name) for match, name, _box in rows}) < len(rows)
        or any(begins_match(rest[at]) for at in list(rest)[:-1])
    ):
        return []
    unread += (line for at, line in rest.items() if at not in results)
    table = [["Match", "Name", "Score"], *rows]
    return [*map(title_row, titles), *(row if starts else row[1:] for row in table)]


def _has_bare_rows(lines: list[str]) -> bool:
    """Whether most lines with several scores have no name."""
    bare = sum(len(boxes_in(labelled(line)[1]) or ()) >= 2 for line in lines if not is_dated(line))
    return bare > 0 and bare >= sum(
        bool(player_line(line)[2:]) for line in lines if not labelled(line)[0]
    )


def _from_lists(lines: list[str], unread: list[str]) -> Iterator[list[str]]:
    """A line per player. A table ends at a title, or when a name comes up again."""
    players: dict[str, tuple[list[str], str]] = {}
    header: list[str] = []

    def table() -> Iterator[list[str]]:
        if width := max((len(row) for row, _total in players.values()), default=0):
            numbered = ["#", *map(str, range(1, width))]
            summed = any(total for _row, total in players.values())
            if header or summed or not any(_holds_its_sum(row) for row, _total in players.values()):
                yield [*(header if len(header) == width else numbered), "Total" * summed]
            else:
                # Without numbers above them, the boxes may turn out to be a total.
                yield ["Player"]
            yield from (
                [*row, *[""] * (width - len(row)), total] for row, total in players.values()
            )
        players.clear()

    for line in lines:
        row, cells = player_line(line), line.split()
        if begins_match(line):
            yield from (*table(), [], title_row(line))
        elif (
            len(cells) > 1
            and is_headed(cells)
            and counts_up(cells[1:])
            and count(cells, Kind.SCORE, Kind.NUMBERED) > 1
        ):
            yield from table()
            header = cells
        elif kind_of(labelled(line)[0]) is Kind.TOTAL and len(row) == 2:
            unread.append(line)
        elif row and not (len(row) == 2 and names_a_title(row[0])):
            if name_key(row[0]) in players:
                yield from table()
            total = re.search(r"(?:=|→|->|\() *(-?\d+)\)?$", line)
            players[name_key(row[0])] = row, total[1] if total else ""
        elif len(re.findall(r"\b\d", line)) > (0 if players else 1):
            raise NotUnderstood(line)
        elif not players:
            yield title_row(line)
        elif any(map(str.isalnum, line)):
            unread.append(line)
    yield from table()


def _holds_its_sum(row: list[str]) -> bool:
    """Whether the first or the last of a player's boxes adds up the others."""
    numbers = [whole_number(box) or 0 for box in row[1:]]
    return len(numbers) > 2 and sum(numbers) in (2 * numbers[0], 2 * numbers[-1])


def _without_roles(lines: list[str]) -> list[str]:
    """The "Nina 88" of "Nina Miners 88", where a name has other words after it in other blocks."""
    blocks = [[e.split() for e in block] for kept, block in groupby(lines, bool) if kept]
    rows = [row for block in blocks for row in block if len(pairs_in(" ".join(row))) == 1]
    is_once = all(len({row[0] for row in block}) == len(block) for block in blocks)
    names = {row[0] for row in rows}
    has_roles = len(names) < len({tuple(row[:-1]) for row in rows}) and min(map(len, rows)) > 2
    if not (is_once and has_roles):
        return lines
    return [f"{row[0]} {row[-1]}" if (row := line.split()) in rows else line for line in lines]


def _from_pairs(lines: list[str], unread: list[str]) -> Iterator[list[str]]:
    """Names with a score each. A round ends at a label, or when a name comes up again."""
    names: dict[str, str] = {}
    rounds: list[tuple[str, dict[str, str]]] = []
    named = Counter(name_key(name) for line in lines for name, _box in pairs_in(labelled(line)[1]))
    is_alone = max(named.values(), default=0) <= 1

    def table() -> Iterator[list[str]]:
        played = [(label, boxes) for label, boxes in rounds if boxes]
        if len(played) == 1 and not played[0][0] and is_alone:
            yield from ([names[key], box] for key, box in played[0][1].items())
        elif played:
            whole = all(words.is_numbered(label, words.MATCH) for label, _scores in played)
            yield ["Game" if whole else "Round", *names.values()]
            yield from ([label, *(boxes.get(key, "") for key in names)] for label, boxes in played)
        names.clear()
        rounds.clear()

    for line in lines:
        label, rest = labelled(line)
        pairs = [] if is_dated(line) else pairs_in(rest)
        if len(pairs) == 1 and label.isdigit():
            label = ""
        is_title = len(pairs) == 1 and names_a_title(pairs[0][0])
        if is_title or begins_match(line):
            yield from table()
            yield from ([], title_row(line))
        elif kind_of(label) is Kind.TOTAL and len(boxes_in(rest) or ()) == 1:
            unread.append(line)
        elif not line and rounds and len(rounds[-1][1]) > 1:
            rounds.append(("", {}))
        elif label or pairs:
            if label or not rounds or len(pairs) > 1:
                rounds.append((label, {}))
            for name, box in pairs:
                if name_key(name) in rounds[-1][1]:
                    rounds.append(("", {}))
                names.setdefault(name_key(name), name)
                rounds[-1][1][name_key(name)] = box
            if rest and not pairs:
                raise NotUnderstood(line)
        elif rounds and any(map(str.isdigit, line)):
            raise NotUnderstood(line)
        elif not rounds:
            yield title_row(line)
        elif any(map(str.isalnum, line)):
            unread.append(line)
    yield from table()


def _from_columns(lines: list[str], unread: list[str]) -> Iterator[list[str]]:
    """Names in a line, and under them a line of scores per round."""
    rows = [(label, boxes_in(rest)) for label, rest in map(labelled, lines)]
    lines = ["" if re.fullmatch(r"[-=_ ]{3,}", line) else line for line in lines]
    scored = [at for at, (_label, boxes) in enumerate(rows) if boxes and lines[at]]
    scored = [at for at in scored if not is_dated(lines[at])]
    played, width = set(scored), 0
    following = {
        at: then
        for at, then in pairwise(at for at, line in enumerate(lines) if line)
        if then in played
    }
    for at, line in enumerate(lines):
        label, boxes = rows[at]
        if at in played and boxes:
            if not label and len(boxes) == width + 1:
                label, *boxes = boxes
            if kind_of(label) is Kind.TOTAL and len(boxes) == 1 < width:
                unread.append(line)
                continue
            if width and len(boxes) != width:
                message = _("The line “{line}” does not have one score for each of {count} names.")
                raise NotUnderstood(line, message.format(line=tidy(line)[:60], count=width))
            yield [label, *boxes]
        elif at in following and (names := _names(line, len(rows[following[at]][1] or ()))):
            headed = kind_of(names[0]) is Kind.ROUND and words.says(
                names[0], words.ROUND | words.COUNTER
            )
            width = len(names) - headed
            yield names if headed else ["", *names]
        elif width and re.search(r"\d\W+\d|\d\w* \w*\d", line) and not is_dated(line):
            raise NotUnderstood(line)
        else:
            yield title_row(line)


def _names(line: str, scores: int) -> list[str]:
    """Split at separators or wide spaces if that fits, so that a name may have two words."""
    if begins_match(line):
        return []
    names = re.split(r" *[,;/|\t] *| {2,}", line)
    names = names if abs(len(names) - scores) <= 1 and len(names) > 1 else line.split()
    if any(kind_of(name) is Kind.SCORE for name in names):
        raise NotUnderstood(line)
    return names if len(names) > 1 else []
