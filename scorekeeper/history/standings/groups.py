"""The group that a season is for: its members and its places."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.names import loose_key, name_key, tidy
from scorekeeper.history.roster import Roster
from scorekeeper.i18n import _
from scorekeeper.match.summary import Summary
from scorekeeper.match.values import Member
from scorekeeper.ranking.seasons import Season


def with_todays_members(season: Season, roster: Roster) -> Season:
    """The season after every rename and merge. Another device's ids may be unknown here."""

    def today(member: Member) -> Member:
        player = roster.get(member.player) or roster.named(member.name)
        return Member(player.name, player.id) if player else member

    return replace(season, members=tuple(dict.fromkeys(map(today, season.members))))


def members_named(roster: Roster, names: Iterable[str]) -> tuple[Member, ...]:
    """Raises ScorekeeperError for somebody who is not known."""

    def member(name: str) -> Member:
        if player := roster.named(name):
            return Member(player.name, player.id)
        message = _("There is no player called “{name}”.").format(name=tidy(name))
        if twin := roster.near_twin(name):
            message += " " + _("Did you mean {name}?").format(name=twin.name)
        raise ScorekeeperError(message)

    return tuple(dict.fromkeys(map(member, names)))


def known_places(history: Sequence[Summary]) -> list[str]:
    """In order of name, each as it was last written. `history` is newest first."""
    written = dict.fromkeys(match.place for match in history if match.place)
    return sorted({name_key(each): each for each in reversed(written)}.values(), key=loose_key)


def places_named(history: Sequence[Summary], names: Iterable[str]) -> tuple[str, ...]:
    """Raises ScorekeeperError for a place where no match was played."""
    known = {name_key(place): place for place in known_places(history)}

    def place(name: str) -> str:
        if name_key(name) in known:
            return known[name_key(name)]
        message = _("No match was played at “{place}”.").format(place=tidy(name))
        if near := get_close_matches(name_key(name), known, 1):
            message += " " + _("Did you mean {name}?").format(name=known[near[0]])
        raise ScorekeeperError(message)

    return tuple(dict.fromkeys(map(place, names)))
