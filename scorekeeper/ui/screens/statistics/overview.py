"""Statistics: tonight's standings, the leaderboard and the records of one game."""

from functools import partial
from typing import Any, NamedTuple

import flet as ft

from scorekeeper.catalog import DEFAULT_GAME
from scorekeeper.history.stats import figures
from scorekeeper.i18n import _, format_date, ngettext
from scorekeeper.play.search import Period, games_played
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import button, tappable, wrapped
from scorekeeper.ui.kit.layout import (
    card,
    content_width,
    player_badge,
    screen,
    section,
    waiting,
)
from scorekeeper.ui.kit.pickers import period_chip, picker_chip
from scorekeeper.ui.kit.text import note, paragraph, text
from scorekeeper.ui.screens.statistics.figures import mark_tile, record_line, tiles
from scorekeeper.ui.screens.statistics.player_page import player_page
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.hooks import use_redraw, use_selected
from scorekeeper.ui.shell.session import Session
from scorekeeper.ui.shell.stored import use_loaded, use_store

_PLAYERS_AT_A_TIME = 20


class _Counted(NamedTuple):
    statistics: figures.Statistics
    evening: figures.Evening | None


async def _count(session: Session, game: str, period: Period) -> _Counted:
    await session.host.need("statistics")
    from scorekeeper.history.stats.periods import statistics, tonight

    return await session.store.work(
        lambda store: _Counted(statistics(store, game, *period), tonight(store, game))
    )


@component
def Statistics(session: Session) -> ft.Control:
    revision, redraw = use_store(session), use_redraw()
    games = games_played([each for each in session.store.read.summaries() if each.finished])
    chosen: dict[str, Any] = session.forms.kept("statistics", dict)
    game = chosen["game"] if chosen.get("game") in games else next(iter(games), DEFAULT_GAME)
    period = chosen.get("period", Period())
    counted = use_loaded(session, lambda: _count(session, game, period), [game, period, revision])
    player_id = use_selected(session.nav.changed, lambda: session.nav.part(1))
    listed, set_listed = ft.use_state(_PLAYERS_AT_A_TIME)

    def choose(what: str, value: object) -> None:
        chosen[what] = value
        redraw()

    if not games:
        return screen(_("Statistics"), [paragraph(_("Finish a match to see who is the best."))])
    filters = wrapped(
        [
            picker_chip(_("Game"), games, game, partial(choose, "game")),
            period_chip(period, partial(choose, "period")),
        ]
    )
    if counted is None:
        return screen(_("Statistics"), [filters, waiting()])
    if player_id:
        return ft.Container(player_page(session, counted.statistics, player_id, filters))
    board = counted.statistics.leaderboard
    if not board:
        return screen(_("Statistics"), [filters, paragraph(_("No finished match in this period."))])
    rows = [
        _row(session, rank, each, f"{each.rating}{'?' if each.provisional else ''}")
        for rank, each in enumerate(board[:listed], 1)
    ]
    more = button(_("Show more"), lambda: set_listed(listed + _PLAYERS_AT_A_TIME), kind="quiet")
    best, worst, worst_round, streak = counted.statistics.records
    records = [
        mark_tile(_("Best match"), best, named=True),
        mark_tile(_("Worst match"), worst, named=True),
        mark_tile(_("Worst round"), worst_round, named=True),
        mark_tile(_("Most wins in a row"), streak, named=True),
    ]
    body = [
        filters,
        *([] if any(period) else _evening(session, counted.evening)),
        section(_("Leaderboard")),
        note(
            _(
                "The rating starts at 1000 and rises when you finish ahead of strong players, "
                "whatever the size of the table. A ? marks fewer than three matches."
            ),
            13,
        ),
        card(*rows, more if len(board) > listed else None, padding=4, spacing=0),
        section(_("Records")),
        tiles(records),
    ]
    return screen(_("Statistics"), body)


def _evening(session: Session, evening: figures.Evening | None) -> list[ft.Control]:
    if evening is None or len(evening.match_ids) < 2:
        return []
    played = len(evening.match_ids)
    when = _("Tonight") if evening.is_tonight else format_date(evening.day)
    count = ngettext("{n} match", "{n} matches", played).format(n=played)
    rows = [_row(session, rank, each, "") for rank, each in evening.standings[:_PLAYERS_AT_A_TIME]]
    return [section(f"{when} · {count}"), card(*rows, padding=4, spacing=0)]


def _row(session: Session, rank: int, player: figures.PlayerFigures, rating: str) -> ft.Control:
    large = session.look.large_text
    place = text(str(rank), 15, color=theme.MUTED, cap=1.2)
    place.width = 24
    name = text(player.name, 17, bold=True, fit=content_width() - 170, lines=2)
    words = ft.Column(
        [name, text(record_line(player), 13, color=theme.MUTED)], spacing=1, expand=True
    )
    lead = [] if large else [player_badge(player.id, player.name)]
    return tappable(
        ft.Row([place, *lead, words, text(rating, 20, bold=True, cap=1.2)], spacing=8),
        partial(session.nav.go, f"/stats/{player.id}"),
        label=f"{rank}. {player.name}: {record_line(player)}. {rating}".strip(),
        across=10,
        down=8,
    )
