"""The editor: a form that makes or changes an own game, with a live sample beside it."""

from collections.abc import Callable
from functools import partial
from urllib.parse import unquote

import flet as ft

from scorekeeper.app.kit.buttons import button, choices, icon_button, menu_row
from scorekeeper.app.kit.layout import callout, column, grid, section
from scorekeeper.app.kit.panes import pane_width, two_panes
from scorekeeper.app.parts.end_rule import open_end_rule
from scorekeeper.app.parts.game_choice import kind_names, open_games
from scorekeeper.app.parts.game_sample import sample_card
from scorekeeper.app.parts.seating import TableForm
from scorekeeper.app.screens.games.formula import open_text
from scorekeeper.app.screens.games.lists import card_list, changing, tie_list
from scorekeeper.app.screens.games.rows import row_list
from scorekeeper.app.screens.games.state import GameFields
from scorekeeper.app.shell.components import component, keyed
from scorekeeper.app.shell.hooks import use_kept, use_selected, use_signal
from scorekeeper.app.shell.session import Session
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.catalog import find_game
from scorekeeper.games.definition import Game, who_wins
from scorekeeper.games.editing import BOXES, CLOSING, COUNTER, MAIN, POINTS
from scorekeeper.games.parts import ROUNDS, SHEET, TALLY, TURNS
from scorekeeper.history.own_games import save_own_game
from scorekeeper.i18n import _

_ABOVE = ft.Padding(0, 6, 0, 0)

Parts = list[ft.Control | None]


def edit_game(session: Session, game: Game) -> None:
    """Open the editor on an own game, or on a copy of a bundled one."""
    session.nav.go(f"/edit/{game.id}")


def copy_game(session: Session, game: Game) -> None:
    """Open the editor on a copy of any game."""
    session.nav.go(f"/copy/{game.id}")


@component
def GameEditor(session: Session) -> ft.Control:
    """The routes /edit, /edit/ID and /copy/ID."""
    nav, store = session.nav, session.store.read
    wish, game_id = use_selected(nav.changed, lambda: (nav.part(0), unquote(nav.part(1))))

    def look_up() -> tuple[Game | None, Game | None]:
        if not game_id or wish not in ("edit", "copy"):
            return None, None
        game = find_game(game_id, store.own_games())
        return (game, None) if wish == "edit" and game in store.own_games() else (None, game)

    games = ft.use_memo(look_up, [wish, game_id])
    return ft.Container(keyed((wish, game_id), GameForm)(session, *games))


@component
def GameForm(session: Session, game: Game | None, copied: Game | None = None) -> ft.Control:
    # By its rules, so that a game that was made anew or imported never shows an old form.
    kept_as = use_kept(lambda: f"game {game} from {copied}")
    form = use_kept(lambda: session.forms.kept(kept_as, lambda: GameFields(game, copied)))
    use_signal(form.changed)
    draft, route = form.draft, use_kept(lambda: session.nav.route)

    async def save() -> None:
        changing(form, form.add_typed)()
        rules, name = form.filled_in().game(), form.name.value
        saved = await session.store.write(lambda store: save_own_game(store, rules, name, game))
        for table in session.forms.all_of(TableForm):
            if table.game.id == saved.id:
                table.choose_game(saved)
        session.forms.forget(kept_as)
        if session.nav.route == route:
            session.nav.back()
            # In the list, a new game would be folded away under those not played yet.
            if copied or (not game and session.nav.route == "/games"):
                session.nav.go(f"/games/{saved.id}")

    def choose_kind(kind: str) -> None:
        form.choose_kind(kind)
        form.changed.emit()

    winners = {each: who_wins(each) for each in (True, False)}
    signs = {False: _("Never negative"), True: _("Can be negative")}
    parts = [
        # Room for the label, which floats above the field.
        ft.Container(form.name.draw(_("Name of the game")), padding=_ABOVE),
        None if game or copied else _start_row(form),
        choices(_("Points are scored"), kind_names(), draft.kind, choose_kind),
        *_entering(form),
        choices(_("Winner"), winners, draft.highest_wins, _setter(form, "highest_wins")),
        choices(_("Scores"), signs, draft.allows_negatives, _setter(form, "negatives"))
        if draft.has_own_checks
        else None,
        *([] if draft.kind == SHEET else _ending(form)),
        tie_list(form),
        *_more_rules(form),
    ]
    actions = []
    if game:
        delete = partial(_delete, session, game)
        actions.append(icon_button(ft.Icons.DELETE_OUTLINE, _("Delete game"), delete))
    title = game.name if game else _("Add a game")
    if copied:
        title = _("A copy of {game}").format(game=copied.name)
    return two_panes(
        title, parts, [_Sample(form)], button(_("Save"), save, kind="primary"), actions
    )


