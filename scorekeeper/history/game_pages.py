"""What the Games tab lists, and what a game's page shows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import loose_key
from scorekeeper.games.definition import Game
from scorekeeper.history.game_list import game_list
from scorekeeper.history.standings.periods import rules_of, statistics
from scorekeeper.history.store import Store
from scorekeeper.i18n import _
from scorekeeper.match.summary import Summary
from scorekeeper.ranking.stats.figures import A_FEW, Mark, Statistics
from scorekeeper.ranking.stats.games import PlayedGame, Usual, games_in, usual_play
from scorekeeper.ranking.stats.setups import SetupFigures, by_role, by_variant
from scorekeeper.ranking.stats.sources import RowSource, Source, by_field, by_row

MOST_PLAYED, LAST_PLAYED, BY_NAME = "plays", "last", "name"
LOOKED_INTO = 50
"""How many of a game's latest plays are read to see where its points come from."""

_known: WeakKeyDictionary[Store, tuple[tuple[Summary, ...], dict[str, PlayedGame]]] = (
    WeakKeyDictionary()
)


class GameReport(NamedTuple):
    """`rivals` covers the plays against other people, and `rows` and `fields` the latest plays."""

    usual: Usual
    record: Mark | None
    rivals: Statistics
    rows: Sequence[RowSource]
    fields: Mapping[str, Sequence[Source]]
    roles: Sequence[SetupFigures]
    variants: Sequence[SetupFigures]


def played_games(store: Store) -> dict[str, PlayedGame]:
    """By id, the most played first. The same object until the history changes."""
    history, known = store.summaries(), _known.get(store)
    if known is None or known[0] is not history:
        known = _known[store] = history, games_in(history)
    return known[1]


def in_order(store: Store, order: str) -> list[PlayedGame]:
    played = played_games(store).values()
    if order == LAST_PLAYED:
        return sorted(played, key=lambda each: each.matches[0].order, reverse=True)
    return sorted(played, key=lambda each: loose_key(each.name)) if order == BY_NAME else [*played]


def not_played(store: Store) -> list[PlayedGame]:
    """Own games first, since somebody took the trouble to add them."""
    played, games = played_games(store), game_list(store)
    offered = (*games.recent, *games.own, *games.bundled, *games.relatives)
    return [PlayedGame(game.id, game.name) for game in offered if game.id not in played]


def search_games(store: Store, typed: str) -> list[PlayedGame]:
    """By any of their names, with those that were played first. A deleted game keeps its plays."""
    played, key = played_games(store), loose_key(typed)
    found = {game.id: game.name for game in game_list(store).search(typed)}
    found |= {each.id: each.name for each in played.values() if key in loose_key(each.name)}
    listed = (played.get(game) or PlayedGame(game, name) for game, name in found.items())
    return sorted(listed, key=lambda each: not each.matches)


def game_of(store: Store, game_id: str) -> Game:
    """The game as it is today, or as it was last played. Raises ScorekeeperError for no game."""
    if known := next((game for game in store.games() if game.id == game_id), None):
        return known
    if matches := [each for each in reversed(store.summaries()) if each.game == game_id]:
        return rules_of(store, matches)
    raise ScorekeeperError(_("There is no game “{game}”.").format(game=game_id[:100]))


def game_report(store: Store, played: PlayedGame) -> GameReport:
    """For a game with at least one play."""
    rivals = statistics(store, played.id, contested=True)
    scored = rivals if rivals.matches else statistics(store, played.id)
    today = game_of(store, played.id)
    game = scored.game or today
    # A result may have an imported scoresheet, whatever its game.
    latest, is_plain = played.matches[:LOOKED_INTO], game.is_plain and today.is_plain
    matches = [store.load(each.id) for each in latest if each.rounds is None or not is_plain]
    return GameReport(
        usual=usual_play(played.matches, game),
        record=scored.records.best_match if scored.matches >= A_FEW else None,
        rivals=rivals,
        rows=by_row(matches, today),
        fields=by_field(matches),
        roles=by_role(played.matches, game),
        variants=by_variant(played.matches, game, _("No variant")),
    )
