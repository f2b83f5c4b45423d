"""Reads our own list of all matches, which has a row per player and match."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from scorekeeper.base.names import clean_name, name_key, tidy
from scorekeeper.base.progress import counted
from scorekeeper.exchange.errors import naming
from scorekeeper.exchange.own_tables.facts import with_facts
from scorekeeper.exchange.own_tables.games import ExportedGames, read_definition
from scorekeeper.exchange.own_tables.rebuilding import (
    WrittenMatch,
    WrittenRound,
    is_yes,
    number_in,
    rebuild,
)
from scorekeeper.exchange.own_tables.words import not_understood, refuse_newer
from scorekeeper.exchange.table.cells import ABSENT, any_number, unescape, whole_number
from scorekeeper.exchange.table.grid import LIST_HEADING, Grid, Sheet
from scorekeeper.exchange.table.judge import Case
from scorekeeper.exchange.table.layout import Remarks, TableOptions, View
from scorekeeper.exchange.table.records import day_order
from scorekeeper.exchange.text import parse_json
from scorekeeper.games.definition import Game
from scorekeeper.history.documents import ID_PATTERN
from scorekeeper.i18n import _, format_date, join_names
from scorekeeper.match.logged import logged_match
from scorekeeper.match.outcome import outcome
from scorekeeper.match.teams import check_people, new_seat, people_of, with_people
from scorekeeper.match.values import CatchUp, Logged, Match, Member, Seat

Entry = Mapping[str, str]
"""A row, by heading."""

_OF_THE_MATCH = (
    *("Game", "Wins", "BGG id", "End rule", "Ending", "House rules", "Format"),
    *("Date", "Place", "Note", "Variant", "Expansions"),
)


def find_list(sheet: Sheet) -> int | None:
    """The row that heads the list, if the sheet holds one."""
    wanted = {*LIST_HEADING, "Total", "State", "Wins"}
    return next((at for at, row in enumerate(sheet.grid[:30]) if wanted.issubset(row)), None)


def read_list(
    grid: Grid, known: Sequence[Game], options: TableOptions, remarks: Remarks
) -> tuple[list[Match], dict[str, Game]]:
    """The plays, and by id the games that they have and we lack."""
    header, *rows = grid
    plays: dict[str, list[list[str]]] = {}
    match, game, player = map(header.index, ("Match", "Game", "Player"))
    for row in counted(rows):
        # One with neither a game nor a player was added by hand, like a row of sums.
        plays.setdefault(row[match] if row[game] or row[player] else "", []).append(row)
    if plays.pop("", None):
        remarks.warnings.append(_("Rows without a match are left out."))
    day_first = day_order((row[header.index("Date")] for row in rows), Case(options, View("", "")))
    definitions = _definitions(header, rows)
    lacking = _lacking(definitions, known)
    games, records = ExportedGames([*known, *lacking.values()], None), []
    for key, play in counted(plays.items()):
        entries = [dict(zip(header, row, strict=True)) for row in play]
        first, key, found = entries[0], tidy(unescape(key)), list[str]()
        details = {each.lower(): unescape(first.get(each, "")) for each in _OF_THE_MATCH}
        refuse_newer(details)
        if (name := first.get("Definition", "").partition(" ")[0]) in definitions:
            details["definition"] = definitions[name]
        elif name:
            found.append(_("The row with its game's definition is missing, so the name decides."))
        with naming(key[:40]):
            check_people(len(entries))
            if details["end rule"]:
                record = _match(entries, games.played(details), details, found)
            else:
                record = _result(entries, games.named(details))
        record = replace(
            with_facts(record, details, day_first, found),
            id=key if ID_PATTERN.fullmatch(key) else "",
            minutes=_number(first, "Minutes"),
            ignored=first["State"] == "ignored",
        )
        names = join_names([seat.name for seat in record.seats])[:60]
        called = ", ".join(filter(None, (record.date and format_date(record.date), names)))
        remarks.warnings += (f"{called}: {each}" for each in found)
        records.append(record)
    return records, lacking | games.created


def _definitions(header: list[str], rows: Grid) -> dict[str, str]:
    """By their short name. Each stands once, after that name, wherever its row was sorted to."""
    cells = (row[header.index("Definition")] for row in rows if "Definition" in header)
    return {name: text for name, _space, text in (c.partition(" ") for c in cells) if text}


def _lacking(definitions: Mapping[str, str], known: Sequence[Game]) -> dict[str, Game]:
    ids, names = {game.id for game in known}, {name_key(game.name) for game in known}
    games = map(read_definition, definitions.values())
    return {g.id: g for g in games if g.id not in ids and name_key(g.name) not in names}


def _number(entry: Entry, heading: str) -> int:
    return max(0, whole_number(entry.get(heading, "")) or 0)


def _name(entry: Entry, heading: str = "Player") -> str:
    return tidy(unescape(entry.get(heading, "")))


def _match(
    entries: Sequence[Entry], game: Game, details: Mapping[str, str], warnings: list[str]
) -> Match:
    sides: dict[str, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: _number(entry, "Seat")):
        sides.setdefault(_name(entry, "Team") or _name(entry), []).append(entry)
    firsts = [side[0] for side in sides.values()]
    # By their numbers, wherever the columns have been moved to.
    headings = sorted((h for h in firsts[0] if h[:6] == "Round "), key=lambda h: (len(h), h))
    boxes = [[each[heading] for each in firsts] for heading in headings]
    boxes = list(filter(any, boxes)) + _entries(firsts)
    closing = _in_turn(firsts, "Final scoring")
    entered = [_by_number(each.get("Entered", ""), dict) for each in firsts]
    rounds = [
        WrittenRound(row, {at: each[number] for at, each in enumerate(entered) if number in each})
        for number, row in enumerate(boxes + closing, 1)
    ]
    seats: list[Seat] = []
    for at, side in enumerate(sides.values()):
        seats.append(_seat(side, seats, [row[at] for row in boxes]))
    written = WrittenMatch(
        seats,
        rounds[: len(boxes)],
        rounds[len(boxes) :],
        [
            {at: number_in(box) for at, box in enumerate(row) if box}
            for row in _in_turn(firsts, "Play-offs")
        ],
        [each["Total"] for each in firsts] if firsts[0]["State"] == "finished" else (),
        next((at for at, each in enumerate(firsts) if is_yes(each.get("First", ""))), None),
    )
    roles = tuple(_name(each, "Role") for side in sides.values() for each in side)
    match = rebuild(written, game, details, None, warnings)
    if any(roles):
        people = zip(people_of(match), roles, strict=True)
        match = with_people(match, [replace(each, role=role) for each, role in people])
    if firsts[0]["State"] == "finished" and match.rounds and not outcome(match):
        return replace(match, ending=replace(match.ending, called=True))
    return match


def _seat(side: Sequence[Entry], seated: Sequence[Seat], boxes: Sequence[str]) -> Seat:
    first, catch_ups = side[0], []
    if points := number_in(first.get("Catch-up", "")):
        # The list has only their sum, which goes to the last time that the player came back.
        away = [*(box == ABSENT for box in boxes), False]
        back = [number for number, (was, now) in enumerate(pairwise(away), 1) if was and not now]
        catch_ups.append(CatchUp(max(back, default=0), points))
    seat = new_seat(len(seated), [_name(each) for each in side], seated)
    start, left = number_in(first.get("Start", "")), is_yes(first.get("Left", ""))
    unusual = start or left or catch_ups
    return replace(seat, start=start, left=left, catch_ups=tuple(catch_ups)) if unusual else seat


def _in_turn(seats: Sequence[Entry], heading: str) -> Grid:
    """A row for each of the numbers in cells such as "4 then 2"."""
    cells = [each.get(heading, "").split(" then ") for each in seats]
    rows = (["".join(each[at : at + 1]) for each in cells] for at in range(max(map(len, cells))))
    return list(filter(any, rows))


def _entries(seats: Sequence[Entry]) -> Grid:
    """A row for each entry of a tally."""
    own = [_by_number(each.get("Entries", ""), int | str) for each in seats]
    return [[str(each.get(number, "")) for each in own] for number in sorted(set().union(*own))]


def _by_number(text: str, kind: Any) -> dict[int, Any]:
    """A cell's JSON object, whose keys are the numbers of rounds."""
    data = parse_json(unescape(text)) if text else {}
    if not isinstance(data, dict) or not all(
        key.isdecimal() and len(key) < 9 and isinstance(value, kind) for key, value in data.items()
    ):
        raise not_understood(text)
    return {int(key): value for key, value in data.items()}


def _result(entries: Sequence[Entry], game: Game) -> Match:
    named = [entry for entry in entries if name_key(_name(entry))]
    names = [name_key(_name(entry)) for entry in named]
    teams = list(dict.fromkeys(["", *(_name(entry, "Team") for entry in entries)]))
    people = [
        Member(
            name=clean_name(_name(entry)),
            total=any_number(entry["Total"]),
            winner=bool(entry.get("Winner")),
            rank=_number(entry, "Rank") or None,
            role=_name(entry, "Role"),
            # Only those who belong to nobody can share a name.
            anonymous=names.count(name) > 1,
        )
        for name, entry in zip(names, named, strict=True)
    ]
    logged = Logged(
        highest_wins=entries[0]["Wins"] == "highest",
        finished=entries[0]["State"] != "unfinished",
        teams=tuple(teams.index(_name(entry, "Team")) for entry in named),
    )
    return logged_match(game, people, logged)
