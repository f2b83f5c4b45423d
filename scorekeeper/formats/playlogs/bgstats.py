"""Reads what the BG Stats app exports: its whole log as JSON, or a .bgsplay file."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from scorekeeper.formats.errors import broken_file, naming
from scorekeeper.formats.ids import derived_id, id_for
from scorekeeper.formats.playlogs.plays import PlayLog, as_flag, as_int, as_text, direction
from scorekeeper.i18n import N_
from scorekeeper.rules.games import MAX_PLAYERS, Game
from scorekeeper.rules.match import Finisher, Result
from scorekeeper.rules.names import name_key, numbered_name

HIGHEST_WINS, LOWEST_WINS = 1, 2
"""Values of a play's `scoringSetting`."""

Entry = Mapping[str, Any]

_UNKNOWN_PLAYERS = N_("Players that the file does not name were left anonymous: {count}.")


def is_bgstats(data: Entry) -> bool:
    return "plays" in data and "games" in data


def _entries(parent: Entry, key: str) -> list[Entry]:
    entries = parent.get(key) or []
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise broken_file(key)
    return entries


def _reference(value: object) -> str:
    """The same for 7, 7.0 and "7"."""
    return as_text(value).removesuffix(".0")


def _by_id(data: Entry, key: str) -> dict[str, Entry]:
    return {_reference(entry.get("id")): entry for entry in _entries(data, key)}


def _players(data: Entry) -> dict[str, Finisher]:
    """BG Stats lets two people have one name. Here the second becomes "Alex (2)"."""
    players = {}
    namesakes: Counter[str] = Counter()
    entries = _by_id(data, "players")
    for reference in sorted(entries, key=as_int):
        entry = entries[reference]
        name, uuid = as_text(entry.get("name"))[:200], as_text(entry.get("uuid"))
        anonymous = as_flag(entry.get("isAnonymous"))
        if name and not anonymous:
            namesakes[name_key(name)] += 1
            if (count := namesakes[name_key(name)]) > 1:
                name = numbered_name(name, count)
        players[reference] = Finisher(name, player=uuid and id_for(uuid), anonymous=anonymous)
    return players


def read_bgstats(data: Entry, games: Sequence[Game]) -> PlayLog:
    log, players = PlayLog(games), _players(data)
    their_games, places = _by_id(data, "games"), _by_id(data, "locations")
    alike: Counter[str] = Counter()
    for play in _entries(data, "plays"):
        their_game = their_games.get(_reference(play.get("gameRefId")), {})
        game = log.game(as_int(their_game.get("bggId")), as_text(their_game.get("name")))
        if game is None:
            continue
        if not (uuid := as_text(play.get("uuid"))):
            content = derived_id(json.dumps(play, sort_keys=True))
            alike[content] += 1
            uuid = f"{content} {alike[content]}"
        date = log.date(play.get("playDate"))
        with naming(f"{game.name} {date or ''}".strip()):
            seats = tuple(_finisher(each, players, log) for each in _entries(play, "playerScores"))
            setting = as_int(play.get("scoringSetting"))
            stated = setting in (HIGHEST_WINS, LOWEST_WINS)
            result = Result(
                id=id_for(uuid),
                game=game,
                date=date,
                place=as_text(places.get(_reference(play.get("locationRefId")), {}).get("name")),
                note=as_text(play.get("comments")),
                seats=seats,
                # The game's own `highestWins` is often left wrong, so the winners tell us more.
                highest_wins=setting == HIGHEST_WINS if stated else direction(game, seats),
                ignored=as_flag(play.get("ignored")),
                minutes=as_int(play.get("durationMin")),
            )
            log.add(result)
    return log


def _finisher(entry: Entry, players: Mapping[str, Finisher], log: PlayLog) -> Finisher:
    player = players.get(_reference(entry.get("playerRefId")), Finisher(""))
    if not (player.name or player.anonymous):
        log.doubts[_UNKNOWN_PLAYERS] += 1
    rank = as_int(entry.get("rank"))
    return Finisher(
        name=player.name,
        total=log.total(entry.get("score")),
        winner=as_flag(entry.get("winner")),
        rank=rank if 1 <= rank <= MAX_PLAYERS else None,
        player=player.player,
        anonymous=player.anonymous,
    )
