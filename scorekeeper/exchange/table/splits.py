"""Where each match begins in a table that may hold several, and whether a line is a whole one."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from scorekeeper.base.names import name_key
from scorekeeper.exchange.dates import nights
from scorekeeper.exchange.table import words
from scorekeeper.exchange.table.cells import Kind, kind_of, whole_number
from scorekeeper.exchange.table.columns import TableColumn
from scorekeeper.exchange.table.judge import Case, Evidence, Way, as_role, backed, most
from scorekeeper.exchange.table.layout import ColumnRole, Repeats
from scorekeeper.exchange.table.lines import MarkedTable, MatchLines, Rows, TableLine
from scorekeeper.i18n import _

_RISING_BY_CHANCE = 4


def split(table: MarkedTable, case: Case) -> tuple[list[MatchLines], bool]:
    """The lines of each match, and whether each line is a result of its own."""
    marks = [_marks(table, each, case) for each in table.having(ColumnRole.MATCH, ColumnRole.GAME)]
    groups = _grouped(range(len(table.rows)), lambda at: tuple(each[at] for each in marks))
    is_chosen = any(each.chosen for each in table.having(ColumnRole.MATCH))
    steps = [_by_round_numbers] if is_chosen else [_by_round_numbers, _by_runs, _by_totals]
    if table.names:
        steps = [_by_entries] if case.options.split is False else [_by_nights, _by_entries]
    for step in steps:
        groups = [part for group in groups for part in step(table, group)]
    matches = list(map(table.lines, groups := sorted(groups)))
    if _are_finals(table, groups, matches, case):
        return _with_repeats(table, groups, matches, case, finals=True), True
    if len(groups) > 1 and _are_single(matches) and not (is_chosen or table.is_numbered(groups[0])):
        groups = [list(range(len(table.rows)))]
    for further in () if table.names or is_chosen else (_by_days, _by_gaps):
        groups = [part for group in groups for part in further(table, group, case)]
    if len(groups) != len(matches):
        matches = list(map(table.lines, groups))
    return _with_repeats(table, groups, matches, case, finals=False), False


def _marks(table: MarkedTable, column: TableColumn, case: Case) -> list[object]:
    """For each row, a key that is equal within one match."""
    texts = table.with_times(column)
    numbers = list(map(whole_number, texts))
    if None in numbers and most(each is not None for each in numbers):
        # A slip there would tear a match apart.
        at, way = numbers.index(None), as_role(column.key, ColumnRole.MATCH, asks=True, plain=False)
        question = _("“{text}” is no number, unlike the others under “{name}”. Is it a match too?")
        case.judge(question.format(text=texts[at][:40], name=column.key), [way], row=at)
    return [key if n is None else n for key, n in zip(nights(texts), numbers, strict=True)]


def _are_single(matches: Sequence[MatchLines]) -> bool:
    return all(sum(line.is_played for line in each.lines) <= 1 for each in matches)


def _are_even(matches: Sequence[MatchLines]) -> bool:
    """Whether every line of a match has a box for each of its players, who are several."""
    lines = (line for each in matches for line in each.lines)
    return all(line.boxes[1:] and all(box.is_filled for box in line.boxes) for line in lines)


def _are_finals(
    table: MarkedTable, groups: list[Rows], matches: Sequence[MatchLines], case: Case
) -> bool:
    options, game = case.options, case.likely_game
    if options.finals is not None:
        return options.finals
    counters = [each for each in table.having(ColumnRole.ROUND) if each.counted]
    lines = [line for each in matches for line in each.lines if line.is_played]
    labelled = any(each.says(words.MATCH) for each in counters) or most(
        words.is_numbered(line.label, words.MATCH) for line in lines
    )
    named_rounds = any(each.says(words.ROUND) or each.is_series for each in counters)
    has_rounds = table.has_rounds_across or ((named_rounds or case.view.turned) and not labelled)
    said = (options.running_totals, options.count_down, options.split)
    # "No." may number either.
    has_rounds |= bool(table.names) and any(e.chosen or not e.says(words.COUNTER) for e in counters)
    if has_rounds or not lines or said != (None, None, None):
        return False
    is_single, limit = _are_single(matches), (options.end or game.end).ends_at
    if table.names and not counters and (is_single or table.names[1:]):
        return not (table.fields and not table.scores and not game.main.is_sheet) or len(groups) > 1
    if table.having(ColumnRole.MATCH) and not is_single:
        have_rounds = _are_even(matches) and most(len(each.lines) > 1 for each in matches)
        if not table.names or (have_rounds and not game.main.is_sheet):
            return False
    worded = most(kind_of(line.label) is Kind.TEXT for line in lines)
    marked = is_single and len(lines) > 1
    won = any(box.won for line in lines for box in line.boxes)
    ended = limit is not None and most(max(n or 0 for n in e.numbers) >= limit for e in lines)
    # Under a game that is only assumed, its end rule speaks for nothing.
    is_open = limit is None or case.game is None
    days = [table.nights[line.row] for line in lines] if table.nights else []
    # A tally that is kept over many nights passes any limit too.
    is_tally = len(lines) > _RISING_BY_CHANCE and all(
        (before or 0) <= (after or 0)
        for above, line in pairwise(lines)
        for before, after in zip(above.numbers, line.numbers, strict=False)
    )
    is_sure = (
        (bool(days or marked or labelled or won) and ended and len(lines) > 1 and not is_tally)
        or (marked and (limit is None or bool(table.having(ColumnRole.GAME))))
        or (won and len(set(days)) == len(lines) > 1)
        or (game.main.is_sheet and bool(days or marked or labelled or table.names))
    )
    by_days = [part for rows in groups for part in _grouped_by_night(table, rows)]
    are_matches = len(by_days) < len(lines) and all(_ends(table, e, case) for e in by_days[:-1])
    has_no_end = limit is None and len(lines) > ((options.end or game.end).rounds or 0)
    has_cause = (
        bool(table.names)
        or marked
        or (bool(days) and (limit is None or (len(set(days)) > 1 and not are_matches)))
        or (labelled and is_open)
        or (ended and (len(lines) > 1 or not counters))
        or (won and not counters)
        or (not counters and any(e.says(words.PERIOD) and len(e.values) > 1 for e in table.columns))
        or (not counters and has_no_end and _are_like_results(table, lines))
        or (not worded and (options.wary or (game.main.is_sheet and len(lines) > 1)))
    )
    return case.judge(
        _("Is each line a round, or the result of a whole match?"),
        [
            Way(False, {"finals": False}),
            Way(True, {"finals": True}, backed(is_sure, Evidence.CHECKS))
            if is_sure or has_cause
            else None,
        ],
    )


def _are_like_results(table: MarkedTable, lines: Sequence[TableLine]) -> bool:
    """Whether nothing adds the lines up, and their scores are alike in size or only mark wins."""
    scores = [n for line in lines for n in line.numbers if n is not None]
    top = max(scores, default=0)
    are_alike = top == 1 or most((3 * each > top for each in scores), 0.75)
    has_totals = any(kind_of(label) is Kind.TOTAL for label in table.labels)
    is_summed = has_totals or table.having(ColumnRole.RUNNING)
    return are_alike and not (is_summed or table.fields)


def _with_repeats(
    table: MarkedTable, groups: list[Rows], matches: list[MatchLines], case: Case, finals: bool
) -> list[MatchLines]:
    """Where rows name their players and nothing else, a name that comes again may mean much."""
    lines = [line for each in matches for line in each.lines]
    if len(table.names) != 1 or any(line.label for line in lines) or _are_single(matches):
        return matches

    def way(
        repeats: Repeats, evidence: Evidence = Evidence.NONE, asks: bool = False
    ) -> Way[Repeats]:
        return Way(repeats, {"repeats": repeats}, evidence, asks)

    is_even = _are_even(matches)
    has_one_winner = all(sum(box.won for box in line.boxes) == 1 for line in lines)
    is_in_blocks = len(lines) == sum(1 + len(table.blocks(rows)) for rows in groups)
    is_sure = is_even or has_one_winner or is_in_blocks
    has_seats = finals and bool(table.having(ColumnRole.MATCH) or table.nights)
    ways = [way("next", backed(is_sure, Evidence.TOTALS), finals and not is_sure), way("nth")]
    if has_seats:
        ways.insert(len(ways) if is_even else 0, way("seat"))
    question = _("A name comes up again. Where does that row belong?")
    repeats: Repeats = case.options.repeats or case.judge(question, ways)
    return list(map(partial(table.lines, repeats=repeats), groups))


def _by_round_numbers(table: MarkedTable, rows: Rows) -> list[Rows]:
    """A match begins where the rounds begin again."""
    numbered = [(at, n) for at in rows if (n := table.numbers[at]) is not None]
    steps = [(at, before, n) for (_at, before), (at, n) in pairwise(numbered)]
    if not any(n == before + 1 for _at, before, n in steps):
        return [rows]
    first = numbered[0][1]
    starts = {at for at, before, n in steps if n <= before and n == first <= 1}
    # Round 1 twice in a row is more likely a slip than a match of one round.
    if any(at in starts and before == first for at, before, _n in steps) and not table.dates:
        return [rows]
    begun = {at - 1 for at in starts if kind_of(table.labels[at - 1]) is Kind.START}
    return _cut(rows, begun | {at for at in starts if at - 1 not in begun})


def _by_runs(table: MarkedTable, rows: Rows) -> list[Rows]:
    """Matches may be numbered afresh on each night."""
    if table.is_numbered(rows):
        return [rows]
    return _cut(rows, {at for before, at in pairwise(rows) if at != before + 1})


def _sums(table: MarkedTable, rows: Rows) -> list[int]:
    return [sum(whole_number(table.rows[at][e.at]) or 0 for at in rows) for e in table.scores]


def _by_totals(table: MarkedTable, rows: Rows) -> list[Rows]:
    """Each match has a row of totals that adds up its own rounds only."""
    totals = {at for at in rows if kind_of(table.labels[at]) is Kind.TOTAL}
    if len(totals) < 2 or table.is_numbered(rows):
        return [rows]
    played = pairwise(table.played(rows))
    parts = _cut(rows, {at for before, at in played if not totals.isdisjoint(range(before, at))})
    has_own = (
        _sums(table, table.played(part)) == _sums(table, [at for at in part if at in totals][:1])
        for part in parts[1:]
    )
    return parts if any(has_own) else [rows]


def _ends(table: MarkedTable, rows: Rows, case: Case) -> bool:
    """Whether the game's end rule ends a match with the last of these rounds."""
    played = table.played(rows)
    end = case.options.end or case.likely_game.usual_end(len(table.scores))
    before, after = (max(_sums(table, each), default=0) for each in (played[:-1], played))
    return len(played) == end.rounds or (end.ends_at is not None and before < end.ends_at <= after)


