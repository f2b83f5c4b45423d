"""The one pure function that takes an entry from one event to the next."""

from collections.abc import Mapping
from dataclasses import replace

from scorekeeper.base.errors import ScorekeeperError, StaleChange
from scorekeeper.games.counters import pile_names
from scorekeeper.games.deck import Pile
from scorekeeper.games.fields import ONE
from scorekeeper.games.formulas import evaluate, whole
from scorekeeper.games.parts import TALLY, Shortcut
from scorekeeper.i18n import _
from scorekeeper.match.dealing import whose_turn
from scorekeeper.match.entry import events, typed
from scorekeeper.match.entry.cells import (
    SCORE,
    Cell,
    bids_missing,
    empty_cells,
    held,
    is_given_away,
)
from scorekeeper.match.entry.piles import ADD_CARD, count
from scorekeeper.match.entry.saving import afterwards, save
from scorekeeper.match.entry.state import Entry, Input, at_seat, selecting, with_inputs
from scorekeeper.match.entry.storing import Step, check_input, seen_under, store
from scorekeeper.match.entry.targets import OwnScore, WholeRound
from scorekeeper.match.points import (
    empty_fields,
    entered,
    known_values,
    preview,
    takers,
)
from scorekeeper.match.values import SAT_OUT, Match, Score


def step(entry: Entry, match: Match, event: events.Event) -> Step:
    """What an event does, given the match as it is stored now."""
    if entry.closed:
        return Step(entry)
    try:
        entry.target.check(match)
    except StaleChange as error:
        typing = any(entry.inputs.values()) or not isinstance(event, events.Follow)
        return Step(afterwards(entry, match), dropped=str(error) if typing else "")
    followed = _follow(entry, match)
    if followed.dropped or isinstance(event, events.Follow):
        return followed
    try:
        entry = replace(followed.entry, message="") if followed.entry.message else followed.entry
        return _act(entry, match, event)
    except ScorekeeperError as error:
        return Step(followed.entry, refusal=str(error))


def _follow(entry: Entry, match: Match) -> Step:
    """Take in what others have stored. Under an input, a cell stays as this screen saw it."""
    if entry.game != match.game:
        entry = _under_new_rules(entry, match)
    seats, stored = entry.seat_ids(match), entry.target.stored(match)
    inputs = {
        cell: each
        for cell, each in entry.inputs.items()
        if cell.seat_id in (entry.target.table(match) if is_given_away(entry.part, cell) else seats)
    }
    seen = seen_under(entry, stored, inputs)
    if (seen, inputs) == (entry.seen, entry.inputs) and entry.selected in seats:
        return Step(entry)
    after = replace(entry, seen=seen, inputs=inputs, also=entry.also.intersection(seats))
    if after.bidding and not (inputs or bids_missing(entry.part, seen, seats)):
        # Somebody else has finished the bids, so the next tap is meant for what follows them.
        finished_here = not bids_missing(entry.part, entry.seen, seats)
        after = after if finished_here else _advance(replace(after, bidding=False), match)
    elif entry.selected not in seats:
        after = _advance(at_seat(after, match, seats[-1]), match)
    elif _is_filled(after) and not _is_filled(entry):
        # Or the next digit would replace a value that has only just arrived.
        after = _advance(after, match)
    if any(each for cell, each in entry.inputs.items() if cell not in inputs):
        return Step(after, dropped=_("A player has left, so their score was not entered."))
    return Step(after)


def _under_new_rules(entry: Entry, match: Match) -> Entry:
    """A row has been added to the sheet, or taken away again by Undo."""
    part = entry.target.part(match)
    inputs = {c: each for c, each in entry.inputs.items() if not c.field or part.field(c.field)}
    seen = {**entry.target.stored(match)} if inputs != entry.inputs else entry.seen
    entry = replace(entry, game=match.game, part=part, inputs=inputs, seen=seen)
    gone = entry.cell.field and not part.field(entry.cell.field)
    return _advance(at_seat(entry, match, entry.selected), match) if gone else entry


