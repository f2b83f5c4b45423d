"""A score table as a match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.catalog import find_game
from scorekeeper.formats.dates import find_date
from scorekeeper.formats.errors import LooksLikeRunningTotals
from scorekeeper.formats.ids import derived_id
from scorekeeper.formats.table.boxes import (
    Boxes,
    in_round,
    read_catch_ups,
    read_numbers,
    read_round,
    sort_lines,
    wrong_totals,
)
from scorekeeper.formats.table.cells import Kind, is_dash, unescape_score
from scorekeeper.formats.table.details import (
    read_end,
    read_ending,
    read_game,
    read_id,
    read_minutes,
    read_teams,
    split_details,
)
from scorekeeper.formats.table.grid import Grid
from scorekeeper.formats.table.layout import Layout, counts_up, find_layout, no_table
from scorekeeper.history.documents import MAX_NOTE
from scorekeeper.i18n import _
from scorekeeper.rules.checks import check_round, match_warnings
from scorekeeper.rules.ending import settle
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import MAX_ROUNDS, MIN_PLAYERS, EndRule, Game
from scorekeeper.rules.match import Match, Member, Round, Score, Seat
from scorekeeper.rules.names import clean_name, name_key, tidy
from scorekeeper.rules.scoring import append_round
from scorekeeper.rules.seating import MAX_SEATS, check_table_size, default_end
from scorekeeper.rules.standings import running_totals

_SURELY_ROUND_NUMBERS = 5


@dataclass(frozen=True)
class TableOptions:
    """How to read a score table.

    What is None comes from the table itself, or else is Take 5 under its usual end rule.
    """

    game: Game | None = None
    end: EndRule | None = None
    running_totals: bool | None = None


class Table(NamedTuple):
    match: Match
    warnings: list[str]


def read_table(grid: Grid, games: Sequence[Game], options: TableOptions) -> Table:
    details, rest = split_details(grid)
    exported_id, rest = read_id(details), [list(map(tidy, row)) for row in rest]
    # In our own header, '7 is a player's name.
    as_written = 1 if exported_id else 0
    rest[as_written:] = (list(map(unescape_score, row)) for row in rest[as_written:])
    layout = find_layout(rest)
    boxes = sort_lines(layout.lines)
    if not (exported_id or any(any(map(str.isdigit, "".join(r.boxes))) for r in boxes.rounds)):
        raise no_table()
    if len(boxes.rounds) > MAX_ROUNDS:
        raise ScorekeeperError(_("A match holds at most {most} rounds.").format(most=MAX_ROUNDS))
    game = options.game or read_game(details, games) or find_game()
    seats = _seats(layout.names, boxes, game, read_teams(details))
    end = options.end or read_end(details) or default_end(game, len(seats))
    match = Match(
        game=replace(game, end=end),
        seats=seats,
        date=find_date(details.get("date", "")) or find_date(" ".join(layout.titles)),
        place=tidy(details.get("place", ""))[:MAX_NOTE],
        note=details.get("note", "")[:MAX_NOTE],
        minutes=read_minutes(details),
    )
    are_totals = options.running_totals
    match = _play(match, boxes, False if exported_id and are_totals is None else are_totals)
    playoffs = tuple(map(read_numbers, boxes.others.get(Kind.PLAYOFF, ())))
    match = settle(replace(match, ending=replace(read_ending(details), playoffs=playoffs)))
    warnings = [
        *boxes.warnings,
        *(_("“{name}” is not counted as a player.").format(name=name) for name in layout.dropped),
        *_unread_date(details, match),
        *_doubtful_first_column(layout),
        *_doubtful_sum_column(match),
        *wrong_totals(boxes, layout.names, running_totals(match)),
        *match_warnings(match),
    ]
    return Table(replace(match, id=exported_id or _content_id(match)), warnings)


def _content_id(match: Match) -> str:
    """The same for every way of saving one table."""
    players = sorted(
        (
            name_key(seat.name),
            seat.start,
            [scores[seat.id].points if seat.id in scores else None for scores in match.rounds],
        )
        for seat in match.seats
    )
    # Only where there are any, so that every other table keeps the id that it always had.
    catch_ups = sorted(
        (name_key(seat.name), each.after, each.points)
        for seat in match.seats
        for each in seat.catch_ups
    )
    return derived_id("table", match.game.id, players, *catch_ups)


def _seats(
    names: Sequence[str], boxes: Boxes, game: Game, teams: Mapping[str, tuple[Member, ...]]
) -> tuple[Seat, ...]:
    starts: dict[int, int] = {}
    for line in boxes.others.get(Kind.START, ()):
        starts |= read_numbers(line)
    left = {
        seat
        for line in boxes.others.get(Kind.LEFT, ())
        for seat, box in enumerate(line.boxes)
        if box.lower() not in ("", "no", "0", "false") and not is_dash(box)
    }
    check_table_size(game, len(names) - len(left))
    if len(names) > MAX_SEATS:
        raise ScorekeeperError(_("A match holds at most {most} seats.").format(most=MAX_SEATS))
    seats: dict[str, Seat] = {}
    catch_ups = read_catch_ups(boxes)
    for at, heading in enumerate(names):
        members = teams.get(name_key(heading), ())
        name = tidy(heading) if members else clean_name(heading)
        if name_key(name) in seats:
            raise ScorekeeperError(_("The name {name} appears twice.").format(name=name))
        seats[name_key(name)] = Seat(
            at,
            name,
            start=starts.get(at, 0),
            left=at in left,
            catch_ups=catch_ups.get(at, ()),
            members=members,
        )
    return tuple(seats.values())


def _play(match: Match, boxes: Boxes, are_totals: bool | None) -> Match:
    names, rounds = [seat.name for seat in match.seats], []
    for number, line in enumerate(boxes.rounds, 1):
        try:
            rounds.append(read_round(line, names, match.game))
        except ScorekeeperError as error:
            raise ScorekeeperError(in_round(number, error)) from error
    if are_totals is not False and _count_down(match, rounds):
        raise ScorekeeperError(
            _("The table counts down from 66. Write each round's bull heads in it instead.")
        )
    if are_totals is None and _look_like_totals(match, rounds):
        raise LooksLikeRunningTotals(
            _(
                "The boxes look like running totals. Say what they hold with "
                "--running-totals or --per-round."
            )
        )
    for number, scores in enumerate(_steps(match, rounds) if are_totals else rounds, 1):
        try:
            playing = sum(score.points is not None for score in scores.values())
            check_table_size(match.game, max(playing, MIN_PLAYERS))
            match = append_round(match, scores)
        except ScorekeeperError as error:
            raise ScorekeeperError(in_round(number, error)) from error
    return match


def _steps(match: Match, totals: Sequence[Round]) -> list[Round]:
    """The rounds that lead to these running totals."""
    so_far = {seat.id: seat.start for seat in match.seats}
    rounds: list[Round] = []
    for played, row in enumerate(totals):
        for each in match.seats:
            so_far[each.id] += each.caught_up(played)
        reached = {seat: score.points for seat, score in row.items() if score.points is not None}
        rounds.append({**row, **{seat: Score(reached[seat] - so_far[seat]) for seat in reached}})
        so_far |= reached
    return rounds


def _look_like_totals(match: Match, rows: Sequence[Round]) -> bool:
    def within(scores: Round, lowest: int) -> bool:
        return all(lowest <= (each.points or 0) <= match.game.max_score for each in scores.values())

    def possible(scores: Round) -> bool:
        return within(scores, 0) and not any(d.impossible for d in check_round(match, scores))

    return (
        len(rows) >= 2
        and all(map(possible, _steps(match, rows)))
        and any(check_round(match, row) or not within(row, match.game.min_score) for row in rows)
    )


def _unread_date(details: Mapping[str, str], match: Match) -> list[str]:
    """A spreadsheet saves our date in its region's form, which may not say which is the month."""
    if match.date or "date" not in details:
        return []
    message = _("The date “{date}” is unclear and was left empty. Write it as year-month-day.")
    return [message.format(date=details["date"][:40])]


