"""An editor's playtests. Other processes play the games, and go on while the user edits."""

import os
from collections.abc import Iterator
from functools import partial
from random import Random

from PySide6.QtCore import QObject, Qt, Signal

from qtgames.engine.about import Options
from qtgames.engine.game import Content
from qtgames.players import roster
from qtgames.players.child import Child
from qtgames.players.match import Match, Outcome
from qtgames_designer.draft import AnyDraft
from qtgames_designer.editing.document import Document
from qtgames_designer.lab.run import Run, serve
from qtgames_designer.lab.summary import Summary, keep_summary, recall_summary

_SECONDS_A_MOVE = 0.05
_MOST_WORKERS = 8


class Lab(QObject):
    changed = Signal()
    _heard = Signal(object, int, object)

    def __init__(self, document: Document[AnyDraft]) -> None:
        super().__init__(document)
        self._document = document
        self.run: Run | None = None
        self.before: Summary | None = None
        self.tested: AnyDraft | None = None
        """The draft that `run` is of."""
        self.has_failed = False
        self._replaced: tuple[Run | None, Summary | None, AnyDraft | None] = None, None, None
        self._workers: list[Child] = []
        self._numbers: Iterator[int] = iter(())
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)

    @property
    def is_running(self) -> bool:
        return bool(self._workers)

    @property
    def share_played(self) -> float:
        return len(self.run.outcomes) / self.run.match.games if self.run else 0

    def start(self, content: Content, level: str, games: int, options: Options) -> None:
        """`content` is the present draft, compiled. `level` may be a program's key. Raises CannotStart."""
        entrant = roster.entrant(level, _SECONDS_A_MOVE)
        if entrant.command:
            entrant.command.check()
        self.stop()
        document, game = self._document, self._document.draft.game
        self._replaced = self.run, self.before, self.tested
        if self.run:
            self.before = self.run.summary
        elif document.path and not self.before:
            self.before = recall_summary(document.path, game)
        entrants, seed = (entrant, entrant), Random().randrange(10**9)
        match = Match(game, entrants, games, seed, 0, options, dict(content.document), keeps_records=True)
        self.run, self.tested, self.has_failed = Run(match, content), document.draft, False
        self._numbers = iter(range(games))
        for place in range(min(os.cpu_count() or 1, _MOST_WORKERS, games)):
            tell = partial(self._heard.emit, self.run, place)
            self._workers.append(worker := Child(serve, tell, partial(tell, None)))
            worker.send(self.run.match)
            worker.send(next(self._numbers))
        self.changed.emit()

    def stop(self) -> None:
        """The finished games are kept. If there are none, the run before comes back."""
        if not self._workers:
            return
        while self._workers:
            self._workers.pop().stop()
        if not (self.run and self.run.outcomes):
            self.run, self.before, self.tested = self._replaced
        elif self._document.path:
            keep_summary(self._document.path, self.run.summary)
        self.changed.emit()

    def _hear(self, run: Run, place: int, outcome: Outcome | None) -> None:
        if run is not self.run or not self._workers:
            return
        if outcome:
            run.add(outcome)
        self.has_failed = outcome is None
        if self.has_failed or len(run.outcomes) == run.match.games:
            self.stop()
            return
        if (number := next(self._numbers, None)) is not None:
            self._workers[place].send(number)
        self.changed.emit()
