"""What the screens know of a shared table. The server provides both sides."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from scorekeeper.rules.match import Match, Score, Seat

CARDS_ROUTE, WATCH_ROUTE = "/cards", "/watch"
GUEST_ROUTES = ("/", CARDS_ROUTE, WATCH_ROUTE)


class Network(NamedTuple):
    address: str
    name: str = ""


class OpenTable(NamedTuple):
    """`seated` says, for each player who has a phone, whether it is connected."""

    match_id: str
    address: str
    play_link: str
    watch_link: str
    seated: Mapping[str, bool]
    connected: int


class Sharing(Protocol):
    """The host's side. A change reaches the store's listeners; a refusal is a ScorekeeperError."""

    def is_shared(self, match_id: str) -> bool: ...

    def carry_over(self, match_id: str, rematch_id: str) -> None:
        """Take the guests of a shared match along to its rematch."""

    def open_table(self) -> OpenTable | None: ...

    def networks(self) -> list[Network]:
        """This machine's addresses, the likeliest first."""

    def resumes_on(self, match_id: str) -> str | None:
        """The address that a match was shared on when the app last ended."""

    async def share(self, match_id: str, address: str) -> None:
        """Start listening. A match that was never stopped keeps its codes and seats."""

    async def stop(self) -> None:
        """Cut off every guest, stop listening and forget the codes."""

    def renew_codes(self) -> None:
        """Cut off every guest and free every seat. Only the new links work."""

    def free_seat(self, player: str) -> None: ...


class Turn(NamedTuple):
    """One box of one round: what a guest's score is meant for."""

    match_id: str
    serial: int
    seat_id: int


class Guest(Protocol):
    """One phone's side. It checks the phone's rights itself, whatever the screens offer."""

    may_play: bool
    notes: dict[str, object]
    """Kept for this phone between its connections."""

    def match(self) -> Match | None:
        """The shared match, or None while the host has it in the trash."""

    def seat(self) -> Seat | None: ...

    def is_taken(self, seat: Seat) -> bool: ...

    def sit(self, seat_id: int) -> None: ...

    def stand_up(self) -> None: ...

    async def send(self, turn: Turn, score: Score, replaces: Score | None) -> None:
        """Enter this phone's score, and close the round if that completes a possible one."""
