"""A position lets a bot try moves ahead."""

from functools import cached_property
from typing import Any

from qtgames.engine.game import PASS, AnyGame, IllegalMove, Json


class Position:
    """A position follows the real rules, with a guess in place of what is hidden. It never changes."""

    def __init__(self, rules: AnyGame, state: Any, seat: int) -> None:
        self._rules, self._state, self._seat = rules, state, seat

    @cached_property
    def view(self) -> Json:
        """Returns the position as the protocol would show it to your seat."""
        return self._rules.view_to_json(self._rules.view(self._state, self._seat))

    @cached_property
    def legal(self) -> list[str] | None:
        """Returns the moves of the seat to move, or None in HQ."""
        moves = self._rules.legal(self._state)
        return None if moves is None else list(moves)

    @property
    def to_move(self) -> int | None:
        """Returns the seat to move, or None in HQ and when the game is over."""
        actors = self._rules.actors(self._state)
        return actors[0] if len(actors) == 1 else None

    @property
    def result(self) -> Json | None:
        """Returns the `winner` and the `reason`, or None while the game goes on."""
        result = self._state.result
        return result.to_json() if result else None

    @property
    def winner(self) -> int | None:
        return self._state.result.winner if self._state.result else None

    def after(self, move: str, enemy_order: str = PASS) -> "Position":
        """Returns the next position. In HQ it plays a turn, with your order and the enemy's. Raises IllegalMove."""
        actors = self._rules.actors(self._state)
        if not actors:
            raise IllegalMove("the game is over")
        moves = [move if len(actors) == 1 or seat == self._seat else enemy_order for seat in actors]
        return Position(self._rules, self._rules.step(self._state, moves).state, self._seat)
