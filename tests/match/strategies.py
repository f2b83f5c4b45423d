"""Matches for property tests, reached through the same changes that a table makes."""

from contextlib import suppress

from hypothesis import strategies as st

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.catalog import bundled_games
from scorekeeper.games.end_rule import EndRule
from scorekeeper.match import ending, given, scoring, seating
from scorekeeper.match.outcome import leaders
from scorekeeper.match.values import Score

GAMES = [
    game
    for game in bundled_games()
    if game.min_players == 2 and game.max_players > 9 and game.main.has_dealer and not game.closing
]
NAMES = ["Léa", "<b>x", "=1+1", "美咲", "محمد", "x" * 40, "Ann Bo", 'Q"\\']

end_rules = st.builds(
    EndRule,
    limit=st.none() | st.integers(1, 30),
    reach=st.booleans(),
    rounds=st.none() | st.integers(1, 4),
)


def _changes(draw, match):
    # Few different scores, so that ties are common.
    points = st.sampled_from([0, 5, 5, 10, None, max(match.game.min_score, -5)])
    seat, serial = draw(st.sampled_from(match.seats)).id, match.draft.serial
    number = draw(st.integers(1, len(match.rounds) or 1))
    played = match.rounds[number - 1] if match.rounds else {}
    score = draw(points.map(Score) | st.just(Score(8, (55, 1))))
    return [
        *[lambda: given.add_round(match, [draw(points) for _seat in match.present])] * 6,
        *[lambda: ending.play_extra_round(match)] * 2,
        lambda: scoring.enter_score(match, serial, seat, score, match.draft.scores.get(seat)),
        lambda: scoring.keep_input(match, serial, seat, "3+5", None),
        lambda: scoring.correct_boxes(match, number, {seat: score}),
        lambda: scoring.remove_round(match, number, played),
        lambda: seating.join(match, draw(st.sampled_from(NAMES)), draw(st.integers(0, 10))),
        lambda: seating.leave(match, seat),
        lambda: seating.come_back(match, seat),
        lambda: seating.change_seats(match, draw(st.permutations([s.id for s in match.seats]))),
        lambda: ending.end_now(match),
        lambda: ending.play_on(match),
        lambda: ending.share_win(match),
        lambda: ending.play_off(match, {s.id: draw(st.integers(0, 1)) for s in leaders(match)}),
        lambda: ending.change_end(match, draw(end_rules)),
    ]


@st.composite
def matches(draw):
    names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=5, unique=True))
    match = seating.start_match(draw(st.sampled_from(GAMES)), names, draw(end_rules))
    for _step in range(draw(st.integers(0, 25))):
        changes = _changes(draw, match)
        with suppress(ScorekeeperError):
            match = changes[draw(st.integers(0, len(changes) - 1))]()
    return match
