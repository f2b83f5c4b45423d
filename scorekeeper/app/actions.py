"""What several screens offer: starting and deleting a match, printing, exporting, settings."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, Literal

from scorekeeper.app.shell.session import Session
from scorekeeper.app.shell.slow_work import work_in_view
from scorekeeper.games.catalog import follows_settings
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.own_games import as_it_is_today
from scorekeeper.history.result_form import is_logged_again
from scorekeeper.history.roster import Roster
from scorekeeper.history.store import Store
from scorekeeper.i18n import _, default_paper
from scorekeeper.match.seating import rematch
from scorekeeper.match.values import Match
from scorekeeper.paper import Pdf, render_blank, render_sheet
from scorekeeper.paper.glyphs import CJK, fonts_needed

ExportFormat = Literal["backup", "csv", "xlsx", "bgsplay"]


def usual_end(session: Session, game: Game, players: int) -> EndRule:
    return session.settings.end if follows_settings(game) else game.usual_end(players)


async def begin(session: Session, match: Match, after: str = "") -> None:
    """Store a new match and open it. The guests of the match `after` come along."""
    route = session.nav.route
    async with session.forms.kept("starting", asyncio.Lock):
        # A double tap must not start two matches.
        if session.nav.route != route:
            return
        started = await session.store.write(lambda store: store.start(match))
        if after and session.store.read.rooms.of_match(after):
            from scorekeeper.history.tournaments.running import follow_rematch

            await session.store.write(lambda store: follow_rematch(store, after, started.id))
        if after and session.host.sharing:
            await session.host.sharing.carry_over(after, started.id)
        session.nav.go(f"/match/{started.id}")


async def play_again(session: Session, record: Match) -> None:
    if is_logged_again(record):
        from scorekeeper.app.screens.log.state import log_another

        log_another(session, record)
    else:
        await begin(
            session,
            rematch(record, as_it_is_today(session.store.read, record.game)),
            after=record.id,
        )


async def delete_match(session: Session, match_id: str) -> None:
    async def restore() -> None:
        await session.store.write(lambda store: store.restore(match_id))

    await session.store.write(lambda store: store.delete(match_id))
    if session.nav.route.startswith(f"/match/{match_id}"):
        session.nav.go(session.nav.came_from)
    else:
        session.nav.close()
    session.messages.say(_("Match deleted"), label=_("Undo"), action=restore)


def paper_of(session: Session) -> str:
    return session.settings.paper or default_paper()


async def print_sheet(
    session: Session, name: str, words: Iterable[str], render: Callable[[str], Pdf]
) -> None:
    """Load the fonts for these words, and hand over what `render` makes for the user's paper."""
    await session.host.need("sheets")
    if CJK in fonts_needed(" ".join(words)):
        await session.host.need("wide-font")
    sheet = await work_in_view(session, _("Print sheet"), lambda _store: render(paper_of(session)))
    if sheet.warnings:
        session.messages.warn(" ".join(sheet.warnings))
    await session.host.deliver(session.page, name, sheet.pdf)


async def print_match(session: Session, match: Match) -> None:
    words = [match.game.name, match.place, match.note, match.variant, *match.expansions]
    words += (seat.name for seat in match.seats)
    words += (person.role for seat in match.seats for person in seat.people)
    name = f"score-sheet-{(match.date or match.id)[:10]}.pdf"
    await print_sheet(session, name, words, partial(render_sheet, match))


async def print_blank(
    session: Session, game: Game, names: list[str], evening: bool = False
) -> None:
    def render(paper: str) -> Pdf:
        from scorekeeper.paper.evening import render_evening

        return (render_evening if evening else render_blank)(game, names, paper)

    name = "score-sheet-evening.pdf" if evening else "score-sheet-blank.pdf"
    await print_sheet(session, name, [*names, game.name, game.points], render)


def file_formats() -> dict[ExportFormat, str]:
    return {
        "csv": _("Table (.csv)"),
        "xlsx": _("Excel workbook (.xlsx)"),
        "bgsplay": _("BG Stats file (.bgsplay)"),
    }


async def export_file(session: Session, form: ExportFormat, match_id: str | None = None) -> None:
    await session.host.need("files")
    from scorekeeper.exchange.exporting import export

    made = await work_in_view(session, _("Export"), lambda store: export(store, form, match_id))
    handed_over = await session.host.deliver(session.page, made.file_name, made.content)
    if handed_over and form == "backup" and match_id is None:
        await change_settings(session, backed_up=date.today().isoformat())


async def change_players(session: Session, change: Callable[[Roster], object]) -> None:
    def edit(store: Store) -> None:
        with store.players.edit() as roster:
            change(roster)

    await session.store.write(edit)


async def change_settings(session: Session, **changes: Any) -> None:
    await session.store.write(
        lambda store: store.change_settings(lambda settings: replace(settings, **changes))
    )
