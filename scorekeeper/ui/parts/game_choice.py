"""Choosing a game."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.rules.games import Game
from scorekeeper.ui.kit.buttons import button, menu_row
from scorekeeper.ui.kit.layout import column
from scorekeeper.ui.shell.session import current_session


def who_wins(highest_wins: bool) -> str:
    return _("Highest total wins") if highest_wins else _("Lowest total wins")


def describe_game(game: Game) -> str:
    end = game.describe_usual_end()
    return f"{who_wins(game.highest_wins)} · {end}"


def game_row(game: Game | None, choose: Callable[[Game], object]) -> ft.Control:
    session = current_session()

    def games() -> ft.Control:
        rows = [
            menu_row(
                ft.Icons.RADIO_BUTTON_CHECKED
                if game and each.id == game.id
                else ft.Icons.RADIO_BUTTON_OFF,
                each.name,
                partial(session.nav.closing(choose), each),
                describe_game(each),
            )
            for each in session.store.read.games()
        ]
        own = button(_("Your own games"), lambda: session.nav.go("/games"), icon=ft.Icons.ADD)
        return column([*rows, own], 0)

    return menu_row(
        ft.Icons.STYLE_OUTLINED,
        game.name if game else _("Game"),
        lambda: session.nav.open(_("Game"), games),
        _("Change the game"),
        kind="card",
    )
