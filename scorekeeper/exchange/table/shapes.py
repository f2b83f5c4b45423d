"""Where a table has its names: across the top, down the side, or in a column of its entries."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.base.names import MAX_NAME
from scorekeeper.exchange.table import words
from scorekeeper.exchange.table.across import mark_across, names_a_player
from scorekeeper.exchange.table.cells import Kind, kind_of
from scorekeeper.exchange.table.columns import (
    Filling,
    TableColumn,
    adds_up,
    columns_of,
    could_be_a_player,
    having,
    key_role,
    show,
)
from scorekeeper.exchange.table.entries import (
    groups_by,
    has_won,
    is_shared,
    is_the_score,
    mark_entries,
    numbers_a_round,
    varies,
)
from scorekeeper.exchange.table.fields import names_fields
from scorekeeper.exchange.table.heading import HeadedTable, is_date, no_table, only_rounds, turn
from scorekeeper.exchange.table.judge import Case, Evidence, Way, backed, most
from scorekeeper.exchange.table.layout import ColumnRole
from scorekeeper.i18n import _

_MOST_NAME_COLUMNS = 4
_NO_NAMES = words.ASIDE | words.MATCH | words.DATE | words.ROUND | words.SCORE
_CATEGORY = frozenset({"category", "categories", "kategorie", "categorie", "categoria", "box"})


class Shape(NamedTuple):
    """The columns that hold `names`, and whether the table is to be `turned` by the first."""

    names: Sequence[TableColumn] = ()
    turned: bool = False


def lay_out(table: HeadedTable, case: Case) -> tuple[HeadedTable, list[TableColumn]]:
    """The table as it is read, and its columns with their roles."""
    columns = columns_of(table, case)
    try:
        shape = _judge_shape(columns, case)
        if shape.turned:
            table, case.view.turned = turn(table, shape.names[0].at), True
            columns = _columns(table, shape, case)
        if (shape.turned or not shape.names) and (rounds := only_rounds(table, case)) != table:
            table, columns = rounds, _columns(rounds, shape, case)
        if shape.names and not shape.turned:
            for each in shape.names:
                each.role = ColumnRole.NAME
            mark_entries(columns, case)
        else:
            mark_across(table, columns, case)
    finally:
        show(table, columns, case)
    return table, columns


def _columns(table: HeadedTable, shape: Shape, case: Case) -> list[TableColumn]:
    columns = columns_of(table, case)
    if shape.turned:
        columns[0].role = columns[0].role or key_role(columns[0]) or ColumnRole.ROUND
    return columns


def _judge_shape(columns: Sequence[TableColumn], case: Case) -> Shape:
    options, named = case.options, having(columns, ColumnRole.NAME)
    if options.turned:
        worded = [each for each in columns if each.content is Filling.WORDS]
        return Shape((named or _name_columns(columns) or worded or columns)[:1], turned=True)
    if named:
        return Shape([*named, *(each for each in _seats(columns) if each not in named)])
    if options.turned is False or any(not e.word for e in having(columns, ColumnRole.PLAYER)):
        return Shape()
    if seats := _seats(columns):
        return Shape(seats)
    names = _name_columns(columns)
    ways = [way for each in names for way in _ways_with(each, columns, case)]
    across = _across(columns, names, case)
    if not ways and (across is None or across.asks):
        ways = [_entries(each, asks=True) for each in _numbered_people(columns)]
    if across:
        is_likelier = any(len(e.values) < len(e.filled) or e.says(words.NAME) for e in names)
        ways.insert(len(ways) if is_likelier or across.asks else 0, across)
    if not ways:
        if not any(each.heading for each in columns):
            raise no_table()
        return Shape()
    return case.judge(_("Where does this table have the players' names?"), ways)


def _seats(columns: Sequence[TableColumn]) -> list[TableColumn]:
    """The names of "Player 1, Score 1, Player 2, Score 2" or "Winner, Score, Loser, Score"."""
    worded = [each for each in having(columns, None) if each.content is Filling.WORDS]
    numbered = [each for each in worded if words.is_numbered(each.heading, words.NAME)]
    scored = [
        (name, score)
        for name, score in pairwise(columns)
        if name in worded and score.has_numbers and not names_a_player(name, columns)
    ]
    alike = {words.stem(score.heading) or score.heading for _name, score in scored}
    is_hinted = all(score.mentions(words.SCORE) for _name, score in scored)
    share_names = all(a.values & b.values for (a, _one), (b, _other) in pairwise(scored))
    # "Home, Away, Home score, Away score"
    scorers = {word for e in columns if e.has_numbers for word in words.split(e.heading.casefold())}
    repeated = [each for each in worded if each.heading.casefold() in scorers]
    if len(seats := max(numbered, repeated, key=len)) > 1:
        return seats
    is_seated = len(scored) > 1 and (len(alike) == 1 or (is_hinted and share_names))
    return [name for name, _score in scored] if is_seated else []


def _name_columns(columns: Sequence[TableColumn]) -> list[TableColumn]:
    """The columns whose words may be players' names. A heading such as "Player" settles it."""

    # Above names down the side, "Round" heads the numbers beside it.
    has_rounds = any(map(numbers_a_round, columns))
    corner = words.ROUND | words.MATCH if has_rounds else frozenset()

    def holds_names(each: TableColumn) -> bool:
        is_label = each.is_series and not words.is_numbered(each.filled[0], words.NAME)
        is_id = most(sum(map(str.isdigit, cell)) > 1 and " " not in cell for cell in each.filled)
        return (
            len(each.values) > 1
            and not each.says(_NO_NAMES - words.NAME - corner)
            and not each.says(_CATEGORY)
            and (each.says(words.NAME) or not (is_label or is_id))
            and (each.says(words.NAME) or len(each.filled) >= 0.8 * len(each.cells))
            and most(len(cell) <= MAX_NAME for cell in each.filled)
            and not most(kind_of(cell) is Kind.NUMBERED for cell in each.filled)
            and not names_a_player(each, columns)
        )

    found = [e for e in having(columns, None) if e.content is Filling.WORDS and holds_names(e)]
    if headed := [each for each in found if each.says(words.NAME)]:
        return [max(headed, key=lambda each: len(each.values))]
    keys = [e for e in columns if e.content in (Filling.DATES, Filling.NUMBERS) and e.comes_in_runs]

    def is_a_winner(each: TableColumn) -> bool:
        is_known = any(other is not each and each.values <= other.values for other in found)
        return is_known and any(is_shared(each, groups_by([k], len(each.cells))) for k in keys[:2])

    found = [each for each in found if not is_a_winner(each)]
    return sorted(found, key=lambda each: not each.mentions(words.NAME))[:_MOST_NAME_COLUMNS]


