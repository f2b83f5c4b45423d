"""Spoils good files at random. SCOREKEEPER_LONG=1 runs far more of them; -s shows the counts."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.exchange.exporting import export
from scorekeeper.exchange.importing import plan_import
from scorekeeper.history.documents import decode, encode
from scorekeeper.history.standings.periods import statistics
from scorekeeper.history.store import open_store
from scorekeeper.match import ending, seating
from scorekeeper.match.chat import result_text
from tests.files import ROWS, TOTALS, bgg, bgstats, csv_text, load
from tests.matches import match_from

CASES = 5000 if os.environ.get("SCOREKEEPER_LONG") else 250
SECONDS_PER_CASE = 5
MEMORY = 512 * 2**20
STORED_EVERY = 10

WORDS = ["", " ", "-", "0", "-1", "1.5", "9" * 5000, "1e999", "NaN", "²", "٣", "Total", "R1", "#"]
WORDS += ["absent", "Start", "Left", "Play-off", "Round", "Ann", "\0", '"', "'", "=1+1", "x" * 41]
WORDS += ["0000-00-00", "9999-12-31 23:59:59", "0001-01-01", "\n", ",", ";", "&", "<a>", "{", "["]
VALUES = [*WORDS, None, True, -1, 0, 1, 2, 500, 10**30, 1.5, float("inf"), "\ud800", [], {}, [[]]]


def spoil_bytes(content, random):
    start = random.randrange(len(content) + 1)
    end = start + random.choice([0, 1, 3, 20])
    part = random.choice([b"", random.randbytes(2), content[start:end] * random.choice([2, 900])])
    return content[:start] if random.random() < 0.1 else content[:start] + part + content[end:]


def spoil_words(content, random):
    tokens = re.split(rb"([\w.:-]+)", content)
    at = random.randrange(len(tokens))
    tokens[at] = random.choice([random.choice(WORDS).encode(), random.choice(tokens)])
    return b"".join(tokens)


def spoil_lines(content, random):
    lines = content.split(b"\n")
    line = lines.pop(random.randrange(len(lines)))
    for _copy in range(random.randrange(3)):
        lines.insert(random.randrange(len(lines) + 1), line)
    return b"\n".join(lines)


def spoil_json(content, random):
    def places(value):
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(len(value)):
                yield value, key
                yield from places(value[key])

    data = json.loads(content)
    parent, key = random.choice(list(places(data)))
    parent[key] = random.choice(VALUES)
    if random.random() < 0.2:
        del parent[key]
    return json.dumps(data).encode()


def spoil_part(content, random):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(output, "w") as new:
        chosen = random.choice([*old.namelist(), *["xl/worksheets/sheet1.xml"] * 9])
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, spoil_words(part, random) if name == chosen else part)
    return output.getvalue()


SPOILERS = {
    "csv": [spoil_words, spoil_lines],
    "sideways": [spoil_words, spoil_lines],
    "xlsx": [spoil_part],
    "backup": [spoil_json],
    "bgstats": [spoil_json],
    "bgg": [spoil_words],
}


def good_file(kind, folder):
    if kind == "sideways":
        return csv_text([["24.12.2026"], *zip(*ROWS, ["Total", *TOTALS], strict=True)]).encode()
    if kind == "bgg":
        return bgg("70", "12*", "Decisive")
    log = bgstats(["4+5*", "40", ""], {"scores": ["40*", "-3"], "scoringSetting": 1})
    if kind == "bgstats":
        return log
    store = open_store(folder)
    match = seating.leave(seating.join(match_from("Ann Bob Cy\n9 9 -"), "Di", 20), 2)
    match = store.start(ending.play_off(ending.end_now(match), {0: 1, 1: 2}))
    load(store, log)
    return export(store, kind, None if kind == "backup" else match.id).content


def use_everywhere(content):
    """What a reader lets in must be safe to store, count, export and restore."""
    with tempfile.TemporaryDirectory() as folder:
        store = open_store(folder)
        load(store, content)
        statistics(store, "take5")
        assert store.health.problems() == []
        for form in ("csv", "xlsx", "bgsplay"):
            export(store, form)
        assert plan_import(store, "again", export(store, "backup").content).records == ()


def fuzz(kind, folder):
    import faulthandler
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    faulthandler.register(signal.SIGPROF, chain=True)
    good, empty, counts = good_file(kind, folder / "good"), open_store(folder / "empty"), Counter()
    for case in range(CASES):
        random, content = Random(f"{kind} {case}"), good
        for _time in range(random.randint(1, 3)):
            content = random.choice(SPOILERS[kind])(content, random)
        if random.random() < 0.25:
            content = spoil_bytes(content, random)
        (folder / "last-case").write_bytes(content)
        # Processor time, so that a busy machine does not look like a hang.
        signal.setitimer(signal.ITIMER_PROF, SECONDS_PER_CASE)
        try:
            plan = plan_import(empty, "spoilt", content)
        except ScorekeeperError as error:
            assert str(error).startswith("spoilt: ")
            assert len(str(error)) < 400
            counts["refused"] += 1
            continue
        counts["read"] += 1
        for record in plan.records:
            assert result_text(decode(encode(record))) == result_text(record)
        if counts["read"] % STORED_EVERY == 0:
            use_everywhere(content)
    print(json.dumps(counts))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize("kind", SPOILERS)
def test_a_spoilt_file_is_read_or_refused_in_our_own_words(kind, tmp_path):
    run = subprocess.run(
        [sys.executable, "-m", "tests.exchange.test_fuzz", kind, tmp_path],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, f"{run.stderr}\nThe file is {tmp_path / 'last-case'}"
    counts = json.loads(run.stdout)
    print(kind, counts)
    assert counts["read"] + counts["refused"] == CASES
    assert min(counts.values()) > CASES / 50


if __name__ == "__main__":
    fuzz(sys.argv[1], Path(sys.argv[2]))
