"""The table: carries the referee's requests to the programs, and their replies and times back."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from qtgames.engine.game import IllegalMove
from qtgames.engine.problems import quote
from qtgames.players.player import Answer, Briefing, DrawAnswer, Failure, Player, Question, Ready, Reply
from qtgames.players.referee import Referee
from qtgames.records.history import History, Moves

_LONGEST_WAIT = 0.25  # So that Ctrl+C is heard on every system.
_MOST_TURNS_RETOLD = 600


class Table:
    """A seat whose player is None belongs to a person, whose moves come through `enter`."""

    def __init__(
        self,
        history: History,
        players: Sequence[Player | None],
        seeds: Sequence[int],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.history = history
        self.on_draw_declined: Callable[[int], None] = lambda seat: None
        self._programs = {seat: player for seat, player in enumerate(players) if player}
        self._clock = clock
        self._inbox: SimpleQueue[tuple[int, Reply]] = SimpleQueue()
        self._seeds = seeds
        self._starting: set[int] = set()
        self._failed: set[int] = set()
        self._asked_at: dict[int, float] = {}
        self._shown: dict[int, list[Moves] | None] = {}
        self._unsent: set[int] = set()
        self._draws_offered_after: dict[int, deque[list[Moves]]] = {}
        for seat in self._programs:
            self._start(seat)
        self.referee = Referee(history, [player.time_per_move if player else None for player in players])

    @property
    def is_starting(self) -> bool:
        """Some program is not ready yet."""
        return bool(self._starting)

    def pump(self) -> None:
        """Do whatever can be done without waiting, short of playing a step."""
        while self._failed and not self.history.result:  # Undo has reopened the game.
            self._programs[seat := self._failed.pop()].close()
            self._start(seat)
        self._unsent |= {request.id for request in self.referee.new_requests()}
        self._read_inbox()
        for request in self.referee.unanswered():
            if request.id in self._unsent and request.seat not in self._starting:
                self._unsent.remove(request.id)
                if player := self._programs.get(request.seat):
                    question = Question(request.id, request.frame, self._view(request.seat), self._missed(request.seat))
                    self._asked_at[request.seat] = self._clock()
                    player.ask(question)
        now = self._clock()  # Read first: an answer that was in before now must not count as missing.
        self._read_inbox()
        for request in self.referee.unanswered():
            if request.seat in self._programs and request.id not in self._unsent:
                self.referee.no_answer_yet(request.id, now - self._asked_at[request.seat])

    def enter(self, seat: int, move: str) -> None:
        """A person's move. Raises IllegalMove."""
        self._unsent |= {request.id for request in self.referee.new_requests()}
        for request in self.referee.unanswered():
            if request.seat == seat:
                self.referee.answer(request.id, move)
                self._unsent.discard(request.id)

    def offer_draw_to(self, seat: int) -> None:
        self._draws_offered_after[seat].append(list(self.history.moves))
        self._programs[seat].offer_draw(self.history.last.number, self._view(seat))

    def play_out(self) -> None:
        """Play a game between programs to its end."""
        while not self.history.result:
            self.pump()
            if self.referee.can_play:
                self.referee.play()
            elif not self.history.result:
                self._wait()

    def close(self) -> None:
        for player in self._programs.values():
            player.close()

    def _start(self, seat: int) -> None:
        self._starting.add(seat)
        self._shown[seat] = None
        self._draws_offered_after[seat] = deque()
        briefing = Briefing(self.history.game, self.history.setup.without_stack(), seat, self._seeds[seat])
        self._programs[seat].start(briefing, partial(self._post, seat))

    def _view(self, seat: int) -> object:
        return self.history.game.view(self.history.last.state, seat)

    def _missed(self, seat: int) -> list[object]:
        """So that being late, an undo or a resumed game costs a program nothing that it would remember."""
        history, now = self.history, self.history.last.number
        if not history.game.about.simultaneous:
            return []
        shown, self._shown[seat] = self._shown[seat], list(history.moves)
        is_onward = shown is not None and len(shown) < now and history.moves[: len(shown)] == shown
        first = max(len(shown or ()) + 1 if is_onward else 0, now - _MOST_TURNS_RETOLD)
        return [history.game.view(history.frame(number).state, seat) for number in range(first, now)]

    def _post(self, seat: int, reply: Reply) -> None:
        self._inbox.put((seat, reply))

    def _wait(self) -> None:
        sent = [request for request in self.referee.unanswered() if request.id not in self._unsent]
        left = [self._asked_at[request.seat] + self.referee.deadline(request) - self._clock() for request in sent]
        with suppress(Empty):
            self._hear(*self._inbox.get(timeout=max(min([*left, _LONGEST_WAIT]), 0)))

    def _read_inbox(self) -> None:
        while not self._inbox.empty():
            self._hear(*self._inbox.get())

    def _hear(self, seat: int, reply: Reply) -> None:
        match reply:
            case Ready():
                self._starting.discard(seat)
            case Answer(request_id, move, seconds):
                try:
                    self.referee.answer(request_id, move, seconds)
                except IllegalMove as error:
                    self.referee.forfeit(seat, f"Its move {quote(move)} is illegal: {error}.")
            case DrawAnswer(frame, accepts):
                was_taken_back = self._draws_offered_after[seat].popleft() != self.history.moves[:frame]
                if accepts and not was_taken_back:
                    self.referee.agree_draw()
                else:
                    self.on_draw_declined(seat)
            case Failure(cause):
                self._failed.add(seat)
                self.referee.forfeit(seat, cause)
