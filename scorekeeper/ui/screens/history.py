"""The history: newest first, a page at a time, with a search and filters."""

from functools import partial
from typing import Any

import flet as ft

from scorekeeper.i18n import _, ngettext
from scorekeeper.play.search import Search, find, games_played
from scorekeeper.play.signal import Signal
from scorekeeper.ui.kit.buttons import button, icon_button, wrapped
from scorekeeper.ui.kit.fields import Field
from scorekeeper.ui.kit.layout import (
    callout,
    column,
    grid,
    screen,
)
from scorekeeper.ui.kit.pickers import period_chip, picker_chip
from scorekeeper.ui.kit.text import note, paragraph
from scorekeeper.ui.parts.match_card import MatchCard
from scorekeeper.ui.screens.transfer.job import import_job
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.hooks import use_selected
from scorekeeper.ui.shell.session import Session
from scorekeeper.ui.shell.stored import use_store

PAGE = 12


class _Browsing:
    def __init__(self) -> None:
        self.search, self.page, self.field = Search(), 0, Field()
        self.changed = Signal()

    def narrow(self, **changes: Any) -> None:
        self.search, self.page = self.search._replace(**changes), 0
        self.changed.emit()

    def turn(self, by: int) -> None:
        self.page += by
        self.changed.emit()


def _browsing(session: Session) -> _Browsing:
    return session.forms.kept("history", _Browsing)


def show_matches_of(session: Session, player_id: str) -> None:
    session.forms.forget("history")
    _browsing(session).narrow(player=player_id)
    session.nav.go("/history")


@component
def History(session: Session) -> ft.Control:
    use_store(session)
    browsing = _browsing(session)
    page = use_selected(browsing.changed, lambda: browsing.page)
    problems = [callout(problem, warning=True) for problem in session.store.read.problems()[:10]]
    problems += [_sync_copy(session, name) for name in session.store.read.sync_copies()[:10]]
    deleted = partial(session.nav.go, "/history/deleted")
    actions = [icon_button(ft.Icons.RESTORE_FROM_TRASH, _("Recently deleted"), deleted)]
    if not session.store.read.summaries():
        bring = button(_("Import and export"), partial(session.nav.go, "/data"))
        return screen(
            _("History"),
            [*problems, paragraph(_("Your matches will be kept here.")), bring],
            actions=actions,
        )
    words = browsing.field.draw(
        _("Search names, places and notes"),
        on_change=lambda: browsing.narrow(words=browsing.field.value),
        icon=ft.Icons.SEARCH,
    )
    body = [words, _Filters(session, browsing), *problems, _Matches(session, browsing)]
    return screen(_("History"), body, actions=actions, position=page)


def _sync_copy(session: Session, name: str) -> ft.Control:
    compare = button(_("Compare"), lambda: import_job(session).open_sync_copy(name), kind="card")
    text = _("A file-sync tool left {file}, which has not been merged.").format(file=name)
    return callout(text, warning=True, action=compare)


@component
def _Filters(session: Session, browsing: _Browsing) -> ft.Control:
    search = use_selected(browsing.changed, lambda: browsing.search._replace(words=""))
    players = {player.id: player.name for player in session.store.read.roster().players()}
    games = games_played(session.store.read.summaries())
    narrow = browsing.narrow
    return wrapped(
        [
            picker_chip(
                _("Player"),
                {"": _("Everyone"), **players},
                search.player,
                lambda key: narrow(player=key),
            ),
            picker_chip(
                _("Game"), {"": _("All games"), **games}, search.game, lambda key: narrow(game=key)
            ),
            period_chip(search.period, lambda period: narrow(period=period)),
        ]
    )


@component
def _Matches(session: Session, browsing: _Browsing) -> ft.Control:
    use_store(session)
    search, page = use_selected(browsing.changed, lambda: (browsing.search, browsing.page))
    found = find(session.store.read.summaries(), search)
    last_page = max(0, len(found) - 1) // PAGE
    browsing.page = page = max(0, min(page, last_page))
    shown = found[page * PAGE : (page + 1) * PAGE]
    count = ngettext("{n} match", "{n} matches", len(found)).format(n=len(found))
    if not last_page:
        return column([note(count), *map(MatchCard, shown)], 8)
    where = _("Page {page} of {pages}").format(page=page + 1, pages=last_page + 1)
    turns = [
        button(_("Newer"), partial(browsing.turn, -1) if page else None),
        button(_("Older"), partial(browsing.turn, 1) if page < last_page else None),
    ]
    return column([note(f"{count} · {where}"), *map(MatchCard, shown), grid(turns, 2)], 8)
