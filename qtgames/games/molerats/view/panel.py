"""Mole Rats' part of the side panel: the drawn tile, what each queen lacks, and what is still to come."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QDialog, QScrollArea, QWidget

from qtgames.board import marks, paint
from qtgames.board.sprites import Picture, Pose, Sprite
from qtgames.board.theme import CHOSEN
from qtgames.files.problems import count
from qtgames.games.molerats import ABOUT
from qtgames.games.molerats.content.tiles import turned
from qtgames.games.molerats.rules import SIDES, State
from qtgames.games.molerats.rules.warren import BURROW_TILES, Network
from qtgames.games.molerats.view import art
from qtgames.games.molerats.view.board import Scene
from qtgames.ui.common.widgets import STRETCH, PictureBox, button, column, control, holder, label, row

_TILES_ACROSS = 5


def what_it_lacks(home: Network) -> str:
    if home.is_sealed and not home.is_burrow:
        return "is sealed in without a burrow."
    needs = [count(BURROW_TILES - len(home.tiles), "more tile")] if len(home.tiles) < BURROW_TILES else []
    needs += [] if home.has_turnip else ["a turnip"]
    needs += [f"{count(len(home.leaks), 'leak')} stopped"] if home.leaks else []
    listed = " and ".join(filter(None, (", ".join(needs[:-1]), *needs[-1:])))
    return f"needs {listed}." if needs else "has a closed burrow."


class _FaceButton(QAbstractButton):
    def __init__(self, scene: Scene, side: int) -> None:
        super().__init__()
        self._scene, self._side = scene, side
        self.setFixedSize(84, 84)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(f"Face {SIDES[side]}")
        self.setToolTip("Click to use this face, and again to turn it")
        self.clicked.connect(lambda: (scene.turn if scene.side == side else scene.flip).trigger())

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, state = self._scene, self._scene.snapshot.view
        if state.in_hand is not None:
            sprites = [Sprite(art.face_look(turned(state.tile[self._side], scene.quarters), state.to_move))]
            if scene.side == self._side and scene.snapshot.actor is not None:
                sprites.append(Sprite(marks.frame(CHOSEN), Pose(scale=1.06)))
            with QPainter(self) as painter:
                Picture(paint.square(118), sprites).paint(painter, QRectF(self.rect()))


class UndrawnTiles(QDialog):
    def __init__(self, scene: Scene, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Tiles still to come")
        self._scene = scene
        self._shown: list[int] | None = None
        self._sheet = PictureBox()
        scroller = QScrollArea(alignment=Qt.AlignmentFlag.AlignHCenter)
        scroller.setWidget(self._sheet)
        close = button("Close", self.reject)
        self._note = label(role="muted")
        self.setLayout(column(self._note, scroller, row(STRETCH, close), margin=12, spacing=10))
        self.resize(710, 520)
        scene.refreshed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state = self._scene.snapshot.view
        tiles = list(state.stack) or state.undrawn  # Only a view of everything holds the stack.
        order = "in the order of drawing" if state.stack else "in no telling order"
        self._note.setText(f"Both faces of each undrawn tile, {order}.")
        if tiles == self._shown:
            return
        self._shown = tiles
        picture = art.sheet([state.tile_set.tiles[index] for index in tiles], _TILES_ACROSS, self._scene.theme)
        self._sheet.setFixedSize(picture.rect.size().toSize() / 2)
        self._sheet.show_picture(picture)


class Panel(QWidget):
    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene
        self._undrawn: UndrawnTiles | None = None
        self._queens, self._to_come = label(wrap=True), label(role="muted", wrap=True)
        caption = label("The drawn tile", "muted", wrap=True)
        buttons = column(
            STRETCH, *((control(scene.turn), control(scene.flip)) if scene.for_play else (caption,)), STRETCH
        )
        self._in_hand = holder(row(_FaceButton(scene, 0), _FaceButton(scene, 1), buttons, spacing=4))
        self._in_hand.setEnabled(scene.for_play)
        show = scene.command("Show the &undrawn tiles", "U", self._show_undrawn)
        to_come = row(self._to_come, control(show, text="Show"))
        to_come.setStretch(0, 1)
        self.setLayout(column(self._in_hand, control(scene.discard, "primary"), self._queens, to_come, spacing=8))
        scene.refreshed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        state = self._scene.snapshot.view
        self._in_hand.setVisible(state.in_hand is not None)
        self._in_hand.update()
        self._queens.setText(_describe_queens(state))
        kinds = [face.kind for index in state.undrawn for face in state.tile_set.tiles[index]]
        specials = f"{count(kinds.count('queen'), 'queen')} and {count(kinds.count('turnip'), 'turnip')}"
        self._to_come.setText(f"To come: {count(len(state.undrawn), 'tile')},\nwith {specials}")

    def _show_undrawn(self) -> None:
        self._undrawn = self._undrawn or UndrawnTiles(self._scene, self)
        self._undrawn.show()
        self._undrawn.raise_()


def _describe_queens(state: State) -> str:
    homes = sorted(state.warren.homes, key=lambda home: (home.owner, -len(home.tiles)))
    lines = [f"{ABOUT.seats[home.owner or 0]}’s queen {what_it_lacks(home)}" for home in homes]
    return "\n".join(lines) or "No queen yet. She belongs to whoever lays her."
