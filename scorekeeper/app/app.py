"""The app: which screen each route shows."""

from importlib import import_module

import flet as ft

from scorekeeper.app.shell.components import component, keyed
from scorekeeper.app.shell.device import accept_late_answers
from scorekeeper.app.shell.frame import show
from scorekeeper.app.shell.hooks import use_selected
from scorekeeper.app.shell.host import Host
from scorekeeper.app.shell.session import Session
from scorekeeper.app.shell.sparse import skip_unset_fields

# A route, or its first part: the module under screens/ and its component. Each loads on first
# use, which a phone notices at start-up.
_SCREENS = {
    "": ("home", "Home"),
    "new": ("new_match", "NewMatch"),
    "history": ("history.page", "History"),
    "log": ("log.screen", "LogResult"),
    "history/deleted": ("deleted", "RecentlyDeleted"),
    "stats": ("statistics.overview", "StatisticsRoutes"),
    "night": ("standings.night", "Night"),
    "standings": ("standings.season", "Seasons"),
    "room": ("room.routes", "RoomRoutes"),
    "players": ("players", "Players"),
    "games": ("games.page", "Games"),
    "edit": ("games.form", "GameEditor"),
    "copy": ("games.form", "GameEditor"),
    "data": ("transfer.offers", "Transfer"),
    "take": ("transfer.offers", "Transfer"),
    "sheet": ("blank_sheet", "BlankSheet"),
    "cards": ("reference", "CardCalculator"),
    "rules": ("rules", "Rules"),
    "settings": ("settings", "SettingsScreen"),
    "settings/backups": ("backups", "Backups"),
    "match": ("match.routes", "MatchRoutes"),
}


async def start(page: ft.Page, host: Host) -> None:
    """Run the app on a page. Returns once the first screen is drawn."""
    accept_late_answers(page)
    skip_unset_fields()
    await show(Session(page, host), _Router)
    host.upkeep.start()


def _screen_of(route: str) -> tuple[str, ...]:
    first, *rest = route.strip("/").split("/")
    if first == "match" and rest:
        return first, rest[0]
    if route.strip("/") in _SCREENS and rest:
        return (route.strip("/"),)
    return (first,) if first in _SCREENS and first != "match" else ("",)


@component
def _Router(session: Session) -> ft.Control:
    first, *match_id = where = use_selected(
        session.nav.changed, lambda: _screen_of(session.nav.route)
    )
    ft.use_effect(lambda: None if match_id else session.set_playing(False), [first])
    module, name = _SCREENS[first]
    screen = getattr(import_module(f"scorekeeper.app.screens.{module}"), name)
    return ft.Container(keyed(where, screen)(session, *match_id))