def _by_days(table: MarkedTable, rows: Rows, case: Case) -> list[Rows]:
    played = table.played(rows) if table.nights else []
    starts = {at for before, at in pairwise(played) if table.nights[at] != table.nights[before]}
    if not starts:
        return [rows]
    parts, key = _cut(rows, starts), table.having(ColumnRole.DATE, ColumnRole.MATCH)[0].key
    ends = not table.is_numbered(rows) and all(_ends(table, each, case) for each in parts[:-1])
    return case.judge(
        _("The rounds were played on several days. Is this one match or several?"),
        [
            Way([rows], {"split": False}),
            Way(parts, {"roles": {key: ColumnRole.MATCH}}, backed(ends, Evidence.CHECKS)),
        ],
    )


def _by_gaps(table: MarkedTable, rows: Rows, case: Case) -> list[Rows]:
    played = table.played(rows) if table.gaps else []
    after_gap = (at for before, at in pairwise(played) if table.gaps & {*range(before + 1, at + 1)})
    parts = _cut(rows, set(after_gap))
    if case.options.split is not None or len(parts) == 1:
        return parts if case.options.split else [rows]
    has_total = _sums(table, table.played(parts[-1])) == _sums(table, played[:-1])
    if table.is_numbered(rows) or len(parts) == len(played) or has_total:
        return [rows]
    ends = all(_ends(table, each, case) for each in parts[:-1])
    return parts if is_split_at_gaps(case, backed(ends, Evidence.CHECKS)) else [rows]


