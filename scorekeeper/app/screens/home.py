"""Home: what is going on. The matches in play, tonight, the season and the last results."""

from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from itertools import islice

import flet as ft

from scorekeeper.app.actions import export_file, play_again
from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import button, icon_button, menu_row, tappable
from scorekeeper.app.kit.layout import (
    GUTTER,
    bull,
    callout,
    card,
    column,
    footer,
    scrolling,
    section,
    two_columns,
)
from scorekeeper.app.kit.text import spoken, text
from scorekeeper.app.parts.help import playing_card
from scorekeeper.app.parts.ladder_cards import night_card, season_card
from scorekeeper.app.parts.match_card import circumstances, match_row, totals_line
from scorekeeper.app.parts.resume_sharing import paused_match, resume_offer
from scorekeeper.app.parts.room_links import room_rows, rooms_for_home
from scorekeeper.app.parts.tabs import tab_area, tab_screen, title_bar
from scorekeeper.app.shell.components import component
from scorekeeper.app.shell.host import Notice
from scorekeeper.app.shell.keyboard import bind_keys
from scorekeeper.app.shell.session import Session, scale_of
from scorekeeper.app.shell.stored import use_store
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.history.tournaments.board import open_round
from scorekeeper.i18n import _, join_names, signed
from scorekeeper.match.summary import Line, Summary

_IN_PLAY_AT_FIRST, _MORE_IN_PLAY, _LAST_RESULTS = 3, 20, 3
# The width of a single column on a wide window.
_ALONE = 560
_BACK_UP_AFTER_MATCHES = 10
_BACK_UP_AFTER = timedelta(days=30)


@component
def Home(session: Session) -> ft.Control:
    use_store(session)
    go, summaries = session.nav.go, session.store.read.summaries()
    # A room stands for its tables.
    rooms = rooms_for_home(session)
    in_rooms = {match_id for room in rooms for match_id in room.matches}
    others = tuple(each for each in summaries if each.id not in in_rooms) if rooms else summaries
    in_play = tuple(each for each in others if not each.finished and each.rounds is not None)
    first = f"/match/{in_play[0].id}" if in_play else "/new"
    bind_keys({"Enter": partial(go, first), "N": partial(go, "/new")}.get, "/")
    width, margin = tab_area()
    two = session.look.wide and any(each.finished for each in summaries)
    if two:
        width = (width - GUTTER) / 2
    elif width > _ALONE:
        width, margin = _ALONE, margin + (width - _ALONE) / 2
    notices = session.host.notices()
    news = [each for each in notices if not each.warning]
    playing = [
        None if summaries or rooms else _welcome(session, width),
        *room_rows(session, rooms),
        _resume(session, in_play[0]) if in_play else None,
        _waiting_guests(session, summaries, [room.id for room in rooms]),
        _half_logged(session),
        _start(session, others, bool(in_play or rooms)),
        *(callout(problem, warning=True) for problem in session.store.read.health.problems()[:3]),
        *(_notice(each) for each in notices if each.warning),
        _AlsoInPlay(in_play[1:], width) if in_play[1:] else None,
    ]
    ladders = [night_card(session, width), season_card(session, width)] if summaries else []
    results = [*_last_results(summaries, width), *map(_notice, news[:-1])]
    results += filter(None, [_backup_reminder(session, summaries)])
    if not two:
        body = [*playing, *ladders, *results]
    elif any(ladders) and len(in_play) < 2:
        body = [two_columns([*playing, *results], ladders, width)]
    else:
        body = [two_columns(playing, [*ladders, *results], width)]
    more = icon_button(ft.Icons.MORE_VERT, _("More"), partial(_open_menu, session))
    bar = title_bar("Scorekeeper", [more], ft.Container(bull(36), padding=ft.Padding(0, 0, 10, 0)))
    # News arrives late, so it goes below, where it moves no button from under a thumb.
    latest = footer(_notice(news[-1]), margin) if news else None
    return tab_screen("/", bar, scrolling(body, margin), latest)


