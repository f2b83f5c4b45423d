"""The one pure function that takes an entry from one event to the next."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from scorekeeper.i18n import _, join_names
from scorekeeper.play.entry import events, typed
from scorekeeper.play.entry.piles import ADD_CARD, count
from scorekeeper.play.entry.state import Entry, Input, score_of
from scorekeeper.play.entry.targets import Change, WholeRound
from scorekeeper.rules.cards import Pile
from scorekeeper.rules.checks import reasons_to_ask
from scorekeeper.rules.errors import ScorekeeperError, StaleChange
from scorekeeper.rules.match import SAT_OUT, Match, Score
from scorekeeper.rules.scoring import check_score, enter_score


class Step(NamedTuple):
    """The entry once `changes` are stored, and what the user must be told.

    A `refusal` says why a tap did nothing, `dropped` why an input is gone, and `ask` why the
    round may be a miscount.
    """

    entry: Entry
    changes: tuple[Change, ...] = ()
    refusal: str = ""
    dropped: str = ""
    ask: tuple[str, ...] = ()
    saved: bool = False


def step(entry: Entry, match: Match, event: events.Event) -> Step:
    """What an event does, given the match as it is stored now."""
    if entry.closed:
        return Step(entry)
    try:
        entry.target.check(match)
    except StaleChange as error:
        typing = any(entry.inputs.values()) or not isinstance(event, events.Follow)
        return Step(replace(entry, closed=True), dropped=str(error) if typing else "")
    followed = _follow(entry, match)
    if followed.dropped or isinstance(event, events.Follow):
        return followed
    try:
        return _act(replace(followed.entry, message=""), match, event)
    except ScorekeeperError as error:
        return Step(followed.entry, refusal=str(error))


def check_input(match: Match, seat_id: int, unsaved: Input) -> None:
    """Raises ScorekeeperError for an input that cannot be a score."""
    if isinstance(unsaved, str) and not typed.is_whole(unsaved, match.game.negatives):
        match.game.check_score(unsaved, match.seat(seat_id).name)
    if isinstance(unsaved, Pile) and (refusal := count(unsaved, ADD_CARD)[1]):
        raise ScorekeeperError(refusal)
    if score := score_of(unsaved):
        check_score(match, seat_id, score)


def _follow(entry: Entry, match: Match) -> Step:
    """Take in what others have stored. Under an input, the box stays as this screen saw it."""
    seats = [seat.id for seat in entry.target.seats(match)]
    inputs = {key: each for key, each in entry.inputs.items() if key in seats}
    seen = {key: each for key, each in entry.target.stored(match).items() if key not in inputs}
    seen |= {key: each for key, each in entry.seen.items() if key in inputs}
    after = replace(entry, seen=seen, inputs=inputs)
    if entry.selected not in seats:
        after = _advance(_select(after, seats[-1]), match)
    elif entry.selected in seen and entry.selected not in entry.seen:
        # Or the next digit would replace a score that has only just arrived.
        after = _advance(after, match)
    if any(each for key, each in entry.inputs.items() if key not in seats):
        return Step(after, dropped=_("A player has left, so their score was not entered."))
    return Step(after)


def _act(entry: Entry, match: Match, event: events.Event) -> Step:
    seats = [seat.id for seat in entry.target.seats(match)]
    match event:
        case events.Key(key):
            return Step(_put(entry, typed.press(_text_before(entry, key), key)))
        case events.Next() if not entry.is_last(match):
            blank = {entry.selected} - entry.scores.keys()
            return _onward(_store(replace(entry, skipped=entry.skipped | blank), match), match)
        case events.Next() | events.Save():
            return _save(entry, match, anyway=event == events.Save(anyway=True))
        case events.Select(seat_id) if seat_id in seats:
            stored = _store(entry, match)
            return stored._replace(entry=_select(stored.entry, seat_id))
        case events.Move(by):
            further = seats[(seats.index(entry.selected) + by) % len(seats)]
            return _act(entry, match, events.Select(further))
        case events.SitOut(entry.selected):
            return _give(entry, match, SAT_OUT)
        case events.UsePile(entry.selected) if entry.pile:
            return _give(entry, match, entry.pile)
        case events.RestZero():
            check_input(match, entry.selected, entry.inputs.get(entry.selected, ""))
            zeros = {key: Score(0) for key in seats if key not in entry.scores}
            return _store(replace(entry, inputs={**entry.inputs, **zeros}), match, everyone=True)
    if isinstance(event, events.PileEvent):
        pile, refusal = count(entry.pile, event)
        return Step(entry if pile == entry.pile else _put(entry, pile), refusal=refusal)
    return Step(entry)


def _text_before(entry: Entry, key: str) -> str:
    """On a box that is not being typed in, a digit replaces the score and other keys edit it."""
    unsaved, score = entry.inputs.get(entry.selected), entry.scores.get(entry.selected)
    if isinstance(unsaved, str) and not entry.fresh:
        return unsaved
    return "" if key in typed.DIGITS or score is None or score.points is None else str(score.points)


def _put(entry: Entry, unsaved: Input) -> Entry:
    inputs = {**entry.inputs, entry.selected: unsaved}
    if unsaved == Pile() and not entry.seen.get(entry.selected, SAT_OUT).cards:
        # An empty calculator leaves a typed score alone.
        del inputs[entry.selected]
    return replace(entry, inputs=inputs, fresh=False)


def _select(entry: Entry, seat_id: int) -> Entry:
    return replace(entry, selected=seat_id, fresh=True)


def _advance(entry: Entry, match: Match) -> Entry:
    waiting = entry.waiting(match)
    following = [each for each in waiting if each not in entry.skipped] or waiting
    return _select(entry, following[0]) if following else entry


def _onward(stored: Step, match: Match) -> Step:
    return stored._replace(entry=_advance(stored.entry, match))


def _give(entry: Entry, match: Match, unsaved: Input) -> Step:
    entry = _put(entry, unsaved)
    if len(entry.target.seats(match)) == 1:
        return _save(entry, match, anyway=False)
    return _onward(_store(entry, match), match)


def _store(entry: Entry, match: Match, everyone: bool = False) -> Step:
    """Check the selected input, or all, and in a whole round turn it into a stored score.

    Where another screen was first, its score stands and the selection still moves on: a refusal
    would leave the digits that follow, meant for the next player, in this box.
    """
    stored, target = entry.target.stored(match), entry.target
    inputs, changes, dropped = dict(entry.inputs), list[Change](), []
    seen: dict[int, Score | None] = dict(entry.seen)
    for seat_id in [key for key in inputs if everyone or key == entry.selected]:
        unsaved = inputs.pop(seat_id)
        check_input(match, seat_id, unsaved)
        score, old = score_of(unsaved), stored.get(seat_id)
        if old not in (entry.seen.get(seat_id), score):
            message = _("The score of {name} has just been changed elsewhere. Please check it.")
            dropped.append(message.format(name=match.seat(seat_id).name))
            seen[seat_id] = old
        elif isinstance(target, WholeRound):
            changes.append(
                partial(
                    enter_score, serial=target.serial, seat_id=seat_id, score=score, replaces=old
                )
            )
            seen[seat_id] = score
        else:
            inputs[seat_id] = unsaved
    entry = replace(entry, inputs=inputs, seen={key: each for key, each in seen.items() if each})
    return Step(entry, tuple(changes), dropped=" ".join(dropped))


def _save(entry: Entry, match: Match, anyway: bool) -> Step:
    stored = _store(entry, match, everyone=True)
    entry, scores = stored.entry, stored.entry.scores
    if stored.dropped:
        return stored
    if missing := [seat.name for seat in entry.target.seats(match) if seat.id not in scores]:
        message = _("No score yet for {names}.").format(names=join_names(missing))
        entry = replace(entry, message=message, skipped=frozenset())
        return stored._replace(entry=_advance(entry, match))
    whole = isinstance(entry.target, WholeRound)
    if whole and not anyway and (reasons := reasons_to_ask(match, scores)):
        return stored._replace(ask=tuple(reasons))
    changes = (*stored.changes, *entry.target.saving(scores, entry.seen))
    return Step(replace(entry, closed=True), changes, saved=True)
