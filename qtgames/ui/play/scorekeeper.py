"""The scorekeeper puts a game's first ending on the person's scorecard."""

from PySide6.QtCore import QObject, Signal

from qtgames.records.game_store import GameStore
from qtgames.session.session import Session
from qtgames.ui.common import scorecards


class Scorekeeper(QObject):
    counted = Signal(str, str)
    """This gives the person's standing against the level in words, and the level to play next."""

    def __init__(self, session: Session, store: GameStore, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._store = session, store
        self._is_to_count = session.seating.counts and not session.history.result

    def follow(self) -> None:
        game, seating, result = self._session.info.about.name, self._session.seating, self._session.history.result
        if result and self._is_to_count:
            scorecards.count_game(game, seating, result)
            self._is_to_count, self._store.seats = False, seating._replace(counts=False).to_json()
        if result and seating.opponent:
            standing = scorecards.in_words(game, seating.opponent) if seating.counts else ""
            self.counted.emit(standing, scorecards.recall(game).suggestion)
