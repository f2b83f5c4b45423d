"""The stored rooms: who came, who sat where, and the plan of a tournament."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.history.room_documents import ROOM
from scorekeeper.history.roster import Roster
from scorekeeper.history.storage.collection import Collection
from scorekeeper.history.storage.folder import Folder
from scorekeeper.i18n import _
from scorekeeper.tournaments.room import Entrant, Room, checked_room


def with_todays_players(room: Room, roster: Roster) -> Room:
    """The room after every rename and merge. Two entrants who became one person sit only once."""
    ids: dict[str, str] = {}
    entrants: dict[str, Entrant] = {}
    for entrant in room.entrants:
        player = roster.get(entrant.player) or roster.named(entrant.name)
        today = replace(entrant, player=player.id, name=player.name) if player else entrant
        ids[entrant.player] = today.player
        if today.player not in entrants or not today.out:
            entrants[today.player] = today
    stages = []
    for stage in room.stages:
        at = {ids[each]: n for n, table in enumerate(stage.tables) for each in table.players}
        tables = (
            replace(table, players=tuple(player for player in at if at[player] == number))
            for number, table in enumerate(stage.tables)
        )
        stages.append(replace(stage, tables=tuple(tables)))
    return replace(room, entrants=tuple(entrants.values()), stages=tuple(stages))


class Rooms:
    """The file rooms.json. Listeners are told the id of the room that changed."""

    def __init__(self, folder: Folder, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self.stored = Collection(folder, ROOM)

    def problem(self) -> str:
        return self.stored.problem()

    def all(self) -> tuple[Room, ...]:
        """In the order in which they were first stored."""
        return self.stored.values()

    def get(self, room_id: str) -> Room | None:
        return next((room for room in self.all() if room.id == room_id), None)

    def load(self, room_id: str) -> Room:
        if room := self.get(room_id):
            return room
        raise ScorekeeperError(self.problem() or _("These tables are no longer there."))

    def of_match(self, match_id: str) -> Room | None:
        return next((room for room in reversed(self.all()) if match_id in room.matches), None)

    def save(self, room: Room) -> None:
        """Store a change that was made on this device."""
        self.stored.change([checked_room(room)])
        self._notify(room.id)

    def delete(self, room_id: str) -> None:
        """Its matches stay."""
        self.stored.delete(room_id)
        self._notify(room_id)
