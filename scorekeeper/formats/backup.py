"""Our backup: one JSON file with the matches, the players, the own games and the settings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.formats.errors import broken_file
from scorekeeper.formats.limits import MAX_BACKUP, check_size
from scorekeeper.history.documents import FORMAT_VERSION, decode, encode, to_json
from scorekeeper.history.errors import NewerFile
from scorekeeper.history.players import Player, Roster, player_from_data
from scorekeeper.history.settings import Settings, settings_from_data
from scorekeeper.i18n import _
from scorekeeper.rules.data import missing_field, to_data, wrong_field
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import Game, game_from_data
from scorekeeper.rules.match import Record
from scorekeeper.rules.names import clean_name
from scorekeeper.rules.teams import people_of, with_people


@dataclass(frozen=True)
class Setup:
    """The players, own games and settings that a backup holds beside the matches."""

    players: tuple[Player, ...]
    games: tuple[Game, ...]
    settings: Settings | None

    def for_sharing(self, record: Record) -> "Setup":
        """Only what belongs to this match, since its backup is for passing on."""
        seated = {person.player for person in people_of(record)}
        players = tuple(player for player in self.players if player.id in seated)
        return Setup(players, tuple(game for game in self.games if game.id == record.game.id), None)


def is_backup(data: Mapping[str, Any]) -> bool:
    return data.get("scorekeeper") == "backup"


def write_backup(records: Iterable[Record], setup: Setup) -> bytes:
    head = {"scorekeeper": "backup", "version": FORMAT_VERSION, **to_data(setup)}
    # A match at a time, each on its own line, so that they are never all in memory as objects.
    matches = b",\n".join(to_json(encode(record)) for record in records)
    content = b'%s,"matches":[\n%s\n]}\n' % (to_json(head)[:-1], matches)
    check_size(len(content), MAX_BACKUP)
    return content


def read_backup(data: Mapping[str, Any]) -> tuple[list[Record], Setup]:
    try:
        if _field(data, "version", int) <= FORMAT_VERSION:
            return [_record(each) for each in _field(data, "matches", list)], _setup(data)
    except ScorekeeperError as error:
        raise broken_file(error) from error
    raise NewerFile(_("This backup comes from a newer Scorekeeper. Please update."))


def _field(data: Mapping[str, Any], name: str, *kinds: type) -> Any:
    if name not in data:
        raise missing_field(name)
    if type(data[name]) not in kinds:
        raise wrong_field(name, data[name])
    return data[name]


def _record(document: Mapping[str, Any]) -> Record:
    """With its names cleaned, which the store does not do for its own files."""
    record = decode(document)
    record = with_people(record, [replace(p, name=clean_name(p.name)) for p in people_of(record)])
    return replace(record, game=replace(record.game, name=clean_name(record.game.name)))


def _setup(data: Mapping[str, Any]) -> Setup:
    players = tuple(map(player_from_data, _field(data, "players", list)))
    roster = Roster(players)
    for player in players:
        kept = roster.get(player.id)
        if kept is None or kept.merged_into:
            raise wrong_field("merged_into", player.merged_into)
    games = tuple(map(game_from_data, _field(data, "games", list)))
    settings = _field(data, "settings", dict, type(None))
    return Setup(players, games, None if settings is None else settings_from_data(settings))
