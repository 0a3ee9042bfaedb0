"""Placing pieces, and aiming them."""

from collections.abc import Iterator
from dataclasses import replace

from qtgames.board.sprites import Sprite
from qtgames.games.hq.content.tables import HQ
from qtgames.games.hq.rules.orders import heading_to
from qtgames_designer.editing import icons
from qtgames_designer.editing.canvas import Drag, Pointer
from qtgames_designer.hq import overlay
from qtgames_designer.hq.features import Post
from qtgames_designer.hq.scene import MapScene
from qtgames_designer.hq.tools.tool import ANGLE_STEP, MapDrag, Tool


class _Aim(MapDrag):
    def __init__(self, scene: MapScene, key: int, post: Post) -> None:
        super().__init__(scene, "place a piece")
        self._key, self._post, self.changes = key, post, {key: post}

    def follow(self, pointer: Pointer) -> None:
        step = ANGLE_STEP if pointer.shift else 1
        self._post = replace(self._post, heading=round(heading_to(self._post.at, pointer.at) / step) * step % 360)
        self.changes = {self._key: self._post}

    def finish(self) -> None:
        self.scene.commit(self.text, self.changes, selects=True)

    click = finish

    def sprites(self) -> Iterator[Sprite]:
        if aim := self.scene.aim:
            yield overlay.line([self._post.at, aim.at], overlay.BLUE, self.scene.unit)
            yield overlay.tag(f"{self._post.heading:g}°", aim.at, self.scene.unit)


class Place(Tool):
    name, key, icon = "Piece", "I", icons.piece
    settings = ("seat", "kind")

    def hint(self) -> str:
        return "Click to place a piece, and drag to aim it. Placing an HQ moves the one that its side has."

    def sprites(self) -> Iterator[Sprite]:
        if self.scene.aim and not self.scene.drag:
            yield from self.scene.previews({**self.scene.draft.keyed([self._post_at(self.scene.aim)])})

    def press(self, pointer: Pointer) -> Drag | None:
        post, draft = self._post_at(pointer), self.scene.draft
        hqs = [key for key, other in draft.posts.items() if (other.seat, other.kind, post.kind) == (post.seat, HQ, HQ)]
        return _Aim(self.scene, min(hqs or draft.keyed([post])), post)

    def _post_at(self, pointer: Pointer) -> Post:
        """It faces the middle of the map, to the nearest eighth of a turn."""
        scene, (width, height) = self.scene, self.scene.draft.legend.size
        at = scene.snapped(pointer, ignored=scene.draft.regions)
        return Post(scene.kit.seat, scene.kit.kind, at, round(heading_to(at, (width / 2, height / 2)) / 45) * 45 % 360)
