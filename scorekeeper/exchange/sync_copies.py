"""Taking in what other tools have left in the data folder: file-sync copies and copied matches."""

from contextlib import suppress
from typing import TYPE_CHECKING

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.history.errors import StorageError
from scorekeeper.history.matches import MERGED
from scorekeeper.history.store import Store
from scorekeeper.i18n import _

if TYPE_CHECKING:
    from scorekeeper.exchange.importing import ImportPlan
    from scorekeeper.exchange.merging.steps import Choices


def plan_sync_copy(store: Store, name: str) -> "ImportPlan":
    """A file-sync tool's copy is imported like any backup."""
    from scorekeeper.exchange.importing import plan_import

    plan = plan_import(store, name, store.folder.read(name) or b"")
    if plan.kind != "backup":
        raise ScorekeeperError(_("{file} is damaged and cannot be opened.").format(file=name))
    return plan


def take_in_copies(store: Store) -> None:
    """Merge each file-sync copy that needs no question, and move it to `merged/`."""
    # A file that is still arriving must not give way to its copy.
    for name in () if store.health.damaged_files() else store.health.sync_copies():
        from scorekeeper.exchange.importing import apply_import

        # One that cannot be read may still be arriving. It stays, and is listed.
        with suppress(ScorekeeperError), store.folder.lock(wait=False):
            plan = plan_sync_copy(store, name)
            if not (plan.conflicts or plan.disputes or plan.deleted):
                list(apply_import(store, plan))
                _put_away(store, name)
    with suppress(StorageError):
        store.players.adopt()


def put_away_if_settled(store: Store, plan: "ImportPlan", choices: "Choices") -> None:
    """Move an imported file-sync copy to `merged/`, unless a question about it is still open."""
    if not plan.is_open(choices):
        _put_away(store, plan.file_name)


def _put_away(store: Store, name: str) -> None:
    with store.folder.lock():
        if store.folder.read(name) is not None:
            store.folder.move(name, f"{MERGED}/{name.rpartition('/')[2]}")
    store.notify()
