"""Importing in two steps: a plan that can be shown first, and then storing it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scorekeeper.formats.backup import Setup
from scorekeeper.formats.errors import LooksLikeRunningTotals
from scorekeeper.formats.reading import FileKind, read_contents
from scorekeeper.formats.table.reader import TableOptions
from scorekeeper.history.errors import DamagedFile, NewerFile
from scorekeeper.history.store import Store
from scorekeeper.i18n import _
from scorekeeper.play.restoring import restore_setup
from scorekeeper.rules.match import Record
from scorekeeper.rules.summary import summarise

__all__ = ["ImportPlan", "LooksLikeRunningTotals", "TableOptions", "apply_import", "plan_import"]

BATCH = 50
_AS_WRITTEN = TableOptions()


@dataclass(frozen=True)
class ImportPlan:
    """What a file would add: its new `records`. `skipped` counts plays of unknown games."""

    file_name: str
    kind: FileKind
    records: tuple[Record, ...]
    already_there: int
    skipped: Mapping[str, int]
    warnings: list[str]
    setup: Setup | None = None


def plan_import(
    store: Store, file_name: str, content: bytes, options: TableOptions = _AS_WRITTEN
) -> ImportPlan:
    """Check a file whole, and store nothing. `options` apply to score tables only.

    Raises ScorekeeperError naming the file and the cause, or LooksLikeRunningTotals.
    """
    contents = read_contents(file_name, content, store.games(), options)
    new: dict[str, Record] = {}
    differing = 0
    for record in contents.records:
        if record.id in new:
            differing += _scores(new[record.id]) != _scores(record)
        elif not store.has(record.id):
            new[record.id] = record
        else:
            try:
                differing += _scores(store.load(record.id)) != _scores(record)
            except (DamagedFile, NewerFile):
                # A damaged match has just been set aside, so the file's copy can take its place.
                if not store.has(record.id):
                    new[record.id] = record
    warnings = list(contents.warnings)
    if differing:
        message = _("Matches that are in the history with other scores stay as they are: {count}.")
        warnings.append(message.format(count=differing))
    return ImportPlan(
        file_name=file_name,
        kind=contents.kind,
        records=tuple(new.values()),
        already_there=len(contents.records) - len(new),
        skipped=contents.skipped,
        warnings=warnings,
        setup=contents.setup,
    )


def _scores(record: Record) -> list[float | None]:
    return sorted((line.total for line in summarise(record).lines), key=str)


def apply_import(store: Store, plan: ImportPlan) -> Iterator[int]:
    """Store one small batch per step, and yield how many of the plan's records are done.

    It may stop at any point: importing the file again adds the rest.
    """
    if plan.setup:
        restore_setup(store, plan.setup, has_new_matches=bool(plan.records))
    for start in range(0, len(plan.records), BATCH):
        batch = plan.records[start : start + BATCH]
        store.add_missing(batch)
        yield start + len(batch)
    # Index the new matches now, while the user expects to wait.
    store.summaries()
