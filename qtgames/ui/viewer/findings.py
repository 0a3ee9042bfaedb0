"""The viewer is told what the analysis has found so far in this form."""

from collections.abc import Mapping
from typing import NamedTuple

from qtgames.players.analysis import Assessment


class Findings(NamedTuple):
    assessments: Mapping[int, Assessment]
    """Each is under its frame. They start at the first frame, and have no gaps."""
    mistakes: tuple[int, ...]
    """A mistake is made from each of these frames."""
    seat: int | None
    """A simultaneous game is judged from this seat's view."""
    has_failed: bool = False


NOTHING_FOUND = Findings({}, (), None)
