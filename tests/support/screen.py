"""Using the window as a person does: by real clicks and keys."""

from random import Random

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QMessageBox

from qtgames import games
from qtgames.engine.squares import read_square
from qtgames.games.molerats.view import art as molerats_art
from qtgames.games.quads.content.tiles import turned, turns
from qtgames.players.seating import PERSON, Seating
from qtgames.records.content import load_content
from qtgames.records.history import History
from qtgames.records.record import Record
from qtgames.ui.play.live_game import LiveGame
from qtgames.ui.viewer.replay import Replay
from tests.support.playing import play_at_random

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PATIENCE = 60_000


def history_of(game, *moves, seed=1, content=None, **options):
    rules = games.rules(game)
    history = History(rules, rules.deal(options, content or load_content(game), Random(seed)))
    for move in moves:
        history.append([move] if isinstance(move, str) else move)
    return history


def random_record(game, length=10_000, seed=1, players=("Ada", "Bo"), **options):
    return Record(play_at_random(history_of(game, seed=seed, **options), Random(seed), length), players)


def record_behind(screen):
    """A play screen or a viewer holds no record, so this asks the engine's side."""
    live = screen.findChild(LiveGame)
    return live.session.record if live else screen.findChild(Replay).review.record


class User:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot

    @property
    def front(self):
        return self.window.stack.front

    @property
    def scene(self):
        return self.front.scene

    @property
    def board(self):
        return self.front.board

    @property
    def session(self):
        """Finds the session behind the play screen that is in front."""
        return self.front.findChild(LiveGame).session

    @property
    def record(self):
        return record_behind(self.front)

    @property
    def history(self):
        return self.record.history

    @property
    def moves(self):
        return [step[0] if len(step) == 1 else step for step in self.history.moves]

    def sit(self, history, *players):
        """Straight to a position, between two people unless `players` says otherwise."""
        self.window.routes.play.start(history, Seating(players or (PERSON, PERSON), ("Ada", "Bo")))
        self.settle()

    def settle(self):
        QApplication.processEvents()
        QApplication.processEvents()

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def buttons(self, within=None):
        found = (within or self.front).findChildren(QAbstractButton)
        shown = [button for button in found if button.isVisible() and button.isEnabled()]
        return {name: button for button in shown for name in (button.text().replace("&", ""), button.accessibleName())}

    def press(self, name, within=None):
        button = self.buttons(within)[name]
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.settle()

    def key(self, *keys):
        for key in keys:
            if QApplication.activeWindow() is not self.window:
                self.window.activateWindow()
                self.wait(lambda: QApplication.activeWindow() is self.window)
            QTest.keySequence(QApplication.focusWidget() or self.window, key)
            self.settle()

    def words(self):
        """All the text on show."""
        return "\n".join(label.text() for label in self.window.findChildren(QLabel) if label.isVisible())

    def pixel_of(self, point):
        view = self.front.area.view
        self.wait(lambda: not view.is_moving)
        pixel = view.mapFromScene(QPointF(*point))
        assert view.viewport().rect().contains(pixel)
        return view.viewport(), pixel

    def click(self, point, button=LEFT, modifier=Qt.KeyboardModifier.NoModifier):
        viewport, pixel = self.pixel_of(point)
        QTest.mouseClick(viewport, button, modifier, pixel)

    def point_at(self, point):
        viewport, pixel = self.pixel_of(point)
        QTest.mouseMove(self.window.windowHandle(), viewport.mapTo(self.window, pixel))
        self.settle()

    def drag(self, start, end):
        (viewport, origin), (_, target) = self.pixel_of(start), self.pixel_of(end)
        QTest.mousePress(viewport, LEFT, pos=origin)
        QTest.mouseMove(viewport, (origin + target) / 2)
        QTest.mouseMove(viewport, target)
        QTest.mouseRelease(viewport, LEFT, pos=target)

    def drawn(self, name):
        """The sprites on the board that the drawing function `name` paints."""
        sprites = [*self.scene.shown_scenery, *self.scene.sprites()]
        return [sprite for sprite in sprites if sprite.look.function.__name__ == name and sprite.pose.opacity]

    def boxes(self):
        return [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]

    def answer(self, choice="OK"):
        """Press a button of the message box, and return what the box said."""
        self.wait(self.boxes)
        (box,) = self.boxes()
        text = box.text()
        self.press(choice, box)
        return text

    def pick_file(self, path):
        (dialog,) = [dialog for dialog in self.window.findChildren(QFileDialog) if dialog.isVisible()]
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def open(self, record, path):
        record.save(path)
        self.window.routes.files.open_file(str(path))
        self.wait(lambda: self.front.bar.timeline.maximum() == len(self.history.moves))

    def play(self, move):
        """Make a move in the notation of a game of turns, by its gestures."""
        getattr(self, f"_play_{self.front.game}")(move)

    def square(self, name):
        grid = self.board.layout.grid if self.front.game == "quads" else self.board.grid
        return grid.centre(read_square(name, grid.size))

    def slot(self, tile):
        """Where the mover holds a Quads tile."""
        shown = [
            sprite for sprite in self.drawn("tile") if getattr(sprite.key, "seat", None) == self.board.snapshot.actor
        ]
        return next(sprite.pose[:2] for sprite in shown if tile in turns(sprite.look.arguments[0]))

    def _play_quadrants(self, move):
        self.click(self.square(move[:2]))
        self.click(self.square(move[3:]))

    def _play_quads(self, move):
        tile, square = move[:4], self.square(move[5:])
        if self.board.snapshot.frame >= 2:
            self.click(self.slot(tile))
            self.click(square)
            lying = self.board.trial.move.tile
            while lying != tile:
                self.click(square, RIGHT)
                lying = turned(lying)
        self.click(square)

    def _play_molerats(self, move):
        if move == "discard":
            self.press("Discard")
            return
        point = molerats_art.centre(tuple(map(int, move[3:].split(","))))
        if move[0] == "b":
            self.press("Flip")
        for _ in range(int(move[1])):
            self.click(point, RIGHT)
        self.click(point)
