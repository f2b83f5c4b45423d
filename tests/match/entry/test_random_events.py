"""Seeded events from three screens at once, with undo, redo and removals in between.

Each number is typed only once in a run, so wherever it turns up says where it has landed.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.live.writer import AsyncStore
from scorekeeper.history.storage.memory import MemoryFolder
from scorekeeper.history.store import Store
from scorekeeper.match.entry import events
from scorekeeper.match.entry.cells import Cell
from scorekeeper.match.entry.state import kept_inputs, score_of
from scorekeeper.match.entry.targets import Correction, OwnScore, WholeRound
from scorekeeper.match.seating import come_back, leave
from tests.match.entry.screens import Screen, at_rest, on_a_loop
from tests.matches import match_from


class SlowStore(AsyncStore):
    """Writes keep their order, and take a seeded number of turns of the loop."""

    def __init__(self, random):
        super().__init__(Store(MemoryFolder(lambda: None)))
        self._random, self._turn = random, asyncio.Lock()

    async def write(self, change):
        async with self._turn:
            for _turn in range(self._random.randrange(6)):
                await asyncio.sleep(0)
            return change(self.read)


def stored_boxes(match):
    """(points, round, seat) for every score in the match, where rounds count from 0."""
    rounds, draft = list(match.rounds), match.draft
    while draft:
        rounds.append(draft.scores)
        draft = draft.following
    return {(s.points, at, seat) for at, scores in enumerate(rounds) for seat, s in scores.items()}


class Evening:
    def __init__(self, seed):
        self.random = Random(seed)
        self.store = SlowStore(self.random)
        self.id = self.store.read.start(match_from("Ann Bob Cy", "uno", EndRule())).id
        self.numbers = iter(range(100, 1000))
        self.meant_for, self.ever_stored = {}, set()
        self.happened = defaultdict(int)
        self.store.read.subscribe(self._stored)

    def _stored(self, _match_id):
        self.ever_stored |= stored_boxes(self.store.read.load(self.id))

    def _target(self, match):
        seat = self.random.choice(match.present).id
        choices = [WholeRound(match.draft.serial)] * 3 + [OwnScore(match.draft.serial, seat)]
        if match.rounds:
            choices.append(Correction.of(match, self.random.randint(1, len(match.rounds)), seat))
        return self.random.choice(choices)

    async def _pause(self):
        for _turn in range(self.random.randrange(8)):
            await asyncio.sleep(0)

    async def _enter_one(self, screen):
        """Type a number into the selected box, digit by digit, and go on."""
        pad, number, told = screen.pad, next(self.numbers), len(screen.told)
        target, seat = pad.entry.target, pad.entry.selected
        at = target.number - 1 if isinstance(target, Correction) else target.serial
        # Only a correction is taken up from a screen that is still there, and only for its box.
        shared = [n for n, box in self.meant_for.items() if box == (at, seat)]
        own = screen.typed + (shared if isinstance(target, Correction) else [])
        while left_over := pad.entry.inputs.get(pad.entry.cell):
            assert any(str(each).startswith(left_over) for each in own)
            await pad.send(events.Key("Backspace"))
        screen.typed.append(number)
        self.meant_for[number] = at, seat
        for digit in str(number):
            await pad.send(events.Key(digit))
            await self._pause()
            if len(screen.told) > told:
                self.happened["told while typing"] += 1
                return
        assert score_of(pad.entry.inputs[Cell(seat)], pad.match.game).points == number
        onward = self.random.choice([events.Next(), events.Next(), events.Save(anyway=True)])
        await asyncio.gather(*(pad.send(onward) for _tap in range(self.random.choice([1, 1, 2]))))
        stored = (number, at, seat) in self.ever_stored
        assert stored or len(screen.told) > told, f"{number} was dropped without a word"
        self.happened["stored" if stored else "told when saving"] += 1

    async def type_scores(self):
        screen = Screen(self.store, self.id).open()
        screen.typed = []
        for _score in range(25):
            await self._pause()
            if screen.pad.entry.closed:
                screen.open(self._target(screen.followed.match))
            await self._enter_one(screen)

    async def interfere(self):
        host = Screen(self.store, self.id).followed
        for _step in range(12):
            for _pause in range(8):
                await self._pause()
            seat = self.random.choice(host.match.seats)
            move = partial(host.change, partial(come_back if seat.left else leave, seat_id=seat.id))
            with suppress(ScorekeeperError):
                await self.random.choice([host.undo, host.undo, host.redo, move])()


@pytest.mark.parametrize("seed", range(25))
@on_a_loop
async def test_no_score_lands_elsewhere_and_none_is_dropped_unannounced(seed):
    evening = Evening(seed)
    await asyncio.gather(*(evening.type_scores() for _screen in range(3)), evening.interfere())
    await at_rest(evening.store)
    for points, at, seat in evening.ever_stored:
        assert evening.meant_for.get(points) == (at, seat)
    match = evening.store.read.load(evening.id)
    for (seat, _field), typed in kept_inputs(match.draft, match.open_part).items():
        assert any(
            str(n).startswith(typed) and s == seat for n, (_, s) in evening.meant_for.items()
        )
    assert evening.happened["stored"] > 10 and len(evening.happened) == 3
