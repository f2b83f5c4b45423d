"""The user's own games."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import count

import flet as ft

from scorekeeper.formats.ids import derived_id
from scorekeeper.i18n import _
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import MAX_GAME_NAME, MAX_SCORE, EndRule, Game
from scorekeeper.rules.names import clean_name, loose_key, name_key
from scorekeeper.ui.kit.buttons import button, choices, icon_button, menu_row
from scorekeeper.ui.kit.fields import Field
from scorekeeper.ui.kit.layout import screen
from scorekeeper.ui.kit.text import note
from scorekeeper.ui.parts.end_rule import end_rule_row
from scorekeeper.ui.parts.game_choice import describe_game, who_wins
from scorekeeper.ui.shell.components import component, keyed
from scorekeeper.ui.shell.hooks import use_redraw, use_selected
from scorekeeper.ui.shell.session import Session
from scorekeeper.ui.shell.stored import use_store

_NEW = "-"


@component
def Games(session: Session) -> ft.Control:
    use_store(session)
    go, games = session.nav.go, session.store.read.own_games()
    if game_id := use_selected(session.nav.changed, lambda: session.nav.part(1)):
        game = next((each for each in games if each.id == game_id), None)
        return ft.Container(keyed(game_id, _GameForm)(session, game))
    rows = [
        menu_row(
            ft.Icons.STYLE_OUTLINED,
            game.name,
            partial(go, f"/games/{game.id}"),
            describe_game(game),
            kind="card",
        )
        for game in games
    ]
    add = button(_("Add a game"), partial(go, f"/games/{_NEW}"), kind="primary", icon=ft.Icons.ADD)
    about = note(_("Any game that is scored round by round, for up to 20 players."), 16)
    return screen(_("Your own games"), [about, *rows], bottom=add)


class _Form:
    def __init__(self, game: Game | None) -> None:
        self.name = Field(game.name if game else "")
        self.highest_wins = game.highest_wins if game else False
        self.negatives = game.negatives if game else False
        self.end = game.end if game else EndRule(100, reach=True)


def _free_id(name: str, games: Iterable[Game]) -> str:
    """Plain letters and digits, since it goes into addresses and onto command lines."""
    stem = loose_key(name)
    if not (stem.isascii() and stem.isalnum()):
        # By its name, so that it differs from a deleted game's and from those of other devices.
        stem = f"game-{derived_id(stem, digits=6)}"
    taken = {game.id for game in games}
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(each for each in ids if each not in taken)


@component
def _GameForm(session: Session, game: Game | None) -> ft.Control:
    redraw = use_redraw()
    # By its rules, so that a game that was made anew or imported never shows an old form.
    kept_as = f"game {game or ''}"
    form = session.forms.kept(kept_as, lambda: _Form(game))

    def change(field: str, value: object) -> None:
        setattr(form, field, value)
        redraw()

    async def save() -> None:
        name, others = (
            clean_name(form.name.value, MAX_GAME_NAME),
            [g for g in session.store.read.games() if g != game],
        )
        if any(name_key(other.name) == name_key(name) for other in others):
            raise ScorekeeperError(_("{game} is already one of the games.").format(game=name))
        defined = replace(
            game or Game(_free_id(name, others), name, False, form.end),
            name=name,
            highest_wins=form.highest_wins,
            end=form.end,
            min_score=-MAX_SCORE if form.negatives else 0,
        )
        await session.store.write(lambda store: store.save_game(defined))
        session.forms.forget(kept_as)
        session.nav.go("/games")

    async def delete(gone: Game) -> None:
        await session.store.write(lambda store: store.delete_game(gone.id))
        session.nav.go("/games")
        session.messages.say(
            _("Game deleted. Its matches stay in the history."),
            label=_("Undo"),
            action=lambda: session.store.write(lambda store: store.save_game(gone)),
        )

    winners = {False: who_wins(False), True: who_wins(True)}
    signs = {False: _("Never negative"), True: _("Can be negative")}
    body = [
        form.name.draw(_("Name of the game"), on_submit=save),
        choices(_("Winner"), winners, form.highest_wins, partial(change, "highest_wins")),
        choices(_("Points"), signs, form.negatives, partial(change, "negatives")),
        end_rule_row(form.end, partial(change, "end")),
    ]
    actions = (
        [icon_button(ft.Icons.DELETE_OUTLINE, _("Delete game"), partial(delete, game))]
        if game
        else []
    )
    title = game.name if game else _("Add a game")
    return screen(title, body, actions=actions, bottom=button(_("Save"), save, kind="primary"))
