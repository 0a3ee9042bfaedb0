"""Giving each side an army that may play, on ground where it can move."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from qtgames.engine.game import SEATS
from qtgames.files.problems import BadFile, count
from qtgames.games.hq import ABOUT
from qtgames.games.hq.content.pieces import Point
from qtgames.games.hq.content.reader import MAX_PIECES, footing_obstacles
from qtgames.games.hq.content.tables import HQ
from qtgames.games.hq.content.terrain import Floats
from qtgames.games.hq.rules.orders import heading_to
from qtgames_designer.hq import shapes
from qtgames_designer.hq.draft import MapDraft
from qtgames_designer.hq.fair import STANDARD_ARMY
from qtgames_designer.hq.features import Post, Region, without_place
from qtgames_designer.hq.ground import open_ground

_STANDARD_LENGTH = 1200
_CLEARANCES = (15, 4, 1, 0.1)
"""How far from impassable ground a piece starts: the first that leaves room."""
_SPACING = 36
_CAMP_INSET = 0.075


class Muster:
    """`draft` is then playable, and `notes` say what was done to it. Raises BadFile."""

    def __init__(self, draft: MapDraft) -> None:
        self.draft, self.notes = draft, list[str]()
        self._size = draft.legend.size
        self._scale = min(max(self._size) / _STANDARD_LENGTH, 1)
        self._dismiss_extras()
        stranded, gaps = self._stranded(), [seat for seat in SEATS if self._missing(seat)]
        if not (stranded or gaps):
            return
        self._survey()
        for key in self._stranded():
            post = self.draft.posts[key]
            self._place(key, replace(post, source=without_place(post.source)))
            self.notes.append(f"Moved {post.title} to ground where it can move.")
        for seat in gaps:
            self._recruit(seat)

    def _army(self, seat: int) -> dict[int, Post]:
        return {key: post for key, post in self.draft.posts.items() if post.seat == seat}

    def _hq(self, seat: int) -> Post | None:
        return next((post for post in self._army(seat).values() if post.kind == HQ), None)

    def _missing(self, seat: int) -> list[tuple[str, int, int]]:
        has = {post.kind == HQ for post in self._army(seat).values()}
        return [entry for entry in STANDARD_ARMY if (entry[0] == HQ) not in has]

    def _stranded(self) -> list[int]:
        if not self.draft.posts:
            return []
        pieces = {key: post.piece() for key, post in self.draft.posts.items()}
        return [key for key, _ in footing_obstacles(pieces, self.draft.terrain(self.draft.regions.values()))]

    def _dismiss_extras(self) -> None:
        for seat in SEATS:
            army = self._army(seat)
            hqs, others = ([key for key in army if (army[key].kind == HQ) == is_hq] for is_hq in (True, False))
            if extras := hqs[1:] + others[MAX_PIECES - 1 :]:
                self.draft = self.draft.changed(dict.fromkeys(extras))
                limit = f"a side has one HQ and at most {MAX_PIECES - 1} others"
                self.notes.append(f"Left out {count(len(extras), 'piece')} of {ABOUT.seats[seat]}’s: {limit}.")

    def _survey(self) -> None:
        """Both armies go on the largest stretch of open ground, so that they can meet."""
        if (room := self._largest_room()) is None:
            self._clear_a_lane()
            room = self._largest_room()
        assert room is not None
        self._room = room
        west, south, east, north = room.bounds
        grid = np.stack(np.meshgrid(np.linspace(west, east, 80), np.linspace(south, north, 80)), axis=-1).reshape(-1, 2)
        rim = shapely.get_coordinates(shapely.segmentize(room, room.length / 400))
        self._spots: Floats = np.concatenate([grid[shapely.contains_xy(room, *grid.T)], rim])

    def _largest_room(self) -> BaseGeometry | None:
        stretches = open_ground(self.draft.terrain(self.draft.regions.values()))
        largest = max(stretches, key=lambda stretch: stretch.area, default=shapely.Polygon())
        if sum(stretch.area > largest.area / 4 for stretch in stretches) > 1:
            self.notes.append("Impassable ground cuts the map into parts, so pieces were placed on the largest.")
        rooms = (largest.buffer(-max(clearance * self._scale, 0.01), join_style="bevel") for clearance in _CLEARANCES)
        return next((room for room in rooms if room.area > max(largest.area / 3, (_SPACING * self._scale) ** 2)), None)

    def _clear_a_lane(self) -> None:
        """Raises BadFile."""
        (width, height), terrains = self._size, self.draft.legend.terrains
        ground = next((name for name, factors in terrains.items() if factors.move), None)
        lane = (
            shapely.box(0, height * 0.35, width, height * 0.65)
            if width >= height
            else shapely.box(width * 0.35, 0, width * 0.65, height)
        )
        if ground is None or lane.area < 3 * (_SPACING * self._scale) ** 2 or min(self._size) < 1:
            raise BadFile.because("there is no room on the map where a piece could move")
        self.draft = self.draft.changed({**self.draft.keyed([Region(ground, lane)])})
        self.notes.append(f"There was no room to move, so a lane of {ground} was laid across the map.")

    def _recruit(self, seat: int) -> None:
        missing, (camp, other) = self._missing(seat), self._camps(seat)
        heading = round(heading_to(camp, other) / 45) * 45 % 360
        for kind, ahead, left in missing:
            home = hq.at if (hq := self._hq(seat)) else camp
            at = shapes.mapped_point(
                (-left, ahead), shapes.shift(*home) @ shapes.turn(heading) @ shapes.stretch(self._scale, self._scale)
            )
            self._place(min(self.draft.keyed([Post(seat, kind, at)])), Post(seat, kind, at, heading))
        what = "an HQ" if len(missing) == 1 else f"an army of {count(len(missing), 'piece')}"
        self.notes.append(f"Placed {what} for {ABOUT.seats[seat]}.")

    def _camps(self, seat: int) -> Iterator[Point]:
        """This seat's, and the enemy's. A side that has pieces camps by them, and one with none at the far end."""
        width, height = self._size
        ends = [
            (width * share, height / 2) if width >= height else (width / 2, height * share)
            for share in (_CAMP_INSET, 1 - _CAMP_INSET)
        ]
        known = [
            next((post.at for post in (self._hq(each), *self._army(each).values()) if post), None)
            for each in (seat, 1 - seat)
        ]
        for ours, theirs, usual in zip(known, known[::-1], (ends[seat], ends[1 - seat]), strict=True):
            yield ours or (max(ends, key=lambda end: math.dist(end, theirs)) if theirs else usual)

    def _place(self, key: int, post: Post) -> None:
        """Where it is if that will do, and otherwise on the nearest free spot."""
        spots = np.concatenate([[post.at], self._spots]) if shapely.contains_xy(self._room, *post.at) else self._spots
        crowding = np.zeros(len(spots))
        for other in (other for other_key, other in self.draft.posts.items() if other_key != key):
            crowding += np.hypot(*(spots - other.at).T) < _SPACING * self._scale
        best = np.lexsort((np.hypot(*(spots - post.at).T), crowding))[0]
        x, y = shapes.rounded(spots[best]).tolist()
        self.draft = self.draft.changed({key: replace(post, at=(x, y))})
