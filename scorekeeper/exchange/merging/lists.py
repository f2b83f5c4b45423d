"""What a backup holds beside its matches: players, games, rooms, the calendar and settings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from scorekeeper.exchange.backup import Setup
from scorekeeper.exchange.merging.people import joined_roster
from scorekeeper.exchange.merging.same_game import joined_namesakes
from scorekeeper.exchange.merging.same_person import old_names
from scorekeeper.exchange.merging.steps import Choices, MergeStep, chosen_states, step_for
from scorekeeper.games.catalog import is_reserved
from scorekeeper.history.game_changes import GAME, GameNames, OwnGame
from scorekeeper.history.player_documents import PLAYER, Player
from scorekeeper.history.room_documents import ROOM
from scorekeeper.history.roster import Roster
from scorekeeper.history.settings import Settings
from scorekeeper.history.storage.collection import Collection
from scorekeeper.history.store import Store
from scorekeeper.history.versions.version import Copy, State
from scorekeeper.match.teams import people_of
from scorekeeper.match.values import Match


def list_steps(collection: Collection[Any], setup: Setup, going_back: bool) -> list[MergeStep[Any]]:
    """What comes with a passed match is added where we lack it. Only its room is merged."""
    kind, steps = collection.kind, []
    for theirs in setup.of(kind):
        ours = collection.get(key := kind.key_of(theirs))
        stays = ours and setup.passed and kind is not ROOM
        if not (stays or (kind is GAME and is_reserved(key))):
            steps.append(step_for(kind, ours, theirs, lambda value: value, going_back))
    return steps


def _repair(collection: Collection[Any], setup: Setup) -> None:
    """A whole backup takes the place of a damaged list, which is set aside."""
    if setup.settings:
        collection.set_aside_if_damaged()


def adopted_roster(store: Store) -> Roster:
    """A copy of the roster that has everybody whom our matches name."""
    roster = Roster(store.roster().entries.values())
    roster.adopt(store.summaries())
    return roster


class MergedPlayers(NamedTuple):
    """`theirs` are the entries of the file."""

    steps: list[MergeStep[Player]]
    theirs: list[Player]
    before: Roster
    after: Roster


def merged_players(
    store: Store, setup: Setup, records: Sequence[Match], choices: Choices, going_back: bool
) -> MergedPlayers:
    before, theirs = adopted_roster(store), setup.values(PLAYER)
    tables = {tuple([person.player for person in people_of(record)]) for record in records}
    arriving = setup.of(PLAYER)
    if setup.passed:
        seated = chain(*tables, (e.player for room in setup.values(ROOM) for e in room.entrants))
        needed = Roster(theirs).behind(set(seated), known=before.entries)
        arriving = [each for each in arriving if PLAYER.key_of(each) in needed]

    def ours(key: str) -> State[Player] | None:
        entry = before.entries.get(key)
        return store.players.stored.get(key) or (Copy(entry) if entry and entry.recovered else None)

    steps = [
        step_for(PLAYER, ours(PLAYER.key_of(each)), each, lambda value: value, going_back)
        for each in arriving
    ]
    merged = [each.record for each in chosen_states(steps, choices) if isinstance(each, Copy)]
    after = joined_roster(before, merged, theirs, old_names(store, before), setup.passed)
    if any(entry.merged_into for entry in after.entries.values()):
        here = ([line.player for line in summary.lines] for summary in store.summaries())
        after.separate(chain(here, tables))
    return MergedPlayers(steps, [p for p in theirs if p.id in after.entries], before, after)


def take_players(
    store: Store, setup: Setup, records: Sequence[Match], choices: Choices, going_back: bool
) -> None:
    with store.folder.lock():
        _repair(store.players.stored, setup)
        found = merged_players(store, setup, records, choices, going_back)
        store.players.stored.put(chosen_states(found.steps, choices), found.after.entries.values())


class MergedGames(NamedTuple):
    """`joined` are the entries that change because two histories made one game separately."""

    steps: list[MergeStep[OwnGame]]
    joined: list[OwnGame]
    after: GameNames


def merged_games(store: Store, setup: Setup, choices: Choices, going_back: bool) -> MergedGames:
    games, theirs = store.catalog.stored, set(map(GAME.key_of, setup.of(GAME)))
    steps = list_steps(games, setup, going_back)
    new = [each.value for each in steps if each.merged.effect == "new"]
    joined = joined_namesakes((own for own in games.values() if own.game.id not in theirs), new)
    after = games.after(chosen_states(steps, choices), joined)
    return MergedGames(steps, joined, store.catalog.names_with(after.values()))


def take_games(store: Store, setup: Setup, choices: Choices, going_back: bool) -> None:
    with store.folder.lock():
        _repair(store.catalog.stored, setup)
        found = merged_games(store, setup, choices, going_back)
        store.catalog.stored.put(chosen_states(found.steps, choices), found.joined)


def calendar_and_rooms(store: Store) -> tuple[Collection[Any], ...]:
    return store.rooms.stored, store.calendar.stored_seasons, store.calendar.stored_nights


def take_calendar_and_rooms(store: Store, setup: Setup, choices: Choices, going_back: bool) -> None:
    with store.folder.lock():
        for collection in calendar_and_rooms(store):
            _repair(collection, setup)
            collection.put(chosen_states(list_steps(collection, setup, going_back), choices))
        store.calendar.number_namesakes()
    for room in setup.of(ROOM):
        store.notify(ROOM.key_of(room))


def new_settings(store: Store, setup: Setup, has_new_matches: bool) -> Settings | None:
    """Ours with theirs filled in where ours are still the default, if that changes anything."""
    # A backup that was restored before must not undo a setting that went back to its default.
    if not setup.settings or (store.has_settings() and not has_new_matches):
        return None
    ours, default = store.settings(), vars(Settings())
    chosen = {key: value for key, value in vars(ours).items() if value != default[key]}
    if store.summaries():
        # The other device's last backup does not hold our matches.
        chosen["backed_up"] = ours.backed_up
    filled = replace(setup.settings, **chosen)
    return None if filled == ours else filled


def take_settings(store: Store, setup: Setup, has_new_matches: bool) -> None:
    with store.folder.lock():
        if settings := new_settings(store, setup, has_new_matches):
            store.change_settings(lambda _ours: settings)
