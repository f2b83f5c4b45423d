"""A table and how it is laid out become matches or results."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import clean_name, name_key, tidy
from scorekeeper.exchange.dates import find_date, written_date
from scorekeeper.exchange.errors import naming
from scorekeeper.exchange.own_tables.details import (
    read_minutes,
    read_teams,
    shortened,
)
from scorekeeper.exchange.own_tables.rebuilding import WrittenMatch, WrittenRound, is_yes, rebuild
from scorekeeper.exchange.own_tables.setup import with_written_setup
from scorekeeper.exchange.table.boxes import SortedLines, read_numbers
from scorekeeper.exchange.table.cells import ABSENT, NO_ROUNDS, Kind, any_number, is_dash, kind_of
from scorekeeper.exchange.table.fields import field_values
from scorekeeper.exchange.table.games import Details, Games, winners_of
from scorekeeper.exchange.table.judge import Case, Way
from scorekeeper.exchange.table.layout import Blank, ColumnRole, Holds
from scorekeeper.exchange.table.lines import MarkedTable, MatchLines, TableLine
from scorekeeper.exchange.table.meaning import Meaning, Sums, judge_blanks, judge_meaning
from scorekeeper.exchange.table.splits import split
from scorekeeper.games.definition import Game
from scorekeeper.i18n import _, writes_day_first
from scorekeeper.match.logged import logged_match
from scorekeeper.match.outcome import running_totals
from scorekeeper.match.teams import check_people
from scorekeeper.match.values import Draft, Match, Member, Seat


def day_order(texts: Iterable[str], case: Case) -> bool | None:
    """The order of day and month: one date that can be read only one way settles the others."""
    dates = [date for text in dict.fromkeys(texts) if (date := written_date(text))]
    orders = {date.says_day_first for date in dates} - {None}
    unclear = next((date for date in dates if not date.read()), None)
    case.view.has_unclear_date = bool(unclear)
    if case.options.day_first is not None:
        return case.options.day_first
    if len(orders) == 1 or not unclear:
        return next(iter(orders), None)
    return case.judge(
        _("The date “{date}” is unclear: which is the month?").format(date=unclear.text),
        [Way(each, {"day_first": each}) for each in (writes_day_first(), not writes_day_first())],
    )


def read_records(
    table: MarkedTable, details: Details, titles: Sequence[str], games: Games, case: Case
) -> list[Match]:
    """None of them has an id yet."""
    played = _games_by_row(table, games, case)
    matches, are_finals = split(table, case)
    if are_finals:
        case.view.holds = Holds.FINALS
        if not played:
            games.check_results((line for each in matches for line in each.lines), case)
        found = [each for match in matches for each in _results(match, played, case)]
    else:
        found = list(_matches(table, matches, played, details, games, case))
    dates = _dates(table, [details.get("date", ""), *titles], case)
    return [replace(record, date=dates[row]) for row, record in found]


def _games_by_row(table: MarkedTable, games: Games, case: Case) -> list[Game]:
    """Empty while the game is only assumed."""
    if not (columns := table.having(ColumnRole.GAME)) or not columns[0].filled:
        return [games.with_usual_end(case.game)] * len(table.rows) if case.game else []
    names = table.filled_down(columns[0])

    def lines(name: str) -> Iterator[TableLine]:
        yield from table.lines([at for at, each in enumerate(names) if each == name]).lines

    found = {
        name: games.with_usual_end(games.of_row(name, map(winners_of, lines(name)), case))
        for name in dict.fromkeys(names)
    }
    case.game = found[names[0]]
    return [found[name] for name in names]


def _dates(table: MarkedTable, titles: Sequence[str], case: Case) -> list[str | None]:
    """The date of each row: its own, or else that of the whole table."""
    day_first = day_order([*titles, *table.dates], case)
    whole = next(filter(None, (find_date(text, day_first) for text in titles)), None)
    message = _("The date “{date}” is unclear and was left empty. Write it as year-month-day.")
    unread = (text for text in dict.fromkeys([titles[0], *table.dates]) if not written_date(text))
    case.remarks.warnings += (message.format(date=tidy(text)[:40]) for text in unread if text)
    own = [find_date(text, day_first) for text in table.dates] or [None] * len(table.rows)
    return [each or whole for each in own]


def _results(match: MatchLines, played: Sequence[Game], case: Case) -> Iterator[tuple[int, Match]]:
    for line in match.lines:
        case.view.marked = line.row
        if kind_of(line.label) in NO_ROUNDS:
            case.remarks.left_out.append(line.label)
        elif line.is_played:
            game = played[line.row]
            seats = [at for at, box in enumerate(line.boxes) if box.is_filled]
            has_totals = all(line.boxes[at].text for at in seats)
            has_fields = game.main.is_sheet and any(box.fields for box in line.boxes)
            if has_fields and not (has_totals and case.options.finals):
                boxes = line._replace(label="", boxes=[line.boxes[at] for at in seats])
                sheet = MatchLines([match.names[at] for at in seats], [boxes])
                sums = Sums(SortedLines(sheet, game, case, is_alone=True))
                yield line.row, _match(sums, Meaning(), None, {}, case, case.remarks.warnings)
            else:
                yield line.row, _result(match.names, line, game, case)
    case.view.marked = None


def _result(names: Sequence[str], line: TableLine, game: Game, case: Case) -> Match:
    """Whoever has no score did not play. A winner that the row names only settles a tie."""
    start, sign = case.options.count_down, -1 if game.highest_wins else 1
    scored = []
    for name, box in zip(names, line.boxes, strict=True):
        if (total := any_number(box.text)) is not None:
            scored.append((clean_name(name), start - total if start else total, box.won))
        elif not box.is_filled and case.options.blank == "zero":
            scored.append((clean_name(name), 0, box.won))
        elif box.is_filled and not is_dash(box.text) and box.text.lower() != ABSENT:
            message = _("The score “{score}” of {name} is no number.")
            raise ScorekeeperError(message.format(score=box.text[:40], name=name))
    check_people(len(scored))
    keys = [(sign * total, not won) for _name, total, won in scored]
    people: list[Member] = []
    for (name, total, won), key in zip(scored, keys, strict=True):
        rank = 1 + sum(other < key for other in keys)
        if won and rank > 1:
            message = _("{name} is written as the winner, but not by the scores in {game}.")
            case.remarks.warnings.append(message.format(name=name, game=game.name))
        # A second seat belongs to nobody, so that the person has played once.
        is_second = any(name_key(each.name) == name_key(name) for each in people)
        if is_second and case.options.repeats != "seat":
            raise ScorekeeperError(_("The name {name} appears twice.").format(name=name))
        people.append(Member(name, total=total, rank=rank, winner=rank == 1, anonymous=is_second))
    return logged_match(game, people)


def _matches(
    table: MarkedTable,
    matches: Sequence[MatchLines],
    played: Sequence[Game],
    details: Details,
    games: Games,
    case: Case,
) -> Iterator[tuple[int, Match]]:
    matches = [each for each in matches if each.names and each.lines]
    places = [_("Match {number}").format(number=n) for n in range(1, len(matches) + 1)]
    places = places if places[1:] else [""] * len(places)
    sums, usual = [], games.with_usual_end(case.likely_game)
    for place, each in zip(places, matches, strict=True):
        with naming(place):
            game = played[each.lines[0].row] if played else usual
            sums.append(Sums(SortedLines(each, game, case, is_alone=not place)))
    meaning = judge_meaning(table, sums, case)
    case.view.holds, case.view.count_down = meaning
    if not played:
        games.check_rounds(sums, meaning, case)
    case.view.blank = judge_blanks(sums, case)
    for place, match in zip(places, sums, strict=True):
        found: list[str] = []
        with naming(place):
            yield match.lines.row, _match(match, meaning, case.view.blank, details, case, found)
        case.remarks.warnings += (f"{place}: {each}" if place else each for each in found)


def _match(
    sums: Sums,
    meaning: Meaning,
    blank: Blank | None,
    details: Mapping[str, str],
    case: Case,
    warnings: list[str],
) -> Match:
    lines, written = sums.lines, WrittenMatch(_seats(sums.lines, meaning, details))
    steps = sums.points(meaning)
    for line, points in zip(lines.rounds, steps, strict=True):
        boxes, entered = [], {}
        for seat, (box, number) in enumerate(zip(line.boxes, points, strict=True)):
            is_step = meaning.holds is not Holds.POINTS and number is not None
            is_zero = blank == "zero" and not box.is_filled
            boxes.append(str(number) if is_step else "0" if is_zero else box.text)
            if box.fields:
                entered[seat] = field_values(sums.game, box.fields)
        written.rounds.append(WrittenRound(boxes, entered, is_open=not any(boxes)))
    # A first row that only says where the count begins is no round.
    begins = meaning.holds is Holds.COUNTDOWN and bool(steps) and not any(steps[0])
    del written.rounds[:begins]
    written.playoffs = list(map(read_numbers, lines.others.get(Kind.PLAYOFF, ())))
    checked: list[str] = []
    match = rebuild(written, sums.game, details, case.options.end, checked)
    for number, scores in enumerate(match.rounds, 1):
        if all(score.points is None for score in scores.values()):
            with naming(_("Round {round}").format(round=number)):
                raise ScorekeeperError(
                    _("Somebody has to play the round: everyone is sitting out.")
                )
    running = running_totals(match)
    warnings += lines.warnings + lines.wrong_totals(running[:begins] + running, meaning.start)
    warnings += checked
    return replace(
        with_written_setup(match, details, warnings),
        # As if its rounds had been entered, so that every release makes the same match of it.
        draft=Draft(len(match.rounds)),
        place=shortened(tidy(details.get("place", "")), warnings),
        note=shortened(details.get("note", ""), warnings),
        minutes=read_minutes(details),
    )


def _seats(lines: SortedLines, meaning: Meaning, details: Mapping[str, str]) -> list[Seat]:
    teams, catch_ups, seats = read_teams(details), lines.catch_ups(), []
    for at, heading in enumerate(lines.names):
        members = teams.get(name_key(heading), ())
        start = lines.starts.get(at, meaning.start)
        seat = Seat(
            at,
            tidy(heading) if members else clean_name(heading),
            start=meaning.start - start if meaning.start else start,
            left=any(is_yes(line.boxes[at].text) for line in lines.others.get(Kind.LEFT, ())),
            catch_ups=catch_ups.get(at, ()),
            members=members,
        )
        seats.append(seat)
    return seats
