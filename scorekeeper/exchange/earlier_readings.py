"""Finds how a table was read when it was imported, where no answers were remembered for it.

That is so for what an earlier release imported, or another device.
"""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import name_key
from scorekeeper.exchange.merging.plays import games_of, pairs_of
from scorekeeper.exchange.reading import Contents, from_book
from scorekeeper.exchange.table.book import Book
from scorekeeper.exchange.table.cells import any_number
from scorekeeper.exchange.table.identity import scores_of
from scorekeeper.exchange.table.layout import ColumnRole, Refused, Remarks, TableOptions, View
from scorekeeper.exchange.table.readings import Undecided, choice_of
from scorekeeper.games.catalog import DEFAULT_GAME
from scorekeeper.games.definition import Game
from scorekeeper.history.store import Store
from scorekeeper.i18n import N_, _
from scorekeeper.match.values import Match

Read = Callable[[TableOptions], Contents]

_MOST_TRIED = 12
_READ_OTHERWISE = N_(
    "This table was imported before, and read in another way then. "
    "If that was wrong, delete those matches and import it again."
)


def as_imported(store: Store, read: Read, options: TableOptions) -> Contents:
    """What `read` gives, unless the history has the table in another game or another reading.

    Raises Undecided where such a table has grown, since its new rows would be read that way too.
    """
    if options.recall == "never" or not store.summaries():
        return read(options)
    search = _Search(store, read, options)
    try:
        contents = read(options)
    except Undecided as undecided:
        return search.among(undecided)
    return search.beside(contents, contents.book) if contents.book else contents


class _Search:
    """Holds the readings of one file against the history."""

    def __init__(self, store: Store, read: Read, options: TableOptions) -> None:
        self._store, self._read, self._options = store, read, options
        # By the identity of a book, which is kept so that no other takes it.
        self._paired: dict[int, tuple[Book, dict[int, str]]] = {}

    def among(self, undecided: Undecided) -> Contents:
        """For a table that has several readings today."""
        every = [each.book for each in undecided.readings]
        books = _distinct(every)
        if found := self._whole(books):
            return found
        others = self._other_readings(every)
        if found := self._misread(every, others):
            return found
        closest = max(books, key=lambda each: len(self._begun(each)))
        if not self._options.game and (game := self._earlier_game(closest)):
            return as_imported(self._store, self._read, replace(self._options, game=game))
        self._ask_if_grown(books, others)
        raise undecided

    def beside(self, contents: Contents, book: Book) -> Contents:
        """For a table whose one reading today is this."""
        others = self._other_readings([book])
        if found := self._misread([book], others):
            return found
        if book.game_assumed and (game := self._earlier_game(book)) and game.id != DEFAULT_GAME:
            with suppress(ScorekeeperError):
                contents = self._read(replace(self._options, game=game))
        elif _has_fields(book) and (found := self._whole([book])):
            return found
        self._ask_if_grown([book], others)
        return self._dated_as_ours(contents)

    # What we have of a reading

    def _known(self, book: Book, relations: Sequence[str] = ("same",)) -> dict[int, Match]:
        """The records that we have, by their place in the book."""
        if id(book) not in self._paired:
            pairs = pairs_of(self._store, from_book(book))
            self._paired[id(book)] = book, {at: each[0].relation for at, each in pairs.items()}
        found = self._paired[id(book)][1]
        return {at: book.records[at] for at in found if found[at] in relations}

    def _begun(self, book: Book) -> set[int]:
        """The places of those that we have whole or in part. A table grows at one of its ends."""
        places = set(self._known(book, ("same", "longer")))
        return places if places & {0, len(book.records) - 1} else set()

    def _earlier_game(self, book: Book) -> Game | None:
        """The game under which we have these matches, if that is one and the same."""
        games = games_of(self._store, from_book(book))
        if len(games) != 1:
            return None
        (game,) = games.values()
        return next((each for each in self._store.games() if each.id == game.id), game)

    # The readings that it may have had

    def _books(self, options: TableOptions) -> list[Book]:
        try:
            return [book] if (book := self._read(options).book) else []
        except Undecided as undecided:
            return [each.book for each in undecided.readings[:_MOST_TRIED]]
        except ScorekeeperError:
            return []

    def _without_fields(self, book: Book) -> list[Book]:
        """Earlier releases kept no fields of a table."""
        return self._books(replace(book.options, fields=False)) if _has_fields(book) else []

    def _other_readings(self, books: Sequence[Book]) -> list[Book]:
        """Those in which other columns are the players or the score, as in a match of ours."""
        options = self._options
        if options.roles or books[0].recalled:
            return []
        # The likeliest reading of the table as it stands, and the likeliest of it turned.
        likeliest = {each.views[0].turned: each for each in books[::-1] if each.views}
        suggested = (said for each in likeliest.values() for said in _suggested(self._store, each))
        allowed = (said for said in suggested if options.finals in (None, said["finals"]))
        tried = (replace(options, recall="never", **said) for said in islice(allowed, _MOST_TRIED))
        return [book for each in tried for book in self._books(each)]

    def _dated_as_ours(self, contents: Contents) -> Contents:
        """Earlier releases left a date empty that was unclear."""
        book = contents.book
        if not (book and all(book.identities) and any(e.has_unclear_date for e in book.views)):
            return contents
        if all(each.date for each in self._store.summaries()):
            return contents
        undated = _with_records(book, list(map(_without_unclear_date, book.records)))
        if not (places := self._begun(undated)) or not (places := places - self._begun(book)):
            return contents
        records = [undated.records[at] if at in places else e for at, e in enumerate(book.records)]
        book = _with_records(book, records)
        book.remarks = replace(book.remarks, warnings=[*contents.warnings, _(_READ_OTHERWISE)])
        return replace(from_book(book), code_page=contents.code_page)

    # The reading that it had

    def _whole(self, books: Sequence[Book]) -> Contents | None:
        """The reading of which we have every match."""
        for book in (each for one in books for each in (one, *self._without_fields(one))):
            with suppress(ScorekeeperError):
                said, dated = book.options, self._dated_as_ours(from_book(book)).book
                if not dated or len(self._known(dated)) < len(dated.records):
                    continue
                game = self._earlier_game(dated) if said.wary and not self._options.game else None
                found = self._dated_as_ours(self._read(replace(said, game=game or said.game)))
                if found.book and dated is not book:
                    # Its order of day and month is only a guess, and must not be remembered.
                    found.book.mark = ()
                return found
        return None

    def _misread(self, books: Sequence[Book], others: Sequence[Book]) -> Contents | None:
        """The table as we have it, where that is one of the `others`."""
        for other in filter(self._known, others):
            # Each table of a file was guessed at by itself, so each may be of another reading.
            known = ChainMap(*map(self._known, (other, *_alike(other, books))))
            if len(known) == len(other.records):
                remarks = Remarks([_(_READ_OTHERWISE)])
                book = Book(views=other.views, remarks=remarks, options=other.options)
                return from_book(_with_records(book, [known[at] for at in sorted(known)]))
        return None

    def _ask_if_grown(self, books: Sequence[Book], others: Sequence[Book]) -> None:
        """Raises if one of today's `books` would add plays again that another reading finds."""
        tried = [*books, *others, *self._without_fields(books[0])]
        if not tried[1:] or not (most := max(len(self._begun(each)) for each in tried)):
            return

        def finds_all(book: Book) -> bool:
            found = self._begun(book)
            return len(found) == most and all(self._begun(e) <= found for e in _alike(book, tried))

        if all(map(finds_all, books)):
            return
        if not (left := _distinct(filter(finds_all, tried))):
            raise Refused(_(_READ_OTHERWISE), next(iter(books[0].views), None))
        question = _(
            "Part of this table was imported before, and read like this then. "
            "If that was wrong, delete those matches and import it again."
        )
        raise choice_of(left, question, self._options)


