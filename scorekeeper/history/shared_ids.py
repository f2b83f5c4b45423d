"""Parting two games that have one id.

Formats 1 and 2 gave a deleted game's id to the next game with a like name, and format 1 kept no
record of renaming or editing a game. So only the user knows whether two such games are one.
"""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.base.names import distinct_name, name_key
from scorekeeper.games.catalog import is_reserved
from scorekeeper.games.definition import Game
from scorekeeper.history.copies import MATCH
from scorekeeper.history.store import Store
from scorekeeper.history.trail import digest


class OtherGame(NamedTuple):
    """A name and a direction under which matches with a game's id were scored."""

    name: str
    highest_wins: bool


def other_games(store: Store, game: Game) -> dict[OtherGame, list[str]]:
    """The ids of the game's matches that have another name or direction, the oldest first."""
    found: dict[OtherGame, list[str]] = {}
    # A house rule may turn the direction.
    if is_reserved(game.id) or game.rules:
        return found
    names = store.catalog.names()
    own = (each.summary for each in store.index_entries() if each.summary.game == game.id)
    for match in sorted(own, key=lambda each: each.order):
        game_id, name = names.today(match.game, match.game_name, match.bgg_id)
        other = OtherGame(name, match.highest_wins)
        if (
            game_id == game.id
            and match.rounds is not None
            and other != (game.name, game.highest_wins)
        ):
            found.setdefault(other, []).append(match.id)
    return found


def split_other_game(store: Store, game: Game, other: OtherGame) -> str:
    """Make those matches a game with the rules of the last, and return its name."""
    with store.folder.lock():
        if not (ids := other_games(store, game).get(other)):
            return other.name
        # The same on every device, and on a second try after a crash.
        game_id = f"{game.id[:100]}-{digest(other)[:5]}"
        taken = {name_key(each.name) for each in (game, *store.games()) if each.id != game_id}
        name = distinct_name(other.name, taken)
        moved = []
        for copy in map(store.copy_of, ids):
            rules = replace(copy.record.game, id=game_id, name=name)
            moved.append(MATCH.changed(copy, replace(copy.record, game=rules)))
        store.catalog.add([rules])
        store.put_matches(moved)
    store.notify()
    return name
