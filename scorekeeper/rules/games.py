"""A game is data: who wins, when it ends, and which scores and sums a round may have."""

from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.i18n import N_, _, ngettext
from scorekeeper.rules.data import from_data, refuse_unknown_fields, to_data, wrong_field
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.names import clean_name

MIN_PLAYERS = 2
MAX_PLAYERS = 20
MAX_ROUNDS = 500
MAX_SCORE = 9999
MAX_LIMIT = 99999


@dataclass(frozen=True)
class EndRule:
    """A total over `limit` (or at it, with `reach`) or `rounds` rounds; with neither, no end."""

    limit: int | None = None
    reach: bool = False
    rounds: int | None = None

    def __post_init__(self) -> None:
        for value, most, message in (
            (self.limit, MAX_LIMIT, N_("The limit must be from 1 to {most}, not {value}.")),
            (self.rounds, MAX_ROUNDS, N_("The rounds must be from 1 to {most}, not {value}.")),
        ):
            if value is not None and (type(value) is not int or not 1 <= value <= most):
                raise ScorekeeperError(_(message).format(most=most, value=value))

    @property
    def ends_at(self) -> int | None:
        """The lowest total that ends the match."""
        return None if self.limit is None else self.limit + (not self.reach)

    def describe(self) -> str:
        """The rule in words that cannot be misread: "Ends at 67 or more"."""
        if self.rounds is None:
            if self.limit is None:
                return _("Ends when the table says so")
            return _("Ends at {total} or more").format(total=self.ends_at)
        if self.limit is None:
            text = ngettext("Ends after {n} round", "Ends after {n} rounds", self.rounds)
        else:
            text = ngettext(
                "Ends at {total} or more, or after {n} round",
                "Ends at {total} or more, or after {n} rounds",
                self.rounds,
            )
        return text.format(total=self.ends_at, n=self.rounds)


@dataclass(frozen=True)
class Game:
    """The rules of one game.

    docs/file-formats.md explains each field. `points` and `help` go through the catalogues.
    """

    id: str
    name: str
    highest_wins: bool
    end: EndRule
    points: str = N_("Points")
    help: str = ""
    min_score: int = 0
    max_score: int = MAX_SCORE
    max_players: int = MAX_PLAYERS
    rounds_per_player: bool = False
    cards: bool = False
    deck: str = ""
    sums: tuple[tuple[int, int], ...] = ()
    one_scorer: bool = False
    bgg_id: int = 0

    def __post_init__(self) -> None:
        for field, valid in (
            ("id", bool(self.id) and self.id == self.id.strip().lower()),
            ("min_score", -MAX_SCORE <= self.min_score <= 0),
            ("max_score", 0 < self.max_score <= MAX_SCORE),
            ("max_players", MIN_PLAYERS <= self.max_players <= (10 if self.deck else MAX_PLAYERS)),
            ("deck", self.deck in ("", "full", "pro")),
        ):
            if not valid:
                raise wrong_field(field, getattr(self, field))

    @property
    def negatives(self) -> bool:
        return self.min_score < 0

    def check_score(self, points: object, name: str) -> int:
        """The score, if the game allows it. Raises ScorekeeperError otherwise."""
        if type(points) is not int or not self.min_score <= points <= self.max_score:
            raise ScorekeeperError(
                _("{name} cannot score {points}: it must be a whole number from {low} to {high}.")
                .format(name=name, points=points, low=self.min_score, high=self.max_score)
            )  # fmt: skip
        return points


refuse_unknown_fields(Game, EndRule)


def game_from_data(data: object) -> Game:
    """Read a game definition. Raises ScorekeeperError naming a wrong or missing field."""
    game = from_data(Game, data)
    return replace(game, name=clean_name(game.name))


def game_to_data(game: Game) -> dict[str, Any]:
    return to_data(game)
