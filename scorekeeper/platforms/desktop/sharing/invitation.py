"""The codes in the links, the cookies that they are swapped for, and who sits where.

A cookie is a random name for the phone, signed with the table's secret. So a new invitation
revokes all cookies at once, and one that is stored keeps them valid over a restart.
"""

import hmac
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from secrets import token_hex
from typing import NamedTuple

from scorekeeper.history.storage.folder import Folder
from scorekeeper.rules.data import from_data
from scorekeeper.rules.errors import ScorekeeperError

FILE = "sharing.json"
FORMAT = 1


class Pass(NamedTuple):
    phone: str
    may_play: bool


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

    def redeem(self, code: str, held: Pass | None) -> Pass | None:
        """A phone that scans again stays the same phone, and loses no rights by it."""
        plays, watches = _same(code, self.play_code), _same(code, self.watch_code)
        if not (plays or watches):
            return None
        return Pass(held.phone, plays or held.may_play) if held else Pass(token_hex(16), plays)

    def cookie(self, held: Pass) -> str:
        claim = f"{held.phone}.{'play' if held.may_play else 'watch'}"
        signature = hmac.digest(self.secret.encode(), claim.encode(errors="replace"), "sha256")
        return f"{claim}.{signature.hex()}"

    def read_cookie(self, cookie: str) -> Pass | None:
        phone, _dot, rest = cookie.partition(".")
        claimed = Pass(phone, rest.startswith("play."))
        return claimed if _same(cookie, self.cookie(claimed)) else None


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
