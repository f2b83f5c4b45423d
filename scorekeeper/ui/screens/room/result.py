"""Typing in a table's result from its slip."""

from itertools import pairwise
from typing import NamedTuple

import flet as ft

from scorekeeper.i18n import _
from scorekeeper.play.rooms import slips
from scorekeeper.rules.rooms.stages import moved_on
from scorekeeper.ui.kit.buttons import button, choices
from scorekeeper.ui.kit.fields import Field
from scorekeeper.ui.kit.layout import callout, column
from scorekeeper.ui.kit.text import note
from scorekeeper.ui.screens.room.live import LiveRoom
from scorekeeper.ui.shell.components import component, handler
from scorekeeper.ui.shell.hooks import use_kept


class _Questions(NamedTuple):
    """What the first tap on Save brings up. The second one saves."""

    empty: tuple[str, ...] = ()
    tied: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()


@component
def ResultForm(live: LiveRoom, stage: int, number: int) -> ft.Control:
    """The players are in the order of the slip. What is typed outlasts closing it."""
    state, scale, forms = use_kept(lambda: live.state), live.scale, live.session.forms
    table = state.stages[stage][number]
    lines = table.played.summary.lines if table.played and table.finished else ()
    totals = {line.player: scale.shown(line.total) for line in lines if line.total is not None}
    kept_as = f"result of {table.match_id}: {table.players} {totals}"
    fields = forms.kept(kept_as, lambda: {p: Field(totals.get(p, "")) for p in table.players})
    asked, ask = ft.use_state(_Questions())
    winners = [line.player for line in lines if line.winner]
    # A winner by total has won no play-off, should a correction bring a tie.
    played_off = len(winners) == 1 and list(totals.values()).count(totals.get(winners[0], 0)) > 1
    winner, pick = ft.use_state(winners[0] if played_off else "")

    async def save() -> None:
        empty = tuple(player for player, field in fields.items() if not field.value.strip())
        typed = {p: None if p in empty else scale.total(f.number()) for p, f in fields.items()}
        now = live.latest
        if set(now.stages[stage][number].players) != typed.keys():
            live.session.nav.close()
            raise moved_on()
        best, doubts = slips.best_players(now, typed), slips.doubts(now, stage, number, typed)
        questions = _Questions(empty, tuple(best) if best[1:] else (), tuple(doubts))
        if any(questions) and questions != asked:
            ask(questions)
            return
        await live.run(slips.type_result, stage, number, typed, winner)
        forms.forget(kept_as)

    left = _("No total: this counts as leaving, in last place.")
    boxes = [
        field.draw(
            state.entrants[player].name,
            numeric=not (state.room.game.negatives or scale.counts_down),
            error=left if player in asked.empty else "",
            autofocus=player == table.players[0],
            on_submit=save,
        )
        for player, field in fields.items()
    ]
    for box, following in pairwise(boxes):
        assert isinstance(box, ft.TextField)
        assert isinstance(following, ft.TextField)
        box.on_submit = handler(following.focus)
    ways = {"": _("Share the win")} | {each: state.entrants[each].name for each in asked.tied}
    tie = _("First place is tied. Was there a play-off, and who won it?")
    return column(
        [
            note(_("Type each player’s final total.")),
            *boxes,
            *(callout(each, warning=True) for each in asked.doubts),
            choices(tie, ways, winner if winner in ways else "", pick) if asked.tied else None,
            button(
                _("Save anyway") if asked.empty or asked.doubts else _("Save the result"),
                save,
                kind="primary",
            ),
        ],
        10,
    )
