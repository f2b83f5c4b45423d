"""What an import has to ask, with what each answer would lead to."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from scorekeeper.exchange.merging.differences import (
    both_sides,
    game_facts,
    room_facts,
    season_facts,
)
from scorekeeper.exchange.merging.steps import MergeStep
from scorekeeper.history.calendar_documents import NightName
from scorekeeper.history.store import Store
from scorekeeper.history.versions.kind import KindName, StoredKind
from scorekeeper.history.versions.version import Copy
from scorekeeper.i18n import _, format_date
from scorekeeper.match.summary import summarise
from scorekeeper.match.values import Match
from scorekeeper.ranking.seasons import Season
from scorekeeper.tournaments.room import Room


class Conflict(NamedTuple):
    """A match as each choice would leave it, or None where that deletes it.

    Unless it is `sure`, the two may as well be two plays. If they are `blended`, one has other
    totals than its own side had, because both have the changes that are not in dispute.
    """

    key: str
    ours: Match | None
    theirs: Match | None
    sure: bool = True
    blended: bool = False


class Dispute(NamedTuple):
    """Something other than a match that both sides changed, with its name on each.

    `details` has the lines that set ours apart, and those that set theirs apart.
    It may be `deleted` on one side.
    """

    key: str
    kind: KindName
    ours: str
    theirs: str
    details: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    deleted: bool = False


def _sides(step: MergeStep[Any]) -> list[Any]:
    states = step.merged.mine, step.merged.theirs
    return [each.record if isinstance(each, Copy) else None for each in states]


def conflict_of(step: MergeStep[Match]) -> Conflict:
    ours, theirs = _sides(step)
    blended = any(
        now and isinstance(was, Copy) and _totals(was.record) != _totals(now)
        for was, now in ((step.ours, ours), (step.theirs, theirs))
    )
    return Conflict(step.key, ours, theirs, step.alone is None, blended)


def _totals(match: Match) -> list[float | None]:
    return [line.total for line in summarise(match).lines]


def _described(kind: StoredKind[Any], value: Any) -> str:
    if isinstance(value, Season):
        days = " – ".join(format_date(day) if day else "…" for day in (value.first, value.last))
        return f"{value.name}, {days}"
    if isinstance(value, NightName):
        return f"{value.name or '–'}, {format_date(value.day)}"
    if isinstance(value, Room):
        return f"{value.title}, {value.stage_name(len(value.stages) - 1)}"
    return kind.title(value)


def dispute_of(store: Store, step: MergeStep[Any]) -> Dispute:
    kind, (ours, theirs) = step.kind, _sides(step)
    if not (ours and theirs):
        name, deleted = kind.title(ours or theirs), (_("Deleted"),)
        details = ((), deleted) if ours else (deleted, ())
        return Dispute(step.key, kind.name, name, name, details, deleted=True)
    facts: dict[str, Callable[[Any], Iterable[str]]] = {
        "game": lambda own: game_facts(own.game),
        "season": lambda season: season_facts(season, {g.id: g.name for g in store.games()}),
        "room": room_facts,
    }
    lines = both_sides(facts.get(kind.name, lambda _value: ()), ours, theirs)
    return Dispute(step.key, kind.name, _described(kind, ours), _described(kind, theirs), lines)