def _open_menu(session: Session) -> None:
    def rows() -> ft.Control:
        places = (
            (ft.Icons.EDIT_NOTE, _("Log a result"), "/log"),
            (ft.Icons.CALCULATE_OUTLINED, _("Card calculator"), "/cards"),
            (ft.Icons.PRINT_OUTLINED, _("Blank sheet"), "/sheet"),
            (ft.Icons.GRID_VIEW, _("Several tables"), "/room"),
            (ft.Icons.IMPORT_EXPORT, _("Import and export"), "/data"),
            (ft.Icons.SETTINGS_OUTLINED, _("Settings"), "/settings"),
        )
        go = session.nav.go
        menu = [menu_row(icon, name, partial(go, to)) for icon, name, to in places]
        menu += [menu_row(icon, label(), action) for icon, label, action in session.host.menu]
        return column(menu, 0)

    session.nav.open(_("More"), rows)


def _welcome(session: Session, width: float) -> ft.Control:
    look, centre = session.look, ft.TextAlign.CENTER
    tall = look.height > 700 and not look.large_text
    across = min(width / 5.4, 88 if tall else 48 if look.large_text else 68)
    hand: list[ft.Control] = [
        ft.Container(
            playing_card(number, across, filled=not turn),
            rotate=turn * 0.16,
            left=across * (1.95 + 0.88 * turn),
            top=across * (0.08 + 0.075 * turn**2),
        )
        for turn, number in ((-2, 10), (2, 97), (-1, 33), (1, 75), (0, 55))
    ]
    fan = ft.Stack(
        hand, width=across * 4.9, height=across * 1.85, clip_behavior=ft.ClipBehavior.NONE
    )
    sentences = _("Deal the cards. We do the sums.").replace(". ", ".\n")
    promise = text(sentences, 26, bold=True, align=centre, cap=1.1)
    what = _("The score pad for 6 nimmt! (Take 5) and any other game.")
    parts = [
        ft.Semantics(
            content=ft.Row([fan], alignment=ft.MainAxisAlignment.CENTER), exclude_semantics=True
        ),
        ft.Semantics(content=promise, header=True, heading_level=2, container=True),
        spoken(what, text(what, 16, color=theme.MUTED, align=centre, cap=1.4)),
    ]
    return ft.Container(column(parts), padding=ft.Padding(0, 72 if tall else 8, 0, 16))


def _resume(session: Session, summary: Summary) -> ft.Control:
    """The latest match in play, with its standings."""
    ink, shown = theme.ON_ACCENT, scale_of(summary.bull_heads).shown
    title = summary.game_name
    with suppress(ScorekeeperError):
        if number := open_round(session.store.read.load(summary.id)):
            title = _("{game}, round {round}").format(game=title, round=number)
    words = [
        text(_("Resume"), 14, bold=True, color=ink, cap=1.5),
        text(title, 22, bold=True, color=ink, cap=1.3),
    ]
    play = ft.Icon(ft.Icons.PLAY_CIRCLE, color=ink, size=48)
    # A sheet has totals before it has a round.
    scored = summary.rounds or any(side.total for side in summary.sides)

    def standing(side: Line) -> ft.Control:
        name = text(side.name, 14, color=ink, cap=1.4, lines=1)
        name.expand, name.expand_loose = True, True
        total = text(signed(shown(side.total or 0)), 15, bold=True, color=ink, cap=1.4)
        return ft.Row([name, total] if scored else [name], spacing=5, tight=True)

    standings = ft.Row(list(map(standing, summary.sides)), wrap=True, spacing=14, run_spacing=3)
    return tappable(
        column([ft.Row([column(words, 2, expand=1), play]), standings], 10),
        lambda: session.nav.go(f"/match/{summary.id}"),
        label=f"{_('Resume')}: {title}. {totals_line(summary)}",
        kind="primary",
        across=16,
        down=16,
        radius=20,
    )


