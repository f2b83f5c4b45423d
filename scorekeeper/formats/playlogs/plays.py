"""What the two kinds of play log share: they record final scores and winners, not rounds."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.catalog import DEFAULT_GAME
from scorekeeper.formats.dates import find_date
from scorekeeper.formats.table.cells import whole_number
from scorekeeper.history.documents import MAX_NOTE
from scorekeeper.i18n import N_, _
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.games import MAX_PLAYERS, Game
from scorekeeper.rules.match import Finisher, Result
from scorekeeper.rules.names import clean_name, loose_key, name_key, tidy

MAX_TOTAL = 10**9

_ANONYMOUS = "?"
_OTHER_NAMES = dict.fromkeys(("6nimmt", "take6", "6quiprend", "category5"), DEFAULT_GAME)
_TERM = re.compile(r"[+-]*[^+-]+")

_NO_PLAYERS = N_("Plays without players were left out: {count}.")
_UNREAD_SCORES = N_("Scores that are no whole number were left empty: {count}.")
_UNREAD_DATES = N_("Dates that cannot be read were left empty: {count}.")


def as_text(value: object) -> str:
    return "" if value is None else str(value).strip()


def as_int(value: object) -> int:
    """0 for anything but a whole number, which a file may also hold as text."""
    return whole_number(as_text(value)) or 0


def as_flag(value: object) -> bool:
    return as_text(value).lower() in ("1", "1.0", "true", "yes")


def add_up(score: str) -> int | None:
    """A score as typed into BG Stats: "86+84+" is 170, and "3*4-2" is 10."""
    text = re.sub(r"\s*([+*-])\s*", r"\1", score.replace("−", "-").replace("×", "*")).rstrip("+-")
    if not text or len(text) > MAX_NOTE:
        return None
    total = 0
    for term in _TERM.findall(text):
        factors = [whole_number(factor, MAX_TOTAL) for factor in term.lstrip("+-").split("*")]
        known = [factor for factor in factors if factor is not None]
        if len(known) < len(factors):
            return None
        total += (-1) ** term.count("-") * math.prod(known)
    return total if abs(total) <= MAX_TOTAL else None


def direction(game: Game, seats: Sequence[Finisher]) -> bool:
    """Whether the highest score won, for a play that does not say so."""
    totals = [seat.total for seat in seats if seat.total is not None]
    won = {seat.total for seat in seats if seat.winner}
    if len(set(totals)) > 1 and won in ({min(totals)}, {max(totals)}):
        return won == {max(totals)}
    # Only a count down from 66 goes below zero.
    return game.highest_wins or (not game.negatives and min(totals, default=0) < 0)


@dataclass
class PlayLog:
    """Collects the plays of one file, and counts what could not be taken over."""

    games: Sequence[Game]
    results: list[Result] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    doubts: Counter[str] = field(default_factory=Counter)
    _found: dict[tuple[int, str], Game | None] = field(default_factory=dict)

    @property
    def warnings(self) -> list[str]:
        return [_(message).format(count=count) for message, count in self.doubts.items()]

    def game(self, bgg_id: int, name: str) -> Game | None:
        """Our game for a play, which is counted as skipped if there is none."""
        name = tidy(name[:100])
        if (bgg_id, name) not in self._found:
            self._found[bgg_id, name] = self._find_game(bgg_id, loose_key(name))
        if (game := self._found[bgg_id, name]) is None:
            self.skipped[name or _ANONYMOUS] += 1
        return game

    def _find_game(self, bgg_id: int, key: str) -> Game | None:
        """By its BGG id where both sides have one, since names vary; else by name."""
        same_id = [game for game in self.games if bgg_id and game.bgg_id == bgg_id]
        unsure = [game for game in self.games if not (bgg_id and game.bgg_id)]
        named = (
            game
            for game in same_id or unsure
            if loose_key(game.name) == key or game.id == _OTHER_NAMES.get(key)
        )
        return next(named, same_id[0] if same_id else None)

    def total(self, score: object) -> int | None:
        text = as_text(score)[: MAX_NOTE + 1]
        total = add_up(text)
        if text and total is None:
            self.doubts[_UNREAD_SCORES] += 1
        return total

    def date(self, value: object) -> str | None:
        text = as_text(value)[:100]
        date = find_date(text)
        if date is None and text and not text.startswith("0000"):
            self.doubts[_UNREAD_DATES] += 1
        return date

    def add(self, result: Result) -> None:
        if not result.seats:
            self.doubts[_NO_PLAYERS] += 1
            return
        if len(result.seats) > MAX_PLAYERS:
            raise ScorekeeperError(
                _("A match holds at most {most} seats.").format(most=MAX_PLAYERS)
            )
        self.results.append(
            replace(
                result,
                seats=_named_once(result.seats),
                place=tidy(result.place[:MAX_NOTE]),
                note=result.note[:MAX_NOTE].encode(errors="replace").decode(),
                minutes=max(0, result.minutes),
            )
        )


def _named_once(seats: Sequence[Finisher]) -> tuple[Finisher, ...]:
    """A seat without a name, or with one that sits there already, belongs to no player."""
    seated: set[str] = set()
    cleaned = []
    for seat in seats:
        given = tidy(seat.name[:MAX_NOTE])
        name = clean_name(given or _ANONYMOUS)
        anonymous = seat.anonymous or not given or name_key(name) in seated
        if not anonymous:
            seated.add(name_key(name))
        player = "" if anonymous else seat.player
        cleaned.append(replace(seat, name=name, anonymous=anonymous, player=player))
    return tuple(cleaned)
