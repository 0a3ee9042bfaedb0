"""The base of every game's scene: it draws snapshots, and turns gestures into move strings."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence

from qtgames.board import bot_mark_art
from qtgames.board.bot_marks import Mark
from qtgames.board.paint import Point, grown
from qtgames.board.sprites import Picture, Sprite
from qtgames.board.theme import Theme
from qtgames.engine.game import PASS, Setup, V
from qtgames.engine.snapshot import Snapshot
from qtgames.files.problems import sentence
from qtgames.ui.board.sprite_scene import SpriteScene

Place = TypeVar("Place")
Direction = tuple[int, int]

ARROWS: Mapping[int, Direction] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Suggestion(NamedTuple):
    seat: int
    move: str


class BoardScene(SpriteScene, Generic[V]):
    """A subclass keeps only what a gesture has half done, such as a selection, and describes the rest on demand.

    The view calls `refresh` after every gesture, so gestures just change that state. Dragging pans a board that
    `roams`.
    """

    move_made = Signal(str)

    snapshot: Snapshot[V]

    def __init__(
        self, setup: Setup, theme: Theme, snapshot: Snapshot[V], near_seat: int = 0, for_play: bool = False
    ) -> None:
        super().__init__(theme)
        self.for_play = for_play
        """Whether anyone will move on it, rather than only watch."""
        self.setup, self.snapshot, self.near_seat = setup, snapshot, near_seat
        self.complaint = ""
        """Why the last gesture was refused."""
        self.suggestion: Suggestion | None = None
        """A move to draw as advice, until the next snapshot."""
        self._bot_marks: Sequence[Mark] = []
        self.commands: list[QAction] = []
        self.prepare()
        self.begin_frame(None)
        self.redraw(glide=False)

    def show_snapshot(self, snapshot: Snapshot[V]) -> None:
        before, self.snapshot = self.snapshot, snapshot
        self.complaint, self.suggestion, self._bot_marks = "", None, []
        self.begin_frame(before)
        self.redraw(glide=abs(snapshot.frame - before.frame) <= 1)

    def suggest(self, suggestion: Suggestion | None) -> None:
        if suggestion != self.suggestion:
            self.suggestion = suggestion
            if suggestion:
                self.take_up(suggestion)
            self.refresh()

    def show_marks(self, marks: Sequence[Mark]) -> None:
        """Bots' marks, each with its colour filled in, until the next snapshot."""
        if marks != self._bot_marks:
            self._bot_marks = marks
            self.refresh()

    def overlay(self) -> Iterator[Sprite]:
        """Marks far off the board are left out, since drawing them would take long."""
        near = grown(self.extent(), self.extent().width()) if self._bot_marks else None
        for mark in sorted(self._bot_marks, key=lambda mark: (bool(mark.label), -len(mark.places))):
            points = [self.point_of(*place) for place in mark.places]
            if near and all(near.contains(*point) for point in points):
                yield bot_mark_art.sprite(points, mark.label, mark.colour, self.unit)

    def preview(self) -> Picture:
        """A picture of the tile set or map, from a scene at its first frame."""
        return self.picture()

    def command(self, text: str, keys: str, effect: Callable[[], object]) -> QAction:
        """An entry for the Board menu, which the game's panel may show as a button too."""
        action = QAction(text, self)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: self._carry_out(effect))
        self.commands.append(action)
        return action

    def move_command(self, text: str, keys: str, effect: Callable[[], object]) -> QAction:
        """A command that is of use only in making a move."""
        action = self.command(text, keys, effect)
        action.setVisible(self.for_play)
        return action

    def switch(self, text: str, keys: str, on: bool, remembered_as: str = "") -> QAction:
        action = self.command(text, keys, lambda: None)
        action.setCheckable(True)
        action.setChecked(on)
        action.setObjectName(remembered_as)
        return action

    def complain(self, cause: str) -> None:
        """`cause` is worded as the rules word it: no capital and no full stop."""
        self.complaint = sentence(cause)

    def _carry_out(self, effect: Callable[[], object]) -> None:
        effect()
        self.redraw(glide=True)

    # What each game fills in: how it looks.

    def prepare(self) -> None:
        """Make the scene's own state and commands."""

    def begin_frame(self, before: Snapshot[V] | None) -> None:
        """A new snapshot has come, so drop any gesture that it outdates."""

    def point_of(self, x: float, y: float) -> Point:
        """Where a bot's mark goes: a point of the map, or a square's column and row."""
        raise NotImplementedError

    def prompt(self) -> str:
        """What the actor should do next."""
        raise NotImplementedError

    def standing(self, seat: int) -> str:
        """How a seat is doing, in a few words beside its name."""
        return ""

    # What each game fills in: its gestures. Points are in the scene's units.

    def grab(self, point: Point) -> bool:
        """The left button went down. If this returns true, `drag` and `drop` follow, and `click` does not."""
        return False

    def drag(self, point: Point) -> None: ...

    def drop(self, point: Point) -> None: ...

    def click(self, point: Point) -> None: ...

    def right_click(self, point: Point, shift: bool) -> None: ...

    def hover(self, point: Point | None) -> None: ...

    def press_arrow(self, direction: Direction, shift: bool) -> None: ...

    def press_enter(self) -> None: ...

    def press_digit(self, digit: int) -> None: ...

    def take_up(self, suggestion: Suggestion) -> None:
        """Bring it into view, and make it easy to play."""

    def drafted_move(self) -> str:
        """In a simultaneous game, what Make Move would enter."""
        return PASS


def next_place(places: Mapping[Place, Point], current: Place, direction: Direction) -> Place:
    """Where an arrow key leads: the nearest place in that direction, keeping as straight as may be."""
    origin = places[current]

    def detour(place: Place) -> float:
        across, down = places[place][0] - origin[0], places[place][1] - origin[1]
        ahead = across * direction[0] + down * direction[1]
        return ahead + 3 * abs(across * direction[1] - down * direction[0]) if ahead > 1 else math.inf

    best = min(places, key=detour)
    return best if detour(best) < math.inf else current
