"""Is a name in a file a person whom we know? Every import gets its answer here.

A person is known by every name and outside id that they have had. Today's names come first.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from scorekeeper.base.names import name_key
from scorekeeper.history.player_documents import Player
from scorekeeper.history.roster import Roster
from scorekeeper.history.store import Store
from scorekeeper.match.teams import Person, people_of, with_people
from scorekeeper.match.values import Match


class Alias(NamedTuple):
    """A name, and the name of the person that it leads to."""

    name: str
    person: str


def old_names(store: Store, roster: Roster) -> dict[str, list[str]]:
    """By the key of a name, the ids of those who have had it.

    Earlier releases kept no list of names, but a match has those of its time.
    """
    had = {(name, each.id) for each in roster.entries.values() for name in each.names}
    summaries = (entry.summary for entry in store.index_entries())
    had |= {(line.name, line.player) for summary in summaries for line in summary.lines}
    found: dict[str, list[str]] = {}
    for name, player_id in sorted(had):
        if player := roster.get(player_id):
            ids = found.setdefault(name_key(name), [])
            ids += [player.id] * (player.id not in ids)
    return found


class People:
    """Who the people of these `records` are. Their outside ids get entries in the roster."""

    def __init__(self, store: Store, roster: Roster, records: Sequence[Match] = ()) -> None:
        self._store, self.roster = store, roster
        tables = {
            tuple((each.name, each.player) for each in people_of(record) if not each.anonymous)
            for record in records
        }
        self._beside: dict[str, set[tuple[str, str]]] = {}
        for table in tables:
            for name, _player in table:
                self._beside.setdefault(name_key(name), set()).update(table)
        self._keys: dict[tuple[str, str], str] = {}
        self.entries: list[Player] = []
        self._enter(sorted({person for table in tables for person in table if person[1]}))

    @cached_property
    def _old_names(self) -> dict[str, list[str]]:
        return old_names(self._store, self.roster)

    def _once_named(self, name: str) -> list[Player]:
        """Not whoever has the name today, and nobody who sits beside it in the file."""
        key, today = name_key(name), self.roster.named(name)
        beside = [
            self.roster.get(player) or self.roster.named(other)
            for other, player in self._beside.get(key, ())
            if name_key(other) != key
        ]
        players = (self.roster.entries[each] for each in self._old_names.get(key, ()))
        return [each for each in players if each != today and each not in beside]

    def _meant(self, name: str, player_id: str) -> Player | None:
        known = self.roster.get(player_id) or self.roster.named(name)
        return known or next(iter(self._once_named(name)), None)

    def _enter(self, with_ids: list[tuple[str, str]]) -> None:
        """A new id joins the person of its name, unless the file has them under another."""
        present = {known.id for _name, each in with_ids if (known := self.roster.get(each))}
        for name, player_id in with_ids:
            if player_id not in self.roster.entries and (known := self._meant(name, "")):
                if known.id in present:
                    entry = self.roster.add(self.roster.free_name(name), player_id)
                else:
                    entry = self.roster.put(Player(player_id, name, known.colour, False, known.id))
                present.add(known.id)
                self.entries.append(entry)

    def key(self, name: str, player_id: str) -> str:
        """The same for every name and id of one person."""
        if (key := self._keys.get((name, player_id))) is None:
            known = self._meant(name, player_id) if name else None
            key = self._keys[name, player_id] = known.id if known else name_key(name)
        return key

    def seated(self, record: Match) -> Match:
        """The record with our player for each name that only an earlier name leads to."""

        def placed(person: Person) -> Person:
            key = "" if person.anonymous or person.player else self.key(person.name, "")
            by_old_name = key in self.roster.entries and not self.roster.named(person.name)
            return replace(person, player=key) if by_old_name else person

        people = people_of(record)
        after = list(map(placed, people))
        return record if after == people else with_people(record, after)

    def doubts(self, records: Iterable[Match]) -> dict[str, Player]:
        """The names that mean one person today and once meant another, with that other."""
        ours = {entry.id for entry in self.entries}
        names = {
            person.name
            for record in records
            for person in people_of(record)
            if not person.anonymous
            and (person.player in ours or person.player not in self.roster.entries)
        }
        found = {}
        for name in sorted(names):
            meant = self._meant(name, "")
            if others := [each for each in self._once_named(name) if each != meant]:
                found[name] = others[0]
        return found


def reseated(record: Match, meant: dict[str, str]) -> Match:
    """The record with these players, by the names that the user said are theirs."""
    people = [
        replace(each, player=meant[each.name]) if each.name in meant and not each.player else each
        for each in people_of(record)
    ]
    return with_people(record, people)
