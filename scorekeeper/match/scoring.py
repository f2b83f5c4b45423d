"""Entering and correcting rounds. Each function returns a new match or raises ScorekeeperError."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from scorekeeper.base.errors import ScorekeeperError, StaleChange
from scorekeeper.games.counters import count_cards
from scorekeeper.games.deck import Pile
from scorekeeper.games.end_rule import MAX_ROUNDS
from scorekeeper.games.parts import TALLY, Part
from scorekeeper.i18n import _, join_names
from scorekeeper.match.dealing import has_begun, with_dealer_out
from scorekeeper.match.drafts import next_draft
from scorekeeper.match.ending import require_in_play, rescored, settle, with_closing_due
from scorekeeper.match.points import (
    check_fields,
    entered,
    numbers_in_their_field,
    require_complete,
    unfinished,
    with_implied,
    with_points,
)
from scorekeeper.match.values import CatchUp, Deal, Match, Round, Score, Seat

T = TypeVar("T")
Dated = TypeVar("Dated", CatchUp, Deal)

MAX_ENTRIES = 5000


def most_rounds(match: Match) -> int:
    """A closing sheet comes on top."""
    most = MAX_ENTRIES if match.game.main.kind == TALLY else MAX_ROUNDS
    return most + (match.closing is not None)


def check_score(match: Match, part: Part, seat_id: int, score: Score) -> None:
    seat = match.seat(seat_id)
    if score.fields is not None or score.aside:
        check_fields(match, part, seat, dict(score.fields or score.aside))
    if score.fields is None and score.points is not None:
        match.game.check_score(score.points, seat.name)
    if score.cards:
        count_cards(match.game, score.cards)


def require_present(match: Match, seat_id: int) -> None:
    if (seat := match.seat(seat_id)).left:
        raise StaleChange(_("{name} has left the match.").format(name=seat.name))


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
    require_present(match, seat_id)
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
        check_score(match, match.open_part, seat_id, score)
    if match.open_part.in_turns and not has_begun(match):
        # Whoever fills the first box went first.
        match = replace(match, deal=Deal(0, seat_id))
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
    present = [seat.id for seat in match.present]
    return tuple(map(match.seat, unfinished(match.open_part, match.draft.scores, present)))


def save_round(match: Match, serial: int) -> Match:
    """Close the round being entered. Raises StaleChange if round `serial` is closed already."""
    _require_open_round(match, serial)
    if missing := still_counting(match):
        raise ScorekeeperError(
            _("No score yet for {names}.").format(names=join_names([s.name for s in missing]))
        )
    present = [seat.id for seat in match.present]
    scores = with_dealer_out(match, with_implied(match.open_part, match.draft.scores, present))
    return append_round(match, {seat_id: scores[seat_id] for seat_id in present})


def _check_round(match: Match, number: int, scores: Round, changed: Round) -> None:
    part = match.part(number)
    for seat_id, score in changed.items():
        check_score(match, part, seat_id, score)
    if all(score.points is None for score in scores.values()) and not part.one_at_a_time:
        raise ScorekeeperError(_("Somebody has to play the round: everyone is sitting out."))


def append_round(match: Match, scores: Round, whole: bool = True) -> Match:
    """Add a round that was played, even past the end: an imported one is never dropped.

    Only a sheet can count without being `whole`.
    """
    if (played := len(match.rounds)) >= most_rounds(match):
        message = (
            _("A tally holds at most {most} entries.")
            if match.open_part.kind == TALLY
            else _("A match holds at most {most} rounds.")
        )
        raise ScorekeeperError(message.format(most=most_rounds(match)))
    scores = numbers_in_their_field(match.open_part, scores)
    _check_round(match, played + 1, scores, scores)
    if whole or not match.open_part.is_sheet:
        require_complete(match, match.open_part, scores)
    longer = replace(
        match,
        rounds=(*match.rounds, dict(scores)),
        draft=next_draft(match),
        ending=replace(match.ending, playoffs=(), shared=False),
    )
    return with_closing_due(with_points(longer, played + 1))


def end_on_totals(match: Match, serial: int) -> Match:
    """End the match with the sheet as far as it is filled."""
    _require_open_round(match, serial)
    sheet = {seat.id: match.draft.scores.get(seat.id, entered({})) for seat in match.present}
    saved = append_round(match, sheet, whole=False)
    return replace(saved, ending=replace(saved.ending, called=True, play_on=True, extra_rounds=0))


def _round(match: Match, number: int) -> Round:
    if not 1 <= number <= len(match.rounds):
        raise StaleChange(_("There is no round {round}.").format(round=number))
    return match.rounds[number - 1]


def correct_boxes(match: Match, number: int, boxes: Round) -> Match:
    """Change boxes of round `number` together. The points of later rounds follow."""
    boxes = numbers_in_their_field(match.part(number), boxes)
    corrected, part = {**_round(match, number), **boxes}, match.part(number)
    _check_round(match, number, corrected, boxes)
    if not part.is_sheet:
        require_complete(match, part, corrected)
    rounds = (*match.rounds[: number - 1], corrected, *match.rounds[number:])
    return settle(rescored(match, replace(match, rounds=rounds), number))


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
    closing = match.closing and match.closing - (number <= match.closing)
    shorter = replace(match, rounds=rounds, ending=ending, seats=seats, deal=deal, closing=closing)
    return settle(rescored(match, shorter, number))


def remove_rounds_after(match: Match, number: int, replaces: Sequence[Round]) -> Match:
    """Keep the first `number` rounds. Raises StaleChange unless the rounds are still `replaces`."""
    if list(match.rounds) != list(replaces):
        raise round_changed(len(replaces))
    for last in range(len(replaces), number, -1):
        match = remove_round(match, last, replaces[last - 1])
    return match
