"""Restoring the players, games and settings of a backup into a history that has its own."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.catalog import is_reserved
from scorekeeper.formats.backup import Setup
from scorekeeper.history.players import Player, Roster
from scorekeeper.history.settings import Settings
from scorekeeper.history.store import Store


def restore_setup(store: Store, setup: Setup, has_new_matches: bool) -> None:
    """Add what the history lacks. Whatever the user has set here stays."""
    with store.edit_players() as roster:
        _join_players(roster, setup.players)
    known = {game.id for game in store.own_games()}
    for game in setup.games:
        if game.id not in known and not is_reserved(game.id):
            store.save_game(game)
    # A backup that was restored before must not undo a setting that went back to its default.
    theirs = setup.settings
    if theirs and (has_new_matches or not store.has_settings()):
        store.change_settings(lambda ours: _fill_in(ours, theirs))


def _fill_in(ours: Settings, theirs: Settings) -> Settings:
    default = vars(Settings())
    return replace(
        theirs, **{key: set_ for key, set_ in vars(ours).items() if set_ != default[key]}
    )


def _join_players(roster: Roster, players: Iterable[Player]) -> None:
    """Someone who is known here, by any of their ids or by name, is merged into that player."""
    before, incoming = Roster(roster.entries.values()), Roster(players)
    person = {each: kept.id for each in incoming.entries if (kept := incoming.get(each))}
    here = {person[each]: known.id for each in person if (known := before.get(each))}
    taken = set(here.values())
    for player in incoming.players():
        namesake = before.named(player.name)
        if player.id not in here and namesake and namesake.id not in taken:
            here[player.id] = namesake.id
            taken.add(namesake.id)
    for player in incoming.entries.values():
        if player.id in roster.entries:
            continue
        merged_into = here.get(person[player.id], player.merged_into)
        # Their namesake here is somebody else of the backup, under a new name.
        clashes = not merged_into and before.named(player.name)
        name = roster.free_name(player.name) if clashes else player.name
        roster.put(replace(player, name=name, merged_into=merged_into))
