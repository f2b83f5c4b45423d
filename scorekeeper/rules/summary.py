"""A match or a result boiled down to what lists, searches and statistics need."""

from typing import NamedTuple

from scorekeeper.rules.match import Match, Record, Result
from scorekeeper.rules.standings import end_reason, ranks


class Line(NamedTuple):
    """One seat. `taken` and `worst` cover the `rounds` played, without `start` and `catch_up`."""

    player: str
    name: str
    total: int | None
    rank: int | None
    winner: bool
    left: bool = False
    start: int = 0
    rounds: int = 0
    taken: int = 0
    worst: int | None = None
    zeros: int = 0
    catch_up: int = 0


class Summary(NamedTuple):
    """A match or a result in a list. `lines` are best first; a result has no `rounds`."""

    id: str
    game: str
    game_name: str
    highest_wins: bool
    counts_down: bool
    date: str | None
    added: str
    place: str
    note: str
    finished: bool
    ignored: bool
    rounds: int | None
    bull_heads: bool
    lines: tuple[Line, ...]

    @property
    def winners(self) -> list[str]:
        return [line.name for line in self.lines if line.winner]

    @property
    def order(self) -> tuple[str, str, str]:
        """Sorts oldest first; an undated entry counts from when it was added."""
        return self.date or self.added, self.added, self.id


def summarise(record: Record) -> Summary:
    game = record.game
    if isinstance(record, Match):
        lines, rounds = tuple(match_lines(record).values()), len(record.rounds)
        finished, highest_wins, ignored = lines[0].winner, game.highest_wins, False
    else:
        finished, rounds = record.finished, None
        lines, highest_wins, ignored = _result_lines(record), record.highest_wins, record.ignored
    return Summary(
        id=record.id,
        game=game.id,
        game_name=game.name,
        highest_wins=highest_wins,
        counts_down=highest_wins != game.highest_wins,
        date=record.date,
        added=record.added,
        place=record.place,
        note=record.note,
        finished=finished,
        ignored=ignored,
        rounds=rounds,
        bull_heads=game.cards and highest_wins == game.highest_wins,
        lines=lines,
    )


def match_lines(match: Match) -> dict[int, Line]:
    """By seat id, best first."""
    played: dict[int, list[int]] = {seat.id: [] for seat in match.seats}
    for scores in match.rounds:
        for seat_id, score in scores.items():
            if (points := score.points) is not None:
                played[seat_id].append(points)
    seats = {seat.id: seat for seat in match.seats}
    final = {seat.id: seat.given + sum(played[seat.id]) for seat in match.seats}
    finished = end_reason(match, final) is not None
    worst_of = min if match.game.highest_wins else max
    lines = {}
    for seat_id, rank in ranks(match, final).items():
        seat, own, total = seats[seat_id], played[seat_id], final[seat_id]
        lines[seat_id] = Line(
            player=seat.player,
            name=seat.name,
            total=total,
            rank=rank,
            winner=finished and rank == 1,
            left=seat.left,
            start=seat.start,
            rounds=len(own),
            taken=sum(own),
            worst=worst_of(own, default=None),
            zeros=own.count(0),
            catch_up=seat.given - seat.start,
        )
    return lines


def _result_lines(result: Result) -> tuple[Line, ...]:
    """Recorded winners come first whatever their scores; the rest follow their totals."""
    sign = -1 if result.highest_wins else 1
    keys = [
        (0, 0) if seat.winner else None if seat.total is None else (1, sign * seat.total)
        for seat in result.seats
    ]
    known = sorted(key for key in keys if key is not None)
    lines = [
        Line(
            player=seat.player,
            name=seat.name,
            total=seat.total,
            rank=1 if seat.winner else seat.rank or (known.index(key) + 1 if key else None),
            winner=seat.winner and result.finished,
        )
        for seat, key in zip(result.seats, keys, strict=True)
    ]
    return tuple(sorted(lines, key=lambda line: (line.rank is None, line.rank, not line.winner)))
