"""The one merge: what becomes of our copy of something when another copy arrives.

It serves the preview, the import, a sync folder and a restore, and stores nothing itself.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Generic, Literal, TypeVar

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.history.trail import covers, joined
from scorekeeper.history.versions.kind import StoredKind
from scorekeeper.history.versions.parts import Look, by_parts, in_place_of, undisputed
from scorekeeper.history.versions.version import Copy, Deleted, State, all_sources, bare

T = TypeVar("T")

Resolution = Literal["ask", "mine", "theirs", "both"]
"""With "ask", ours stays for now, and the next import asks again."""

Effect = Literal["same", "new", "updated", "deleted", "restored", "stays deleted", "conflict"]


@dataclass(frozen=True)
class Settled(Generic[T]):
    """What to store once the user has chosen, and the value that gives way to it."""

    state: State[T] | None
    lost: T | None = None


@dataclass(frozen=True)
class Merged(Generic[T]):
    """`state` is what to store, if anything. It may be set where only the version has grown.

    In a conflict, `mine` and `theirs` are what each choice leads to. Of a thing that stays
    deleted, `theirs` is the copy that would bring it back.
    """

    effect: Effect
    state: State[T] | None = None
    mine: State[T] | None = None
    theirs: State[T] | None = None
    # A deleted copy of ours that has something which the one that comes back lacks.
    displaced: T | None = None

    def outcome(self, choice: Resolution, bring_back: bool) -> Settled[T]:
        if self.effect == "stays deleted":
            return Settled(self.theirs, self.displaced) if bring_back else Settled(None)
        if self.effect != "conflict":
            return Settled(self.state, self.displaced)
        mine, theirs = self.mine, self.theirs
        if isinstance(mine, Deleted) and (bring_back or choice in ("theirs", "both")):
            return Settled(theirs, self.displaced)
        if choice == "ask":
            return Settled(self.state)
        kept, other = (theirs, mine) if choice == "theirs" else (mine, theirs)
        lost = other.record if isinstance(other, Copy) and isinstance(kept, Copy) else None
        return Settled(kept, lost)


def merge(
    kind: StoredKind[T], ours: State[T] | None, theirs: State[T], look: Look[T], ask: bool = False
) -> Merged[T]:
    """`look` gives what counts when two values are compared.

    With `ask`, the versions decide nothing, and the user chooses one copy whole.
    """
    if ours is None:
        return Merged("new" if isinstance(theirs, Copy) else "same", theirs)
    if isinstance(ours, Deleted):
        if isinstance(theirs, Deleted):
            return _same(ours, _deleted_on_both(kind, ours, theirs))
        return _deleted_here(kind, ours, theirs, look, ask)
    if isinstance(theirs, Deleted):
        return _deleted_there(kind, ours, theirs, ask)
    if ask:
        mine = in_place_of(kind, ours, ours.record, theirs)
        return Merged("conflict", None, mine, in_place_of(kind, ours, theirs.record, theirs))
    return Merged("same") if ours == theirs else _both_there(kind, ours, theirs, look)


def differ(kind: StoredKind[T], one: State[T] | None, other: State[T], look: Look[T]) -> bool:
    if not (isinstance(one, Copy) and isinstance(other, Copy)):
        return type(one) is not type(other)
    values = one.record, other.record
    return values[0] != values[1] and kind.parts(look(values[0])) != kind.parts(look(values[1]))


def _same(ours: State[T], merged: State[T]) -> Merged[T]:
    return Merged("same", None if merged == ours else merged)


def _both_there(kind: StoredKind[T], ours: Copy[T], theirs: Copy[T], look: Look[T]) -> Merged[T]:
    if kind.is_reprint(theirs, ours, look):
        return Merged("same")
    if kind.is_reprint(ours, theirs, look):
        return Merged("updated" if differ(kind, ours, theirs, look) else "same", theirs)

    def attempt(loose: bool) -> Merged[T]:
        mine, disputed = by_parts(kind, ours, theirs, look, take_theirs=False, loose=loose)
        if disputed:
            other, _disputed = by_parts(kind, ours, theirs, look, take_theirs=True, loose=loose)
            return Merged("conflict", undisputed(kind, ours, theirs, look), mine, other)
        if differ(kind, ours, mine, look):
            return Merged("updated", mine)
        # A version that follows from the value needs no storing.
        return _same(replace(ours, version=kind.version_of(ours)), mine)

    try:
        return attempt(loose=True)
    except ScorekeeperError:
        return attempt(loose=False)


def _last_copy(kind: StoredKind[T], ours: Copy[T] | None, theirs: Copy[T] | None) -> Copy[T] | None:
    """Of something deleted. That is not worth a question, so every device chooses alike."""
    if not (ours and theirs):
        return ours or theirs
    found = merge(kind, ours, theirs, lambda value: value)
    choices = (found.mine, found.theirs) if found.effect == "conflict" else (found.state or ours,)
    return max((each for each in choices if isinstance(each, Copy)), key=lambda c: repr(c.record))


def _deleted_on_both(kind: StoredKind[T], ours: Deleted[T], theirs: Deleted[T]) -> Deleted[T]:
    by, saw = joined(ours.by, theirs.by), joined(ours.saw, theirs.saw)
    sources, copy = (
        all_sources(ours.sources, theirs.sources),
        _last_copy(kind, ours.copy, theirs.copy),
    )
    likeness = tuple(sorted({*ours.likeness, *theirs.likeness}))
    return replace(ours, by=by, saw=saw, sources=sources, copy=copy, likeness=likeness)


def _deleted_there(kind: StoredKind[T], ours: Copy[T], theirs: Deleted[T], ask: bool) -> Merged[T]:
    trail = kind.version_of(ours).trail
    if covers(trail, theirs.by) and not ask:
        return Merged("same")
    if covers(theirs.saw, trail) and not ask:
        sources = all_sources(theirs.sources, bare(ours.sources))
        now, copy = datetime.now().isoformat(), _last_copy(kind, ours, theirs.copy)
        return Merged("deleted", replace(theirs, sources=sources, copy=copy, when=now))
    kept = kind.restored(ours, theirs)
    return Merged("conflict", None, kept, _deleted_on_both(kind, kind.deleted(ours), theirs))


def _deleted_here(
    kind: StoredKind[T], ours: Deleted[T], theirs: Copy[T], look: Look[T], ask: bool
) -> Merged[T]:
    back, displaced = kind.restored(theirs, ours), None
    if ours.copy:
        # Our copy may have changes that theirs lacks.
        kept = kind.restored(ours.copy, ours)
        both = merge(kind, kept, theirs, look, ask and differ(kind, kept, theirs, look))
        found = both.theirs or both.state or kept
        assert isinstance(found, Copy)
        back, displaced = found, kept.record if both.theirs else None
    back = replace(back, sources=all_sources(back.sources, ours.sources))
    trail = kind.version_of(theirs).trail
    if ours.by and covers(trail, ours.by):
        return Merged("restored", back, displaced=displaced)
    if ask or not ours.by or not theirs.version.trail or covers(ours.saw, trail):
        return Merged("stays deleted", theirs=back, displaced=displaced)
    return Merged("conflict", None, replace(ours, saw=joined(ours.saw, trail)), back, displaced)
