"""One match, or the whole history, as a file to keep or to pass on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Literal, NamedTuple

from scorekeeper.base.bulk import in_bulk
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.progress import counted
from scorekeeper.exchange.backup import Setup, write_backup
from scorekeeper.exchange.own_tables.writer import (
    list_rows,
    list_to_xlsx,
    match_rows,
    match_to_xlsx,
    to_csv,
)
from scorekeeper.exchange.playlogs.bgsplay import bgstats_link, write_bgsplay
from scorekeeper.history.calendar_documents import NIGHT
from scorekeeper.history.copies import MATCH
from scorekeeper.history.game_changes import GAME
from scorekeeper.history.migrations.trails import with_last_name
from scorekeeper.history.player_documents import PLAYER
from scorekeeper.history.room_documents import ROOM
from scorekeeper.history.store import Store
from scorekeeper.history.versions.version import Copy, bare
from scorekeeper.i18n import _
from scorekeeper.match.chat import result_text
from scorekeeper.match.teams import people_of
from scorekeeper.match.values import Match
from scorekeeper.ranking.nights import matches_between

__all__ = ["Export", "Format", "backup_of", "bgstats_link", "export", "result_text"]

Format = Literal["backup", "csv", "xlsx", "bgsplay"]


class Export(NamedTuple):
    file_name: str
    content: bytes


def _copies(store: Store, ids: Sequence[str]) -> Iterator[Copy[Match]]:
    roster, renamed = store.roster(), store.catalog.last_names()
    for copy in map(store.copy_of, counted(ids)):
        yield with_last_name(replace(copy, record=roster.own_names(copy.record)), renamed)


@in_bulk()
def backup_of(store: Store, match_id: str | None = None) -> bytes:
    """A backup of everything, or one match for passing on."""
    if match_id is not None:
        return _passed(store, [match_id], {})
    # Listed before the players are read, so that it names nobody whom the backup lacks.
    ids = [each.id for each in reversed(store.summaries())]
    states = {each.kind.table: each.load() for each in reversed(store.collections)}
    deleted = tuple(map(MATCH.travelling, store.trash.all()))
    setup = Setup({**states, MATCH.table: deleted}, store.settings())
    return write_backup(_copies(store, ids), setup)


def night_backup(store: Store, day: str) -> bytes:
    """A night for passing on: its matches, its name and its rooms."""
    rooms = [room for room in store.rooms.all() if room.day == day]
    ids = [each.id for each in reversed(matches_between(store.summaries(), day, day))]
    ids += [each for room in rooms for each in room.matches if each not in ids and store.has(each)]
    if not ids:
        raise ScorekeeperError(_("This night has no matches."))
    keys = {
        ROOM.table: {room.id for room in rooms},
        NIGHT.table: {day},
        PLAYER.table: {entrant.player for room in rooms for entrant in room.entrants},
    }
    return _passed(store, ids, keys)


def _passed(store: Store, ids: Sequence[str], keys: dict[str, set[str]]) -> bytes:
    """These matches with their players and games, and the things with these `keys`, by table."""
    copies = [replace(copy, sources=bare(copy.sources)) for copy in _copies(store, ids)]
    seated = {person.player for copy in copies for person in people_of(copy.record)}
    records = [each for copy in copies for each in (copy.record, store.today(copy.record))]
    keys = keys | {
        PLAYER.table: store.roster().behind(seated | keys.get(PLAYER.table, set())),
        GAME.table: {record.game.id for record in records},
    }
    states = {
        each.kind.table: [
            state
            for state in each.load()
            if isinstance(state, Copy) and each.kind.key_of(state) in keys.get(each.kind.table, ())
        ]
        for each in store.collections
    }
    return write_backup(copies, Setup(states, passed=True))


def export_night(store: Store, day: str) -> Export:
    return Export(f"night-{day}-backup.json", night_backup(store, day))


def _records(store: Store) -> Iterator[Match]:
    """All matches with today's names, oldest first."""
    summaries, roster, games = store.summaries(), store.roster(), store.catalog.names()
    for summary in counted(summaries[::-1]):
        record = store.copy_of(summary.id).record
        yield roster.update_seats(store.catalog.with_todays_game(record, games))


@in_bulk()
def export(store: Store, format: Format, match_id: str | None = None) -> Export:
    """Everything, oldest first, unless `match_id` is given. Changes nothing in the store."""
    one = None if match_id is None else store.load(match_id)
    records = [one] if one else _records(store)
    game = re.sub(r"[^a-z0-9]+", "-", one.game.id) if one else "scorekeeper"
    stem = f"{game}-{((one and one.date) or date.today().isoformat())[:10]}"
    if format == "backup":
        return Export(f"{stem}-backup.json", backup_of(store, match_id))
    if format == "bgsplay":
        content = write_bgsplay(records)
    elif one and not one.logged:
        content = to_csv(match_rows(one)) if format == "csv" else match_to_xlsx(one)
    else:
        rows = list_rows(records)
        content = to_csv(rows) if format == "csv" else list_to_xlsx(rows)
    return Export(f"{stem}.{format}", content)
