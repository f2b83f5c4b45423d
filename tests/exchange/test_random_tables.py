"""Random matches, written in every layout with clutter, come back right or with a question."""

import os
from itertools import accumulate, chain
from random import Random

import pytest

from scorekeeper.exchange.table.readings import Undecided, next_question
from scorekeeper.games.catalog import find_game
from tests.files import boxes, csv_text, read_all, xlsx

CASES = 1500 if os.environ.get("SCOREKEEPER_LONG") else 25
NAMES = ("Mia", "Tom", "Zoë", "Łukasz", "Дина", "美咲", "Jo-Ann", "O'Neil", "May", "Jan", "Uwe")
# Round, match, date, player, points, total and dealer. We have no words of the last three.
LANGUAGES = [
    line.split(",")
    for line in (
        "Round,Game,Date,Player,Points,Total,Dealer",
        "hand_id,game_id,played_on,name,score,total,dealer",
        "Runde,Partie,Datum,Spieler,Punkte,Summe,Geber",
        "Manche,Match,Date,Joueur,Score,Total,Donneur",
        "Ronda,Partida,Fecha,Jugador,Puntos,Total,Reparte",
        "Ronde,Spel,Datum,Speler,Punten,Totaal,Deler",
        "Raundi,Mchezo,Tarehe,Mchezaji,Alama,Jumla,Mgawaji",
        "Voor,Mäng,Kuupäev,Osaleja,Tulemus,Kokku,Jagaja",
        "Babak,Permainan,Tanggal,Pemain,Nilai,Jumlah,Pembagi",
    )
]
KNOWN = [words[0] for words in LANGUAGES[:-3]]


