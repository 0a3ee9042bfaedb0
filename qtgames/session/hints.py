"""Hints in play: what the best level would do, seeing only what the person sees."""

from PySide6.QtCore import QObject, Qt, Signal

from qtgames.players import analysis_text
from qtgames.players.analysis import Assessment
from qtgames.players.analysis_worker import AnalysisWorker
from qtgames.records.history import History


class Hints(QObject):
    found = Signal(object)
    """With an assessment."""
    changed = Signal()
    _heard = Signal(object)

    def __init__(self, history: History, parent: QObject) -> None:
        super().__init__(parent)
        self.words = ""
        """What the panel should say of the hint, if one has been asked for."""
        self._history = history
        self._adviser: AnalysisWorker | None = None
        self._unanswered = 0
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)

    def ask(self, seat: int) -> None:
        self._adviser = self._adviser or AnalysisWorker(
            self._history, lambda error: self._heard.emit(None), lambda call: call()
        )
        self._adviser.ask(self._history.last.number, seat, self._heard.emit)
        self._unanswered += 1
        self._say(f"Looking for a hint…{analysis_text.first_wait(self._history)}")

    def forget(self) -> None:
        """The board has moved on, or changed hands."""
        self.words = ""

    def close(self) -> None:
        if self._adviser:
            self._adviser.close()

    def _hear(self, assessment: Assessment | None) -> None:
        self._unanswered -= 1
        if assessment is None:
            self._adviser, self._unanswered = None, 0
            self._say(self.words and "There is no hint: the search stopped unexpectedly.")
        elif self.words and not self._unanswered:
            proof = f" {analysis_text.chances(self._history, assessment)}." if assessment.proven else ""
            self.found.emit(assessment)
            self._say(f"Hint: {analysis_text.advice(self._history, assessment)}{proof}")

    def _say(self, words: str) -> None:
        self.words = words
        self.changed.emit()
