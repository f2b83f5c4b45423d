"""Matches and results as JSON documents, and back. Reading checks everything it takes."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache, lru_cache
from itertools import chain
from typing import Any, TypeVar

from scorekeeper.history.errors import DamagedFile
from scorekeeper.rules.cards import count_heads
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import MAX_ROUNDS, Game, game_from_data, game_to_data
from scorekeeper.rules.match import (
    SAT_OUT,
    Draft,
    Ending,
    Finisher,
    Match,
    Record,
    Result,
    Round,
    Score,
    Seat,
)
from scorekeeper.rules.names import MAX_NAME
from scorekeeper.rules.seating import MAX_SEATS, check_table_size

Document = dict[str, Any]
T = TypeVar("T")

ID_PATTERN = re.compile(r"[0-9a-z][0-9a-z_-]{0,63}")
_SAT_OUT = "-"
_SEAT_IDS = 999
_LARGEST_NUMBER = 10**15
_MALFORMED = (ScorekeeperError, ValueError, TypeError, LookupError, AttributeError, RecursionError)

# A history holds the same few games, seats and scores thousands of times over.
_known_games: dict[str, Game] = {}
_plain_score = cache(Score)
_UNDECIDED = Ending()


class decoding:
    """Turns whatever a malformed document raises into DamagedFile. Quicker than a generator."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, _MALFORMED):
            raise DamagedFile(str(error)) from error


def exactly(kind: type[T], value: object) -> T:
    """The value, if it has this very type: JSON's true is no number here."""
    if type(value) is not kind:
        raise TypeError(f"{value!r:.40} is no {kind.__name__}")
    return value


def _number(value: object) -> int:
    if type(value) is not int or abs(value) > _LARGEST_NUMBER:
        raise ValueError(f"{value!r:.40} is no score")
    return value


def _optional_number(value: object) -> int | None:
    return None if value is None else _number(value)


def _name(value: object) -> str:
    if not 0 < len(name := exactly(str, value)) <= MAX_NAME:
        raise ValueError(f"{name!r:.40} is no name")
    return name


def _moment(value: object) -> str:
    text = exactly(str, value)
    if datetime.fromisoformat(text).date().isoformat() != text[:10]:
        raise ValueError(f"{text} is no date")
    return text


def _set_fields(value: object, *always: str) -> Document:
    return {
        key: item
        for key, item in vars(value).items()
        if key != "colour" and (item or key in always)
    }


def _encode_round(scores: Round) -> list[Any]:
    """Boxes by seat id: points, [points, cards...], "-" for sitting out, null for absent."""
    boxes: list[Any] = [None] * (max(scores, default=-1) + 1)
    for seat_id, (points, cards) in scores.items():
        boxes[seat_id] = _SAT_OUT if points is None else [points, *cards] if cards else points
    return boxes


def _decode_round(boxes: object, game: Game, names: Mapping[int, str]) -> Round:
    scores = {}
    for seat_id, box in enumerate(exactly(list, boxes)):
        if box is None:
            continue
        name = names[seat_id]
        if type(box) is list:
            count_heads(box[1:])
            scores[seat_id] = Score(game.check_score(box[0], name), tuple(box[1:]))
        elif box == _SAT_OUT:
            scores[seat_id] = SAT_OUT
        else:
            scores[seat_id] = _plain_score(game.check_score(box, name))
    return scores


def _decode_rounds(rounds: list[Any], game: Game, names: Mapping[int, str]) -> tuple[Round, ...]:
    """Most matches hold plain numbers only, which can be checked all at once."""
    boxes = list(chain.from_iterable(rounds))
    if (
        set(map(type, boxes)) == {int}
        and game.min_score <= min(boxes) <= max(boxes) <= game.max_score
        and set(map(type, rounds)) == {list}
        and max(map(len, rounds)) <= len(names) == max(names) + 1
    ):
        return tuple([dict(enumerate(map(_plain_score, scores))) for scores in rounds])
    return tuple(_decode_round(scores, game, names) for scores in rounds)


def encode(record: Record) -> Document:
    document: Document = {
        "kind": "match" if isinstance(record, Match) else "result",
        "id": record.id,
        "date": record.date,
        "added": record.added,
        "place": record.place,
        "note": record.note,
        "game": game_to_data(record.game),
        "seats": [_set_fields(seat, "id", "total") for seat in record.seats],
    }
    if isinstance(record, Result):
        flags = ("highest_wins", "finished", "ignored", "minutes")
        return document | {flag: getattr(record, flag) for flag in flags}
    draft, ending = record.draft, _set_fields(record.ending)
    if record.ending.playoffs:
        ending["playoffs"] = [_by_text_key(each) for each in record.ending.playoffs]
    return document | {
        "rounds": [_encode_round(scores) for scores in record.rounds],
        "draft": {
            "serial": draft.serial,
            "scores": _encode_round(draft.scores),
            "typed": _by_text_key(draft.typed),
        },
        "ending": ending,
    }


