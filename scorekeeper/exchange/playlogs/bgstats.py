"""Reads what the BG Stats app exports: its whole log as JSON, or a .bgsplay file."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.base.names import name_key, numbered_name
from scorekeeper.base.progress import counted
from scorekeeper.exchange.errors import broken_file, naming
from scorekeeper.exchange.ids import derived_id, id_for
from scorekeeper.exchange.playlogs.plays import (
    NEWCOMERS,
    RATINGS,
    STARTS,
    PlayLog,
    as_flag,
    as_int,
    as_name,
    as_text,
    as_total,
    team_numbers,
)
from scorekeeper.exchange.playlogs.scoresheet import read_scoresheet
from scorekeeper.games.definition import Game
from scorekeeper.i18n import N_
from scorekeeper.match.teams import MAX_PEOPLE, check_people
from scorekeeper.match.values import Logged, Match, Member

HIGHEST_WINS, LOWEST_WINS, NO_POINTS = 1, 2, 3
"""Values of a play's `scoringSetting`. Each has a co-operative twin, `COOPERATIVE` higher."""
COOPERATIVE = 3
SEVERAL = "\N{FULLWIDTH SOLIDUS}"

Entry = Mapping[str, Any]

_UNKNOWN_PLAYERS = N_("Players that the file does not name were left anonymous: {count}.")
_UNREAD_SHEETS = N_("Scoresheets that cannot be read were left out: {count}.")
_OTHER_SUMS = N_(
    "Scoresheets that do not add up to the logged scores are kept for reading only: {count}."
)
_UNKNOWN_EXPANSIONS = N_("Expansions that the file does not name were left out: {count}.")
_TAGS = N_("tags")
_UNKEPT_OF_A_PLAY = {
    STARTS: ("startPlayer", "startPosition"),
    NEWCOMERS: ("newPlayer",),
    RATINGS: ("rating",),
    _TAGS: ("tags",),
    N_("the number of rounds"): ("rounds",),
    N_("photos"): ("playImages",),
    N_("the names of anonymous players"): ("anonymousName",),
}
_UNKEPT_KEYS = {key for keys in _UNKEPT_OF_A_PLAY.values() for key in keys}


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


def _players(data: Entry) -> dict[str, Member]:
    """BG Stats lets two people have one name. Here the second becomes "Alex (2)"."""
    players = {}
    namesakes: Counter[str] = Counter()
    entries = _by_id(data, "players")
    for reference in sorted(entries, key=as_int):
        entry = entries[reference]
        name, uuid = as_name(entry.get("name")), as_text(entry.get("uuid"))
        anonymous = as_flag(entry.get("isAnonymous"))
        if name and not anonymous:
            namesakes[name_key(name)] += 1
            if (count := namesakes[name_key(name)]) > 1:
                name = numbered_name(name, count)
        players[reference] = Member(name, player=uuid and id_for(uuid), anonymous=anonymous)
    return players


def _namesakes(games: Mapping[str, Entry]) -> set[str]:
    """The games without a BGG id whose name an earlier game of the file has."""
    names: Counter[str] = Counter()
    later = set()
    for reference in sorted(
        games, key=lambda key: (not as_int(games[key].get("bggId")), as_int(key))
    ):
        game = games[reference]
        names[name := name_key(as_text(game.get("name"))[:200])] += 1
        if names[name] > 1 and not as_int(game.get("bggId")):
            later.add(reference)
    return later


def read_bgstats(data: Entry, games: Sequence[Game]) -> PlayLog:
    log = PlayLog(games)
    players, places = _players(data), _by_id(data, "locations")
    their_games = _by_id(data, "games")
    namesakes = _namesakes(their_games)
    ours: dict[str, Game] = {}
    alike: Counter[str] = Counter()
    for play in counted(_entries(data, "plays")):
        theirs = their_games.get(reference := _reference(play.get("gameRefId")), {})
        if reference not in ours:
            ours[reference] = log.games.find(
                as_int(theirs.get("bggId")),
                as_text(theirs.get("name")),
                as_flag(theirs.get("highestWins", True)),
                (as_text(theirs.get("uuid")) or reference) if reference in namesakes else "",
            )
        if not (uuid := as_text(play.get("uuid"))):
            content = derived_id(json.dumps(play, sort_keys=True))
            alike[content] += 1
            uuid = f"{content} {alike[content]}"
        result = Match(
            id=id_for(uuid),
            game=ours[reference],
            date=log.date(play.get("playDate")),
            place=as_text(places.get(_reference(play.get("locationRefId")), {}).get("name")),
            note=as_text(play.get("comments")),
            variant=_label(play.get("board")),
            expansions=_expansions(play, their_games, log),
            seats=(),
            ignored=as_flag(play.get("ignored")),
            minutes=as_int(play.get("durationMin")),
        )
        if on_bgg := as_int(play.get("bggId")):
            log.also_known_as[result.id] = [f"bgg:{derived_id('bgg', str(on_bgg))}"]
        with naming(f"{result.game.name} {result.date or ''}".strip()):
            _add_with_scores(result, play, as_flag(theirs.get("cooperative")), players, log)
    _count_unkept(data, log)
    return log


