"""The window shows a stack of screens, with Home at the bottom. It asks before it closes unsaved work."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QMessageBox, QStackedWidget

from qtgames.board.theme import Theme
from qtgames.ui.common.screen import Screen


class Saver(Protocol):
    """A saver looks after the work that is done on a screen."""

    def catch_up(self) -> bool:
        """Saves what can be saved without a question, and tells whether that was everything."""

    def ask_to_save(self, then: Callable[[], None]) -> None:
        """Calls `then` once the rest has been saved or given up, and never if the user cancels."""

    def keep_safe(self) -> None:
        """The app may be about to end, so this puts unsaved work where it will be found."""


class ScreenStack(QStackedWidget):
    front_changed = Signal()
    menus_changed = Signal()
    title_changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.screens: list[Screen] = []
        self._savers: dict[Screen, Saver] = {}

    @property
    def front(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen, saver: Saver | None = None) -> None:
        if self.screens:
            self.front.leave()
        self.screens.append(screen)
        if saver:
            self._savers[screen] = saver
        self.addWidget(screen)
        screen.back_wanted.connect(self.go_back)
        screen.menus_changed.connect(self.menus_changed)
        screen.title_changed.connect(self.title_changed)
        self._bring_forward()

    def push_in_place(self, screen: Screen, *kinds: type[Screen], saver: Saver | None = None) -> None:
        """Takes the place of a front screen of its own kind, or of each of `kinds` in turn, and asks nothing."""
        for kind in kinds or [type(screen)]:
            if isinstance(self.front, kind):
                self.close_screens(keep=len(self.screens) - 1)
        self.push(screen, saver)

    def go_back(self) -> None:
        self.go_down_to(max(len(self.screens) - 1, 1))

    def go_home(self) -> None:
        self.go_down_to(1)

    def go_down_to(self, depth: int) -> None:
        self.close_above(depth, self._bring_forward)

    def return_to(self, is_wanted: Callable[[Screen], bool]) -> bool:
        """Goes down to such a screen, and tells whether there is one."""
        depth = next((place + 1 for place, screen in enumerate(self.screens) if is_wanted(screen)), 0)
        if depth:
            self.go_down_to(depth)
        return bool(depth)

    def close_above(self, depth: int, then: Callable[[], object]) -> None:
        """Closes the screens above `depth`, and asks first about each one's unsaved work. `then` must show a screen."""
        screen = self.topmost_unsaved(depth)
        if screen is None:
            self.close_screens(keep=depth)
            then()
        elif not any(box.isVisible() for box in screen.findChildren(QMessageBox)):
            self._savers[screen].ask_to_save(partial(self._close_answered, screen, depth, then))

    def topmost_unsaved(self, depth: int = 0) -> Screen | None:
        with_work = (screen for screen in reversed(self.screens[depth:]) if screen in self._savers)
        return next((screen for screen in with_work if not self._savers[screen].catch_up()), None)

    def close_screens(self, keep: int) -> None:
        """Closes all but the lowest screens, and asks nothing."""
        while len(self.screens) > keep:
            screen = self.screens.pop()
            self._savers.pop(screen, None)
            for dialog in screen.findChildren(QDialog):
                dialog.reject()  # This cancels slow work.
            screen.finish()
            screen.closed.emit()
            self.removeWidget(screen)
            screen.deleteLater()

    def keep_safe(self) -> None:
        for saver in self._savers.values():
            with suppress(Exception):  # A fault may lie in one screen's saving, and the others still need theirs.
                saver.keep_safe()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        for screen in self.screens:
            screen.set_theme(theme)

    def _close_answered(self, screen: Screen, depth: int, then: Callable[[], object]) -> None:
        self.close_screens(keep=self.screens.index(screen))
        self._bring_forward()
        self.close_above(depth, then)

    def _bring_forward(self) -> None:
        self.setCurrentWidget(self.front)
        self.front_changed.emit()
        self.front.enter()
