"""A room as its host runs it, with people by name."""

from collections import Counter
from itertools import combinations

from scorekeeper.games.catalog import find_game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.tournaments import running, slips
from scorekeeper.history.tournaments.reading import room_state
from scorekeeper.match.given import add_round
from scorekeeper.tournaments.stages import seat_next_stage


def mixing_cost(stages):
    """A pair that meets m times costs m(m-1)/2."""
    met = Counter(frozenset(p) for stage in stages for t in stage for p in combinations(t, 2))
    return sum(m * (m - 1) // 2 for m in met.values())


def people(count):
    return [f"P{number:02}" for number in range(count)]


class Evening:
    """Matches last one round, unless told. In it, P07 takes 7 heads: the lowest number wins."""

    def __init__(self, store, players=12, tables=3, plan=None, rounds=1, game="take5"):
        self.store = store
        end = EndRule(rounds=rounds) if rounds else None
        self.id = running.open_room(store, find_game(game), people(players), tables, end, plan)

    @property
    def state(self):
        return room_state(self.store, self.id)

    @property
    def seating(self):
        state = self.state
        return [state.names(table.players) for table in state.tables]

    @property
    def standings(self):
        return {row.entrant.name: (row.rank, row.points) for row in self.state.standings}

    def player(self, name):
        return self.store.roster().named(name).id

    def match(self, table):
        return self.store.load(self.state.tables[table].match_id)

    def change(self, change, *arguments):
        running.change_room(self.store, self.id, lambda state: change(state, *arguments))

    def start(self):
        running.start_stage(self.store, self.id)
        return self

    def play(self, *tables):
        for table in tables or range(len(self.state.tables)):
            match = self.match(table)
            heads = [int(seat.name[1:]) for seat in match.present]
            self.store.change(match.id, lambda now, heads=heads: add_round(now, heads))
        return self

    def seat_next(self):
        self.change(seat_next_stage, len(self.state.stages))
        return self

    def move(self, name, table, start=None):
        running.move(self.store, self.id, self.player(name), table, start)

    def drop(self, name):
        running.drop_out(self.store, self.id, self.player(name))

    def drop_later(self, name):
        running.drop_out_later(self.store, self.id, self.player(name))

    def arrive(self, name, start=None, wait=False):
        running.arrive(self.store, self.id, name, start, wait)

    def type_in(self, table, totals, stage=-1, winner=""):
        by_id = {self.player(name): total for name, total in totals.items()}
        slips.type_result(self.store, self.id, stage, table, by_id, winner and self.player(winner))
