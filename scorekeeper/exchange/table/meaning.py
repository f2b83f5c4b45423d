"""What the boxes hold, and what an empty one means. Totals and the game's checks are evidence."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from scorekeeper.exchange.table import words
from scorekeeper.exchange.table.boxes import SortedLines, in_round
from scorekeeper.exchange.table.cells import Kind, kind_of, whole_number
from scorekeeper.exchange.table.judge import Case, Evidence, Way, backed, doubts_about, most
from scorekeeper.exchange.table.layout import Blank, ColumnRole, Holds, holding
from scorekeeper.exchange.table.lines import MarkedTable
from scorekeeper.games.templates import ONE_SCORER, has_a_sum
from scorekeeper.i18n import _

Numbers = Sequence[int | None]

USUAL_COUNTDOWN = 66
# So many matches are evidence enough for all of a table.
_SAMPLE = 20


class Meaning(NamedTuple):
    """With a `start`, points may count down from there although the boxes do not."""

    holds: Holds = Holds.POINTS
    start: int = 0


class Sums:
    """The numbers of one match, and what its game makes of them under each meaning."""

    def __init__(self, lines: SortedLines) -> None:
        self.lines, self.game = lines, lines.game
        self.rows = [line.numbers for line in lines.rounds]
        self.columns = [[n for n in e if n is not None] for e in zip(*self.rows, strict=True)]

    def allows(self, rows: Sequence[Numbers]) -> bool:
        return not any(any(doubts_about(self.game, row)) for row in rows)

    def points(self, meaning: Meaning) -> list[Numbers]:
        """The rounds that lead to the rows. One in which nothing moves is still among them."""
        if meaning.holds is Holds.POINTS:
            return list(self.rows)
        is_down = meaning.holds is Holds.COUNTDOWN
        seats, catch_ups = range(len(self.lines.names)), self.lines.catch_ups()
        so_far = [self.lines.starts.get(seat, meaning.start if is_down else 0) for seat in seats]
        steps: list[Numbers] = []
        for played, row in enumerate(self.rows):
            for seat, given in catch_ups.items():
                gained = sum(each.points for each in given if each.after == played)
                so_far[seat] += -gained if is_down else gained
            moves = list(zip(row, so_far, strict=True))
            steps.append(
                [None if n is None else was - n if is_down else n - was for n, was in moves]
            )
            so_far = [was if n is None else n for n, was in moves]
        return steps

    def fits(self, meaning: Meaning) -> bool:
        return self.allows([row for row in self.points(meaning) if any(row)])

    def written_totals(self) -> Numbers:
        last = [line for above, line in self.lines.totals if above in (0, len(self.rows))]
        return last[-1].numbers if last else []

    def adds_up(self) -> bool:
        """Whether a row of totals is the sum of the boxes."""
        sums = [self.lines.starts.get(seat, 0) + sum(e) for seat, e in enumerate(self.columns)]
        written = self.written_totals()
        return any(written) and [n or 0 for n in written] == sums

    def ends_early(self) -> bool:
        """Whether the match goes on past its end if the boxes are points, but not if totals."""
        limit = self.game.end.ends_at
        summed = max((n for each in self.columns for n in accumulate(each[:-1])), default=0)
        highest = max((n for each in self.columns for n in each[:-1]), default=0)
        return limit is not None and highest < limit <= summed

    def common_start(self) -> int | None:
        """The number on which everyone begins, in a row of its own."""
        first = list(self.lines.starts.values()) or (self.rows[0] if len(self.rows) > 1 else [])
        return first[0] if len(first) == len(self.lines.names) and len(set(first)) == 1 else None


def judge_meaning(table: MarkedTable, matches: Sequence[Sums], case: Case) -> Meaning:
    options = case.options
    if options.count_down is not None:
        return Meaning(Holds.COUNTDOWN, options.count_down)
    if options.running_totals:
        return Meaning(Holds.TOTALS)
    matches = [each for each in matches if any(each.columns)][:_SAMPLE]
    if not matches or table.having(ColumnRole.RUNNING):
        return Meaning()
    first = matches[0]
    begins_at_66 = first.game.bull_heads and first.lines.starts
    points = Meaning(start=USUAL_COUNTDOWN if begins_at_66 and first.common_start() == 66 else 0)
    if options.running_totals is False or any(each.adds_up() for each in matches):
        return points
    moves = [b - a for each in matches for column in each.columns for a, b in pairwise(column)]
    rises, falls = sum(move > 0 for move in moves), sum(move < 0 for move in moves)
    doubts = [
        doubt for each in matches for row in each.rows for doubt in doubts_about(each.game, row)
    ]
    other = None if rises else _counting_down(matches, falls, doubts)
    other = other or _running_totals(table, matches, rises, falls, doubts, case)
    if not other:
        return points
    question = (
        _("The boxes look like running totals. What do they hold?")
        if other.value.holds is Holds.TOTALS
        else _("The numbers seem to count down. What do the boxes hold?")
    )
    is_plain = not any(doubts) and not (doubts and other.value.holds is Holds.TOTALS)
    return case.judge(question, [Way(points, holding(Holds.POINTS), plain=is_plain), other])


def _counting_down(matches: Sequence[Sums], falls: int, doubts: list[bool]) -> Way[Meaning] | None:
    first, game = matches[0], matches[0].game
    highest = max(n for each in matches for column in each.columns for n in column)
    written, usual = first.common_start(), USUAL_COUNTDOWN if game.bull_heads else game.end.limit
    start = next((each for each in (written, usual) if each and each >= highest), None)
    if start is None:
        return None
    meaning = Meaning(Holds.COUNTDOWN, start)
    fits = all(each.fits(meaning) for each in matches)
    is_written = start == written and (start == usual or bool(first.lines.starts or doubts))
    is_sure = is_written and game.bull_heads and (fits or bool(doubts))
    has_cause = is_written or (falls > 1 and bool(doubts) and fits) or (falls > 5 and fits)
    way = Way(meaning, holding(Holds.COUNTDOWN, start), backed(is_sure, Evidence.CHECKS))
    return way if has_cause or (falls > 5 and any(doubts)) else None


def _running_totals(
    table: MarkedTable,
    matches: Sequence[Sums],
    rises: int,
    falls: int,
    doubts: list[bool],
    case: Case,
) -> Way[Meaning] | None:
    """Boxes that keep rising are a cause to ask. Only totals, headings and checks settle it."""
    game, meaning = matches[0].game, Meaning(Holds.TOTALS)
    matches = [each for each in matches if len(each.rows) > 1]
    if not matches:
        return None
    if all(any(each.rows[-1]) and each.written_totals() == each.rows[-1] for each in matches):
        return Way(meaning, holding(Holds.TOTALS), Evidence.TOTALS)
    fits = most(each.fits(meaning) for each in matches)
    may_fall = game.negatives or (case.game is None and any(doubts))
    is_steady = (
        (not falls and rises > 1)
        or (may_fall and rises + falls >= 8 and rises > 3 * falls)
        or (may_fall and rises > 2 * falls and most(each.ends_early() for each in matches))
        or (may_fall and case.options.wary and rises > falls)
    )
    is_checked = bool(doubts) and fits and (has_a_sum(game) or (rises > 0 and not falls))
    if not (is_steady or is_checked) or (has_a_sum(game) and not doubts):
        return None
    is_headed = all(each.mentions(words.TOTAL) for each in table.scores)
    evidence = max(
        backed(is_headed, Evidence.HEADINGS),
        backed(is_checked and has_a_sum(game), Evidence.CHECKS),
    )
    return Way(meaning, holding(Holds.TOTALS), evidence)


def judge_blanks(matches: Sequence[Sums], case: Case) -> Blank | None:
    """An empty box is zero where totals or the game's checks prove it."""
    blank = case.options.blank
    for each in () if blank else matches:
        for number, line in enumerate(each.lines.rounds, 1):
            empty = [at for at, box in enumerate(line.boxes) if not box.is_filled]
            if not empty or (each.game.main.has_taker and any(box.fields for box in line.boxes)):
                continue
            text = _("The box of {name} is empty. What does an empty box mean?")
            is_proven = backed(_blanks_are_zero(each), Evidence.TOTALS)
            ways: list[Way[Blank]] = [
                Way("zero", {"blank": "zero"}, is_proven, asks=not is_proven, plain=False),
                Way("absent", {"blank": "absent"}),
            ]
            question = in_round(number, text.format(name=each.lines.names[empty[0]][:40]))
            blank = case.judge(question, ways, row=line.row)
            break
    return blank


def _blanks_are_zero(match: Sums) -> bool:
    gaps = [line for line in match.lines.rounds if not all(box.is_filled for box in line.boxes)]
    boxes = [box for line in gaps for box in line.boxes]
    if not all(line.is_played for line in gaps):
        return False
    # A word in a box is the fault to name.
    if match.adds_up() or any(box.text and kind_of(box.text) is not Kind.SCORE for box in boxes):
        return True
    if all(whole_number(box.running) is not None for box in boxes if not box.is_filled):
        return True
    one_scorer = any(check.must == ONE_SCORER.must for check in match.game.main.checks)
    zeroed = [[n or 0 for n in line.numbers] for line in gaps]
    return (has_a_sum(match.game) or one_scorer) and match.allows(zeroed)
