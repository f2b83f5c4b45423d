"""kill -9 at a random point of a job's writing. SCOREKEEPER_LONG=1 makes it 2,000 kills."""

import os
import shutil
import signal
import sys
import traceback
from contextlib import suppress
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path
from random import Random

import pytest

from scorekeeper.base.errors import StaleChange
from scorekeeper.exchange.automatic_backups import back_up_if_due, dated_backups, read_dated
from scorekeeper.exchange.exporting import export
from scorekeeper.exchange.importing import apply_import, plan_import
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.store import open_store
from scorekeeper.match.scoring import enter_score, save_round
from scorekeeper.match.values import Score
from tests.deals import fill
from tests.exchange.merging.devices import names, play, rename, send
from tests.history.test_format1 import FIXTURE
from tests.matches import match_from

KILLS_EACH = 250 if os.environ.get("SCOREKEEPER_LONG") == "1" else 4
STEPS = 8
# So that an import of eight matches has several batches, of several files each.
BATCH = 3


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
            store.players.merge(gone, kept)
            yield

    def done(self, store):
        seated = {line.player for each in store.summaries() for line in each.lines}
        assert seated == {player.id for player in store.roster().players()}
        return 2 * (STEPS + 1) - len(seated)


class Imports:
    format = "bgsplay"

    def __init__(self, _store, source):
        self.source = fill(source, STEPS)
        self.source.players.merge(*[self._loner(name) for name in ("Lea", "Léah")])
        self.file = export(self.source, self.format)

    def _loner(self, name):
        with self.source.players.edit() as roster:
            return roster.add(name).id

    def work(self, store):
        acknowledged = 0
        for done in apply_import(store, plan_import(store, *self.file)):
            yield from range(acknowledged, done)
            acknowledged = done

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


class MergesHistories:
    """Of each four matches, one is newer in the backup, and three have changed on both sides."""

    def __init__(self, store, source):
        self.ids = [store.start(match_from("Ann Bo\n1 2")).id for _step in range(STEPS)]
        other = open_store(source)
        send(store, other)
        self.answers = dict(zip(self.ids, cycle(["ask", "mine", "theirs", "both"])))
        for number, match_id in enumerate(self.ids):
            play(other, match_id, [10 + number, 0])
            if self.answers[match_id] != "ask":
                play(store, match_id, [20 + number, 0])
        rename(other, "Bo", "Bob")
        self.file, self.our_rounds = export(other, "backup"), self._rounds(store)

    def _rounds(self, store):
        """Each second round, in the history or in Recently deleted."""
        deleted = [each.copy.record for each in store.trash.listing()]
        records = [*(store.load(each.id) for each in store.summaries()), *deleted]
        return {scores[0].points for record in records for scores in record.rounds[1:]}

    def work(self, store):
        plan = plan_import(store, *self.file)
        list(apply_import(store, plan, Choices(answers=self.answers)))
        yield from range(STEPS)

    def done(self, store):
        plan, rounds = plan_import(store, *self.file), self._rounds(store)
        waiting = {each.id for each in plan.newer} | {each.key for each in plan.conflicts}
        merged = {10 + number for number, each in enumerate(self.ids) if each not in waiting}
        assert rounds >= self.our_rounds | merged
        if not waiting:
            assert (len(store.summaries()), len(store.trash.listing())) == (STEPS + 2, 4)
            assert names(store) == ["Ann", "Bob"]
        return len(merged)


class MergesPartsAndDeletions:
    """Every other match is deleted in the backup. The rest have a place here and a round there."""

    def __init__(self, store, source):
        self.ids = [store.start(match_from("Ann Bo\n1 2")).id for _step in range(STEPS)]
        other = open_store(source)
        send(store, other)
        for gone, kept in zip(self.ids[::2], self.ids[1::2], strict=True):
            other.delete(gone)
            play(other, kept, [3, 4])
            store.describe(kept, date=None, place="Pub", note="")
        self.file = export(other, "backup")

    work = Imports.work

    def done(self, store):
        deleted = {each.id for each in store.trash.listing()}
        assert all(store.has(each) != (each in deleted) for each in self.ids)
        kept = [store.load(each) for each in self.ids[1::2]]
        assert {each.place for each in kept} == {"Pub"}
        return len(deleted) + sum(len(each.rounds) == 2 for each in kept)


