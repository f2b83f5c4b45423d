"""Several tables: tick who came, and say at how many tables they play what."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial

import flet as ft

from scorekeeper.app.actions import usual_end
from scorekeeper.app.kit.buttons import button, chip, menu_row
from scorekeeper.app.kit.layout import content_width, grid, screen, section
from scorekeeper.app.kit.text import note, scaled
from scorekeeper.app.parts.end_rule import end_rule_row
from scorekeeper.app.parts.game_choice import game_row
from scorekeeper.app.parts.house_rules import house_rules_row
from scorekeeper.app.parts.seating import TableForm, font_warning, name_field, namesake_notes
from scorekeeper.app.screens.room.plan import PlanForm, describe_plan, tables_stepper
from scorekeeper.app.shell.components import component
from scorekeeper.app.shell.hooks import use_redraw
from scorekeeper.app.shell.session import Session, scale_of
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import clean_name, loose_key, name_key, tidy
from scorekeeper.games.catalog import find_game, follows_settings
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.own_games import with_last_rules
from scorekeeper.history.roster import Roster
from scorekeeper.history.tournaments.board import count_players
from scorekeeper.history.tournaments.running import open_room
from scorekeeper.i18n import _
from scorekeeper.tournaments.room import Plan, check_game
from scorekeeper.tournaments.tables import (
    MAX_ENTRANTS,
    check_entrants,
    check_tables,
    clean_names,
    fitting_tables,
)

_FORM = "new room"
_NAME_WIDTH = 150


class _Form(TableForm):
    """Everybody who came, however few the game seats."""

    def __init__(self) -> None:
        super().__init__(find_game())
        self.end: EndRule | None = None
        self.plan: Plan | None = None
        self.title, self.wish = "", 0

    @property
    def tables(self) -> int:
        return fitting_tables(len(self.names), self.game, self.wish)

    def seat(self, roster: Roster, typed: str) -> None:
        known = roster.named(typed)
        name = known.name if known and name_key(known.name) == name_key(typed) else typed
        check_entrants(len(self.names) + 1)
        self.names = clean_names([*self.names, name])


def open_with(session: Session, game: Game, names: Iterable[str], end: EndRule | None) -> None:
    """Go on from a table that has grown too large."""
    session.forms.forget(_FORM)
    form = session.forms.kept(_FORM, _Form)
    form.game, form.end, form.field.value = game, end, "\n".join(names)
    try:
        form.seat_typed(session)
    except ScorekeeperError as error:
        form.error = str(error)
    session.nav.go("/room")


def _who_came(session: Session, form: _Form, redraw: Callable[[], None]) -> list[ft.Control | None]:
    roster = session.store.read.roster()

    def toggle(name: str) -> None:
        form.attempt(redraw, partial(form.toggle, roster, name))

    known = [player.name for player in roster.players() if not player.archived]
    if len(known) > MAX_ENTRANTS:
        recent = (line.name for match in session.store.read.summaries() for line in match.lines)
        active = set(known)
        known = [name for name in dict.fromkeys(recent) if name in active][:MAX_ENTRANTS]
    names = sorted({*known, *form.names}, key=loose_key)
    return [
        note(_("Tick who came, or type or paste their names.")),
        name_field(form, redraw),
        *namesake_notes(form, redraw),
        font_warning(form),
        # In a grid, so that a tick moves no other name from under the finger.
        grid(
            [chip(name, partial(toggle, name), name in form.names) for name in names],
            max(1, int(content_width() / scaled(_NAME_WIDTH))),
        ),
    ]


@component
def NewRoom(session: Session) -> ft.Control:
    form, redraw, nav = session.forms.kept(_FORM, _Form), use_redraw(), session.nav
    players = len(form.names)

    def choose(**values: object) -> None:
        vars(form).update(values)
        redraw()

    def choose_tables(tables: int) -> None:
        check_tables(len(form.names), tables, form.game)
        choose(wish=tables)

    def choose_game(game: Game) -> None:
        check_game(game)
        choose(game=game if game.chosen else with_last_rules(session.store.read, game), end=None)

    def choose_rules(game: Game) -> None:
        check_game(game)
        choose(game=game)

    def choose_plan(plan: Plan | None, title: str) -> None:
        choose(plan=plan, title=tidy(title) and clean_name(title))
        nav.close()

    def plan_form() -> ft.Control:
        drop = partial(choose_plan, None, "") if form.plan else None
        return PlanForm(form.game, form.plan or Plan(), form.title, choose_plan, drop)

    async def seat() -> None:
        if not form.finish(session, redraw):
            return
        end = form.end or (session.settings.end if follows_settings(form.game) else None)
        chosen = form.game, form.names, form.tables, end, form.plan, form.title
        async with session.forms.kept("starting", asyncio.Lock):
            # A double tap must not open two rooms.
            if nav.route == "/room":
                room_id = await session.store.write(lambda store: open_room(store, *chosen))
                # By way of Home, so that Back does not return to the forms.
                nav.go("/")
                nav.go(f"/room/{room_id}")
                session.forms.forget(_FORM)
                session.forms.forget("new match")

    size = max(2, -(-players // form.tables))
    body = [
        *_who_came(session, form, redraw),
        section(count_players(players)),
        tables_stepper(players, form.tables, choose_tables),
        menu_row(
            ft.Icons.EMOJI_EVENTS,
            form.title or (_("Tournament") if form.plan else _("Make it a tournament")),
            partial(nav.open, _("Tournament"), plan_form),
            describe_plan(form.plan) if form.plan else _("Stages, standings and a final"),
            kind="card",
        ),
        game_row(form.game, choose_game),
        house_rules_row(form.game, choose_rules),
        None
        if form.game.main.is_sheet
        else end_rule_row(
            form.end or usual_end(session, form.game, size),
            lambda end: choose(end=end),
            form.game.has_phases,
            scale_of(form.game.bull_heads),
        ),
    ]
    seat_them = button(_("Seat the players"), seat, kind="primary")
    return screen(_("Several tables"), body, bottom=seat_them)
