"""The people who play: rename, recolour, archive and merge."""

from functools import partial

import flet as ft

from scorekeeper.app.actions import change_players
from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import TARGET, button, menu_row, tappable, wrapped
from scorekeeper.app.kit.fields import TextInput
from scorekeeper.app.kit.layout import badge, callout, card, column, screen
from scorekeeper.app.kit.pickers import open_picker
from scorekeeper.app.kit.text import note, paragraph, text
from scorekeeper.app.shell.components import component
from scorekeeper.app.shell.hooks import use_kept, use_redraw
from scorekeeper.app.shell.session import Session
from scorekeeper.app.shell.stored import use_store
from scorekeeper.base.names import loose_key
from scorekeeper.history.player_documents import Player
from scorekeeper.history.roster import Roster
from scorekeeper.i18n import _

_MOST_LISTED = 40


@component
def Players(session: Session) -> ft.Control:
    use_store(session)
    search, redraw = use_kept(TextInput), use_redraw()
    ft.use_effect(
        lambda: session.spawn(lambda: session.store.write(lambda store: store.players.adopt())), []
    )
    roster = session.store.read.roster()
    everyone = sorted(roster.players(), key=lambda player: player.archived)
    aliases = roster.aliases()

    def also(player: Player) -> list[str]:
        return sorted({each.name for each in aliases.get(player.id, ())} - {player.name})

    if not everyone:
        return screen(_("Players"), [paragraph(_("Whoever plays a match is remembered here."))])
    sought = loose_key(search.value)
    found = [p for p in everyone if any(sought in loose_key(name) for name in (p.name, *also(p)))]

    def row(player: Player) -> ft.Control:
        states = [_("also {names}").format(names=", ".join(also(player)))] if also(player) else []
        state = " · ".join(states + [_("Archived")] * player.archived)
        words = [text(player.name, 17, bold=True), note(state, 13) if state else None]
        return tappable(
            ft.Row([badge(player.name, player.colour), column(words, 0, expand=1)], spacing=12),
            partial(open_player, session, player),
            label=f"{player.name} {state}".strip(),
            across=10,
            down=12,
        )

    body = [
        _lost_list(session) if session.store.read.players.are_lost() else None,
        search.draw(_("Search"), on_change=redraw, icon=ft.Icons.SEARCH),
        card(*map(row, found[:_MOST_LISTED]), padding=4, spacing=0) if found else None,
        note(_("Nobody has such a name."), 16) if search.value.strip() and not found else None,
        note(_("Search to find the others.")) if len(found) > _MOST_LISTED else None,
    ]
    return screen(_("Players"), body)


def _lost_list(session: Session) -> ft.Control:
    confirm = partial(change_players, session, Roster.confirm)
    return callout(
        _("This list was pieced together from the matches. A backup brings back the real one."),
        warning=True,
        action=button(_("It is right as it is"), confirm, kind="card"),
    )


def open_player(session: Session, player: Player) -> None:
    session.nav.open(player.name, lambda: _PlayerForm(session, player))


@component
def _PlayerForm(session: Session, opened: Player) -> ft.Control:
    use_store(session)
    player = session.store.read.roster().get(opened.id) or opened
    name = use_kept(lambda: TextInput(player.name))

    async def rename() -> None:
        await change_players(session, lambda roster: roster.rename(player.id, name.value))
        session.nav.close()

    async def archive() -> None:
        await change_players(session, lambda roster: roster.archive(player.id, not player.archived))
        session.nav.close()

    async def split(alias: Player) -> None:
        await change_players(session, lambda roster: roster.split(alias.id))
        session.nav.close()
        now = session.store.read.roster().entries[alias.id].name
        session.messages.say(_("{name} is split from {other}").format(name=now, other=player.name))

    def alias_row(alias: Player) -> ft.Control:
        detail = (
            _("Joined by name in an import. Split if that is someone else.")
            if alias.name == player.name
            else _("A player again, with the matches from before the merge.")
        )
        label = _("Split off {name}").format(name=alias.name)
        return menu_row(ft.Icons.CALL_SPLIT, label, partial(split, alias), detail)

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
            *map(alias_row, session.store.read.roster().aliases().get(player.id, ())),
        ],
        8,
    )


def _pick_twin(session: Session, player: Player) -> None:
    others = {
        each.id: each.name for each in session.store.read.roster().players() if each != player
    }

    async def unmerge() -> None:
        await change_players(session, lambda roster: roster.split(player.id))

    async def merge(kept: str) -> None:
        await session.store.write(lambda store: store.players.merge(player.id, kept))
        done = _("{name} is now {other}").format(name=player.name, other=others[kept])
        session.messages.say(done, label=_("Undo"), action=unmerge)

    def ask(kept: str) -> None:
        # Tried on a copy first, so that a merge that is refused is never offered.
        store = session.store.read
        Roster(store.roster().entries.values()).merge(player.id, kept, store.summaries())
        names = {"name": player.name, "other": others[kept]}
        what = _(
            "The matches of {name} will count for {other}, and {name} stays as another name for "
            "{other}. You can split them again later."
        )

        def content() -> ft.Control:
            confirm = button(_("Merge"), session.nav.closing(partial(merge, kept)), kind="primary")
            return column([paragraph(what.format(**names)), confirm])

        session.nav.open(_("Is {name} the same person as {other}?").format(**names), content)

    open_picker(_("Who is {name}?").format(name=player.name), others, "", ask)