class Upgrades:
    """A folder in format 1 is backed up, and then one file after another is written in format 3."""

    FOLDER, PLAYER, UNDONE = FIXTURE / "data", "Hugo", "in-play"
    IDS = ("worked", "untidy", "in-play", "own-game", "result")

    def __init__(self, store, source):
        for path in (store.folder.path, source):
            shutil.copytree(self.FOLDER, path, dirs_exist_ok=True)
        shutil.rmtree(store.folder.path / "damaged", ignore_errors=True)
        self.before = open_store(source)

    def work(self, store):
        store.change_settings(lambda settings: replace(settings, theme="light"))
        yield
        with store.players.edit() as roster:
            roster.recolour(roster.named(self.PLAYER).id, 9)
        yield
        for match_id in self.IDS:
            if match_id == self.IDS[3]:
                back_up_if_due(store)
                yield
            store.describe(match_id, date=None, place="", note="Upgraded")
            yield

    def done(self, store):
        def scores(of):
            return {each.id: each.lines for each in of.summaries()}

        assert scores(store) == scores(self.before)
        assert store.stored(self.UNDONE)[1:] == self.before.stored(self.UNDONE)[1:] != (False,) * 3
        backups = [each for each in dated_backups(store) if each.reason == "upgrade"]
        for each in backups:
            assert read_dated(store, each.file_name) == export(self.before, "backup").content
        notes = [store.load(each).note == "Upgraded" for each in self.IDS]
        others = [store.settings().theme == "light", store.roster().named(self.PLAYER).colour == 9]
        return len(backups) + sum(notes + others)


class UpgradesFromFormat2(Upgrades):
    FOLDER, PLAYER, UNDONE = FIXTURE.with_name("format2") / "data", "Ann", "take5"
    IDS = ("take5", "spades", "categories", "counter", "teams-result")


JOBS = [Saves, Merges, Imports, Restores, MergesHistories, MergesPartsAndDeletions]
JOBS += [Upgrades, UpgradesFromFormat2]


def is_a_change(event, arguments):
    """Whether this audit event comes just before a change to the files of a history."""
    if event == "open":
        path, _mode, flags = arguments
        return bool(flags & (os.O_WRONLY | os.O_RDWR)) and "lock" not in Path(str(path)).name
    return event in ("os.rename", "os.remove", "os.mkdir", "os.utime")


def watch_changes(pipe, fatal, calls):
    """Report each change, and die so many calls into C after the `fatal` one has begun.

    That may be in the middle of it, with a file opened and nothing written.
    """
    changes, returned = count(), count()

    def die_soon(_frame, event, _function):
        if event == "c_return" and next(returned) == calls:
            os.kill(os.getpid(), signal.SIGKILL)

    def hear(event, arguments):
        if is_a_change(event, arguments):
            os.write(pipe, b"c")
            if next(changes) == fatal:
                sys.setprofile(die_soon)

    sys.addaudithook(hear)


def run_in_child(job, path, fatal=None, calls=0):
    """The steps that the child acknowledged, and the changes that it began."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            store = open_store(path)
            watch_changes(writing, fatal, calls)
            for _step in job.work(store):
                os.write(writing, b".")
            os._exit(0)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        said = pipe.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status == (0 if fatal is None else -signal.SIGKILL)
    return said.count(b"."), said.count(b"c")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*use of fork.*:DeprecationWarning")
@pytest.mark.parametrize("kind", JOBS)
def test_a_kill_loses_nothing_acknowledged_and_a_second_run_finishes_the_job(
    kind, tmp_path, monkeypatch
):
    monkeypatch.setattr("scorekeeper.exchange.importing.BATCH", BATCH)
    # What a killed process has written stays, whether or not it has reached the disk.
    monkeypatch.setattr("scorekeeper.history.storage.folder.flush_to_disk", lambda _file: None)
    start, path, random = tmp_path / "start", tmp_path / "data", Random(kind.__name__)
    start.mkdir()
    job = kind(open_store(start), tmp_path / "source")
    halfway, problems = 0, open_store(start).health.problems()
    _steps, changes = run_in_child(job, shutil.copytree(start, path))
    for kill in range(KILLS_EACH):
        shutil.rmtree(path)
        shutil.copytree(start, path)
        # The kills are spread evenly over the job's changes.
        fatal = int((kill + random.random()) * changes / KILLS_EACH)
        acknowledged, _changes = run_in_child(job, path, fatal, random.randrange(12))
        store = open_store(path)
        assert store.health.problems() == problems
        done = job.done(store)
        assert acknowledged <= done <= STEPS
        halfway += 0 < done < STEPS
        list(job.work(store))
        assert job.done(open_store(path)) == STEPS
    print(f"{kind.__name__}: {KILLS_EACH} kills, {halfway} of them with the job partly done")
    assert halfway >= KILLS_EACH / 4
