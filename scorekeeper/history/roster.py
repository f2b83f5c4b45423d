"""The people who play. A match names them by id, so a rename or a merge touches one record."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from secrets import token_hex
from typing import Any

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import clean_name, distinct_name, loose_key, name_key
from scorekeeper.history.colours import COLOURS, colours_apart
from scorekeeper.history.player_documents import Player
from scorekeeper.i18n import _
from scorekeeper.match.summary import Line, Summary
from scorekeeper.match.teams import Person, people_of, with_people
from scorekeeper.match.values import Match


def _without_clashes(table: Sequence[Player | None], left: Sequence[int] = ()) -> list[int]:
    """Each keeps their own colour, unless somebody before them has it.

    When no colour is free, that of somebody who has `left` is used again.
    """
    colours: dict[int, int] = {}
    for seat, player in enumerate(table):
        if player and player.colour not in colours.values():
            colours[seat] = player.colour
    for seat in range(len(table)):
        if seat not in colours:
            used = Counter(colours.values())
            present = Counter(colour for at, colour in colours.items() if at not in left)
            colours[seat] = min(range(COLOURS), key=lambda each: (present[each], used[each]))
    return [colours[seat] for seat in range(len(table))]


class Roster:
    """Every player entry. Change one only inside `Players.edit`, which saves it."""

    def __init__(self, entries: Iterable[Player] = ()) -> None:
        self.entries: dict[str, Player] = {}
        self._by_name: dict[str, list[str]] = {}
        self._colours_used: Counter[int] = Counter()
        for player in entries:
            self.put(player)

    def put(self, player: Player) -> Player:
        if old := self.entries.get(player.id):
            self._colours_used[old.colour] -= 1
            self._by_name[name_key(old.name)].remove(old.id)
        self.entries[player.id] = player
        self._colours_used[player.colour] += 1
        namesakes = self._by_name.setdefault(name_key(player.name), [])
        namesakes.insert(len(namesakes) if player.merged_into else 0, player.id)
        return player

    def change(self, player: Player, **values: Any) -> Player:
        return self.put(replace(player, **values))

    def players(self) -> list[Player]:
        """The people, by name, without the entries merged away."""
        kept = (player for player in self.entries.values() if not player.merged_into)
        return sorted(kept, key=lambda player: loose_key(player.name))

    def get(self, player_id: str) -> Player | None:
        """The player that this id now stands for, following merges."""
        player = self.entries.get(player_id)
        if player is None or not player.merged_into:
            return player
        for _step in self.entries:
            if player.merged_into not in self.entries:
                break
            player = self.entries[player.merged_into]
        return player

    def named(self, name: str) -> Player | None:
        return self.get(next(iter(self._by_name.get(name_key(name), ())), ""))

    def behind(self, ids: Iterable[str], known: Container[str] = ()) -> set[str]:
        """These entries and those that they are merged into, short of any that is `known`."""
        found: set[str] = set()
        for each in ids:
            while each in self.entries and each not in found and each not in known:
                found.add(each)
                each = self.entries[each].merged_into
        return found

    def aliases(self) -> dict[str, list[Player]]:
        """The entries that were merged away, by the id of the player that each now stands for."""
        found: dict[str, list[Player]] = {}
        for entry in self.entries.values():
            if entry.merged_into and (kept := self.get(entry.id)) and kept is not entry:
                found.setdefault(kept.id, []).append(entry)
        return found

    def near_twin(self, name: str) -> Player | None:
        """Who once had this name, or has it but for accents or punctuation, if nobody has it."""
        if self.named(name):
            return None
        twins = (p for p in self.players() if loose_key(p.name) == loose_key(name))
        return next(iter(self.once_named(name)), None) or next(twins, None)

    def once_named(self, name: str) -> list[Player]:
        """Those who have had this name, other than whoever has it today."""
        key, today = name_key(name), self.named(name)
        had = (each for each in self.entries.values() if key in map(name_key, each.names))
        found = {kept.id: kept for each in had if (kept := self.get(each.id)) and kept != today}
        return list(found.values())

    def add(self, name: str, player_id: str = "") -> Player:
        colour = min(range(COLOURS), key=lambda colour: self._colours_used[colour])
        return self.put(Player(player_id or token_hex(6), clean_name(name), colour))

    def _require(self, player_id: str) -> Player:
        if player := self.get(player_id):
            return player
        raise ScorekeeperError(_("That player is no longer known."))

    def rename(self, player_id: str, name: str) -> None:
        player, name = self._require(player_id), clean_name(name)
        other = self.named(name)
        if other and other != player and name_key(other.name) == name_key(name):
            raise ScorekeeperError(
                _("There is already a player called {name}. Merge them if they are one person.")
                .format(name=other.name)
            )  # fmt: skip
        if name != player.name:
            self.change(player, name=name, names=tuple(sorted({*player.names, player.name, name})))

    def recolour(self, player_id: str, colour: int) -> None:
        self.change(self._require(player_id), colour=colour % COLOURS)

    def archive(self, player_id: str, archived: bool) -> None:
        self.change(self._require(player_id), archived=archived)

    def merge(self, gone_id: str, kept_id: str, history: Iterable[Summary]) -> None:
        """Make two entries one person. Refused when both sat in one match."""
        gone, kept = self._require(gone_id), self._require(kept_id)
        if gone == kept:
            return
        if any({gone.id, kept.id} <= {line.player for line in each.lines} for each in history):
            raise ScorekeeperError(
                _("{one} and {other} sat in the same match, so they are two people.").format(
                    one=gone.name, other=kept.name
                )
            )
        self.change(gone, merged_into=kept.id)

    def split(self, entry_id: str) -> Player:
        """Undo a merge: the entry is a person again, with the matches that it had before."""
        self._require(entry_id)
        entry = self.entries[entry_id]
        if not entry.merged_into:
            return entry
        return self.change(entry, merged_into="", name=self.free_name(entry.name))

    def separate(self, tables: Iterable[Iterable[str]]) -> None:
        """Undo each merge that would seat one person twice at one of these tables of ids."""
        for table in dict.fromkeys(tuple(sorted(set(each))) for each in tables):
            while doubled := self._doubled(table):
                self.split(doubled)

    def _doubled(self, table: Iterable[str]) -> str:
        seated: dict[str, str] = {}
        for each in table:
            if (player := self.get(each)) and (other := seated.setdefault(player.id, each)) != each:
                return each if self.entries[each].merged_into else other
        return ""

    def adopt(self, history: Sequence[Summary]) -> None:
        """Give an entry to everyone whom the matches name by an unknown id, newest match first.

        These come from another device's match files, and join whoever has their name. If the
        roster is empty, its file was lost.
        """
        lost, known = not self.entries, set(self.entries)
        tables = []
        for summary in history:
            ids = [line.player for line in summary.lines if line.player]
            if known.issuperset(ids):
                continue
            tables.append(ids)
            for line in summary.lines:
                if line.player and line.player not in self.entries:
                    namesake = self.named(line.name)
                    entry = self.add(line.name, line.player)
                    if namesake:
                        self.change(entry, merged_into=namesake.id)
        self.separate(tables)
        for entry in list(self.entries.values()) if lost else ():
            self.put(replace(entry, recovered=True))

    def confirm(self) -> None:
        """Take the recovered entries as they are."""
        for entry in list(self.entries.values()):
            self.put(replace(entry, recovered=False))

    def free_name(self, name: str) -> str:
        """The name for a new player, numbered if somebody has it already."""
        return distinct_name(name, {name_key(player.name) for player in self.players()})

    def enrol(self, record: Match) -> Match:
        """Give each seat its player: by id if we know it, else by name, else as a new one."""
        seats = people_of(record)
        seated: set[str] = set()
        for position, seat in sorted(enumerate(seats), key=lambda each: self._claim(each[1])):
            if seat.anonymous:
                continue
            player = self.get(seat.player)
            if player is None or player.id in seated:
                player = self.named(seat.name)
            if player is None or player.id in seated:
                name = self.free_name(seat.name) if player else seat.name
                player = self.add(name, "" if seat.player in self.entries else seat.player)
            seated.add(player.id)
            if self.get(seat.player) != player:
                seats[position] = replace(seat, player=player.id)
        return with_people(record, seats)

    def _claim(self, seat: Person | Line) -> tuple[int, str]:
        """Of seats that mean one player, the lowest gets them: ids beat names, own beat merged."""
        if entry := self.entries.get(seat.player):
            return (1, entry.id) if entry.merged_into else (0, "")
        named = self.named(seat.name)
        return (3 if named and name_key(named.name) != name_key(seat.name) else 2), ""

    def _today(self, seats: Sequence[Person | Line]) -> list[tuple[str, str]]:
        """Each seat's player and name as they are now, with nobody seated twice.

        A merge cannot see a match that is deleted, or a seat that Redo will bring back. Where two
        seats have become one person like that, the second keeps its name and belongs to nobody.
        """
        today = [
            (player.id, player.name)
            if (player := self.get(seat.player))
            else (seat.player, seat.name)
            for seat in seats
        ]
        if len(dict(today)) == len(today):
            return today
        seated: set[str] = set()
        for position, seat in sorted(enumerate(seats), key=lambda each: self._claim(each[1])):
            player_id = today[position][0]
            if player_id and player_id in seated:
                taken = {name_key(name) for _player, name in today}
                today[position] = "", distinct_name(seat.name, taken)
            seated.add(player_id)
        return today

    def update_seats(self, record: Match) -> Match:
        """The record with today's names, and a colour per seat that no neighbour has."""
        stored = people_of(record)
        seats = [
            seat
            if (player, name) == (seat.player, seat.name)
            else replace(seat, player=player, name=name)
            for seat, (player, name) in zip(stored, self._today(stored), strict=True)
        ]
        today = with_people(record, seats)
        if record.logged:
            return today
        colours = self._table_colours(record)
        return replace(today, seats=tuple(replace(s, colour=colours[s.id]) for s in today.seats))

    def own_names(self, record: Match) -> Match:
        """The record for a file: each seat keeps its entry, merged or not, under today's name."""
        return with_people(
            record,
            [
                replace(person, name=entry.name)
                if (entry := self.entries.get(person.player)) and entry.name != person.name
                else person
                for person in people_of(record)
            ],
        )

    def as_stored(self, record: Match) -> Match:
        """The record for a new file, with everyone enrolled. The same object if they were."""
        people = people_of(record)
        entries = [self.entries.get(person.player) for person in people]
        known = all(
            entry and entry.name == person.name and not entry.merged_into
            for entry, person in zip(entries, people, strict=True)
        )
        if known and len({person.player for person in people}) == len(people):
            return record
        return self.own_names(self.enrol(record))

    def as_entered(self, record: Match, stored: Match) -> Match:
        """A changed record with the entries of the stored one, so that a merge can be split."""
        entered = {
            today.player: person
            for person, today in zip(
                people_of(stored), people_of(self.update_seats(stored)), strict=True
            )
            if today.player
        }
        people = [
            replace(person, player=old.player, name=old.name)
            if (old := entered.get(person.player)) and old.player != person.player
            else person
            for person in people_of(record)
        ]
        return with_people(record, people)

    def _table_colours(self, match: Match) -> dict[int, int]:
        by_arrival = sorted(match.seats, key=lambda seat: seat.id)
        table = [self.get(seat.people[0].player) for seat in by_arrival]
        colours = _without_clashes(table, [at for at, seat in enumerate(by_arrival) if seat.left])
        return {seat.id: colour for seat, colour in zip(by_arrival, colours, strict=True)}

    def colours_for(self, names: Sequence[str]) -> list[int]:
        """The colours that these people will have at one table, newcomers included."""
        later = Roster(self.entries.values())
        table = [(later.named(name) or later.add(name)).id for name in names]
        later.colour_newcomers(self.entries, [table])
        return _without_clashes(list(map(later.get, table)))

    def colour_newcomers(self, known: Container[str], tables: Iterable[Sequence[str]]) -> None:
        """Set those who are not `known` apart from their company at these tables, all by id."""
        if newcomers := [each for each in self.entries if each not in known]:
            taken = {each.id: each.colour for each in self.entries.values()}
            for player, colour in colours_apart(newcomers, tables, taken).items():
                self.put(replace(self.entries[player], colour=colour))

    def update_summary(self, summary: Summary) -> Summary:
        """The summary with today's names and ids; the same object when nothing differs."""
        for line in summary.lines:
            entry = self.entries.get(line.player)
            if entry and (entry.merged_into or entry.name != line.name):
                today = zip(self._today(summary.lines), summary.lines, strict=True)
                lines = (line._replace(player=player, name=name) for (player, name), line in today)
                return summary._replace(lines=tuple(lines))
        return summary