def _is_filled(entry: Entry) -> bool:
    """Whether the selected cell has a stored value, or is covered by one."""
    box, field = entry.seen.get(entry.selected), entry.cell.field
    if entry.picking:
        return False
    return any(held(entry.part, box, each) for each in (field, SCORE)) or (
        field in known_values(entry.part, entry.seen, entry.selected)
    )


def _act(entry: Entry, match: Match, event: events.Event) -> Step:
    seats = entry.seat_ids(match)
    match event:
        case events.Key(key) if not entry.picking or entry.part.kind == TALLY:
            return Step(_put(entry, entry.cell, typed.press(_text_before(entry, key), key)))
        case events.Next() if not entry.is_last(match):
            return _onward(store(_passing(entry), match), match)
        case events.Next() | events.Save():
            return save(entry, match, anyway=event == events.Save(anyway=True))
        case events.Select(seat_id) if seat_id in seats and entry.part.kind == TALLY:
            return Step(_choose_in_tally(entry, seat_id))
        case events.Select(seat_id) if seat_id in seats:
            stored = store(entry, match)
            if entry.picking or (entry.part.fields and not entry.on_pad):
                return stored._replace(entry=at_seat(stored.entry, match, seat_id))
            return _selected(stored, match, Cell(seat_id, entry.cell.field))
        case events.Move(by):
            nobody = entry.picking and entry.part.kind == TALLY
            further = seats[(seats.index(entry.selected) + by - (nobody and by > 0)) % len(seats)]
            return _act(entry, match, events.Select(further))
        case events.SitOut(entry.selected):
            return _give(entry, match, {Cell(entry.selected): SAT_OUT})
        case events.Give() if entry.picking and entry.part.kind == TALLY:
            return Step(replace(entry, message=_("First tap who gets the points.")))
        case events.Give(entry.selected, points):
            return _give(entry, match, {Cell(entry.selected): str(points)})
        case events.UsePile(entry.selected) if entry.pile:
            return _use_pile(entry, match)
        case events.UseShortcut(seat_id, at) if seat_id in seats and entry.part.shortcuts[at:]:
            return _shortcut(entry, match, seat_id, entry.part.shortcuts[at], Pile())
        case events.RestZero() if entry.on_pad:
            empty = empty_fields(entry.part, entry.scores, entry.selected)
            zeros = {Cell(entry.selected, each.id): "0" for each in empty if 0 in each.held}
            return store(with_inputs(entry, zeros), match)
    if isinstance(event, events.PileEvent):
        pile, refusal = count(entry.pile, event, match.game)
        changed = entry if pile == entry.pile else _put(entry, entry.counted_cell, pile)
        return Step(changed, refusal=refusal)
    if isinstance(event, events.CellEvent) and entry.part.fields:
        return _act_on_cells(entry, match, event)
    return Step(entry)


def _act_on_cells(entry: Entry, match: Match, event: events.CellEvent) -> Step:
    part, seats = entry.part, entry.seat_ids(match)
    typed_in = [field.id for field in part.fields if not field.flag]
    match event:
        case events.SelectCell(seat_id, field) if seat_id in seats and (
            not field or part.field(field)
        ):
            return _selected(store(entry, match), match, Cell(seat_id, field))
        case events.PickBox(seat_id) if seat_id in seats:
            stored = store(entry, match)
            return stored._replace(entry=at_seat(stored.entry, match, seat_id))
        case events.Take(seat_id) if seat_id in seats and part.has_taker:
            return _take(store(entry, match), match, seat_id)
        case events.Uncover(seat_id) if seat_id in seats:
            stored = store(with_inputs(entry, {Cell(seat_id): ""}), match)
            return stored._replace(entry=at_seat(stored.entry, match, seat_id))
        case events.MoveField(by):
            at = (
                typed_in.index(entry.cell.field) + by if entry.asked and not entry.asked.flag else 0
            )
            further = events.SelectCell(entry.selected, typed_in[at % len(typed_in)])
            return _act_on_cells(entry, match, further)
        case events.Choose(None) if entry.asked:
            return store(_put(entry, entry.cell, ""), match)
        case events.Choose(value) if entry.asked:
            return _choose(_put(entry, entry.cell, str(value)), match)
        case events.Toggle(seat_id, field) if seat_id in seats and field not in typed_in:
            return _toggle(entry, match, Cell(seat_id, field))
    return Step(entry)


