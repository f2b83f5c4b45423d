"""A result that is being logged or edited on a page."""

from datetime import date, datetime

from scorekeeper.app.parts.seating import TableForm
from scorekeeper.app.shell.session import Session
from scorekeeper.base.data import checksum
from scorekeeper.base.errors import ScorekeeperError, StaleChange
from scorekeeper.base.signal import Signal
from scorekeeper.games.catalog import find_game
from scorekeeper.games.definition import Game
from scorekeeper.history.documents import encode
from scorekeeper.history.lineup import last_play
from scorekeeper.history.live.kept_form import KeptForm
from scorekeeper.history.result_form import KeptResult, Names, ResultForm, kind_of
from scorekeeper.i18n import _
from scorekeeper.match.entry.typed import press
from scorekeeper.match.teams import staying_sides
from scorekeeper.match.values import Match

_MOST_DIGITS = 9


def logging(session: Session, result_id: str = "") -> "Logging":
    """The same until it is saved, so that Back loses nothing."""
    return session.forms.kept(f"log {result_id}", lambda: Logging(session, result_id).resumed())


def edit_result(session: Session, result: Match) -> None:
    """Open the form. Input that was left in it stays, unless the result has changed since."""
    if (log := logging(session, result.id)).form.original != result:
        log.close()
    session.nav.go(f"/log/{result.id}")


def log_another(session: Session, result: Match) -> None:
    """A new result for the same game, people and place."""
    logging(session).close()
    log = session.forms.kept("log ", lambda: Logging(session, ""))
    session.nav.go("/log")
    log.table.seat_sides(staying_sides(result))
    log.form.place, log.form.kind = result.place, kind_of(result)
    log.choose_game(
        next((g for g in session.store.read.games() if g.id == result.game.id), result.game)
    )


class Logging:
    """`typing` is the side that the keypad is open for. `typed` tells of its keys alone.

    What is entered outlasts a restart, and the form is then `taken_up`.
    """

    def __init__(self, session: Session, result_id: str) -> None:
        self.session, self.id, self.route = session, result_id, f"/log/{result_id}".rstrip("/")
        self.table = TableForm(find_game())
        self.form = ResultForm(self.table)
        self.has_game, self.taken_up, self._saving = bool(result_id), False, False
        self.typing: Names | None = None
        self._replaces = False
        self._offered: list[Names] = []
        self.changed, self.typed = Signal(), Signal()
        if result_id:
            self.form.edit(self._stored())
        # The state of the stored result that saving will replace.
        self._expected = self.form.original
        self.attended = lambda: session.connected
        self._kept = KeptForm(session.store, self, result_id, "result", adds=not result_id)
        self._as_stored = self.form.kept(date.min)
        session.nav.changed.connect(self._moved)
        self._stop_keeping = session.acted.connect(self._keep)

    def resumed(self) -> "Logging":
        if left := self._kept.take_up(KeptResult, self._basis):
            self.form.take_up(left, date.today())
            self.has_game = self.taken_up = True
        return self

    def _basis(self) -> int:
        return checksum(self._expected and encode(self._expected))

    def _keep(self) -> None:
        if self._saving:
            return
        if self.form.kept(date.min) == self._as_stored if self.id else self.form.is_blank:
            self._kept.drop()
        elif self.session.nav.part(0) == "log":
            self._kept.keep(self.form.kept(date.today()), self._basis())

    def close(self) -> None:
        """Forget what was entered. The next visit gets a new form."""
        self._stop_keeping()
        self._kept.drop()
        self.session.forms.forget(f"log {self.id}")

    async def drop(self) -> None:
        self._stop_keeping()
        await self._kept.drop_now()
        self.close()
        self.session.nav.back()

    @property
    def _untouched(self) -> bool:
        return self.form.is_blank and not self.id and self.table.sides in ([], self._offered)

    def _moved(self) -> None:
        """With nothing to lose, the next visit starts at the choice of a game again."""
        if self.session.nav.part(0) != "log" and self._untouched:
            self.has_game = False

    def _stored(self) -> Match:
        if not (record := self.session.store.read.load(self.id)).logged:
            raise ScorekeeperError(_("This match has rounds. Correct them on its scoreboard."))
        return record

    def choose_game(self, game: Game) -> None:
        """A new result starts from the last play of the game: its people, and how it was logged."""
        store, form = self.session.store.read, self.form
        if self.id and game.id == self.table.game.id:
            return
        untouched = self._untouched
        self.table.choose_game(game)
        # Those who count down from 66 have the totals that they saw in mind.
        counts_down = game.bull_heads and self.session.look.count_down and not self.id
        form.highest_wins, self.has_game = game.highest_wins or counts_down, True
        if untouched and (last := last_play(store.summaries(), game.id)):
            record = store.load(last.id)
            self.table.seat_sides(staying_sides(record))
            self._offered = self.table.sides
            together = kind_of(record) == "together"
            form.kind = "together" if together and len(self.table.names) > 1 else "winner"
        self.select(None)
        if not self.table.names:
            self.session.nav.go(f"{self.route}/players")

    def select(self, side: Names | None) -> None:
        self.typing, self._replaces = side, True
        self.changed.emit()

    def press(self, key: str) -> None:
        if side := self.typing:
            fresh = self._replaces and key.isdigit()
            self.form.type(side, press("" if fresh else self.form.typed(side), key, _MOST_DIGITS))
            self._replaces = False
            self.typed.emit()

    def following(self) -> Names | None:
        sides = self.form.sides
        return next(iter(sides[sides.index(self.typing) + 1 :]), None) if self.typing else None

    async def save(self) -> None:
        # A double tap must not log two results.
        if self._saving:
            return
        session, result, before = self.session, self.form.result(datetime.now()), self._expected
        self._saving = True
        try:
            if before is None:
                # Or a crash in between would offer a saved result to be saved again.
                await self._kept.drop_now()
                result = await session.store.write(lambda store: store.add(result))
            else:
                await self._replace(before, result)
        except ScorekeeperError:
            self._saving = False
            self._keep()
            raise
        session.nav.go(f"/match/{result.id}")
        self.close()

    async def _replace(self, before: Match, after: Match) -> None:
        session = self.session
        try:
            saved = await session.store.write(lambda store: store.edit_result(before, after))
        except StaleChange:
            self._expected = self._stored()
            raise StaleChange(
                _("This result has been changed elsewhere. Save again to replace that change.")
            ) from None

        async def undo() -> None:
            await session.store.write(lambda store: store.edit_result(saved, before))

        session.messages.say(_("Result changed"), _("Undo"), undo)
