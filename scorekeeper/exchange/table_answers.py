"""The answers that were given for a table, kept so that it is read the same way again."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any

from scorekeeper.base.data import from_data
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.exchange.table.layout import Notation, TableOptions
from scorekeeper.games.definition import Game
from scorekeeper.games.end_rule import EndRule
from scorekeeper.history.storage.folder import Folder
from scorekeeper.history.storage.list_file import ListFile

_MOST_KEPT = 200


@dataclass(frozen=True)
class Remembered(Notation):
    """The `mark` of a table, and the options that the user gave for it."""

    mark: tuple[str, ...]
    game: str = ""
    rules: Mapping[str, str] = field(default_factory=dict)
    end: EndRule | None = None


def _notation(said: Notation) -> dict[str, Any]:
    return {each.name: getattr(said, each.name) for each in fields(Notation)}


def _is_same(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))


class TableAnswers:
    """The answers for the tables that were imported last. They stay on this device."""

    def __init__(self, folder: Folder, games: Sequence[Game] = ()) -> None:
        self._folder, self._games = folder, {game.id: game for game in games}
        self._file = ListFile(folder, "table_answers", partial(from_data, Remembered))

    def recall(self, mark: tuple[str, ...], options: TableOptions) -> TableOptions:
        """The options, with earlier answers for the game or the notation where they say nothing."""
        alike = [each for each in self._file.load()[::-1] if mark and each.mark[:1] == mark[:1]]
        same = [each for each in alike if _is_same(each.mark, mark)]
        found = {"same": same, "alike": same + alike}.get(options.recall, [])
        if not found:
            return options
        if not options.game and (game := self._games.get(found[0].game)):
            with suppress(ScorekeeperError):
                options = replace(options, game=game.with_rules(found[0].rules))
        if (options.game.id if options.game else "") == found[0].game:
            options = replace(options, end=options.end or found[0].end)
        if _notation(options) == _notation(Notation()):
            options = replace(options, **_notation(found[0]))
        return options

    def remember(self, mark: tuple[str, ...], options: TableOptions) -> None:
        game, roles = options.game, {key: str(role) for key, role in options.roles.items()}
        rules = {key: str(value) for key, value in game.chosen.items()} if game else {}
        said = _notation(replace(options, roles=roles))
        answers = Remembered(mark, game.id if game else "", rules, options.end, **said)
        # The matches matter more than how they were read.
        with suppress(ScorekeeperError), self._folder.lock():
            before = self._file.load()
            kept = [each for each in before if not _is_same(each.mark, mark)]
            kept += [answers] if answers != Remembered(mark) else []
            if mark and tuple(kept) != before:
                self._file.save(kept[-_MOST_KEPT:])