def _start(session: Session, summaries: tuple[Summary, ...], playing: bool) -> ft.Control:
    new = button(
        _("New match"),
        partial(session.nav.go, "/new"),
        kind="plain" if playing else "primary",
        icon=ft.Icons.ADD,
    )
    last = next((each for each in summaries if each.finished and each.rounds), None)
    return column([new, last and _same_table(session, last)], 8)


@component
def _AlsoInPlay(matches: tuple[Summary, ...], width: float) -> ft.Control:
    most, set_most = ft.use_state(_IN_PLAY_AT_FIRST)
    rows = [match_row(each, width, dated=True) for each in matches[:most]]
    more = button(_("Show more"), partial(set_most, most + _MORE_IN_PLAY), kind="quiet")
    listed = card(*rows, more if len(matches) > most else None, padding=3, spacing=0)
    return column([section(_("Also in play")), listed], 8)


def _last_results(summaries: tuple[Summary, ...], width: float) -> list[ft.Control]:
    last = islice((each for each in summaries if each.finished), _LAST_RESULTS)
    rows = [match_row(each, width, dated=True, label=_spoken_result(each)) for each in last]
    return (
        [column([section(_("Last results")), card(*rows, padding=3, spacing=0)], 8)] if rows else []
    )


def _spoken_result(summary: Summary) -> str:
    """In short, since the totals come best first."""
    ranked = summary.winners and not summary.cooperative and summary.rounds
    return f"{circumstances(summary)}. {totals_line(summary)}" if ranked else ""


def _waiting_guests(
    session: Session, summaries: tuple[Summary, ...], rooms: list[str]
) -> ft.Control | None:
    """Not for a finished match, or every evening would begin with the last one's guests."""
    paused = paused_match(session)
    if paused and (paused in rooms or any(m.id == paused and not m.finished for m in summaries)):
        return resume_offer(session, paused)
    return None


def _half_logged(session: Session) -> ft.Control | None:
    if not session.store.read.unsaved.of(""):
        return None
    opening, said = partial(session.nav.go, "/log"), _("This result is not saved yet.")
    return menu_row(ft.Icons.EDIT_NOTE, _("Log a result"), opening, said, "card")


def _same_table(session: Session, last: Summary) -> ft.Control:
    names = join_names([line.name for line in last.sides if not line.left])
    title, who = _("Same table again"), f"{last.game_name} · {names}"
    words = [text(title, 16, bold=True, cap=1.6), text(who, 13, color=theme.MUTED, lines=1)]
    replay = ft.Icon(ft.Icons.REPLAY, color=theme.ACCENT)
    return tappable(
        ft.Row([replay, column(words, 1, expand=1)], spacing=12),
        lambda: play_again(session, session.store.read.load(last.id)),
        label=f"{title}: {who}",
        kind="card",
        across=14,
        down=10,
    )


def _backup_reminder(session: Session, summaries: tuple[Summary, ...]) -> ft.Control | None:
    if not session.host.remind_to_back_up or not backup_is_due(
        summaries, session.settings.backed_up
    ):
        return None
    back_up = button(_("Save a backup"), partial(export_file, session, "backup"), kind="card")
    return callout(
        _("Your history lives on this phone only. A backup keeps it safe."), action=back_up
    )


def _notice(notice: Notice) -> ft.Control:
    if not notice.text:
        return button(notice.action, notice.on_action, kind="quiet")
    action = button(notice.action, notice.on_action, kind="card") if notice.on_action else None
    return callout(notice.text, notice.warning, action)


def backup_is_due(summaries: tuple[Summary, ...], backed_up: str) -> bool:
    """Due after a good number of new matches, and at most once a month."""
    if backed_up > (date.today() - _BACK_UP_AFTER).isoformat():
        return False
    return sum(each.added > backed_up for each in summaries) >= _BACK_UP_AFTER_MATCHES
