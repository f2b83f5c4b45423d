"""Who will play, while a table is being put together: their order, and their teams."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from random import Random

from scorekeeper.base.names import name_key, new_name
from scorekeeper.games.definition import Game
from scorekeeper.history.namesakes import Namesake
from scorekeeper.history.player_documents import Player
from scorekeeper.history.roster import Roster
from scorekeeper.match.seating import check_table_size
from scorekeeper.match.summary import Summary
from scorekeeper.match.teams import check_people, draw_teams, group_teams, staying_sides
from scorekeeper.match.values import Match

_RECENT_MATCHES = 200


def _teams_of(game: Game) -> int:
    return game.max_players if game.team_size > 1 else 0


class Lineup:
    """`names` are in seat order. With `teams`, each has a team's number from 1 to that many."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.names: list[str] = []
        self.teams = _teams_of(game)
        # The last one for whom the table had no seat.
        self.turned_away = ""
        # Those who were put into a team. The others take turns by their seats.
        self._picked: dict[str, int] = {}

    def choose_game(self, game: Game) -> None:
        """Everybody stays. Teams that a game brought with it go with it."""
        before, self.game = self.game, game
        if game.team_size or before.team_size:
            self.set_teams(_teams_of(game))

    def seat(self, roster: Roster, typed: str) -> None:
        """Raises ScorekeeperError for an empty or repeated name, or a full table."""
        known = roster.named(typed)
        same = known and name_key(known.name) == name_key(typed)
        name = new_name(known.name if known and same else typed, self.names)
        check_people(len(self.names) + 1)
        most = self.game.max_players * (self.game.team_size or 1)
        if len(self.names) >= most and (self.game.team_size or not self.teams):
            self.turned_away = name
            check_table_size(self.game, len(self.names) + 1)
        self.names.append(name)

    def seat_sides(self, sides: Sequence[Sequence[str]]) -> None:
        """Seat these players or teams in place of all who sit here."""
        self.names = [name for side in sides for name in side]
        self._picked = {}
        if not self.game.team_size:
            self.teams = len(sides) if len(sides) < len(self.names) else 0
        if len(sides) == self.teams:
            self._picked = {name: at for at, side in enumerate(sides, 1) for name in side}

    def seat_again(self, last: Match) -> None:
        """Seat the people of an earlier play. Teams stay in that game, or in one for teams."""
        sides = staying_sides(last)
        if last.game.id != self.game.id and not self.game.team_size:
            # Partners sat opposite each other.
            sides = [[name] for turn in zip_longest(*sides) for name in turn if name]
        self.seat_sides(sides)

    def unseat(self, name: str) -> None:
        self.names = [each for each in self.names if each != name]
        self._picked.pop(name, None)

    def move(self, name: str, position: int) -> None:
        if name in self.names:
            self.names.remove(name)
            self.names.insert(position, name)

    def use_known(self, namesake: Namesake) -> None:
        meant = (namesake.known if name == namesake.typed else name for name in self.names)
        self.names = list(dict.fromkeys(meant))
        if team := self._picked.pop(namesake.typed, 0):
            self._picked.setdefault(namesake.known, team)

    def set_teams(self, count: int) -> None:
        """0 has everybody play alone."""
        if count != self.teams:
            self.teams, self._picked = count, {}

    @property
    def numbers(self) -> list[int]:
        """Each name's team, or 0. Whoever was put into none joins the smallest."""
        numbers = [self._picked.get(name, 0) for name in self.names]
        for at, number in enumerate(numbers if self.teams else ()):
            numbers[at] = number or min(range(1, self.teams + 1), key=numbers.count)
        return numbers

    def next_team(self, name: str) -> None:
        """Move one person on to the next team, and nobody else."""
        self._picked = dict(zip(self.names, self.numbers, strict=True))
        if self.teams and name in self._picked:
            self._picked[name] = self._picked[name] % self.teams + 1

    def draw_lots(self, random: Random) -> None:
        """For the teams, or without teams for the seats."""
        if self.teams:
            drawn = draw_teams(len(self.names), self.teams, random)
            self._picked = dict(zip(self.names, drawn, strict=True))
        else:
            random.shuffle(self.names)

    @property
    def sides(self) -> list[tuple[str, ...]]:
        """The names of each player or team. A team sits where its first member does."""
        return [tuple(self.names[at] for at in side) for side in group_teams(self.numbers)]


def recent_players(roster: Roster, history: Sequence[Summary]) -> list[Player]:
    """All who are not archived, those who played last first."""
    recent: dict[str, int] = {}
    for summary in history[:_RECENT_MATCHES]:
        for line in sorted(summary.lines, key=lambda line: name_key(line.name)):
            recent.setdefault(line.player, len(recent))
    active = [player for player in roster.players() if not player.archived]
    return sorted(active, key=lambda player: recent.get(player.id, len(recent)))


def last_play(history: Iterable[Summary], game_id: str = "") -> Summary | None:
    """The latest play that has known players, of this game if one is given."""
    plays = (each for each in history if game_id in ("", each.game))
    return next((each for each in plays if any(line.player for line in each.lines)), None)
