"""What people do with their devices, in a word each."""

from dataclasses import replace

from scorekeeper.exchange.exporting import backup_of
from scorekeeper.exchange.merging.steps import Choices
from scorekeeper.games.catalog import find_game
from scorekeeper.history.documents import encode
from scorekeeper.match.given import add_round
from scorekeeper.match.scoring import correct_boxes
from scorekeeper.match.values import Score
from tests.files import load

FOURTH, FIFTH = [21, 0, 18, 14, 18], [6, 14, 15, 14, 6]
DICE = replace(find_game("skyjo"), id="dice", name="Dice")


def send(source, target, choice="ask", **choices):
    return load(target, backup_of(source), Choices(choice, **choices))


def play(store, match_id, *rounds):
    for points in rounds:
        store.change(match_id, lambda match, points=points: add_round(match, points))


def correct(store, match_id, points):
    """Change the first player's score in the first round."""
    store.change(match_id, lambda m: correct_boxes(m, 1, {0: Score(points)}))


def rename(store, old, new):
    with store.players.edit() as roster:
        roster.rename(roster.named(old).id, new)


def merge(store, gone, kept):
    store.players.merge(store.roster().named(gone).id, store.roster().named(kept).id)


def names(store):
    return [player.name for player in store.roster().players()]


def everything(store):
    """All that a user can see of a history."""
    matches = {each.id: encode(store.load(each.id)) for each in store.summaries()}
    people = {p.id: (p.name, p.colour, p.archived) for p in store.roster().players()}
    seasons = set(store.calendar.seasons())
    nights = {each.day: each.name for each in store.calendar.night_names()}
    rooms = {each.id: each for each in store.rooms.all()}
    return matches, people, set(store.own_games()), seasons, nights, rooms


def files(store):
    return {path: path.read_bytes() for path in store.folder.path.rglob("*.json")}
