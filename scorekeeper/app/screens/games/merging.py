"""Merging a game into another, and splitting it off again."""

from functools import partial

import flet as ft

from scorekeeper.app.kit.buttons import button, menu_row
from scorekeeper.app.kit.layout import column
from scorekeeper.app.kit.text import paragraph
from scorekeeper.app.parts.game_choice import open_some_games
from scorekeeper.app.parts.game_rows import game_route
from scorekeeper.app.shell.session import Session
from scorekeeper.games.definition import Game, who_wins
from scorekeeper.history.own_games import (
    games_to_merge,
    merge_games,
    mergeable_with,
    merged_games,
    similar_first,
    split_game,
)
from scorekeeper.history.shared_ids import OtherGame, other_games, split_other_game
from scorekeeper.i18n import _
from scorekeeper.ranking.stats.wording import count_plays


def merge_rows(session: Session, game: Game) -> list[ft.Control]:
    """For a game's menu: Merge, and a way to split off each game that is counted with it."""
    store, nav = session.store.read, session.nav

    async def split(other: Game) -> None:
        await session.store.write(lambda store: split_game(store, other.id))
        say_split(other.name)

    async def split_other(other: OtherGame) -> None:
        say_split(await session.store.write(lambda store: split_other_game(store, game, other)))

    def say_split(name: str) -> None:
        session.messages.say(_("{name} is split from {other}").format(name=name, other=game.name))

    mergeable = mergeable_with(store, game)

    def pick() -> None:
        offered = {each.id: each for each in similar_first(mergeable, game)}
        names = {key: each.name for key, each in offered.items()}
        open_some_games(names, "", lambda key: _ask(session, game, offered[key]), _("Merge with"))

    merge = menu_row(ft.Icons.MERGE, _("Merge"), pick, _("For two entries of one game."))
    splits = (
        menu_row(
            ft.Icons.CALL_SPLIT,
            _("Split off {name}").format(name=other.name),
            nav.closing(partial(split, other)),
            _("A game again, with the plays from before the merge."),
        )
        for other in merged_games(store, game.id)
    )
    others = (
        menu_row(
            ft.Icons.CALL_SPLIT,
            _("Split off {name}").format(name=other.name),
            nav.closing(partial(split_other, other)),
            f"{count_plays(len(ids))} · {who_wins(other.highest_wins)}",
        )
        for other, ids in other_games(store, game).items()
    )
    return [*([merge] if mergeable else []), *splits, *others]


def _ask(session: Session, game: Game, other: Game) -> None:
    gone, kept = games_to_merge(session.store.read, game, other)
    names = {"name": gone.name, "other": kept.name}

    async def unmerge() -> None:
        await session.store.write(lambda store: split_game(store, gone.id))

    async def merge() -> None:
        await session.store.write(lambda store: merge_games(store, gone, kept))
        session.nav.go("/games")
        session.nav.go(game_route(kept.id))
        done = _("{name} is now {other}").format(**names)
        session.messages.say(done, label=_("Undo"), action=unmerge)

    what = _(
        "The plays of {name} will count for {other}, and keep their scores and winners. "
        "You can split the two games again later."
    )

    def content() -> ft.Control:
        confirm = button(_("Merge"), session.nav.closing(merge), kind="primary")
        return column([paragraph(what.format(**names)), confirm])

    session.nav.open(_("Is {name} the same game as {other}?").format(**names), content)