def _doubtful_first_column(layout: Layout) -> list[str]:
    """Round numbers under a heading that we do not know would pass for a player."""
    first = [line.boxes[0] for line in layout.lines]
    if len(first) < 3 or first[0] != "1" or any(line.label for line in layout.lines):
        return []
    if not counts_up(first):
        return []
    message = _("“{name}” counts 1, 2, 3 like round numbers. If it is no player, head it “Round”.")
    if len(first) >= _SURELY_ROUND_NUMBERS:
        raise ScorekeeperError(message.format(name=layout.names[0]))
    return [message.format(name=layout.names[0])]


def _count_down(match: Match, rows: Sequence[Round]) -> bool:
    """Everyone starts on 66 and nobody ever rises, as on Board Game Arena."""
    columns = [[row[seat.id].points or 0 for row in rows if seat.id in row] for seat in match.seats]
    falling = all(
        column[:1] == [66] and column == sorted(column, reverse=True) for column in columns
    )
    return match.game.cards and len(rows) >= 2 and falling


def _doubtful_sum_column(match: Match) -> list[str]:
    """Each round's sum, under a heading that we do not know, would pass for a player."""
    last = match.seats[-1]
    sums = [sum(score.points or 0 for score in scores.values()) for scores in match.rounds]
    own = [(scores.get(last.id) or Score(0)).points or 0 for scores in match.rounds]
    if len(match.seats) < 3 or len(sums) < 2 or not all(own) or sums != [2 * each for each in own]:
        return []
    message = _("“{name}” is the sum of each round. If it is no player, head it “Total”.")
    return [message.format(name=last.name)]
