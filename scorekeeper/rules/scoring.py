"""Entering and correcting rounds. Each function returns a new match or raises ScorekeeperError."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from scorekeeper.i18n import _, join_names
from scorekeeper.rules.cards import Pile, count_heads
from scorekeeper.rules.drafts import next_draft
from scorekeeper.rules.ending import require_in_play, settle
from scorekeeper.rules.errors import ScorekeeperError, StaleChange
from scorekeeper.rules.games import MAX_ROUNDS
from scorekeeper.rules.match import CatchUp, Deal, Match, Round, Score, Seat

T = TypeVar("T")
Dated = TypeVar("Dated", CatchUp, Deal)


def check_score(match: Match, seat_id: int, score: Score) -> None:
    name = match.seat(seat_id).name
    if score.points is not None:
        match.game.check_score(score.points, name)
    if score.cards:
        count_heads(score.cards)


def _require_open_round(match: Match, serial: int) -> None:
    if serial != match.draft.serial:
        raise StaleChange(_("That round has already closed, so this score was not entered."))
    require_in_play(match)


def _changed_meanwhile(match: Match, seat_id: int) -> StaleChange:
    return StaleChange(
        _("The score of {name} has just been changed elsewhere. Please check it.").format(
            name=match.seat(seat_id).name
        )
    )


def _require_box(match: Match, serial: int, seat_id: int, *expected: Score | None) -> None:
    _require_open_round(match, serial)
    if match.seat(seat_id).left:
        raise StaleChange(_("{name} has left the match.").format(name=match.seat(seat_id).name))
    if match.draft.scores.get(seat_id) not in expected:
        raise _changed_meanwhile(match, seat_id)


def _with(boxes: Mapping[int, T], seat_id: int, value: T | None) -> dict[int, T]:
    others = {key: each for key, each in boxes.items() if key != seat_id}
    return others if value is None else {**others, seat_id: value}


def enter_score(
    match: Match, serial: int, seat_id: int, score: Score | None, replaces: Score | None
) -> Match:
    """Put a score into the round being entered, or take it out with None.

    Raises StaleChange unless that round is still `serial` and the box still holds `replaces`.
    """
    _require_box(match, serial, seat_id, replaces, score)
    if score is not None:
        check_score(match, seat_id, score)
    draft = replace(match.draft, scores=_with(match.draft.scores, seat_id, score))
    return keep_input(replace(match, draft=draft), serial, seat_id, None, score)


def keep_input(
    match: Match, serial: int, seat_id: int, unsaved: str | Pile | None, over: Score | None
) -> Match:
    """Remember what is on a keypad or in a calculator, so that it survives a restart."""
    _require_box(match, serial, seat_id, over)
    typed = _with(match.draft.typed, seat_id, unsaved if isinstance(unsaved, str) else None)
    piles = _with(match.draft.piles, seat_id, unsaved if isinstance(unsaved, Pile) else None)
    return replace(match, draft=replace(match.draft, typed=typed, piles=piles))


def still_counting(match: Match) -> tuple[Seat, ...]:
    return tuple(seat for seat in match.present if seat.id not in match.draft.scores)


def save_round(match: Match, serial: int) -> Match:
    """Close the round being entered. Raises StaleChange if round `serial` is closed already."""
    _require_open_round(match, serial)
    if missing := still_counting(match):
        raise ScorekeeperError(
            _("No score yet for {names}.").format(names=join_names([s.name for s in missing]))
        )
    return append_round(match, {seat.id: match.draft.scores[seat.id] for seat in match.present})


def _require_a_player(scores: Round) -> None:
    if all(score.points is None for score in scores.values()):
        raise ScorekeeperError(_("Somebody has to play the round: everyone is sitting out."))


def append_round(match: Match, scores: Round) -> Match:
    """Add a round that was played, even past the end: an imported one is never dropped."""
    if len(match.rounds) >= MAX_ROUNDS:
        raise ScorekeeperError(_("A match holds at most {most} rounds.").format(most=MAX_ROUNDS))
    for seat_id, score in scores.items():
        check_score(match, seat_id, score)
    _require_a_player(scores)
    return replace(
        match,
        rounds=(*match.rounds, dict(scores)),
        draft=next_draft(match),
        ending=replace(match.ending, playoffs=(), shared=False),
    )


def add_round(match: Match, points: Sequence[int | None]) -> Match:
    """Add a round from one score per player, in seat order; None sits a player out."""
    require_in_play(match)
    if len(points) != len(match.present):
        raise ScorekeeperError(
            _("A round needs {players} scores, not {scores}.").format(
                players=len(match.present), scores=len(points)
            )
        )
    return append_round(
        match, {seat.id: Score(each) for seat, each in zip(match.present, points, strict=True)}
    )


def _round(match: Match, number: int) -> Round:
    if not 1 <= number <= len(match.rounds):
        raise StaleChange(_("There is no round {round}.").format(round=number))
    return match.rounds[number - 1]


def correct_score(
    match: Match, number: int, seat_id: int, score: Score, replaces: Score | None
) -> Match:
    """Change a box of round `number` (from 1). Raises StaleChange unless it holds `replaces`."""
    scores = _round(match, number)
    if scores.get(seat_id) not in (replaces, score):
        raise _changed_meanwhile(match, seat_id)
    check_score(match, seat_id, score)
    corrected = {**scores, seat_id: score}
    _require_a_player(corrected)
    rounds = (*match.rounds[: number - 1], corrected, *match.rounds[number:])
    return settle(replace(match, rounds=rounds))


def round_changed(number: int) -> StaleChange:
    message = _("Round {round} has just been changed elsewhere. Please check it.")
    return StaleChange(message.format(round=number))


def remove_round(match: Match, number: int, replaces: Mapping[int, Score]) -> Match:
    """Take out round `number`. Raises StaleChange unless it still holds `replaces`."""
    if _round(match, number) != replaces:
        raise round_changed(number)
    ending = match.ending
    if ending.extra_rounds and number > ending.tied_after:
        ending = replace(ending, extra_rounds=ending.extra_rounds - 1)
    elif ending.extra_rounds:
        ending = replace(ending, tied_after=ending.tied_after - 1)
    rounds = match.rounds[: number - 1] + match.rounds[number:]

    def moved_up(event: Dated) -> Dated:
        return replace(event, after=event.after - (number <= event.after))

    seats = tuple(replace(s, catch_ups=tuple(map(moved_up, s.catch_ups))) for s in match.seats)
    deal = match.deal and moved_up(match.deal)
    return settle(replace(match, rounds=rounds, ending=ending, seats=seats, deal=deal))


def remove_rounds_after(match: Match, number: int, replaces: Sequence[Round]) -> Match:
    """Keep the first `number` rounds. Raises StaleChange unless the rounds are still `replaces`."""
    if list(match.rounds) != list(replaces):
        raise round_changed(len(replaces))
    for last in range(len(replaces), number, -1):
        match = remove_round(match, last, replaces[last - 1])
    return match
