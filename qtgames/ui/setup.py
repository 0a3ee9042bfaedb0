"""The screen on which a game is set up. It starts as it was last left."""

from pathlib import Path
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox

from qtgames import games
from qtgames.board.theme import Theme
from qtgames.board.widgets import STRETCH, ElidedLabel, PictureBox, button, column, holder, label, row
from qtgames.engine.game import SEATS, Content, Json
from qtgames.players.levels import DEFAULT_SECONDS
from qtgames.players.seating import PERSON, Seating
from qtgames.records.history import History
from qtgames.ui import settings
from qtgames.ui.screen import Screen, page
from qtgames.ui.setup_form import ContentForm, OptionsForm, SeatForm

_FIRST_OPPONENT = "novice"


class SetupScreen(Screen):
    start_wanted = Signal(object, object)
    """With a history and a seating."""
    rules_wanted = Signal(str)

    def __init__(self, game: str, theme: Theme) -> None:
        super().__init__()
        self.game, self._about, self._theme = game, games.about(game), theme
        self.title = f"New game of {self._about.title}"
        self.seats = [SeatForm(self._about, seat) for seat in SEATS]
        self.options = OptionsForm(self._about, self._recall("options", Json()), self._recall("original", False))
        self.content_form = ContentForm(self._about) if self._about.content else None
        self.seconds = QDoubleSpinBox(minimum=0.01, maximum=600, decimals=2, singleStep=0.5, suffix=" s")
        self.seconds.setAccessibleName("Time per move")
        self.seconds.setValue(self._recall("seconds", DEFAULT_SECONDS))
        self.start = button("Start", self._start, "primary")
        self._preview, self._caption = PictureBox(), ElidedLabel(role="muted")
        self._caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._build()

        for seat, form in enumerate(self.seats):
            form.player.currentIndexChanged.connect(self._refresh_clock)
            form.choose(
                self._recall(f"player{seat}", _FIRST_OPPONENT if seat else PERSON), self._recall(f"name{seat}", "")
            )
        self._refresh_clock()
        self._refresh_preview()
        if self.content_form:
            self.content_form.changed.connect(self._refresh_preview)
            source = self._recall("content", "")
            if self.content_form.choices.findData(source) > 0 or (source and Path(source).is_file()):
                self.content_form.load(source)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self._refresh_preview()

    def enter(self) -> None:
        self.start.setFocus()

    @property
    def _content(self) -> Content | None:
        return self.content_form.content if self.content_form else None

    def _recall(self, key: str, default: settings.T) -> settings.T:
        return settings.recall(f"{self.game}/{key}", default)

    def _build(self) -> None:
        about = self._about
        late = "that takes longer falls behind" if about.simultaneous else "thinks no longer than this"
        clock = column(
            row(label("Time per move"), STRETCH, self.seconds),
            label(f"A program {late}. People are not timed.", "small", wrap=True),
            spacing=1,
        )
        heading = row(label("Players", "heading"), STRETCH, button("Swap seats", self._swap, "quiet"))
        form = column(
            heading, *self.seats, clock, label("Game", "heading"), self.options, STRETCH, spacing=10, margin=18
        )
        if self.content_form:
            form.insertWidget(form.indexOf(self.options), self.content_form)
        self.start.setMinimumHeight(42)
        form.addWidget(self.start)
        card = holder(form, "card")
        card.setFixedWidth(470)
        self._preview.setMinimumHeight(300)
        preview = column(self._preview, self._caption)
        preview.setStretch(0, 1)
        top = row(
            button("‹ Back", self.back_wanted.emit, "quiet"),
            label(about.title, "title"),
            STRETCH,
            button("How to play", lambda: self.rules_wanted.emit(about.name)),
            spacing=12,
        )
        body = row(preview, card, spacing=24)
        body.setStretch(0, 1)
        self.setLayout(column(page(column(STRETCH, top, body, STRETCH, spacing=14, margin=20), 1200)))

    def _new_history(self) -> History:
        rules = games.rules(self._about.name)
        return History(rules, rules.deal(self.options.options(), self._content, Random()))

    def _refresh_clock(self) -> None:
        self.seconds.setEnabled(not all(form.is_person for form in self.seats))

    def _refresh_preview(self) -> None:
        history, content = self._new_history(), self._content
        scene = games.part(self._about.name, "scene").Scene(history.setup, self._theme, history.snapshot(0, None))
        self._preview.show_picture(scene.preview())
        scene.deleteLater()
        self._caption.setText(f"{content.name}: {content.summary}" if content else self._about.blurb)

    def _swap(self) -> None:
        entered = [(form.player.currentData(), form.name.text()) for form in self.seats]
        for form, (player, name) in zip(self.seats, reversed(entered), strict=True):
            form.choose(player, name)

    def _seating(self) -> Seating:
        players = tuple(form.player.currentData() for form in self.seats)
        unnamed = [f"Player {seat + 1}" if players.count(PERSON) == 2 else "You" for seat in SEATS]
        names = [
            form.name.text().strip() or unnamed[seat] if form.is_person else players[seat].capitalize()
            for seat, form in enumerate(self.seats)
        ]
        return Seating(players, tuple(names), self.seconds.value())

    def _start(self) -> None:
        choices = {"options": self.options.entered(), "original": self.options.original.isChecked()}
        for seat, form in enumerate(self.seats):
            choices |= {f"player{seat}": form.player.currentData(), f"name{seat}": form.name.text()}
        choices |= {"seconds": self.seconds.value(), "content": self.content_form.source if self.content_form else ""}
        for key, value in choices.items():
            settings.remember(f"{self.game}/{key}", value)
        self.start_wanted.emit(self._new_history(), self._seating())
