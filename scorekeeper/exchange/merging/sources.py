"""A play as an imported record has it, and how two such records stand to each other."""

from collections import Counter
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, Literal, NamedTuple

from scorekeeper.base.names import loose_key
from scorekeeper.base.small_hours import night_at
from scorekeeper.history.migrations.origins import MATCH_FIELDS, PERSON_FIELDS
from scorekeeper.history.trail import digest
from scorekeeper.history.versions.version import SourceRecord, SourceSide
from scorekeeper.match.summary import match_lines
from scorekeeper.match.teams import people_of
from scorekeeper.match.values import Match

Scores = tuple[float | None, ...]
Relation = Literal["same", "longer", "perhaps"]

# These say how a match was scored, and are no details of it.
_OF_THE_PLAY = {"closing", "usual_end", "colour", "tokens"}


def later_details(value: Any) -> dict[str, Any]:
    """The details that a match or a person has and format 2 did not keep, such as a role."""
    known = MATCH_FIELDS if isinstance(value, Match) else PERSON_FIELDS
    names = vars(value).keys() - known - _OF_THE_PLAY
    return {name: vars(value)[name] for name in sorted(names) if vars(value)[name]}


def source_of(record: Match, source_id: str) -> SourceRecord:
    people = people_of(record)
    if record.logged:
        figures: list[tuple[Scores, bool]] = [((each.total,), each.winner) for each in people]
    else:
        lines = match_lines(record)
        figures = [
            ((seat.given, *_points(record, seat.id)), lines[seat.id].winner)
            for seat in record.seats
            for _person in seat.people
        ]
    sides = tuple(
        SourceSide("" if each.anonymous else each.name, each.player, scores, won)
        for each, (scores, won) in zip(people, figures, strict=True)
    )
    details = [record.place, record.note, *filter(None, map(later_details, (record, *people)))]
    summary = digest(ascii(details))[:6] if any(details) else ""
    return SourceRecord(
        source_id, record.game.id, record.date or "", sides, not record.logged, summary
    )


def _points(match: Match, seat_id: int) -> Iterable[int | None]:
    return (scores[seat_id].points if seat_id in scores else None for scores in match.rounds)


def same_night(one: str, other: str) -> bool:
    if not (one and other):
        return one == other
    nights = {night_at(datetime.fromisoformat(each)) for each in (one, other)}
    bare = any(each.endswith("T00:00:00") or "T" not in each for each in (one, other))
    return len(nights) == 1 or (bare and one[:10] == other[:10])


class Row(NamedTuple):
    """A person, by a key that is the same for all their names, and their scores."""

    person: str
    scores: Scores
    won: bool


class ScoreGrid:
    """A source with each name as the person that it means. `rounds` is None for final scores."""

    def __init__(self, source: SourceRecord, person: Callable[[str, str], str]) -> None:
        self.source = source
        self.rows = [Row(person(s.name, s.player), s.scores, s.won) for s in source.sides]
        longest = max((len(row.scores) for row in self.rows), default=1)
        self.rounds = longest - 1 if source.has_rounds else None
        self.finals = _sorted(
            Row(row.person, (side.total,), row.won)
            for row, side in zip(self.rows, source.sides, strict=True)
        )
        self.totals = sorted(row.scores[0] or 0 for row in self.finals)

    def after(self, rounds: int) -> list[Row]:
        """The first so many rounds, of those who played in them."""
        cut = (Row(row.person, row.scores[: rounds + 1], False) for row in self.rows)
        return _sorted(row for row in cut if any(each is not None for each in row.scores[1:]))


def _sorted(rows: Iterable[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.person, [each or 0 for each in row.scores], row.won))


