"""The card calculator on its own, outside any match. Its pile survives a restart."""

from scorekeeper.base.errors import ScorekeeperError
from scorekeeper.base.signal import Signal
from scorekeeper.games.deck import Pile
from scorekeeper.games.definition import Game
from scorekeeper.history.live.writer import AsyncStore
from scorekeeper.match.entry.events import PileEvent
from scorekeeper.match.entry.piles import count


class OwnPile:
    def __init__(self, store: AsyncStore) -> None:
        self._store = store
        self.pile = store.read.unsaved.pile()
        self.changed = Signal()

    def send(self, event: PileEvent) -> None:
        """Raises ScorekeeperError for a card that cannot be added."""
        self.pile, refusal = count(self.pile, event)
        self.changed.emit()
        # Counting works in a folder that cannot be written, too.
        self._store.write_quietly(lambda store: store.unsaved.keep_pile(self.pile))
        if refusal:
            raise ScorekeeperError(refusal)


class GamePile:
    """The pile of another game's counter, which lasts while its screen is open."""

    def __init__(self, game: Game) -> None:
        self.game, self.pile = game, Pile()
        self.changed = Signal()

    def send(self, event: PileEvent) -> None:
        """Raises ScorekeeperError for a card that cannot be added."""
        self.pile, refusal = count(self.pile, event, self.game)
        self.changed.emit()
        if refusal:
            raise ScorekeeperError(refusal)
