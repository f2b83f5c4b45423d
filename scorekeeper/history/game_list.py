"""The games in the order in which a picker offers them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import clean_name, loose_key, name_key
from scorekeeper.games.catalog import bundled_games, find_game, new_game_id
from scorekeeper.games.definition import MAX_GAME_NAME, Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.games.parts import ROUNDS, SHEET, TALLY, TURNS, Part
from scorekeeper.games.rows import PLACEHOLDER
from scorekeeper.history.store import Store
from scorekeeper.i18n import _

RECENT = 4
ANY_GAME = ("highest", "lowest", "tally", "turns")


class GameList(NamedTuple):
    """Each game is in one list. `own` has those of imports too, the last played first.

    The `relatives` are the other games that count in Take 5's bull heads.
    """

    recent: list[Game]
    bundled: list[Game]
    relatives: list[Game]
    own: list[Game]
    # Each game, the last played first, with the keys of its names.
    titles: list[tuple[Game, list[str]]]

    def search(self, typed: str) -> list[Game]:
        """The games with a name that holds every word: whole names first, then beginnings."""
        whole, words = loose_key(typed), [loose_key(word) for word in typed.split()]
        words = [word for word in words if word.isalnum()] or words
        found = []
        for game, keys in self.titles:
            if fits := [key for key in keys if all(word in key for word in words)]:
                found.append(
                    (min((key != whole) + (not key.startswith(whole)) for key in fits), game)
                )
        return [game.called(typed) for _fit, game in sorted(found, key=lambda each: each[0])]

    def has(self, typed: str) -> bool:
        key = loose_key(typed)
        return any(key in keys for _game, keys in self.titles)


def game_list(store: Store) -> GameList:
    played: dict[str, int] = {}
    for summary in store.summaries():
        played.setdefault(summary.game, len(played))
    games, first_own = store.games(), len(bundled_games())

    def by_play(some: Sequence[Game]) -> list[Game]:
        return sorted(some, key=lambda game: played.get(game.id, len(played)))

    ordered = by_play(games)
    recent = [game for game in ordered[:RECENT] if game.id in played]
    listed = {game.id for game in recent}
    own = sorted(games[first_own:], key=lambda game: loose_key(game.name))
    bundled = [game for game in games[:first_own] if game.id not in (*listed, *ANY_GAME)]
    take5 = find_game()
    relatives = [game for game in bundled if game.points == take5.points and game.id != take5.id]
    return GameList(
        recent=recent,
        bundled=[game for game in bundled if game not in relatives],
        relatives=relatives,
        own=[game for game in by_play(own) if game.id not in listed],
        titles=_titles(ordered),
    )


def games_among(store: Store, names: Mapping[str, str]) -> GameList:
    """Only these games, by id and in this order. One that has been deleted keeps its name."""
    known, plain = {game.id: game for game in store.games()}, find_game("highest")
    games = [replace(known.get(key, plain), id=key, name=name) for key, name in names.items()]
    return GameList([], [], [], games, _titles(games))


def _titles(games: Sequence[Game]) -> list[tuple[Game, list[str]]]:
    return [(game, [*map(loose_key, (game.name, *game.other_names))]) for game in games]


def any_game(store: Store, name: str, highest_wins: bool, kind: str = "") -> Game:
    """A game from a name, a direction and the `kind` of its part, by default rounds.

    One with a name is kept as an own game. Raises ScorekeeperError if a game of that name is
    played another way.
    """
    plain = find_game("highest" if highest_wins else "lowest")
    if not name.strip():
        if kind == SHEET:
            raise ScorekeeperError(_("Give the game a name, so that its rows can be kept."))
        one_at_a_time = kind in (TALLY, TURNS)
        return (
            find_game(kind).with_rules({"highest_wins": highest_wins}) if one_at_a_time else plain
        )
    name, games = clean_name(name, MAX_GAME_NAME), store.games()
    if known := next((game for game in games if name_key(game.name) == name_key(name)), None):
        if known.highest_wins != highest_wins or kind not in ("", known.main.kind):
            message = _(
                "{game} is already one of the games, and is scored another way. "
                "Pick it from the list, or use another name."
            )
            raise ScorekeeperError(message.format(game=known.name))
        return known
    game = replace(plain, id=new_game_id(name), name=name, help="", parts=(Part(kind or ROUNDS),))
    if kind == SHEET:
        sheet = Part(SHEET, (PLACEHOLDER,))
        game = replace(game, parts=(sheet,), end=EndRule(rounds=1), min_players=1)
    store.catalog.save(game)
    return game
