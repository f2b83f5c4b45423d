"""Two or three histories are edited at random, and exchange backups in any order.

All that is entered is a number that nothing else has, so that it can be followed.
"""

import json
import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, permutations
from pathlib import Path
from random import Random

import pytest

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import name_key
from scorekeeper.exchange.exporting import backup_of, night_backup
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.games.catalog import find_game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.documents import decode
from scorekeeper.history.game_changes import OwnGame
from scorekeeper.history.match_file import file_name
from scorekeeper.history.own_games import merge_games, split_game
from scorekeeper.history.storage.memory import MemoryFolder
from scorekeeper.history.store import Store
from scorekeeper.history.versions.version import Copy
from scorekeeper.match.given import add_points_of, add_round
from scorekeeper.match.scoring import correct_boxes, enter_score, remove_round
from scorekeeper.match.seating import start_match
from scorekeeper.match.values import Match, Score
from scorekeeper.ranking.seasons import Season
from scorekeeper.tournaments.room import Entrant, Room, Stage, Table
from tests.exchange.merging.devices import everything, names
from tests.files import load
from tests.results import logged, person

SEEDS = 1500 if os.environ.get("SCOREKEEPER_LONG") == "1" else 16
NAMES = ["Ann", "Annie", "Bob", "Cy", "Lea", "Léa", "Di"]
DAY = "2026-03-01"
GAME = replace(find_game("highest"), id="own", name="Own", end=EndRule())
FIRST_MARK = 1001
FORMAT_2 = Path(__file__).parents[2] / "history" / "format2"


def marks(value):
    """The numbers that were entered into a stored thing."""
    if isinstance(value, Match):
        boxes = (box.points or 0 for scores in value.rounds for box in scores.values())
        found = [*boxes, *(box.points or 0 for box in value.draft.scores.values())]
        text = f"{value.place} {value.note}"
    else:
        found = []
        text = (value.game if isinstance(value, OwnGame) else value).name
    return [each for each in (*found, *map(int, re.findall(r"#(\d+)", text))) if each >= FIRST_MARK]


@lru_cache(256)
def marks_in_file(content):
    return marks(decode(json.loads(content)["match"]["1"]))


def all_marks(store):
    files = (store.folder.read(file_name(each.id)) for each in store.summaries())
    others = (value for collection in store.collections for value in collection.values())
    return Counter(chain(*map(marks_in_file, files), *map(marks, others)))


def device(name):
    """An empty one, or one of two that met under format 2 and were then both changed there."""
    folder = MemoryFolder(lambda: None)
    for top in (FORMAT_2 / "data", FORMAT_2 / "apart" / name) if name else ():
        for path in top.rglob("*.json"):
            folder.write(file := path.relative_to(top).as_posix(), path.read_bytes())
            folder.remove(file.replace("trash/", "matches/") if "trash/" in file else "")
    return Store(folder)


