"""The table: carries the referee's requests to the programs, and their replies and times back."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from qtgames.engine.game import IllegalMove
from qtgames.engine.problems import CannotStart, quote
from qtgames.engine.result import FORFEIT, Result
from qtgames.players.player import Answer, Briefing, DrawAnswer, Failure, NotStarted, Player, Question, Ready, Reply
from qtgames.players.referee import Referee, Request
from qtgames.records.history import History, Moves
from qtgames.records.notes import Notebook

_LONGEST_WAIT = 0.25  # So that Ctrl+C is heard on every system.
_MOST_TURNS_RETOLD = 600


@dataclass(eq=False)
class _Chair:
    """A program, from one start of it to the next."""

    seat: int
    player: Player
    started_at: float
    is_ready: bool = False
    is_spent: bool = False
    """It must be started again before it can play on."""
    request: Request | None = None
    """The one that it is thinking about."""
    asked_at: float = 0
    shown: list[Moves] | None = None
    draws_offered_after: deque[list[Moves]] = field(default_factory=deque)


class Table:
    """A seat whose player is None belongs to a person, whose moves come through `enter`."""

    def __init__(
        self,
        history: History,
        players: Sequence[Player | None],
        seeds: Sequence[int],
        clock: Callable[[], float] = time.monotonic,
        notebook: Notebook | None = None,
    ) -> None:
        self.history, self.players, self.notebook = history, players, notebook or Notebook()
        self.notes_every_move = any(player and player.is_outside for player in players)
        """Otherwise only lateness is noted, so that a seed gives the same record again."""
        self.on_draw_declined: Callable[[int], None] = lambda seat: None
        self.on_answer: Callable[[Answer], None] = lambda answer: None
        self.cannot_start = ""
        """Why the game cannot begin, if a program's command does not work at all."""
        self._clock, self._seeds = clock, seeds
        self._inbox: SimpleQueue[tuple[_Chair, Reply]] = SimpleQueue()
        self._chairs: dict[int, _Chair] = {}
        self._unsent: set[int] = set()
        self._is_concluded = bool(history.result)
        for seat, player in enumerate(players):
            if player:
                self._start(seat, player)
        self.referee = Referee(history, [player.time_per_move if player else None for player in players])
        self.referee.explain_silence = lambda seat: self._chairs[seat].player.explain_silence()
        self.referee.on_rewind = self._go_back

    @property
    def is_starting(self) -> bool:
        """Some program is not ready yet. Until all are, none is asked, so that none pays for another's start."""
        return not all(chair.is_ready for chair in self._chairs.values())

    def pump(self) -> None:
        """Do whatever can be done without waiting, short of playing a step."""
        for chair in self._chairs.values():
            if chair.is_spent and not self.history.result:  # There has been an undo.
                chair.player.close()
                self._start(chair.seat, chair.player)
        self._unsent |= {request.id for request in self.referee.new_requests()}
        self._read_inbox()
        if not self.is_starting:
            self._send_requests()
        now = self._clock()  # Read first: an answer that was in before now must not count as missing.
        self._read_inbox()
        for chair in self._chairs.values():
            limit = chair.player.ready_within
            if chair.request:
                self.referee.no_answer_yet(chair.request.id, now - chair.asked_at)
            elif not (chair.is_ready or self.cannot_start) and limit and now - chair.started_at > limit:
                self.referee.forfeit(
                    chair.seat, f"It was not ready within {limit:g} s. {chair.player.explain_silence()}"
                )
        if self.history.result and not self._is_concluded:
            self._conclude(self.history.result)

    def enter(self, seat: int, move: str) -> None:
        """A person's move. Raises IllegalMove."""
        self._unsent |= {request.id for request in self.referee.new_requests()}
        for request in self.referee.unanswered():
            if request.seat == seat:
                self.referee.answer(request.id, move)
                self._unsent.discard(request.id)

    def offer_draw_to(self, seat: int) -> None:
        chair = self._chairs[seat]
        chair.draws_offered_after.append(list(self.history.moves))
        chair.player.offer_draw(self.history.last.number, self.history.snapshot(-1, seat).view)

    def play_out(self, until: Callable[[], object] = lambda: False) -> None:
        """Play a game between programs to its end, or `until`. Raises CannotStart."""
        while True:
            self.pump()
            if self.cannot_start:
                raise CannotStart(self.cannot_start)
            if self.history.result or until():
                return
            if self.referee.can_play:
                self.referee.play()
            else:
                self._wait()

    def close(self, waits: bool = True) -> None:
        for chair in self._chairs.values():
            chair.player.close()
        for chair in self._chairs.values() if waits else ():
            chair.player.wait()

    def _start(self, seat: int, player: Player) -> None:
        chair = self._chairs[seat] = _Chair(seat, player, self._clock())
        briefing = Briefing(self.history.game, self.history.setup.without_stack(), seat, self._seeds[seat])
        player.start(briefing, lambda reply: self._inbox.put((chair, reply)))

    def _go_back(self, frame: int) -> None:
        """The protocol has no undo, so an outside bot starts afresh."""
        self.notebook.forget_from(frame)
        self._is_concluded = False
        for chair in self._chairs.values():
            chair.request = None
            chair.is_spent |= chair.player.is_outside and not self.cannot_start

    def _send_requests(self) -> None:
        """A level may think in this very process, so it goes first, and takes nothing from a bot's time."""
        unsent = [it for it in self.referee.unanswered() if it.id in self._unsent and it.seat in self._chairs]
        for request in sorted(unsent, key=lambda request: self._chairs[request.seat].player.is_outside):
            self._unsent.remove(request.id)
            chair = self._chairs[request.seat]
            question = Question.at(self.history, request.frame, request.seat, self._first_unseen(chair), request.id)
            chair.player.ask(question)
            chair.request, chair.asked_at = request, self._clock()

    def _first_unseen(self, chair: _Chair) -> int:
        """So that being late, an undo or a resumed game costs a level nothing that it would remember."""
        moves, now = self.history.moves, self.history.last.number
        if chair.player.is_outside or not self.history.game.about.simultaneous:
            return now
        shown, chair.shown = chair.shown, list(moves)
        is_onward = shown is not None and len(shown) < now and moves[: len(shown)] == shown
        return max(len(shown or ()) + 1 if is_onward else 0, now - _MOST_TURNS_RETOLD)

    def _wait(self) -> None:
        asked = [(chair.asked_at, chair.request) for chair in self._chairs.values() if chair.request]
        left = [at + self.referee.deadline(request) - self._clock() for at, request in asked]
        with suppress(Empty):
            self._hear(*self._inbox.get(timeout=max(min([*left, _LONGEST_WAIT]), 0)))

    def _read_inbox(self) -> None:
        while not self._inbox.empty():
            self._hear(*self._inbox.get())

    def _hear(self, chair: _Chair, reply: Reply) -> None:
        match reply if chair is self._chairs[chair.seat] else None:
            case Ready():
                chair.is_ready = True
            case Answer() as answer if chair.request and chair.request.id == answer.request_id:
                self._hear_answer(chair, answer)
            case DrawAnswer(frame, accepts):
                was_taken_back = chair.draws_offered_after.popleft() != self.history.moves[:frame]
                if accepts and not was_taken_back:
                    self.referee.agree_draw()
                else:
                    self.on_draw_declined(chair.seat)
            case NotStarted(cause):
                self.cannot_start = cause
            case Failure(cause) if not self.cannot_start:
                chair.is_spent = True
                self.referee.forfeit(chair.seat, cause)

    def _hear_answer(self, chair: _Chair, answer: Answer) -> None:
        try:
            if answer.move is None:
                self.referee.resign(chair.seat)
            else:
                self.referee.answer(answer.request_id, answer.move, answer.seconds)
        except IllegalMove as error:
            self.referee.forfeit(chair.seat, f"Its move {quote(answer.move)} is illegal: {error}.")
        self._note(chair, answer.seconds, answer)
        self.on_answer(answer)

    def _note(self, chair: _Chair, seconds: float, answer: Answer | None = None) -> None:
        frame, chair.request = chair.request.frame if chair.request else self.history.last.number, None
        late, log = self.referee.lateness(chair.seat, seconds), chair.player.log
        if late or self.notes_every_move:
            marks, text = answer.marks if answer else (), log.take() if log else ""
            self.notebook.add(frame, chair.seat, seconds, late, marks, text, is_last=bool(self.history.result))

    def _conclude(self, result: Result) -> None:
        self._is_concluded = True
        for chair in self._chairs.values():
            was_never_ready = not chair.is_ready and result.reason == FORFEIT and result.winner != chair.seat
            if chair.request or was_never_ready:
                self._note(chair, self._clock() - chair.asked_at if chair.request else 0)
            chair.player.conclude(result)