def _entries(names: TableColumn, evidence: Evidence = Evidence.NONE, **more: bool) -> Way[Shape]:
    return Way(Shape([names]), {"roles": {names.key: ColumnRole.NAME}}, evidence, **more)


def _ways_with(
    names: TableColumn, columns: Sequence[TableColumn], case: Case
) -> Iterator[Way[Shape]]:
    """How the table reads if this column holds the names."""
    numbers = [each for each in having(columns, None, ColumnRole.SCORE) if each.has_numbers]
    after = [each for each in numbers if each.at > names.at]
    scores = [each for each in numbers if is_the_score(each) or each.chosen]
    is_headed = names.says(words.NAME)
    others = [each for each in columns if len(each.values) > 1 and each is not names]
    roles = [each.role or key_role(each) for each in others]
    is_keyed = any(role in (ColumnRole.MATCH, ColumnRole.DATE, ColumnRole.GAME) for role in roles)
    is_keyed |= any(each.says(words.TABLE) and len(each.values) > 1 for each in columns)
    is_unique = len(names.values) == len(names.filled)
    if not is_unique or (is_keyed and (is_headed or scores)) or any(e.chosen for e in scores):
        yield _entries(names, backed(is_headed or any(e.chosen for e in scores), Evidence.HEADINGS))
        return
    rounds = [each for each in columns[names.at + 1 :] if _heads_a_round(each, columns)]
    parts = [each for each in after if each not in scores and not each.says(words.ASIDE)]
    is_summed = any(adds_up(each, parts) for each in scores)
    is_sheet = names_fields(case, [each.heading for each in after])
    is_bare = len(after) > 1 and not any(each.heading for each in after)
    is_leftmost = all(
        each.counts or each.says(words.ASIDE) for each in numbers if each not in after
    )
    if rounds or is_sheet or is_bare:
        if is_sheet and (scores or case.options.finals):
            yield _entries(names, Evidence.HEADINGS)
        else:
            yield Way(Shape([names], True), {"turned": True}, Evidence.HEADINGS)
    elif scores and (not is_summed or case.options.finals):
        yield _entries(names, backed(is_headed or len(numbers) == 1, Evidence.HEADINGS))
    elif after and is_leftmost:
        if len(after) > 1:
            yield Way(Shape([names], True), {"turned": True})
        yield _entries(names, plain=is_headed)


