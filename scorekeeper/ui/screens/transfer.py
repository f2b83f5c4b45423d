"""Import, with a preview of what will be added, and export."""

from functools import partial
from typing import TYPE_CHECKING, Any

import flet as ft

from scorekeeper.i18n import _, format_date, ngettext
from scorekeeper.play.signal import Signal
from scorekeeper.rules.errors import ScorekeeperError
from scorekeeper.rules.summary import summarise
from scorekeeper.ui.actions import export_file, file_formats
from scorekeeper.ui.kit import theme
from scorekeeper.ui.kit.buttons import button, menu_row
from scorekeeper.ui.kit.layout import callout, card, screen, section, waiting
from scorekeeper.ui.kit.text import heading, note, paragraph
from scorekeeper.ui.parts.end_rule import end_rule_row
from scorekeeper.ui.parts.game_choice import game_row
from scorekeeper.ui.parts.match_card import circumstances, headline, totals_line
from scorekeeper.ui.shell.components import component
from scorekeeper.ui.shell.hooks import use_selected, use_signal
from scorekeeper.ui.shell.session import Session
from scorekeeper.ui.shell.stored import use_loaded, use_store

if TYPE_CHECKING:
    from scorekeeper.play.importing import ImportPlan

_WARNINGS_SHOWN = 4
_PREVIEWED = 5
_PREVIEW_ROUTE = "/data/import"


