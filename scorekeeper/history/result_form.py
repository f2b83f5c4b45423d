"""Logging a result, or editing one: who played, and who won, their places or their scores."""

from copy import deepcopy
from dataclasses import dataclass, field, fields, replace
from datetime import date, datetime
from typing import Literal

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import distinct_name, name_key, tidy
from scorekeeper.games.definition import Game
from scorekeeper.history.documents import check_note
from scorekeeper.history.lineup import Lineup
from scorekeeper.i18n import _, format_total
from scorekeeper.match.logged import as_listed, logged_match, logged_of, with_result
from scorekeeper.match.seating import check_sides
from scorekeeper.match.setup import PlaySetup, with_setup
from scorekeeper.match.summary import summarise
from scorekeeper.match.teams import people_of, team_name
from scorekeeper.match.typed_totals import MAX_TOTAL, add_up
from scorekeeper.match.values import Logged, Match, Member, SheetRow
from scorekeeper.ranking.night_times import night_time, stored_date

Kind = Literal["winner", "places", "scores", "together"]
Names = tuple[str, ...]
"""A player, or the members of a team."""

MAX_MINUTES = 99999


def kind_of(result: Match) -> Kind:
    """The way of logging that holds the most of this result."""
    people = people_of(result)
    if result.logged and result.logged.cooperative:
        return "together"
    if any(person.total is not None for person in people):
        return "scores"
    return "places" if any((person.rank or 0) > 1 for person in people) else "winner"


def is_logged_again(match: Match) -> bool:
    """Whether a rematch is logged too, as this one had no scores or nobody to play against."""
    return match.logged is not None and (kind_of(match) != "scores" or len(match.seats) < 2)


@dataclass
class Entered:
    """What has been entered. It is kept by person, so it outlasts a change of teams or of kind.

    `won` is for a table that played together or alone, and None until that is said. `day` is
    empty for a play that has just ended.
    """

    highest_wins: bool
    kind: Kind = "winner"
    won: bool | None = None
    day: str = ""
    place: str = ""
    note: str = ""
    minutes: str = ""
    ignored: bool = False
    variant: str = ""
    expansions: tuple[str, ...] = ()
    roles: dict[str, str] = field(default_factory=dict)
    ticked: set[str] = field(default_factory=set)
    # With scores: those who won whatever the scores say.
    crowned: set[str] = field(default_factory=set)
    # A cup that only broke a tie goes when its holder no longer has the best score.
    broke_tie: bool = False
    turns: dict[str, int] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class KeptResult:
    """A form as it is stored until it is saved. It was last typed in on the day `typed_on`."""

    game: Game
    names: tuple[str, ...]
    sides: tuple[tuple[str, ...], ...]
    entered: Entered
    typed_on: str


