"""Matches as JSON documents, and back. Reading checks everything that it takes."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from typing import Any

from scorekeeper.base.data import (
    WrongValue,
    converter,
    exactly,
    from_data,
    missing_field,
    to_data,
    write_in_full,
    wrong_field,
)
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import MAX_NAME
from scorekeeper.games.counters import count_cards
from scorekeeper.games.deck import Pile, count_heads
from scorekeeper.games.definition import MAX_SCORE, Game
from scorekeeper.history.errors import DamagedFile
from scorekeeper.history.migrations import upgrade_document
from scorekeeper.i18n import _
from scorekeeper.match.points import entered, require_complete, with_points
from scorekeeper.match.scoring import check_score, most_rounds
from scorekeeper.match.seating import MAX_SEATS, check_table_size
from scorekeeper.match.setup import PlaySetup
from scorekeeper.match.teams import MAX_PEOPLE, group_teams, people_of
from scorekeeper.match.values import SAT_OUT, Draft, Logged, Match, Round, Score

Document = dict[str, Any]

FORMAT_VERSION = 3
MAX_NOTE = 2000
ID_PATTERN = re.compile(r"[0-9a-z][0-9a-z_-]{0,63}")
_SAT_OUT, _COVER = "-", "="
_SEAT_IDS = 999
_JSON = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))
# Each Undo can put one draft aside, and far fewer steps than this are kept.
_MOST_DRAFTS = 100
# Every format has written these. Taking a default for one would hide a loss.
_REQUIRED = ("date", "added", "place", "note")
RARE: Document = {
    "ignored": False,
    "closing": None,
    "usual_end": False,
    "tokens": {},
    "variant": "",
    "expansions": [],
}
"""These are left out of a document while they have their default."""
_REQUIRED_UNLESS_LOGGED = ("rounds", "draft", "ending")


def _write_round(scores: Round) -> list[Any]:
    """Boxes by seat id: points, [points, cards...], "-" for sitting out, null for absent.

    A pad's box is an object of its fields, with any `cards`, and without the points. Where a
    final score covers the fields, it is under "=".
    """
    boxes: list[Any] = [None] * (max(scores, default=-1) + 1)
    for seat_id, (points, cards, fields, aside, _carried) in scores.items():
        if fields is not None:
            boxes[seat_id] = dict(fields) | ({"cards": list(cards)} if cards else {})
        else:
            final = _SAT_OUT if points is None else [points, *cards] if cards else points
            boxes[seat_id] = {**dict(aside), _COVER: final} if aside else final
    return boxes


# A long match has the same few numbers again and again, and each save reads them back.
plain_box = lru_cache(1024)(Score)


def _read_box(box: Any) -> Score:
    if type(box) is int:
        return plain_box(box)
    if box == _SAT_OUT:
        return SAT_OUT
    if type(box) is dict:
        fields = dict(box)
        # A field may be called "cards", too.
        cards = fields.pop("cards") if type(box.get("cards")) is list else ()
        cover = fields.pop(_COVER, None)
        score = entered({key: exactly(value, int) for key, value in fields.items()}, tuple(cards))
        if type(cover) is dict:
            raise WrongValue(cover)
        return score if cover is None else _read_box(cover)._replace(aside=score.fields or ())
    points, *cards = exactly(box, list) or [None]
    return Score(exactly(points, int), tuple(cards))


def _read_round(boxes: Any, _kind: object) -> Round:
    return {at: _read_box(box) for at, box in enumerate(exactly(boxes, list)) if box is not None}


converter.register_unstructure_hook_func(lambda kind: kind == Round, _write_round)
converter.register_structure_hook_func(lambda kind: kind == Round, _read_round)
# An undo step holds the earlier value of a field, which may have been its default.
write_in_full(Match)


def encode(match: Match) -> Document:
    document = to_data(match)
    for field in RARE:
        if document[field] == RARE[field]:
            del document[field]
    # No undo step holds these, so they need not take room in every file and link.
    for field in (*_REQUIRED_UNLESS_LOGGED, "deal") if match.logged else ("logged",):
        del document[field]
    return document


def decode(document: Mapping[str, Any], scored: bool = True) -> Match:
    """Raises DamagedFile, whose message says what is wrong, for anything we would not write.

    Unless it is `scored`, the points that follow from fields are not worked out.
    """
    try:
        _require(isinstance(document, dict), "match", document)
        document = upgrade_document(document)
        for field in _REQUIRED + (() if document.get("logged") else _REQUIRED_UNLESS_LOGGED):
            if field not in document:
                raise missing_field(field)
        record = from_data(Match, document)
        _check_record(record)
        return with_points(record) if scored and record.rounds else record
    except (ScorekeeperError, RecursionError) as error:
        raise DamagedFile(str(error)) from error


@contextmanager
def refusing_unreadable() -> Iterator[None]:
    """Around reading back what is about to be saved: it must not be found damaged later."""
    try:
        yield
    except (ScorekeeperError, TypeError, ValueError, LookupError, AttributeError) as error:
        raise ScorekeeperError(_("This cannot be saved: {reason}").format(reason=error)) from error


def checked_document(record: Match, scored: bool = True) -> tuple[Document, Match]:
    """The record's document, and what it reads back as. Raises ScorekeeperError if it does not."""
    with refusing_unreadable():
        document = encode(record)
        return document, decode(document, scored)


