"""Who is who in an import: joining another history's players to ours, and saying what that does."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.base.names import loose_key, name_key
from scorekeeper.exchange.merging.same_person import Alias
from scorekeeper.history.player_documents import Player
from scorekeeper.history.roster import Roster
from scorekeeper.match.teams import people_of
from scorekeeper.match.values import Match


class WhoIsWho(NamedTuple):
    """The names of a file: those that join our people, the new ones, and the near-twins of these.

    `renamed` has our people who are renamed or merged, and `split` those who are split off again.
    `once_named` has the names that somebody else has had, who may be the one that is meant.
    """

    joining: tuple[Alias, ...] = ()
    new: tuple[str, ...] = ()
    twins: tuple[Alias, ...] = ()
    renamed: tuple[Alias, ...] = ()
    split: tuple[Alias, ...] = ()
    once_named: tuple[Alias, ...] = ()


def joined_roster(
    before: Roster,
    merged: Iterable[Player],
    theirs: Sequence[Player],
    old_names: Mapping[str, list[str]],
    passed: bool,
) -> Roster:
    """The roster with the `merged` entries, in which each person of both histories is there once.

    `theirs` are the entries as the other history has them. A `passed` match changes none of ours.
    """
    roster = Roster(before.entries.values())
    for entry in merged:
        roster.put(entry if entry.id in before.entries else replace(entry, recovered=False))
    known = () if passed else (each for each in theirs if each.id in before.entries)
    shared = [(before.entries[each.id], each) for each in known]
    if any(ours.recovered and not other.recovered for ours, other in shared):
        roster.confirm()
    if roster.entries != before.entries:
        _open_circles(roster)
        for ours, other in shared:
            _pass_on_rename(roster, ours, other)
        _join_namesakes(roster, before, Roster(theirs), old_names, passed)
    return roster


def _open_circles(roster: Roster) -> None:
    """Two devices may each have merged the other's Ann into their own. The lowest id is kept."""
    for start in list(roster.entries):
        path, entry = [], roster.entries[start]
        while entry.merged_into and entry.id not in path:
            path.append(entry.id)
            entry = roster.entries.get(entry.merged_into) or entry
        if entry.merged_into:
            roster.change(roster.entries[min(path[path.index(entry.id) :])], merged_into="")


def _pass_on_rename(roster: Roster, ours: Player, theirs: Player) -> None:
    """One side has joined an entry to its namesake, and the other has renamed it meanwhile."""
    name, kept = roster.entries[ours.id].name, roster.get(ours.id)
    old, new = (ours, theirs) if name == theirs.name else (theirs, ours)
    joined_by_name = kept and old.merged_into and name_key(kept.name) == name_key(old.name)
    if kept and joined_by_name and not new.merged_into and old.name != name:
        roster.change(kept, name=name)


def _was(player: Player, other: Player) -> bool:
    """Whether the player was renamed from the other's name, and the other not from theirs."""
    had = [set(map(name_key, each.names)) for each in (player, other)]
    return name_key(other.name) in had[0] and name_key(player.name) not in had[1]


def _join_namesakes(
    roster: Roster,
    before: Roster,
    incoming: Roster,
    old_names: Mapping[str, list[str]],
    passed: bool,
) -> None:
    """Two people of one name are one, unless either side knows them apart. Then one is numbered."""
    entries = {kept: [each.id for each in aliases] for kept, aliases in roster.aliases().items()}

    def known_as(player: Player, side: Roster) -> set[str]:
        ids = (player.id, *entries.get(player.id, ()))
        return {known.id for each in ids if (known := side.get(each))}

    def known_apart(one: Player, other: Player, side: Roster) -> bool:
        ones, others = known_as(one, side), known_as(other, side)
        return bool(ones and others) and ones.isdisjoint(others)

    def had_the_name(player: Player) -> bool:
        return (owner := before.named(player.name)) is not None and owner.id in known_as(
            player, before
        )

    def known_here_as(player: Player) -> Player | None:
        """Whom we know by a name that this newcomer has or had, and the other side does not."""
        for name in (player.name, *player.names):
            if name == player.name or not incoming.named(name):
                ids = [each.id for each in [before.named(name)] if each]
                ids += old_names.get(name_key(name), ()) if name == player.name else ()
                for known in filter(None, map(roster.get, ids)):
                    if not known_apart(known, player, incoming):
                        return known
        return None

    holders: dict[str, Player] = {}
    for player in sorted(roster.players(), key=lambda each: not had_the_name(each)):
        holder = namesake = holders.get(name_key(player.name))
        if not holder and not known_as(player, before):
            holder = known_here_as(player)
        if holder == player:
            holder = None
        if holder and not any(known_apart(holder, player, side) for side in (before, incoming)):
            roster.change(player, merged_into=holder.id)
            entries.setdefault(holder.id, []).extend((player.id, *entries.get(player.id, ())))
            if not (passed or namesake or before.named(player.name)) and _was(player, holder):
                names = tuple(sorted({*holder.names, *player.names}))
                holders.pop(name_key(holder.name), None)
                holders[name_key(player.name)] = roster.change(
                    holder, name=player.name, names=names
                )
        elif namesake:
            roster.change(player, name=roster.free_name(player.name))
        else:
            holders[name_key(player.name)] = player


def who_is_who(
    before: Roster, after: Roster, players: Sequence[Player], records: Iterable[Match]
) -> WhoIsWho:
    """What becomes of the names in a file. `after` is the roster that the import makes."""
    theirs = {player.id: player for player in players}
    named = {(player.id, player.name): None for player in players if not player.merged_into}
    tables = set()
    for record in records:
        seated = [p for p in people_of(record) if not p.anonymous]
        named |= {(each.player, each.name): None for each in seated if each.player not in theirs}
        tables.add(tuple([each.name for each in seated]))
    ours = {kept.id for each in before.entries if (kept := after.get(each))}
    joining: dict[str, Alias] = {}
    new: dict[str, str] = {}
    for player_id, name in named:
        person = after.get(player_id) or after.named(name)
        if person and person.id in ours:
            joining.setdefault(name_key(name), Alias(name, person.name))
        else:
            name = person.name if person else name
            new.setdefault(name_key(name), name)
    renamed, split = [], []
    for entry in before.entries.values():
        was, now = before.get(entry.id), after.get(entry.id)
        if was and now and not entry.merged_into and was.name != now.name:
            renamed.append(Alias(was.name, now.name))
        elif was and now and entry.merged_into and now != after.get(was.id):
            split.append(Alias(now.name, was.name))
    # Those whom the file itself knows as two people are not asked about.
    listed = {kept.id for each in theirs if (kept := after.get(each))}
    known = [each.name for each in after.players() if each.id in ours - listed]
    twins = _near_twins(new.values(), known, tables, among_themselves=not players)
    return WhoIsWho(
        tuple(joining.values()), tuple(new.values()), tuple(twins), tuple(renamed), tuple(split)
    )


def _near_twins(
    new: Iterable[str], known: list[str], tables: set[tuple[str, ...]], among_themselves: bool
) -> Iterable[Alias]:
    by_look = {loose_key(name): name for name in known}
    for name in new:
        if twin := by_look.get(loose_key(name)):
            pair = {name_key(name), name_key(twin)}
            if not any(pair <= set(map(name_key, each)) for each in tables if name in each):
                yield Alias(name, twin)
        elif among_themselves:
            by_look[loose_key(name)] = name
