"""The home screen."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from qtgames import games
from qtgames.board.theme import Theme
from qtgames.board.widgets import STRETCH, PictureBox, button, column, label, row
from qtgames.ui.screen import Screen, page


class _Art(PictureBox):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(self.width() * 2 // 3 + 1)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.clicked.emit()


class GameCard(QWidget):
    def __init__(self, game: str, home: "HomeScreen") -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setProperty("role", "card")
        about = games.about(game)
        self.art = _Art()
        self.play = button("Play", lambda: home.setup_wanted.emit(game), "primary")
        self.rules = button("Rules", lambda: home.rules_wanted.emit(game))
        self.art.clicked.connect(self.play.click)
        for widget, name in ((self.art, "Play"), (self.play, "Play"), (self.rules, "Rules of")):
            widget.setAccessibleName(f"{name} {about.title}")
        blurb = label(about.blurb, "muted", wrap=True)
        words = column(label(about.title, "heading"), blurb, STRETCH, spacing=2)
        self.setLayout(column(self.art, words, row(self.play, self.rules), spacing=8, margin=10))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)


class HomeScreen(Screen):
    setup_wanted = Signal(str)
    rules_wanted = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.cards = {game: GameCard(game, self) for game in games.NAMES}
        cards = row(spacing=14)
        for card in self.cards.values():
            cards.addWidget(card, 1)
        heading = label("Choose a game", "title")
        self.setLayout(column(page(column(STRETCH, heading, cards, STRETCH, spacing=14, margin=20), 1500)))
        self.set_theme(theme)

    def set_theme(self, theme: Theme) -> None:
        for game, card in self.cards.items():
            card.art.show_picture(games.part(game, "art").card(theme))
