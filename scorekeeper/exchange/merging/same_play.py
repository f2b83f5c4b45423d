"""Is an imported record a play that we have? Every import gets its answer here.

A record is compared with ours as that was imported. Records pair one to one: first those that
share an id, then equal ones, then continuations, and last those that are only perhaps the same.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from scorekeeper.base.progress import counted
from scorekeeper.exchange.merging.candidates import MOST_TRIED, Candidates
from scorekeeper.exchange.merging.earlier_ids import earlier_identities, was_of_that_night
from scorekeeper.exchange.merging.our_plays import ALIAS, TABLE, OurPlays, plain_id
from scorekeeper.exchange.merging.sources import (
    Relation,
    ScoreGrid,
    relation,
    same_night,
    same_table,
    same_totals,
    source_of,
)
from scorekeeper.exchange.table.identity import Identity
from scorekeeper.history.game_changes import GameNames
from scorekeeper.history.likeness import days_of, likeness
from scorekeeper.history.store import Store
from scorekeeper.history.versions.version import OWN, SourceRecord
from scorekeeper.match.summary import summarise
from scorekeeper.match.values import Match

_UUID_DIGITS = 32


@dataclass(frozen=True)
class Arriving:
    """A play of a file, with its own id and its `sources`. A deletion has only a `likeness`."""

    id: str
    record: Match | None
    sources: tuple[SourceRecord, ...]
    identity: Identity | None = None
    likeness: tuple[str, ...] = ()


class Pair(NamedTuple):
    """Our play for a record, and how many of the record's `rounds` it had when it was imported."""

    id: str
    relation: Relation
    by_id: bool = False
    rounds: int = 0


def kind_of_id(play_id: str) -> str:
    return "bgstats" if len(play_id) == _UUID_DIGITS else OWN


def _apps(play_id: str, source_ids: Sequence[str], paired: set[str]) -> set[str]:
    """Those that gave the play an id. Two plays with different ids from one app are two.

    A log's id that a `paired` play has too says nothing: equal plays were paired crosswise once.
    """
    kinds = {each.partition(":")[0] for each in source_ids} - {ALIAS}
    crossed = {each.partition(":")[0] for each in paired.intersection(source_ids)} - {OWN}
    return (kinds or {kind_of_id(play_id)}) - {TABLE} - crossed


