"""What can happen to an entry: each tap or key, as a value."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    """One of `typed.KEYS`, for the selected player."""

    key: str


@dataclass(frozen=True)
class Next:
    """On to the next player without a score, or Save after the last."""


@dataclass(frozen=True)
class Save:
    """Save, if every score is there. With `anyway`, a suspected miscount is not asked about."""

    anyway: bool = False


@dataclass(frozen=True)
class Select:
    seat_id: int


@dataclass(frozen=True)
class Move:
    """Select the player so many seats further on."""

    by: int


@dataclass(frozen=True)
class SitOut:
    """It names the seat that was selected at the tap, so that a double tap stays with it."""

    seat_id: int


@dataclass(frozen=True)
class UsePile:
    """Take the calculator's sum as the score. It names its seat, as SitOut does."""

    seat_id: int


@dataclass(frozen=True)
class RestZero:
    """Give 0 to everybody who has no score yet."""


@dataclass(frozen=True)
class Follow:
    """The stored match has changed."""


@dataclass(frozen=True)
class CardKey:
    """One of `typed.KEYS` in the calculator, where "+" adds the card."""

    key: str


@dataclass(frozen=True)
class AddHeads:
    count: int


@dataclass(frozen=True)
class RemoveCard:
    card: int


@dataclass(frozen=True)
class RemoveHeads:
    position: int


@dataclass(frozen=True)
class ClearPile:
    pass


PileEvent = CardKey | AddHeads | RemoveCard | RemoveHeads | ClearPile
Event = Key | Next | Save | Select | Move | SitOut | UsePile | RestZero | Follow | PileEvent
