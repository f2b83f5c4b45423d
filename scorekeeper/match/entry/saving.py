"""Saving an entry: what refuses it, what is asked first, and what follows it."""

from dataclasses import replace

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.games.fields import ONE
from scorekeeper.games.parts import TALLY
from scorekeeper.i18n import _, join_names
from scorekeeper.match.checks import reasons_to_ask
from scorekeeper.match.entry.cells import (
    Cell,
    bids_missing,
    empty_cells,
)
from scorekeeper.match.entry.state import Entry, open_entry, selecting, with_inputs
from scorekeeper.match.entry.storing import Step, check_input, store
from scorekeeper.match.entry.targets import Correction, OwnScore, PlayOff, WholeRound
from scorekeeper.match.points import (
    empty_fields,
    failure,
    require_complete,
    takers,
    with_implied,
)
from scorekeeper.match.values import Match


def save(entry: Entry, match: Match, anyway: bool) -> Step:
    """With `anyway`, a round that may be a miscount is not asked about."""
    if entry.picking and entry.part.kind == TALLY:
        # The second half of a double tap on Add finds nothing typed, and is no mistake.
        message = _("First tap who gets the points.") if any(entry.inputs.values()) else ""
        return Step(replace(entry, message=message))
    if slip := _slip_elsewhere(entry, match):
        return slip
    if entry.also and entry.cell in entry.inputs:
        entry = with_inputs(entry, {Cell(key): entry.inputs[entry.cell] for key in entry.also})
    stored = store(entry, match, everything=True)
    entry, target = stored.entry, entry.target
    if stored.dropped:
        return stored
    if refusal := _second_taker(entry, match):
        return stored._replace(refusal=refusal)
    # A guest fills their box bit by bit, and the round waits until it is whole.
    in_part = isinstance(target, OwnScore) and bool(entry.part.fields and entry.inputs)
    if not in_part and (missing := _missing(entry, match)):
        names = join_names([match.seat(seat_id).name for seat_id in missing])
        message = _("No score yet for {names}.").format(names=names)
        entry = replace(entry, message=message, skipped=frozenset())
        return stored._replace(entry=entry if entry.part.one_at_a_time else _to_empty(entry, match))
    # With the bids in, the round stays open while it is played.
    stays_open = entry.bidding and bool(entry.unfinished(match))
    if not (stays_open or in_part) and (refusal := _unscorable(entry, match)):
        return stored._replace(refusal=refusal)
    if not anyway and (reasons := _doubts(entry, match)):
        return stored._replace(ask=reasons)
    saving = (
        ()
        if stays_open and isinstance(target, WholeRound)
        else target.saving(entry.scores, entry.seen)
    )
    changes = (*stored.changes, *saving)
    if not entry.part.one_at_a_time or isinstance(target, Correction):
        return Step(replace(entry, closed=True), changes, saved=True)
    for change in changes:
        match = change(match)
    return Step(afterwards(entry, match), changes, saved=True)


def afterwards(entry: Entry, match: Match) -> Entry:
    """Once its target is done or gone, an entry closes, or goes on to the next turn."""
    if (target := entry.target.then(match)) is None:
        return replace(entry, closed=True)
    return open_entry(match, target)


def _missing(entry: Entry, match: Match) -> list[int]:
    """The seats that keep the entry from being saved."""
    if entry.part.kind == TALLY and not isinstance(entry.target, Correction):
        return [] if entry.selected in entry.scores else [entry.selected]
    if entry.part.is_sheet and isinstance(entry.target, Correction):
        # A match may have been ended on its totals, with boxes still empty.
        had = entry.target.stored(match)
        return [key for key in entry.unfinished(match) if not empty_fields(entry.part, had, key)]
    waiting = entry.unfinished(match)
    if entry.bidding:
        return [each for each in waiting if bids_missing(entry.part, entry.scores, [each])]
    return waiting


def _slip_elsewhere(entry: Entry, match: Match) -> Step | None:
    """Go to another cell whose input is no value, or the digits to mend it would miss it."""
    for cell in sorted(entry.inputs.keys() - {entry.cell}):
        try:
            check_input(entry, match, cell)
        except ScorekeeperError as error:
            return Step(selecting(entry, match, cell), refusal=str(error))
    return None


def _doubts(entry: Entry, match: Match) -> tuple[str, ...]:
    """A guest's own box is not asked about: the round then waits for the host."""
    if isinstance(entry.target, OwnScore | PlayOff):
        return ()
    if isinstance(entry.target, Correction) and entry.scores == entry.seen:
        return ()
    waiting = () if entry.part.one_at_a_time else entry.unfinished(match)
    return tuple(reasons_to_ask(match, entry.scores, entry.number(match), waiting))


def _second_taker(entry: Entry, match: Match) -> str:
    """A guest cannot empty another's box, so the first to have what only one side has keeps it."""
    if not isinstance(entry.target, OwnScore):
        return ""
    own, scores = entry.selected, entry.scores
    if own in (taken := takers(entry.part, scores)) and taken[1:]:
        message = _("Only one player has these fields in a round, but {names} have some.")
        return message.format(names=join_names([match.seat(seat_id).name for seat_id in taken]))
    if own not in taken and any(c.seat_id != own and c.field for c in entry.inputs):
        return _("This phone can only enter the score of its own seat.")
    for flag in (each for each in entry.part.fields if each.flag and each.who == ONE):
        others = [key for key, box in scores.items() if box.entered.get(flag.id) and key != own]
        if others and entry.inputs.get(Cell(own, flag.id)) == "1":
            message = _("Only one side has “{field}” in a round, and {name} has ticked it.")
            return message.format(field=_(flag.name), name=match.seat(others[0]).name)
    return ""


def _to_empty(entry: Entry, match: Match) -> Entry:
    """Select the next cell that must be filled, unless this is the only one."""
    seats = _missing(entry, match)
    cells = empty_cells(match, entry.part, entry.scores, seats, entry.cell)
    needed = [c for c in cells if (field := entry.part.field(c.field)) is None or field.required]
    return selecting(entry, match, needed[0]) if needed else replace(entry, fresh=True)


def _unscorable(entry: Entry, match: Match) -> str:
    if not entry.part.fields:
        return ""
    scores = with_implied(entry.part, entry.scores, entry.seat_ids(match))
    if isinstance(entry.target, WholeRound):
        try:
            require_complete(match, entry.part, scores)
        except ScorekeeperError as error:
            return str(error)
    return failure(match, entry.number(match), scores)
