"""Passing a match, a night or a game to another device: its QR code, its link and its file."""

from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from scorekeeper.app.actions import export_file
from scorekeeper.app.kit.buttons import menu_row
from scorekeeper.app.kit.layout import callout, column
from scorekeeper.app.kit.text import note
from scorekeeper.app.shell.messages import Action
from scorekeeper.app.shell.session import Session
from scorekeeper.games.definition import Game
from scorekeeper.games.documents import game_to_text
from scorekeeper.i18n import _

if TYPE_CHECKING:
    from scorekeeper.exchange.match_codes import Code, Passed

_DIALOG_WIDTH, _DIALOG_EDGES = 480, 34


async def open_passing(session: Session, match_id: str) -> None:
    await session.host.need("files")
    from scorekeeper.exchange.match_codes import pass_match

    passed = await session.store.work(lambda store: pass_match(store, match_id, _web_app(session)))
    _open(
        session,
        passed if passed.code else passed._replace(link=""),
        partial(export_file, session, "backup", match_id),
        title=_("Pass to another phone"),
        label=_("QR code of this match"),
        scan=_("Scan this with the other phone's camera, and carry on there."),
        paste=_("On the other phone, paste this under Import and export, or import the file."),
        too_large=_("This match is too large for a code. Send it as a file, and import that."),
    )


async def open_sending(session: Session, day: str) -> None:
    """The dialog that sends a whole night."""
    await session.host.need("files")
    from scorekeeper.exchange.exporting import export_night
    from scorekeeper.exchange.match_codes import pass_night

    async def save() -> None:
        made = await session.store.work(lambda store: export_night(store, day))
        await session.host.deliver(session.page, made.file_name, made.content)

    _open(
        session,
        await session.store.work(lambda store: pass_night(store, day, _web_app(session))),
        save,
        title=_("Send this night"),
        label=_("QR code of this night"),
        scan=_("Scan this with the other device's camera. Only this night is sent."),
        paste=_("On the other device, paste this under Import and export, or import the file."),
        too_large=_("This night is too large for a code."),
    )


async def share_game(session: Session, game: Game) -> None:
    await session.host.need("files")
    from scorekeeper.exchange.match_codes import pass_game

    _open(
        session,
        await session.store.work(lambda _store: pass_game(game, _web_app(session))),
        lambda: session.host.deliver(session.page, f"{game.id}.json", game_to_text(game).encode()),
        title=_("Share {game}").format(game=game.name),
        label=_("QR code of this game"),
        scan=_("Scan this with the other phone's camera. It shows the game before keeping it."),
        paste=_("On the other phone, paste this under Import and export, or import the file."),
        too_large=_("This game is too large for a code. Send it as a link or as a file."),
    )


def _web_app(session: Session) -> str:
    return session.settings.web_app or session.host.web_app


def _open(
    session: Session,
    passed: "Passed",
    save: Action,
    *,
    title: str,
    label: str,
    scan: str,
    paste: str,
    too_large: str,
) -> None:
    """`scan` says what to do with the code, and `paste` does where there is no web app."""

    def content() -> ft.Control:
        copy = menu_row(
            ft.Icons.CONTENT_COPY,
            _("Copy the link") if _web_app(session) else _("Copy as text"),
            lambda: session.messages.say(_("Copied")),
            on_device=ft.CopyToClipboard(passed.link),
        )
        as_file = menu_row(ft.Icons.DOWNLOAD, _("Send as a file"), save)
        ways = column([copy if passed.link else None, as_file], 0)
        if passed.code is None:
            return column([callout(too_large), ways], 4)
        how = note(scan if _web_app(session) else paste)
        return column([_picture(session, passed.code, label), how, ways], 8)

    session.nav.open(title, content)


def _picture(session: Session, code: "Code", label: str) -> ft.Control:
    """With whole pixels per square where there is room, which a camera reads best."""
    look = session.look
    room = min(look.width, _DIALOG_WIDTH) - _DIALOG_EDGES
    pixels = room // code.squares
    side = pixels * code.squares if pixels >= 3 else room
    image = ft.Image(
        code.png,
        width=side,
        height=side,
        fit=ft.BoxFit.FILL,
        filter_quality=ft.FilterQuality.NONE if pixels >= 3 else ft.FilterQuality.MEDIUM,
        semantics_label=label,
    )
    return ft.Container(image, alignment=ft.Alignment.CENTER)
