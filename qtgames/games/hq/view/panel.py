"""HQ's part of the side panel: the selected piece, its desired speed, and the areas to draw."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from qtgames.games.hq import ABOUT
from qtgames.games.hq.content.pieces import Map, Piece, Point
from qtgames.games.hq.view.board import Scene
from qtgames.ui.common.widgets import STRETCH, ElidedLabel, choice, column, control, holder, label, row, set_role

_SPEEDS_ACROSS = 4
_FACTS = 8


def facts(hq_map: Map, piece: Piece) -> list[str]:
    kind = hq_map.kinds[piece.kind]
    aim = "" if piece.desired in (None, piece.speed) else f", to be {piece.desired:g}"
    return [
        f"At {piece.x:.0f}, {piece.y:.0f}",
        f"Energy {round(piece.energy, 1):g} of {kind.energy:g}",
        f"Heading {piece.heading:.0f}°",
        f"Speed {round(piece.speed, 1):g}{aim}",
        f"Sensor {kind.sensor:g}",
        f"Capture {kind.capture:g}",
        f"Acceleration {kind.acceleration:g}",
        f"Drain {kind.drain:g}, recover {kind.recover:g}",
    ]


def describe_ground(hq_map: Map, point: Point) -> str:
    (name,) = hq_map.terrain.names_at(np.array([point]))
    factors = hq_map.terrain.table[name]
    unusual = [
        f"{factor} ×{value:g}" if value else f"no {factor.replace('move', 'entry')}"
        for factor, value in factors._asdict().items()
        if value != 1 and factor != "acceleration"
    ]
    return f"{name[:1].upper()}{name[1:]}: {', '.join(unusual) or 'open ground'}"


class Panel(QWidget):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene
        self._title = ElidedLabel(role="strong")
        self._facts = [ElidedLabel(role="small") for _ in range(_FACTS)]
        self._ground = ElidedLabel(role="small")
        table = QGridLayout()
        table.setSpacing(1)
        for place, fact in enumerate(self._facts):
            table.addWidget(fact, *divmod(place, 2))
        table.setColumnStretch(0, 5)
        table.setColumnStretch(1, 6)

        self.speed_buttons: list[QPushButton] = []
        self._speeds: list[float] = []
        speeds = QGridLayout()
        speeds.setSpacing(3)
        for place in range(max(len(kind.speeds) for kind in scene.map.kinds.values())):
            self.speed_buttons.append(choice("", partial(self._choose_speed, place)))
            speeds.addWidget(self.speed_buttons[-1], *divmod(place, _SPEEDS_ACROSS))
        self._speed_title = label("Desired speed")
        self._ordering = holder(row(self._speed_title, STRETCH, speeds))
        self._ordering.setMinimumHeight(28)
        if not scene.for_play:
            self._ordering.hide()

        piece = holder(column(self._title, table, self._ordering, spacing=3, margin=8), "card")
        areas = row(control(scene.sensor), control(scene.capture), STRETCH, control(scene.clear_ranges, "choice"))
        self.setLayout(column(piece, areas, self._ground, spacing=5))
        scene.refreshed.connect(self._refresh)
        self._refresh()

    def _choose_speed(self, place: int) -> None:
        self._scene.choose_speed(self._speeds[place])
        self._scene.refresh()

    def _refresh(self) -> None:
        scene, piece = self._scene, self._scene.selected
        self._title.setText(f"{ABOUT.seats[piece.seat]}’s {piece.title}" if piece else "Click a piece to see its facts")
        set_role(self._title, "strong" if piece else "muted")
        for place, text in enumerate(facts(scene.map, piece) if piece else [""] * _FACTS):
            self._facts[place].setText(text)
            self._facts[place].setVisible(bool(piece) or scene.for_play)  # In play, the buttons must not move.
        width, height = scene.map.terrain.size
        pointer = scene.pointer
        on_map = pointer and 0 <= pointer[0] <= width and 0 <= pointer[1] <= height
        self._ground.setText(describe_ground(scene.map, pointer) if pointer and on_map else "")

        commanded = scene.commanded
        self._ordering.setEnabled(commanded is not None)
        self._speed_title.setVisible(bool(piece and piece.number))
        self._speeds = sorted(scene.map.kinds[piece.kind].speeds) if piece and piece.number else []
        drafted = scene.draft.speed if scene.draft and commanded and scene.draft.number == commanded.number else None
        for place, button in enumerate(self.speed_buttons):
            button.setVisible(place < len(self._speeds))
            if place < len(self._speeds):
                button.setText(f"{self._speeds[place]:g}")
                button.setAccessibleName(f"Desired speed {self._speeds[place]:g}")
                button.setChecked(self._speeds[place] == drafted)
