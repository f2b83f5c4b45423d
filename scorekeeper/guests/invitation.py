"""The codes in the links, the cookies that they are swapped for, and who sits where.

A cookie is a random name for the phone, signed with the table's secret. So a new invitation
revokes all cookies at once, and one that is stored keeps them valid over a restart.
"""

import hmac
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from secrets import token_hex
from typing import NamedTuple

from scorekeeper.history.storage.folder import Folder
from scorekeeper.rules.data import from_data
from scorekeeper.rules.errors import ScorekeeperError

FILE = "sharing.json"
FORMAT = 1


class Role(IntEnum):
    """What a link allows. Each role may do all that the ones before it may."""

    WATCH = 0
    PLAY = 1
    SCORE = 2


LINK_PATHS = {Role.WATCH: "/watch", Role.PLAY: "/join", Role.SCORE: "/score"}


class Pass(NamedTuple):
    """What a cookie says."""

    phone: str
    role: Role


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), right.encode())


@dataclass(frozen=True)
class Invitation:
    """`seats` has a phone by player id: unlike a seat's id, that holds in the next match too."""

    match_id: str
    address: str
    port: int
    play_code: str = field(default_factory=lambda: token_hex(16))
    watch_code: str = field(default_factory=lambda: token_hex(16))
    secret: str = field(default_factory=lambda: token_hex(32))
    seats: Mapping[str, str] = field(default_factory=dict)

    def _signed(self, text: str) -> str:
        return hmac.digest(self.secret.encode(), text.encode(errors="replace"), "sha256").hex()

    def code(self, role: Role) -> str:
        # The scorer's is derived, so that a file from before there were scorers has one too.
        return (self.watch_code, self.play_code, self._signed("the scorer's link")[:32])[role]

    def link(self, role: Role) -> str:
        return f"http://{self.address}:{self.port}{LINK_PATHS[role]}/{self.code(role)}"

    def redeem(self, code: str, held: Pass | None) -> Pass | None:
        """A phone that scans again stays the same phone, and loses no rights by it."""
        if not (roles := [role for role in Role if _same(code, self.code(role))]):
            return None
        return Pass(held.phone, max(held.role, *roles)) if held else Pass(token_hex(16), roles[0])

    def cookie(self, held: Pass) -> str:
        claim = f"{held.phone}.{held.role.name.lower()}"
        return f"{claim}.{self._signed(claim)}"

    def read_cookie(self, cookie: str) -> Pass | None:
        claims = (Pass(cookie.partition(".")[0], role) for role in Role)
        return next((each for each in claims if _same(cookie, self.cookie(each))), None)


def save_invitation(folder: Folder, invitation: Invitation) -> None:
    folder.write(FILE, json.dumps({"format": FORMAT, **vars(invitation)}).encode())


def load_invitation(folder: Folder) -> Invitation | None:
    """A file that is damaged or from another version costs no more than a new scan."""
    try:
        data = json.loads(folder.read(FILE) or b"{}")
        if data.pop("format") != FORMAT:
            return None
        found = from_data(Invitation, data)
        codes = (found.play_code, found.watch_code, found.secret)
        return found if min(map(len, codes)) >= 32 and 0 < found.port < 65536 else None
    except (ScorekeeperError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