class Night:
    """Some matches of one game, and the words and habits of whoever wrote them down."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.game = find_game(
            random.choice(["take5", "take5", "hearts", "highest", "lowest", "skyjo"])
        )
        self.names = random.sample(NAMES, 4 if self.game.id == "hearts" else random.randint(3, 6))
        self.most, self.passes_for_a_player = random.choice([22, 40, 300]), False
        self.matches = [self._match() for _ in range(random.randint(2, 3))]
        words = random.choice(LANGUAGES)
        self.round, self.match, self.date, self.player, self.points, self.total, self.dealer = words
        form = random.choice(["2026-03-{}", "{}.03.2026", "3/{}/2026", "{} March 2026"])
        self.days = [form.format(14 + 7 * at) for at in range(3)]
        self.rounds = self.matches[0]

    def _match(self):
        return [self._round() for _ in range(self.random.randint(3, 7))]

    def _round(self):
        if self.game.id == "hearts":
            cuts = [0, *sorted(self.random.choices(range(27), k=3)), 26]
            return [cuts[at + 1] - cuts[at] for at in range(4)]
        most = 22 if self.game.end.limit else self.most
        return [self.random.randint(-9 * self.game.negatives, most) for _ in self.names]

    def cluttered(self, rows, is_across=False):
        """With columns of numbers that are no scores. Across the top, one may pass for a player."""
        kinds = {
            "Saa": lambda at: 90,
            "Nambari": lambda at: 1000 + at,
            "Meza": lambda at: self.random.randint(1, 40),
        }
        for heading in self.random.sample(list(kinds), self.random.choice([0, 0, 1, 2])):
            at = self.random.choice([0, len(rows[0])]) if heading == "Nambari" else len(rows[0])
            cells = [heading, *map(kinds[heading], range(1, len(rows)))]
            rows = [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, cells, strict=True)]
            self.passes_for_a_player |= is_across and heading == "Meza"
        return rows

    def table(self, rounds):
        return [[self.round, *self.names], *([at, *row] for at, row in enumerate(rounds, 1))]


def running(rounds):
    return list(zip(*map(accumulate, zip(*rounds, strict=True)), strict=True))


def plain(n):
    rows = n.table(n.rounds)
    if n.random.random() < 0.3:
        return n.cluttered(rows, is_across=True), [n.rounds]
    if n.random.random() < 0.4:
        rows.append([n.total, *running(n.rounds)[-1]])
    if n.random.random() < 0.4:
        dealers = [n.dealer, *(n.names * 3)[: len(n.rounds)], ""]
        rows = [[row[0], each, *row[1:]] for row, each in zip(rows, dealers, strict=False)]
    if n.random.random() < 0.3:
        rows[0].append(f"{n.player} 9")
    return rows, [n.rounds]


def sideways(n):
    return list(map(list, zip(*n.table(n.rounds), strict=True))), [n.rounds]


def running_totals(n):
    """Totals that fall as often as they rise look like scores; they have a test of their own."""
    rounds = [list(map(abs, row)) for row in n.rounds]
    return n.table(running(rounds)), [rounds]


def counting_down(n):
    rows = n.table([[66 - each for each in row] for row in running(n.rounds)])
    return [rows[0], ["Start", *[66] * len(n.names)], *rows[1:]], [n.rounds]


def blanks_for_zero(n):
    return n.table([[each or "" for each in row] for row in n.rounds]), [n.rounds]


def score_and_total(n):
    second = n.random.choice([("+", "="), (n.points, n.total), None])
    beside = "" if second else f"{{}} {n.total}"
    rows = [[n.round, *(cell for name in n.names for cell in (name, beside.format(name)))]]
    rows += [["", *second * len(n.names)]] if second else []
    for at, both in enumerate(zip(n.rounds, running(n.rounds), strict=True), 1):
        rows.append([at, *(cell for pair in zip(*both, strict=True) for cell in pair)])
    return rows, [n.rounds]


def stacked(n):
    return [row for each in n.matches for row in (*n.table(each), [])], n.matches


def side_by_side(n):
    empty = [[""] * (len(n.names) + 1)] * 8
    tables = [(n.table(each) + empty)[:8] for each in n.matches]
    return [
        [c for row in rows for c in (*row, "")] for rows in zip(*tables, strict=True)
    ], n.matches


def match_column(n):
    rows = [[at, *row] for at, each in enumerate(n.matches, 1) for row in n.table(each)[1:]]
    return n.cluttered([[n.match, n.round, *n.names], *rows], is_across=True), n.matches


def date_column(n):
    rows = [[day, *row] for day, each in zip(n.days, n.matches, strict=False) for row in each]
    return [[n.date, *n.names], *rows], n.matches


def row_per_player(n):
    rows = [
        [match, number, name, points]
        for match, rounds in enumerate(n.matches, 1)
        for number, row in enumerate(rounds, 1)
        for name, points in zip(n.names, row, strict=True)
    ]
    if n.random.random() < 0.5:
        rows.sort(key=lambda row: (row[0], row[2]))
    return n.cluttered([[n.match, n.round, n.player, n.points], *rows]), n.matches


def row_per_match(n):
    finals = [running(each)[-1] for each in n.matches]
    rows = [[day, *row] for day, row in zip(n.days, finals, strict=False)]
    return [[n.date, *n.names], *rows], finals


def results_by_player(n):
    """A row for each player's final score, told apart by a number, a date, both or neither."""
    finals, keys = (
        [running(each)[-1] for each in n.matches],
        n.random.choice([(0, 1), (0, 2), (1, 2), (0, 0)]),
    )
    rows = [
        [*(at + 1, n.days[at])[slice(*keys)], name, total]
        for at, totals in enumerate(finals)
        for name, total in zip(n.names, totals, strict=True)
    ]
    return n.cluttered([[*(n.match, n.date)[slice(*keys)], n.player, n.points], *rows]), finals


def results_by_seat(n):
    finals = [running(each)[-1] for each in n.matches]
    seats = [f"{word} {at}" for at in range(1, len(n.names) + 1) for word in (n.player, n.points)]
    rows = [
        [day, *chain(*zip(n.names, each, strict=True))]
        for day, each in zip(n.days, finals, strict=False)
    ]
    return [[n.date, *seats], *rows], finals


def bids_and_tricks(n):
    n.game, rows, rounds = find_game("wizard"), [], []
    for number in range(1, len(n.rounds) + 1):
        takers = n.random.choices(n.names, k=number)
        played = [(name, n.random.randint(0, number), takers.count(name)) for name in n.names]
        rows += ([number, *each] for each in played)
        rounds.append([20 + 10 * a if a == b else -10 * abs(a - b) for _name, a, b in played])
    return n.cluttered([[n.round, n.player, "Bid", "Tricks"], *rows]), [rounds]


def notes(n):
    colon, comma = n.random.choice([(": ", ", "), (" ", " "), (": ", " "), (" - ", ", ")])
    columns = zip(n.names, zip(*n.rounds, strict=True), strict=True)
    return "\n".join(name + colon + comma.join(map(str, each)) for name, each in columns), [
        n.rounds
    ]


