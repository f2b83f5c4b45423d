"""Matches as rows for a spreadsheet, and those rows as CSV or xlsx."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from scorekeeper.base.progress import counted
from scorekeeper.exchange.ids import derived_id
from scorekeeper.exchange.own_tables import words
from scorekeeper.exchange.own_tables.details import ID_PREFIX, describe_end, describe_ending
from scorekeeper.exchange.own_tables.games import write_definition
from scorekeeper.exchange.own_tables.setup import roles_cell, setup_cells
from scorekeeper.exchange.table.cells import ABSENT, SAT_OUT, escape
from scorekeeper.exchange.table.grid import LIST_HEADING
from scorekeeper.exchange.table.workbook import CellValue, Text, write_workbook
from scorekeeper.games.parts import TALLY, TURNS
from scorekeeper.i18n import language
from scorekeeper.match.outcome import play_off_of, standings, totals
from scorekeeper.match.summary import Line, summarise
from scorekeeper.match.values import Match, Seat

Row = list[CellValue]
Rows = Iterable[Sequence[CellValue]]

_LIST_COLUMNS = (
    *LIST_HEADING,
    *("Rank", "Total", "Winner", "Start", "Left", "Play-offs"),
    *("State", "Wins", "End rule", "Ending", "Place", "Note"),
    *("Team", "Minutes", "BGG id", "Format", "Seat"),
)
# Each of these is in the list only if a match needs it.
_RARE_COLUMNS = (
    *("Variant", "Expansions", "Role"),
    *("First", "House rules", words.CLOSING, "Entries", "Entered", "Definition"),
)
_MOST_BOXES = 4_000_000


def _box(match: Match, number: int, seat: Seat) -> CellValue:
    """Empty beside another's entry in a tally, and for a turn that is still to come."""
    if score := match.rounds[number - 1].get(seat.id):
        return SAT_OUT if score.points is None else score.points
    kind, is_last = match.part(number).kind, number == _before_closing(match)
    return None if kind == TALLY or (kind == TURNS and is_last and not seat.left) else ABSENT


def _before_closing(match: Match) -> int:
    return len(match.rounds) if match.closing is None else match.closing


def _yes(flag: bool) -> CellValue:
    return "yes" if flag else None


def _went_first(match: Match, seat: Seat) -> bool:
    return match.game.main.has_turns and match.deal is not None and match.deal.seat == seat.id


def _entered(match: Match, number: int, seat: Seat) -> dict[str, int | str]:
    """A box's fields. A flag that is set is 1, and a choice is its word."""
    score = match.rounds[number - 1].get(seat.id)
    values = score.entered if score else {}
    return {f.id: f.given(values[f.id]) for f in match.part(number).fields if f.id in values}


def _ending(match: Match) -> str:
    begun = words.CLOSING_BEGUN if match.closing == len(match.rounds) else ""
    return " + ".join(filter(None, [describe_ending(match.ending), begun]))


def _catch_up_rows(seats: Sequence[Seat], after: int) -> list[Row]:
    points: Row = [seat.caught_up(after) or None for seat in seats]
    return [[f"Catch-up after round {after}", *points]] if any(points) else []


def _entered_rows(match: Match, number: int, label: str) -> Iterator[Row]:
    part, boxes = match.part(number), [_entered(match, number, seat) for seat in match.seats]
    for field in part.fields:
        if any(field.id in each for each in boxes):
            values = (each.get(field.id) for each in boxes)
            cells = (Text(value) if isinstance(value, str) else value for value in values)
            yield [Text(words.entered_label(label, part, field)), *cells]


def _details(match: Match) -> dict[str, str]:
    game = match.game
    teams = [[each.name for each in seat.members] for seat in match.seats if seat.members]
    return {
        "Game": game.name,
        "Wins": "highest" if game.highest_wins else "lowest",
        "End rule": describe_end(game.end),
        "House rules": words.write_rules(game),
        "Ending": _ending(match),
        "Date": (match.date or "").replace("T", " "),
        "Place": match.place,
        "Note": match.note,
        **setup_cells(match),
        "Roles": roles_cell(match),
        "Length": f"{match.minutes} minutes" if match.minutes else "",
        "Teams": json.dumps(teams, ensure_ascii=False) if teams else "",
        "BGG id": f"bgg:{game.bgg_id}" if game.bgg_id else "",
        "Definition": write_definition(game),
        "Format": words.MARK,
        "Id": ID_PREFIX + match.id,
    }


