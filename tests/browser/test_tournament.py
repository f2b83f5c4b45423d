"""A tournament from the door to the final, on the host's screen and on guests' phones.

Only the guests need a browser. The host's app is a real server, since it is killed on the way.
"""

import re
from collections import Counter
from fractions import Fraction

from scorekeeper.history.tournaments.reading import room_state
from tests.browser.guest_page import GuestPage
from tests.remote import Remote, pdf_text
from tests.serving import Server, wait_until

NAMES = "Ada Ben Cleo Dov Eli Fay Gus Hana Ivo Jo Kai Léa Max Nia".split()  # noqa: SIM905
DESK = (1000, 1300)


class Referee:
    """The standings, worked out from the totals alone. No table ties."""

    def __init__(self):
        self.tables = {}

    def standings(self):
        points, wins = Counter(), Counter()
        for totals in self.tables.values():
            order = sorted(totals, key=totals.get)
            wins[order[0]] += 1
            for place, name in enumerate(order):
                points[name] += Fraction(10 * (len(order) - 1 - place), len(order) - 1)
        return {name: (points[name], wins[name]) for name in NAMES}

    def rows(self, final):
        merit = self.standings()
        others = [name for name in NAMES if name not in final]
        ranks = {name: place for place, name in enumerate(sorted(final, key=final.get), 1)}
        for name in others:
            ranks[name] = len(final) + 1 + sum(merit[each] > merit[name] for each in others)
        return [f"{ranks[name]}. {name}: {round(float(merit[name][0]), 2):g}" for name in NAMES]


def type_result(host, table, totals):
    host.tap(f"Type in the result: Table {table + 1}")
    host.sees("Type each player’s final total.")
    host.keys(*(key for total in totals.values() for key in (*str(total), "Enter")))
    host.sees_button(f"Change the result: Table {table + 1}")


def set_up(host):
    host.tap("New match")
    host.write("Player name", "\n".join(NAMES))
    host.tap("Play at several tables")
    host.sees("14 players", "3 tables")
    host.tap_row("Make it a tournament")
    host.tap("Fewer stages", "Larger final")
    host.sees("2 stages", "Final for the best 4")
    host.tap("Done")
    host.tap_row("Ends at 67 or more")
    host.tap("A fixed number")
    host.write("Rounds", "1")
    host.tap("Done")
    host.sees("or after 1 round")
    host.tap("Seat the players")
    host.sees("Stage 1 of 2 · Take your seats")


def test_fourteen_players_play_two_stages_and_a_final(store, devices):
    referee = Referee()

    def state():
        return room_state(store, store.rooms.all()[0].id)

    def seating():
        now = state()
        return [now.names(table.players) for table in now.tables]

    def deal(stage, table, lowest=12):
        names = seating()[table]
        referee.tables[stage, table] = {name: lowest + at for at, name in enumerate(names)}
        return referee.tables[stage, table]

    def keep_score(totals):
        scorer.tap("Enter round")
        for at, total in enumerate(totals.values(), 1):
            scorer.tap(*str(total), "Next" if at < len(totals) else "Save round")
        scorer.sees(f"{min(totals, key=totals.get)} wins")

    with Server(store.folder.path, "--share-host", "127.0.0.1") as server:
        host = Remote(server.url, size=DESK)
        set_up(host)
        first = seating()
        assert [len(table) for table in first] == [5, 5, 4]
        printed = pdf_text(host.download("Print seating and slips"))
        assert all(printed.count(name) == 3 for name in NAMES)

        host.tap("Share the room")
        player, me = GuestPage(devices.open(host.link("join"))), first[0][0]
        host.tap("Watch only")
        screen = GuestPage(devices.open(host.link("watch"), size=(1280, 720)))
        host.tap("Scorer")
        scorer = GuestPage(devices.open(host.link("score")))
        player.tap(me)
        player.sees("You sit at", "Table 1")
        scorer.sees("You keep the score at")

        # Stage 1: a scorer at one table, and slips from the other two.
        host.tap("Back", "Start all tables")
        keep_score(deal(0, 0))
        type_result(host, 1, deal(0, 1))
        screen.sees("Still playing: Table 3", "Standings")
        host.tap("Seat the next stage")
        host.sees("Still playing: Table 3. Finish there")
        type_result(host, 2, deal(0, 2))
        player.sees("Your rank: 1. Your points: 10.")

        # One table's winner goes home before stage 2.
        gone = first[1][0]
        host.tap("More", "Move, add or drop players", f"{gone}: Table 2")
        host.tap_row("Drop out")
        host.sees(f"{gone}: Dropped out")
        host.tap("Back", "Seat the next stage")
        host.sees("Stage 2 of 2 · Take your seats")
        host.tap("Start all tables")
        host.sees("Playing round 1")
        second = seating()
        assert sorted(name for table in second for name in table) == sorted({*NAMES} - {gone})

        # The host dies. Nobody scans or picks a name again.
        server.restart(kill=True)
        host.close()
        host = Remote(server.url, size=DESK)
        host.tap("Resume sharing")
        host.sees("3 devices connected")
        host.close()
        host = Remote(server.url, size=DESK)
        host.tap_row("Tournament")
        mine = next(at for at, table in enumerate(second) if me in table)
        player.sees(f"Table {mine + 1}", "Round 1", *second[mine])

        # A slip of stage 1 was misread, which changes the standings and no seat.
        host.tap("Stage 1", "Change the result: Table 3")
        host.tap("7", "0")
        host.tap_row(first[2][-1])
        host.tap("Save the result")
        referee.tables[0, 2][first[2][0]] = 70
        host.sees(f". {first[2][0]}: 0")
        assert seating() == second
        host.tap("Stage 2")
        keep_score(deal(1, 0))
        for table in (1, 2):
            type_result(host, table, deal(1, table))

        # The final: its winner had the fewest points of the four.
        host.tap("Seat the final", "Start the final")
        wait_until(lambda: state().begun and state().in_final)
        (finalists,), merit = seating(), referee.standings()
        rest = [merit[name] for name in NAMES if name not in (gone, *finalists)]
        assert len(finalists) == 4
        assert min(merit[name] for name in finalists) >= max(rest)
        final = {name: 15 - at for at, name in enumerate(finalists)}
        scorer.sees("Final", *finalists)
        keep_score(final)

        rows = referee.rows(final)
        host.sees(f"{finalists[-1]} wins")
        for row in rows:
            host.sees(re.compile(f"^{re.escape(row)}(,|$)"))
        for phone in (screen, player):
            phone.sees(f"{finalists[-1]} wins", "Standings")
            shown = phone.page.locator("li:has(.rank):visible").all_text_contents()
            assert sorted(shown) == sorted(row.replace(":", "") for row in rows)
        assert player.errors + screen.errors + scorer.errors == []
        host.close()
