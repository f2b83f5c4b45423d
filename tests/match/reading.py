"""A match as the table would read it out."""

from scorekeeper.match.outcome import standings
from scorekeeper.match.scoring import correct_boxes
from scorekeeper.match.summary import summarise
from scorekeeper.match.values import Score


def ranking(match):
    return ", ".join(f"{each.rank} {each.name} {each.total}" for each in standings(match))


def winners(match):
    return summarise(match).winners


def corrected(match, number, seat, points):
    return correct_boxes(match, number, {seat: Score(points)})
