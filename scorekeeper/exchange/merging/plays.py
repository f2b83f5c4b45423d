"""The steps for the plays of a file, whether it is a backup, a table or another app's log."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import name_key
from scorekeeper.base.progress import counted
from scorekeeper.exchange.ids import derived_id
from scorekeeper.exchange.merging import updates
from scorekeeper.exchange.merging.earlier_ids import began_as
from scorekeeper.exchange.merging.our_plays import ALIAS, TABLE
from scorekeeper.exchange.merging.same_person import People
from scorekeeper.exchange.merging.same_play import (
    Arriving,
    Pair,
    Pairing,
    kind_of_id,
)
from scorekeeper.exchange.merging.sources import ScoreGrid, source_of
from scorekeeper.exchange.merging.steps import Choices, MergeStep, step_for
from scorekeeper.exchange.reading import Contents
from scorekeeper.games.definition import Game
from scorekeeper.history.copies import MATCH, as_compared, split_off
from scorekeeper.history.documents import checked_document
from scorekeeper.history.errors import DamagedFile
from scorekeeper.history.game_changes import GameNames
from scorekeeper.history.roster import Roster
from scorekeeper.history.store import Store
from scorekeeper.history.versions.merge import Merged, differ, merge
from scorekeeper.history.versions.parts import Look
from scorekeeper.history.versions.version import (
    OWN,
    Copy,
    Deleted,
    SourceRecord,
    State,
    all_sources,
)
from scorekeeper.i18n import _
from scorekeeper.match.values import Match


def match_look(store: Store, roster: Roster, games: GameNames | None = None) -> Look[Match]:
    return lambda record: as_compared(
        roster.update_seats(store.catalog.with_todays_game(record, games))
    )


def arriving_records(contents: Contents, records: Sequence[Match]) -> list[Arriving]:
    """The records of a table or a log, each with its source. `records` are those of `contents`."""
    identities = contents.book.identities if contents.book else [None] * len(records)
    found = []
    for record, identity in zip(counted(records), identities, strict=True):
        kind = {"bgg": "bgg", "table": OWN}.get(contents.kind) or kind_of_id(record.id)
        source = source_of(record, f"{TABLE}:{identity.own}" if identity else f"{kind}:{record.id}")
        also = (SourceRecord(each) for each in contents.also_known_as.get(record.id, ()))
        found.append(Arriving(record.id, record, (source, *also), identity))
    return found


def pairs_of(store: Store, contents: Contents) -> dict[int, tuple[Pair, str]]:
    """Our plays for the matches of a table, by their place in it, each with the id of its game."""
    if not store.summaries():
        return {}
    people = People(store, Roster(store.roster().entries.values()), contents.records)
    pairing = Pairing(store, people.key, across_games=True)
    pairs = pairing.pair(arriving_records(contents, contents.records))
    return {at: (pair, pairing.ours.known[pair.id].game) for at, pair in enumerate(pairs) if pair}


def games_of(store: Store, contents: Contents) -> dict[str, Game]:
    """By id, the games under which we have the matches of a table."""
    examples = {game: pair.id for pair, game in pairs_of(store, contents).values()}
    return {key: store.load(each).game for key, each in examples.items() if store.has(each)}


class PlaySteps:
    """Makes the steps, and counts the plays that need none. `ids` are ours for the file's plays."""

    def __init__(
        self,
        store: Store,
        people: People,
        across_games: bool = False,
        games: GameNames | None = None,
    ) -> None:
        self._store, self._people = store, people
        self._pairing = Pairing(store, people.key, across_games, games)
        self._look = match_look(store, people.roster, games)
        self.steps: list[MergeStep[Match]] = []
        self.ids: list[str] = []
        self.warnings: list[str] = []

    def _add(self, step: MergeStep[Match]) -> None:
        if step.merged != Merged("same"):
            self.steps.append(step)

    def of_backup(self, states: Sequence[State[Match]], going_back: bool) -> None:
        unique = list({MATCH.key_of(each): each for each in reversed(states)}.values())[::-1]
        arriving = [
            Arriving(each.id, None, each.sources, likeness=each.likeness)
            if isinstance(each, Deleted)
            else Arriving(each.record.id, each.record, each.sources)
            for each in unique
        ]
        pairs = self._pairing.pair(arriving)
        for theirs, pair in zip(counted(unique), pairs, strict=True):
            alone, key = theirs, pair.id if pair else MATCH.key_of(theirs)
            theirs = _as_ours(theirs, key)
            self.ids += [key] if isinstance(theirs, Copy) else []
            try:
                ours = self._store.matches.get(key)
            except DamagedFile:
                # Their copy takes its place, and it is set aside.
                ours = None
                if isinstance(theirs, Deleted):
                    continue
            except ScorekeeperError:
                continue
            if pair and pair.relation == "perhaps" and isinstance(alone, Copy):
                merged = merge(MATCH, ours, theirs, self._look, ask=True)
                self._add(MergeStep(MATCH, ours, theirs, merged, True, alone))
            else:
                self._add(step_for(MATCH, ours, theirs, self._look, going_back))

    def of_records(self, arriving: Sequence[Arriving], game_assumed: bool) -> None:
        """With `game_assumed`, the file does not say what was played."""
        unique = self._once_each(arriving)
        ids = {}
        for play, pair in zip(counted(unique), self._pairing.pair(unique), strict=True):
            assert play.record
            alone = Copy(self._people.seated(play.record), sources=all_sources(play.sources))
            if pair is None or (pair.relation == "perhaps" and not pair.by_id):
                alone = replace(alone, record=replace(alone.record, id=self._free_id(play)))
            ids[id(play)] = pair.id if pair else alone.record.id
            try:
                ours = self._store.matches.get(ids[id(play)])
            except ScorekeeperError:
                continue
            if pair and ours:
                self._paired(ours, alone, play.sources[0], pair, game_assumed)
            elif not ours:
                self._add(MergeStep(MATCH, None, alone, Merged("new", alone)))
        self.ids = [ids.get(id(play), play.id) for play in arriving]
        if doubled := self._pairing.doubled:
            message = _("Plays that earlier imports have put into the history twice: {count}.")
            self.warnings.append(message.format(count=doubled))

    def _once_each(self, arriving: Sequence[Arriving]) -> list[Arriving]:
        unique: dict[str, Arriving] = {}
        for play in arriving:
            unique.setdefault(play.sources[0].id, play)
        if left := sum(p.sources != unique[p.sources[0].id].sources for p in arriving):
            message = _("Plays with the id of an earlier one in the file are left out: {count}.")
            self.warnings.append(message.format(count=left))
        return list(unique.values())

    def _free_id(self, play: Arriving) -> str:
        """Two plays of one table can lead to one id, when one has grown out of it."""
        if not (ids := play.identity):
            return play.id

        def tried() -> Iterator[str]:
            yield from (ids.usual, ids.own)
            yield from (derived_id(ids.own, number) for number in count())

        damaged = self._store.matches.has(ids.usual) and ids.usual not in self._pairing.ours.known
        found = ids.usual if damaged else next(filter(self._pairing.is_free, tried()))
        self._pairing.reserve(found)
        return found

    def _paired(
        self,
        ours: State[Match],
        alone: Copy[Match],
        source: SourceRecord,
        pair: Pair,
        game_assumed: bool,
    ) -> None:
        copy = ours.copy if isinstance(ours, Deleted) else ours
        if copy is None:
            theirs = replace(alone, record=replace(alone.record, id=pair.id))
            self._add(MergeStep(MATCH, ours, theirs, merge(MATCH, ours, theirs, self._look)))
            return
        if source in copy.sources and ours is copy and not self._moves(copy, alone, game_assumed):
            return
        record = self._updated(copy, alone.record, source, pair, game_assumed)
        ask, sources = record is None, all_sources(copy.sources, alone.sources)
        if record is None:
            theirs = Copy(updates.in_place_of(copy, alone.record, source), sources=sources)
            if pair.by_id and not differ(MATCH, copy, theirs, self._look):
                # Both answers would come to the same.
                ask, theirs = False, replace(copy, sources=sources)
        elif record == copy.record and source.id.startswith(OWN):
            theirs = copy
        else:
            theirs = replace(MATCH.changed(copy, record), sources=sources)
        if isinstance(ours, Deleted):
            back = replace(MATCH.saved(ours, theirs.record), sources=theirs.sources)
            lost = copy.record if ask else None
            merged = Merged("stays deleted", theirs=back, displaced=lost)
        else:
            merged = merge(MATCH, ours, theirs, self._look, ask)
        if merged.effect == "updated" and pair.relation == "same" and not self._moved(copy, theirs):
            # It only gains details that were not kept before.
            merged = replace(merged, effect="same")
        self._add(
            MergeStep(MATCH, ours, theirs, merged, ask, None if pair.by_id or not ask else alone)
        )

    def _moves(self, ours: Copy[Match], theirs: Copy[Match], game_assumed: bool) -> bool:
        """Whether a table that we have is given another game."""
        of_a_table = any(each.id.startswith(TABLE) for each in theirs.sources)
        return (
            of_a_table and not game_assumed and self._pairing.across and self._moved(ours, theirs)
        )

    def _moved(self, ours: Copy[Match], theirs: Copy[Match]) -> bool:
        games = (
            self._store.catalog.with_todays_game(each.record).game.id for each in (ours, theirs)
        )
        return len(set(games)) > 1

    def _updated(
        self, ours: Copy[Match], theirs: Match, source: SourceRecord, pair: Pair, game_assumed: bool
    ) -> Match | None:
        """Our match as their record leaves it, or None if the user has to choose."""
        if pair.by_id and not source.id.startswith(TABLE):
            pair = self._with_one_id(ours, theirs, source, pair)
        record: Match | None = ours.record
        if pair.relation == "perhaps":
            return None
        if self._moves(ours, Copy(theirs, sources=(source,)), game_assumed):
            if theirs.logged and not pair.by_id:
                return None
            record = updates.in_game_of(ours.record, theirs)
            message = _("This table is in the history as {old}. The import changes it to {new}.")
            text = message.format(old=ours.record.game.name, new=theirs.game.name)
            self.warnings += [text] * (text not in self.warnings)
        try:
            if record and pair.relation == "longer":
                record = updates.continued(record, theirs, pair.rounds, self._people.roster)
            elif record and not any(each.id == source.id and each.game for each in ours.sources):
                record = updates.completed(record, theirs, self._people.roster)
            return record and checked_document(record)[1]
        except ScorekeeperError:
            return None

    def _with_one_id(
        self, ours: Copy[Match], theirs: Match, source: SourceRecord, pair: Pair
    ) -> Pair:
        """A log or an export has our play's id. Has it changed since we last saw it?"""
        grid, known = ScoreGrid(source, self._people.key), self._pairing.ours.grids_of(pair.id)
        seen = [each for each, _sure in known if each.source.id == source.id]
        if not seen and (theirs.id != pair.id or began_as(ours, theirs)):
            return pair
        if seen and self._is_another_game(ours, theirs, seen):
            return pair._replace(relation="perhaps")
        exactly, now = not source.id.startswith(OWN), known[-1][0]
        if any(updates.is_unchanged(grid, each, exactly) for each in seen):
            return pair
        if updates.is_unchanged(grid, now, exactly and bool(seen)):
            return pair
        for earlier in (now, *seen):
            rounds = earlier.rounds or 0
            if 0 < rounds < (grid.rounds or 0) and grid.after(rounds) == earlier.after(rounds):
                return pair._replace(relation="longer", rounds=rounds)
        return pair._replace(relation="perhaps")

    def _is_another_game(self, ours: Copy[Match], theirs: Match, seen: list[ScoreGrid]) -> bool:
        """Whether the file names another game than it did, and than ours has."""
        named_before = any(each.source.game == theirs.game.id for each in seen)
        same_name = name_key(ours.record.game.name) == name_key(theirs.game.name)
        return not (named_before or same_name) and self._moved(ours, Copy(theirs))


