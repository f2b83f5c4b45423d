"""One player's figures, charts and head-to-head."""

from collections import Counter
from functools import partial

import flet as ft

from scorekeeper.history.stats.figures import Duel, PlayerFigures, Statistics
from scorekeeper.i18n import _
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import button, icon_button
from scorekeeper.ui.kit.layout import card, column, screen, section
from scorekeeper.ui.kit.text import paragraph, spoken, text
from scorekeeper.ui.parts.charts import Series, line_chart
from scorekeeper.ui.screens.history import show_matches_of
from scorekeeper.ui.screens.players import open_player
from scorekeeper.ui.screens.statistics.figures import decimal, mark_tile, tile, tiles
from scorekeeper.ui.shell.session import Session

_MOST_DUELS = 20


def player_page(
    session: Session, statistics: Statistics, player_id: str, filters: ft.Control
) -> ft.Control:
    player = session.store.read.roster().get(player_id)
    own = statistics.player(player.id if player else player_id)
    edit = (
        [
            icon_button(
                ft.Icons.EDIT_OUTLINED,
                _("Change {name}").format(name=player.name),
                partial(open_player, session, player),
            )
        ]
        if player
        else []
    )
    if own is None:
        empty = paragraph(_("No finished match in this period."))
        return screen(player.name if player else _("Player"), [filters, empty], actions=edit)
    colour = theme.player_colour(player.colour if player else 0)
    duels = statistics.head_to_head.get(own.id, ())[:_MOST_DUELS]
    ratings = [(number, step.rating) for number, step in enumerate(own.steps, 1)]
    story = _("Rating from {first} to {last}, at best {best}").format(
        first=ratings[0][1], last=own.rating, best=max(rating for _number, rating in ratings)
    )
    body = [
        filters,
        _numbers(
            own,
            next(
                (g.points for g in session.store.read.games() if g.id == statistics.game), "Points"
            ),
        ),
        section(_("Rating, match by match")),
        line_chart([Series(story, colour, ratings)], story, 180),
        section(_("Places")),
        _places(own, colour),
        *([section(_("Head to head")), card(*map(_duel, duels))] if duels else []),
        button(_("History"), partial(show_matches_of, session, own.id), icon=ft.Icons.HISTORY),
    ]
    return screen(own.name, body, actions=edit)


def _numbers(own: PlayerFigures, points: str) -> ft.Control:
    return tiles(
        [
            tile(_("Rating"), own.rating),
            tile(_("Wins"), f"{own.wins} / {own.matches}"),
            tile(_("Average place"), decimal(own.average_place)),
            tile(_("{points} per round").format(points=_(points)), decimal(own.points_per_round)),
            mark_tile(_("Best match"), own.best_match, named=False),
            mark_tile(_("Worst round"), own.worst_round, named=False),
            tile(_("Rounds with 0"), f"{own.zero_rounds} / {own.rounds}") if own.rounds else None,
            tile(
                _("Most wins in a row"),
                own.longest_streak,
                _("Now: {wins}").format(wins=own.current_streak),
            ),
        ]
    )


def _bar(title: str, detail: str, share: float, colour: ft.ColorValue) -> ft.Control:
    words = ft.Row(
        [text(title, 15, bold=True), text(detail, 14, color=theme.MUTED)], wrap=True, run_spacing=0
    )
    bar = ft.ProgressBar(share, color=colour, bgcolor=theme.WELL, bar_height=8, border_radius=8)
    return spoken(f"{title}: {detail}", column([words, bar], 4))


def _places(own: PlayerFigures, colour: ft.ColorValue) -> ft.Control:
    counts = Counter(step.place for step in own.steps)
    rows = [
        _bar(
            _("Place {place}").format(place=place or "?"),
            f"{counts[place]} / {own.matches}",
            counts[place] / own.matches,
            colour,
        )
        for place in sorted(counts, key=lambda place: (place is None, place))
    ]
    return card(*rows)


def _duel(duel: Duel) -> ft.Control:
    detail = _("{ahead} ahead, {behind} behind, {level} level").format(**duel._asdict())
    met = duel.ahead + duel.behind + duel.level
    return _bar(duel.name, detail, (duel.ahead + duel.level / 2) / max(met, 1), theme.ACCENT)
