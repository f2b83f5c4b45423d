"""A typed name that may mean somebody who is known under another one."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.base.names import loose_key, name_key
from scorekeeper.history.roster import Roster


class Namesake(NamedTuple):
    """An alias counts for `known`. A near-twin is a new player unless the user says otherwise."""

    typed: str
    known: str
    is_alias: bool = False


def namesakes(roster: Roster, names: Sequence[str]) -> list[Namesake]:
    """What there is to say or ask about the names at one table."""
    seated, found = set(map(name_key, names)), []
    for position, name in enumerate(names):
        if player := roster.named(name):
            if name_key(player.name) not in seated:
                found.append(Namesake(name, player.name, is_alias=True))
        elif twin := roster.near_twin(name):
            found.append(Namesake(name, twin.name))
        else:
            alike = (other for other in names[:position] if loose_key(other) == loose_key(name))
            found += [Namesake(name, other) for other in alike][:1]
    return found