def _by_text_key(by_seat: Mapping[int, T]) -> dict[str, T]:
    return {str(seat_id): value for seat_id, value in sorted(by_seat.items())}


def decode(document: Mapping[str, Any]) -> Record:
    """Raises DamagedFile, whose message says what is wrong, for anything we would not write."""
    with decoding():
        if not ID_PATTERN.fullmatch(document["id"]):
            raise ValueError(f"{document['id']!r:.40} is no id")
        play: Document = {
            "id": document["id"],
            "game": _decode_game(document["game"]),
            "date": None if document["date"] is None else _moment(document["date"]),
            "added": exactly(str, document["added"]),
            "place": exactly(str, document["place"]),
            "note": exactly(str, document["note"]),
        }
        return {"match": _decode_match, "result": _decode_result}[document["kind"]](document, play)


def _decode_game(data: object) -> Game:
    key = repr(data)
    game = _known_games.get(key)
    if game is None:
        if len(_known_games) > 100:
            _known_games.clear()
        game = _known_games[key] = game_from_data(data)
    return game


@lru_cache(maxsize=2048, typed=True)
def _decode_seat(
    seat_id: object, name: object, player: object, start: object, left: object
) -> Seat:
    if not 0 <= (number := exactly(int, seat_id)) < _SEAT_IDS:
        raise ValueError("the seats do not add up")
    return Seat(number, _name(name), exactly(str, player), _number(start), exactly(bool, left))


def _by_seat(kind: type[T], values: Mapping[str, object], names: Mapping[int, str]) -> dict[int, T]:
    return {int(key): exactly(kind, item) for key, item in values.items() if names[int(key)]}


def _decode_ending(data: Mapping[str, Any], rounds: int, names: Mapping[int, str]) -> Ending:
    if data == {}:
        return _UNDECIDED
    ending = Ending(
        called=exactly(bool, data.get("called", False)),
        play_on=exactly(bool, data.get("play_on", False)),
        tied_after=exactly(int, data.get("tied_after", 0)),
        extra_rounds=exactly(int, data.get("extra_rounds", 0)),
        playoffs=tuple(_by_seat(int, each, names) for each in data.get("playoffs", ())),
        shared=exactly(bool, data.get("shared", False)),
    )
    tied_after, extra = ending.tied_after, ending.extra_rounds
    if min(tied_after, extra) < 0 or tied_after + extra > rounds + 1:
        raise ValueError("the extra rounds do not add up")
    return ending


def _decode_match(document: Mapping[str, Any], play: Document) -> Record:
    game, rounds, draft = play["game"], exactly(list, document["rounds"]), document["draft"]
    seats = [
        _decode_seat(
            seat["id"],
            seat["name"],
            seat.get("player", ""),
            seat.get("start", 0),
            seat.get("left", False),
        )
        for seat in document["seats"]
    ]
    names = {seat.id: seat.name for seat in seats}
    if len(names) != len(seats) or len(seats) > MAX_SEATS:
        raise ValueError("the seats do not add up")
    if len(rounds) > MAX_ROUNDS:
        raise ValueError(f"more than {MAX_ROUNDS} rounds")
    match = Match(
        **play,
        seats=tuple(seats),
        rounds=_decode_rounds(rounds, game, names),
        draft=Draft(
            exactly(int, draft["serial"]),
            _decode_round(draft["scores"], game, names),
            _by_seat(str, draft["typed"], names),
        ),
        ending=_decode_ending(document["ending"], len(rounds), names),
    )
    check_table_size(game, len(match.present))
    return match


def _decode_result(document: Mapping[str, Any], play: Document) -> Record:
    if len(exactly(list, document["seats"])) > MAX_SEATS:
        raise ValueError(f"more than {MAX_SEATS} seats")
    return Result(
        **play,
        seats=tuple(
            Finisher(
                name=_name(seat["name"]),
                total=_optional_number(seat["total"]),
                winner=exactly(bool, seat.get("winner", False)),
                rank=_optional_number(seat.get("rank")),
                player=exactly(str, seat.get("player", "")),
                anonymous=exactly(bool, seat.get("anonymous", False)),
            )
            for seat in document["seats"]
        ),
        highest_wins=exactly(bool, document["highest_wins"]),
        finished=exactly(bool, document["finished"]),
        ignored=exactly(bool, document["ignored"]),
        minutes=exactly(int, document["minutes"]),
    )
