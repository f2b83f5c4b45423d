"""The shortcuts that make a large history quick give what the long way gives."""

from dataclasses import replace
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.history import documents as codec
from scorekeeper.history.errors import DamagedFile
from scorekeeper.rules.standings import outcome, standings
from scorekeeper.rules.summary import Line, summarise
from tests.matches import WORKED, match_from
from tests.rules.strategies import matches

# Some equal a sound value, and so would be found in a careless cache.
ODD_VALUES = [None, True, False, 0, 0.0, 1, 1.0, -1, 7, 172, 10**30, "-", "", [], [5, 11], {}]


def decoded(document):
    try:
        return codec.decode(document)
    except DamagedFile:
        return None


def decoded_the_long_way(document):
    def box_by_box(rounds, game, names):
        return tuple(codec._decode_round(boxes, game, names) for boxes in rounds)

    uncached = codec._decode_seat.__wrapped__
    with patch.multiple(codec, _decode_rounds=box_by_box, _decode_seat=uncached):
        return decoded(document)


@given(matches() | st.just(match_from(WORKED)), st.data())
def test_a_document_is_taken_or_refused_as_it_is_box_by_box(match, data):
    match = replace(match, id="a")
    document = codec.encode(match)
    assert decoded(document) == decoded_the_long_way(document) == match
    rounds, seats = document["rounds"], document["seats"]
    places = [(holder, at) for holder in (rounds, *rounds) for at in range(len(holder))]
    places += [(seat, key) for seat in seats for key in seat]
    for holder, key in data.draw(st.lists(st.sampled_from(places), min_size=1, max_size=8)):
        sound = holder[key]
        for holder[key] in ODD_VALUES:
            assert decoded(document) == decoded_the_long_way(document)
        holder[key] = sound


@given(matches())
def test_a_summary_says_what_the_standings_and_the_outcome_say(match):
    end, worst_of = outcome(match), min if match.game.highest_wins else max
    expected = []
    for seat, total, rank in standings(match):
        boxes = [scores[seat.id].points for scores in match.rounds if seat.id in scores]
        own = [points for points in boxes if points is not None]
        won = end is not None and seat in end.winners
        figures = len(own), sum(own), worst_of(own, default=None), own.count(0)
        expected.append(Line("", seat.name, total, rank, won, seat.left, seat.start, *figures))
    summary = summarise(match)
    assert (summary.finished, list(summary.lines)) == (end is not None, expected)
