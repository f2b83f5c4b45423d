"""One player: their year, then their form, their figures, their rivals and their matches."""

from collections import Counter
from functools import partial

import flet as ft

from scorekeeper.app.kit import theme
from scorekeeper.app.kit.buttons import button, icon_button
from scorekeeper.app.kit.layout import (
    GUTTER,
    READING_WIDTH,
    TWO_COLUMNS_WIDTH,
    badge,
    card,
    column,
    content_width,
    screen,
    section,
    two_columns,
    waiting,
)
from scorekeeper.app.kit.text import note, scaled, spoken, text
from scorekeeper.app.parts.bars import split_bar, upright_bars
from scorekeeper.app.parts.charts import Series, line_chart
from scorekeeper.app.parts.match_card import match_row
from scorekeeper.app.screens.history.page import list_of, matches_screen
from scorekeeper.app.screens.players import open_player
from scorekeeper.app.screens.statistics.counting import Counted, use_counted
from scorekeeper.app.screens.statistics.figures import mark_tile, tile, tiles
from scorekeeper.app.screens.statistics.year import PlayerYear
from scorekeeper.app.shell.components import component, keyed
from scorekeeper.app.shell.session import Session
from scorekeeper.app.shell.stored import use_store
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.history.player_documents import Player
from scorekeeper.history.search import Search, find
from scorekeeper.i18n import _, ngettext
from scorekeeper.ranking.leaderboard import share
from scorekeeper.ranking.stats.figures import (
    A_FEW,
    A_HANDFUL,
    Duel,
    PlayerFigures,
    RatedMatch,
    Statistics,
)
from scorekeeper.ranking.table import Figure

_FORM, _DISC, _PLACES, _RIVALS, _MORE_RIVALS, _LATEST = 10, 34, 10, 4, 30, 3


def _player(session: Session, player_id: str) -> Player:
    if player := session.store.read.roster().get(player_id):
        return player
    raise ScorekeeperError(_("That player is no longer known."))


@component
def PlayerMatches(session: Session, player_id: str) -> ft.Control:
    use_store(session)
    player = _player(session, player_id)
    return matches_screen(session, list_of(session, Search(player=player_id)), player.name)


@component
def PlayerPage(session: Session, player_id: str) -> ft.Control:
    counted, wide = use_counted(session), session.look.wide
    player = _player(session, player_id)
    widest = TWO_COLUMNS_WIDTH if wide else READING_WIDTH
    width = (content_width(widest) - GUTTER) / 2 if wide else content_width()
    first = counted.period.since[:4]
    year = keyed(first, PlayerYear)(session, player, first, width)
    results = [counted.filters, *_results(session, player, counted, width)]
    latest = _latest(session, player, counted, width)
    body = [two_columns([year, *latest], results, width)] if wide else [year, *results, *latest]
    change = _("Change {name}").format(name=player.name)
    edit = icon_button(ft.Icons.EDIT_OUTLINED, change, partial(open_player, session, player))
    return screen(player.name, body, actions=[edit], widest=widest)


def _results(
    session: Session, player: Player, counted: Counted, width: float
) -> list[ft.Control | None]:
    """How they do against others. Each part waits until it has the matches to mean something."""
    if not counted.games:
        return []
    if (found := counted.statistics) is None:
        return [waiting()]
    if (own := found.player(player.id)) is None:
        return [note(_("No match against others fits this choice."), 16)]
    colour = theme.player_colour(player.colour)
    parts = [_form(player, own, width) if own.matches > 1 else None, _numbers(found, own, width)]
    if len(own.settled_ratings) >= A_FEW:
        parts += [section(_("Rating, match by match")), _rating(own, colour)]
    if sum(step.place is not None for step in own.steps) > A_HANDFUL:
        parts += [section(_("Places")), _places(own, colour, width)]
    met = found.head_to_head.get(own.id, ())
    if duels := tuple(each for each in met if each.ahead + each.behind + each.level > 1):
        parts += [section(_("Head to head")), _Rivals(duels, colour)]
    return parts


def _form(player: Player, own: PlayerFigures, width: float) -> ft.Control:
    """The places in the last few matches, the latest at the right."""
    size = scaled(_DISC, 1.3)
    steps = own.steps[-min(_FORM, int((width - 28) / (size + 4))) :]
    wins = sum(step.won for step in steps)

    def disc(step: RatedMatch) -> ft.Control:
        ink = theme.ON_ACCENT if step.won else theme.INK
        mark: ft.Control = (
            ft.Icon(ft.Icons.EMOJI_EVENTS, size=size * 0.56, color=ink)
            if step.won
            else text(str(step.place or "–"), 15, bold=True, color=ink, cap=1.3)
        )
        fill = theme.ACCENT if step.won else theme.CARD
        centre = ft.Alignment.CENTER
        return ft.Container(
            mark, width=size, height=size, bgcolor=fill, border_radius=size, alignment=centre
        )

    lately = _("Won {wins} of the last {matches}").format(wins=wins, matches=len(steps))
    if own.current_streak > 1:
        lately = _("{wins} wins in a row").format(wins=own.current_streak)
    words = [
        text(_("Form"), 13, color=theme.ON_TINT),
        text(lately, 20, bold=True, color=theme.ON_TINT, cap=1.3),
    ]
    top = ft.Row([badge(player.name, player.colour, 52), column(words, 1, expand=1)], spacing=14)
    panel = ft.Container(
        column([top, ft.Row(list(map(disc, steps)), spacing=4)], 14),
        padding=16,
        bgcolor=theme.TINT,
        border_radius=18,
    )
    places = ", ".join(str(step.place or (1 if step.won else "–")) for step in steps)
    return spoken(f"{lately}. " + _("Latest places: {places}").format(places=places), panel)


