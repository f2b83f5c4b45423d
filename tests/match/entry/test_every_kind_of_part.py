"""Seeded entries, corrections and undo from two screens, over every kind of part.

Each number is typed only once in a run, so wherever it turns up says where it has landed.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from scorekeeper import ScorekeeperError, new_match
from scorekeeper.match.ending import begin_closing
from scorekeeper.match.entry import events
from scorekeeper.match.entry.cells import SCORE, Cell
from scorekeeper.match.entry.targets import Correction, open_target
from tests.match.entry.screens import Screen, at_rest, on_a_loop
from tests.match.entry.test_random_events import SlowStore


def boxes(*ids, **more):
    return [{"id": each, "name": each, **more} for each in ids]


PARTS = {
    "plain rounds": {},
    "bids": {"fields": [*boxes("bid", step=1), *boxes("made")], "score": "bid - made"},
    "members": {"team_size": 2, "max_players": 2, "fields": boxes("a", "b", each_member=True)},
    "turns": {"kind": "turns"},
    "tally": {"kind": "tally"},
    "sheet": {"kind": "sheet", "fields": boxes(*"abcdefgh")},
    "sheet in turns": {"kind": "sheet", "in_turns": True, "fields": boxes(*"abcdefgh")},
    "tally and sheet": {"parts": [{"kind": "tally"}, {"kind": "sheet", "fields": boxes(*"abcd")}]},
}


def values_in(match):
    """(number, seat, field) for all that the match holds, also under a final score or aside."""
    rounds, draft = list(match.rounds), match.draft
    while draft:
        rounds.append(draft.scores)
        draft = draft.following
    found = []
    for scores in rounds:
        for seat, box in scores.items():
            found += [(value, seat, field) for field, value in box.fields or box.aside]
            if box.fields is None and box.points is not None:
                found.append((box.points, seat, SCORE))
    return found


class Evening:
    def __init__(self, kind, seed):
        self.random = Random(f"{kind} {seed}")
        self.store = SlowStore(self.random)
        game = {"id": "g", "name": "G", "highest_wins": True, "end": {}, **PARTS[kind]}
        names = [["Ann", "Cy"], ["Bo", "Di"]] if "team_size" in game else ["Ann", "Bo", "Cy"]
        self.id = self.store.read.start(new_match(names, game)).id
        self.numbers = iter(range(100, 1000))
        self.meant_for, self.ever_stored, self.happened = {}, set(), Counter()
        # What may leave the match: it was typed over, or somebody took it back.
        self.replaced, self.undoing, self.held = set(), False, set()
        self.lost = []
        # What was half typed when its round was taken back. It returns with the round, in its cell.
        self.begun = set()
        write = self.store.write

        async def watched(change):
            def noted(store):
                try:
                    return change(store)
                finally:
                    self._stored()

            return await write(noted)

        self.store.write = watched

    @property
    def match(self):
        return self.store.read.load(self.id)

    def _stored(self):
        values = values_in(self.match)
        self.lost += [each for each, times in Counter(values).items() if times > 1]
        if not self.undoing:
            self.lost += [each for each in self.held - {*values} if each[0] not in self.replaced]
        self.held = set(values)
        self.ever_stored |= self.held

    async def _pause(self):
        for _turn in range(self.random.randrange(8)):
            await asyncio.sleep(0)

    def _target(self, match):
        seat = self.random.choice(match.present).id
        choices = [open_target(match)] * 4 + [open_target(match, seat)]
        if match.rounds:
            number = self.random.randint(1, len(match.rounds))
            corrected = self.random.choice(list(match.rounds[number - 1]))
            choices.append(Correction.of(match, number, corrected))
        return self.random.choice([each for each in choices if each])

    async def _aim(self, pad):
        """Mostly the selected cell; now and then another, or the final score over the boxes."""
        entry = pad.entry
        seat = self.random.choice(entry.seat_ids(pad.match))
        if entry.part.fields and (entry.picking or self.random.random() < 0.25):
            field = self.random.choice([*(each.id for each in entry.part.fields), SCORE])
            await pad.send(events.SelectCell(seat, field))
        elif entry.picking:
            await pad.send(events.Select(seat))

    async def _enter_one(self, screen):
        pad, number, told = screen.pad, next(self.numbers), len(screen.told)
        await self._aim(pad)
        while pad.entry.inputs.get(pad.entry.cell) and not pad.entry.closed:
            await pad.send(events.Key("Backspace"))
        if pad.entry.closed or pad.entry.picking:
            return
        cell, seen = pad.entry.cell, pad.entry.seen.get(pad.entry.selected)
        self.meant_for[number] = cell
        if seen:
            old = seen.points if cell.field == SCORE and seen.fields is None else None
            self.replaced.add(dict(seen.fields or ()).get(cell.field, old))
        for digit in str(number):
            await pad.send(events.Key(digit))
            await self._pause()
            if len(screen.told) > told:
                self.happened["told while typing"] += 1
                self.begun |= {(number // 100, *cell), (number // 10, *cell)}
                return
        assert pad.entry.inputs[cell] == str(number)
        await asyncio.gather(
            *(pad.send(events.Next()) for _tap in range(self.random.choice([1, 2])))
        )
        if pad.entry.inputs.get(cell) and not pad.entry.closed:
            await pad.send(events.Save(anyway=True))
        stored = (number, *cell) in self.ever_stored
        assert stored or len(screen.told) > told, f"{number} was dropped without a word"
        self.happened["stored" if stored else "told when saving"] += 1

    async def type_scores(self):
        screen = Screen(self.store, self.id).open(open_target(self.match))
        for _score in range(30):
            await self._pause()
            if screen.pad.entry.closed or self.random.random() < 0.1:
                screen.pad.abandon()
                screen.open(self._target(screen.followed.match))
            await self._enter_one(screen)

    def _taking_back(self, step):
        def take(store):
            self.undoing = True
            try:
                step(self.id)
                self.happened["undone or redone"] += 1
            finally:
                self._stored()
                self.undoing = False

        return take

    async def interfere(self):
        store = self.store.read
        for number in range(10):
            for _pause in range(14):
                await self._pause()
            with suppress(ScorekeeperError):
                if number == 6:
                    await self.store.write(lambda _store: store.change(self.id, begin_closing))
                step = self.random.choice([store.undo, store.undo, store.redo])
                await self.store.write(self._taking_back(step))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", PARTS)
@on_a_loop
async def test_no_value_is_lost_doubled_or_misplaced_unannounced(kind, seed):
    evening = Evening(kind, seed)
    await asyncio.gather(evening.type_scores(), evening.type_scores(), evening.interfere())
    await at_rest(evening.store)
    assert evening.lost == []
    for number, seat, field in evening.ever_stored - evening.begun:
        assert evening.meant_for.get(number) == Cell(seat, field)
    assert evening.happened["stored"] > 15 and evening.happened["undone or redone"]
