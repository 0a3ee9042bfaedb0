"""The analysis is shown here: the chances, their graph, a line on the move at hand, and the best moves."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QGridLayout, QStackedWidget

from qtgames.board.board import Alternative, Suggestion
from qtgames.files.problems import count
from qtgames.players import analysis_text
from qtgames.players.analysis import Assessment
from qtgames.players.evaluation import Evaluation
from qtgames.session.seat_state import GameInfo
from qtgames.session.study import StudyState
from qtgames.ui.common import settings
from qtgames.ui.common.actions import SEPARATOR, Entry, action, switch
from qtgames.ui.common.widgets import STRETCH, ElidedLabel, as_tooltip, column, control, holder, label, row, set_role
from qtgames.ui.viewer.amount_graph import AmountGraph
from qtgames.ui.viewer.best_lines import BestLines
from qtgames.ui.viewer.chance_graph import ChanceGraph
from qtgames.ui.viewer.drill import DrillState, Phase
from qtgames.ui.viewer.drill_bar import DrillBar
from qtgames.ui.viewer.findings import NOTHING_FOUND, Findings, Outlook
from qtgames.ui.viewer.playback_bar import PlaybackBar

_LINES_OF_A_REMARK = 1.8
"""A longer remark is set in smaller type, so as to fit its two lines."""


class AnalysisBar(QObject):
    """The widgets go in the rows under a playback bar, so that the graph lines up with the timeline."""

    wanted = Signal(bool)
    suggested = Signal(object)
    """These Alternatives should be drawn on the board."""
    drill_wanted = Signal()
    retry_wanted = Signal(int)

    is_usually_on = True

    def __init__(self, info: GameInfo, colours: Sequence[str], bar: PlaybackBar, state: StudyState) -> None:
        super().__init__(bar)
        self._info, self._bar, self._state, self._findings = info, bar, state, NOTHING_FOUND
        self._outlook: Outlook | None = None
        self._drill: DrillState | None = None
        self.best_lines, self.drill_bar = BestLines(info), DrillBar()
        self.best_lines.pointed_at.connect(self._refresh)
        self.graph = ChanceGraph(info, colours, bar.timeline)
        self.amount_graph = AmountGraph(info, colours, bar.timeline)
        for graph in (self.graph, self.amount_graph):
            graph.sought.connect(bar.sought)
        self._measure, self._amounts = ElidedLabel(role="strong"), ElidedLabel(role="small")
        self._chances, self._progress = ElidedLabel(role="strong"), ElidedLabel(role="small")
        self._remark = label(wrap=True)
        self.analyse = switch(
            self, "&Analyse", self._switch, settings.recall("analyse", self.is_usually_on), "Ctrl+Shift+A"
        )
        self._shows_best = switch(self, "Draw the b&est moves", lambda on: self._refresh(), True, "B")
        self._learn = action(self, "&Learn from your mistakes", self.drill_wanted.emit, "Shift+L")
        self._retry = action(self, "Tr&y again from here", self._try_again, "Y")
        or_else = " or turning point" if info.about.has_review else ""
        self.entries: list[Entry] = [
            self.analyse,
            self._shows_best,
            action(self, f"Previous mista&ke{or_else}", partial(self._seek_mistake, -1), "Shift+M"),
            action(self, f"Next &mistake{or_else}", partial(self._seek_mistake, 1), "M"),
            self._retry,
            self._learn,
            SEPARATOR,
            *self.best_lines.entries,
        ]
        self._retry_button, self._learn_button = control(self._retry, "choice"), control(self._learn, "choice")
        self._advice = self._make_advice()
        words = holder(column(STRETCH, self._chances, self._progress, STRETCH, spacing=0))
        self._parts = (words, self.graph, self._advice)
        self._report_parts = (holder(column(self._measure, self._amounts, spacing=0)), self.amount_graph)
        self._lay_out(bar.grid)
        settings.keep_checked(self._shows_best, "best_moves")

    def show_state(self, state: StudyState) -> None:
        self._state = state
        self._refresh()

    def show_findings(self, findings: Findings) -> None:
        self._findings = self.graph.findings = self.amount_graph.findings = findings
        self._refresh()

    def show_outlook(self, outlook: Outlook | None) -> None:
        if outlook != self._outlook:
            self._outlook = outlook
            self._refresh()

    def show_drill(self, drill: DrillState | None) -> None:
        self._drill = drill
        self._refresh()

    def _make_advice(self) -> QStackedWidget:
        """Its height is fixed, so that the board stands still."""
        self._remark.setFixedHeight(2 * self._remark.fontMetrics().lineSpacing() + 6)
        lines = row(self.best_lines, column(STRETCH, self._retry_button, self._learn_button, spacing=2))
        lines.setStretch(0, 1)
        advice = QStackedWidget()
        advice.addWidget(holder(column(self._remark, lines, spacing=0)))
        advice.addWidget(self.drill_bar)
        advice.setFixedHeight(self._remark.height() + self.best_lines.height())
        return advice

    def _lay_out(self, grid: QGridLayout) -> None:
        words, graph, line = self._parts
        grid.addWidget(words, 1, 0)
        grid.addWidget(graph, 1, 1)
        for place, part in enumerate(self._report_parts):
            grid.addWidget(part, 2, place)
        grid.addWidget(line, 3, 0, 1, 3)

    @property
    def _mistake(self) -> Assessment | None:
        """Returns the main line's mistake that is about to be made, or else the one that has just been."""
        near = (self._state.frame - back for back in (0, 1) if self._state.place is None)
        return next((self._findings.assessments[frame] for frame in near if frame in self._findings.mistakes), None)

    @property
    def awaits_answer(self) -> bool:
        return self._drill is not None and self._drill.phase is Phase.ASKING and self._is_at_question

    @property
    def _is_at_question(self) -> bool:
        return self._drill is not None and self._state.place is None and self._state.frame == self._drill.frame

    @property
    def evaluation(self) -> Evaluation | None:
        outlook, state = self._outlook, self._state
        if not (outlook and outlook.evaluation and outlook.position == state.position):
            return None
        is_on_main = state.frame == state.game.frame
        return self._findings.in_agreement(self._info, outlook.evaluation) if is_on_main else outlook.evaluation

    def _refresh(self) -> None:
        state, findings, drill, evaluation = self._state, self._findings, self._drill, self.evaluation
        self.analyse.setEnabled(not state.game.is_restricted)
        is_shown, report = self.analyse.isChecked() and not state.game.is_restricted, findings.report
        for part in self._parts:
            part.setVisible(is_shown)
        for part in self._report_parts:
            part.setVisible(is_shown and self._info.about.has_review)
        frame = min(state.game.frame, len(report.amounts[0]) - 1) if report else state.game.frame
        self._chances.setText(self._chances_in_words(frame, evaluation))
        self._measure.setText(report.measure if report else "")
        self.amount_graph.setAccessibleName(self._measure.text())
        self._amounts.setText(self.amount_graph.words_at(frame) if state.place is None else "")
        self._progress.setText(self._progress_in_words())
        self.graph.update()
        self.amount_graph.update()
        self._learn.setEnabled(bool(findings.mistakes) and not drill)
        self._advice.setCurrentIndex(bool(drill))
        self.drill_bar.go_on.setVisible(is_shown and drill is not None and drill.phase is Phase.ANSWERED)
        if drill:
            self.drill_bar.show_drill(drill, self._is_at_question)
        self._show_advice(evaluation if is_shown and not drill and not state.shown.snapshot.result else None)

    def _show_advice(self, evaluation: Evaluation | None) -> None:
        mistake = self._mistake
        self._remark.setText(remark := self._remark_on(evaluation, mistake))
        self._remark.setToolTip(as_tooltip(remark))
        is_long = self.best_lines.fontMetrics().horizontalAdvance(remark) > _LINES_OF_A_REMARK * self._advice.width()
        set_role(self._remark, "-".join(["small"] * is_long + ["warning"] * bool(mistake)))
        self._retry.setEnabled(mistake is not None)
        self._retry_button.setVisible(mistake is not None)
        self._learn_button.setVisible(self._learn.isEnabled())
        self.best_lines.show_evaluation(evaluation)
        drawn = list(self._alternatives(evaluation)) if evaluation else []
        if (rank := self.best_lines.rank_pointed_at) is not None:
            drawn = drawn[rank : rank + 1]
        elif not (self._shows_best.isChecked() or (mistake and mistake.frame == self._state.frame)):
            drawn = []
        self.suggested.emit(drawn)

    def _alternatives(self, evaluation: Evaluation) -> Iterator[Alternative]:
        for found in map(evaluation.after, evaluation.candidates):
            assert found.seat is not None and found.best is not None
            yield Alternative(Suggestion(found.seat, found.best), analysis_text.brief_chances(self._info, found))

    def _chances_in_words(self, frame: int, evaluation: Evaluation | None) -> str:
        findings = self._findings
        words = findings.chances_in_words(self._info, frame) if self._state.place is None else ""
        words = words or (analysis_text.chances(self._info, evaluation.assessment) if evaluation else "")
        if words and findings.viewer is not None and not self._state.shown.snapshot.result:
            return f"{words}, as {self._info.about.seats[findings.viewer]} saw it"
        return words

    def _remark_on(self, evaluation: Evaluation | None, mistake: Assessment | None) -> str:
        findings, state = self._findings, self._state
        if mistake:
            return "Next, " * (mistake.frame == state.frame) + findings.mistake_in_words(self._info, mistake.frame)
        decisive = next((point for point in findings.turning_points if point.decisive), None)
        if state.place is None and state.shown.snapshot.result and decisive:
            return f"{analysis_text.stretch(self._info, decisive)} decided it. {decisive.sentence}"
        if len(state.game.moves) < state.game.length:
            return "The analysis starts once the whole game has been worked out."
        if not (evaluation or findings.assessments or findings.has_failed):
            return f"Master is getting ready…{analysis_text.first_wait(self._info)}"
        if evaluation and self._outlook and (ahead := self._outlook.ahead):
            in_the_game = findings.chances_in_words(self._info, min(ahead.frame, state.game.length))
            compared = f" In the game: {in_the_game}." if in_the_game else ""
            return f"At turn {ahead.frame:,} of this line: {analysis_text.chances(self._info, ahead)}.{compared}"
        found = evaluation and evaluation.assessment
        return analysis_text.advice(self._info, found) if found and found.best else ""

    def _progress_in_words(self) -> str:
        findings, frames = self._findings, self._state.game.length + 1
        if findings.has_failed:
            return "The analysis has stopped."
        points = count(len(findings.turning_points), "turning point") if findings.report else ""
        if len(findings.assessments) < frames:
            return f"{points}{points and '. '}Analysing… {len(findings.assessments) / frames:.0%}"
        seats = self._info.about.seats
        movers = [findings.assessments[frame].seat for frame in findings.mistakes]
        if findings.report and findings.seat is not None:
            return f"{points}, {count(len(movers), 'mistake')} by {seats[findings.seat]}" if movers else points
        return "Mistakes: " + ", ".join(f"{name} {movers.count(seat)}" for seat, name in enumerate(seats))

    def _switch(self, on: bool) -> None:
        settings.remember("analyse", on)
        self.wanted.emit(on)

    def _try_again(self) -> None:
        if mistake := self._mistake:
            self.retry_wanted.emit(mistake.frame)

    def _seek_mistake(self, direction: int) -> None:
        self._bar.seek_among(
            [*self._findings.mistakes, *(point.start for point in self._findings.turning_points)], direction
        )
