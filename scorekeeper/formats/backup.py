"""Our backup: one JSON file with the matches, the players, the own games and the settings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorekeeper.catalog import bundled_games
from scorekeeper.formats.errors import broken_file
from scorekeeper.formats.limits import MAX_BACKUP, check_size
from scorekeeper.history.documents import decode, encode
from scorekeeper.history.errors import NewerFile
from scorekeeper.history.players import Player, Roster, player_from_data
from scorekeeper.history.settings import Settings, settings_from_data
from scorekeeper.history.storage.tables import FORMAT_VERSION, to_json
from scorekeeper.history.store import Store
from scorekeeper.i18n import _
from scorekeeper.rules.data import missing_field, to_data, wrong_field
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import Game, game_from_data, game_to_data
from scorekeeper.rules.match import Record
from scorekeeper.rules.names import clean_name


@dataclass(frozen=True)
class Belongings:
    """What a backup holds beside the matches."""

    players: tuple[Player, ...]
    games: tuple[Game, ...]
    settings: Settings | None


def is_backup(data: Mapping[str, Any]) -> bool:
    return data.get("scorekeeper") == "backup"


def write_backup(store: Store, records: Iterable[Record], everything: bool = True) -> bytes:
    """A backup of single matches is for passing on, so it has only their players and games."""
    players, games = list(store.roster().entries.values()), list(store.own_games())
    if not everything:
        records = list(records)
        seated = {seat.player for record in records for seat in record.seats}
        players = [player for player in players if player.id in seated]
        games = [game for game in games if any(game.id == each.game.id for each in records)]
    head = {
        "scorekeeper": "backup",
        "version": FORMAT_VERSION,
        "settings": to_data(store.settings()) if everything else None,
        "players": [to_data(player) for player in players],
        "games": [game_to_data(game) for game in games],
    }
    # A match at a time, each on its own line, so that they are never all in memory as objects.
    matches = b",\n".join(to_json(encode(record)) for record in records)
    content = b'%s,"matches":[\n%s\n]}\n' % (to_json(head)[:-1], matches)
    check_size(len(content), MAX_BACKUP)
    return content


def read_backup(data: Mapping[str, Any]) -> tuple[list[Record], Belongings]:
    try:
        if _field(data, "version", int) <= FORMAT_VERSION:
            return [_record(each) for each in _field(data, "matches", list)], _belongings(data)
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
    seats: Any = tuple(replace(seat, name=clean_name(seat.name)) for seat in record.seats)
    return replace(
        record, seats=seats, game=replace(record.game, name=clean_name(record.game.name))
    )


def _belongings(data: Mapping[str, Any]) -> Belongings:
    players = tuple(map(player_from_data, _field(data, "players", list)))
    roster = Roster(players)
    for player in players:
        kept = roster.get(player.id)
        if kept is None or kept.merged_into:
            raise wrong_field("merged_into", player.merged_into)
    games = tuple(map(game_from_data, _field(data, "games", list)))
    settings = _field(data, "settings", dict, type(None))
    return Belongings(players, games, None if settings is None else settings_from_data(settings))


def restore_belongings(store: Store, belongings: Belongings, has_new_matches: bool) -> None:
    """Add what the history lacks. Whatever the user has set here stays."""
    with store.edit_players() as roster:
        _join_players(roster, belongings.players)
    known = {game.id for game in (*bundled_games(), *store.own_games())}
    for game in belongings.games:
        if game.id not in known:
            store.save_game(game)
    # A backup that was restored before must not undo a setting that went back to its default.
    theirs = belongings.settings
    if theirs and (has_new_matches or store.folder.read("settings.json") is None):
        store.change_settings(lambda ours: _fill_in(ours, theirs))


def _fill_in(ours: Settings, theirs: Settings) -> Settings:
    default = vars(Settings())
    return replace(
        theirs, **{key: set_ for key, set_ in vars(ours).items() if set_ != default[key]}
    )


def _join_players(roster: Roster, players: Iterable[Player]) -> None:
    """Someone who is known here, by any of their ids or by name, is merged into that player."""
    before, incoming = Roster(roster.entries.values()), Roster(players)
    person = {each: kept.id for each in incoming.entries if (kept := incoming.get(each))}
    here = {person[each]: known.id for each in person if (known := before.get(each))}
    taken = set(here.values())
    for player in incoming.players():
        namesake = before.named(player.name)
        if player.id not in here and namesake and namesake.id not in taken:
            here[player.id] = namesake.id
            taken.add(namesake.id)
    for player in incoming.entries.values():
        if player.id in roster.entries:
            continue
        merged_into = here.get(person[player.id], player.merged_into)
        # Their namesake here is somebody else of the backup, under a new name.
        clashes = not merged_into and before.named(player.name)
        name = roster.free_name(player.name) if clashes else player.name
        roster.put(replace(player, name=name, merged_into=merged_into))
