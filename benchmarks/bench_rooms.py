"""Mixing beside its least cost, `seating` beside `games`, and ten tables saving beside one."""

import asyncio
import json
import re
import shutil
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

from benchmarks.bench_cli import running
from benchmarks.harness import check, compare, interleave, report
from scorekeeper.guests.several_tables import name_number
from scorekeeper.history.store import open_store
from scorekeeper.tournaments.mixing import mix
from tests.deals import deal, scratch_folder
from tests.remote import Remote, cookie_from
from tests.serving import Server
from tests.tournaments.evening import Evening, mixing_cost, people

SEEDS, ROUNDS, AT_A_TABLE = 50, 5, 10
# Players, tables, how far above the least cost it may be, and that cost by the number of stages.
MIXES = (
    (16, 4, 1, {2: 0, 3: 0, 4: 0, 5: 0}),
    (25, 5, 1, {3: 0, 6: 0}),
    (14, 3, 1.2, {2: 5, 3: 15, 4: 30, 5: 50}),
    (20, 4, 1.2, {2: 4, 3: 12, 4: 24, 5: 40}),
)


def measure_mixing() -> None:
    for players, tables, allowed, least in MIXES:
        worst = {
            stages: max(mixing_cost(mix(people(players), tables, stages, n)) for n in range(SEEDS))
            for stages in least
        }
        figure = ", ".join(f"{n} stages {worst[n]} (least {least[n]})" for n in least)
        met = all(worst[stages] <= allowed * least[stages] for stages in least)
        check(f"mixing {players} at {tables} tables, the worst of {SEEDS} seeds", figure, met)


def measure_seating() -> None:
    program = shutil.which("scorekeeper", path=Path(sys.executable).parent) or "scorekeeper"
    for tables in ("10", "20"):
        compare(
            f"seating 100 players at {tables} tables over 5 stages",
            running(program, "seating", *people(100), "--tables", tables, "--stages", "5"),
            running(program, "games", "--data-dir", str(scratch_folder())),
            against="scorekeeper games",
            goal=10,
            repeats=5,
        )


class Phone:
    """A guest on an event loop, since a hundred threads would measure mostly each other.

    `closed` is when its event stream last brought a new round.
    """

    def __init__(self, site: str, cookie: str) -> None:
        self._address, self.ticket, self.closed = urlsplit(site), "", 0.0
        self._headers = f"Host: {self._address.netloc}\r\nOrigin: {site}\r\nCookie: {cookie}\r\n"
        self.view: dict[str, Any] = {}
        self._news = asyncio.Event()

    async def _ask(self, line: str, body: str = "") -> tuple[Any, Any]:
        reader, writer = await asyncio.open_connection(self._address.hostname, self._address.port)
        head = f"{line} HTTP/1.0\r\n{self._headers}Content-Length: {len(body)}\r\n\r\n"
        writer.write((head + body).encode())
        await reader.readuntil(b"\r\n\r\n")
        return reader, writer

    async def listen(self) -> None:
        reader, writer = await self._ask("GET /events?page=/")
        with closing(writer):
            async for line in reader:
                if line.startswith(b"data: {"):
                    before, self.view = self.round, json.loads(line[6:])
                    self.closed = self.closed if self.round == before else perf_counter()
                    self._news.set()

    @property
    def round(self) -> int:
        return (self.view.get("turn") or {}).get("number", 0)

    async def reaches(self, number: int) -> None:
        while self.round < number:
            self._news.clear()
            await asyncio.wait_for(self._news.wait(), 60)

    async def send(self, name: str, message: dict[str, Any]) -> None:
        body = json.dumps(message | {"ticket": self.ticket})
        reader, writer = await self._ask(f"POST /do/{name}?page=/", body)
        with closing(writer):
            answer = json.loads(await reader.read())
        first, self.ticket = not self.ticket, answer["ticket"]
        if first:
            await self.send(name, message)

    async def save(self, points: int, after: float) -> float:
        """Returns when it began."""
        await asyncio.sleep(after)
        began, seat = perf_counter(), self.view["seat"]
        inputs = {seat: {"keys": str(points)}}
        await self.send(
            "save", {"turn": self.view["turn"], "selected": str(seat), "inputs": inputs}
        )
        return began


