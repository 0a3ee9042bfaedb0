"""While the person learns from their mistakes, this takes the place of the best moves, which would give them away."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from qtgames.engine.about import possessive
from qtgames.ui.common.actions import action, literal
from qtgames.ui.common.widgets import STRETCH, ElidedLabel, column, control, label, row, set_role
from qtgames.ui.viewer.drill import DrillState, Phase


class DrillBar(QWidget):
    answer_wanted = Signal()
    again_wanted = Signal()
    next_wanted = Signal()
    other_side_wanted = Signal()
    stopped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._heading, self._words = ElidedLabel(role="strong"), label(wrap=True)
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._answer = action(self, "Show the answer", self.answer_wanted.emit)
        self._again = action(self, "Back to the question", self.again_wanted.emit)
        self.go_on = action(self, "", self.next_wanted.emit)
        self._other_side = action(self, "The other side’s mistakes", self.other_side_wanted.emit)
        self._skip = action(self, "Skip", self.next_wanted.emit)
        self._stop = action(self, "Stop", self.stopped.emit)
        self.entries = (self.go_on, self._skip, self._answer, self._again, self._other_side, self._stop)
        *buttons, stop = (control(each, "choice") for each in self.entries)
        layout = column(self._heading, self._words, row(*buttons, STRETCH, stop), spacing=1)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_drill(self, drill: DrillState, is_at_question: bool) -> None:
        self._heading.setText(drill.heading)
        self._words.setText(drill.words)
        set_role(self._words, "warning" if drill.is_wrong else "")
        self.go_on.setText("Finish" if drill.is_last else "Next mistake")
        self._skip.setVisible(drill.phase in (Phase.ASKING, Phase.JUDGING))
        self._stop.setText("Close" if drill.phase is Phase.OVER else "Stop")
        self._answer.setVisible(drill.phase is Phase.ASKING)
        self._again.setVisible(drill.phase in (Phase.ASKING, Phase.ANSWERED) and not is_at_question)
        self._other_side.setIconText(literal(f"{possessive(drill.other_side)} mistakes"))
        self._other_side.setVisible(bool(drill.other_side))