def _setter(form: GameFields, rule: str) -> Callable[[object], None]:
    def change(value: object) -> None:
        setattr(form.draft, rule, value)
        form.changed.emit()

    return change


@component
def _Sample(form: GameFields) -> ft.Control:
    use_signal(form.changed)
    use_signal(form.typed)
    seed, set_seed = ft.use_state(0)
    try:
        shown = sample_card(form.filled_in().game(), pane_width(), seed)
    except ScorekeeperError as error:
        return column([section(_("Sample")), callout(str(error))])
    other = button(_("Other numbers"), partial(set_seed, seed + 1), kind="quiet")
    return column([ft.Row([ft.Container(section(_("Sample")), expand=True), other]), shown], 4)


def _start_row(form: GameFields) -> ft.Control:
    title = _("Start from another game")

    def choose(game: Game) -> None:
        form.copy(game)
        form.changed.emit()

    pick = partial(open_games, form.source.id if form.source else "", choose, adds=False)
    if form.source is None:
        return menu_row(ft.Icons.CONTENT_COPY, title, pick, kind="card")
    started = _("Based on {game}").format(game=form.source.name)
    return menu_row(ft.Icons.CONTENT_COPY, started, pick, title, kind="card")


def _entering(form: GameFields) -> Parts:
    draft = form.draft
    ways = {POINTS: _("Points"), COUNTER: _("Cards")}
    ways |= {BOXES: _("Several boxes")} if draft.kind == ROUNDS else {}
    moments = {False: _("All at once"), True: _("A box each turn")}
    return [
        choices(_("What is entered"), ways, draft.entered, _setter(form, "entered"))
        if draft.kind in (ROUNDS, TURNS)
        else None,
        row_list(form, MAIN) if draft.has_boxes else None,
        card_list(form) if draft.has_cards or draft.kind == TALLY else None,
        choices(_("The sheet is filled in"), moments, draft.in_turns, _setter(form, "in_turns"))
        if draft.kind == SHEET
        else None,
    ]


def _ending(form: GameFields) -> Parts:
    draft = form.draft
    change = partial(open_end_rule, draft.end, _setter(form, "end"), draft.foundation.has_phases)
    ways = {False: _("Nothing more"), True: _("Final scoring")}
    return [
        menu_row(
            ft.Icons.FLAG_OUTLINED, draft.describe_end(), change, _("Change the end rule"), "card"
        ),
        choices(_("After the play"), ways, draft.closes, _setter(form, "closes")),
        row_list(form, CLOSING) if draft.closes else None,
    ]


def _more_rules(form: GameFields) -> Parts:
    draft, typed = form.draft, form.typed.emit
    toggle = changing(form, partial(setattr, form, "shows_more", not form.shows_more))
    icon = ft.Icons.EXPAND_LESS if form.shows_more else ft.Icons.EXPAND_MORE
    fold = menu_row(icon, _("More rules"), toggle)
    if not form.shows_more:
        return [fold]
    in_rounds = draft.has_own_checks and draft.kind == ROUNDS
    scorers = {False: _("Everybody scores"), True: _("One player scores")}
    players = [
        form.fewest.draw(_("Fewest players"), numeric=True, on_change=typed),
        form.most.draw(_("Most players"), numeric=True, on_change=typed),
    ]
    return [
        fold,
        choices(_("In a round"), scorers, draft.one_scorer, _setter(form, "one_scorer"))
        if in_rounds
        else None,
        # These may be negative, and a phone's keyboard for numbers can lack the minus.
        None if draft.kind == SHEET else form.start.draw(_("Starting total"), on_change=typed),
        form.total.draw(_("A round adds up to"), on_change=typed) if in_rounds else None,
        form.step.draw(_("Scores are multiples of"), numeric=True, on_change=typed)
        if draft.has_own_checks
        else None,
        None if draft.foundation.team_size else grid(players, 2),
        form.help.draw(_("How to count"), multiline=True),
        menu_row(
            ft.Icons.DATA_OBJECT,
            _("Edit as text"),
            partial(open_text, form),
            _("House rules, checks, and all else that this form cannot show."),
            "card",
        ),
    ]


async def _delete(session: Session, game: Game) -> None:
    await session.store.write(lambda store: store.catalog.delete(game.id))
    session.nav.back()
    session.nav.go("/games")
    session.messages.say(
        _("Game deleted. Its matches stay in the history."),
        label=_("Undo"),
        action=lambda: session.store.write(lambda store: store.catalog.save(game)),
    )