class Hall:
    """A host that shares so many full tables and shows their page, with a phone for each player."""

    def __init__(self, stack: ExitStack, loop: asyncio.Runner, tables: int) -> None:
        store, self._loop = open_store(scratch_folder() / "data"), loop
        self.night = Evening(store, tables * AT_A_TABLE, tables, rounds=100).start()
        server = stack.enter_context(Server(store.folder.path, "--share-host", "127.0.0.1"))
        host = stack.enter_context(closing(Remote(f"{server.url}/room/{self.night.id}")))
        host.tap("Share the room")
        host.sees("/join/")
        link = re.search(r"http://\S+", host.text)[0]
        host.tap("Back")
        host.sees("Playing round 1")
        self.sent: list[dict[str, int]] = []
        self.seating = self.night.seating
        names = (name for table in self.seating for name in table)
        self.phones = {name: Phone(link.split("/join/")[0], cookie_from(link)) for name in names}
        loop.run(self._sit_down())

    async def _sit_down(self) -> None:
        for name, phone in self.phones.items():
            seat = name_number(self.night.player(name))
            await phone.send("sit", {"match": self.night.id, "seat": seat})
        self._listening = [asyncio.create_task(phone.listen()) for phone in self.phones.values()]
        await asyncio.gather(*(phone.reaches(1) for phone in self.phones.values()))

    def slowest_update(self, within: float) -> float:
        """Everyone saves `within` so many seconds. From a table's last save to its last screen."""
        return self._loop.run(self._play_round(within))

    async def _play_round(self, within: float) -> float:
        random, number = Random(len(self.sent)), len(self.sent) + 2
        dealt = (zip(table, deal(AT_A_TABLE, random), strict=True) for table in self.seating)
        self.sent.append(scores := {name: points for table in dealt for name, points in table})
        saves = (self.phones[name].save(scores[name], random.uniform(0, within)) for name in scores)
        began = dict(zip(scores, await asyncio.gather(*saves), strict=True))
        await asyncio.gather(*(phone.reaches(number) for phone in self.phones.values()))
        # The host's own screen catches up off the clock of the other hall.
        await asyncio.sleep(0.3)
        return max(
            max(self.phones[name].closed for name in table) - max(began[name] for name in table)
            for table in self.seating
        )

    def misplaced(self) -> int:
        matches = [self.night.match(table) for table in range(len(self.seating))]
        stored = {
            (number, seat.name, scores[seat.id].points)
            for match in matches
            for number, scores in enumerate(match.rounds)
            for seat in match.seats
        }
        sent = {(at, *score) for at, scores in enumerate(self.sent) for score in scores.items()}
        return len(stored ^ sent)


def measure_saving() -> None:
    with ExitStack() as stack, asyncio.Runner() as loop:
        one, ten = Hall(stack, loop, 1), Hall(stack, loop, 10)
        for name, within, goal in (("at once", 0, 3), ("within two seconds", 2, None)):
            slow, base = interleave(
                lambda within=within: ten.slowest_update(within),
                lambda within=within: one.slowest_update(within),
                repeats=ROUNDS,
                warm_up=0 if within else 1,
            )
            name = f"the slowest update when 100 guests at 10 tables save {name}"
            report(name, slow, base, against="one table", goal=goal)
        wrong, scores = ten.misplaced(), sum(map(len, ten.sent))
        check("scores lost or misplaced", f"{wrong} of {scores}, goal none", wrong == 0)


def run() -> None:
    measure_mixing()
    measure_seating()
    measure_saving()