def match_rows(match: Match) -> Rows:
    """A table that our reader takes back: names, rounds, totals, and then the details."""
    seats, final, played = match.seats, totals(match), _before_closing(match)
    corner = "Entry" if match.game.main.kind == TALLY else "Round"
    rows: list[Row] = [[corner, *(Text(seat.name) for seat in seats)]]
    fields: list[Row] = []
    if any(seat.start for seat in seats):
        rows.append(["Start", *(seat.start or None for seat in seats)])
    rows += _catch_up_rows(seats, 0)
    for number in range(1, len(match.rounds) + 1):
        label = number if number <= played else words.closing_label(number - played)
        rows.append([label, *(_box(match, number, seat) for seat in seats)])
        rows += _catch_up_rows(seats, number)
        fields += _entered_rows(match, number, str(label))
    rows.append(["Total", *(final[seat.id] for seat in seats)])
    for at, playoff in enumerate(match.ending.playoffs):
        label = ": ".join(filter(None, [f"Play-off {at + 1}", play_off_of(match, at).name]))
        rows.append([label, *(playoff.get(seat.id) for seat in seats)])
    if any(seat.left for seat in seats):
        rows.append(["Left", *(_yes(seat.left) for seat in seats)])
    if any(_went_first(match, seat) for seat in seats):
        rows.append(["First", *(_yes(_went_first(match, seat)) for seat in seats)])
    ranks = {standing.seat.id: standing.rank for standing in standings(match)}
    rows += [["Rank", *(ranks[seat.id] for seat in seats)], []]
    if fields:
        rows += [*fields, []]
    # A date is left for the spreadsheet to read as one.
    details: list[Row] = [
        [label, value if label == "Date" else Text(value)]
        for label, value in _details(match).items()
        if value
    ]
    return [*rows, *words.in_short_cells(details, [1])]


def list_rows(records: Iterable[Match]) -> Iterator[Sequence[CellValue]]:
    """A row per player and match, to sort, filter and pivot."""
    written: set[str] = set()
    lines = [line for record in records for line in _list_lines(record, written)]
    # One long match must not make every row of a long list as wide.
    room = _MOST_BOXES // max(len(lines), 1)
    for _row, cells, boxes in lines:
        if later := {n: box for n, box in enumerate(boxes[room:], room + 1) if box is not None}:
            cells["Entries"] = _by_number(later)
        del boxes[room:]
    used = {heading for _row, cells, _boxes in lines for heading in cells}
    rare = [heading for heading in _RARE_COLUMNS if heading in used]
    last = ["Catch-up"] if "Catch-up" in used else []
    most = max((len(boxes) for _row, _cells, boxes in lines), default=0)
    yield [*_LIST_COLUMNS, *rare, *(f"Round {number}" for number in range(1, most + 1)), *last]
    rows = (
        [*row, *map(cells.get, rare), *boxes, *[None] * (most - len(boxes)), *map(cells.get, last)]
        for row, cells, boxes in counted(lines)
    )
    first = len(_LIST_COLUMNS)
    yield from words.in_short_cells(rows, range(first, first + len(rare)))


