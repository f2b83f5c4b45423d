"""A file, a link or an automatic backup on its way into the history."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import flet as ft

from scorekeeper.app.shell.session import Session
from scorekeeper.app.shell.slow_work import SlowWork
from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.progress import Cancelled
from scorekeeper.base.signal import Signal
from scorekeeper.exchange.merging.steps import GOING_BACK, Choices
from scorekeeper.exchange.table.layout import TableOptions
from scorekeeper.exchange.table.readings import Undecided
from scorekeeper.history.store import Store
from scorekeeper.i18n import _, ngettext

if TYPE_CHECKING:
    from scorekeeper.exchange.importing import ImportPlan

PREVIEW_ROUTE = "/data/import"


def import_job(session: Session) -> "ImportJob":
    """Not while drawing: making the file picker sends an update of its own."""
    return session.forms.kept("import", lambda: ImportJob(session))


class ImportJob:
    """It has a `plan` or a `refusal`, or is busy. Its preview is at `route`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.name, self.route, self.is_link = "", PREVIEW_ROUTE, False
        self._plan: Callable[[Store], ImportPlan] | None = None
        self._afterwards: Callable[[Store, ImportPlan], None] | None = None
        self.options, self.table_shown, self.pasted = TableOptions(), 0, ""
        self._reading: object = None
        self.plan: ImportPlan | None = None
        self.choices = Choices()
        self.refusal: ScorekeeperError | None = None
        self.work, self.storing = SlowWork(session), False
        self.changed = Signal()
        self.picker = ft.FilePicker(on_result=self._picked)

    @property
    def going_back(self) -> bool:
        return bool(self.plan and self.plan.going_back)

    async def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if event.files:
            file = event.files[0]
            await self._session.run(lambda: self._open(file.name, self._of(file.bytes or b"")))

    def _of(self, content: bytes) -> Callable[[Store], "ImportPlan"]:
        def plan(store: Store) -> "ImportPlan":
            from scorekeeper.exchange.importing import plan_import

            return plan_import(store, self.name, content, self.options)

        return plan

    async def open_link(self, link: str, route: str = PREVIEW_ROUTE) -> None:
        plan = self._of(link.encode(errors="replace"))
        await self._open(_("Link"), plan, route=route, is_link=True)

    async def open_text(self, text: str) -> None:
        await self._open(_("Pasted scores"), self._of(text.encode(errors="replace")), pasted=text)

    async def open_backup(self, title: str, file_name: str) -> None:
        """One of the automatic backups, to go back to."""
        from scorekeeper.exchange.importing import plan_going_back

        await self._open(title, lambda store: plan_going_back(store, file_name), GOING_BACK)

    async def open_sync_copy(self, name: str) -> None:
        from scorekeeper.exchange.sync_copies import plan_sync_copy, put_away_if_settled

        await self._open(
            name.rpartition("/")[2],
            lambda store: plan_sync_copy(store, name),
            afterwards=lambda store, plan: put_away_if_settled(store, plan, self.choices),
        )

    async def _open(
        self,
        name: str,
        plan: Callable[[Store], "ImportPlan"],
        choices: Choices | None = None,
        *,
        route: str = PREVIEW_ROUTE,
        is_link: bool = False,
        pasted: str = "",
        afterwards: Callable[[Store, "ImportPlan"], None] | None = None,
    ) -> None:
        if self.storing:
            raise ScorekeeperError(_("Another import is still running."))
        self.name, self.route, self.is_link = name, route, is_link
        self._plan, self._afterwards, self.pasted = plan, afterwards, pasted
        self.plan, self.refusal, self.table_shown = None, None, 0
        self.choices = choices or Choices()
        self._session.nav.go(route)
        await self.read_as(TableOptions(recall="alike"))

    async def read(self, **changes: Any) -> None:
        """Read the file with these further options."""
        await self.read_as(self.options.changed(**changes))

    async def read_as(self, options: TableOptions) -> None:
        """The last reading stays in view meanwhile."""
        session, make_plan = self._session, self._plan
        assert make_plan
        self.options, self._reading = options, (turn := object())
        self.work = SlowWork(session)
        self.changed.emit()
        plan, refusal, work = None, None, self.work
        try:
            await session.host.need("files")
            plan = await work.run(make_plan)
        except Cancelled:
            if self._reading is turn:
                self._close()
            raise
        except ScorekeeperError as error:
            refusal = error
        finally:
            # Another file may have been opened meanwhile, or another choice made.
            if self._reading is turn:
                self.plan, self.refusal, self._reading = plan, refusal, None
                if plan and plan.contents.book:
                    # Further choices build on the answers that were remembered.
                    self.options = plan.contents.book.options
                elif isinstance(refusal, Undecided):
                    self.options = refusal.options
                self.changed.emit()
        if refusal and refusal is self.refusal:
            session.device.announce(str(refusal))

    async def read_afresh(self) -> None:
        await self.read_as(TableOptions(recall="never"))

    def show_table(self, number: int) -> None:
        self.table_shown = number
        self.changed.emit()

    def choose(self, **changes: Any) -> None:
        self.choices = self.choices._replace(**changes)
        self.changed.emit()

    def answer(self, key: str, choice: str) -> None:
        self.choose(answers={**self.choices.answers, key: choice})

    async def apply(self) -> None:
        from scorekeeper.exchange.importing import apply_import

        session, plan, afterwards = self._session, self.plan, self._afterwards
        if plan is None or self.storing or self._reading:
            return
        steps = apply_import(session.store.read, plan, self.choices)
        self.work, self.storing = SlowWork(session), True
        self.changed.emit()
        try:
            while await self.work.run(lambda _store: next(steps, None)) is not None:
                self.work.changed.emit()
        except Cancelled:
            self._close()
            session.messages.say(_("Cancelled. Import the file again for the rest."))
            return
        finally:
            self.storing = False
            self.changed.emit()
        if afterwards:
            await session.store.write(lambda store: afterwards(store, plan))
        self._close()
        if session.nav.route == self.route:
            self._leave(plan)
        session.messages.say(self._outcome(plan))

    def _close(self) -> None:
        self.name, self._plan, self.plan = "", None, None
        self._session.forms.forget("history")

    def _leave(self, plan: "ImportPlan") -> None:
        nav, passed = self._session.nav, plan.ids
        if self.is_link and len(passed) == 1 and self._session.store.read.has(passed[0]):
            # By way of Home, which is where Back leads from the match.
            nav.go("/")
            nav.go(f"/match/{passed[0]}")
        elif game := plan.contents.game:
            nav.go("/games")
            nav.go(f"/games/{game.id}")
        elif night := plan.night:
            nav.go("/")
            nav.go(f"/night/{night}")
        else:
            nav.go("/data")
            nav.go("/history")

    def _outcome(self, plan: "ImportPlan") -> str:
        added, updated, deleted = plan.outcome(self.choices)
        parts = []
        if game := plan.contents.game:
            parts.append(_("{game} is now one of your games").format(game=game.name))
        if added:
            parts.append(ngettext("{n} match added", "{n} matches added", added).format(n=added))
        if updated:
            text = ngettext("{n} match updated", "{n} matches updated", updated)
            parts.append(text.format(n=updated))
        if deleted:
            text = ngettext("{n} match deleted", "{n} matches deleted", deleted)
            parts.append(text.format(n=deleted))
        if plan.is_open(self.choices):
            parts.append(_("Yours stays where you did not choose"))
        return " · ".join(parts) or _("Import finished")
