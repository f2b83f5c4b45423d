"""The ways to a room from other screens. Without a room, they draw nothing."""

from functools import partial

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.rules.rooms.room import Room
from scorekeeper.ui.kit.buttons import menu_row
from scorekeeper.ui.shell.session import Session


def room_row(session: Session, room: Room, title: str, detail: str) -> ft.Control:
    icon = ft.Icons.EMOJI_EVENTS if room.plan else ft.Icons.GRID_VIEW
    return menu_row(icon, title, partial(session.nav.go, f"/room/{room.id}"), detail, kind="card")


def back_to_room(session: Session, match_id: str) -> ft.Control | None:
    """For a match: which table it is, and the way to the others."""
    if room := session.store.read.rooms.of_match(match_id):
        for at, stage in enumerate(room.stages):
            for number, table in enumerate(stage.tables):
                if match_id in table.matches:
                    where = f"{room.table_name(number)} · {room.stage_name(at)}"
                    return room_row(session, room, where, _("All tables"))
    return None


def in_tournament(session: Session, match_id: str) -> bool:
    """Such a match has no rematch: the plan says what comes next."""
    room = session.store.read.rooms.of_match(match_id)
    return bool(room and room.plan)
