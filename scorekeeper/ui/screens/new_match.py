"""New match: the players, and for those who want them the game and the end rule."""

import flet as ft

from scorekeeper.catalog import find_game
from scorekeeper.i18n import _
from scorekeeper.rules.games import EndRule, Game
from scorekeeper.rules.seating import start_match
from scorekeeper.ui.actions import begin, usual_end
from scorekeeper.ui.kit.buttons import button
from scorekeeper.ui.kit.layout import content_width, screen
from scorekeeper.ui.kit.text import note
from scorekeeper.ui.parts.end_rule import end_rule_row
from scorekeeper.ui.parts.game_choice import game_row
from scorekeeper.ui.parts.seating import TableForm, table_editor
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.hooks import use_redraw
from scorekeeper.ui.shell.keyboard import bind_keys
from scorekeeper.ui.shell.session import Session


class _Form(TableForm):
    end: EndRule | None = None


@component
def NewMatch(session: Session) -> ft.Control:
    form, redraw = session.forms.kept("new match", lambda: _Form(find_game())), use_redraw()

    def end() -> EndRule:
        return form.end or usual_end(session, form.game, max(2, len(form.names)))

    def choose_game(game: Game) -> None:
        form.game, form.end = game, None
        redraw()

    def choose_end(rule: EndRule) -> None:
        form.end = rule
        redraw()

    async def start() -> None:
        if not form.finish(session, redraw):
            return
        await begin(session, start_match(form.game, form.names, end()))
        session.forms.forget("new match")

    bind_keys({"Ctrl+Enter": start}.get, "/new")
    body = [
        note(_("Add the players in the order they sit.")),
        table_editor(form, redraw, content_width()),
        game_row(form.game, choose_game),
        end_rule_row(end(), choose_end),
    ]
    return screen(_("New match"), body, bottom=button(_("Start match"), start, kind="primary"))
