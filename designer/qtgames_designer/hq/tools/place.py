"""This tool places pieces and aims them."""

from collections.abc import Iterator
from dataclasses import replace

from qtgames.board.sprites import Sprite
from qtgames.games.hq.content.tables import HQ
from qtgames.games.hq.rules.orders import heading_to
from qtgames_designer.editing import icons
from qtgames_designer.editing.canvas import Drag, Pointer
from qtgames_designer.hq import overlay
from qtgames_designer.hq.canvas import MapCanvas
from qtgames_designer.hq.features import StartingPiece
from qtgames_designer.hq.tools.tool import ANGLE_STEP, MapDrag, Tool


class _AimDrag(MapDrag):
    def __init__(self, scene: MapCanvas, key: int, piece: StartingPiece) -> None:
        super().__init__(scene, "place a piece")
        self._key, self._piece, self.changes = key, piece, {key: piece}

    def follow(self, pointer: Pointer) -> None:
        step = ANGLE_STEP if pointer.shift else 1
        self._piece = replace(self._piece, heading=round(heading_to(self._piece.at, pointer.at) / step) * step % 360)
        self.changes = {self._key: self._piece}

    def finish(self) -> None:
        self.scene.commit(self.text, self.changes, selects=True)

    click = finish

    def sprites(self) -> Iterator[Sprite]:
        if pointer := self.scene.map_pointer:
            yield overlay.line([self._piece.at, pointer.at], overlay.BLUE, self.scene.unit)
            yield overlay.tag(f"{self._piece.heading:g}°", pointer.at, self.scene.unit)


class Place(Tool):
    name, key, icon = "Piece", "I", icons.piece
    setting_names = ("seat", "kind")

    def hint(self) -> str:
        return "Click to place a piece, and drag to aim it. Placing an HQ moves the one that its side has."

    def sprites(self) -> Iterator[Sprite]:
        if self.scene.map_pointer and not self.scene.drag:
            yield from self.scene.previews({**self.scene.draft.keyed([self._piece_at(self.scene.map_pointer)])})

    def press(self, pointer: Pointer) -> Drag | None:
        piece, draft = self._piece_at(pointer), self.scene.draft
        hqs = [
            key for key, other in draft.pieces.items() if (other.seat, other.kind, piece.kind) == (piece.seat, HQ, HQ)
        ]
        return _AimDrag(self.scene, min(hqs or draft.keyed([piece])), piece)

    def _piece_at(self, pointer: Pointer) -> StartingPiece:
        """Returns a new piece that faces the middle of the map, to the nearest 45°."""
        scene, (width, height) = self.scene, self.scene.draft.size
        at = scene.snapped(pointer, ignored=scene.draft.regions)
        heading = round(heading_to(at, (width / 2, height / 2)) / 45) * 45 % 360
        return StartingPiece(scene.settings.seat, scene.settings.kind, at, heading)