def _toggle(entry: Entry, match: Match, cell: Cell) -> Step:
    """A flag that only one side has leaves the others, and answers the question who has it."""
    if (flag := entry.part.field(cell.field)) is None:
        return Step(entry)
    ticked = [key for key, box in entry.scores.items() if box.entered.get(flag.id)]
    if cell.seat_id in ticked:
        return store(with_inputs(entry, {cell: "0"}), match)
    others = [key for key in ticked if flag.who == ONE and key in entry.seat_ids(match)]
    stored = store(
        with_inputs(entry, {**{Cell(key, flag.id): "0" for key in others}, cell: "1"}), match
    )
    return _onward(stored, match) if flag.who == ONE and entry.asked == flag else stored


def _take(stored: Step, match: Match, seat_id: int) -> Step:
    entry, moved = stored.entry, dict[Cell, Input]()
    for change in stored.changes:
        match = change(match)
    own = [field.id for field in entry.part.fields if not field.of_others]
    for other in takers(entry.part, entry.scores):
        for field, value in entry.scores[other].entered.items() if other != seat_id else ():
            if field in own:
                moved |= {Cell(other, field): "", Cell(seat_id, field): str(value)}
    theirs = (field.id for field in entry.part.fields if field.of_others)
    box = entry.scores.get(seat_id)
    moved |= {Cell(seat_id, field): "" for field in theirs if box and field in box.entered}
    done = store(with_inputs(entry, moved), match)
    empty = empty_cells(match, entry.part, done.entry.scores, entry.seat_ids(match), taker=seat_id)
    chosen = (
        selecting(done.entry, match, empty[0]) if empty else at_seat(done.entry, match, seat_id)
    )
    return Step(chosen, (*stored.changes, *done.changes), dropped=stored.dropped or done.dropped)


def _choose(entry: Entry, match: Match) -> Step:
    """A value's key goes on to the next cell, and the one that fills a sheet saves it."""
    chosen = store(_passing(entry), match)
    if isinstance(entry.target, OwnScore):
        full = entry.part.in_turns
    else:
        full = isinstance(entry.target, WholeRound) and _is_a_full_sheet(chosen.entry, match)
    return (
        save(entry, match, anyway=False) if full and not chosen.dropped else _onward(chosen, match)
    )


def _is_a_full_sheet(entry: Entry, match: Match) -> bool:
    """Not while a box that may stay empty could still change the score of whoever went last."""
    part, box = entry.part, entry.scores.get(entry.selected)
    if not (part.is_sheet and box) or entry.unfinished(match):
        return False

    def points(score: Score) -> int | None:
        scored = preview(match, entry.number(match), {**entry.scores, entry.selected: score})
        return scored.get(entry.selected, SAT_OUT).points

    open_boxes = [each for each in part.fields if not each.required and each.id not in box.entered]
    filled = (entered(box.entered | {each.id: each.held[-1]}) for each in open_boxes)
    return all(points(each) == points(box) for each in filled)


def _choose_in_tally(entry: Entry, seat_id: int) -> Entry:
    """Before any digit a tap picks the player. After one, it gives another the same points."""
    keys = entry.inputs.get(entry.cell)
    if entry.picking or not keys:
        inputs = {Cell(seat_id): keys} if keys else {}
        return replace(entry, cell=Cell(seat_id), inputs=inputs, also=frozenset(), picking=False)
    if seat_id != entry.selected:
        return replace(entry, also=entry.also ^ {seat_id})
    if not entry.also:
        return replace(entry, picking=True)
    other = Cell(min(entry.also))
    also = entry.also - {other.seat_id}
    return replace(entry, cell=other, inputs={other: entry.inputs[entry.cell]}, also=also)


def _text_before(entry: Entry, key: str) -> str:
    """On a cell that is not being typed in, a digit replaces the value and other keys edit it."""
    if isinstance(keys := entry.inputs.get(entry.cell), str) and not entry.fresh:
        return keys
    value = held(entry.part, entry.scores.get(entry.selected), entry.cell.field)
    return "" if key in typed.DIGITS or value is None or value.points is None else str(value.points)