def chat(n):
    lines = [", ".join(map("{} {}".format, n.names, row)) for row in n.rounds]
    return "\n".join(f"R{at}: {line}" for at, line in enumerate(lines, 1)), [n.rounds]


def spaces(n):
    return csv_text([n.names, *n.rounds], " "), [n.rounds]


def markdown(n):
    header, *rows = n.table(n.rounds)
    rows = [header, [":--"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows), [n.rounds]


LAYOUTS = (
    *(plain, sideways, running_totals, counting_down, blanks_for_zero, score_and_total, stacked),
    *(side_by_side, match_column, date_column, row_per_player, row_per_match),
    *(results_by_player, results_by_seat, bids_and_tricks),
    *(notes, chat, spaces, markdown),
)


def saved(rows, random):
    title, remark = random.random() < 0.4, random.random() < 0.3
    if isinstance(rows, str):
        return "Our night\n\n" * title + rows + "\n\nLoser buys the drinks" * remark
    rows = [["Our night"], []] * title + rows + [[], ["Loser buys the drinks"]] * remark
    if random.random() < 0.3:
        rows = [["", *row] for row in rows]
    if random.random() < 0.1:
        return xlsx(rows)
    text = csv_text(rows, random.choice(",;\t"), random.choice(["\n", "\r\n"]))
    return text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))


def scores(record, night):
    found = {seat.name: seat.total for seat in record.seats} if record.logged else boxes(record)
    return {
        name: each
        for name, each in found.items()
        if name != "Meza" or not night.passes_for_a_player
    }


def offered(content, **options):
    """The readings, and whether they were asked about. Where there are many, by way of answers."""
    try:
        return [read_all(content, **options).book], False
    except Undecided as undecided:
        answers = next_question(undecided)[1] if undecided.more else ()
        further = (book for said, _left in answers for book in offered(content, **vars(said))[0])
        return chain((each.book for each in undecided.readings), further), True


def written(layout, seed):
    night = Night(f"{layout.__name__} {seed}")
    if layout is counting_down and night.game.negatives:
        return written(layout, f"{seed}.")
    rows, matches = layout(night)
    is_final = layout in (row_per_match, results_by_player, results_by_seat)
    by_player = (each if is_final else map(list, zip(*each, strict=True)) for each in matches)
    return night, rows, [dict(zip(night.names, each, strict=True)) for each in by_player]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_is_stored_unasked_is_right_and_so_is_one_of_the_readings_offered(layout):
    for seed in range(CASES):
        night, rows, expected = written(layout, seed)
        game = night.game if night.random.random() < 0.6 else None
        books, asked = offered(saved(rows, night.random), game=game)
        right = (
            book
            for book in books
            if [scores(each, night) for each in book.records] == expected
            # Rounds that would all do for Take 5 are taken for it.
            if book.records[0].game.highest_wins == night.game.highest_wins or book.game_assumed
        )
        assert next(right, None), (seed, night.game.id, bool(game), asked, rows)


@pytest.mark.parametrize("layout", [sideways, stacked, notes, chat, spaces, markdown])
def test_a_plain_table_of_take_5_is_seldom_asked_about(layout):
    """Only where, by chance, every score rises or a last row adds up the others."""
    nights = (written(layout, seed) for seed in range(6 * CASES))
    known = [each for each in nights if each[0].game.bull_heads and each[0].round in KNOWN]
    asked = [rows for night, rows, _ in known if offered(saved(rows, night.random))[1]]
    assert len(asked) < len(known) / 10, asked


def test_the_total_of_somebody_who_has_hardly_scored_is_no_player():
    table = "Round,Ann,Ann Kokku,Bo,Bo Kokku,Zoë,Zoë Kokku\n1,20,20,8,8,0,0\n2,11,31,16,24,15,15\n"
    [book], asked = offered(f"{table}3,19,50,14,38,0,15\n".encode(), game=find_game())
    assert ([seat.name for seat in book.records[0].seats], asked) == (["Ann", "Bo", "Zoë"], False)


def test_a_column_of_far_larger_numbers_is_asked_about_wherever_it_stands():
    table = b"Round,Ann,Bo,Nambari,Cy\n1,14,18,1001,32\n2,12,2,1002,38\n3,4,0,1003,9\n"
    books, asked = offered(table, game=find_game("highest"))
    assert (asked, sorted(len(book.records[0].seats) for book in books)) == (True, [3, 4])
