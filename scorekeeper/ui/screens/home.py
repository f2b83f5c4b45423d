"""Home: the match in play first, then a new one, then everything else."""

from datetime import date, timedelta
from functools import partial
from itertools import islice

import flet as ft

from scorekeeper.i18n import _, join_names
from scorekeeper.rules.summary import Summary
from scorekeeper.ui.actions import export_file, play_again
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import button, icon_button, menu_row, tappable
from scorekeeper.ui.kit.layout import bull, callout, column, footer, grid, margin_for, scrolling
from scorekeeper.ui.kit.text import heading, note, text
from scorekeeper.ui.parts.match_card import totals_line
from scorekeeper.ui.parts.resume_sharing import paused_match, resume_offer
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.host import Notice
from scorekeeper.ui.shell.keyboard import bind_keys
from scorekeeper.ui.shell.session import Session
from scorekeeper.ui.shell.stored import use_store

_BACK_UP_AFTER_MATCHES = 10
_BACK_UP_AFTER = timedelta(days=30)


@component
def Home(session: Session) -> ft.Control:
    use_store(session)
    go, summaries = session.nav.go, session.store.read.summaries()
    in_play = list(islice((s for s in summaries if not s.finished and s.rounds is not None), 2))
    last = next((each for each in summaries if each.finished and each.rounds), None)
    first = f"/match/{in_play[0].id}" if in_play else "/new"
    bind_keys({"Enter": partial(go, first), "N": partial(go, "/new")}.get, "/")
    new = button(
        _("New match"),
        partial(go, "/new"),
        kind="plain" if in_play else "primary",
        icon=ft.Icons.ADD,
    )
    notices = session.host.notices()
    news = [each for each in notices if not each.warning]
    body = [
        _masthead(session),
        None if summaries else _welcome(),
        *(_resume(session, each, first=each is in_play[0]) for each in in_play),
        _waiting_guests(session, summaries),
        new,
        last and _same_table(session, last),
        *(callout(problem, warning=True) for problem in session.store.read.problems()[:3]),
        *(_notice(each) for each in notices if each.warning),
        ft.Container(height=4),
        _places(session),
        *map(_notice, news[:-1]),
        _backup_reminder(session, summaries),
    ]
    # News arrives late, so it goes below, where it moves no button from under a thumb.
    latest = footer(_notice(news[-1]), margin_for()) if news else None
    return column([scrolling(body, margin_for()), latest], 0)


def _masthead(session: Session) -> ft.Control:
    settings = icon_button(
        ft.Icons.SETTINGS_OUTLINED, _("Settings"), lambda: session.nav.go("/settings")
    )
    name = ft.Container(heading("Scorekeeper", 26, 1, fit=session.look.width - 150), expand=True)
    return ft.Container(ft.Row([bull(40), name, settings]), padding=ft.Padding(0, 12, 0, 8))


def _welcome() -> ft.Control:
    words = [
        heading(_("Deal the cards. We do the sums."), 22),
        note(_("The score pad for 6 nimmt! (Take 5) and other games played in rounds."), 16),
    ]
    return ft.Container(column(words, 6), padding=ft.Padding(0, 12, 0, 12))


def _resume(session: Session, summary: Summary, first: bool) -> ft.Control:
    ink = theme.ON_ACCENT if first else theme.INK
    title = _("{game}, round {round}").format(
        game=summary.game_name, round=(summary.rounds or 0) + 1
    )
    lines: list[ft.Control] = [
        text(_("Resume"), 14, bold=True, color=ink),
        text(title, 22 if first else 17, bold=True, color=ink, cap=1.5),
        text(totals_line(summary), 14, color=ink, cap=1.4),
    ]
    play = ft.Icon(ft.Icons.PLAY_CIRCLE, color=ink if first else theme.ACCENT, size=40)
    return tappable(
        ft.Row([ft.Column(lines, spacing=4, expand=True), play]),
        lambda: session.nav.go(f"/match/{summary.id}"),
        kind="primary" if first else "card",
        across=16,
        down=16,
        radius=18,
    )


def _waiting_guests(session: Session, summaries: tuple[Summary, ...]) -> ft.Control | None:
    """Not for a finished match, or every evening would begin with the last one's guests."""
    paused = paused_match(session)
    if paused and any(each.id == paused and not each.finished for each in summaries):
        return resume_offer(session, paused)
    return None


def _same_table(session: Session, last: Summary) -> ft.Control:
    names = join_names([line.name for line in last.sides if not line.left])
    return menu_row(
        ft.Icons.REPLAY,
        _("Same table again"),
        lambda: play_again(session, session.store.read.load(last.id)),
        f"{last.game_name} · {names}",
        kind="card",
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
    action = button(notice.action, notice.on_action, kind="card") if notice.on_action else None
    return callout(notice.text, notice.warning, action)


def backup_is_due(summaries: tuple[Summary, ...], backed_up: str) -> bool:
    """Due after a good number of new matches, and at most once a month."""
    if backed_up > (date.today() - _BACK_UP_AFTER).isoformat():
        return False
    return sum(each.added > backed_up for each in summaries) >= _BACK_UP_AFTER_MATCHES


def _places(session: Session) -> ft.Control:
    places = (
        (ft.Icons.HISTORY, _("History"), "/history"),
        (ft.Icons.LEADERBOARD_OUTLINED, _("Statistics"), "/stats"),
        (ft.Icons.CALCULATE_OUTLINED, _("Card calculator"), "/cards"),
        (ft.Icons.PRINT_OUTLINED, _("Blank sheet"), "/sheet"),
        (ft.Icons.MENU_BOOK_OUTLINED, _("Rules"), "/rules"),
        (ft.Icons.IMPORT_EXPORT, _("Import and export"), "/data"),
    )

    def tile(icon: ft.IconData, label: str, route: str) -> ft.Control:
        face = column([ft.Row([ft.Icon(icon, color=theme.ACCENT)]), text(label, 15, bold=True)], 8)
        return tappable(face, partial(session.nav.go, route), kind="card", across=14, down=14)

    look = session.look
    columns = max(1, min(3, int(look.width / look.scale / 175)))
    return grid([tile(*place) for place in places], columns)
