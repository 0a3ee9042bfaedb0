"""A command is something that a board can be told to do, from a menu, a key or a button."""

from collections.abc import Callable
from dataclasses import dataclass


def _always() -> bool:
    return True


@dataclass(eq=False)
class Command:
    text: str
    """An & marks the letter that chooses the command in a menu."""
    keys: str
    effect: Callable[[], object]
    is_enabled: Callable[[], bool] = _always
    is_shown: Callable[[], bool] = _always


class Switch(Command):
    def __init__(
        self, text: str, keys: str, is_on: bool, remembered_as: str = "", is_shown: Callable[[], bool] = _always
    ) -> None:
        """With `remembered_as`, a key in the settings, the switch starts as it was left."""
        super().__init__(text, keys, self._toggle, is_shown=is_shown)
        self.is_on, self.remembered_as = is_on, remembered_as

    def _toggle(self) -> None:
        self.is_on = not self.is_on