def _list_lines(
    record: Match, written: set[str]
) -> Iterator[tuple[Row, dict[str, CellValue], Row]]:
    """For each person: the columns that every list has, the rarer ones, and the rounds."""
    summary, scored = summarise(record), not record.logged
    seats = [each.seat for each in standings(record) for _p in each.seat.people] if scored else []
    date = record.date and record.date.replace("T", " ")
    which: Row = [Text(record.id), date, Text(record.game.name)]
    about: Row = [
        "ignored" if summary.ignored else "finished" if summary.finished else "unfinished",
        "highest" if summary.highest_wins else "lowest",
        describe_end(record.game.end) if scored else None,
        _ending(record) if scored else None,
        Text(record.place),
        Text(record.note),
    ]
    facts: Row = [record.minutes or None, record.game.bgg_id or None, words.MARK]
    definition = write_definition(record.game) if scored else ""
    short_name = definition and f"rules-{derived_id(definition, digits=8)}"
    of_the_play, rules = _filled(setup_cells(record)), words.write_rules(record.game)
    # A play without players still gets its row.
    for at, line in enumerate(summary.lines or [Line("", "", None, None, False)]):
        row = [*which, Text(line.name), line.rank, line.total, _yes(line.winner)]
        row += [line.start or None, _yes(line.left)]
        more = [*about, Text(summary.team_of(line) or "") if line.team else None, *facts]
        setup = of_the_play | _filled({"Role": line.role})
        if not scored:
            yield [*row, None, *more, None], setup, []
            continue
        seat = seats[at]
        playoffs = [str(each[seat.id]) for each in record.ending.playoffs if seat.id in each]
        cells, boxes = _seat_cells(record, seat)
        # A definition stands in full on the first row that needs it.
        in_full = "" if short_name in written else definition
        cells |= _filled({"House rules": rules, "Definition": f"{short_name} {in_full}".strip()})
        cells["Catch-up"] = line.catch_up
        written.add(short_name)
        row += [" then ".join(playoffs), *more, record.seats.index(seat) + 1]
        filled = {key: each for key, each in cells.items() if each or key == words.CLOSING}
        yield row, setup | filled, boxes


def _filled(texts: Mapping[str, str]) -> dict[str, CellValue]:
    return {heading: Text(text) for heading, text in texts.items() if text}


def _seat_cells(match: Match, seat: Seat) -> tuple[dict[str, CellValue], Row]:
    """A tally's entries share one cell, or they would make every row of the list as long."""
    numbers, played = range(1, len(match.rounds) + 1), _before_closing(match)
    boxes = [_box(match, number, seat) for number in numbers]
    with_fields = () if match.game.is_plain else (n for n in numbers if match.part(n).fields)
    entered = {n: each for n in with_fields if (each := _entered(match, n, seat))}
    cells: dict[str, CellValue] = {
        "First": _yes(_went_first(match, seat)),
        "Entered": _by_number(entered),
    }
    if closing := boxes[played:]:
        cells[words.CLOSING] = " then ".join(map(str, closing)) if closing[1:] else closing[0]
    if match.game.main.kind != TALLY:
        return cells, boxes[:played]
    entries = {number: box for number, box in enumerate(boxes[:played], 1) if box is not None}
    return cells | {"Entries": _by_number(entries)}, []


def _by_number(values: Mapping[int, object]) -> CellValue:
    return Text(json.dumps(values, ensure_ascii=False)) if values else None


def to_csv(rows: Rows) -> bytes:
    """With a BOM, which is how Excel knows UTF-8. A "sep=" line would make it forget that."""
    content, width = io.BytesIO(), 0
    output = io.TextIOWrapper(content, "utf-8-sig", "replace", newline="")
    escaped = lru_cache(1024)(escape)
    # Our other languages have a decimal comma, and there Excel splits a file at semicolons.
    writer = csv.writer(output, delimiter="," if language() == "en" else ";")
    for row in rows:
        width = width or len(row)
        cells = [escaped(value) if isinstance(value, Text) else value for value in row]
        writer.writerow(cells + [None] * (width - len(cells)))
    output.flush()
    return content.getvalue()


def match_to_xlsx(match: Match) -> bytes:
    widths = [max(10, len(seat.name) + 3) for seat in match.seats]
    labels = 34 if not match.game.is_plain else 24 if any(s.catch_ups for s in match.seats) else 12
    return write_workbook("Scores", match_rows(match), [labels, *widths])


def list_to_xlsx(rows: Rows) -> bytes:
    return write_workbook("Matches", rows, [15, 20, 18, 20, *[9] * 6, 12, 14, 22, 18, 18, 30, 24])
