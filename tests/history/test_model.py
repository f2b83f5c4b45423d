"""Every operation on a stored match, with undo and restarts, against a paper score pad."""

from copy import deepcopy
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.match_file import UNDO_DEPTH
from scorekeeper.history.store import open_store
from scorekeeper.match import ending, scoring, seating
from scorekeeper.match.outcome import totals
from scorekeeper.match.summary import summarise
from scorekeeper.match.values import Score
from tests.matches import match_from

picks = st.integers(0, 11)
points = st.sampled_from([0, 0, 10, 10, 20, None])
ways_out = st.sampled_from(["share", "round", "off"])


@dataclass
class Pad:
    """Seats go by number. `verdict` is what the table decided, and `last` an extra round."""

    order: list = field(default_factory=lambda: [0, 1, 2])
    start: dict = field(default_factory=lambda: {0: 0, 1: 0, 2: 0})
    left: set = field(default_factory=set)
    rounds: list = field(default_factory=list)
    end: EndRule = field(default_factory=lambda: EndRule(limit=20))
    verdict: str = ""
    last: int = 0
    played_off: list = field(default_factory=list)
    shared: bool = False

    @property
    def present(self):
        return [seat for seat in self.order if seat not in self.left]

    def total(self, seat):
        return self.start[seat] + sum(scores.get(seat) or 0 for scores in self.rounds)

    def rule_holds(self):
        worst = max(map(self.total, self.present))
        over = self.rounds and self.end.limit and worst > self.end.limit
        return bool(over or (self.end.rounds and len(self.rounds) >= self.end.rounds))

    def over(self):
        if self.last:
            return len(self.rounds) >= self.last
        return self.verdict == "ended" or (not self.verdict and self.rule_holds())

    def winners(self):
        best = self.present if self.over() else []
        for numbers in ({seat: self.total(seat) for seat in best}, *self.played_off):
            best = [seat for seat in best if numbers[seat] == min(numbers.values())]
        return best

    def undecided(self):
        return not (self.verdict or self.last or self.played_off or self.shared)

    def decide(self, verdict):
        """A play-off or a shared win stays until another round is saved."""
        self.verdict, self.last = verdict, 0


