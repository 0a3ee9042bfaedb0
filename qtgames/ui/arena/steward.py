"""The window's side of a tournament, which another process reads and plays."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal

from qtgames.arena import director
from qtgames.arena.director import Play, Read, Stopped
from qtgames.arena.standings import Standings
from qtgames.arena.tournament import Tournament
from qtgames.engine.problems import quote
from qtgames.players import roster
from qtgames.players.child import Child
from qtgames.players.jobs import JOB_DIED
from qtgames.players.match import Outcome

_SECONDS_TO_STOP = 1


class Steward(QObject):
    changed = Signal()
    failed = Signal(str)
    _heard = Signal(object)

    def __init__(self, path: Path, tournament: Tournament | None, parent: QObject) -> None:
        super().__init__(parent)
        self.path, self.tournament = path, tournament
        self.outcomes: list[Outcome] = []
        self.standings: Standings | None = None
        self.is_playing = False
        self._child: Child | None = None
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        if tournament:
            self._hear(tournament)
        else:
            self._order(Read(path))

    @property
    def is_busy(self) -> bool:
        return self._child is not None

    @property
    def is_complete(self) -> bool:
        return self.standings is not None and self.standings.games == self.standings.total

    def objection(self) -> str:
        """A file must never choose what is run, so each of its bots must be one that the user has added."""
        known = {program.command for program in roster.programs()}
        for entrant in self.tournament.entrants if self.tournament else ():
            if entrant.command and entrant.command not in known:
                if not entrant.command.folder:
                    return "This tournament was started by a command. The same command goes on with it."
                return f"{quote(entrant.command.text, longest=200)} is not in your list of programs."
        return ""

    def play(self, jobs: int) -> None:
        if objection := self.objection():
            self.failed.emit(objection)
        elif self.tournament and not self.is_busy:
            self.is_playing = True
            self._order(Play(self.path, self.tournament, jobs))

    def pause(self) -> None:
        """The games in progress will be played again."""
        if self._child and self.is_playing:
            self.is_playing = False
            self._child.send(Stopped())
            self.changed.emit()

    def close(self) -> None:
        if self._child:
            self._child.send(Stopped())
            self._child.stop(grace=_SECONDS_TO_STOP)
        self._child, self.is_playing = None, False

    def _order(self, order: Read | Play) -> None:
        self._child = Child(director.serve, self._heard.emit, partial(self._heard.emit, Stopped(JOB_DIED)))
        self._child.send(order)
        self.changed.emit()

    def _hear(self, message: Tournament | Outcome | Stopped) -> None:
        if isinstance(message, Tournament):
            self.tournament, self.outcomes = message, []
            self.standings = Standings([entrant.name for entrant in message.entrants], message.total)
        elif isinstance(message, Outcome) and self.standings:
            self.outcomes.append(message)
            self.standings.add(message)
        elif isinstance(message, Stopped) and self._child:
            self.close()
            if message.trouble:
                self.failed.emit(message.trouble)
        self.changed.emit()
