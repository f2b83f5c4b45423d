"""A player as stored, and how two copies of one merge."""

from dataclasses import dataclass, replace

from scorekeeper.base.data import from_data, write_in_full, wrong_field
from scorekeeper.base.names import clean_name
from scorekeeper.history.colours import COLOURS
from scorekeeper.history.migrations.trails import player_version
from scorekeeper.history.versions.kind import StoredKind
from scorekeeper.history.versions.version import Version


@dataclass(frozen=True)
class Player:
    """Someone who plays.

    A merged entry stays, pointing at the one that was kept, so that its matches follow and it
    can be split off again. `names` has every name of somebody who was renamed.
    A `recovered` entry was pieced together from the matches after the players' file was lost.
    """

    id: str
    name: str
    colour: int = 0
    archived: bool = False
    merged_into: str = ""
    names: tuple[str, ...] = ()
    recovered: bool = False


write_in_full(Player)


def player_from_data(data: object) -> Player:
    player = from_data(Player, data)
    if not player.id:
        raise wrong_field("id", player.id)
    name, names = clean_name(player.name), tuple(map(clean_name, player.names))
    return replace(player, name=name, names=names, colour=player.colour % COLOURS)


class PlayerKind(StoredKind[Player]):
    name, table = "player", "players"
    unmarked = ("id", "names", "recovered")
    quiet = ("colour", "archived", "merged_into")

    def first_version(self, value: Player) -> Version:
        """A guess is older than anything."""
        return Version() if value.recovered else player_version(self.data(value))

    def gather(self, merged: Player, other: Player) -> Player:
        return replace(merged, names=tuple(sorted({*merged.names, *other.names})))


PLAYER = PlayerKind(Player, player_from_data)
