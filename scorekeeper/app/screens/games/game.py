"""A game's page: its figures, its plays, its rules, and all that can be done with it."""

from functools import partial

import flet as ft

from scorekeeper.app.kit.buttons import button, icon_button, menu_row
from scorekeeper.app.kit.layout import (
    GUTTER,
    READING_WIDTH,
    TWO_COLUMNS_WIDTH,
    card,
    column,
    content_width,
    screen,
    section,
    two_columns,
    waiting,
)
from scorekeeper.app.kit.text import heading, note, paragraph
from scorekeeper.app.parts.emblem import emblem
from scorekeeper.app.parts.game_rows import game_route
from scorekeeper.app.parts.help import open_help
from scorekeeper.app.parts.match_card import match_row
from scorekeeper.app.screens.games.figures import how_it_goes, point_sources, use_report
from scorekeeper.app.shell.components import component
from scorekeeper.app.shell.hooks import use_kept
from scorekeeper.app.shell.session import Session, scale_of
from scorekeeper.app.shell.stored import use_store
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.game_pages import game_of, played_games
from scorekeeper.history.own_games import with_settings
from scorekeeper.i18n import _
from scorekeeper.ranking.stats.games import PlayedGame
from scorekeeper.ranking.stats.plays import against_the_game
from scorekeeper.ranking.stats.wording import count_plays, last_played, length

_LATEST = 3


@component
def GamePage(session: Session, game_id: str) -> ft.Control:
    use_store(session)
    store, wide = session.store.read, session.look.wide
    game, played = game_of(store, game_id), played_games(store).get(game_id)
    widest = TWO_COLUMNS_WIDTH if wide and played else READING_WIDTH
    width = (content_width(widest) - GUTTER) / 2 if wide and played else content_width()
    report = use_report(session, played or PlayedGame(game.id, game.name))
    first: list[ft.Control | None] = [_top(game, played)]
    then = _rules(session, game, played)
    if played:
        first += how_it_goes(session, played, report, width) if report else [waiting()]
        sources = point_sources(played, report, width) if report else []
        then = [*sources, *_latest(session, played, width), *then]
    body = [two_columns(first, then, width)] if wide and played else [*first, *then]

    def play() -> None:
        from scorekeeper.app.screens.new_match import set_up

        set_up(session, game)

    start = button(_("Play this game"), play, kind="primary", icon=ft.Icons.PLAY_ARROW)
    more = icon_button(ft.Icons.MORE_VERT, _("More"), partial(_open_menu, session, game))
    return screen(game.name, body, actions=[more], bottom=start, widest=widest)


def _top(game: Game, played: PlayedGame | None) -> ft.Control:
    if played:
        headline = " · ".join(
            filter(None, (count_plays(len(played.matches)), length(played.minutes)))
        )
        below = played.last and _("Last played: {day}").format(day=last_played(played))
    else:
        headline, below = _("Not played yet"), _("Its wins and scores will appear here.")
    words = column([heading(headline, 20), note(below) if below else None], 2, expand=1)
    return ft.Row([emblem(game.id, game.name, 56), words], spacing=14)


def _latest(session: Session, played: PlayedGame, width: float) -> list[ft.Control]:
    # A solo play that counts as lost above says so here.
    lost = {each.id for each in against_the_game(played.matches) if not each.winners}
    latest = [
        each._replace(cooperative=True) if each.id in lost else each
        for each in played.matches[:_LATEST]
    ]
    rows = [match_row(each, width, dated=True, named=False) for each in latest]
    every = partial(session.nav.go, f"{game_route(played.id)}/plays")
    more = button(_("All plays"), every, kind="quiet") if played.matches[_LATEST:] else None
    return [section(_("Last plays")), card(*rows, more, padding=4, spacing=0)]


def _rules(session: Session, game: Game, played: PlayedGame | None) -> list[ft.Control]:
    go, usual = session.nav.go, with_settings(session.store.read, game)
    ends = scale_of(True).describe(usual.end) if game.bull_heads else game.describe_usual_end()
    house = ", ".join(_(rule.name) for rule in game.rules)

    def blank_sheet() -> None:
        from scorekeeper.app.parts.seating import TableForm

        session.forms.kept("blank sheet", lambda: TableForm(game)).choose_game(game)
        go("/sheet")

    # A log says nothing of how a game is scored that was only ever won or lost.
    unscored = played and played.results.plays == len(played.matches) and not game.help
    said = [game.describe_winner(), ends if game.help or usual.end != EndRule() else ""]
    facts = [
        None if unscored else paragraph(" · ".join(filter(None, said)), 15),
        note(_("House rules: {rules}").format(rules=house)) if house else None,
    ]
    counting = _("How do you count the points?")
    calculator = "/cards" if game.bull_heads else f"{game_route(game.id)}/calculator"
    rows = [
        menu_row(ft.Icons.HELP_OUTLINE, counting, partial(open_help, game)) if game.help else None,
        menu_row(ft.Icons.MENU_BOOK_OUTLINED, _("How to play"), partial(go, "/rules"))
        if game.whole_deck
        else None,
        menu_row(ft.Icons.CALCULATE_OUTLINED, _("Card calculator"), partial(go, calculator))
        if game.bull_heads or game.counter
        else None,
        menu_row(ft.Icons.PRINT_OUTLINED, _("Blank sheet"), blank_sheet),
    ]
    above = ft.Container(column(facts, 4), padding=ft.Padding(10, 10, 10, 6), visible=any(facts))
    return [section(_("Rules")), card(above, *rows, padding=4, spacing=0)]


def _open_menu(session: Session, game: Game) -> None:
    from scorekeeper.app.parts.pass_on import share_game
    from scorekeeper.app.screens.games.form import copy_game, edit_game
    from scorekeeper.app.screens.games.merging import merge_rows

    store = session.store.read
    own = game in store.own_games()
    copied = "" if own else _("You get a copy of your own.")
    rows = [
        menu_row(ft.Icons.EDIT_OUTLINED, _("Edit"), partial(edit_game, session, game), copied)
        if game in store.games()
        else None,
        menu_row(ft.Icons.CONTENT_COPY, _("Make a copy"), partial(copy_game, session, game))
        if own
        else None,
        menu_row(ft.Icons.IOS_SHARE, _("Share"), partial(share_game, session, game)),
        *merge_rows(session, game),
    ]
    session.nav.open(game.name, lambda: column(rows, 0))


@component
def GamePlays(session: Session, game_id: str) -> ft.Control:
    from scorekeeper.app.screens.history.page import list_of, matches_screen
    from scorekeeper.history.search import Search

    use_store(session)
    name = game_of(session.store.read, game_id).name
    return matches_screen(session, list_of(session, Search(game=game_id)), name)


@component
def GameCalculator(session: Session, game_id: str) -> ft.Control:
    from scorekeeper.app.parts.calculator import Counting
    from scorekeeper.app.parts.counter import counter_screen
    from scorekeeper.history.live.calculator import GamePile

    own = use_kept(lambda: GamePile(game_of(session.store.read, game_id)))
    if not own.game.counter:
        raise ScorekeeperError(_("{game} has no cards to count.").format(game=own.game.name))
    counting = Counting(own.changed, lambda: own.pile, own.send, {}, None)
    return counter_screen(own.game.name, own.game, counting)
