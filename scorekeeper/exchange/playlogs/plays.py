"""What the two kinds of play log share: they record final scores and winners, not rounds."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace

from scorekeeper.base.names import clean_name, is_blank, name_key, tidy
from scorekeeper.base.progress import counted
from scorekeeper.exchange.dates import find_date
from scorekeeper.exchange.playlogs.games import GameFinder
from scorekeeper.exchange.playlogs.learning import SheetLearner
from scorekeeper.exchange.table.cells import whole_number
from scorekeeper.games.definition import Game
from scorekeeper.history.documents import MAX_NOTE
from scorekeeper.i18n import N_, _
from scorekeeper.match.logged import logged_of, with_result
from scorekeeper.match.setup import PlaySetup, with_setup
from scorekeeper.match.teams import Person, people_of
from scorekeeper.match.typed_totals import add_up
from scorekeeper.match.values import Match, Member, SheetRow

MAX_SHEET_ROWS = 200

_ANONYMOUS = "?"
_SHORT = 100

_UNREAD_SCORES = N_("Scores that are no number are kept as text, and do not count: {count}.")
_UNREAD_DATES = N_("Dates that cannot be read were left empty: {count}.")
_SHORTENED = N_("Notes or scoresheets that are too long were shortened: {count}.")
_SHORTENED_SETUP = N_("Variants, roles or expansions that are too long were shortened: {count}.")

STARTS, NEWCOMERS, RATINGS = N_("who started"), N_("who was new to the game"), N_("ratings")


def as_text(value: object) -> str:
    return "" if value is None else str(value).strip()


def short_text(value: object) -> str:
    return tidy(as_text(value)[:_SHORT])


def as_name(value: object) -> str:
    """A player's name, or "" if there is none."""
    name = tidy(as_text(value)[:200])
    return "" if is_blank(name) else name


def as_int(value: object) -> int:
    """0 for anything but a whole number, which a file may also hold as text."""
    return whole_number(as_text(value)) or 0


def as_flag(value: object) -> bool:
    return as_text(value).lower() in ("1", "1.0", "true", "yes")


def as_total(value: object) -> float | None:
    # JSON's 1.125 is a number, while the text "1.125" could mean 1125.
    return add_up(f"{value:.6f}" if isinstance(value, float) else as_text(value))


def team_numbers(people: Sequence[Member], marks: Sequence[Hashable]) -> tuple[int, ...]:
    """Those who share a mark, and won or lost together, are a team. An empty mark is none."""
    keys = [(mark, each.winner) if mark else None for each, mark in zip(people, marks, strict=True)]
    teams = [key for key, size in Counter(keys).items() if key and 1 < size < len(people)]
    return tuple(teams.index(key) + 1 if key in teams else 0 for key in keys)


def _shown_by_winners(people: Sequence[Member]) -> bool | None:
    """Whether the highest score won, if the scores and the winners tell."""
    totals = {person.total for person in people if person.total is not None}
    won = {person.total for person in people if person.winner}
    if len(totals) > 1 and won in ({min(totals)}, {max(totals)}):
        return won == {max(totals)}
    return None


def _usual_direction(game: Game, people: Sequence[Person]) -> bool:
    # Only a count down from 66 goes below zero.
    return game.highest_wins or (not game.negatives and any((p.total or 0) < 0 for p in people))


class PlayLog:
    """Collects the plays of one file, and counts what could not be taken over as it was."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games = GameFinder(games)
        self.doubts: Counter[str] = Counter()
        self.also_known_as: dict[str, list[str]] = {}
        self._plays: list[tuple[Match, bool | None]] = []
        # How often the file has each thing for which we have no place.
        self.unkept: Counter[str] = Counter()
        self.sheets = SheetLearner()

    @property
    def warnings(self) -> list[str]:
        return [_(message).format(count=count) for message, count in self.doubts.items()]

    @property
    def left_out(self) -> list[str]:
        return [f"{_(what)} ({count})" for what, count in self.unkept.most_common() if count]

    def date(self, value: object) -> str | None:
        text = as_text(value)[:_SHORT]
        date = find_date(text)
        if date is None and text and not text.startswith("0000"):
            self.doubts[_UNREAD_DATES] += 1
        return date

    def _cut(self, text: str, most: int) -> str:
        if len(text) > most:
            self.doubts[_SHORTENED] += 1
        return text[:most]

    def add(
        self,
        result: Match,
        people: Sequence[Member],
        scores: Sequence[object],
        highest_wins: bool | None,
    ) -> Match:
        """Seat the people of a play, whose `scores` are as written, and return it.

        `highest_wins` is None unless the play says so.
        """
        logged = logged_of(result)
        sheet = logged.sheet[:MAX_SHEET_ROWS]
        if len(sheet) < len(logged.sheet):
            self.doubts[_SHORTENED] += 1
        words = tuple(
            short_text(score) if person.total is None else ""
            for person, score in zip(people, scores, strict=True)
        )
        if any(words):
            self.doubts[_UNREAD_SCORES] += sum(map(bool, words))
            sheet += (SheetRow("", words),)
        result = replace(
            with_result(result, _named_once(people), replace(logged, sheet=sheet)),
            place=tidy(self._cut(result.place, MAX_NOTE)),
            note=self._cut(result.note, MAX_NOTE).encode(errors="replace").decode(),
            minutes=max(0, result.minutes),
        )
        if (setup := PlaySetup.of(result)).given:
            if setup.is_too_long:
                self.doubts[_SHORTENED_SETUP] += 1
            result = with_setup(result, setup.shortened())
        direction = _shown_by_winners(people) if highest_wins is None else highest_wins
        self._plays.append((result, direction))
        return result

    def results(self) -> list[Match]:
        """A new game takes the direction of most of its plays, since a log's own is often wrong.

        It can be played alone if one of them was.
        """
        votes: Counter[str] = Counter()
        for result, direction in self._plays:
            if direction is not None:
                votes[result.game.id] += 1 if direction else -1
        solo = {play.game.id for play, _direction in self._plays if len(people_of(play)) == 1}
        games = {
            key: replace(
                game,
                highest_wins=votes[key] > 0 if votes[key] else game.highest_wins,
                min_players=1 if key in solo else game.min_players,
            )
            for key, game in self.games.created.items()
        }
        results = []
        for result, direction in counted(self._plays):
            game = games.get(result.game.id, result.game)
            highest = _usual_direction(game, people_of(result)) if direction is None else direction
            logged = replace(logged_of(result), highest_wins=highest)
            results.append(replace(result, game=game, logged=logged))
        return results


def _named_once(people: Sequence[Member]) -> list[Member]:
    """Someone without a name, or with one that sits there already, belongs to no player."""
    seated: set[str] = set()
    cleaned = []
    for person in people:
        if person.anonymous or not person.name or (key := name_key(person.name)) in seated:
            person = replace(person, name=person.name or _ANONYMOUS, anonymous=True, player="")
        else:
            seated.add(key)
        name = clean_name(person.name)
        cleaned.append(person if name == person.name else replace(person, name=name))
    return cleaned
