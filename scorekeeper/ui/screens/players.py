"""The people who play: rename, recolour, archive and merge."""

from functools import partial

import flet as ft

from scorekeeper.history.players import Player
from scorekeeper.i18n import _
from scorekeeper.rules.names import loose_key
from scorekeeper.ui.actions import change_players
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import TARGET, button, menu_row, tappable, wrapped
from scorekeeper.ui.kit.fields import Field
from scorekeeper.ui.kit.layout import badge, card, column, screen
from scorekeeper.ui.kit.pickers import open_picker
from scorekeeper.ui.kit.text import note, paragraph, text
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.hooks import use_kept, use_redraw
from scorekeeper.ui.shell.session import Session
from scorekeeper.ui.shell.stored import use_store

_MOST_LISTED = 40


@component
def Players(session: Session) -> ft.Control:
    use_store(session)
    search, redraw = use_kept(Field), use_redraw()
    everyone = sorted(session.store.read.roster().players(), key=lambda player: player.archived)
    if not everyone:
        return screen(_("Players"), [paragraph(_("Whoever plays a match is remembered here."))])
    found = [each for each in everyone if loose_key(search.value) in loose_key(each.name)]

    def row(player: Player) -> ft.Control:
        state = _("Archived") if player.archived else ""
        words = [text(player.name, 17, bold=True), note(state, 13) if state else None]
        return tappable(
            ft.Row([badge(player.name, player.colour), column(words, 0, expand=1)], spacing=12),
            partial(open_player, session, player),
            label=f"{player.name} {state}".strip(),
            across=10,
            down=12,
        )

    body = [
        search.draw(_("Search"), on_change=redraw, icon=ft.Icons.SEARCH),
        card(*map(row, found[:_MOST_LISTED]), padding=4, spacing=0) if found else None,
        note(_("Search to find the others.")) if len(found) > _MOST_LISTED else None,
    ]
    return screen(_("Players"), body)


def open_player(session: Session, player: Player) -> None:
    session.nav.open(player.name, lambda: _PlayerForm(session, player))


@component
def _PlayerForm(session: Session, opened: Player) -> ft.Control:
    use_store(session)
    player = session.store.read.roster().get(opened.id) or opened
    name = use_kept(lambda: Field(player.name))

    async def rename() -> None:
        await change_players(session, lambda roster: roster.rename(player.id, name.value))
        session.nav.close()

    async def archive() -> None:
        await change_players(session, lambda roster: roster.archive(player.id, not player.archived))
        session.nav.close()

    def swatch(colour: int) -> ft.Control:
        chosen = colour == player.colour
        return tappable(
            badge(player.name if chosen else "", colour, 34),
            lambda: change_players(session, lambda roster: roster.recolour(player.id, colour)),
            label=_(theme.PLAYER_COLOURS[colour][0]),
            kind="tint" if chosen else "quiet",
            width=TARGET,
            height=TARGET,
            radius=TARGET,
            selected=chosen,
        )

    return column(
        [
            name.draw(_("Player name"), on_submit=rename),
            button(_("Rename"), rename),
            wrapped([swatch(colour) for colour in range(len(theme.PLAYER_COLOURS))]),
            menu_row(
                ft.Icons.INVENTORY_2_OUTLINED,
                _("Bring back") if player.archived else _("Archive"),
                archive,
                _("An archived player is not offered for new matches."),
            ),
            menu_row(
                ft.Icons.MERGE,
                _("Merge"),
                partial(_pick_twin, session, player),
                _("For two entries of one person."),
            ),
        ],
        8,
    )


def _pick_twin(session: Session, player: Player) -> None:
    others = {
        each.id: each.name for each in session.store.read.roster().players() if each != player
    }

    async def unmerge() -> None:
        await change_players(session, lambda roster: roster.put(player))

    async def merge(kept: str) -> None:
        await session.store.write(lambda store: store.merge_players(player.id, kept))
        done = _("{name} is now {other}").format(name=player.name, other=others[kept])
        session.messages.say(done, label=_("Undo"), action=unmerge)

    open_picker(_("Who is {name}?").format(name=player.name), others, "", merge)