def relation(theirs: ScoreGrid, ours: ScoreGrid) -> Relation | None:
    """For two records of one game and night. None means that they are two plays."""
    if theirs.rounds is None or ours.rounds is None:
        if theirs.finals == ours.finals:
            # Rounds where we have only the totals are worth the question.
            return "same" if theirs.rounds is None else "perhaps"
        alike = _nearly(theirs.finals, ours.finals, 0) or _is_first_round(theirs, ours)
        return "perhaps" if alike or _spelt_otherwise(theirs, ours) else None
    if not (common := min(theirs.rounds, ours.rounds)):
        return None
    one, other = theirs.after(common), ours.after(common)
    if one == other and theirs.rounds >= ours.rounds:
        return "same" if theirs.rounds == ours.rounds else "longer"
    alike = _nearly(one, other, 1) or _share_most_rounds(theirs, ours)
    return "perhaps" if alike or _spelt_otherwise(theirs, ours) else None


def same_totals(one: ScoreGrid, other: ScoreGrid) -> bool:
    """Whoever won by them."""
    return [row[:2] for row in one.finals] == [row[:2] for row in other.finals]


def same_table(one: ScoreGrid, other: ScoreGrid) -> bool:
    """Whether the same people sat there on the same night, whatever they scored."""
    people = [[row.person for row in each.finals] for each in (one, other)]
    return people[0] == people[1] and same_night(one.source.date, other.source.date)


def _is_first_round(theirs: ScoreGrid, ours: ScoreGrid) -> bool:
    """An earlier release took the results of one day for the rounds of one match."""
    first = [(row.person, row.scores[1:]) for row in ours.after(1)] if ours.rounds else None
    return first == [(row.person, row.scores) for row in theirs.finals]


def _share_most_rounds(one: ScoreGrid, other: ScoreGrid) -> bool:
    """A round that was forgotten, or written twice, shifts all that follow."""
    rows = [_sorted(each.rows) for each in (one, other)]
    if [row.person for row in rows[0]] != [row.person for row in rows[1]]:
        return False
    ones, others = (Counter(zip(*(row.scores[1:] for row in each), strict=False)) for each in rows)
    return 2 * (ones & others).total() > max(ones.total(), others.total())


def _spelt_otherwise(one: ScoreGrid, other: ScoreGrid) -> bool:
    """Whether the totals are equal, and all names but one begin alike, as Ann and Ann Smith do."""
    if one.totals != other.totals:
        return False
    ones, others = (
        sorted(
            (side.total, loose_key(side.name), row.person)
            for row, side in zip(each.rows, each.source.sides, strict=True)
        )
        for each in (one, other)
    )
    strangers = sum(
        person != theirs and not (a and b and (a.startswith(b) or b.startswith(a)))
        for (_total, a, person), (_same, b, theirs) in zip(ones, others, strict=True)
    )
    return strangers <= 1 < len(ones)


def _lacks_one_person(fewer: list[Row], more: list[Row]) -> bool:
    """Somebody was forgotten, or a column was taken for a player. The winner may differ then."""
    scores = [[(row.person, row.scores) for row in rows] for rows in (fewer, more)]
    scored = sum(any(each is not None for each in row.scores) for row in fewer)
    return len(more) - 1 == len(fewer) == scored > 1 and all(e in scores[1] for e in scores[0])


def _nearly(one: list[Row], other: list[Row], first: int) -> bool:
    """Whether they differ in one name, or in fewer than half of the scores from the `first` on."""
    if len(one) != len(other):
        return _lacks_one_person(*sorted((one, other), key=len))
    strangers = [
        [row for row in rows if row.person not in {each.person for each in others}]
        for rows, others in ((one, other), (other, one))
    ]
    if len(strangers[0]) == len(strangers[1]) == 1 < len(one):
        renamed = strangers[0][0]._replace(person=strangers[1][0].person)
        one = _sorted(renamed if row is strangers[0][0] else row for row in one)
    if [row.person for row in one] != [row.person for row in other]:
        return False
    pairs = [
        pair
        for mine, yours in zip(one, other, strict=True)
        for pair in zip(mine.scores[first:], yours.scores[first:], strict=False)
        if pair != (None, None)
    ]
    return 2 * sum(a != b for a, b in pairs) < len(pairs)
