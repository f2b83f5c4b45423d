"""A player's year, on their page and as a picture for a chat."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import TARGET, button, tappable
from scorekeeper.app.kit.layout import badge, card, column, player_badge
from scorekeeper.app.kit.pickers import picker_chip
from scorekeeper.app.kit.text import note, spoken, text
from scorekeeper.app.parts.bars import upright_bars
from scorekeeper.app.parts.emblem import emblem
from scorekeeper.app.parts.game_rows import game_route
from scorekeeper.app.shell.components import component
from scorekeeper.app.shell.session import Session
from scorekeeper.app.shell.stored import use_store
from scorekeeper.app.shell.studio import studio_of
from scorekeeper.history.player_documents import Player
from scorekeeper.i18n import _, month_name
from scorekeeper.ranking.stats.wording import count_plays, year_games, year_headline
from scorekeeper.ranking.stats.years import Favourite, Year, years_of

# The picture looks the same whoever shares it, so it takes no colour from their theme.
_PAPER, _INK, _MUTED, _WELL, _BAND, _ON_BAND = (
    theme.PALETTE[role][0]
    for role in (
        *("surface", "on_surface", "on_surface_variant"),
        *("surface_container_high", "primary", "on_primary"),
    )
)
_WIDTH, _MARGIN, _PIXEL_RATIO = 540, 24, 2.0


def _title(player: Player, year: Year) -> str:
    return _("{name} in {year}").format(name=player.name, year=year.year)


def _months(year: Year) -> list[tuple[str, int]]:
    """None of them, unless there are two to compare."""
    named = [(month_name(at)[0].upper(), plays) for at, plays in enumerate(year.months, 1)]
    return named if sum(map(bool, year.months)) > 1 else []


@component
def PlayerYear(session: Session, player: Player, first: str, width: float) -> ft.Control:
    """It opens on the year `first` if they played in it, and else on their latest."""
    revision, (picked, pick) = use_store(session), ft.use_state(first)
    years = ft.use_memo(lambda: years_of(session.store.read.summaries(), player.id), [revision])
    # A single play is told by its own row.
    if sum(each.plays for each in years.values()) < 2:
        return ft.Container(visible=False)
    year = years.get(picked) or next(iter(years.values()))
    games, months, go = year_games(year), _months(year), session.nav.go
    words = [
        None if years.keys() - {year.year} else text(year.year, 13, color=theme.MUTED),
        text(year_headline(year), 22, bold=True, cap=1.3),
        text(games, 14, color=theme.MUTED, cap=1.5) if games else None,
    ]
    said = ". ".join(filter(None, (_title(player, year), year_headline(year), games)))
    top: list[ft.Control] = [ft.Container(spoken(said, column(words, 1)), expand=True)]
    if len(years) > 1:
        top.append(picker_chip(_("Year"), {each: each for each in years}, year.year, pick))

    def link(each: Favourite, mark: ft.Control, route: str) -> ft.Control:
        line = _favourite(each, mark, theme.INK, theme.MUTED, 1.5)
        label = f"{each.name}: {count_plays(each.plays)}"
        return tappable(line, partial(go, route), label=label, height=TARGET, radius=8)

    played = [link(g, emblem(g.id, g.name, 28), game_route(g.id)) for g in year.favourites]
    company = [link(p, player_badge(p.id, p.name), f"/stats/{p.id}") for p in year.company]
    by_month = ", ".join(
        f"{month_name(at)}: {plays}" for at, plays in enumerate(year.months, 1) if plays
    )
    bars = months and upright_bars(months, theme.player_colour(player.colour), width - 30)
    share = partial(_share, session, player, year)
    return card(
        ft.Row(top),
        spoken(_("Plays by month. {months}").format(months=by_month), bars) if bars else None,
        _listed(_("Most played"), played),
        _listed(_("Most played with"), company),
        button(_("Share picture"), share, icon=ft.Icons.IOS_SHARE),
    )


def _listed(title: str, rows: Sequence[ft.Control]) -> ft.Control | None:
    above = ft.Container(note(title, 13), padding=ft.Padding(0, 8, 0, 0))
    return column([above, *rows], 0) if rows else None


def _favourite(
    each: Favourite, mark: ft.Control, ink: ft.ColorValue, muted: ft.ColorValue, cap: float
) -> ft.Control:
    name = text(each.name, 16, bold=True, color=ink, cap=cap, lines=1, expand=True)
    return ft.Row([mark, name, text(count_plays(each.plays), 14, color=muted, cap=cap)], spacing=10)


async def _share(session: Session, player: Player, year: Year) -> None:
    studio = studio_of(session)
    # A double tap makes one picture.
    if studio.sitting is None:
        png = await studio.take(lambda: _picture(player, year), _PIXEL_RATIO)
        await session.host.deliver(session.page, f"year-{year.year}.png", png)


def _picture(player: Player, year: Year) -> ft.Control:
    inner, months = _WIDTH - 2 * _MARGIN, _months(year)

    def line(words: str, size: float, room: float = inner) -> ft.Control:
        return text(words, size, bold=True, color=_ON_BAND, cap=1, fit=room, lines=2)

    def listed(title: str, rows: Sequence[tuple[Favourite, ft.Control]]) -> ft.Control | None:
        lines = [_favourite(each, mark, _INK, _MUTED, 1) for each, mark in rows]
        return column([text(title, 14, color=_MUTED, cap=1), *lines], 8) if rows else None

    who = ft.Container(line(_title(player, year), 26, inner - 56), expand=True)
    band = [
        ft.Row([badge(player.name, player.colour, 44), who], spacing=12),
        line(year_headline(year), 46),
        line(games, 20) if (games := year_games(year)) else None,
    ]
    body = [
        upright_bars(months, _BAND, inner, (_INK, _MUTED, _WELL), 1) if months else None,
        listed(_("Most played"), [(g, emblem(g.id, g.name, 34)) for g in year.favourites]),
        listed(_("Most played with"), [(p, player_badge(p.id, p.name, 34)) for p in year.company]),
        text("Scorekeeper", 15, bold=True, color=_BAND, cap=1, align=ft.TextAlign.END),
    ]
    parts = [
        ft.Container(column(band, 6), padding=_MARGIN, bgcolor=_BAND),
        ft.Container(column(body, 20), padding=ft.Padding(_MARGIN, _MARGIN, _MARGIN, 16)),
    ]
    return ft.Container(column(parts, 0), width=_WIDTH, bgcolor=_PAPER)
