"""The roles in a table that has a column for each player."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.exchange.table import words
from scorekeeper.exchange.table.cells import Kind, is_round_or_name, kind_of, whole_number
from scorekeeper.exchange.table.columns import (
    Filling,
    TableColumn,
    adds_up,
    could_be_a_player,
    having,
    key_role,
    row_sums,
)
from scorekeeper.exchange.table.fields import field_roles, is_field
from scorekeeper.exchange.table.heading import HeadedTable, first_cell
from scorekeeper.exchange.table.judge import (
    Case,
    Evidence,
    Way,
    as_role,
    backed,
    doubts_about,
    most,
)
from scorekeeper.exchange.table.layout import ColumnRole
from scorekeeper.exchange.table.running_totals import mark_running_totals
from scorekeeper.games.definition import MIN_PLAYERS, Game
from scorekeeper.games.templates import allows_sum
from scorekeeper.i18n import _

# Nobody's scores go 1, 2, 3 for so long, or add up the others' so often.
_SURELY_COUNTING = 5
_SURELY_SUMS = 3


def mark_across(table: HeadedTable, columns: Sequence[TableColumn], case: Case) -> None:
    """Gives every column a role."""
    for each in having(columns, ColumnRole.SCORE):
        each.role = ColumnRole.SCORE if each.word else ColumnRole.PLAYER
    for each in having(columns, None):
        if not (each.has_numbers and is_round_or_name(each.heading)):
            each.role = key_role(each)
    _mark_counters(table, columns, case)
    mark_running_totals(columns, case)
    for name in dict.fromkeys(each.name for each in columns if each.word):
        _mark_own_columns([each for each in columns if each.name == name], case)
    for each in having(columns, None):
        each.role = _plain_role(each, columns, case)
    _judge_players(table, columns, case)


def _mark_counters(table: HeadedTable, columns: Sequence[TableColumn], case: Case) -> None:
    """The columns before the first player's that count rounds or matches, under any heading."""
    for each in columns:
        if each.role is None and each.has_numbers and not each.word:
            if not each.says(words.ASIDE) and not _is_counter(each, table, columns, case):
                break
            each.role = ColumnRole.LEFT_OUT if each.says(words.ASIDE) else ColumnRole.ROUND
    if not any(each.counted for each in having(columns, ColumnRole.ROUND)):
        for each in having(columns, None):
            if each.says(words.ROUND) and _is_counter(each, table, columns, case):
                each.role = ColumnRole.ROUND
    counters = [each for each in having(columns, ColumnRole.ROUND) if each.counted]
    if not counters:
        # A lone "Game" that counts its rows may number rounds as well as matches.
        for each in having(columns, ColumnRole.MATCH):
            is_unique = len(set(each.counted)) == len(each.cells)
            if is_unique and kind_of(each.heading) is Kind.ROUND and not each.chosen:
                each.role = ColumnRole.ROUND
        return
    # Of several, the last numbers the rounds. Its restarts tell the matches apart.
    best = max(counters, key=lambda each: (each.chosen, each.says(words.ROUND), each.at))
    for each in counters:
        if each is not best and not each.chosen:
            each.role = ColumnRole.MATCH if each.comes_in_runs else ColumnRole.LEFT_OUT


def _is_counter(
    each: TableColumn, table: HeadedTable, columns: Sequence[TableColumn], case: Case
) -> bool:
    """Ronda is a word for a round, and a player's scores may go 1, 2, 3."""
    numbers, known = each.counted, each.says(words.ROUND)
    others = [other for other in having(columns, None, ColumnRole.PLAYER) if other is not each]
    others = [other for other in others if could_be_a_player(other)]
    earlier = [other for other in having(columns[: each.at], ColumnRole.ROUND) if other.counted]
    rises = all(a < b for a, b in pairwise(numbers))
    is_inner = not earlier or not earlier[-1].heading or earlier[-1].comes_in_runs
    in_ones = each.counts and (len(set(numbers)) == len(numbers) or _begins_again(numbers))
    is_outer = each.counts and each.comes_in_runs and bool(others) and _restarts(each, others[0])
    is_first = not any(other.at < each.at for other in others)
    if not (in_ones or is_outer or (known and rises and is_first and len(numbers) > 1)):
        return False
    if (
        not is_inner
        or (not is_first and len(numbers) < 3)
        or (len(others) < MIN_PLAYERS and not known)
        or numbers == [0]
    ):
        return False
    total = _written_totals(table)
    under = total[each.at] if total else ""
    has_cause = (
        len(others) < MIN_PLAYERS
        or (whole_number(under) == sum(numbers) and under == first_cell(total or ()))
        or (_passes(case, [each, *others]) and not _passes(case, others))
    )
    is_long = len(numbers) >= _SURELY_COUNTING and numbers[:2] != [0, 0]
    is_labelled = any(row[each.at].isalpha() for row in table.rows[-2:]) and len(numbers) > 1
    is_plain = known and in_ones and 1 in numbers[:1] and (is_first or len(numbers) > 3)
    is_sure = not each.heading or is_labelled or ((is_long or is_plain) and not has_cause)
    is_sure |= is_outer and len(numbers) > 3
    counter = ColumnRole.MATCH if is_outer else ColumnRole.ROUND
    ways = [
        as_role(each.key, counter, backed(is_sure, Evidence.HEADINGS)),
        as_role(each.key, ColumnRole.PLAYER),
    ]
    question = _("“{name}” counts like round numbers. Is it a player?").format(name=each.key)
    role = case.judge(question, ways if is_first else ways[::-1])
    return role != ColumnRole.PLAYER