def _label(*values: object) -> str:
    """The app joins several roles or boards with a wide slash."""
    texts = (as_text(each) for each in values if isinstance(each, str | int | float) and each)
    parts = (part.strip() for text in texts for part in text.split(SEVERAL))
    return " / ".join(dict.fromkeys(filter(None, parts)))


def _expansions(play: Entry, games: Mapping[str, Entry], log: PlayLog) -> tuple[str, ...]:
    listed, names = play.get("expansionPlays") or [], []
    for each in listed if isinstance(listed, list) else [None]:
        game = games.get(_reference(each.get("gameRefId"))) if isinstance(each, dict) else None
        if game and (name := _label(game.get("name"))):
            names.append(name)
        else:
            log.doubts[_UNKNOWN_EXPANSIONS] += 1
    return tuple(names)


def _count_unkept(data: Entry, log: PlayLog) -> None:
    def has(entry: Entry, key: str) -> bool:
        return bool(value := entry.get(key)) and value not in ("0", "false", "[]")

    for play in counted(_entries(data, "plays")):
        entries = [play, *_entries(play, "playerScores")]
        given = {key for each in entries for key in each.keys() & _UNKEPT_KEYS if has(each, key)}
        for what, keys in _UNKEPT_OF_A_PLAY.items():
            log.unkept[what] += not given.isdisjoint(keys)
    games = _entries(data, "games")
    log.unkept[N_("the collection")] += sum(has(game, "copies") for game in games)
    log.unkept[RATINGS] += sum(has(game, "rating") for game in games)
    log.unkept[_TAGS] += sum(has(each, "tags") for each in (*games, *_entries(data, "players")))
    for what, key in ((N_("challenges"), "challenges"), (N_("groups of players"), "groups")):
        log.unkept[what] += len(found) if isinstance(found := data.get(key), list) else 0


def _add_with_scores(
    result: Match, play: Entry, cooperative: bool, players: Mapping[str, Member], log: PlayLog
) -> None:
    entries = _entries(play, "playerScores")
    check_people(len(entries))
    people = [_person(each, players, log) for each in entries]
    # Plays without teams carry `team` too, as a leftover.
    in_teams = as_flag(play.get("usesTeams"))
    teams = team_numbers(people, [in_teams and _reference(each.get("team")) for each in entries])
    setting = as_int(play.get("scoringSetting"))
    if HIGHEST_WINS <= setting - COOPERATIVE <= NO_POINTS:
        setting, cooperative = setting - COOPERATIVE, True
    elif HIGHEST_WINS <= setting <= NO_POINTS and len({each.winner for each in people}) > 1:
        # A co-operative game that was played in its competitive mode.
        cooperative = False
    sheet = read_scoresheet(play.get("scoresheet"), entries)
    if not sheet.readable:
        log.doubts[_UNREAD_SHEETS] += 1
    logged = Logged(
        result.game.highest_wins, cooperative=cooperative, sheet=sheet.rows, teams=teams
    )
    result = log.add(
        replace(result, logged=logged),
        people,
        [each.get("score") for each in entries],
        {HIGHEST_WINS: True, LOWEST_WINS: False}.get(setting),
    )
    if sheet.form and not log.sheets.take(result, sheet.form):
        log.doubts[_OTHER_SUMS] += 1


def _person(entry: Entry, players: Mapping[str, Member], log: PlayLog) -> Member:
    player = players.get(_reference(entry.get("playerRefId")), Member(""))
    if not (player.name or player.anonymous):
        log.doubts[_UNKNOWN_PLAYERS] += 1
    rank = as_int(entry.get("rank"))
    return Member(
        name=player.name,
        total=as_total(entry.get("score")),
        winner=as_flag(entry.get("winner")),
        rank=rank if 1 <= rank <= MAX_PEOPLE else None,
        role=_label(entry.get("role"), entry.get("teamRole")),
        player=player.player,
        anonymous=player.anonymous,
    )
