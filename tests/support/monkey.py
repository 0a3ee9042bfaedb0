"""Seeded clicks, drags, keys and menu choices, on whatever is in front."""

from random import Random

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QMenu, QWidget

from qtgames.records.history import History
from qtgames.ui.play.screen import PlayScreen
from qtgames.ui.setup.program_dialog import ProgramDialog
from tests.support.screen import LEFT, RIGHT

KEYS = (
    "Up Down Left Right Return Return Return Space Tab Tab Shift+Tab Backspace Del PgDown Home End "
    "R F L K N M C S A X T D H P E B Y 2 4 5 + - [ ]"
)
RARE_KEYS = "Ctrl+Z Ctrl+Y Ctrl+R Ctrl+P Ctrl+1 Ctrl+2 Ctrl+3 Ctrl+0 Ctrl+L Ctrl+S Ctrl+A Ctrl+V Alt+Left F1 F6"
NEVER_CHOSEN = {"&Quit", "F&ull screen"}


class Monkey:
    def __init__(self, user, seed):
        self.user, self.window, self.rng = user, user.window, Random(seed)
        # Random keys could spell a server's address, so nothing that they ask for reaches the network.
        self.window.routes.friends.invite = self.window.routes.friends.join = lambda *arguments: None

    def act(self):
        user, rng, roll = self.user, self.rng, self.rng.random()
        if dialogs := self._dialogs():
            self._answer(dialogs[-1])
        elif roll < 0.4:
            user.key(rng.choice((KEYS if roll < 0.36 else RARE_KEYS).split()))
        elif roll < 0.52:
            self._press_a_button(user.front)
        elif roll < 0.56:
            self._choose_from_a_menu()
        else:
            self._use_the_mouse(user.front)
        self._settle()
        self._check()

    def go_home(self):
        self.window.stack.close_screens(keep=1)
        for dialog in self._dialogs():
            dialog.reject()
        self.window.stack.go_home()
        self._settle()

    def _dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    def _settle(self):
        while popup := QApplication.activePopupWidget():
            QTest.keyClick(popup, self.rng.choice([Qt.Key.Key_Down, Qt.Key.Key_Up]))
            is_safe = not isinstance(popup, QMenu) or not self.window.menuBar().isAncestorOf(popup)
            QTest.keyClick(popup, Qt.Key.Key_Return if is_safe and self.rng.random() < 0.6 else Qt.Key.Key_Escape)
            popup.close()
        self.user.settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _answer(self, dialog):
        """It picks no file and types no command, so it can write and start nothing outside the test's folder."""
        if isinstance(dialog, QFileDialog) or self.rng.random() < 0.15:
            dialog.reject()
        elif isinstance(dialog, ProgramDialog) or self.rng.random() < 0.6:
            self._press_a_button(dialog)
        else:
            self._use_the_mouse(dialog)

    def _press_a_button(self, within):
        if buttons := [it for it in within.findChildren(QAbstractButton) if it.isVisible() and it.isEnabled()]:
            button = self.rng.choice(buttons)
            if getattr(button, "menu", lambda: None)():  # A click would wait for the menu to close.
                self._choose_among(button.menu().actions())
            else:
                QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def _choose_from_a_menu(self):
        self._choose_among(self.window.menuBar().actions())

    def _choose_among(self, actions):
        usable = [it for it in actions if it.isEnabled() and it.isVisible() and it.text() not in {"", *NEVER_CHOSEN}]
        if usable:
            chosen = self.rng.choice(usable)
            menus = [menu for menu in self.window.findChildren(QMenu) if menu.menuAction() is chosen]
            self._choose_among(menus[0].actions()) if menus else chosen.trigger()

    def _use_the_mouse(self, within):
        rng = self.rng
        start, end = (QPoint(rng.randrange(within.width()), rng.randrange(within.height())) for _ in range(2))
        widget = within.childAt(start) or within
        if isinstance(widget, QAbstractButton) or not isinstance(widget, QWidget):
            self._press_a_button(within)
            return
        start, end, roll = widget.mapFrom(within, start), widget.mapFrom(within, end), rng.random()
        if roll < 0.08:
            turn, plain = QPoint(0, rng.choice([-120, 120])), Qt.KeyboardModifier.NoModifier
            at, phase = QPointF(start), Qt.ScrollPhase.NoScrollPhase
            QApplication.sendEvent(
                widget, QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, plain, phase, False)
            )
            return
        button = RIGHT if roll > 0.9 else LEFT
        (QTest.mouseDClick if roll < 0.14 else QTest.mousePress)(widget, button, pos=start)
        if is_drag := 0.14 < roll < 0.35:
            QTest.mouseMove(widget, end)
            if roll < 0.2 and not (self._dialogs() or QApplication.activePopupWidget()):
                self.user.key(rng.choice(KEYS.split()))
        QTest.mouseRelease(widget, button, pos=end if is_drag else start)

    def _check(self):
        """Home is at the bottom, and a game in play is what its moves give by the rules."""
        screens = self.window.stack.screens
        assert screens[0] is self.window.home and [it.isVisible() for it in screens].count(True) == 1
        assert self.window.windowTitle().endswith("qtgames")
        if isinstance(self.user.front, PlayScreen) and self.rng.random() < 0.03:
            history = self.user.history
            again = History(history.game, history.setup)
            for moves in history.moves:
                again.append(moves)
            assert again.last.state == history.last.state
