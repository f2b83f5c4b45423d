"""Files for tests, made the way other programs write them."""

import io
import json
import zipfile
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest
from click import ClickException
from pypdf import PdfReader

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.cli.tables import first_match, flags_for, read_table
from scorekeeper.exchange.importing import apply_import, plan_import
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.exchange.reading import read_contents
from scorekeeper.exchange.table.layout import TableOptions
from scorekeeper.exchange.table.readings import Undecided
from scorekeeper.games.catalog import bundled_games
from tests.matches import NAMES, ROUNDS

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the outside samples are absent")

TOTALS = [53, 55, 74, 61, 37]
ROWS = [["Round", *NAMES], *([number, *row] for number, row in enumerate(ROUNDS, 1))]


def csv_text(rows=ROWS, delimiter=",", end="\n"):
    return "".join(delimiter.join(map(str, row)) + end for row in rows)


def xlsx(*sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    change(book)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def ods(rows):
    """The least that an OpenDocument spreadsheet holds."""
    cells = (
        "".join(f"<t:table-cell><x:p>{cell}</x:p></t:table-cell>" for cell in row) for row in rows
    )
    table = "".join(f"<t:table-row>{row}</t:table-row>" for row in cells)
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as package:
        package.writestr(
            "content.xml",
            f'<document-content xmlns="{urn}:office:1.0" xmlns:t="{urn}:table:1.0" '
            f'xmlns:x="{urn}:text:1.0"><body><spreadsheet><t:table t:name="Night">{table}'
            "</t:table></spreadsheet></body></document-content>",
        )
    return output.getvalue()


def bgstats(*plays, names=("Ann", "Bob", "Cy"), games=None):
    """A play is its scores, with a star on each winner, or a dict with more fields."""
    written = []
    for number, play in enumerate(plays, 1):
        fields = dict(play) if isinstance(play, dict) else {"scores": play}
        seats = [
            {
                "playerRefId": seat,
                "score": score.rstrip("*"),
                "winner": "*" in score[-1:],
                "rank": 0,
            }
            for seat, score in enumerate(fields.pop("scores"), 1)
        ]
        written.append(
            {
                "uuid": f"AB000000-0000-4000-8000-{number:012}",
                "gameRefId": 1,
                "locationRefId": 1,
                "playDate": "2025-03-01 20:15:00",
                "playerScores": seats,
            }
            | fields
        )
    log = {
        "games": games or [{"id": 1, "name": "6 nimmt!", "bggId": 432, "highestWins": True}],
        "players": [
            {"id": at, "name": name, "isAnonymous": name == "Guest"}
            for at, name in enumerate(names, 1)
        ],
        "locations": [{"id": 1, "name": "Club"}],
        "plays": written,
    }
    return json.dumps(log).encode()


def large_log(plays, games):
    """A BG Stats log of games that we lack, with teams, co-operative and solo plays."""
    names = [f"Player {number}" for number in range(1, 5)]
    listed = [
        {"id": at, "name": f"Game {at}", "bggId": 900_000 + at, "cooperative": at % 5 == 2}
        for at in range(games)
    ]
    kinds = (["31*", "17", "9", "22"], ["13.5*", "12"], ["*", "*", "*"], ["44"], ["", "*", ""])
    written = [
        {
            "scores": kinds[at % 5],
            "gameRefId": at % games,
            "playDate": f"{date(2020, 1, 1) + timedelta(at)} 20:00:00",
            "durationMin": at % 90,
        }
        for at in range(plays)
    ]
    log = json.loads(bgstats(*written, names=names, games=listed))
    for play in log["plays"][::10]:
        play["usesTeams"] = True
        for at, seat in enumerate(play["playerScores"]):
            seat |= {"team": str(at % 2), "score": ("31", "17")[at % 2], "winner": at % 2 == 0}
    return json.dumps(log).encode()


def bgg(*scores, play='id="7" date="2025-03-01"', item='name="6 nimmt!" objectid="432"'):
    players = "".join(
        f'<player name="{name}" score="{score.rstrip("*")}" win="{int("*" in score)}"/>'
        for name, score in zip(("Léa", "Bob", "Cy"), scores, strict=False)
    )
    return f"<plays><play {play}><item {item}/><players>{players}</players></play></plays>".encode()


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


class Scored(NamedTuple):
    match: object
    warnings: list


def read(content, **options):
    """The match and the warnings of a score table, as the command `score` has them."""
    reader = partial(read_contents, "night", as_bytes(content), bundled_games())
    try:
        contents = read_table(reader, TableOptions(**options), {}, may_guess=True)
        return Scored(*first_match("night", contents))
    except ClickException as error:
        raise ScorekeeperError(error.message) from None


def read_all(content, **options):
    return read_contents("night", as_bytes(content), bundled_games(), TableOptions(**options))


def readings(content, **options):
    """The books of a table that is asked about, by the flags that give them."""
    with pytest.raises(Undecided) as asked:
        read_all(content, **options)
    return {" ".join(flags_for(book.options, {})): book for book, _way in asked.value.readings}


def load(store, content, choices=None, **options):
    """Import a file, and return its plan."""
    plan = plan_import(store, "night", as_bytes(content), TableOptions(**options))
    list(apply_import(store, plan, choices or Choices()))
    return plan


def boxes(match):
    """Each player's points by name: None for sitting out, "absent" for not being there."""
    return {
        seat.name: [each[seat.id].points if seat.id in each else "absent" for each in match.rounds]
        for seat in match.seats
    }


def pdf_pages(pdf):
    """The text of each page."""
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf), strict=True).pages]
