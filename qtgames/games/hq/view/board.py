"""The HQ map: look at pieces and their ranges, and draft one order a turn."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF

from qtgames.board.paint import Point, grown, square
from qtgames.board.scene import BoardScene, Direction, Suggestion
from qtgames.board.sprites import Pose, Sprite
from qtgames.board.theme import CHOSEN
from qtgames.engine.game import PASS
from qtgames.engine.snapshot import Snapshot
from qtgames.files.problems import count
from qtgames.games.hq.content.pieces import Piece
from qtgames.games.hq.content.terrain import Factor
from qtgames.games.hq.rules import View
from qtgames.games.hq.rules.events import Captured
from qtgames.games.hq.rules.orders import Order, heading_to, parse_order
from qtgames.games.hq.rules.sightings import MEMORY, Sightings
from qtgames.games.hq.view import art
from qtgames.games.hq.view.sprites import Drawing
from qtgames.games.hq.view.terrain_art import on_sheet, sheet_rect

_KEY_TURN, _FINE_KEY_TURN = 15, 1
_SMALLEST_SYMBOL, _ROOMY_POINTS = 0.75, 1000


@dataclass
class _Desk:
    """What one viewer has before them. Each has their own, so nothing is left on show for the other."""

    frame: int | None = None
    sightings: Sightings = field(default_factory=lambda: Sightings({}, (), {}))
    selected: Hashable = None
    ranges: list[tuple[Hashable, Factor]] = field(default_factory=list)


class Scene(BoardScene[View]):
    roams = True

    def prepare(self) -> None:
        self.map = self.snapshot.view.map
        self.draft: Order | None = None
        self.is_aiming = False
        """The draft's vector follows the pointer, and is not an order until a click fixes it."""
        self.pointer: Point | None = None
        self._drawing = Drawing(self.map)
        self._desks: dict[int | None, _Desk] = defaultdict(_Desk)
        self.command("&Next piece", "N", lambda: self._select_next(1))
        self.command("&Previous piece", "Shift+N", lambda: self._select_next(-1))
        self.move_command("Cancel the &order", "Backspace", self._cancel)
        self.sensor = self.switch("&Sensor area", "S", False)
        self.capture = self.switch("Capture &area", "A", False)
        self.shows_trails = self.switch("&Trails", "T", True, remembered_as="trails")
        self.clear_ranges = self.command("&Clear", "X", lambda: self._desk.ranges.clear())

    @property
    def selected(self) -> Piece | None:
        return self._pieces.get(self._desk.selected)

    @property
    def commanded(self) -> Piece | None:
        """The selected piece, if it can be given an order now."""
        piece = self.selected
        return piece if piece and piece.seat == self.snapshot.actor else None

    def begin_frame(self, before: Snapshot[View] | None) -> None:
        snapshot, desk = self.snapshot, self._desk
        if desk.frame is None or not snapshot.frame - MEMORY <= desk.frame <= snapshot.frame:
            desk.frame = max(snapshot.frame - MEMORY, 0)
            desk.sightings = Sightings.first(snapshot.recall(desk.frame).view)
        for frame in range(desk.frame + 1, snapshot.frame + 1):
            then = snapshot.recall(frame)
            desk.sightings = desk.sightings.after(then.view, (event.piece for event in then.events_of(Captured)))
        desk.frame = snapshot.frame
        self._cancel()

    def extent(self) -> QRectF:
        size = self.map.terrain.size
        return grown(sheet_rect(size), max(size) / 200)

    def scenery(self) -> list[Sprite]:
        return self._drawing.sheet(self.theme)

    def sprites(self) -> Iterator[Sprite]:
        drawing, view, unit = self._drawing, self.snapshot.view, self._symbol_unit
        yield from drawing.fog(view, self.theme)
        for name, factor in self._desk.ranges:
            if name in self._pieces:
                yield drawing.range(self._pieces[name], factor, unit)
        if self.shows_trails.isChecked():
            yield from drawing.trails(self._desk.sightings, unit)
        yield from drawing.memories(view, self._desk.sightings, unit)
        for name, piece in self._pieces.items():
            yield from drawing.course(name, piece, unit)
        yield from drawing.drains(self.snapshot, unit)
        for name, piece in sorted(self._pieces.items(), key=lambda item: item[0] == self._desk.selected):
            if name == self._desk.selected:
                yield Sprite(art.halo(CHOSEN), Pose(*on_sheet(piece.at), scale=unit), ("halo", name))
            yield from drawing.piece(name, piece, unit)
        yield from drawing.captures(self.snapshot, unit)
        if advised := self._advised:
            yield from drawing.advice(*advised, unit)
        if self.draft:
            piece = self._pieces[self.snapshot.actor, self.draft.number]
            if self.draft.speed:
                yield drawing.sight_line(piece, self.draft.heading, unit)
            yield from drawing.order(piece, self.draft.heading, self.draft.speed, not self.is_aiming, unit)

    def prompt(self) -> str:
        if self.is_aiming:
            return "Click the map to fix the direction. Until then there is no order."
        if self.draft:
            piece = self._pieces[self.snapshot.actor, self.draft.number]
            return f"{piece.title} will {self.draft.in_words}. Press Make Move."
        if self.commanded:
            return f"Choose a speed for {self.commanded.title}, then a direction. Make Move alone passes."
        return "Click one of your pieces to give it an order, or pass with Make Move."

    def point_of(self, x: float, y: float) -> Point:
        return on_sheet((x, y))

    def standing(self, seat: int) -> str:
        view = self.snapshot.view
        return count(len(view.army(seat)), "piece") if view.seat in (None, seat) else ""

    def drafted_move(self) -> str:
        return str(self.draft) if self.draft and not self.is_aiming else PASS

    def take_up(self, suggestion: Suggestion) -> None:
        if self.snapshot.actor is not None and (advised := self._advised):
            piece, order = advised
            self._select((piece.seat, piece.number))
            self._reveal()
            self.draft = self.draft or order

    def choose_speed(self, speed: float) -> None:
        if piece := self.commanded:
            draft = self._draft_for(piece)
            is_aimed = draft is self.draft and bool(draft.speed) and not self.is_aiming
            self.draft = draft._replace(speed=speed) if speed else Order(draft.number, piece.heading, 0)
            self.is_aiming = bool(speed) and not is_aimed

    def hover(self, point: Point | None) -> None:
        self.pointer = on_sheet(point) if point else None
        if point and self.is_aiming:
            self._aim(point)

    def click(self, point: Point) -> None:
        under = self._names_under(point)
        if self.is_aiming:
            self._aim(point)
            self.is_aiming = False
        elif under:  # Another click goes to the next of the pieces that lie on top of each other.
            selected = self._desk.selected
            self._select(under[(under.index(selected) + 1) % len(under)] if selected in under else under[0])
        elif self.draft and self.draft.speed:
            self._aim(point)
        else:
            self._desk.selected = None

    def right_click(self, point: Point, shift: bool) -> None:
        if self.is_aiming:
            self._cancel()
        elif piece := self.commanded:
            self.draft = self._draft_for(piece)._replace(speed=max(self.map.kinds[piece.kind].speeds))
            self._aim(point)

    def press_arrow(self, direction: Direction, shift: bool) -> None:
        piece = self.commanded
        if piece is None:
            self._select_next(1)
            return
        draft, speeds = self._draft_for(piece), sorted(self.map.kinds[piece.kind].speeds)
        place = min(range(len(speeds)), key=lambda place: abs(speeds[place] - draft.speed)) - direction[1]
        heading = (round(draft.heading) + direction[0] * (_FINE_KEY_TURN if shift else _KEY_TURN)) % 360
        self.draft = Order(draft.number, heading, speeds[min(max(place, 0), len(speeds) - 1)])
        self.is_aiming = False

    def press_enter(self) -> None:
        if self.is_aiming:
            self.is_aiming = False
        elif self.snapshot.actor is not None:
            self.move_made.emit(self.drafted_move())

    def press_digit(self, digit: int) -> None:
        if (name := (self.snapshot.viewer or 0, digit or 10)) in self._pieces:
            self._select(name)
            self._reveal()

    @property
    def _advised(self) -> tuple[Piece, Order] | None:
        if self.suggestion is None:
            return None
        order = parse_order(self.map, *self.suggestion)
        piece = order and self._pieces.get((self.suggestion.seat, order.number))
        return (piece, order) if piece and order else None

    @property
    def _symbol_unit(self) -> float:
        """Symbols keep their size on the screen, but give way a little when the map is small, so as not to crowd."""
        return min(self.unit, max(_SMALLEST_SYMBOL * self.unit, max(self.map.terrain.size) / _ROOMY_POINTS))

    @property
    def _desk(self) -> _Desk:
        return self._desks[self.snapshot.viewer]

    @property
    def _pieces(self) -> dict[Hashable, Piece]:
        return self._desk.sightings.pieces

    def _names_under(self, point: Point) -> list[Hashable]:
        distances = {name: math.dist(on_sheet(piece.at), point) for name, piece in self._pieces.items()}
        near = [name for name, distance in distances.items() if distance <= (art.RADIUS + 3) * self._symbol_unit]
        return sorted(near, key=distances.__getitem__)

    def _select(self, name: Hashable) -> None:
        if self.is_aiming:
            self._cancel()
        self._desk.selected = name
        ticked: dict[Factor, bool] = {"sight": self.sensor.isChecked(), "capture": self.capture.isChecked()}
        ranges = self._desk.ranges
        ranges += [(name, factor) for factor, wanted in ticked.items() if wanted and (name, factor) not in ranges]

    def _select_next(self, step: int) -> None:
        names, selected = list(self._pieces), self._desk.selected
        if names:
            self._select(names[(names.index(selected) + step) % len(names)] if selected in names else names[0])
            self._reveal()

    def _reveal(self) -> None:
        if piece := self.selected:
            self.attention_drawn.emit(square(self.unit).translated(*on_sheet(piece.at)))

    def _draft_for(self, piece: Piece) -> Order:
        """Its draft, or else the order that it is carrying out."""
        assert piece.number is not None and piece.desired is not None
        is_its = self.draft and self.draft.number == piece.number
        return self.draft if self.draft and is_its else Order(piece.number, piece.heading, piece.desired)

    def _aim(self, point: Point) -> None:
        assert self.draft is not None
        piece = self._pieces[self.snapshot.actor, self.draft.number]
        self.draft = self.draft._replace(heading=heading_to(piece.at, on_sheet(point)))

    def _cancel(self) -> None:
        self.draft, self.is_aiming = None, False