class ResultForm(Entered):
    """What has been entered for the people of a line-up, and the result that it makes."""

    def __init__(self, lineup: Lineup) -> None:
        super().__init__(lineup.game.highest_wins)
        self.lineup = lineup
        self.original: Match | None = None
        self._stored: dict[str, Member] = {}
        self._untouched: object = None

    def kept(self, today: date) -> KeptResult:
        entered = Entered(**{each.name: deepcopy(vars(self)[each.name]) for each in fields(self)})
        lineup = self.lineup
        names, sides = tuple(lineup.names), tuple(lineup.sides)
        return KeptResult(lineup.game, names, sides, entered, today.isoformat())

    def take_up(self, kept: KeptResult, today: date) -> None:
        """A new result that is finished on a later day keeps the day on which it was begun."""
        self.lineup.choose_game(kept.game)
        self.lineup.seat_sides(kept.sides)
        self.lineup.names = [name for name in kept.names if name in self.lineup.names]
        vars(self).update(vars(kept.entered))
        if not (self.day or self.original) and kept.typed_on != today.isoformat():
            self.day = kept.typed_on

    def edit(self, result: Match) -> None:
        """Fill the form from a stored result."""
        self.original = result
        self.lineup.choose_game(result.game)
        logged, people = logged_of(result), as_listed(result)
        taken = {name_key(person.name) for person in people if not person.anonymous}
        for person in people:
            name = distinct_name(person.name, taken) if person.anonymous else person.name
            taken.add(name_key(name))
            self._stored[name] = person
        shown = with_result(result, [replace(p, name=n) for n, p in self._stored.items()], logged)
        self.lineup.seat_sides([[each.name for each in seat.people] for seat in shown.seats])
        self.lineup.names = list(self._stored)
        self.kind, self.highest_wins = kind_of(result), logged.highest_wins
        self.day, self.place, self.note = night_time(result.date).night, result.place, result.note
        self.minutes, self.ignored = str(result.minutes or ""), result.ignored
        self.variant, self.expansions = result.variant, result.expansions
        self.roles = {name: person.role for name, person in self._stored.items()}
        for line in summarise(shown).lines:
            if line.total is not None:
                self.keys[line.name] = _as_typed(line.total)
            if line.rank:
                self.turns[line.name] = line.rank
        self.ticked = {name for name, person in self._stored.items() if person.winner}
        if self.keys and self.ticked != {name for side in self._best() for name in side}:
            self._crown(set(self.ticked))
        if self.as_one and (self.ticked or logged.cooperative):
            self.won = bool(self.ticked)
        self._untouched = self._outcome()

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been entered beside the game and the people."""
        entered = (self.ticked, self.turns, *self.keys.values(), self.note, self.minutes)
        entered += (self.variant, *self.expansions, *self.roles.values())
        return not any(entered) and self.won is None and not self.day

    @property
    def as_one(self) -> bool:
        """Whether everybody played against the game, or somebody alone."""
        return self.kind == "together" or len(self.lineup.sides) == 1

    @property
    def sides(self) -> list[Names]:
        return [tuple(self.lineup.names)] if self.as_one else self.lineup.sides

    def typed(self, side: Names) -> str:
        return next(filter(None, map(self.keys.get, side)), "")

    def type(self, side: Names, typed: str) -> None:
        self.keys |= dict.fromkeys(side, typed)

    def total(self, side: Names) -> float | None:
        """None for a blank, and for what is no number yet."""
        typed = self.typed(side).replace(",", ".")
        # Our keypad has no thousands mark, so three decimals are three decimals.
        return add_up("+".join(f"{t}0000" if "." in t[:-1] else t for t in typed.split("+")))

    def _best(self) -> list[Names]:
        totals = {side: total for side in self.sides if (total := self.total(side)) is not None}
        best = (max if self.highest_wins else min)(totals.values(), default=None)
        return [side for side, total in totals.items() if total == best]

    def _marked(self, names: set[str]) -> list[Names]:
        return [side for side in self.sides if names.intersection(side)]

    @property
    def winners(self) -> list[Names]:
        if self.as_one:
            return self.sides if self.won else []
        if self.kind == "places":
            return [side for side in self.sides if self.rank(side) == 1]
        if self.kind == "scores":
            return self._cup_holders() or self._best()
        return self._marked(self.ticked)

    def toggle_winner(self, side: Names) -> None:
        """With scores, this overrules them: for a tie-break, or a win by another condition."""
        if self.kind != "scores":
            self.ticked = self._toggled(self.ticked, side)
        else:
            self._crown(
                self._toggled({name for each in self._cup_holders() for name in each}, side)
            )

    def _crown(self, names: set[str]) -> None:
        best = self._best()
        self.crowned = names
        self.broke_tie = len(best) > 1 and all(side in best for side in self._marked(names))

    def _cup_holders(self) -> list[Names]:
        best = self._best()
        return [side for side in self._marked(self.crowned) if side in best or not self.broke_tie]

    @staticmethod
    def _toggled(names: set[str], side: Names) -> set[str]:
        return names.difference(side) if names.intersection(side) else names.union(side)

    def _turn(self, side: Names) -> int | None:
        return next(filter(None, map(self.turns.get, side)), None)

    def rank(self, side: Names) -> int | None:
        """Equal places share a rank: 1, 1, 3."""
        if (own := self._turn(side)) is None:
            return None
        return 1 + sum(turn < own for turn in map(self._turn, self.sides) if turn)

    def toggle_place(self, side: Names, tied: bool = False) -> None:
        """Give the next place, or if `tied` the last one given. A second tap takes it back."""
        if self._turn(side):
            self.turns = {name: at for name, at in self.turns.items() if name not in side}
        else:
            last = max(filter(None, map(self._turn, self.sides)), default=0)
            self.turns |= dict.fromkeys(side, max(1, last + (not tied)))

    def _outcome(self) -> object:
        sides = [(side, self.typed(side), self.rank(side)) for side in self.sides]
        return self.kind, self.highest_wins, self.won, sides, self.winners

    def _checked_total(self, side: Names) -> float | None:
        if not (self.as_one or self.kind == "scores"):
            return None
        if (total := self.total(side)) is None and self.typed(side):
            message = _("{name} cannot score {points}: it must be a number up to {most}.")
            raise ScorekeeperError(
                message.format(name=team_name(side), points=self.typed(side), most=MAX_TOTAL)
            )
        return total

    def _people(self) -> list[Member]:
        if not self.lineup.names:
            raise ScorekeeperError(_("Add those who played."))
        if not self.as_one:
            check_sides(self.lineup.game, list(map(len, self.sides)))
        totals, winners = list(map(self._checked_total, self.sides)), self.winners
        if not self.as_one and not winners:
            missing = _("Enter a score.") if self.kind == "scores" else _("Tap who won.")
            raise ScorekeeperError(missing)
        if self.as_one and self.won is None and (len(self.lineup.names) > 1 or totals == [None]):
            raise ScorekeeperError(_("Say whether the game was won or lost."))
        ranked = self.kind == "places" and not self.as_one
        # Those who were given no place share the last.
        last = 1 + sum(self.rank(side) is not None for side in self.sides)
        people = {
            name: replace(
                self._stored.get(name, Member(name)),
                total=total,
                winner=side in winners,
                rank=(self.rank(side) or last) if ranked else None,
            )
            for side, total in zip(self.sides, totals, strict=True)
            for name in side
        }
        return [people[name] for name in self.lineup.names]

    def _teams(self) -> tuple[int, ...]:
        sides = enumerate([] if self.as_one else self.sides, 1)
        teams = {name: team for team, side in sides if len(side) > 1 for name in side}
        return tuple(teams.get(name, 0) for name in self.lineup.names)

    def _sheet(self, rows: tuple[SheetRow, ...]) -> tuple[SheetRow, ...]:
        """An imported scoresheet, whose columns follow their players."""
        columns = [dict(zip(self._stored, row.scores, strict=True)) for row in rows]
        return tuple(
            replace(row, scores=tuple(scores.get(name, "") for name in self.lineup.names))
            for row, scores in zip(rows, columns, strict=True)
        )

    def length(self) -> int:
        """Raises ScorekeeperError unless the minutes are blank or a whole number."""
        typed = self.minutes.strip() or "0"
        if not typed.isdecimal() or len(typed) > len(str(MAX_MINUTES)):
            message = _("The length must be a whole number of minutes up to {most}, not “{text}”.")
            raise ScorekeeperError(message.format(most=MAX_MINUTES, text=typed[:20]))
        return int(typed)

    def _date(self, now: datetime) -> str | None:
        if self.original is not None:
            # The time of day stays, since it orders the plays of one evening.
            before = self.original.date
            return stored_date(night_time(before)._replace(night=self.day), before)
        if self.day and date.fromisoformat(self.day) != now.date():
            return self.day
        return now.isoformat(timespec="seconds")

    def result(self, now: datetime) -> Match:
        """Raises ScorekeeperError, naming what is missing or wrong."""
        check_note(self.place, self.note)
        result = self.original or logged_match(self.lineup.game, ())
        # An import can hold more than this form shows, such as a score for each teammate.
        if self._outcome() != self._untouched:
            logged = Logged(
                self.highest_wins,
                cooperative=self.as_one and self.won is not None,
                sheet=self._sheet(logged_of(result).sheet),
                teams=self._teams(),
            )
            result = with_result(result, self._people(), logged)
        listed = zip(as_listed(result), self.lineup.names, strict=True)
        people = [replace(person, role=self.roles.get(name, "")) for person, name in listed]
        result = with_result(result, people, logged_of(result))
        setup = PlaySetup.of(result)._replace(variant=self.variant, expansions=self.expansions)
        return replace(
            with_setup(result, setup),
            game=self.lineup.game,
            date=self._date(now),
            place=tidy(self.place),
            note=self.note.strip(),
            minutes=self.length(),
            ignored=self.ignored,
        )


def _as_typed(total: float) -> str:
    return format_total(total).replace(",", ".")