def _put(entry: Entry, cell: Cell, unsaved: Input) -> Entry:
    inputs, field = {**entry.inputs, cell: unsaved}, entry.part.field(cell.field)
    if unsaved == Pile() and not entry.seen.get(cell.seat_id, SAT_OUT).cards:
        # An empty calculator leaves a typed score alone.
        del inputs[cell]
    if field and field.implied and not isinstance(entry.target, OwnScore):
        # The other side's number now follows from this one.
        others = (key for key, box in entry.scores.items() if field.id in box.entered)
        inputs |= {Cell(key, field.id): "" for key in others if key != cell.seat_id}
    return replace(entry, inputs=inputs, fresh=False)


def _passing(entry: Entry) -> Entry:
    """Next does not come back by itself to a cell that it leaves empty, or to a flag."""
    value = held(entry.part, entry.scores.get(entry.selected), entry.cell.field)
    if entry.picking or (value and not (entry.asked and entry.asked.flag)):
        return entry
    return replace(entry, skipped=entry.skipped | {entry.cell})


def _selected(stored: Step, match: Match, cell: Cell) -> Step:
    return stored._replace(entry=selecting(stored.entry, match, cell))


def _advance(entry: Entry, match: Match) -> Entry:
    if not (waiting := entry.waiting(match)):
        return replace(entry, fresh=True)
    if entry.part.has_taker and not entry.on_pad and not takers(entry.part, entry.scores):
        return replace(selecting(entry, match, waiting[0]), picking=len(entry.seat_ids(match)) > 1)
    if entry.part.in_turns:
        up, seats = whose_turn(match, entry.scores).id, entry.seat_ids(match)
        return at_seat(entry, match, up if up in seats else entry.selected)
    following = [cell for cell in waiting if cell not in entry.skipped] or waiting
    return selecting(entry, match, following[0])


def _onward(stored: Step, match: Match) -> Step:
    # The first box of a sheet says who went first.
    for change in stored.changes if stored.entry.part.in_turns else ():
        match = change(match)
    return stored._replace(entry=_advance(stored.entry, match))


def _give(entry: Entry, match: Match, inputs: Mapping[Cell, Input]) -> Step:
    """Fill the selected player's cell with one tap. Where it is the only one, that saves it."""
    entry = with_inputs(entry, inputs)
    entry = selecting(entry, match, entry.cell)
    alone = len(entry.target.seats(match)) == 1 and not entry.on_pad
    if alone or entry.part.one_at_a_time:
        return save(entry, match, anyway=False)
    return _onward(store(entry, match), match)


def _use_pile(entry: Entry, match: Match) -> Step:
    pile, refusal = count(entry.pile, ADD_CARD, match.game)
    if refusal:
        return Step(_put(entry, entry.counted_cell, pile), refusal=refusal)
    for shortcut in entry.part.shortcuts:
        if shortcut.counted and evaluate(shortcut.counted, pile_names(match.game, pile.cards)):
            return _shortcut(entry, match, entry.selected, shortcut, pile)
    return _give(entry, match, {entry.counted_cell: pile})


def _shortcut(entry: Entry, match: Match, seat_id: int, shortcut: Shortcut, pile: Pile) -> Step:
    """It reaches every box of the round, also from a guest's phone or a correction."""
    names = pile_names(match.game, pile.cards)
    others = str(whole(evaluate(shortcut.others, names)))
    seats = entry.target.table(match)
    if not shortcut.own:
        check_input(entry, match, entry.cell)
        inputs = {Cell(key): others for key in seats if key not in entry.scores}
    else:
        inputs = {Cell(key): others for key in seats if entry.scores.get(key) != SAT_OUT}
        inputs[Cell(seat_id)] = str(whole(evaluate(shortcut.own, names)))
    if isinstance(entry.target, WholeRound):
        return store(with_inputs(entry, inputs), match, everything=True)
    return save(with_inputs(entry, inputs), match, anyway=False)
