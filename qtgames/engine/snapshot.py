"""What a scene is given to draw. It holds only what the person looking may know."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from qtgames.engine.game import Event, V
from qtgames.engine.result import Result

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Snapshot(Generic[V]):
    frame: int
    viewer: int | None
    """The seat through whose eyes it is seen, or None for everything."""
    view: V
    events: tuple[Event, ...]
    result: Result | None
    recall: "Callable[[int], Snapshot[V]]" = field(compare=False, repr=False)
    """An earlier frame, through the same eyes."""
    actor: int | None = None
    """The seat that may move by gestures now."""

    def events_of(self, kind: type[E]) -> Iterator[E]:
        return (event for event in self.events if isinstance(event, kind))

    def follows(self, other: "Snapshot[V] | None") -> bool:
        return other is not None and other.frame + 1 == self.frame
