"""Is a game in a file one that we have? Every import gets its answer here.

A game is known by every name and BoardGameGeek id that it, or a game merged into it, has had.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from scorekeeper.base.names import loose_key
from scorekeeper.games.catalog import bundled_games
from scorekeeper.games.definition import MAX_SCORE, Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.games.parts import SHEET, Part
from scorekeeper.games.rows import PLACEHOLDER
from scorekeeper.history.game_changes import OwnGame
from scorekeeper.history.store import Store
from scorekeeper.match.values import Match


def in_our_games(store: Store, records: Sequence[Match]) -> list[Match]:
    """The records, with each game that a reader made up replaced by ours, if we have it."""
    games = {game.id: game for game in store.games()}
    merged = store.catalog.names().merged

    def ours(game: Game) -> Game | None:
        for entry in store.catalog.stored.values():
            own = entry.game
            named = loose_key(game.name) in map(loose_key, (*entry.names, *_merged_name(entry)))
            if own.bgg_id == game.bgg_id > 0 or (named and not (own.bgg_id and game.bgg_id)):
                return games.get(merged.get(own.id, (own.id,))[0])
        return None

    made_up = {record.game.id: record.game for record in records if record.game.id not in games}
    known = {key: found for key, game in made_up.items() if (found := ours(game))}

    def moved(record: Match) -> Match:
        if not (game := known.get(record.game.id)):
            return record
        # Rounds keep the rules under which they were read.
        return replace(
            record, game=game if record.logged else replace(record.game, id=game.id, name=game.name)
        )

    return list(map(moved, records))


def _merged_name(entry: OwnGame) -> list[str]:
    return [entry.game.name] if entry.merged_into else []


def _has_rules(game: Game) -> bool:
    """False for a game of which an import knew only the name."""
    return game.parts != (Part(),) or game.end != EndRule()


def with_learned_rows(
    store: Store, sheets: Mapping[str, Game], new: Sequence[Game] = ()
) -> list[Game]:
    """Our games and the `new` ones that take the rows of these `sheets`, as they then are.

    A game stays as it is once somebody has given it rules, or has scored a match of it here.
    """
    if not sheets:
        return []
    scored = {each.game for each in store.summaries() if each.rounds is not None}
    games = [*store.games()[len(bundled_games()) :], *new]
    return [
        replace(game, parts=sheet.parts, end=sheet.end, min_score=min(game.min_score, -MAX_SCORE))
        for game in games
        if (sheet := sheets.get(game.id))
        and not (game.id in scored or game.deck or game.rules or game.start)
        and (not _has_rules(game) or game.parts == (Part(SHEET, (PLACEHOLDER,)),))
    ]


def _are_one(one: Game, other: Game) -> bool:
    if one.highest_wins != other.highest_wins or (one.bgg_id and other.bgg_id):
        return False
    alike = replace(one, id=other.id, name=other.name) == other
    return alike or not (_has_rules(one) and _has_rules(other))


def joined_namesakes(ours: Iterable[OwnGame], new: Iterable[OwnGame]) -> list[OwnGame]:
    """The entries to change, so that a game which two histories made separately is one.

    `ours` are those that the other history lacks. Every device keeps the same one of the two.
    """
    by_name = {loose_key(each.game.name): each for each in ours if not each.merged_into}
    changed = []
    for entry in (each for each in new if not each.merged_into):
        other = by_name.get(key := loose_key(entry.game.name))
        if other and _are_one(entry.game, other.game):
            del by_name[key]
            gone, kept = sorted(
                (entry, other), key=lambda e: (_has_rules(e.game), e.game.bgg_id, e.game.id)
            )
            changed.append(replace(gone, merged_into=kept.game.id))
    return changed
