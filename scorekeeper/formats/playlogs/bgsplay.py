"""Plays for the BG Stats app: as a .bgsplay file, or as a link that opens it."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from scorekeeper.formats.chat import remarks
from scorekeeper.formats.ids import derived_id, uuid_for
from scorekeeper.formats.playlogs.bgstats import HIGHEST_WINS, LOWEST_WINS
from scorekeeper.history.documents import to_json
from scorekeeper.i18n import _
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.match import Record, Result
from scorekeeper.rules.summary import summarise

_LINK = "https://app.bgstatsapp.com/createPlay.html?data="
_TIME = "%Y-%m-%d %H:%M:%S"


def _moment(record: Record) -> datetime:
    """BG Stats needs a date, so an undated record takes the one on which it was added."""
    try:
        return datetime.fromisoformat(record.date or record.added)
    except ValueError:
        return datetime.now()


def _stamp(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(" ", "seconds")


def _minutes(record: Record) -> int:
    return record.minutes if isinstance(record, Result) else 0


def _comments(record: Record) -> str:
    """BG Stats has no fields for latecomers, leavers or play-offs."""
    return "\n".join(filter(None, [record.note, *remarks(record)]))


class _Listing:
    """The games, players or places of a file, each once, under the number that plays refer to."""

    def __init__(self, now: str) -> None:
        self.entries: dict[str, dict[str, Any]] = {}
        self._now = now

    def number(self, key: str, **fields: object) -> int:
        if key not in self.entries:
            own = {"id": len(self.entries) + 1, "uuid": uuid_for(key)}
            self.entries[key] = own | fields | {"modificationDate": self._now}
        return int(self.entries[key]["id"])


def write_bgsplay(records: Iterable[Record]) -> bytes:
    now = datetime.now().strftime(_TIME)
    games, players, places = _Listing(now), _Listing(now), _Listing(now)
    plays = []
    for record in records:
        summary, game, date = summarise(record), record.game, _stamp(_moment(record))
        seated = [seat.player for seat in record.seats]
        play: dict[str, object] = {
            "uuid": uuid_for(record.id),
            "modificationDate": now,
            "entryDate": date,
            "playDate": date,
            "gameRefId": games.number(
                derived_id("game", game.id),
                name=game.name,
                bggId=game.bgg_id,
                highestWins=game.highest_wins,
                noPoints=False,
                cooperative=False,
                usesTeams=False,
            ),
            "durationMin": _minutes(record),
            "rounds": summary.rounds or 0,
            "usesTeams": False,
            "ignored": summary.ignored or not summary.finished,
            # Otherwise the app picks winners by score, and could pick someone who left.
            "manualWinner": True,
            "scoringSetting": HIGHEST_WINS if summary.highest_wins else LOWEST_WINS,
            "comments": _comments(record),
            "playerScores": [
                {
                    "playerRefId": players.number(
                        line.player or derived_id("anonymous", line.name),
                        name=line.name,
                        isAnonymous=not line.player,
                    ),
                    "score": "" if line.total is None else str(line.total),
                    "winner": line.winner,
                    "rank": line.rank or 0,
                    "seatOrder": seated.index(line.player) + 1 if line.player else 0,
                    "startPlayer": False,
                    "newPlayer": False,
                }
                for line in summary.lines
            ],
        }
        if record.place:
            key = derived_id("place", record.place)
            play["locationRefId"] = places.number(key, name=record.place)
        plays.append(play)
    listings = {"games": games, "players": players, "locations": places}
    listed = {name: list(listing.entries.values()) for name, listing in listings.items()}
    # Nobody in the file is known to be the app's owner, and no player has the number 0.
    return to_json(listed | {"plays": plays, "userInfo": {"meRefId": 0}})


def bgstats_link(record: Record) -> str:
    """A link that hands a finished play to BG Stats. Raises ScorekeeperError for any other."""
    summary, moment = summarise(record), _moment(record)
    if not summary.finished:
        raise ScorekeeperError(_("Only a finished match can be sent to BG Stats."))
    try:
        moment = moment.astimezone(UTC)
    except (OSError, OverflowError, ValueError):
        # The system knows no time zone for such a year.
        moment = moment.replace(tzinfo=UTC)
    play = {
        "sourceName": "Scorekeeper",
        "sourcePlayId": record.id,
        "playDate": _stamp(moment),
        "durationMin": _minutes(record),
        "location": record.place,
        "comments": _comments(record),
        "game": {
            "name": record.game.name,
            "sourceGameId": record.game.id,
            "highestWins": summary.highest_wins,
            "noPoints": all(line.total is None for line in summary.lines),
            "bggId": record.game.bgg_id or None,
        },
        "players": [
            {
                "name": line.name,
                "sourcePlayerId": line.player or line.name,
                "score": line.total,
                "rank": line.rank,
                "winner": line.winner,
                "startPlayer": False,
            }
            for line in summary.lines
        ],
    }
    return _LINK + quote(json.dumps(_without_unknowns(play), separators=(",", ":")), safe="")


def _without_unknowns(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_unknowns(v) for key, v in value.items() if v not in (None, "")}
    return list(map(_without_unknowns, value)) if isinstance(value, list) else value
