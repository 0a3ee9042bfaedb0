"""Master's search: a mean over every tile that could be drawn, followed furthest where play is likeliest to go."""

from collections import Counter
from contextlib import suppress

from qtgames.games.molerats.search.board import Board, Line, Option
from qtgames.games.molerats.search.layout import UNDECIDED

_ROUNDS = ((1, 16, 0.2), (6, 8, 0.08), (18, 5, 0.05), (54, 4, 0.04), (160, 3, 0.03), (480, 3, 0.02), (1500, 2, 0.02))
_ROUNDS += ((4500, 2, 0.01), (13500, 2, 0.01))
"""The effort that each round puts into a move, the most moves that it takes up, and how far behind they may be."""
_MOST_REPLIES_KEPT = 500_000


class _OutOfBudget(Exception):
    pass


class Tree:
    """Ranks the options from the position that the board has set up."""

    def __init__(self, board: Board, options: list[Option], played: int | None) -> None:
        self._board, self._played = board, played
        self._first_sight = {move: value for value, move in options}
        self._replies: dict[Line, tuple[tuple[Option, float], ...]] = {}
        self._room = _MOST_REPLIES_KEPT
        # Moves that look exactly as good nearly always do the same, so one stands for the rest.
        self.leaders = sorted(dict(options).items(), reverse=True)
        self.played_value = None if played is None else self._first_sight[played]

    def grow(self, stops_when_sure: bool) -> None:
        """Until the struct's limit is reached. `leaders` and `played_value` always come from the same round."""
        with suppress(_OutOfBudget):
            for effort, most, margin in _ROUNDS:
                moves = [move for value, move in self.leaders[:most] if value >= self.leaders[0][0] - margin]
                if stops_when_sure and len(moves) == 1:
                    return
                played_value = None if self._played is None else self._judge(self._played, effort)
                judged = []
                try:
                    for move in moves:
                        judged.append((self._judge(move, effort), move))
                finally:
                    if judged:  # The old leader came first, so part of a round is worth having.
                        self.leaders, self.played_value = sorted(judged, reverse=True), played_value

    def _judge(self, move: int, effort: float) -> float:
        return self._value((move,), self._first_sight[move], effort)

    def _value(self, line: Line, first_sight: float, effort: float) -> float:
        """For whoever made the line's last move. The replies share its effort, and it takes 1 to look past a move."""
        replies = self._replies_to(line) if effort >= 1 else ()
        if not replies:
            return first_sight
        return 1 - sum(share * self._value((*line, move), value, effort * share) for (value, move), share in replies)

    def _replies_to(self, line: Line) -> tuple[tuple[Option, float], ...]:
        """Each best reply, with the share of the draws that it is best for. There is none once the game is over."""
        if line not in self._replies:
            replies = self._board.replies() if self._board.follow(line) == UNDECIDED else []
            if replies is None or self._room <= 0:
                raise _OutOfBudget
            self._replies[line] = tuple((reply, count / len(replies)) for reply, count in Counter(replies).items())
            self._room -= len(self._replies[line])
        return self._replies[line]
