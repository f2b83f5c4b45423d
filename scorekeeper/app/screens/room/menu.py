"""Everything else that can be done with a room."""

from dataclasses import replace
from functools import partial

import flet as ft

from scorekeeper.app.actions import print_sheet
from scorekeeper.app.kit.buttons import menu_row
from scorekeeper.app.kit.layout import column
from scorekeeper.app.screens.room.live import LiveRoom
from scorekeeper.app.screens.room.plan import PlanForm, describe_plan
from scorekeeper.history.tournaments import running
from scorekeeper.i18n import _
from scorekeeper.paper import Pdf
from scorekeeper.tournaments import stages
from scorekeeper.tournaments.room import Plan, Room
from scorekeeper.tournaments.state import RoomState


async def print_room(live: LiveRoom) -> None:
    """The seating and the slips."""
    session, state, room = live.session, live.state, live.state.room

    def render(paper: str) -> Pdf:
        from scorekeeper.paper.room_sheets import stage_sheets

        return stage_sheets(state, paper)

    names = (*(each.name for each in room.entrants), *room.table_names.values())
    name = f"seating-{room.day}-{len(room.stages)}.pdf"
    await print_sheet(session, name, [*names, room.name, room.game.name], render)


async def _delete(live: LiveRoom) -> None:
    session, room = live.session, live.state.stored

    async def restore() -> None:
        await session.store.write(lambda store: store.rooms.save(room))

    session.nav.go("/")
    await session.store.write(lambda store: store.rooms.delete(room.id))
    said = _("{name} is deleted. Its matches stay.").format(name=room.title)
    session.messages.say(said, _("Undo"), restore)


def _ended(state: RoomState) -> Room:
    stages.require_all_done(state)
    unused = not state.begun and len(state.stages) > 1
    return replace(stages.take_back_seating(state) if unused else state.room, closed=True)


def _end_row(live: LiveRoom) -> ft.Control | None:
    if live.state.room.closed:
        reopen = partial(live.change, lambda state: replace(state.room, closed=False))
        return menu_row(ft.Icons.PLAY_ARROW, _("Play on"), reopen)
    end = menu_row(ft.Icons.SPORTS_SCORE, _("End here"), partial(live.change, _ended))
    return end if live.state.has_results and not live.state.is_over else None


def _take_back_row(live: LiveRoom) -> ft.Control | None:
    state = live.latest
    if state.is_untouched:
        take_back = partial(live.run, running.take_back_start)
        return menu_row(ft.Icons.UNDO, _("Take back the start"), take_back)
    if state.begun or len(state.stages) == 1:
        return None
    take_back = partial(live.change, stages.take_back_seating)
    return menu_row(ft.Icons.UNDO, _("Take back this seating"), take_back)


def open_menu(live: LiveRoom) -> None:
    nav, state, room = live.session.nav, live.state, live.state.room

    async def save_plan(plan: Plan, name: str) -> None:
        await live.change(lambda now: replace(stages.change_plan(now, plan), name=name.strip()))

    def plan_form() -> ft.Control:
        plan = room.plan or Plan(max(Plan.stages, len(room.stages)))
        return PlanForm(room.game, plan, room.name, save_plan, None)

    def content() -> ft.Control:
        rows = [
            menu_row(
                ft.Icons.GROUP_OUTLINED, _("Move, add or drop players"), partial(live.go, "players")
            ),
            menu_row(ft.Icons.TV, _("Big screen"), partial(live.go, "big")),
            menu_row(
                ft.Icons.PRINT_OUTLINED,
                _("Print seating and slips"),
                nav.closing(partial(print_room, live)),
            )
            if not state.is_over
            else None,
            menu_row(
                ft.Icons.EMOJI_EVENTS,
                _("Change the plan") if room.plan else _("Make it a tournament"),
                partial(nav.open, _("Tournament"), plan_form),
                describe_plan(room.plan) if room.plan else "",
            ),
            _take_back_row(live),
            _end_row(live),
            menu_row(ft.Icons.DELETE_OUTLINE, _("Delete"), partial(_delete, live)),
        ]
        return column(rows, 0)

    nav.open(room.title, content)