def is_split_at_gaps(case: Case, evidence: Evidence = Evidence.NONE) -> bool:
    return case.judge(
        _("An empty row or column divides the scores. Is this one match or several?"),
        [Way(False, {"split": False}), Way(True, {"split": True}, evidence)],
    )


def _grouped_by_night(table: MarkedTable, rows: Rows) -> list[Rows]:
    return _grouped(rows, table.nights.__getitem__) if table.nights else [rows]


def _by_nights(table: MarkedTable, rows: Rows) -> list[Rows]:
    """Unless the rounds count on from one night to the next."""
    parts = _grouped_by_night(table, rows)
    firsts = (min(filter(None, (table.numbers[at] for at in each)), default=0) for each in parts)
    return parts if max(firsts) <= 1 else [rows]


def _by_entries(table: MarkedTable, rows: Rows) -> list[Rows]:
    """A match begins where the rounds begin again for everyone, or for one who had them."""
    entries, number = [], None
    for at in rows:
        number = number if table.numbers[at] is None else table.numbers[at]
        if number is not None and (name := table.rows[at][table.names[0].at]):
            entries.append((at, number, name_key(name)))
    if len(entries) < 2:
        is_wide = table.names[1:] and not table.having(ColumnRole.MATCH)
        return [[at] for at in rows] if is_wide else [rows]
    first = entries[0][1]
    if entries[1][1] == first or table.names[1:]:
        return _cut(rows, {b[0] for a, b in pairwise(entries) if a[1] > b[1] == first <= 1})
    starts, seen = set[int](), set[tuple[int, str]]()
    for at, number, name in entries:
        if (number, name) in seen and number == first:
            starts.add(at)
            seen.clear()
        seen.add((number, name))
    return _cut(rows, starts)


def _grouped(rows: Sequence[int], key: Callable[[int], object]) -> list[Rows]:
    groups: dict[object, Rows] = {}
    for at in rows:
        groups.setdefault(key(at), []).append(at)
    return list(groups.values()) or [[]]


def _cut(rows: Rows, starts: set[int]) -> list[Rows]:
    parts: list[Rows] = [[]]
    for at in rows:
        if at in starts and parts[-1]:
            parts.append([])
        parts[-1].append(at)
    return parts
