"""The ranked list that is read across the table."""

from typing import NamedTuple

import flet as ft

from scorekeeper.i18n import _, ngettext
from scorekeeper.rules.dealing import dealer
from scorekeeper.rules.games import Game
from scorekeeper.rules.match import Match
from scorekeeper.rules.standings import outcome, standings
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.layout import badge, card
from scorekeeper.ui.kit.text import figure, scaled, signed, spoken, text
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.session import current_session

COUNT_DOWN_FROM = 66


def counts_down(game: Game) -> bool:
    return game.cards and current_session().look.count_down


def shown_total(game: Game, total: int) -> int:
    return COUNT_DOWN_FROM - total if counts_down(game) else total


def describe_end(match: Match) -> str:
    """When the match will end, in the terms that the totals are shown in."""
    end, ending = match.game.end, match.ending
    if ending.extra_rounds and not outcome(match):
        return _("One more round decides")
    if ending.play_on:
        return _("Ends when the table says so")
    if end.ends_at is None or not counts_down(match.game):
        return end.describe()
    total = signed(shown_total(match.game, end.ends_at))
    if end.rounds is None:
        return _("Ends at {total} or less").format(total=total)
    return ngettext(
        "Ends at {total} or less, or after {n} round",
        "Ends at {total} or less, or after {n} rounds",
        end.rounds,
    ).format(total=total, n=end.rounds)


def describe_progress(match: Match) -> str:
    played = len(match.rounds)
    when = _("After round {round}").format(round=played) if played else _("No rounds yet")
    return f"{when} · {describe_end(match)}"


class Place(NamedTuple):
    """One row, ready to draw. `filled` is the share of the way to the limit."""

    rank: int
    name: str
    colour: int
    total: str
    filled: float
    remark: str
    alert: bool
    left: bool

    def spoken(self) -> str:
        said = (
            f"{self.name}: {self.total}" if self.left else f"{self.rank}. {self.name}: {self.total}"
        )
        return f"{said}, {self.remark}" if self.remark else said


def places(match: Match) -> list[Place]:
    ranked, end = standings(match), outcome(match)
    open_ended = match.ending.play_on or match.ending.extra_rounds
    ends_at = None if open_ended else match.game.end.ends_at
    highest = max(total for seat, total, _rank in ranked if not seat.left)
    rows = []
    for seat, total, rank in ranked:
        remarks, alert = [], False
        if seat.left:
            remarks.append(_("Left the match"))
        elif end and seat in end.winners:
            remarks.append(_("Winner"))
        elif not end:
            if ends_at and total == highest and 2 * total >= ends_at:
                alert = True
                remarks.append(_("{points} from ending the match").format(points=ends_at - total))
            if seat == dealer(match):
                remarks.append(_("Deals next"))
        if seat.start:
            start = signed(shown_total(match.game, seat.start))
            remarks.append(_("Started on {total}").format(total=start))
        filled = min(1, max(0, total / max(ends_at or highest, 1)))
        shown = signed(shown_total(match.game, total))
        rows.append(
            Place(
                rank, seat.name, seat.colour, shown, filled, " · ".join(remarks), alert, seat.left
            )
        )
    return rows


@component
def Standings(match: Match, width: float) -> ft.Control:
    look = current_session().look
    roomy = len(match.seats) <= (8 if look.wide else 6) and look.height >= 740
    ranked = places(match)
    digits = max(2, *(len(place.total) for place in ranked))
    rows = [_Row(place, width - 26, 1.2 if roomy else 1, digits) for place in ranked]
    return card(*rows, padding=12, spacing=10 if roomy else 6)


def _bar(place: Place, height: float) -> ft.Control:
    """Quicker to build than a ProgressBar, which comes with an animation."""
    colours: list[ft.ColorValue] = [theme.player_colour(place.colour), theme.WELL]
    return ft.Container(
        height=height,
        border_radius=height,
        gradient=ft.LinearGradient(colors=colours, stops=[place.filled, place.filled]),
        clip_behavior=ft.ClipBehavior.NONE,
    )


@component
def _Row(place: Place, width: float, zoom: float, digits: int) -> ft.Control:
    """`zoom` enlarges the whole row."""
    large_text = current_session().look.large_text
    ink = theme.MUTED if place.left else theme.INK
    rank = text("–" if place.left else str(place.rank), 15 * zoom, color=theme.MUTED, cap=1.3)
    rank.width = scaled(22 * zoom, 1.3)
    total = figure(place.total, 28 * zoom, digits, ink, cap=1.4)
    room = width - rank.width - (total.width or 0) - (0 if large_text else 38 * zoom) - 16
    lines: list[ft.Control] = [
        text(place.name, 17 * zoom, bold=True, color=ink, fit=room, lines=2),
        _bar(place, 6 * zoom),
    ]
    if place.remark:
        colour = theme.ACCENT if place.alert else theme.MUTED
        lines.append(text(place.remark, 12 * zoom, bold=place.alert, color=colour))
    lead = [] if large_text else [badge(place.name, place.colour, 30 * zoom)]
    middle = ft.Column(lines, spacing=3 * zoom, expand=True)
    return spoken(place.spoken(), ft.Row([rank, *lead, middle, total], spacing=8))