class Pairing:
    """Gives each of our plays to one record at most. `person` and `games` are as for `OurPlays`.

    If it looks `across_games`, a table is recognised under another game too.
    """

    def __init__(
        self,
        store: Store,
        person: Callable[[str, str], str],
        across_games: bool = False,
        games: GameNames | None = None,
    ) -> None:
        self._store, self._person, self.across = store, person, across_games
        self.ours = OurPlays(store, person, games)
        self._taken: set[str] = set()
        self._paired_ids: set[str] = set()
        self._nights: dict[tuple[str, str], Candidates] = {}
        self.doubled = 0

    def is_free(self, play_id: str) -> bool:
        return not (
            play_id in self.ours.known or play_id in self._taken or self._store.has(play_id)
        )

    def reserve(self, play_id: str) -> None:
        self._taken.add(play_id)

    def pair(self, arriving: Sequence[Arriving]) -> list[Pair | None]:
        """For each record, our play, or None if it is new."""
        pairs: list[Pair | None] = [None] * len(arriving)
        waiting = sorted(range(len(arriving)), key=lambda at: _turn(arriving[at]))
        for stage in self._stages(arriving) if self.ours.known else ():
            for at in counted(waiting):
                if pair := stage(arriving[at]):
                    pairs[at] = pair
                    self._taken.add(pair.id)
                    theirs = (each.id for each in arriving[at].sources)
                    self._paired_ids.update(theirs, self.ours.known[pair.id].source_ids)
            if not (waiting := [at for at in waiting if pairs[at] is None]):
                break
        return pairs

    def _stages(self, arriving: Sequence[Arriving]) -> Iterator[Callable[[Arriving], Pair | None]]:
        """The ways to find a record's play, the surest first."""
        yield from (self._own_id, partial(self._shared_id, up_to_date=True), self._shared_id)
        yield from (partial(self._equal, at_its_time=True), self._equal, self._continued)
        yield from (self._like_a_deleted_one, self._similar)
        if any(map(self.ours.is_from_a_table, self._taken & self.ours.known.keys())):
            yield partial(self._rewritten, self._gone_from(arriving))

    # By id

    def _with_ids(self, play: Arriving) -> list[str]:
        """Those in the history come before deleted ones."""
        ids = dict.fromkeys([plain_id(each.id) for each in play.sources] or [play.id])
        ids |= {} if play.identity else {play.id: None}
        found = [key for each in ids for key in (each, *self.ours.by_id.get(each, ()))]
        free = (key for key in found if key in self.ours.known and key not in self._taken)
        return sorted(dict.fromkeys(free), key=lambda key: self.ours.known[key].deleted)

    def _own_id(self, play: Arriving) -> Pair | None:
        if play.identity or play.id in self._taken or play.id not in self.ours.known:
            return None
        if play.sources[1:]:
            self.doubled += (
                sum(not self.ours.known[key].deleted for key in self._with_ids(play)) > 1
            )
        return Pair(play.id, "same", by_id=True)

    def _shared_id(self, play: Arriving, up_to_date: bool = False) -> Pair | None:
        found = self._with_ids(play)
        if not found and play.record and play.identity:
            found = [key for key in [self._under(play.identity, play.record)] if key]
        fitting = (key for key in found if not (up_to_date and self._has_left(play, key)))
        return next((Pair(key, "same", by_id=True) for key in fitting), None)

    def _has_left(self, row: Arriving, key: str) -> bool:
        """A play that was taken for two rows belongs to the one whose scores it has now."""
        if not (
            row.identity
            and self.ours.known[key].source_ids[1:]
            and (grids := self.ours.grids_of(key))
        ):
            return False
        return not same_totals(ScoreGrid(row.sources[0], self._person), grids[-1][0])

    def _under(self, ids: Identity, record: Match) -> str:
        """Our match under one of the ids that a release has given to such a table."""
        for key in (ids.own, *self.ours.by_id.get(ids.own, ()), ids.by_day, ids.plain):
            if key in self.ours.known and key not in self._taken:
                if key not in (ids.by_day, ids.plain) or key == ids.own:
                    return key
                sources = self.ours.known[key].source_ids
                if f"{TABLE}:{ids.own}" in sources or (
                    not sources and was_of_that_night(self.ours.copy(key), record)
                ):
                    return key
        return ""

    @cached_property
    def _tables_by_people(self) -> dict[frozenset[str], set[str]]:
        """The games of those who sat together in a match whose source we do not know."""
        found: dict[frozenset[str], set[str]] = {}
        for _stamp, summary, sources in self._store.index_entries():
            if not sources and summary.id not in self._taken:
                people = frozenset(self._person(line.name, "") for line in summary.lines)
                found.setdefault(people, set()).add(summary.game)
        return found

    @cached_property
    def _any_deleted(self) -> bool:
        return any(each.deleted for each in self.ours.known.values())

    def _by_earlier_id(self, play: Arriving, grid: ScoreGrid) -> Pair | None:
        if not (play.record and play.identity):
            return None
        own = play.record.game.id
        games = self._tables_by_people.get(frozenset(row.person for row in grid.rows), set())
        tried = [own] * (own in games or self._any_deleted)
        tried += sorted(games - {own}) if self.across else []
        for ids, rounds in earlier_identities(play.record, tried) if tried else ():
            if key := self._under(ids, play.record):
                longer = rounds < len(play.record.rounds)
                return Pair(key, "longer" if longer else "same", rounds=rounds)
        return None

    # By content

    def _candidates(self, keys: Iterable[str]) -> Candidates:
        return Candidates({key: self.ours.grids_of(key) for key in keys})

    def _apps_of(self, play: Arriving) -> set[str]:
        return _apps(play.id, [each.id for each in play.sources], self._paired_ids)

    def _is_open(self, key: str, apps: set[str]) -> bool:
        """Whether our play is left for a record that has ids from these `apps`."""
        ours = self.ours.known[key].source_ids
        return key not in self._taken and not apps & _apps(key, ours, self._paired_ids)

    def _night(self, day: str, play: Arriving, game: str) -> Candidates:
        apps = self._apps_of(play)
        across = self.across and bool(play.identity)

        def may_be(key: str) -> bool:
            known = self.ours.known[key]
            fits = known.game == game or (across and self.ours.is_from_a_table(key))
            return fits and self._is_open(key, apps)

        if (cached := (day, f"{game} {sorted(apps)} {across}")) not in self._nights:
            keys = filter(may_be, self.ours.by_day.get(day, ()))
            self._nights[cached] = self._candidates(sorted(keys, key=self._place_in_night))
        return self._nights[cached]

    def _place_in_night(self, key: str) -> tuple[str, list[str]]:
        known = self.ours.known[key]
        return max(known.dates), [each for each in known.source_ids if not each.startswith(TABLE)]

    def _related(self, play: Arriving, equal: bool) -> Iterator[Pair]:
        """Our plays of that night and game that are, or may be, this one."""
        if not (record := play.record):
            return
        game = self.ours.todays_game(record)
        sources = [each for each in play.sources if each.game]
        for source in sources or [SourceRecord("", date=record.date or "")]:
            nights = [self._night(day, play, game) for day in sorted(days_of(source.date))]
            if not any(night.plays for night in nights):
                continue
            grid = ScoreGrid(source if sources else source_of(record, ""), self._person)
            for night in nights:
                for key, ours, sure in night.left_for(grid, self._taken, equal):
                    found = same_night(source.date, ours.source.date) and relation(grid, ours)
                    # Similar final scores are common, and say nothing in another game.
                    elsewhere = self.ours.known[key].game != game and record.logged
                    if found and (same_totals(grid, ours) or not elsewhere):
                        yield Pair(key, found if sure else "perhaps", rounds=ours.rounds or 0)

    def _equal(self, play: Arriving, at_its_time: bool = False) -> Pair | None:
        found = [each for each in self._related(play, True) if each.relation == "same"]
        if at_its_time and play.record:
            date = play.record.date or ""
            found = [each for each in found if date in self.ours.known[each.id].dates]
        return min(found[:MOST_TRIED], key=lambda p: self.ours.known[p.id].deleted, default=None)

    def _continued(self, play: Arriving) -> Pair | None:
        found = (each for each in self._related(play, False) if each.relation == "longer")
        if longest := max(found, key=lambda each: each.rounds, default=None):
            return longest
        whole = next((each for each in play.sources if each.game), None)
        return self._by_earlier_id(play, ScoreGrid(whole, self._person)) if whole else None

    def _similar(self, play: Arriving) -> Pair | None:
        """What was deleted is not asked about: it may have made way for the corrected record."""
        found = self._related(play, False)
        return next((each for each in found if not self.ours.known[each.id].deleted), None)

    # By what is left of a deleted play

    @cached_property
    def _by_likeness(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for _stamp, summary, _sources in self._store.index_entries():
            for each in () if summary.id in self._taken else likeness(summary):
                found.setdefault(each, []).append(summary.id)
        return found

    def _like_a_deleted_one(self, play: Arriving) -> Pair | None:
        """Their play is one that we have deleted, or their deletion is of one of ours."""
        if play.record and self.ours.deleted_by_likeness:
            theirs, ours = (
                likeness(summarise(play.record), play.sources),
                self.ours.deleted_by_likeness,
            )
        elif play.likeness:
            theirs, ours = play.likeness, self._by_likeness
        else:
            return None
        apps = self._apps_of(play)
        for key in (key for each in theirs for key in ours.get(each, ())[:MOST_TRIED]):
            if self._is_open(key, apps):
                return Pair(key, "same", by_id=True)
        return None

    # By its place in a table that we have

    def _gone_from(self, table: Sequence[Arriving]) -> dict[str, Candidates]:
        """By game, our plays from tables that this one lacks, from its first day on."""
        records = [each.record for each in table if each.record and each.identity]
        first = min((each.date[:10] for each in records if each.date), default="")
        gone: dict[str, list[str]] = {game: [] for game in map(self.ours.todays_game, records)}
        for key in sorted(self.ours.known.keys() - self._taken):
            known = self.ours.known[key]
            is_due = not known.deleted and any(not day or day >= first for day in known.dates)
            if is_due and known.game in gone and self.ours.is_from_a_table(key):
                gone[known.game].append(key)
        return {game: self._candidates(counted(keys)) for game, keys in gone.items() if keys}

    def _rewritten(self, gone: dict[str, Candidates], play: Arriving) -> Pair | None:
        """A play that is gone, with the same people, and the same scores or the same night."""
        if (
            not (play.record and play.identity)
            or (game := self.ours.todays_game(play.record)) not in gone
        ):
            return None
        grid = ScoreGrid(play.sources[0], self._person)
        for key, ours, _sure in gone[game].left_for(grid, self._taken, equal=True):
            if relation(grid, ours) == "same":
                return Pair(key, "perhaps")
        for day in sorted(days_of(grid.source.date)):
            for key, ours, _sure in self._night(day, play, game).left_for(grid, self._taken, False):
                if key in gone[game].plays and same_table(grid, ours):
                    return Pair(key, "perhaps")
        return None


def _turn(play: Arriving) -> tuple[int, str, str]:
    """A short match may begin like a long one, and must not take its place.

    Equal plays of one night go by time and id, so that every device pairs them alike.
    """
    if not play.record:
        return 0, "", ""
    outside_id = play.sources[0].id if play.sources and not play.identity else ""
    return -len(play.record.rounds), play.record.date or "", outside_id
