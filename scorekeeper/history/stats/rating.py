"""A rating that is fair across table sizes, from openskill."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.rules.seating import MAX_SEATS

START = 1000
_POINTS_PER_MU = 40


class Ratings:
    """The players' ratings. A match counts as the average of a player's duels at the table.

    So a rating means the same, and moves as fast, with two players as with ten. In openskill's
    default model the same skill is rated about twice as far from the start at a table of ten.
    """

    def __init__(self) -> None:
        from openskill.models import BradleyTerryPart

        self._model = BradleyTerryPart(window_size=MAX_SEATS)
        self._teams: dict[str, Any] = {}

    def rate(self, players: Sequence[str], ranks: Sequence[float]) -> None:
        """Count a match. A seat without a player, "", is an opponent of unknown skill."""
        table = [self._teams.get(player) or [self._model.rating()] for player in players]
        self._teams.update(zip(players, self._model.rate(table, ranks=list(ranks)), strict=True))
        self._teams.pop("", None)

    def of(self, player: str) -> int:
        team = self._teams.get(player)
        return START + round(_POINTS_PER_MU * (team[0].mu - self._model.mu)) if team else START
