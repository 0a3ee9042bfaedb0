"""What the window needs of a screen, and the layouts that screens share."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from qtgames.board.theme import Theme
from qtgames.ui.common.actions import Menus
from qtgames.ui.common.widgets import STRETCH, button, holder, label, row


class Screen(QWidget):
    back_wanted = Signal()
    menus_changed = Signal()
    title_changed = Signal()

    title = ""
    game: str | None = None
    is_board = False
    """On a board Esc switches full screen. Elsewhere it goes back."""

    lists_games = False
    outlasts_games = ""
    """If a game that is started above it leaves it open, what the way back to it is called."""

    @property
    def has_unsaved_work(self) -> bool:
        return False

    def ask_to_save(self, then: Callable[[], None]) -> None:
        """`then` is called once that work has been saved or given up."""

    def keep_safe(self) -> None:
        """The app may be about to end, so put unsaved work where it will be found."""

    def escape(self) -> bool:
        """Whether it has its own use for Esc."""
        return False

    def menus(self) -> Menus:
        """Its own entries, by the title of the menu that they go in."""
        return {}

    def set_theme(self, theme: Theme) -> None: ...

    def enter(self) -> None:
        """It has come to the front."""

    def leave(self) -> None:
        """Another has come in front of it."""

    def finish(self) -> None:
        """It is closing for good."""

    def top_row(self, heading: str, *at_right: QWidget) -> QLayout:
        back = button("‹ Back", self.back_wanted.emit, "quiet")
        return row(back, label(heading, "title"), STRETCH, *at_right, spacing=12)


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def page(layout: QLayout, width: int) -> QScrollArea:
    """A centred column, no wider than `width`, that scrolls if it must."""
    content = holder(layout)
    content.setMaximumWidth(width)
    centred = row(STRETCH, content, STRETCH, spacing=0)
    centred.setStretch(1, 1000)
    return scrolling(holder(centred))