def _begins_again(numbers: Sequence[int]) -> bool:
    """As in 1, 2, 3, 1, 2. One number twice in a row may be a slip among many rounds."""
    return len(numbers) > 3 and sum(a == b for a, b in pairwise(numbers)) <= len(numbers) // 5


def _restarts(matches: TableColumn, rounds: TableColumn) -> bool:
    """Whether one column goes 1, 2, 3, and begins again each time that the other moves on."""
    rows = zip(pairwise(matches.cells), pairwise(rounds.numbers), strict=False)
    return rounds.numbers[:1] == [1] and all(
        after == (1 if then and then != first else (before or 0) + 1)
        for (first, then), (before, after) in rows
    )


def _mark_own_columns(own: Sequence[TableColumn], case: Case) -> None:
    """Of a player's bids, tricks and score, one is the score, or the game works it out."""
    free = [each for each in having(own, None) if each.has_numbers]
    fields = field_roles(own, case)
    if not having(own, ColumnRole.PLAYER, ColumnRole.SCORE):
        scores = (
            [each for each in free if not each.word or each.says(words.POINTS)]
            or [each for each in free if each.says(words.TOTAL)]
            or [each for each in free if not each.says(words.ASIDE) and not fields]
        )
        scores = [each for each in scores if each not in fields]
        question = _("{name} has several columns. Which one holds the score?")
        ways = [Way(each, {"roles": {each.word: ColumnRole.SCORE}}) for each in scores]
        if ways:
            case.judge(question.format(name=own[0].name[:40]), ways).role = ColumnRole.PLAYER
    for each in having(own, None):
        each.role = fields.get(each, ColumnRole.LEFT_OUT)


def _plain_role(each: TableColumn, columns: Sequence[TableColumn], case: Case) -> str:
    if each.content is Filling.NOTHING:
        is_seat = words.is_numbered(each.heading, words.NAME) or each.says(words.ASIDE)
        plays = case.options.blank == "zero" and kind_of(each.heading) is Kind.TEXT and not is_seat
        return ColumnRole.PLAYER if plays else ColumnRole.LEFT_OUT
    if not each.has_numbers:
        is_first = each.at == 0 and not each.says(words.ASIDE) and not having(columns, "round")
        if each.content is Filling.WORDS and is_first and each.values.isdisjoint(_names(columns)):
            return ColumnRole.ROUND
        return ColumnRole.LEFT_OUT
    is_name = could_be_a_player(each) or (each.says(words.TOTAL) and is_round_or_name(each.heading))
    is_name |= [other for other in columns if kind_of(other.heading) is Kind.NUMBERED] == [each]
    if each.says(words.SCORE) or kind_of(each.heading) is Kind.TOTAL:
        players = [other for other in columns if other is not each and could_be_a_player(other)]
        players = having(players, None, ColumnRole.PLAYER)
        return ColumnRole.PLAYER if is_name and not adds_up(each, players, 0.5) else ColumnRole.SUM
    return ColumnRole.PLAYER if is_name or not each.heading else ColumnRole.LEFT_OUT


def _names(columns: Sequence[TableColumn]) -> set[str]:
    return {each.name.casefold() for each in columns if each.has_numbers}


def names_a_player(each: TableColumn, columns: Sequence[TableColumn]) -> bool:
    """Whether its cells are the names above other columns, as a dealer's or a winner's are."""
    names = _names(columns)
    return each.content is Filling.WORDS and most(value in names for value in each.values)


def _written_totals(table: HeadedTable) -> list[str] | None:
    rows = (row for row in table.rows[-4:] if any(kind_of(cell) is Kind.TOTAL for cell in row))
    return next((row for row in rows if Kind.SCORE in map(kind_of, row)), None)