def _numbers(found: Statistics, own: PlayerFigures, width: float) -> ft.Control | None:
    played = ngettext("{n} match", "{n} matches", own.matches).format(n=own.matches)
    if own.matches > A_HANDFUL:
        played += f" · {share(own.wins, own.matches).text}"
    shown: list[ft.Control | None] = [tile(_("Wins"), str(own.wins), played)]
    if own.settled_rating:
        highest = max(rating for _at, rating in own.settled_ratings)
        peak = _("At best {best}").format(best=highest) if highest > own.rating else ""
        shown.append(tile(_("Rating"), str(own.rating), peak))
    if found.game and own.points:
        title = _("{points} per turn") if found.in_turns else _("{points} per round")
        average = Figure.of(own.points_per_round, 1).text
        shown.append(tile(title.format(points=_(found.game.points)), average))
    if own.longest_streak > 1:
        shown.append(tile(_("Most wins in a row"), str(own.longest_streak)))
    if own.matches >= A_FEW:
        shown.append(mark_tile(_("Best match"), own.best_match, named=False))
        shown.append(mark_tile(_("Worst round"), own.worst_round, named=False))
    return tiles(shown, width)


def _rating(own: PlayerFigures, colour: ft.ColorValue) -> ft.Control:
    ratings = [rating for _at, rating in own.settled_ratings]
    story = _("Rating from {first} to {last}, at best {best}").format(
        first=ratings[0], last=own.rating, best=max(ratings)
    )
    return line_chart([Series(story, colour, own.settled_ratings)], story, 180)


def _places(own: PlayerFigures, colour: ft.ColorValue, width: float) -> ft.Control:
    """A column for each place. The last one holds all further places too."""
    counts = Counter(min(step.place, _PLACES) for step in own.steps if step.place)
    places = range(1, max(3, *counts) + 1)
    beyond = any((step.place or 0) > _PLACES for step in own.steps)
    names = [f"{place}{'+' if beyond and place == _PLACES else '.'}" for place in places]
    bars = upright_bars([(names[at - 1], counts[at]) for at in places], colour, width - 30)
    said = [
        f"{_('Place {place}').format(place=place)}: {counts[place]}" for place in sorted(counts)
    ]
    average = f"{_('Average place')}: {Figure.of(own.average_place, 1).text}"
    return spoken(", ".join([*said, average]), card(bars, text(average, 13, color=theme.MUTED)))


@component
def _Rivals(duels: tuple[Duel, ...], colour: ft.ColorValue) -> ft.Control:
    most, set_most = ft.use_state(_RIVALS)
    shown = duels[:most] if len(duels) > most + 1 else duels
    more = button(_("Show more"), partial(set_most, most + _MORE_RIVALS), kind="quiet")
    rows = ft.Container(column([_duel(duel, colour) for duel in shown], 14), padding=10)
    return card(rows, more if len(shown) < len(duels) else None, padding=4, spacing=0)


def _duel(duel: Duel, colour: ft.ColorValue) -> ft.Control:
    words = _("{ahead} ahead, {behind} behind, {level} level")
    detail = (words if duel.level else _("{ahead} ahead, {behind} behind")).format(**duel._asdict())
    shares = ((duel.ahead, colour), (duel.level, theme.EDGE), (duel.behind, theme.WELL))
    return split_bar(duel.name, detail, shares)


def _latest(session: Session, player: Player, counted: Counted, width: float) -> list[ft.Control]:
    """Those of the game and the period that are chosen above."""
    game = counted.game if len(counted.games) > 1 else ""
    own = find(session.store.read.summaries(), Search("", player.id, game, counted.period))

    def show_all() -> None:
        browsing = list_of(session, Search(player=player.id)).browsing
        browsing.narrow(game=game, period=counted.period)
        session.nav.go(f"/stats/{player.id}/matches")

    # Matches that were never finished would push out the results.
    shown = ([each for each in own if each.finished] or own)[:_LATEST]
    rows = [match_row(each, width, dated=True, player=player.id) for each in shown]
    more = button(_("All matches"), show_all, kind="quiet")
    return [section(_("Last matches")), card(*rows, more, padding=4, spacing=0)] if rows else []
