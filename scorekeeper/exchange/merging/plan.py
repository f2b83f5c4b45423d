"""The plan of an import. The preview shows it, and the import stores the same steps."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from scorekeeper.base.small_hours import night_at
from scorekeeper.exchange.merging.people import WhoIsWho
from scorekeeper.exchange.merging.questions import Conflict, Dispute, conflict_of
from scorekeeper.exchange.merging.steps import Choices, MergeStep
from scorekeeper.exchange.reading import Contents, FileKind
from scorekeeper.games.definition import Game
from scorekeeper.history.player_documents import Player
from scorekeeper.history.versions.merge import Effect
from scorekeeper.history.versions.version import Copy, Deleted
from scorekeeper.match.values import Match


@dataclass
class ImportPlan:
    """What a file would do to the history.

    `steps` are for its plays, and `ids` are ours for them. `others` are for all else in a backup.
    `games` and `entries` are the games and the players' outside ids that a log brings.
    `learned` are the games, new or not, as they will be with the rows of its scoresheets.
    In a plan for `going_back`, every difference is a conflict, and `later` has the ids of the
    matches that the file lacks.
    """

    file_name: str
    contents: Contents
    going_back: bool = False
    steps: list[MergeStep[Match]] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    others: list[MergeStep[Any]] = field(default_factory=list)
    disputes: list[Dispute] = field(default_factory=list)
    later: list[str] = field(default_factory=list)
    people: WhoIsWho = field(default_factory=WhoIsWho)
    entries: list[Player] = field(default_factory=list)
    games: tuple[Game, ...] = ()
    learned: Sequence[Game] = ()
    brings_settings: bool = False
    warnings: list[str] = field(default_factory=list)

    @property
    def kind(self) -> FileKind:
        return self.contents.kind

    @property
    def night(self) -> str:
        """The day of a night that was sent, or ""."""
        setup, records = self.contents.setup, self.contents.records
        dates = [each.date for each in records if each.date] if setup and setup.passed else []
        return night_at(datetime.fromisoformat(dates[0])) if dates[1:] else ""

    def _matches(self, *effects: Effect) -> list[Match]:
        return [step.value for step in self.steps if step.merged.effect in effects]

    @cached_property
    def records(self) -> tuple[Match, ...]:
        """The matches that are added."""
        return tuple(self._matches("new", "restored"))

    @cached_property
    def newer(self) -> list[Match]:
        """Our matches that are brought up to date."""
        return self._matches("updated")

    @cached_property
    def removed(self) -> list[Match]:
        """Our matches that the other device has deleted."""
        return self._matches("deleted")

    @cached_property
    def deleted(self) -> list[Match]:
        """The file's matches that were deleted here. They stay so, unless the user chooses."""
        return self._matches("stays deleted")

    @cached_property
    def conflicts(self) -> list[Conflict]:
        return [conflict_of(step) for step in self.steps if step.merged.effect == "conflict"]

    @property
    def size(self) -> int:
        """How many matches of the history it adds, changes or asks about."""
        return len(self.records) + len(self.newer) + len(self.removed) + len(self.conflicts)

    @cached_property
    def already_there(self) -> int:
        """How many of the file's matches we have as they are, or in a later state."""
        news = (s for s in self.steps if s.merged.effect != "same" and isinstance(s.theirs, Copy))
        return len(self.contents.records) - sum(1 for _step in news)

    @cached_property
    def completed(self) -> int:
        """How many of those gain details that an earlier import did not keep."""
        pairs = ((s.ours, s.merged.state) for s in self.steps if s.merged.effect == "same")
        return sum(
            isinstance(old, Copy) and isinstance(new, Copy) and old.record != new.record
            for old, new in (() if self.kind == "backup" else pairs)
        )

    def titles(self, *kinds: str, effects: tuple[Effect, ...] = ()) -> list[str]:
        """The names of the other things that it adds or changes, or that have these effects."""
        effects = effects or ("new", "restored", "updated")
        steps = (s for s in self.others if s.kind.name in kinds and s.merged.effect in effects)
        return [title for step in steps if (title := step.kind.title(step.value))]

    @property
    def own_games(self) -> list[str]:
        return self.titles("game")

    @property
    def rooms(self) -> list[str]:
        return self.titles("room")

    @property
    def calendar(self) -> list[str]:
        return self.titles("season", "night")

    @property
    def others_removed(self) -> list[str]:
        return self.titles("game", "room", "season", effects=("deleted",))

    @property
    def others_deleted(self) -> list[str]:
        return self.titles("game", "room", "season", effects=("stays deleted",))

    def to_add(self, choices: Choices) -> list[Match]:
        return [*self.records, *(self.deleted if choices.bring_back else ())]

    def taken(self, choices: Choices) -> list[Match]:
        """All of the file's matches that the history takes after these choices."""
        chosen = (c.theirs for c in self.conflicts if choices.of(c.key) in ("theirs", "both"))
        return [*self.to_add(choices), *self.newer, *filter(None, chosen)]

    def outcome(self, choices: Choices) -> tuple[int, int, int]:
        """How many matches it adds, changes and deletes, with these answers to its conflicts."""
        added, changed, deleted = len(self.to_add(choices)), len(self.newer), len(self.removed)
        for step in (each for each in self.steps if each.merged.effect == "conflict"):
            choice, state = choices.of(step.key), step.outcome(choices).state
            if isinstance(step.ours, Deleted):
                added += isinstance(state, Copy)
            elif isinstance(step.theirs, Deleted):
                deleted += isinstance(state, Deleted)
            else:
                added, changed = added + (choice == "both"), changed + (choice == "theirs")
        return added, changed, deleted

    def is_open(self, choices: Choices) -> bool:
        """Whether a question has no answer."""
        keys = [each.key for each in self.conflicts] + [each.key for each in self.disputes]
        return "ask" in map(choices.of, keys)
