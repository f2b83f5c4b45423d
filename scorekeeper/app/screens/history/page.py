"""The History screen: its search and filters, the list, and what lies beside it."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import button, icon_button
from scorekeeper.app.kit.calendar import MonthPicker
from scorekeeper.app.kit.fields import TextInput
from scorekeeper.app.kit.layout import GUTTER, callout, column, scrolling, side_by_side
from scorekeeper.app.kit.pickers import period_chip, picker_chip
from scorekeeper.app.kit.text import note, scaled
from scorekeeper.app.parts.game_choice import game_chip
from scorekeeper.app.parts.tabs import nothing_here, tab_area, tab_screen, title_bar
from scorekeeper.app.screens.history.endless import EndlessList, Scroller
from scorekeeper.app.screens.transfer.job import import_job
from scorekeeper.app.shell.components import Following, component, keyed
from scorekeeper.app.shell.hooks import use_kept, use_selected
from scorekeeper.app.shell.session import Session
from scorekeeper.app.shell.stored import use_store
from scorekeeper.history.browsing import Browsing
from scorekeeper.history.search import Search, games_played
from scorekeeper.i18n import _, ngettext

_LIST_WIDTH = 420


@component
def History(session: Session) -> ft.Control:
    use_store(session)
    store = session.store.read
    deleted = partial(session.nav.go, "/history/deleted")
    bin_button = icon_button(ft.Icons.RESTORE_FROM_TRASH, _("Recently deleted"), deleted)
    if store.summaries():
        return matches_screen(session, list_of(session, Search()), _("History"), bin_button)
    bring = button(_("Import and export"), partial(session.nav.go, "/data"), kind="card")
    empty = nothing_here(
        ft.Icons.HISTORY,
        _("Your matches will be kept here."),
        _("Play one, or bring in the scores that you have kept elsewhere."),
        bring,
    )
    body = scrolling([*_problems(session), empty], tab_area().margin)
    return tab_screen("/history", title_bar(_("History"), [bin_button]), body)


def list_of(session: Session, fixed: Search) -> Scroller:
    """Each list keeps its own search and its own place."""
    name = f"matches of {fixed.player}/{fixed.game}"
    return session.forms.kept(name, lambda: Scroller(Browsing(session.store.read, fixed)))


def matches_screen(
    session: Session, scroller: Scroller, title: str, *actions: ft.Control
) -> ft.Control:
    """The whole history, or the part of it that is one player's or one game's."""
    browsing, (width, margin) = scroller.browsing, tab_area()
    month = icon_button(
        ft.Icons.CALENDAR_MONTH, _("Go to a month"), partial(_pick_month, session, scroller)
    )
    back = icon_button(ft.Icons.ARROW_BACK, _("Back"), session.nav.back)
    route = "/stats" if browsing.fixed.player else "/games" if browsing.fixed.game else "/history"
    bar = title_bar(title, [month, *actions], None if route == "/history" else back)
    if not session.look.wide:
        return tab_screen(route, bar, _Matches(session, scroller, width, (margin, margin)))
    own = min(scaled(_LIST_WIDTH, 1.3), width / 2)
    listed = _Matches(session, scroller, own, (margin, GUTTER))
    beside = _Beside(session, browsing, width - own - GUTTER)
    panes = side_by_side(
        ft.Container(listed, width=margin + own + GUTTER),
        ft.Container(beside, width=width - own - GUTTER),
    )
    return tab_screen(route, bar, panes)


def _pick_month(session: Session, scroller: Scroller) -> None:
    months, shown = scroller.browsing.found.months(), scroller.month_in_view()
    if not months:
        return session.messages.say(_("None of these matches has a date."))
    jump = session.nav.closing(lambda month: scroller.jump_to(months[month]))
    return session.nav.open(_("Go to a month"), lambda: MonthPicker(shown, jump, months))


def _problems(session: Session) -> list[ft.Control]:
    def sync_copy(name: str) -> ft.Control:
        compare = button(
            _("Compare"), lambda: import_job(session).open_sync_copy(name), kind="card"
        )
        text = _("A file-sync tool left {file}, which has not been merged.").format(file=name)
        return callout(text, warning=True, action=compare)

    store = session.store.read
    problems = [callout(problem, warning=True) for problem in store.health.problems()[:10]]
    if store.health.damaged_files():
        put_away = partial(session.store.write, lambda store: store.health.set_aside_damaged())
        problems.append(button(_("Set damaged files aside"), put_away, kind="card"))
    return [*problems, *map(sync_copy, store.health.sync_copies()[:10])]


@component
def _Matches(
    session: Session, scroller: Scroller, width: float, margins: tuple[float, float]
) -> ft.Control:
    browsing = scroller.browsing
    # Emptying the search draws its field afresh, which typing must never do.
    emptied, set_emptied = ft.use_state(0)

    def show_all() -> None:
        browsing.show_all()
        set_emptied(lambda count: count + 1)

    tools = _Tools(session, browsing, emptied)
    found = _Found(session, scroller, width, margins, show_all)
    return column(
        [ft.Container(tools, padding=ft.Padding(margins[0], 2, margins[1], 6)), found], 0, 1
    )


@component
def _SearchField(browsing: Browsing) -> ft.Control:
    field = use_kept(lambda: TextInput(browsing.search.words))
    return field.draw(
        _("Search"),
        on_change=lambda: browsing.narrow(words=field.value),
        icon=ft.Icons.SEARCH,
        expand=True,
    )


@component
def _Tools(session: Session, browsing: Browsing, emptied: int) -> ft.Control:
    unfolded, unfold = ft.use_state(browsing.filtered)
    words = ft.Row([keyed(emptied, _SearchField)(browsing)], expand=True)

    def fold(filtered: bool) -> ft.Control:
        icon = ft.Icons.FILTER_ALT if filtered else ft.Icons.FILTER_LIST
        ink = theme.ACCENT if filtered or unfolded else theme.INK
        return icon_button(icon, _("Filter"), partial(unfold, not unfolded), ink)

    toggle = Following(browsing.changed, lambda: browsing.filtered, fold)
    return column(
        [ft.Row([words, toggle], spacing=4), _Filters(session, browsing) if unfolded else None], 8
    )


@component
def _Filters(session: Session, browsing: Browsing) -> ft.Control:
    use_store(session)
    search = use_selected(browsing.changed, lambda: browsing.search._replace(words=""))
    store, narrow = session.store.read, browsing.narrow
    players = {"": _("Everyone")} | {each.id: each.name for each in store.roster().players()}
    games = {"": _("All games")} | games_played(store.summaries())
    chips = [
        None
        if browsing.fixed.player
        else picker_chip(_("Player"), players, search.player, lambda key: narrow(player=key)),
        None
        if browsing.fixed.game or (len(games) < 3 and not search.game)
        else game_chip(games, search.game, lambda key: narrow(game=key)),
        period_chip(search.period, lambda period: narrow(period=period)),
    ]
    # In one line, since the list gets only the height that is left.
    return ft.Row(list(filter(None, chips)), spacing=6, scroll=ft.ScrollMode.HIDDEN)


@component
def _Found(
    session: Session,
    scroller: Scroller,
    width: float,
    margins: tuple[float, float],
    show_all: Callable[[], None],
) -> ft.Control:
    browsing, revision = scroller.browsing, use_store(session)
    search = use_selected(browsing.changed, lambda: browsing.asked)
    found = browsing.found
    count = ngettext("{n} match", "{n} matches", len(found.matches)).format(n=len(found.matches))
    if not found.matches:
        tips = _("Search finds names, games, places, notes and dates.")
        again = button(_("Show all matches"), show_all, kind="card")
        none = nothing_here(ft.Icons.SEARCH_OFF, count, tips, again)
        return scrolling([*_problems(session), none], margins[1])

    above = partial(_Above, session, count)

    # Another search starts from the top.
    listed = keyed(search, EndlessList)(session, scroller, found, above, width, margins, revision)
    return column([listed], expand=1)


@component
def _Above(session: Session, count: str) -> ft.Control:
    use_store(session)
    counted = ft.Container(note(count, 13), padding=ft.Padding(4, 2, 0, 0))
    return column([*_problems(session), counted], 8)


@component
def _Beside(session: Session, browsing: Browsing, width: float) -> ft.Control:
    from scorekeeper.app.screens.history.beside import MatchBeside

    revision = use_store(session)
    use_selected(browsing.changed, lambda: (browsing.asked, browsing.selected))
    if (summary := browsing.shown_beside()) is None:
        return ft.Container()
    return column([keyed(summary.id, MatchBeside)(session, summary, width, revision)])