def _distinct(books: Iterable[Book]) -> list[Book]:
    """A table is recognised under any game, so one of those that differ only in it will do."""
    found: dict[str, Book] = {}
    for book in books:
        found.setdefault(repr([(scores_of(each), each.date) for each in book.records]), book)
    return [*found.values()][:_MOST_TRIED]


def _alike(book: Book, books: Sequence[Book]) -> list[Book]:
    """Those with as many matches, and first those of its game."""
    alike = [each for each in books if len(each.records) == len(book.records)]
    alike.sort(key=lambda each: each.records[0].game.id != book.records[0].game.id)
    return alike[:_MOST_TRIED]


def _with_records(book: Book, records: Sequence[Match]) -> Book:
    changed = replace(book, records=[], identities=[])
    changed.add([replace(each, id="") for each in records])
    return changed


def _without_unclear_date(record: Match) -> Match:
    """Dates such as 3/3/2026 and 13/3/2026 were clear."""
    month, day = (record.date[5:7], record.date[8:10]) if record.date else ("", "")
    return replace(record, date=None) if month != day and day <= "12" else record


def _has_fields(book: Book) -> bool:
    boxes = (box for each in book.records[:1] for scores in each.rounds for box in scores.values())
    return bool(book.views) and book.options.fields is None and any(box.fields for box in boxes)


def _suggested(store: Store, book: Book) -> Iterator[dict[str, Any]]:
    """The options under which the table might give a match of ours, as this book does not."""
    view, players = book.views[0], set(map(name_key, book.players))
    keys = {name_key(each.text): each.key for each in view.columns if each.text}
    dates = [each.key for each in view.columns if each.role == ColumnRole.DATE]
    named = [at for at, each in enumerate(view.columns) if each.role == ColumnRole.NAME]
    unused = {
        each.key: _totals_in(view, named[0], at)
        for at, each in enumerate(view.columns)
        if len(named) == 1 and each.role not in (ColumnRole.NAME, ColumnRole.SCORE)
    }
    games, seen = {game.id: game for game in store.games()}, list[object]()
    for summary in store.summaries():
        totals = {(name_key(line.name), line.total) for line in summary.lines}
        people, roles = {name for name, _total in totals}, dict[str, str]()
        finals = not summary.rounds
        # With fewer players, it is rather a match that has gained one since.
        differs = people - players or (people == players and finals == bool(book.records[0].rounds))
        if people <= keys.keys() and differs:
            roles = {
                key: ColumnRole.PLAYER if name in people else ColumnRole.LEFT_OUT
                for name, key in keys.items()
                if name in people or key not in dates
            }
        elif score := next((key for key, cells in unused.items() if totals <= cells), None):
            roles = {view.columns[named[0]].key: ColumnRole.NAME, score: ColumnRole.SCORE}
        said = {"game": games.get(summary.game), "finals": finals, "roles": roles}
        if roles and said not in seen:
            seen.append(said)
            yield said


def _totals_in(view: View, names: int, scores: int) -> set[tuple[str, float]]:
    """The totals that a column gives, with each row as a result or all of them as one match."""
    numbers = ((row[names], any_number(row[scores])) for row in view.rows)
    cells = [(name_key(name), number) for name, number in numbers if number is not None]
    sums: dict[str, float] = {}
    for name, number in cells:
        sums[name] = sums.get(name, 0) + number
    return {*cells, *sums.items()}
