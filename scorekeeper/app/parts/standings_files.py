"""A standings table on its way out: as a page, on paper and as a spreadsheet."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import flet as ft

from scorekeeper.app.actions import file_formats, print_sheet
from scorekeeper.app.kit.buttons import menu_row
from scorekeeper.app.shell.session import Session
from scorekeeper.app.shell.slow_work import work_in_view
from scorekeeper.i18n import _
from scorekeeper.paper import Pdf
from scorekeeper.ranking.table import Ranking

Worked = Callable[[], Ranking]
"""Gives the table with its steps, which take a moment for a long season."""


async def print_standings(session: Session, worked: Worked, stem: str) -> None:
    ranking = await work_in_view(session, _("Print standings"), lambda _store: worked())

    def render(paper: str) -> Pdf:
        from scorekeeper.paper.standings import render_standings

        return render_standings(ranking, paper)

    words = [ranking.title, ranking.about, *(row.name for row in ranking.rows)]
    await print_sheet(session, f"{stem}.pdf", words, render)


async def share_page(session: Session, worked: Worked, stem: str) -> None:
    await session.host.need("files")
    from scorekeeper.exchange.standings_page import ranking_to_html

    page = await work_in_view(session, _("Share page"), lambda _store: ranking_to_html(worked()))
    await session.host.deliver(session.page, f"{stem}.html", page)


async def _export(
    session: Session, worked: Worked, stem: str, form: Literal["csv", "xlsx"]
) -> None:
    await session.host.need("files")
    from scorekeeper.exchange.standings_table import ranking_to_csv, ranking_to_xlsx

    write = ranking_to_csv if form == "csv" else ranking_to_xlsx
    content = await work_in_view(session, file_formats()[form], lambda _store: write(worked()))
    await session.host.deliver(session.page, f"{stem}.{form}", content)


def file_rows(session: Session, worked: Worked, stem: str) -> list[ft.Control]:
    """For a menu. `stem` is the file's name without its ending."""
    names, export = file_formats(), partial(_export, session, worked, stem)
    rows = (
        (ft.Icons.PUBLIC, _("Share page"), partial(share_page, session, worked, stem)),
        (
            ft.Icons.PRINT_OUTLINED,
            _("Print standings"),
            partial(print_standings, session, worked, stem),
        ),
        (ft.Icons.DOWNLOAD, names["csv"], partial(export, "csv")),
        (ft.Icons.DOWNLOAD, names["xlsx"], partial(export, "xlsx")),
    )
    return [menu_row(icon, label, session.nav.closing(action)) for icon, label, action in rows]
