"""Which screen each route under /room shows."""

import flet as ft

from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.ui.screens.room.big_screen import RoomBigScreen
from scorekeeper.ui.screens.room.live import LiveRoom
from scorekeeper.ui.screens.room.new import NewRoom
from scorekeeper.ui.screens.room.page import RoomPage
from scorekeeper.ui.screens.room.people import People
from scorekeeper.ui.shell.components import component, keyed
from scorekeeper.ui.shell.hooks import use_kept, use_selected
from scorekeeper.ui.shell.session import Session


@component
def RoomRoutes(session: Session) -> ft.Control:
    nav = session.nav
    # On the way to another screen, this one stays as it is.
    shown = use_kept(lambda: [nav.part(1), nav.part(2)])

    def where() -> tuple[str, ...]:
        if nav.part(0) == "room":
            shown[:] = nav.part(1), nav.part(2)
        return tuple(shown)

    room_id, part = use_selected(nav.changed, where)
    return ft.Container(
        keyed(room_id, _Room)(session, room_id, part) if room_id else NewRoom(session)
    )


@component
def _Room(session: Session, room_id: str, part: str) -> ft.Control:
    live = use_kept(lambda: LiveRoom(session, room_id))
    ft.use_effect(lambda: None, [], cleanup=live.close)
    ft.use_effect(lambda: session.set_playing(part == "big"), [part])
    if problem := use_selected(live.changed, lambda: live.problem):
        raise ScorekeeperError(problem)
    if part == "share" and session.host.sharing:
        from scorekeeper.ui.screens.match.share import ShareScreen

        return ft.Container(ShareScreen(session, room_id))
    return ft.Container({"big": RoomBigScreen, "players": People}.get(part, RoomPage)(live))
