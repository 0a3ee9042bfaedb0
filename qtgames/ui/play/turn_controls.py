"""Make Move, Continue and the pace: for a simultaneous game, and for any game between two programs."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from qtgames.ui.common import settings
from qtgames.ui.common.actions import Entry, action, switch
from qtgames.ui.common.widgets import STRETCH, column, control, row
from qtgames.ui.play.live_game import DEFAULT_PACE, Controller


class TurnControls(QWidget):
    def __init__(self, controller: Controller, drafted_move: Callable[[], str]) -> None:
        super().__init__()
        self._controller, self._drafted_move = controller, drafted_move
        self.make_move = action(self, "&Make Move", lambda: controller.make_move(drafted_move()), "M")
        self.run = action(self, "&Continue", self._run_or_stop, "C")
        self.stops = switch(self, "Stop for &news", self._set_stops, True)
        self.stops.setToolTip("Continue stops when an enemy appears, or a piece of yours is drained or blocked")
        self.stops.setVisible(bool(controller.people))
        settings.keep_checked(self.stops, "stop_for_news")

        self.pace = QDoubleSpinBox(minimum=0.5, maximum=60, decimals=1, suffix=" a second")
        self.pace.setAccessibleName("Pace")
        self.pace.setToolTip("The pace of Continue")
        self.pace.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pace.setValue(settings.recall("pace", DEFAULT_PACE))
        self.pace.valueChanged.connect(self._set_pace)
        controller.pace = self.pace.value()
        self.entries: list[Entry] = [
            self.make_move,
            self.run,
            action(self, "&Faster", lambda: self.pace.setValue(self.pace.value() * 2), "]"),
            action(self, "S&lower", lambda: self.pace.setValue(self.pace.value() / 2), "["),
            self.stops,
        ]
        buttons = row(control(self.make_move, "primary"), control(self.run))
        self.setLayout(column(buttons, row(control(self.stops), STRETCH, self.pace), spacing=5))

    def refresh(self) -> None:
        controller = self._controller
        is_free = controller.actor is not None if controller.people else not controller.history.result
        self.make_move.setEnabled(is_free and not controller.is_running)
        self.run.setEnabled(is_free or controller.is_running)
        self.run.setText("Stop" if controller.is_running else "&Continue")

    def _run_or_stop(self) -> None:
        if self._controller.is_running:
            self._controller.stop()
        else:
            self._controller.run(self._drafted_move())

    def _set_pace(self, pace: float) -> None:
        self._controller.pace = pace
        settings.remember("pace", pace)

    def _set_stops(self, stops: bool) -> None:
        self._controller.stops_for_alerts = stops
