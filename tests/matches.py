"""Matches for tests, written the way a score sheet reads."""

from scorekeeper.games.catalog import find_game
from scorekeeper.match.scoring import append_round
from scorekeeper.match.seating import start_match
from scorekeeper.match.values import Score

WORKED = """
    Lucas Emma Hugo Léa Nathan
    10    12   0    9   13
    0     26   20   13  0
    16    3    21   11  0
    21    0    18   14  18
    6     14   15   14  6
"""
NAMES, *_boxes = (line.split() for line in WORKED.strip().splitlines())
ROUNDS = [list(map(int, row)) for row in _boxes]
FINAL = [("Nathan", 37), ("Lucas", 53), ("Emma", 55), ("Léa", 61), ("Hugo", 74)]
TEN_NAMES = ["Lucas", "Emma", "Hugo", "Léa", "Nathan", "Zoé", "Omar", "Ida", "Paul", "Mila"]


def match_from(sheet, game="take5", end=None, rounds=None):
    """Names on the first line, then a line per round; a dash sits out."""
    names, *rows = (line.split() for line in sheet.strip().splitlines())
    match = start_match(find_game(game), names, end)
    for row in rows[:rounds]:
        scores = {seat: Score(None if box == "-" else int(box)) for seat, box in enumerate(row)}
        match = append_round(match, scores)
    return match