class StoredMatch(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.pad = TemporaryDirectory(), Pad()
        self.store = open_store(self.folder.name)
        self.id = self.store.start(match_from("P0 P1 P2", end=self.pad.end)).id
        self.draft, self.undos, self.redos = {}, [], []
        # The drafts that Undo has put aside, the next round's first.
        self.aside, self.saved = [], 0

    def teardown(self):
        self.folder.cleanup()

    def attempt(self, allowed, change):
        """Whether the change was made. The store must refuse exactly what the pad does."""
        if not allowed:
            with pytest.raises(ScorekeeperError):
                self.store.change(self.id, change)
            return False
        self.store.change(self.id, change)
        return True

    def step(self, allowed, change, write):
        before = deepcopy((self.pad, self.draft, self.saved))
        stored = self.store.load(self.id)
        if self.attempt(allowed, change):
            write(self.pad)
            if self.store.load(self.id) != stored:
                self.undos, self.redos = [*self.undos, before][-UNDO_DEPTH:], []

    def seat(self, pick):
        return self.pad.order[pick % len(self.pad.order)]

    @rule(pick=picks, score=points)
    def enter(self, pick, score):
        seat = self.seat(pick)
        old = Score(self.draft[seat]) if seat in self.draft else None
        allowed = not self.pad.over() and seat not in self.pad.left
        if self.attempt(
            allowed, lambda m: scoring.enter_score(m, m.draft.serial, seat, Score(score), old)
        ):
            self.draft[seat] = score

    @rule()
    def save(self):
        def write(pad):
            pad.rounds.append(self.draft)
            pad.played_off, pad.shared = [], False
            self.saved += 1
            self.draft = self.aside.pop(0) if self.aside else {}

        whole = len(self.draft) == len(self.pad.present) and set(self.draft.values()) != {None}
        allowed = whole and not self.pad.over()
        self.step(allowed, lambda m: scoring.save_round(m, m.draft.serial), write)

    @rule(scores=st.lists(points, min_size=6, max_size=6))
    def play_a_round(self, scores):
        for position, _seat in enumerate(self.pad.order):
            self.enter(position, scores[position])
        self.save()

    # What a correction does to the table's decisions is pinned by the examples in tests/rules.
    @precondition(lambda self: self.pad.rounds and self.pad.undecided())
    @rule(number=picks, pick=picks, score=st.sampled_from([0, 10, 30]))
    def correct(self, number, pick, score):
        at, seat = number % len(self.pad.rounds), self.seat(pick)
        self.step(
            True,
            lambda m: scoring.correct_boxes(m, at + 1, {seat: Score(score)}),
            lambda pad: pad.rounds[at].update({seat: score}),
        )

    @precondition(lambda self: self.pad.rounds and self.pad.undecided())
    @rule(number=picks)
    def remove(self, number):
        at = number % len(self.pad.rounds)
        self.step(
            True,
            lambda m: scoring.remove_round(m, at + 1, m.rounds[at]),
            lambda p: p.rounds.pop(at),
        )

    @precondition(lambda self: len(self.pad.order) < 6 and self.pad.end.limit != 5)
    @precondition(lambda self: not (self.pad.played_off or self.pad.shared))
    @rule(start=st.sampled_from([0, 10]))
    def join(self, start):
        seat = len(self.pad.order)

        def write(pad):
            pad.order.append(seat)
            pad.start[seat] = start

        self.step(not self.pad.over(), lambda m: seating.join(m, f"P{seat}", start), write)

    @precondition(lambda self: self.pad.undecided())
    @rule(pick=picks)
    def leave_or_come_back(self, pick):
        seat = self.seat(pick)
        back = seat in self.pad.left

        def write(pad):
            pad.left ^= {seat}
            for draft in (self.draft, *self.aside):
                draft.pop(seat, None)

        allowed = not self.pad.over() and (back or len(self.pad.present) > 2)
        self.step(allowed, lambda m: (seating.come_back if back else seating.leave)(m, seat), write)

    @rule()
    def change_seats(self):
        order = [*self.pad.order[1:], self.pad.order[0]]
        self.step(
            True, lambda m: seating.change_seats(m, order), lambda p: setattr(p, "order", order)
        )

    @precondition(lambda self: not (self.pad.last or self.pad.played_off or self.pad.shared))
    @rule(end=st.sampled_from([EndRule(), EndRule(5), EndRule(rounds=2), EndRule(30, rounds=3)]))
    def change_end(self, end):
        def write(pad):
            if end != pad.end:
                pad.end = end
                pad.decide("")

        self.step(True, lambda match: ending.change_end(match, end), write)

    @rule()
    def end_now(self):
        allowed = self.pad.rounds and not self.pad.over()
        self.step(allowed, ending.end_now, lambda pad: pad.decide("ended"))

    @precondition(lambda self: self.pad.over())
    @rule()
    def play_on(self):
        self.step(True, ending.play_on, lambda pad: pad.decide("on" if pad.rule_holds() else ""))

    @precondition(lambda self: self.pad.over())
    @rule(way=ways_out, numbers=st.integers(0, 63))
    def break_the_tie(self, way, numbers):
        tied = self.pad.winners()
        numbers = {seat: numbers >> seat & 1 for seat in tied}

        def write(pad):
            pad.shared = way == "share"
            if way == "round":
                pad.last, pad.played_off = len(pad.rounds) + 1, []
            elif way == "off":
                pad.played_off.append(numbers)

        ways = {"share": ending.share_win, "round": ending.play_extra_round}
        self.step(len(tied) > 1, ways.get(way, lambda m: ending.play_off(m, numbers)), write)

    @precondition(lambda self: not self.pad.over())
    @rule(way=ways_out, numbers=st.integers(0, 63))
    def end_in_a_tie(self, way, numbers):
        """Chance alone seldom gets here."""
        worst = max(map(self.pad.total, self.pad.order))
        self.play_a_round([min(171, worst - self.pad.total(seat)) for seat in self.pad.order])
        self.end_now()
        self.break_the_tie(way, numbers)

    @rule(backwards=st.booleans())
    def undo_or_redo(self, backwards):
        source, target = (self.undos, self.redos) if backwards else (self.redos, self.undos)
        step = self.store.undo if backwards else self.store.redo
        if not source:
            with pytest.raises(ScorekeeperError, match="nothing to"):
                step(self.id)
            return
        pad, draft, saved = source[-1]
        if saved > self.saved and not self.draft.items() <= pad.rounds[-1].items():
            with pytest.raises(ScorekeeperError, match="changed since"):
                step(self.id)
            return
        step(self.id)
        source.pop()
        target.append(deepcopy((self.pad, self.draft, self.saved)))
        if saved < self.saved:
            drafts = [draft, self.draft, *self.aside]
        elif saved > self.saved:
            drafts = self.aside or [{}]
        else:
            returned = {seat: x for seat, x in draft.items() if seat not in self.pad.present}
            drafts = [self.draft | returned, *self.aside]
        self.pad, self.saved = pad, saved
        self.draft, *self.aside = (
            {seat: x for seat, x in each.items() if seat in pad.present} for each in drafts
        )

    @rule()
    def restart(self):
        self.store = open_store(self.folder.name)

    @invariant()
    def the_store_agrees_with_the_pad(self):
        (match, can_undo, can_redo, *_), pad = self.store.stored(self.id), self.pad
        *rounds, draft = (
            {seat: score.points for seat, score in scores.items()}
            for scores in (*match.rounds, match.draft.scores)
        )
        assert (rounds, draft) == (pad.rounds, self.draft)
        assert [seat.id for seat in match.present] == pad.present
        assert totals(match) == {seat: pad.total(seat) for seat in pad.order}
        assert summarise(match).winners == [f"P{seat}" for seat in pad.winners()]
        assert (can_undo, can_redo) == (bool(self.undos), bool(self.redos))
        assert self.store.summaries() == (summarise(match),)


TestStoredMatch = StoredMatch.TestCase
TestStoredMatch.settings = settings(stateful_step_count=20)
