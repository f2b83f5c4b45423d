"""Round entry: every player in seat order, above our own keypad."""

from functools import partial

import flet as ft

from scorekeeper.i18n import _, ngettext
from scorekeeper.rules.checks import check_round, left_in_rows
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.match import Score
from scorekeeper.rules.scoring import check_score
from scorekeeper.rules.standings import totals
from scorekeeper.ui.entry import RoundEntry
from scorekeeper.ui.kit.buttons import button
from scorekeeper.ui.kit.keypad import (
    Key,
    keypad,
    keypad_shortcuts,
    pad_screen,
    pad_width,
    sign_key,
    word_key,
)
from scorekeeper.ui.kit.layout import callout, column, top_bar
from scorekeeper.ui.parts.calculator import Pile, calculator_screen, claims_of_others
from scorekeeper.ui.parts.help import help_button, open_help
from scorekeeper.ui.screens.match.score_rows import Box, ScoreRows, score_box, status_line
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.keyboard import bind_keys
from scorekeeper.ui.shell.session import Action
from scorekeeper.ui.shell.signals import use_selected


@component
def EntryScreen(entry: RoundEntry) -> ft.Control:
    """The round and its calculator share their digit keys, so no tap is lost between the two."""
    live, session = entry.live, entry.live.session
    match = use_selected(entry.changed, lambda: live.board)
    cards_route, game = f"{entry.route}/cards", match.game

    def pile_now() -> Pile | None:
        return _pile(entry) if game.cards and session.nav.route == cards_route else None

    def press(key: str) -> object:
        return (pile_now() or entry).press(key)

    pile = use_selected(session.changed, pile_now)
    use_selected(pile.changed if pile else entry.changed, lambda: pile and pile.by_number)
    claimed = use_selected(
        entry.changed,
        lambda: claims_of_others(match, live.match.draft.scores, entry.selected) if pile else {},
    )
    if pile:
        title = _("Cards of {name}").format(name=match.seat(entry.selected).name)
        use = partial(_use_pile, entry, entry.selected)
        return calculator_screen(title, game, pile, claimed, use, press)
    before = totals(match)

    def box_of(seat_id: int) -> Box:
        selected = seat_id == entry.selected
        typed = entry.typed if selected else None
        return score_box(match, before[seat_id], entry.scores.get(seat_id), typed, selected)

    open_cards = partial(session.nav.go, cards_route) if game.cards else None
    extra = sign_key(game, entry.press)
    if game.cards:
        extra = Key(_("Cards"), open_cards)
    elif game.one_scorer:
        extra = Key(_("Rest 0"), entry.rest_zero)
    keys: dict[str, Action | None] = {
        "Enter": entry.next,
        "Arrow Down": partial(entry.step, 1),
        "Arrow Up": partial(entry.step, -1),
        "C": open_cards,
        "S": entry.sit_out,
        "H": partial(open_help, game),
    }
    bind_keys(keypad_shortcuts(entry.press, game, keys), entry.route)
    title = _("Round {round}").format(round=len(match.rounds) + 1)
    return pad_screen(
        top_bar(title, [help_button(game)], pad_width()),
        ScoreRows(match.present, entry.changed, box_of, lambda: entry.selected, entry.select),
        status_line(entry.changed, partial(_status, entry), entry.sit_out),
        keypad(press, _NextKey(entry), extra),
    )


@component
def _NextKey(entry: RoundEntry) -> ft.Control:
    last = use_selected(entry.changed, lambda: entry.is_last)
    return word_key(Key(_("Save round") if last else _("Next"), entry.next))


def _status(entry: RoundEntry) -> tuple[str, bool]:
    if entry.message:
        return entry.message, True
    match, scores = entry.live.match, entry.scores
    try:
        check_score(match, entry.selected, scores.get(entry.selected, Score(0)))
    except ScorekeeperError as error:
        return str(error), True
    waiting = sum(seat.id not in scores for seat in match.present)
    if doubts := check_round(match, scores, waiting):
        return doubts[0].message, doubts[0].impossible
    taken = sum(score.points or 0 for score in scores.values())
    if waiting:
        progress = ngettext("{sum} so far · {n} to go", "{sum} so far · {n} to go", waiting)
        return progress.format(sum=taken, n=waiting), False
    if (left := left_in_rows(match.game, scores)) is not None:
        return _("{sum} in all · the rows should hold {left}").format(sum=taken, left=left), False
    return _("{sum} in all").format(sum=taken), False


def _pile_name(entry: RoundEntry, seat_id: int) -> str:
    return f"pile of {entry.live.id} {entry.serial} {seat_id}"


def _pile(entry: RoundEntry) -> Pile:
    """The selected player's cards, kept until they are used so that Back loses none."""
    score = entry.live.match.draft.scores.get(entry.selected)
    return entry.live.session.kept(_pile_name(entry, entry.selected), lambda: Pile(score))


async def _use_pile(entry: RoundEntry, seat_id: int, score: Score) -> None:
    session = entry.live.session
    if session.nav.route != entry.route:
        session.nav.go(entry.route)
        await entry.use(score, seat_id)
        session.forget(_pile_name(entry, seat_id))


def ask_before_saving(entry: RoundEntry, reasons: list[str]) -> None:
    nav = entry.live.session.nav

    def content() -> ft.Control:
        return column(
            [
                *(callout(reason, warning=True) for reason in reasons),
                button(_("Save anyway"), entry.save_anyway),
                # The harmless choice lies where Save round was, under the thumb.
                button(_("Check the scores"), nav.close, kind="primary"),
            ]
        )

    nav.open(_("Is this a miscount?"), content)
    entry.live.session.announce(" ".join(reasons))