def to_json(value: object) -> bytes:
    return _JSON.encode(value).encode(errors="replace")


def _require(sound: object, field: str, value: object) -> None:
    if not sound:
        raise wrong_field(field, value)


def _is_moment(text: str) -> bool:
    try:
        return datetime.fromisoformat(text).date().isoformat() == text[:10]
    except ValueError:
        return False


def check_note(place: str, note: str) -> None:
    if max(len(place), len(note)) > MAX_NOTE:
        raise ScorekeeperError(
            _("A place or a note holds at most {most} characters.").format(most=MAX_NOTE)
        )


def _check_record(record: Match) -> None:
    _require(ID_PATTERN.fullmatch(record.id), "id", record.id)
    _require(record.date is None or _is_moment(record.date), "date", record.date)
    _require(record.minutes >= 0, "minutes", record.minutes)
    people = people_of(record)
    _require(len(people) <= MAX_PEOPLE, "seats", len(people))
    for person in people:
        _require(0 < len(person.name) <= MAX_NAME, "seats.name", person.name)
    PlaySetup.of(record).check()
    ids = [seat.id for seat in record.seats]
    _require(len(set(ids)) == len(ids), "seats.id", ids)
    for seat in record.seats:
        _require(0 <= seat.id < _SEAT_IDS, "seats.id", seat.id)
        _require(len(seat.members) != 1, "seats.members", seat.members)
    if record.logged:
        _check_logged(record, record.logged)
    else:
        _check_scored(record)


def _check_logged(match: Match, logged: Logged) -> None:
    _require(not match.rounds, "rounds", len(match.rounds))
    sizes = [len(seat.people) for seat in match.seats]
    teams = logged.teams or (0,) * len(sizes)
    _require(min(teams, default=0) >= 0, "logged.teams", teams)
    _require(list(map(len, group_teams(teams))) == sizes, "logged.teams", teams)
    for row in logged.sheet:
        _require(len(row.scores) == sum(sizes), "logged.sheet.scores", row.scores)


def _check_scored(match: Match) -> None:
    names, played = {seat.id: seat.name for seat in match.seats}, len(match.rounds)
    _require(len(names) <= MAX_SEATS, "seats", len(names))
    _require(played <= most_rounds(match), "rounds", played)
    check_table_size(match.game, len(match.present))
    for seat in match.seats:
        for catch_up in seat.catch_ups:
            _require(0 <= catch_up.after <= played, "seats.catch_ups.after", catch_up.after)
    if deal := match.deal:
        _require(0 <= deal.after <= played, "deal.after", deal.after)
        _require(deal.seat in names, "deal.seat", deal.seat)

    def check_seated(field: str, by_seat: Iterable[Mapping[int, object]]) -> None:
        for values in by_seat:
            _require(values.keys() <= names.keys(), field, values)

    drafts = _drafts(match.draft)
    for draft in drafts:
        check_seated("draft", (draft.scores, draft.typed, draft.piles))
        for pile in draft.piles.values():
            check_pile(pile, match.game)
    check_seated("rounds", match.rounds)
    closing = match.closing
    _require(closing is None or (match.game.closing and 0 <= closing <= played), "closing", closing)
    least, most = match.game.min_score, match.game.max_score
    for number, scores in enumerate((*match.rounds, *(draft.scores for draft in drafts)), 1):
        part = match.part(number)
        for seat_id, score in scores.items():
            if score.cards or score.aside or score.fields is not None:
                check_score(match, part, seat_id, score)
            elif score.points is not None and not least <= score.points <= most:
                match.game.check_score(score.points, names[seat_id])
        if part.fields and number <= played and not part.is_sheet:
            require_complete(match, part, scores)
    check_seated("ending.playoffs", match.ending.playoffs)
    tied_after, extra = match.ending.tied_after, match.ending.extra_rounds
    _require(tied_after >= 0, "ending.tied_after", tied_after)
    _require(0 <= extra <= played + 1 - tied_after, "ending.extra_rounds", extra)


def _drafts(first: Draft) -> list[Draft]:
    drafts = [first]
    while following := drafts[-1].following:
        drafts.append(following)
    _require(len(drafts) <= _MOST_DRAFTS, "draft.following", len(drafts))
    return drafts


def check_pile(pile: Pile, game: Game | None = None) -> Pile:
    """The pile, if a calculator could hold it. Raises ScorekeeperError otherwise."""
    if game:
        count_cards(game, pile.cards)
    else:
        count_heads(pile.cards)
    _require(all(0 < heads <= MAX_SCORE for heads in pile.by_heads), "by_heads", pile.by_heads)
    _require(re.fullmatch("[0-9]{0,3}", pile.typed), "typed", pile.typed)
    return pile
