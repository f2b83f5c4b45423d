"""Choosing a game: one line, which opens a picker with search and the recent games on top."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import Kind, button, chip, choices, menu_row, tappable
from scorekeeper.app.kit.fields import TextInput
from scorekeeper.app.kit.layout import MARGIN, column, grid, scrolling, section
from scorekeeper.app.kit.text import note, scaled, text
from scorekeeper.app.parts.emblem import emblem
from scorekeeper.app.shell.components import component
from scorekeeper.app.shell.hooks import use_choice, use_kept, use_signal
from scorekeeper.app.shell.session import current_session
from scorekeeper.base.names import tidy
from scorekeeper.base.signal import Signal
from scorekeeper.games.definition import Game, who_wins
from scorekeeper.games.parts import ROUNDS, SHEET, TALLY, TURNS
from scorekeeper.history.game_list import GameList, any_game, game_list, games_among
from scorekeeper.i18n import _

Choose = Callable[[Game], object]

_FEW, _PAGE = 4, 24
_TILE_WIDTH = 156
# The longest name that half a phone's width shows at full size.
_SHORT = 24
_DIALOG_WIDTH = 720


def direction_choice(highest_wins: bool, choose: Callable[[bool], object]) -> ft.Control:
    return choices("", {each: who_wins(each) for each in (True, False)}, highest_wins, choose)


def kind_names() -> dict[str, str]:
    """The answers to "Points are scored"."""
    return {
        ROUNDS: _("In rounds"),
        TURNS: _("In turns"),
        TALLY: _("At any time"),
        SHEET: _("At the end"),
    }


def _dialog_width() -> float:
    look = current_session().look
    return min(_DIALOG_WIDTH, look.width - 2 * MARGIN * (look.width >= 600)) - 2 * MARGIN - 2


def _tall(picker: ft.Control) -> ft.Control:
    """Of a fixed height, so that the search field stays put while the list changes."""
    return ft.Container(picker, height=min(720, current_session().look.height - 124))


def open_games(chosen: str, choose: Choose, adds: bool = True) -> None:
    """Pick one of all the games. A picker that `adds` also offers to make one."""
    nav = current_session().nav
    nav.open(
        _("Game"),
        lambda: _tall(GamePicker(chosen, nav.closing(choose), _dialog_width(), adds)),
        _DIALOG_WIDTH,
    )


def open_some_games(
    names: Mapping[str, str], chosen: str, choose: Callable[[str], object], title: str = ""
) -> None:
    """Pick the id of one of these games. An entry for all of them is under "" or "*"."""
    session = current_session()
    pick = session.nav.closing(choose)
    every = {key: name for key, name in names.items() if key in ("", "*")}
    games = games_among(session.store.read, {k: n for k, n in names.items() if k not in every})

    def content() -> ft.Control:
        top = choices("", every, chosen, pick) if every else None
        width, take = _dialog_width(), lambda game: pick(game.id)
        if len(games.own) <= _PAGE // 2 and all(len(each.name) <= _SHORT for each in games.own):
            return column([top, _tiles(games.own, chosen, take, width, _columns(width))])
        return _tall(column([top, GamePicker(chosen, take, width, False, games)], 4))

    session.nav.open(title or _("Game"), content, _DIALOG_WIDTH)


def game_chip(names: Mapping[str, str], chosen: str, choose: Callable[[str], object]) -> ft.Control:
    """Narrows a list to one of these games. The entry under "" means that none is picked."""
    arrow = ft.Icon(ft.Icons.EXPAND_MORE, size=20, color=theme.MUTED)
    narrowed = "" in names and chosen != ""
    opening = partial(open_some_games, names, chosen, choose)
    return chip(names.get(chosen, _("Game")), opening, narrowed or None, arrow)


def game_row(game: Game | None, choose: Choose, detail: str = "") -> ft.Control:
    """The chosen game in one line, which opens the picker."""
    opening, change = partial(open_games, game.id if game else "", choose), _("Change the game")
    if game is None:
        return menu_row(ft.Icons.STYLE_OUTLINED, _("Game"), opening, change, kind="card")
    words = [
        text(game.name, 20, bold=True, cap=1.4, lines=2),
        text(detail or change, 14, color=theme.MUTED, cap=1.4),
    ]
    line = [
        emblem(game.id, game.name, 48),
        column(words, 1, expand=1),
        ft.Icon(ft.Icons.EXPAND_MORE, color=theme.ACCENT),
    ]
    return tappable(
        ft.Row(line, spacing=12),
        opening,
        label=f"{game.name}\n{change}",
        kind="card",
        across=12,
        down=12,
        radius=16,
    )


@component
def GamePicker(
    chosen: str, choose: Choose, width: float, adds: bool = True, only: GameList | None = None
) -> ft.Control:
    """Fills the height at hand. Enter takes the first game found."""
    session = current_session()
    games = use_kept(lambda: only or game_list(session.store.read))
    search, typed = use_kept(lambda: (TextInput(), Signal()))

    def take_first() -> object:
        found = games.search(search.value) if search.value.strip() else []
        return choose(found[0]) if found else None

    field = search.draw(
        _("Search"),
        on_change=typed.emit,
        on_submit=take_first,
        icon=ft.Icons.SEARCH,
        # On a phone the keyboard would cover the recent games.
        autofocus=session.look.wide,
    )
    top = ft.Container(column([field]), padding=ft.Padding(0, 6, 0, 0))
    listing = _Games(games, search, typed, chosen, choose, width, adds)
    return column([top, listing], 4, expand=1)


@component
def _Games(
    games: GameList,
    search: TextInput,
    typed: Signal,
    chosen: str,
    choose: Choose,
    width: float,
    adds: bool,
) -> ft.Control:
    use_signal(typed)
    nav, (extra, set_extra) = current_session().nav, ft.use_state(0)
    unfolded, unfold = ft.use_state(any(game.id == chosen for game in games.relatives))
    words, columns = tidy(search.value), _columns(width)

    def tiles(some: Sequence[Game], across: int = columns) -> ft.Control:
        return _tiles(some, chosen, choose, width, across)

    def first(some: Sequence[Game], most: int) -> list[ft.Control | None]:
        # The names of imported games are long, and get wider tiles.
        shown, rest = some[: most + extra], len(some) - most - extra
        more = button(
            _("Show more ({count})").format(count=rest), partial(set_extra, extra + _PAGE)
        )
        return [tiles(shown, max(1, columns // 2)), more if rest > 0 else None]

    def other(name: str) -> ft.Control | None:
        title = _("Any game")
        row = menu_row(
            ft.Icons.ADD,
            _("Add “{game}”").format(game=name[:100]) if name else title,
            partial(nav.open, title, lambda: _AnyGame(name, choose)),
            _("Only a name, and how it is scored"),
            "card",
        )
        return row if adds else None

    def bundled() -> list[ft.Control | None]:
        """Take 5 has a line of its own, which unfolds its relatives."""
        head = [game for game in games.bundled if game.bull_heads]
        room = (width + 8) / min(2, columns) - 76
        fold = button(
            _("More like Take 5"),
            partial(unfold, not unfolded),
            kind="quiet",
            icon=ft.Icons.EXPAND_LESS if unfolded else ft.Icons.EXPAND_MORE,
            cap=1.5,
        )
        line = [*(_tile(game, game.id == chosen, choose, room) for game in head), fold]
        others = [game for game in games.bundled if not game.bull_heads]
        family = [grid(line, min(len(line), columns)), tiles(games.relatives) if unfolded else None]
        return [section(_("With a score pad")), column(family, 8), tiles(others)]

    parts: list[ft.Control | None] = []
    if words:
        found = games.search(words)
        parts += first(found, _PAGE // 2) if found else [note(_("No game has such a name."), 16)]
        parts.append(None if games.has(words) else other(words))
    elif not games.bundled:
        parts += first(games.own, _PAGE)
    else:
        if games.recent:
            parts += [section(_("Played lately")), tiles(games.recent)]
        parts.append(other(""))
        if games.own:
            parts += [section(_("Your games")), *first(games.own, _FEW)]
        parts += bundled()
        edit = button(_("Add or edit your own games"), partial(nav.go, "/games"), kind="quiet")
        parts.append(edit if adds else None)
    listed = scrolling(parts, 0)
    listed.key = words
    return column([listed], expand=1)


def _columns(width: float) -> int:
    return max(1, int((width + 8) // (scaled(_TILE_WIDTH, 1.5) + 8)))


def _tiles(
    some: Sequence[Game], chosen: str, choose: Choose, width: float, across: int
) -> ft.Control:
    room = (width + 8) / across - 76
    return grid([_tile(game, game.id == chosen, choose, room) for game in some], across)


def _tile(game: Game, chosen: bool, choose: Choose, room: float) -> ft.Control:
    name = text(game.name, 15, bold=True, cap=1.5, fit=room, lines=2, expand=True)
    return tappable(
        ft.Row([emblem(game.id, game.name), name], spacing=10),
        partial(choose, game),
        label=game.name,
        kind="tint" if chosen else "card",
        across=8,
        down=8,
        selected=chosen,
    )


@component
def _AnyGame(typed: str, choose: Choose) -> ft.Control:
    """A tap on the answer finishes the dialog."""
    session, name = current_session(), use_kept(lambda: TextInput(typed))
    highest = use_choice(True)

    async def done(kind: str = "") -> None:
        dialog = session.nav.dialog
        game = await session.store.write(
            lambda store: any_game(store, name.value, highest.value, kind)
        )
        if dialog and session.nav.dialog is dialog:
            session.nav.close()
            await session.run(partial(choose, game))

    def answer(kind: str, about: str) -> ft.Control:
        lines = [text(kind_names()[kind], 16, bold=True), text(about, 13, color=theme.MUTED)]
        tapped = partial(done, kind)
        look: Kind = "tint" if kind == ROUNDS else "card"
        return tappable(column(lines, 2), tapped, kind=look, across=12, down=12)

    answers = [
        answer(ROUNDS, _("Everybody scores after each round")),
        answer(TURNS, _("One player after the other")),
        answer(TALLY, _("As on a score track")),
        answer(SHEET, _("Added up on a sheet")),
    ]
    return column(
        [
            name.draw(_("Name of the game"), autofocus=not typed),
            direction_choice(highest.value, highest.set),
            section(_("When are points scored?")),
            grid(answers, 1 if session.look.large_text else 2),
            button(_("Done"), done, kind="primary"),
        ],
        12,
    )
