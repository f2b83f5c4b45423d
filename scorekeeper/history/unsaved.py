"""What is typed and not yet saved, kept so that it outlasts a restart. No backup holds it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from scorekeeper.base.data import from_data
from scorekeeper.games.deck import Pile
from scorekeeper.history.documents import check_pile
from scorekeeper.history.storage.folder import Folder
from scorekeeper.history.storage.list_file import ListFile


@dataclass(frozen=True)
class Typed:
    """What one `form` of a match holds. A result that is not logged yet has no `match`.

    `basis` is a checksum of what it was typed for, such as the round that it corrects.
    """

    match: str
    form: str
    basis: int
    content: dict[str, Any]


class Unsaved:
    """All but an open round, which is in its match. Nobody is told of a change here."""

    def __init__(self, folder: Folder, has_match: Callable[[str], bool]) -> None:
        self._folder, self._has_match = folder, has_match
        self._typed = ListFile(folder, "unsaved", partial(from_data, Typed))
        self._pile = ListFile(folder, "calculator", lambda row: check_pile(from_data(Pile, row)))

    def of(self, match_id: str) -> dict[str, Typed]:
        return {each.form: each for each in self._typed.load() if each.match == match_id}

    def keep(self, typed: Typed) -> None:
        self._change(lambda each: (each.match, each.form) != (typed.match, typed.form), typed)

    def drop(self, typed: Typed) -> None:
        """What another screen has since typed into the same form stays."""
        self._change(lambda each: each != typed)

    def drop_deleted(self) -> None:
        self._change(lambda _each: True)

    def _change(self, stays: Callable[[Typed], bool], *new: Typed) -> None:
        with self._folder.lock():
            before = self._typed.load()
            rows = (*filter(stays, before), *new)
            after = tuple(each for each in rows if not each.match or self._has_match(each.match))
            if after != before:
                self._typed.save(after)

    def pile(self) -> Pile:
        """What is in the stand-alone calculator."""
        return next(iter(self._pile.load()), Pile())

    def keep_pile(self, pile: Pile) -> None:
        self._pile.save([pile])
