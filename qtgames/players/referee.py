"""The referee is a state machine with no clock, I/O or Qt, shared by the window and by matches.

It hands out requests, is told what came back and how long that took, and says when the next step can be played.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from qtgames.engine.about import About
from qtgames.engine.game import PASS
from qtgames.engine.result import AGREED, FORFEIT, RESIGNED, TIMEOUT, Result
from qtgames.records.history import MAX_MOVES, Frame, History

_GRACE_SECONDS = 2
_MOVE_TIMES_TO_FORFEIT = 2
_LATE_TURNS_TO_FORFEIT = 60


class Request(NamedTuple):
    id: int
    seat: int
    frame: int


@dataclass
class _OpenRequest:
    request: Request
    seconds: float = 0
    """This is how long the answer took, or has taken so far."""
    move: str | None = None


class Referee:
    def __init__(self, history: History, time_per_move: Sequence[float | None] = (None, None)) -> None:
        """A seat whose time per move is None is not timed."""
        self.history = history
        self._time_per_move = time_per_move
        self._open: dict[int, _OpenRequest] = {}
        self._ids = itertools.count(1)
        self.explain_silence: Callable[[int], str] = lambda seat: ""
        self.on_rewind: Callable[[int], None] = lambda frame: None

    def new_requests(self) -> list[Request]:
        """Returns a request for each seat that must move and has not been asked yet."""
        unasked = [seat for seat in self.history.actors if seat not in self._open]
        self._open |= {seat: _OpenRequest(Request(next(self._ids), seat, self.history.last.number)) for seat in unasked}
        return [self._open[seat].request for seat in unasked]

    def unanswered(self) -> list[Request]:
        return [pending.request for pending in self._open.values() if pending.move is None]

    def answer(self, request_id: int, move: str, seconds: float = 0) -> None:
        """Raises IllegalMove, leaving the request open. An answer to a cancelled request is dropped."""
        self.no_answer_yet(request_id, seconds)
        if pending := self._find(request_id):
            pending.move = self.history.game.read_move(self.history.last.state, pending.request.seat, move)
            pending.seconds = seconds

    def no_answer_yet(self, request_id: int, seconds: float) -> None:
        if pending := self._find(request_id):
            pending.seconds = seconds
            if seconds > (limit := self._forfeit_after(pending.request.seat)):
                seat = pending.request.seat
                self.forfeit(seat, f"It gave no answer within {limit:g} s. {self.explain_silence(seat)}")

    def lateness(self, seat: int, seconds: float) -> int:
        """Returns how many whole times the seat's time per move fits into `seconds`."""
        per_move = self._time_per_move[seat]
        # Without the rounding, 0.3 / 0.1 would fall just short of 3.
        return math.floor(round(min(seconds / per_move, MAX_MOVES), 9)) if per_move else 0

    def deadline(self, request: Request) -> float:
        """Returns how many seconds after the request `no_answer_yet` must next be called."""
        limit, pending = self._forfeit_after(request.seat), self._open[request.seat]
        per_move = self._time_per_move[request.seat]
        if per_move and self.history.game.about.simultaneous and self._due_frame(pending) <= self.history.last.number:
            return min(limit, (self.history.last.number - request.frame + 1) * per_move)
        return limit

    def waiting_for(self) -> list[int]:
        """Returns the seats whose move in the next step is not known yet."""
        return [seat for seat in self.history.actors if self._next_move(seat) is None]

    @property
    def can_play(self) -> bool:
        return not self.history.result and not self.waiting_for()

    def play(self) -> Frame:
        """Plays the next step. `can_play` must be true."""
        actors, now = self.history.actors, self.history.last.number
        frame = self.history.append([self._next_move(seat) or PASS for seat in actors])
        self._open = {seat: pending for seat, pending in self._open.items() if self._due_frame(pending) > now}
        if frame.result:
            self._open.clear()
        return frame

    def play_instead(self, moves: Sequence[str]) -> None:
        """Plays these moves, whatever was answered."""
        self.history.append(moves)
        self._open.clear()

    def resign(self, seat: int) -> None:
        self._declare(Result(1 - seat, RESIGNED))

    def given_move(self, seat: int) -> str | None:
        """Returns the seat's move for the next step, if it has given one."""
        return self._open[seat].move if seat in self._open else None

    def time_out(self, seats: Sequence[int]) -> None:
        """Both may run out at the same moment in a simultaneous game, and that is a draw."""
        self._declare(Result(1 - seats[0] if len(seats) == 1 else None, TIMEOUT))

    def agree_draw(self) -> None:
        self._declare(Result(None, AGREED))

    def forfeit(self, seat: int, cause: str) -> None:
        self._declare(Result(1 - seat, FORFEIT, cause.strip()))

    def rewind(self, frame: int) -> None:
        """Takes back the moves after `frame`, and cancels every request."""
        self.history.truncate(frame)
        self._open.clear()
        self.on_rewind(frame)

    def _declare(self, result: Result) -> None:
        if not self.history.result:
            self.history.declare(result)
            self._open.clear()

    def _find(self, request_id: int) -> _OpenRequest | None:
        return next((it for it in self._open.values() if it.request.id == request_id and it.move is None), None)

    def _next_move(self, seat: int) -> str | None:
        pending = self._open.get(seat)
        if pending is None:
            return None
        return PASS if self._due_frame(pending) > self.history.last.number else pending.move

    def _due_frame(self, pending: _OpenRequest) -> int:
        """Returns the frame at which an answer is played, or the earliest possible one if it is still awaited."""
        late = self.lateness(pending.request.seat, pending.seconds) if self.history.game.about.simultaneous else 0
        return pending.request.frame + late

    def _forfeit_after(self, seat: int) -> float:
        return forfeit_seconds(self.history.game.about, self._time_per_move[seat])


def forfeit_seconds(about: About, time_per_move: float | None) -> float:
    """Returns how long a program may be silent before it forfeits."""
    times = _LATE_TURNS_TO_FORFEIT if about.simultaneous else _MOVE_TIMES_TO_FORFEIT
    return times * time_per_move + _GRACE_SECONDS if time_per_move else math.inf