def _passes(case: Case, players: Sequence[TableColumn]) -> bool:
    """Whether every round has the sum that the game demands."""
    sums = {total for total in row_sums(players) if total} if case.game else set()
    return bool(sums) and all(case.game and allows_sum(case.game, n, len(players)) for n in sums)


def _judge_players(table: HeadedTable, columns: Sequence[TableColumn], case: Case) -> None:
    """A column of numbers is a player's, unless the table gives a cause to doubt it."""
    totals = _written_totals(table)
    for each in having(columns, ColumnRole.PLAYER)[::-1]:
        others = [other for other in having(columns, ColumnRole.PLAYER) if other is not each]
        is_paired = any(other.follows is each for other in columns)
        is_spare = len(others) >= MIN_PLAYERS or not each.heading
        if each.chosen or each.word or is_paired or not is_spare or not each.filled:
            continue
        at_an_end = not others or not others[0].at < each.at < others[-1].at
        rounds = sum(map(bool, each.numbers))
        is_sum = at_an_end and adds_up(each, others, 0.99)
        spoils = at_an_end and _passes(case, others) and not _passes(case, [each, *others])
        has_no_total = bool(totals and not totals[each.at] and all(totals[o.at] for o in others))
        is_idle = len(each.values) == 1 and len(each.filled) > 1
        is_proven = (
            (is_sum and rounds >= _SURELY_SUMS and each.at > others[-1].at and len(others) > 2)
            or (spoils and (rounds > 1 or is_sum))
            or (not each.heading and (is_sum or is_idle))
        )
        has_cause = (
            (is_sum and rounds > 1)
            or spoils
            or has_no_total
            or each.says(words.PERHAPS_ASIDE)
            or _is_mechanical(each, others)
            or _is_far_larger(each, others)
            or (at_an_end and _is_out_of_place(each, others, case.likely_game))
        )
        if is_proven or has_cause or not each.heading:
            each.role = case.judge(
                _("“{name}” may hold something other than scores. Is it a player?").format(
                    name=each.key
                )
                if each.heading
                else _("The scores that begin with {score} have no name beside them.").format(
                    score=each.filled[0][:40]
                ),
                [
                    as_role(each.key, ColumnRole.PLAYER) if each.heading else None,
                    as_role(each.key, ColumnRole.LEFT_OUT, backed(is_proven, Evidence.TOTALS),
                            asks=not is_proven, plain=False),
                ],
            )  # fmt: skip
    if len([each for each in columns if _scores(each)]) < MIN_PLAYERS:
        # Then the words in a column are wrong scores, and are named as such.
        for each in having(columns, ColumnRole.LEFT_OUT, ColumnRole.ROUND):
            is_named = kind_of(each.heading) is Kind.TEXT and not each.says(words.ASIDE)
            if is_named and each.content is Filling.WORDS and not each.chosen:
                each.role = ColumnRole.PLAYER


def _is_far_larger(each: TableColumn, others: Sequence[TableColumn]) -> bool:
    largest = max((abs(n) for other in others for n in other.counted), default=0)
    return min(map(abs, each.counted), default=0) > 5 * max(largest, 10)


def _is_out_of_place(each: TableColumn, others: Sequence[TableColumn], game: Game) -> bool:
    """Whether the game allows the others' numbers only without its own."""

    def allowed(players: Sequence[TableColumn]) -> Iterator[bool]:
        rows = zip(*(player.numbers[:20] for player in players), strict=False)
        return (not any(doubts_about(game, row)) for row in rows)

    return len(each.filled) > 1 and not most(allowed([each, *others])) and all(allowed(others))


def _scores(each: TableColumn) -> bool:
    return each.role in (ColumnRole.PLAYER, ColumnRole.SCORE) or is_field(each.role)


def _is_mechanical(each: TableColumn, others: Sequence[TableColumn]) -> bool:
    """Always the same, or counting, or the lead of one of two. A player may well always score 0."""
    numbers = each.counted
    if not any(numbers):
        return words.is_numbered(each.heading, words.NAME)
    if len(numbers) < 3 or len(numbers) < len(each.filled):
        return any(kind_of(cell) is Kind.SCORE and "." in cell.rstrip("0.") for cell in each.filled)
    steps = {after - before for before, after in pairwise(numbers)}
    leads = (
        abs((a or 0) - (b or 0)) for a, b in zip(*(o.numbers for o in others[:2]), strict=False)
    )
    is_lead = len(others) == 2 and each.at > others[-1].at and list(map(abs, numbers)) == [*leads]
    is_first = each.at < others[0].at
    counts = steps in ({1}, {-1}) or (is_first and steps <= {0, 1, -1} and len(numbers) > 3)
    return is_lead or steps == {0} or (counts and (is_first or len(numbers) > 3))