class _Import:
    """A picked file on its way in. It has a `plan`, a `refusal` or a question, or is busy."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.name, self._content = "", b""
        self._options: dict[str, Any] = {}
        self.plan: ImportPlan | None = None
        self.refusal, self.asks_about_totals = "", False
        self.done: int | None = None
        self.changed = Signal()
        self.picker = ft.FilePicker(on_result=self._picked)

    async def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if event.files and self.done is None:
            self.name, self._content = event.files[0].name, event.files[0].bytes or b""
            self._options = {}
            self._session.nav.go(_PREVIEW_ROUTE)
            await self._session.run(self.read)

    async def read(self, **options: object) -> None:
        session = self._session
        self._options |= options
        self.plan, self.refusal, self.asks_about_totals = None, "", False
        self.changed.emit()
        try:
            await session.host.need("files")
            from scorekeeper.play import importing

            chosen = importing.TableOptions(**self._options)
            try:
                self.plan = await session.store.work(
                    lambda store: importing.plan_import(store, self.name, self._content, chosen)
                )
            except importing.LooksLikeRunningTotals:
                self.asks_about_totals = True
        except ScorekeeperError as error:
            self.refusal = str(error)
            session.device.announce(self.refusal)
        finally:
            self.changed.emit()

    async def apply(self) -> None:
        from scorekeeper.play.importing import apply_import

        session, plan = self._session, self.plan
        if plan is None or self.done is not None:
            return
        steps, self.done = apply_import(session.store.read, plan), 0
        try:
            while self.done is not None:
                self.changed.emit()
                self.done = await session.store.work(lambda _store: next(steps, None))
        finally:
            self.done = None
            self.changed.emit()
        self.name, self._content, self.plan = "", b"", None
        added = len(plan.records)
        session.forms.forget("history")
        if session.nav.route == _PREVIEW_ROUTE:
            session.nav.go("/data")
            session.nav.go("/history")
        session.messages.say(
            ngettext("{n} match added", "{n} matches added", added).format(n=added)
        )


@component
def Transfer(session: Session) -> ft.Control:
    previewing = use_selected(session.nav.changed, lambda: session.nav.route == _PREVIEW_ROUTE)

    async def prepare() -> _Import:
        return session.forms.kept("import", lambda: _Import(session))

    # Not while drawing: making the file picker sends an update of its own.
    job = use_loaded(session, prepare, [])
    if job is None:
        return screen(_("Import and export"), [])
    return ft.Container(_Preview(job) if previewing and job.name else _Offers(session, job))


def _pick(job: _Import) -> ft.Control:
    return menu_row(
        ft.Icons.UPLOAD_FILE,
        _("Choose a file"),
        None,
        _("A score table (CSV or xlsx), a backup, a BG Stats export or BoardGameGeek plays."),
        kind="card",
        on_device=ft.PickFiles(job.picker, with_data=True),
    )


@component
def _Offers(session: Session, job: _Import) -> ft.Control:
    use_store(session)
    last = session.settings.backed_up
    body = [
        section(_("Import")),
        _pick(job),
        section(_("Export")),
        menu_row(
            ft.Icons.SAVE_OUTLINED,
            _("Save a backup"),
            partial(export_file, session, "backup"),
            _("Everything in one file. Import it on another device to move your history."),
            kind="card",
        ),
        note(_("Last backup: {date}").format(date=format_date(last))) if last else None,
        *(
            menu_row(
                ft.Icons.DOWNLOAD,
                label,
                partial(export_file, session, form),
                "" if form == "bgsplay" else _("A list of all matches. It cannot be imported."),
                kind="card",
            )
            for form, label in file_formats().items()
        ),
    ]
    return screen(_("Import and export"), body)


@component
def _Preview(job: _Import) -> ft.Control:
    use_signal(job.changed)
    title, plan = _("Import"), job.plan
    name = heading(job.name, 17)
    if job.asks_about_totals:
        question = paragraph(_("The numbers only ever rise. What do the boxes hold?"))
        answers = [
            button(_("Running totals"), partial(job.read, running_totals=True), kind="primary"),
            button(_("Points per round"), partial(job.read, running_totals=False)),
        ]
        return screen(title, [name, question, *answers])
    if job.refusal:
        other_game = game_row(None, lambda game: job.read(game=game, end=None))
        is_table = job.name.lower().endswith((".csv", ".tsv", ".txt", ".xlsx"))
        return screen(
            title,
            [callout(job.refusal, warning=True), _pick(job), other_game if is_table else None],
        )
    if plan is None:
        return screen(title, [name, waiting()])
    if job.done is not None:
        progress = ft.ProgressBar(
            job.done / max(1, len(plan.records)), bgcolor=theme.WELL, bar_height=8
        )
        return screen(title, [name, progress, paragraph(f"{job.done} / {len(plan.records)}")])
    useful = plan.records or plan.kind == "backup"
    add = button(_("Add to the history"), job.apply, kind="primary") if useful else None
    return screen(title, [name, *_findings(job, plan)], bottom=add)


def _findings(job: _Import, plan: "ImportPlan") -> list[ft.Control]:
    new, known, skipped = len(plan.records), plan.already_there, sum(plan.skipped.values())
    parts = [paragraph(ngettext("{n} new match", "{n} new matches", new).format(n=new))]
    if known:
        there = ngettext("{n} is already in the history.", "{n} are already in the history.", known)
        parts.append(note(there.format(n=known)))
    if skipped:
        games = [f"{game} ({plays})" for game, plays in plan.skipped.items()]
        text = ngettext(
            "{n} play of another game is skipped: {games}",
            "{n} plays of other games are skipped: {games}",
            skipped,
        )
        parts.append(note(text.format(n=skipped, games=_first_few(games, 20))))
    parts += [callout(warning, warning=True) for warning in plan.warnings[:_WARNINGS_SHOWN]]
    parts += _and_more(len(plan.warnings) - _WARNINGS_SHOWN)
    for summary in map(summarise, plan.records[:_PREVIEWED]):
        lines = (
            note(circumstances(summary), 13),
            paragraph(headline(summary)),
            note(totals_line(summary)),
        )
        parts.append(card(*lines, spacing=3))
    parts += _and_more(new - _PREVIEWED)
    if plan.kind == "table" and new:
        game = plan.records[0].game
        parts.append(game_row(game, lambda chosen: job.read(game=chosen, end=None)))
        parts.append(end_rule_row(game.end, lambda end: job.read(end=end)))
    return parts


def _and_more(more: int) -> list[ft.Control]:
    return [note(ngettext("And {n} more", "And {n} more", more).format(n=more))] if more > 0 else []


def _first_few(names: list[str], most: int) -> str:
    return ", ".join(names[:most]) + (" …" if len(names) > most else "")
