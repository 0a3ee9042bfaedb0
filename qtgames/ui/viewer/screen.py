"""The viewer is sent study states and findings, and tells by signals what the person wants. It holds no record."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QPushButton, QSizePolicy

from qtgames import games
from qtgames.board.theme import Theme
from qtgames.engine.game import SEATS
from qtgames.records.record import step_noun
from qtgames.session.seat_state import GameInfo
from qtgames.session.study import StudyState
from qtgames.ui.board.screen import BoardScreen
from qtgames.ui.common import exporting
from qtgames.ui.common.actions import SEPARATOR, Menus, Submenu, action, fill_menu, on_enter
from qtgames.ui.common.widgets import ElidedLabel, button, column, control, holder, row, set_role
from qtgames.ui.viewer.analysis_bar import AnalysisBar
from qtgames.ui.viewer.findings import Findings
from qtgames.ui.viewer.line_menu import LineMenu
from qtgames.ui.viewer.move_tree import MoveTree
from qtgames.ui.viewer.playback_bar import PlaybackBar
from qtgames.ui.viewer.turning_point_list import TurningPointTabs

_AT_THE_START = "Press Space to play, or step with the arrow keys."
_INVITATION = "Make a move on the board to start a side line."
_HOW_TO_ANSWER = "Make your move on the board. By keyboard, use Shift with the arrow keys, and Enter."
_COMPACT_BELOW = 580
"""On a screen that is lower than this, the graphs and the army list give their room to the board and the logs."""


class _CommentBox(QPlainTextEdit):
    finished = Signal()

    def __init__(self) -> None:
        super().__init__(placeholderText="Comment on this frame…", tabChangesFocus=True)
        self.setAccessibleName("Comment")
        self.setAcceptDrops(False)
        self.document().setDocumentMargin(1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def show_text(self, text: str) -> None:
        """What is being typed is left as it is."""
        if text.split() != self.toPlainText().split():
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)


class ViewerScreen(BoardScreen):
    move_made = Signal(int, str)
    """This gives a seat and its move."""
    comment_edited = Signal(str)
    branch_wanted = Signal(int)
    puzzle_wanted = Signal()
    export_wanted = Signal(str)

    def __init__(
        self,
        info: GameInfo,
        state: StudyState,
        program_seats: tuple[Collection[int], Collection[int]],
        theme: Theme,
        near_seat: int,
    ) -> None:
        move_tree = MoveTree(info)
        super().__init__(info, state.shown.snapshot, theme, near_seat, for_play=False, move_list=move_tree)
        self.move_tree, self._state = move_tree, state
        colours = games.art(self.about.name, self.info.setup.content).COLOURS
        self.bar = PlaybackBar(self.about, colours, theme, state.game)
        self.analysis = AnalysisBar(info, colours, self.bar, state)
        self.analysis.suggested.connect(self.scene.show_alternatives)
        self.analysis.retry_wanted.connect(self.branch_wanted)
        on_enter(self.analysis.drill_bar.go_on, self.area)
        for each in self.analysis.drill_bar.entries:
            each.triggered.connect(lambda: self.area.setFocus())  # The button that had the keyboard may be gone.
        self.line_menu = LineMenu(self)
        self.line_menu.delete_wanted.connect(lambda: self.area.setFocus())  # The comment box would take Ctrl+Z.
        self.tabs = TurningPointTabs(info, self.event_log, move_tree)
        self.shows_orders.triggered.connect(self.tabs.show_moves)
        self.tabs.currentChanged.connect(lambda: self.shows_orders.setChecked(self.tabs.currentWidget() is move_tree))
        self.tabs.sought.connect(self.bar.sought)
        self.comment = _CommentBox()
        self.note = ElidedLabel(role="small")
        self.branch = action(self, "Play from &here", lambda: self.branch_wanted.emit(self._state.frame), "Ctrl+P")
        self.exports = [
            action(self, f"{text}…", partial(self.export_wanted.emit, suffix))
            for suffix, text in exporting.KINDS.items()
        ]
        self.save_puzzle = action(self, "Save as a pu&zzle…", self.puzzle_wanted.emit)
        self.save_puzzle.setVisible(self.about.has_puzzles)
        self._write = action(self, "&Comment on this frame", self.comment.setFocus, "C")
        self.add_strip(*program_seats, is_upright=True)  # The timeline and the analysis leave no room below.
        self._build()
        self.comment.textChanged.connect(lambda: self.comment_edited.emit(self.comment.toPlainText()))
        self.comment.textChanged.connect(lambda: self.bar.playing_wanted.emit(False))
        self.comment.finished.connect(self.area.setFocus)
        self.scene.move_made.connect(lambda move: self.move_made.emit(self.board.mover(), move))
        self.scene.refreshed.connect(self._show_message)
        move_tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        move_tree.customContextMenuRequested.connect(self._offer_line_menu)
        self.show_state(state)

    def show_state(self, study: StudyState) -> None:
        before, self._state, state = self._state, study, study.game
        self.set_pace(state.pace)
        self.show_board(study.shown.snapshot, is_another_line=study.position != before.position)
        self.event_log.show_entries(state.events_so_far, state.frame)
        if study.place not in (None, before.place):
            self.tabs.show_moves(True)
        self.move_tree.show_state(study)
        self.line_menu.show_state(study)
        self.bar.show_state(state)
        self.analysis.show_state(study)
        self.tabs.show_findings(self.analysis.graph.findings, state.frame)
        awaited = study.shown.awaited
        self.headline.setText(f"Going to {step_noun(self.about)} {awaited:,}…" if awaited else study.shown.title)
        self._show_message()
        self.comment.show_text(study.comment)
        self.branch.setEnabled(study.shown.can_branch)
        self.save_puzzle.setEnabled(study.shown.can_branch and not state.is_restricted)
        self.offer_views(not state.is_restricted)
        if self.strip:
            so_far = [note for note in state.notes if note.frame <= state.frame]
            readable = [seat for seat in SEATS if self.info.may_read(state.snapshot.viewer, seat)]
            self.strip.show_times(so_far)
            self.strip.show_noted_logs(so_far, readable)
            self.show_marks(so_far if study.place is None else ())

    def show_findings(self, findings: Findings) -> None:
        self.analysis.show_findings(findings)
        self.tabs.show_findings(findings, self._state.game.frame)
        self.move_list.mark_mistakes({(frame + 1, findings.assessments[frame].seat) for frame in findings.mistakes})

    def menus(self) -> Menus:
        return {
            **super().menus(),
            "&File": [self.save_as, self.save_puzzle, Submenu("&Export", self.exports)],
            "&Replay": [*self.bar.entries, SEPARATOR, self._write, self.branch],
            "Li&ne": self.line_menu.entries,
            "&Analysis": self.analysis.entries,
        }

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self.bar.set_theme(theme)

    def enter(self) -> None:
        self.area.setFocus()

    def leave(self) -> None:
        self.bar.playing_wanted.emit(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_compact = self.height() < _COMPACT_BELOW
        for graph in (self.analysis.graph, self.analysis.amount_graph):
            graph.set_compact(is_compact)
        if self.tray:
            self.tray.setVisible(not is_compact)

    def _show_orders(self, shows: bool) -> None:
        """Here the orders have a tab of their own."""

    def _show_message(self) -> None:
        board = self.board
        self.message.setText(board.complaint or (board.prompt() if board.is_drafting() else self._story().strip()))
        set_role(self.message, "warning" if board.complaint else "")

    def _story(self) -> str:
        state, shown = self._state, self._state.shown
        if shown.awaited:
            return f"Working out the game up to there: {100 * len(shown.moves) // shown.awaited}%"
        if self.analysis.awaits_answer:
            return f"{shown.story} {_HOW_TO_ANSWER}"
        return f"{shown.story} {state.refusal}" if state.frame else f"{_AT_THE_START} {state.refusal or _INVITATION}"

    def _offer_line_menu(self, at: QPoint) -> None:
        if (index := self.move_tree.indexAt(at)).isValid():
            self.move_tree.choose(index)
        self.line_menu.menu.popup(self.move_tree.viewport().mapToGlobal(at))

    def _offer_sharing(self, share: QPushButton) -> None:
        """The menu opens upward, since on Wayland Qt cannot tell that there is no room below the window."""
        size = self._sharing.sizeHint()
        self._sharing.popup(share.mapToGlobal(QPoint(share.width() - size.width(), -size.height())))

    def _build(self) -> None:
        self.comment.setMinimumHeight(self.comment.fontMetrics().lineSpacing() + 18)
        self.comment.setMaximumHeight(130)
        self.comment.setSizePolicy(self.move_list.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Ignored)
        share: QPushButton = button("Share", lambda: self._offer_sharing(share))
        share.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._sharing = QMenu(self)
        fill_menu(self._sharing, [*self.exports, SEPARATOR, self.save_as, self.save_puzzle])
        back = action(self, "‹ Back", self.back_wanted.emit)
        self.words.removeWidget(self.headline)
        heading = row(self.headline, self.line_menu.button)
        heading.setStretch(0, 1)
        self.words.insertLayout(0, heading)
        panel = column(
            self.seats,
            self.words,
            self.game_panel,
            self.view_chooser,
            self.tabs,
            column(self.comment, self.note, spacing=1),
            spacing=4,
        )
        panel.setContentsMargins(10, 4, 10, 0)
        foot = row(control(back, "quiet"), control(self.branch), share)
        foot.setContentsMargins(10, 4, 10, 6)
        panel.setStretchFactor(self.tabs, 4 if self.about.has_review else 3)
        panel.setStretch(5, 1)
        board = column(self.area_and_tray(), self.bar, spacing=0)
        board.setStretch(0, 1)
        self.setLayout(column(self.beside(self.over_strip(holder(board)), panel, foot)))
