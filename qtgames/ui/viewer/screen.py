"""The replay viewer. It reaches the game only through signals and slots, which `attach` connects."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QPushButton, QSizePolicy

from qtgames import games
from qtgames.board.scene import Suggestion
from qtgames.board.theme import Theme
from qtgames.engine.snapshot import Snapshot
from qtgames.players.analysis import Assessment
from qtgames.records import narration
from qtgames.ui.board.screen import BoardScreen
from qtgames.ui.common import exporting
from qtgames.ui.common.actions import SEPARATOR, Menus, Submenu, action, fill_menu
from qtgames.ui.common.widgets import ElidedLabel, column, control, holder, row
from qtgames.ui.viewer.analysis_bar import AnalysisBar
from qtgames.ui.viewer.playback_bar import PlaybackBar
from qtgames.ui.viewer.replay import Replay, Status
from qtgames.ui.viewer.replay_analysis import Findings, ReplayAnalysis


class _CommentBox(QPlainTextEdit):
    finished = Signal()

    def __init__(self) -> None:
        super().__init__(placeholderText="Comment on this frame…", tabChangesFocus=True)
        self.setAccessibleName("Comment")
        self.setAcceptDrops(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def show_text(self, text: str) -> None:
        """Leaves what is being typed as it is."""
        if text.split() != self.toPlainText().split():
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)


class ViewerScreen(BoardScreen):
    comment_edited = Signal(str)
    branch_wanted = Signal(int)
    export_wanted = Signal(str)
    keeping_wanted = Signal()
    closed = Signal()

    def __init__(self, replay: Replay, theme: Theme, name: str = "", near_seat: int = 0) -> None:
        record, self._status = replay.record, replay.status
        super().__init__(record.history, record.names, replay.snapshot, theme, near_seat, for_play=False)
        self.title = name or f"{self.about.title}: {narration.matchup(record)}"
        colours = games.art(self.about.name).COLOURS
        self.bar = PlaybackBar(self.about, colours, theme, self._status)
        self.analysis = AnalysisBar(self.history, colours, self.bar, self._status)
        self.analysis.suggested.connect(self._suggest)
        self.analysis.retry_wanted.connect(self.branch_wanted)
        self._suggested: Assessment | None = None
        self.comment = _CommentBox()
        self.note = ElidedLabel(role="small")
        self.branch = action(self, "Play from &here", lambda: self.branch_wanted.emit(self._status.frame), "Ctrl+P")
        self.exports = [
            action(self, f"{text}…", partial(self.export_wanted.emit, suffix))
            for suffix, text in exporting.KINDS.items()
        ]
        self._write = action(self, "&Comment on this frame", self.comment.setFocus, "C")
        notes = self._status.notes  # A match between levels notes only lateness, which would not add up to their times.
        timed = {note.seat for note in notes} if record.seeds or not all(note.late for note in notes) else set()
        self.add_strip(record.names, timed, {note.seat for note in notes if note.log})
        self._build()
        self.comment.textChanged.connect(lambda: self.comment_edited.emit(self.comment.toPlainText()))
        self.comment.textChanged.connect(lambda: self.bar.playing_wanted.emit(False))
        self.comment.finished.connect(self.area.setFocus)
        self.describe_snapshot()
        self.show_status(self._status)

    def attach(self, replay: Replay, commentator: ReplayAnalysis) -> None:
        replay.shown.connect(self.show_snapshot)
        replay.changed.connect(self.show_status)
        self.bar.sought.connect(replay.seek)
        self.bar.stepped.connect(replay.step)
        self.bar.playing_wanted.connect(replay.set_playing)
        self.bar.speed_chosen.connect(replay.set_speed)
        self.move_list.frame_chosen.connect(replay.seek)
        self.viewer_chosen.connect(replay.watch_as)
        self.comment_edited.connect(replay.set_comment)
        self.closed.connect(replay.close)

        replay.changed.connect(commentator.follow)
        commentator.found.connect(self.show_findings)
        self.analysis.wanted.connect(commentator.set_wanted)
        self.closed.connect(commentator.close)
        commentator.set_wanted(self.analysis.analyse.isChecked())

    def show_snapshot(self, snapshot: Snapshot[Any]) -> None:
        super().show_snapshot(snapshot)
        self._suggest(self._suggested)
        self._show_notes()

    def show_findings(self, findings: Findings) -> None:
        self.analysis.show_findings(findings)
        self.move_list.mark_mistakes({(frame + 1, findings.assessments[frame].seat) for frame in findings.mistakes})

    def show_status(self, status: Status) -> None:
        before, self._status = self._status, status
        self.bar.show_status(status)
        self.analysis.show_status(status)
        self.set_pace(status.pace)
        self.headline.setText(status.title)
        self.message.setText(status.story or "Press Space to play, or step with the arrow keys.")
        self.comment.show_text(status.comment)
        self.branch.setEnabled(status.can_branch)
        self.offer_views(not status.is_restricted)
        if status.frame == self.scene.snapshot.frame:
            self._show_notes()
        if status.ready != before.ready:
            self.move_list.catch_up()

    def menus(self) -> Menus:
        return {
            **super().menus(),
            "&File": [self.save_as, Submenu("&Export", self.exports)],
            "&Replay": [*self.bar.entries, SEPARATOR, self._write, self.branch],
            "&Analysis": self.analysis.entries,
        }

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self.bar.set_theme(theme)

    def enter(self) -> None:
        self.area.setFocus()

    def leave(self) -> None:
        self.bar.playing_wanted.emit(False)

    def keep_safe(self) -> None:
        self.keeping_wanted.emit()

    def finish(self) -> None:
        self.keep_safe()
        self.closed.emit()

    def _suggest(self, found: Assessment | None) -> None:
        """A status comes before its snapshot, so the board may not be there yet."""
        self._suggested = found
        if found and found.frame == self.scene.snapshot.frame and found.best and found.seat is not None:
            self.scene.suggest(Suggestion(found.seat, found.best))
        else:
            self.scene.suggest(None)

    def _show_notes(self) -> None:
        if self.strip:
            so_far = [note for note in self._status.notes if note.frame <= self._status.frame]
            self.strip.show_times(so_far)
            self.strip.show_noted_logs(so_far, self.known_seats)
            self.show_marks(so_far)

    def _build(self) -> None:
        self.comment.setMinimumHeight(3 * self.comment.fontMetrics().lineSpacing() + 22)
        self.comment.setMaximumHeight(130)
        self.comment.setSizePolicy(self.move_list.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Ignored)
        share = QPushButton("Share", autoDefault=True)
        share.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        menu = QMenu(share)
        fill_menu(menu, [*self.exports, SEPARATOR, self.save_as])
        share.setMenu(menu)
        back = action(self, "‹ Back", self.back_wanted.emit)
        panel = column(
            self.seats,
            self.words,
            self.game_panel,
            self.view_chooser,
            self.move_list,
            column(self.comment, self.note, spacing=1),
            row(control(back, "quiet"), control(self.branch), share),
            spacing=6,
            margin=10,
        )
        panel.setStretchFactor(self.move_list, 2)
        panel.setStretch(5, 1)
        board = column(self.area, self.bar, spacing=0)
        board.setStretch(0, 1)
        self.setLayout(column(self.beside(self.over_strip(holder(board)), panel)))
