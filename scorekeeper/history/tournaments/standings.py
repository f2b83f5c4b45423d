"""A room's standings table."""

from dataclasses import replace
from itertools import accumulate

from scorekeeper.history.roster import Roster
from scorekeeper.history.standings.rankings import colour_of
from scorekeeper.history.tournaments.board import count_players, leaders
from scorekeeper.i18n import _, format_date
from scorekeeper.ranking.ladder import LadderRules, total
from scorekeeper.ranking.report import ladder_columns
from scorekeeper.ranking.table import Figure, Number, Ranked, Ranking, StepName, StepPoints
from scorekeeper.ranking.wording import count_wins, describe_counting
from scorekeeper.tournaments.state import EntrantRow, RoomState


def _ranked(row: EntrantRow, roster: Roster) -> Ranked:
    remarks = [_("Finalist")] if row.final else []
    remarks += [_("Dropped out")] if row.entrant.out else []
    numbers: dict[str, Number] = {"points": row.points, "matches": len(row.gains), "wins": row.wins}
    so_far = accumulate(map(total, row.stages.values()))
    return Ranked(
        rank=row.rank,
        name=row.entrant.name,
        figures={key: Figure.of(number) for key, number in numbers.items()},
        player=row.entrant.player,
        colour=colour_of(roster, row.entrant.player),
        detail=" · ".join([*remarks, *([count_wins(row.wins)] if row.wins else [])]),
        remark=" · ".join(remarks),
        steps={
            at: StepPoints(total(gains), then, gains)
            for (at, gains), then in zip(row.stages.items(), so_far, strict=True)
        },
    )


def room_about(state: RoomState) -> str:
    room, seated = state.room, (player for table in state.tables for player in table.players)
    came = {*room.playing, *seated, *(row.entrant.player for row in state.standings if row.stages)}
    parts = format_date(room.day), room.game.name, *room.game.describe_rules()
    return " · ".join([*parts, count_players(len(came))])


def room_ranking(state: RoomState, roster: Roster) -> Ranking:
    """Of those who have a result."""
    room, rows = state.room, [row for row in state.standings if row.stages or row.final]
    decided = any(row.final for row in rows)
    stages = max((at + 1 for row in rows for at in row.stages), default=0)
    return Ranking(
        columns=ladder_columns("points", "wins", "matches"),
        rows=tuple(_ranked(row, roster) for row in rows),
        title=room.title,
        about=room_about(state),
        headline=leaders(state) if rows else "",
        unit=_("Final, then place points") if decided else _("Place points"),
        remarks=(_("The final orders those who played it, and gives no points."),) * decided,
        counting=describe_counting(LadderRules(points=room.plan.points if room.plan else ())),
        steps=tuple(StepName(room.stage_name(at, short=True)) for at in range(stages)),
    )


def for_podium(state: RoomState, ranking: Ranking) -> Ranking:
    """Without the finalists' points, which would seem to contradict their order."""
    finalists = sum(bool(row.final) for row in state.standings)
    blank = {each.key: Figure() for each in ranking.columns}
    bare = (row._replace(figures=blank) for row in ranking.rows[:finalists])
    return replace(ranking, rows=(*bare, *ranking.rows[finalists:]))
