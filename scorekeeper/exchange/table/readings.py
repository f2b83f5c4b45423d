"""The readings of a file: what it gives under each set of answers that the judge leaves open."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import chain
from typing import Any, NamedTuple

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.progress import tell_progress
from scorekeeper.exchange.table.book import Book
from scorekeeper.exchange.table.judge import Unclear, Way
from scorekeeper.exchange.table.layout import Refused, TableOptions
from scorekeeper.games.definition import Game
from scorekeeper.i18n import _, format_date, join_names, ngettext, signed
from scorekeeper.match.summary import summarise

_MOST_READINGS = 48
_FEWEST_READINGS = 6
# All the readings of a large file together look at about so many rows.
_ROWS_LOOKED_AT = 6_000
_TRIES_PER_READING = 4
_NAMED = 3


class Answer(NamedTuple):
    """A way that was taken, what it answers, and the options once it is given."""

    question: str
    way: Way[Any]
    options: TableOptions


class Reading(NamedTuple):
    book: Book
    answers: tuple[Answer, ...]

    @property
    def game(self) -> Game:
        return self.book.options.game or self.book.records[0].game


class Undecided(Refused):
    """Nothing is stored until one of the `readings` is chosen that these `options` leave.

    The first is the `likeliest`, if that may serve where nothing is stored. There are `more` where
    they are too many to try them all. `cause` is why a still likelier one was refused.
    """

    def __init__(
        self, cause: str, doubt: Unclear, options: TableOptions, readings: Sequence[Reading]
    ) -> None:
        questions = [each.question for each in readings[0].answers[:_NAMED]]
        super().__init__(" ".join([cause, *questions]).strip(), doubt.view, doubt.line)
        self.cause, self.options, self.readings, self.more = cause, options, readings, False
        self.likeliest: Reading | None = None


def only_reading(read: Callable[[TableOptions], Book], options: TableOptions, rows: int) -> Book:
    """Raises Undecided if several readings differ, or if the one that is left has to be asked."""
    try:
        return read(options)
    except Unclear as unclear:
        doubt = unclear
    most = max(_FEWEST_READINGS, min(_MOST_READINGS, _ROWS_LOOKED_AT // max(1, rows)))
    # Those that depart least from the likeliest ways come first.
    waiting: list[tuple[int, tuple[int, ...], tuple[Answer, ...]]] = []
    found: dict[object, tuple[tuple[int, ...], Reading]] = {}
    refusal: ScorekeeperError | None = None

    def follow(unclear: Unclear, path: tuple[int, ...], given: tuple[Answer, ...]) -> None:
        so_far = given[-1].options if given else options
        for at, way in enumerate(unclear.ways):
            answer = Answer(str(unclear), way, so_far.changed(**way.says))
            heappush(waiting, (sum(map(bool, (*path, at))), (*path, at), (*given, answer)))

    follow(doubt, (), ())
    tries, ends = 0, 0
    while waiting and ends < most and tries < _TRIES_PER_READING * most:
        departures, path, given = heappop(waiting)
        tries += 1
        tell_progress(ends, most)
        try:
            book = read(given[-1].options)
        except Unclear as unclear:
            if all(str(unclear) != each.question for each in given):
                follow(unclear, path, given)
        except ScorekeeperError as error:
            refusal = refusal if departures else error
        else:
            found.setdefault(_result(book), (path, Reading(book, given)))
            ends += 1
    if not found:
        raise refusal or Refused(str(doubt), doubt.view, doubt.line)
    readings = [reading for _path, reading in sorted(found.values(), key=lambda each: each[0])]
    first = readings[0]
    if not (readings[1:] or refusal or waiting or any(each.way.asks for each in first.answers)):
        return first.book
    undecided = Undecided(str(refusal or ""), doubt, options, readings)
    undecided.more = bool(waiting)
    if not refusal and all(each.way.plain for each in first.answers):
        undecided.likeliest = first
    raise undecided


def choice_of(books: Sequence[Book], question: str, options: TableOptions) -> Undecided:
    """Asks for one of these readings, whatever the table itself says."""
    readings = [
        Reading(book, (Answer(question, Way(at, {"reading": at}, asks=True), book.options),))
        for at, book in enumerate(books)
    ]
    doubt = Unclear(question, [], books[0].views[0])
    return Undecided("", doubt, replace(options, game=books[0].options.game), readings)


def next_question(undecided: Undecided) -> tuple[str, list[tuple[TableOptions, list[Reading]]]]:
    """One question, and for each answer its options and the readings that it leaves.

    The game is asked first, and then the first thing in which the readings differ.
    """
    readings = undecided.readings
    of_game = [e.question for one in readings for e in one.answers if "game" in e.way.says]
    groups: dict[object, list[Reading]] = {}
    if of_game:
        for one in readings:
            groups.setdefault(one.game.id, []).append(one)
        options = (replace(undecided.options, game=left[0].game) for left in groups.values())
        return of_game[0], list(zip(options, groups.values(), strict=True))
    steps = list(zip(*(one.answers for one in readings), strict=False))
    differ = (at for at, step in enumerate(steps) if any(e.way != step[0].way for e in step))
    asks = (at for at, step in enumerate(steps) if step[0].way.asks)
    at = next(chain(differ, asks), 0)
    for one in readings:
        groups.setdefault(repr(one.answers[at].way.says), []).append(one)
    # An answer that leaves one reading settles all the rest with it.
    return steps[at][0].question, [
        (left[0].answers[at].options if left[1:] or undecided.more else left[0].book.options, left)
        for left in groups.values()
    ]


def _result(book: Book) -> object:
    """Equal for two readings that would store the same."""
    return tuple(
        (record.id, record.game.id, record.date, tuple(seat.rank for seat in record.seats))
        for record in book.records
    )


def what_it_gives(book: Book) -> tuple[str, str]:
    """Such as "3 matches, won by Ada, Ben, Ada", and then the first of them in figures."""
    count, some = len(book.records), [summarise(each) for each in book.records[:_NAMED]]
    best = [join_names([side.name for side in each.sides if side.rank == 1]) for each in some]
    names = ", ".join(best) + ", …" * (count > _NAMED)
    if all(each.finished for each in some):
        text = ngettext("{n} match, won by {names}", "{n} matches, won by {names}", count)
    else:
        text = ngettext("{n} match, led by {names}", "{n} matches, led by {names}", count)
    first = some[0]
    totals = ", ".join(f"{side.name} {signed(side.total or 0)}" for side in first.sides)
    rounds = first.rounds and ngettext("{n} round", "{n} rounds", first.rounds)
    figures = [
        totals,
        rounds and rounds.format(n=first.rounds),
        first.date and format_date(first.date),
    ]
    detail = " · ".join(each for each in figures if each)
    return text.format(n=count, names=names), (
        _("The first: {match}").format(match=detail) if count > 1 else detail
    )
