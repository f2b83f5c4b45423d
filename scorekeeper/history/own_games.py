"""Keeping a game of one's own, adding rows to it at the table, and finding it as it is today."""

from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import clean_name, loose_key, name_key
from scorekeeper.games.catalog import follows_settings, new_game_id
from scorekeeper.games.definition import MAX_GAME_NAME, Game
from scorekeeper.games.rows import with_sheet_row
from scorekeeper.history.game_list import ANY_GAME
from scorekeeper.history.store import Store
from scorekeeper.i18n import _
from scorekeeper.match.outcome import outcome
from scorekeeper.match.values import Match

_SIMILAR = 0.55


def with_settings(store: Store, game: Game) -> Game:
    """The game with the end rule of Settings, where that is its usual one."""
    return replace(game, end=store.settings().end) if follows_settings(game) else game


def as_it_is_today(store: Store, played: Game) -> Game | None:
    """The definition that a match's game has now. None if it has been deleted."""
    known = (game for game in store.games() if (game.id, game.name) == (played.id, played.name))
    return next((with_settings(store, game) for game in known), None)


def with_last_rules(store: Store, game: Game) -> Game:
    """The game under the house rules of its last match."""
    played = (
        each for each in store.summaries() if each.game == game.id and each.rounds is not None
    )
    if game.rules and (last := max(played, key=lambda each: each.added, default=None)):
        return game.with_rules_of(store.load(last.id).game)
    return game


def save_own_game(store: Store, rules: Game, name: str, replaces: Game | None) -> Game:
    """Store the rules under a name that no other game has. A copy is a game of its own."""
    name = clean_name(name, MAX_GAME_NAME)
    others = [game for game in store.games() if not replaces or game.id != replaces.id]
    # An import may have brought two games of one name, and each can still be edited.
    renamed = not replaces or name_key(replaces.name) != name_key(name)
    if renamed and any(name_key(other.name) == name_key(name) for other in others):
        raise ScorekeeperError(_("{game} is already one of the games.").format(game=name))
    game_id = replaces.id if replaces else new_game_id(name)
    game = replace(rules, id=game_id, name=name)
    if not replaces:
        game = replace(game, bgg_id=0, other_names=())
    store.catalog.save(game)
    return game


def takes_rows(store: Store, match: Match) -> bool:
    """Whether a row can be added to an own game's sheet, or to one that it would close with."""
    if match.logged or match.game.bull_heads or (outcome(match) and not match.open_part.is_sheet):
        return False
    return _own_game(store, match) is not None


def _own_game(store: Store, match: Match) -> Game | None:
    key = match.game.id, match.game.name
    return next((game for game in store.own_games() if (game.id, game.name) == key), None)


def add_row(store: Store, match_id: str, name: str) -> None:
    """Add a row to a match's sheet, as one step, and to its game for next time."""

    def with_row(match: Match) -> Match:
        return replace(match, game=with_sheet_row(match.game, name, _sheet_is_begun(match)))

    with store.folder.lock():
        before = store.load(match_id)
        after = store.change(match_id, with_row)
        if not follow_rows(store, before, after) and (own := _own_game(store, after)):
            # The game has been edited since the match began, and may have the row already.
            with suppress(ScorekeeperError):
                store.catalog.save(with_sheet_row(own, name))


def _sheet_is_begun(match: Match) -> bool:
    draft, played = match.draft, len(match.rounds)
    saved = played > 0 and match.part(played).is_sheet
    boxes = any(score.fields or score.aside for score in draft.scores.values())
    return saved or (match.open_part.is_sheet and (boxes or any(draft.typed.values())))


def follow_rows(store: Store, before: Match, after: Match) -> bool:
    """Give an own game the rows that a step has given its match, if the two had the same."""
    own = _own_game(store, after) if before.game.parts != after.game.parts else None
    if own is None or own.parts != before.game.parts:
        return False
    store.catalog.save(replace(own, parts=after.game.parts))
    return True


def mergeable_with(store: Store, game: Game) -> list[Game]:
    """Two bundled games are never one."""
    own, bundled = _own_and_bundled(store)
    others = own if any(each.id == game.id for each in bundled) else own + bundled
    return [each for each in others if each.id not in (game.id, *ANY_GAME)]


def similar_first(games: list[Game], game: Game) -> list[Game]:
    """Those with a name like this game's, and then the rest by name."""
    name = loose_key(game.name)

    def order(other: Game) -> tuple[float, str]:
        alike = SequenceMatcher(None, name, key := loose_key(other.name)).ratio()
        return -alike if alike >= _SIMILAR else 0, key

    return sorted(games, key=order)


def _own_and_bundled(store: Store) -> tuple[list[Game], list[Game]]:
    own = list(store.own_games())
    ids = {each.id for each in own}
    return own, [each for each in store.games() if each.id not in ids]


def games_to_merge(store: Store, game: Game, other: Game) -> tuple[Game, Game]:
    """The one that goes, and the one that is kept. A bundled game is always kept."""
    bundled = {each.id for each in _own_and_bundled(store)[1]}
    if game.id == other.id:
        raise ScorekeeperError(_("Pick another game."))
    if {game.id, other.id} <= bundled:
        message = _("{one} and {other} both come with Scorekeeper, and cannot be merged.")
        raise ScorekeeperError(message.format(one=game.name, other=other.name))
    return (other, game) if game.id in bundled else (game, other)


def merge_games(store: Store, game: Game, other: Game) -> None:
    """Count the plays of two games as those of one. Each play keeps its own rules."""
    with store.folder.lock():
        gone, kept = games_to_merge(store, game, other)
        store.catalog.stored.change([replace(store.catalog.as_own(gone), merged_into=kept.id)])
    store.notify()


def merged_games(store: Store, game_id: str) -> list[Game]:
    """The games that have been merged into this one."""
    merged = store.catalog.names().merged
    own = (each.game for each in store.catalog.stored.values() if each.game.id in merged)
    return [game for game in own if merged[game.id][0] == game_id]


def split_game(store: Store, game_id: str) -> None:
    """Undo a merge: it is a game again, with the plays that it had before."""
    with store.folder.lock():
        own = (each for each in store.catalog.stored.values() if each.game.id == game_id)
        store.catalog.stored.change([replace(each, merged_into="") for each in own])
    store.notify()
