"""kill -9 at a random moment. SCOREKEEPER_LONG=1 makes it 1,000 kills."""

import os
import shutil
import signal
import time
import traceback
from contextlib import suppress
from random import Random

import pytest

from benchmarks.deals import fill
from scorekeeper.history.store import open_store
from scorekeeper.play.exporting import export
from scorekeeper.play.importing import apply_import, plan_import
from scorekeeper.rules.errors import StaleChange
from scorekeeper.rules.games import EndRule
from scorekeeper.rules.match import Score
from scorekeeper.rules.scoring import enter_score, save_round
from tests.matches import match_from

KILLS_EACH = 250 if os.environ.get("SCOREKEEPER_LONG") == "1" else 6
STEPS = 8


class Saves:
    def __init__(self, store, _source):
        self.id = store.start(match_from("Ann Bo", end=EndRule())).id

    def work(self, store):
        """Rounds that were saved already are refused, as a phone's retry would be."""
        for serial in range(STEPS):
            with suppress(StaleChange):
                for seat in (0, 1):
                    score = serial, seat, Score(serial + seat), None
                    store.change(self.id, lambda match, score=score: enter_score(match, *score))
                store.change(self.id, lambda match, serial=serial: save_round(match, serial))
            yield

    def done(self, store):
        rounds = store.load(self.id).rounds
        assert rounds == tuple({0: Score(n), 1: Score(n + 1)} for n in range(len(rounds)))
        return len(rounds)


class Merges:
    def __init__(self, store, _source):
        tables = [store.start(match_from(f"Old{n} New{n + 1}\n 70 1")) for n in range(STEPS + 1)]
        self.pairs = [
            (tables[n + 1].seats[0].player, tables[n].seats[1].player) for n in range(STEPS)
        ]

    def work(self, store):
        for gone, kept in self.pairs:
            store.merge_players(gone, kept)
            yield

    def done(self, store):
        seated = {line.player for each in store.summaries() for line in each.lines}
        assert seated == {player.id for player in store.roster().players()}
        return 2 * (STEPS + 1) - len(seated)


class Imports:
    format = "bgsplay"

    def __init__(self, _store, source):
        self.source = fill(source, STEPS)
        self.source.merge_players(*[self._loner(name) for name in ("Lea", "Léah")])
        self.file = export(self.source, self.format)

    def _loner(self, name):
        with self.source.edit_players() as roster:
            return roster.add(name).id

    def work(self, store):
        for _batch in apply_import(store, plan_import(store, *self.file)):
            yield from range(STEPS)

    def done(self, store):
        def scores(of):
            return [sorted((x.name, x.total) for x in each.lines) for each in of.summaries()]

        found, names = scores(store), [player.name for player in store.roster().players()]
        assert all(found.count(each) == scores(self.source).count(each) for each in found)
        assert len(names) == len(set(names))
        return len(found)


class Restores(Imports):
    format = "backup"

    def done(self, store):
        count = super().done(store)
        assert count < STEPS or export(store, "backup") == self.file
        return count


def run_in_child(job, path, kill_after):
    """The steps that the child acknowledged, whether it was killed, and how long it took."""
    reading, writing = os.pipe()
    began, child = time.perf_counter(), os.fork()
    if not child:
        try:
            for _step in job.work(open_store(path)):
                os.write(writing, b".")
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writing)
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    with os.fdopen(reading, "rb") as pipe:
        acknowledged = len(pipe.read())
    took, status = time.perf_counter() - began, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return acknowledged, bool(status), took


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*use of fork.*:DeprecationWarning")
@pytest.mark.parametrize("kind", [Saves, Merges, Imports, Restores])
def test_a_kill_loses_nothing_acknowledged_and_a_second_run_finishes_the_job(kind, tmp_path):
    start, path, random = tmp_path / "start", tmp_path / "data", Random(kind.__name__)
    start.mkdir()
    job = kind(open_store(start), tmp_path / "source")
    kills, halfway, usual = 0, 0, None
    while kills < KILLS_EACH:
        shutil.rmtree(path, ignore_errors=True)
        shutil.copytree(start, path)
        acknowledged, killed, took = run_in_child(job, path, usual and random.uniform(0, usual))
        kills += killed
        # The next kill falls anywhere within the time that the whole job has taken lately.
        usual = 1.02 * usual if killed else took
        store = open_store(path)
        assert store.problems() == []
        done = job.done(store)
        assert acknowledged <= done <= STEPS
        halfway += 0 < done < STEPS
        list(job.work(store))
        assert job.done(open_store(path)) == STEPS
    print(f"{kind.__name__}: {kills} kills, {halfway} of them with the job partly done")
