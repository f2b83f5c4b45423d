"""One match as a standings table."""

from scorekeeper.base.small_hours import night_on
from scorekeeper.history.roster import Roster
from scorekeeper.i18n import _, format_date, ngettext
from scorekeeper.match.chat import remarks
from scorekeeper.match.scale import COUNT_UP, Scale
from scorekeeper.match.summary import announce_result, match_lines, summarise
from scorekeeper.match.values import Match
from scorekeeper.ranking.table import Figure, FigureColumn, Ranked, Ranking


def colour_of(roster: Roster, player_id: str) -> int:
    player = roster.get(player_id)
    return player.colour if player else 0


def match_ranking(record: Match, roster: Roster, scale: Scale = COUNT_UP) -> Ranking:
    summary = summarise(record)
    # Some results are imported with totals that count down already.
    shown = (COUNT_UP if summary.counts_down else scale).shown
    about = [summary.date and format_date(night_on(summary.date)), summary.place]
    if not record.logged:
        seated = {seat.id: seat.colour for seat in record.seats if not seat.moved}
        colours = [seated[seat_id] for seat_id in match_lines(record) if seat_id in seated]
        rounds = len(record.rounds)
        about.append(ngettext("{n} round", "{n} rounds", rounds).format(n=rounds))
    else:
        colours = [colour_of(roster, team[0].player) for team in summary.teams]
    rows = tuple(
        Ranked(
            None if line.left or summary.lost else line.rank,
            line.name,
            {"total": Figure() if line.total is None else Figure.of(shown(line.total), 6)},
            line.player,
            colour,
        )
        for line, colour in zip(summary.sides, colours, strict=True)
    )
    highest_wins = summary.highest_wins != (scale.counts_down and not summary.counts_down)
    return Ranking(
        columns=(FigureColumn("total", _("Total"), _("Total"), lowest_first=not highest_wins),),
        title=summary.game_name,
        about=" · ".join(filter(None, about)),
        headline=announce_result(summary) if summary.finished else _("Not finished"),
        rows=rows,
        remarks=tuple(remarks(record, scale)),
    )