class Household:
    def __init__(self, seed):
        self.random = Random(seed)
        met = ["laptop", "phone"] if seed % 4 == 3 else ["", ""]
        self.stores = [device(name) for name in (*met, *[""] * (seed % 3 == 0))]
        if met[0]:
            # Its deletion under format 2 would never travel.
            self.stores[0].restore("phases")
        # Keeping both copies is the one way to have something twice.
        self.keeps_both = seed % 8 in (0, 7)
        self.next_mark, self.backups = count(FIRST_MARK), []
        self.entered, self.given_up, self.deleted = set(), set(), set()

    def step(self):
        at, chance = self.random.randrange(len(self.stores)), self.random.random()
        store = self.stores[at]
        if chance < 0.3:
            self.exchange(store)
        elif chance < 0.33:
            self.stores[at] = Store(store.folder)
        else:
            action = self.plan if chance < 0.48 else self.begin if chance < 0.56 else self.edit
            before = all_marks(store).keys()
            with suppress(ScorekeeperError):
                (action if store.summaries() else self.begin)(store)
            self.entered |= (after := all_marks(store).keys())
            self.given_up |= before - after

    def begin(self, store):
        """A match of rounds, with or without a team, a tally, turns, or a logged result."""
        one, other, third = self.random.sample(NAMES, 3)
        kind = self.random.choice(["logged", "team", "rounds", "rounds", "tally", "turns"])
        if kind == "logged":
            seats = person(one, 1.5, True, 1), person(other, 0, False, 2)
            store.add(logged(game=GAME, people=seats))
        else:
            game = find_game(kind) if kind in ("tally", "turns") else GAME
            match = start_match(game, [[one, third] if kind == "team" else one, other])
            store.add(replace(match, date=f"{DAY}T20:00:00"))

    def plan(self, store):
        """Make, change, delete or restore a season, the name of a night, a room or a game."""
        pick, mark = self.random.choice, next(self.next_mark)
        season = pick([Season(name=pick(["Spring", "Autumn"])), *store.calendar.seasons()])
        entrants = tuple(Entrant(each.id, each.name) for each in store.roster().players()[:6])
        stage = Stage((Table(tuple(each.player for each in entrants)),))
        room = pick([Room(f"room-{mark}", DAY, GAME, entrants, (stage,)), *store.rooms.all()])
        game, other = (pick([GAME, replace(GAME, id="second"), *store.own_games()]) for _ in "ab")
        some = pick([store.catalog.stored, store.rooms.stored, store.calendar.stored_seasons])
        edits = [
            lambda: store.calendar.save_season(replace(season, name=f"Season #{mark}")),
            lambda: store.calendar.save_season(replace(season, best=mark % 9)),
            lambda: store.calendar.name_night(DAY, pick(["", f"Night #{mark}"])),
            lambda: store.rooms.save(replace(room, name=f"Room #{mark}")),
            lambda: store.catalog.save(replace(game, name=f"Own #{mark}")),
            lambda: store.catalog.save(replace(game, start=mark % 9)),
            lambda: merge_games(store, game, other),
            lambda: split_game(store, pick(["own", "second"])),
            lambda: some.values() and some.delete(some.kind.key(pick(some.values()))),
            lambda: some.deleted() and some.restore(pick(some.deleted()).id),
        ]
        pick(edits)()

    def edit(self, store):
        pick, mark = self.random.choice, next(self.next_mark)
        match = store.load(pick(store.summaries()).id)
        one, other = (pick(list(store.roster().entries)) for _ in range(2))
        number = self.random.randint(1, max(1, len(match.rounds)))
        boxes = match.rounds[number - 1] if match.rounds else {}
        seat, details = pick([*boxes] or [0]), {"place": match.place, "note": match.note}
        trash = [each for each in store.trash.listing() if each.by]

        def change(action):
            store.change(match.id, action)

        def score(now):
            if now.game.id not in ("tally", "turns"):
                return add_round(now, [mark] + [0] * (len(now.seats) - 1))
            return add_points_of(now, pick(now.seats).name, mark)

        def people(action):
            with store.players.edit() as roster:
                action(roster)

        def describe():
            details[pick(["place", "note"])] = f"#{mark}"
            store.describe(match.id, date=match.date, **details)

        def delete():
            store.delete(match.id)
            self.deleted.add(match.id)

        def restore(match_id):
            self.deleted.discard(match_id)
            store.restore(match_id)

        edits = [
            *[lambda: change(score)] * 7,
            *[lambda: change(lambda m: correct_boxes(m, number, {seat: Score(mark)}))] * 2,
            lambda: change(lambda m: remove_round(m, number, boxes)),
            lambda: change(lambda m: enter_score(m, m.draft.serial, 1, Score(mark), None)),
            describe,
            describe,
            lambda: store.undo(match.id),
            delete,
            lambda: trash and restore(pick(trash).id),
            lambda: trash and store.delete_for_good(pick(trash).id),
            lambda: people(lambda roster: roster.rename(one, pick(NAMES))),
            lambda: people(lambda roster: roster.archive(one, bool(mark % 2))),
            lambda: people(lambda roster: roster.split(one)),
            lambda: store.players.merge(one, other),
        ]
        pick(edits)()

    def exchange(self, store):
        """A fresh backup or a stale one, or a night, from any device."""
        source = self.random.choice(self.stores)
        self.backups.append(backup_of(source))
        with suppress(ScorekeeperError):
            self.backups += [night_backup(source, DAY)] if self.random.random() < 0.2 else []
        choice = self.random.choice(["ask", "mine", "theirs", *["both"] * 2 * self.keeps_both])
        backup = self.random.choice([self.backups[-1], self.random.choice(self.backups)])
        self.take(store, backup, choice)

    def take(self, store, backup, choice):
        plan = load(store, backup, Choices(choice))
        for step in (*plan.steps, *plan.others):
            if step.merged.effect == "conflict" and choice != "ask":
                self.deleted.discard(step.id)
                mine, theirs = (
                    set(marks(each.record) if isinstance(each, Copy) else ())
                    for each in (step.merged.mine, step.merged.theirs)
                )
                if choice != "both" or step.kind.name != "match":
                    self.given_up |= mine - theirs if choice == "theirs" else theirs - mine
            elif step.merged.effect == "restored":
                self.deleted.discard(step.id)
        return plan


@pytest.mark.parametrize("seed", range(SEEDS))
def test_histories_end_up_equal_with_nothing_gone_unchosen_and_nothing_twice(seed, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", Random(-seed).randbytes)
    home = Household(seed)
    for _step in range(90):
        home.step()
    pairs = list(permutations(home.stores, 2))
    # Three devices need a second turn, for what the first one's choices led to.
    for source, target in home.random.sample(pairs, len(pairs)) + pairs:
        home.take(target, backup_of(source), "both" if home.keeps_both else "mine")
    first, settled = home.stores[0], everything(home.stores[0])
    assert [everything(store) for store in home.stores] == [settled] * len(home.stores)
    assert home.entered - home.given_up <= all_marks(first).keys()
    assert home.deleted.isdisjoint(each.id for each in first.summaries())
    assert home.keeps_both or set(all_marks(first).values()) <= {1}
    assert len(set(map(name_key, names(first)))) == len(settled[1])
    for source, target in pairs:
        plan = load(target, backup_of(source))
        assert (plan.size, plan.disputes, everything(target)) == (0, [], settled)


def test_devices_that_last_met_under_format_2_take_each_others_changes():
    laptop, phone = device("laptop"), device("phone")
    plan = load(laptop, backup_of(phone), Choices("theirs"))
    assert ([each.key for each in plan.conflicts], plan.disputes) == (["take5"], [])
    assert [each.id for each in plan.deleted] == ["phases"]
    assert load(phone, backup_of(laptop)).conflicts == []
    # A deletion that was made under format 2 stays on its device.
    assert (laptop.has("phases"), phone.has("phases")) == (False, True)
    phone.delete("phases")
    assert everything(laptop) == everything(phone)
    assert (phone.own_games()[0].name, phone.calendar.seasons()[0].best) == ("Big aviary", 7)
    assert (laptop.rooms.all()[0].name, laptop.load("spades").note) == ("Cup", "Phone")
    assert laptop.roster().named("Cy").archived
    assert "Diana" in names(phone)