def _heads_a_round(each: TableColumn, columns: Sequence[TableColumn]) -> bool:
    """Whether its heading is a round's number in any language, or a date."""
    stem = words.stem(each.heading)
    is_series = bool(stem) and sum(words.stem(other.heading) == stem for other in columns) > 1
    is_round = numbers_a_round(each) or is_date(each.heading)
    return is_round or (is_series and not words.says(stem, words.NAME))


def _across(
    columns: Sequence[TableColumn], names: Sequence[TableColumn], case: Case
) -> Way[Shape] | None:
    """The way with a column per player. It asks where a heading speaks against it."""
    players = [each for each in columns if could_be_a_player(each)]
    if len(players) < 2:
        return None
    rows = len(players[0].cells)
    rounds = [each for each in columns if (each.role or key_role(each)) == ColumnRole.ROUND]
    is_row_per_round = any(
        each.says(words.ROUND) and all(a != b for a, b in pairwise(each.filled))
        and not any(other.comes_in_runs for other in names)
        for each in rounds
        if len(each.filled) == rows
    )  # fmt: skip
    is_backed = (
        is_row_per_round
        or any(each.word for each in players)
        or any(names_a_player(each, columns) for each in columns)
        or any(names_fields(case, each.filled) for each in names)
    )
    # A column headed "Score" has no place beside the players', unless it adds them up.
    unexplained = [
        each
        for each in having(columns, None)
        if each.has_numbers and each.says(words.POINTS) and not each.word
        if not adds_up(each, players, 0.5) and each.key == each.heading
    ]
    is_headed = any(each.says(words.NAME) and len(each.values) < len(each.filled) for each in names)
    if is_headed or (unexplained and names):
        return None
    asks = not is_backed and bool(unexplained or _marks_one_winner(columns))
    return Way(Shape(), {"turned": False}, backed(is_backed, Evidence.HEADINGS), asks)


def _runs(columns: Sequence[TableColumn]) -> list[list[int]]:
    """The groups of rows that the first id or date makes, or none."""
    keys = [e for e in columns if e.comes_in_runs and e.content is not Filling.MARKS][:1]
    return groups_by(keys, len(keys[0].cells)) if keys else []


def _marks_one_winner(columns: Sequence[TableColumn]) -> bool:
    """Whether a column says yes once in each group of rows, which are then players' rows."""
    marks = [each for each in columns if each.content is Filling.MARKS]
    runs = _runs(columns) if marks else []
    return len(runs) > 1 and any(
        most((sum(has_won(None, each.cells[at], "") for at in rows) == 1 for rows in runs), 0.7)
        for each in marks
    )


def _numbered_people(columns: Sequence[TableColumn]) -> list[TableColumn]:
    """The columns whose numbers may stand for people."""
    runs = _runs(columns)
    found = [
        each
        for each in having(columns, None)
        if each.has_numbers and not each.mentions(words.SCORE | words.ROUND | words.MATCH)
        if each.mentions(words.NAME) or (varies(each, runs) and not each.mentions(words.ASIDE))
    ]
    return [each for each in found if each.mentions(words.NAME)] or found[:_MOST_NAME_COLUMNS]
