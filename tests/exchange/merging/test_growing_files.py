"""A club keeps a table or a log, corrects it now and then, and imports it again and again."""

import json
import os
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.exchange.table.readings import Undecided
from scorekeeper.games.catalog import find_game
from scorekeeper.history.storage.memory import MemoryFolder
from scorekeeper.history.store import Store
from scorekeeper.match.scoring import correct_boxes
from scorekeeper.match.teams import people_of
from scorekeeper.match.values import Score
from tests.files import bgstats, csv_text, load

SEEDS = 1500 if os.environ.get("SCOREKEEPER_LONG") == "1" else 16
NAMES = ("Ann", "Bob", "Cy", "Di")


@dataclass
class RealPlay:
    """Its scores have its `number` as their hundreds. Another play may have the same scores."""

    number: int
    day: str
    names: list[str]
    rounds: list[list[int]]
    corrected: bool = False


def as_finals(plays):
    rows = (
        [play.day, match, name, score]
        for match, play in enumerate(plays, 1)
        for name, score in zip(play.names, play.rounds[0], strict=True)
    )
    return csv_text([["Date", "Match", "Player", "Score"], *rows])


def as_rounds(plays):
    rows = (
        [play.day, match, number, *scores]
        for match, play in enumerate(plays, 1)
        for number, scores in enumerate(play.rounds, 1)
    )
    return csv_text([["Date", "Match", "Round", *NAMES[:3]], *rows])


def as_bgstats(plays):
    log = json.loads(bgstats(*([str(n) for n in play.rounds[0]] for play in plays), names=NAMES))
    log["games"] = [{"id": 1, "name": "Brass", "bggId": 14}]
    for player in log["players"]:
        player["uuid"] = f"CD000000-0000-4000-8000-{player['id']:012}"
    for at, (entry, play) in enumerate(zip(log["plays"], plays, strict=True), 1):
        # Only some plays were sent on to BoardGameGeek with their id noted.
        entry |= {"playDate": f"{play.day} 20:00:00", "bggId": at * (at % 2)}
        for seat, name in zip(entry["playerScores"], play.names, strict=True):
            seat["playerRefId"] = NAMES.index(name) + 1
    return json.dumps(log)


def as_bgg(plays):
    def written(at, play):
        seats = zip(play.names, play.rounds[0], strict=True)
        players = "".join(f'<player name="{name}" score="{score}"/>' for name, score in seats)
        item = '<item name="Brass" objectid="14"/>'
        return f'<play id="{at}" date="{play.day}">{item}<players>{players}</players></play>'

    return f"<plays>{''.join(written(*each) for each in enumerate(plays, 1))}</plays>"


class Club:
    def __init__(self, seed):
        self.random, self.plays = Random(seed), []
        self.store = Store(MemoryFolder(lambda: None))
        self.forms = [[as_finals], [as_rounds], [as_bgstats], [as_bgstats, as_bgg]][seed % 4]

    def scores(self, number):
        return [100 * number + each for each in self.random.sample(range(50), 3)]

    def play(self):
        pick, number = self.random.choice, len(self.plays) + 1
        day, of_rounds = f"2026-03-{10 + number // 3}", self.forms == [as_rounds]
        if of_rounds and self.plays and self.random.random() < 0.5:
            self.plays[-1].rounds.append(self.scores(self.plays[-1].number))
        elif self.plays and self.random.random() < 0.2:
            same = pick(self.plays)
            rounds = [list(each) for each in same.rounds]
            self.plays.append(replace(same, day=day, names=list(same.names), rounds=rounds))
        else:
            names = list(NAMES[:3]) if of_rounds else self.random.sample(NAMES, 3)
            self.plays.append(RealPlay(number, day, names, [self.scores(number)]))

    def correct(self):
        play, seat = self.random.choice(self.plays), self.random.randrange(3)
        if play.corrected:
            return
        play.corrected = True
        if self.forms != [as_rounds] and self.random.random() < 0.4:
            [play.names[seat]] = set(NAMES) - set(play.names)
        else:
            self.random.choice(play.rounds)[seat] += 50

    def edit(self):
        store, pick = self.store, self.random.choice
        match, player = store.load(pick(store.summaries()).id), pick(store.roster().players())
        name = f"Name {self.random.randrange(10**6)}"

        def rename():
            with store.players.edit() as roster:
                roster.rename(player.id, name)

        def merge_into_newcomer():
            with store.players.edit() as roster:
                kept = roster.add(name)
            store.players.merge(player.id, kept.id)

        def correct(now):
            return correct_boxes(now, 1, {0: Score(now.rounds[0][0].points // 100 * 100)})

        edits = [
            rename,
            merge_into_newcomer,
            lambda: store.describe(match.id, date=match.date, place="Pub", note=name),
            lambda: store.describe(match.id, date="2026-05-05", place="", note=""),
            lambda: store.change(match.id, correct),
        ]
        with suppress(ScorekeeperError):
            pick(edits)()

    def import_it(self, choice):
        content = self.random.choice(self.forms)(self.plays)
        options = {"finals": True} if self.forms == [as_finals] else {}
        try:
            return load(self.store, content, Choices(choice), game=find_game("highest"), **options)
        except Undecided as asked:
            # Random scores can look like running totals, or like a column that is no player's.
            def fit(reading):
                records = reading.book.records
                points = [box.points for each in records for r in each.rounds for box in r.values()]
                return len(points), sum(points)

            answered = vars(max(asked.readings, key=fit).book.options)
            return load(self.store, content, Choices(choice), **answered)

    def in_history(self):
        def number(match):
            return (people_of(match)[0].total if match.logged else match.rounds[0][0].points) // 100

        return Counter(number(self.store.load(each.id)) for each in self.store.summaries())


@pytest.mark.parametrize("seed", range(SEEDS))
def test_each_real_play_is_in_the_history_exactly_once(seed, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(-seed).randbytes)
    club, pick = Club(seed), Random(seed).choice
    club.play()
    for _turn in range(8):
        club.import_it(pick(["ask", "mine", "theirs"]))
        assert club.in_history() == Counter(play.number for play in club.plays)
        for _step in range(4):
            pick([club.play, club.play, club.correct, club.edit, club.edit])()
    club.import_it("theirs")
    assert club.in_history() == Counter(play.number for play in club.plays)
    seated = {line.player for each in club.store.summaries() for line in each.lines}
    assert len(seated) <= len(NAMES)
    club.forms = club.forms[:1]
    club.import_it("mine")
    assert club.import_it("ask").size == 0
