"""A match boiled down to what lists, searches and statistics need."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.i18n import _
from scorekeeper.match.outcome import end_reason, ranks
from scorekeeper.match.points import open_sheet
from scorekeeper.match.teams import Person, group_teams, team_name
from scorekeeper.match.values import Logged, Match
from scorekeeper.match.wording import announce_winners


class Line(NamedTuple):
    """One person's or one seat's part in a play.

    `taken` and `worst` cover the `rounds` played, without `start` and `catch_up`. Teammates have
    the same `team` number, and 0 is no team.
    """

    player: str
    name: str
    total: float | None
    rank: int | None
    winner: bool
    left: bool = False
    start: int = 0
    rounds: int = 0
    taken: int = 0
    worst: int | None = None
    zeros: int = 0
    catch_up: int = 0
    team: int = 0
    role: str = ""


class Summary(NamedTuple):
    """A match in a list. A logged one has no `rounds`.

    `lines` has a line per person, best first, and teammates each have their team's figures.
    """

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
    minutes: int
    cooperative: bool
    bgg_id: int
    variant: str
    # A name to a line: the index holds flat values, and then the `lines`.
    expansion_lines: str
    lines: tuple[Line, ...]

    @property
    def expansions(self) -> list[str]:
        return self.expansion_lines.splitlines()

    @property
    def teams(self) -> list[list[Line]]:
        """The lines by side, best first. Someone who played alone is a side of one."""
        sides = group_teams(line.team for line in self.lines)
        return [[self.lines[at] for at in side] for side in sides]

    @property
    def sides(self) -> tuple[Line, ...]:
        """A line per player or team, for showing. A team's has its name and no `player`."""
        if not any(line.team for line in self.lines):
            return self.lines
        return tuple([_side(team) for team in self.teams])

    @property
    def winners(self) -> list[str]:
        """People, not teams."""
        return [line.name for line in self.lines if line.winner]

    @property
    def lost(self) -> bool:
        """Whether the game beat a table that played together."""
        return self.cooperative and self.finished and bool(self.lines) and not self.winners

    def team_of(self, line: Line) -> str | None:
        """The name of this person's team, if they had one."""
        mates = [each.name for each in self.lines if line.team and each.team == line.team]
        return team_name(mates) or None

    @property
    def order(self) -> tuple[str, str, str]:
        """Sorts oldest first; an undated entry counts from when it was added."""
        # To the second, as a date is, or it would pass a match begun later in that second.
        return self.date or self.added[:19], self.added, self.id


def announce_result(summary: Summary) -> str:
    """Who won a finished play: "Ann wins", "Ann & Cy win" or "Won together"."""
    winners = [side for side in summary.sides if side.winner]
    if summary.lost:
        return _("Lost together") if len(summary.lines) > 1 else _("Lost")
    if summary.cooperative and len(summary.winners) == len(summary.lines) > 1:
        return _("Won together")
    if not winners and len(summary.lines) == 1:
        return _("{name} played alone").format(name=summary.lines[0].name)
    if not winners:
        return _("No winner recorded")
    return announce_winners([side.name for side in winners], team=bool(winners[0].team))


def _shared_total(team: Sequence[Line | Person]) -> float | None:
    """Teammates repeat one score. Where a log gives each their own, the team has none."""
    totals = {each.total for each in team} - {None}
    return totals.pop() if len(totals) == 1 else None


def _side(team: list[Line]) -> Line:
    if len(team) == 1:
        return team[0]
    name = team_name(line.name for line in team)
    role = team_name(dict.fromkeys(line.role for line in team if line.role))
    return team[0]._replace(player="", name=name, total=_shared_total(team), role=role)


def summarise(record: Match) -> Summary:
    game, logged = record.game, record.logged
    lines = _logged_lines(record, logged) if logged else _people_lines(record)
    highest_wins = logged.highest_wins if logged else game.highest_wins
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
        finished=logged.finished if logged else lines[0].winner,
        ignored=record.ignored,
        rounds=None if logged else len(record.rounds),
        bull_heads=game.bull_heads and highest_wins == game.highest_wins,
        minutes=record.minutes,
        cooperative=logged is not None and logged.cooperative,
        bgg_id=game.bgg_id,
        lines=lines,
        variant=record.variant,
        expansion_lines="\n".join(record.expansions),
    )


def match_lines(match: Match) -> dict[int, Line]:
    """A line per seat, by its id, best first."""
    played: dict[int, list[int]] = {seat.id: [] for seat in match.seats}
    for scores in match.rounds:
        for seat_id, score in scores.items():
            if (points := score.points) is not None:
                played[seat_id].append(points)
    seats = {seat.id: seat for seat in match.seats}
    final = {seat.id: seat.given + sum(played[seat.id]) for seat in match.seats}
    finished = end_reason(match, final) is not None
    for seat_id, score in () if finished else open_sheet(match).items():
        final[seat_id] += score.points or 0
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
            role=seat.role,
        )
    return lines


def _people_lines(match: Match) -> tuple[Line, ...]:
    teams = {seat.id: seat.members for seat in match.seats if not seat.moved}
    lines: list[Line] = []
    for seat_id, line in match_lines(match).items():
        if seat_id not in teams:
            continue
        lines += [
            line._replace(
                player=member.player, name=member.name, team=seat_id + 1, role=member.role
            )
            for member in teams[seat_id]
        ] or [line]
    return tuple(lines)


def _logged_ranks(logged: Logged, sides: Sequence[Sequence[Person]]) -> list[int | None]:
    """Recorded winners come first whatever their scores; the rest follow their totals."""
    won = [any(person.winner for person in side) for side in sides]
    if logged.cooperative or len(sides) == 1:
        return [1 if each else None for each in won]
    sign = -1 if logged.highest_wins else 1
    keys = [
        (0, 0) if winner else None if total is None else (1, sign * total)
        for winner, total in zip(won, map(_shared_total, sides), strict=True)
    ]
    known = sorted(key for key in keys if key is not None)
    stated = [min((each.rank for each in side if each.rank), default=None) for side in sides]
    if any(len(side) > 1 for side in sides) and all(stated):
        # A log may number people and not teams: 1, 1, 3, 3 is a first and a second place.
        in_order = sorted(filter(None, stated))
        stated = [in_order.index(rank) + 1 for rank in filter(None, stated)]
    return [
        1 if winner else rank or (known.index(key) + 1 if key else None)
        for winner, rank, key in zip(won, stated, keys, strict=True)
    ]


def _logged_lines(match: Match, logged: Logged) -> tuple[Line, ...]:
    ranked = _logged_ranks(logged, [seat.people for seat in match.seats])
    lines = [
        Line(
            player=person.player,
            name=person.name,
            total=_shared_total(seat.people) if person.total is None else person.total,
            rank=rank,
            winner=person.winner and logged.finished,
            team=seat.id + 1 if seat.members else 0,
            role=person.role,
        )
        for seat, rank in zip(match.seats, ranked, strict=True)
        for person in seat.people
    ]
    return tuple(sorted(lines, key=lambda line: (line.rank is None, line.rank, not line.winner)))
