"""Screens without a screen: keypads on a real store, driven by short scripts of taps."""

import asyncio
from functools import wraps

from scorekeeper.history.live.keypad import Keypad
from scorekeeper.history.live.match import FollowedMatch
from scorekeeper.match.entry import events
from scorekeeper.match.entry.boxes import boxes, status
from scorekeeper.match.entry.targets import WholeRound
from scorekeeper.match.scale import COUNT_UP

_KEYS = {">": events.Next(), "<": events.Key("Backspace"), "!": events.Save(anyway=True)}


def on_a_loop(test):
    @wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def taps(script):
    """ "12>" types 12 and taps Next. "<" is Backspace, and "!" is Save anyway."""
    return [_KEYS.get(key) or events.Key(key) for key in script]


def rows(match):
    return [[each.points for _seat, each in sorted(scores.items())] for scores in match.rounds]


async def at_rest(store):
    """Until every write that is under way is stored, and every screen has heard of it."""
    await asyncio.gather(asyncio.sleep(0), *store._quiet)
    await store.write(lambda _store: None)
    await asyncio.sleep(0)


class Screen:
    """`told` is all that its user was told."""

    def __init__(self, store, match_id):
        self.connected = True
        self.followed = FollowedMatch(store, match_id, lambda: self.connected)
        self.told = []

    def open(self, target=None, form=""):
        target = target or WholeRound(self.followed.match.draft.serial)
        self.pad = Keypad(self.followed, target, self._report, form)
        return self

    def _report(self, _pad, step):
        self.told += filter(None, [step.refusal, step.dropped, *step.ask])

    async def tap(self, *scripts):
        """All at once, as from a thumb that is quicker than the disk."""
        sent = [e for each in scripts for e in (taps(each) if isinstance(each, str) else [each])]
        await asyncio.gather(*map(self.pad.send, sent))
        await at_rest(self.followed.store)

    @property
    def shown(self):
        return [box.points for box in boxes(self.pad.entry, self.pad.match, COUNT_UP).values()]

    @property
    def status(self):
        return status(self.pad.entry, self.pad.match).text