def _as_ours(theirs: State[Match], key: str) -> State[Match]:
    """Another device has the play under another id, which is remembered."""
    if (own := MATCH.key_of(theirs)) == key:
        return theirs
    sources = all_sources(
        theirs.sources, (SourceRecord(f"{ALIAS}:{own}"), SourceRecord(f"{ALIAS}:{key}"))
    )
    if isinstance(theirs, Deleted):
        return replace(theirs, id=key, sources=sources)
    return Copy(replace(theirs.record, id=key), MATCH.version_of(theirs), sources)


def take_plays(store: Store, steps: Sequence[MergeStep[Match]], choices: Choices) -> None:
    """Store some steps. What gives way is stored first, so that a crash loses neither copy."""
    with store.folder.lock():
        look, states = match_look(store, store.roster()), []
        for step in steps:
            if fresh := _afresh(store, step, look):
                states += _states(store, fresh, choices)
        store.put_matches(states)


def _afresh(store: Store, step: MergeStep[Match], look: Look[Match]) -> MergeStep[Match] | None:
    """A match may have changed since the preview. An answer then no longer holds for it."""
    try:
        ours = store.matches.get(step.id)
    except DamagedFile:
        return step if step.ours is None else None
    if ours == step.ours:
        return step
    if step.ask:
        return None
    merged = merge(MATCH, ours, step.theirs, look)
    return None if merged.effect == "conflict" else replace(step, ours=ours, merged=merged)


def _states(store: Store, step: MergeStep[Match], choices: Choices) -> list[State[Match]]:
    outcome, mine, theirs = step.outcome(choices), step.merged.mine, step.merged.theirs
    if choices.of(step.key) == "both" and isinstance(mine, Copy) and isinstance(theirs, Copy):
        if step.alone:
            return [step.alone]
        # By content, so that two devices that both choose this end up alike.
        kept, other = sorted((mine, theirs), key=lambda copy: split_off(copy.record).id)
        if step.ask:
            kept, other = mine, theirs
        second = split_off(other.record)
        if not store.has(second.id):
            store.put_matches([MATCH.saved(store.trash.get(second.id), second)])
        return [kept]
    if outcome.lost:
        store.matches.keep_aside(outcome.lost)
    return [outcome.state] if outcome.state else []
