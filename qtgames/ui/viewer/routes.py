"""These routes open the viewer, and join it to the engine."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from qtgames.files.problems import BadFile
from qtgames.records import narration
from qtgames.records.library import Library
from qtgames.records.record import Record
from qtgames.session.review import Review
from qtgames.ui.common import dialogs, exporting, settings
from qtgames.ui.common.stack import ScreenStack
from qtgames.ui.viewer.comment_saver import CommentSaver
from qtgames.ui.viewer.replay import Replay
from qtgames.ui.viewer.replay_analysis import ReplayAnalysis
from qtgames.ui.viewer.screen import ViewerScreen


class ViewerRoutes:
    def __init__(
        self, stack: ScreenStack, library: Library, set_up_branch: Callable[[Record, int, int | None], object]
    ) -> None:
        self._stack, self._library, self._set_up_branch = stack, library, set_up_branch

    def review(self, review: Review, near_seat: int) -> Replay:
        """Shows a game that is being played, whose own autosaver keeps its comments."""
        viewer, replay = self._make(review, near_seat, lambda path: None)
        self._stack.push(viewer)
        return replay

    def watch(self, record: Record, path: Path | None = None, frame: int = 0, near_seat: int = 0) -> None:
        """Takes the place of a viewer that is in front. Without `path`, comments go to a copy in the library."""
        is_replacing = isinstance(self._stack.front, ViewerScreen)
        self._stack.close_above(
            len(self._stack.screens) - is_replacing, partial(self._watch, record, path, frame, near_seat)
        )

    def _watch(self, record: Record, path: Path | None, frame: int, near_seat: int) -> None:
        known_fault = record.fault
        viewer, replay = self._make(Review(record, frame), near_seat, lambda path: saver.move_to(path))
        if path and path.parent != self._library.folder:
            viewer.title = path.name
        saver: CommentSaver = CommentSaver(record, path, self._library, viewer)
        replay.commented.connect(saver.note)
        viewer.closed.connect(saver.catch_up)
        saver.saved.connect(viewer.note.setText)
        saver.failed.connect(partial(dialogs.show_error, self._stack, title="The comment was not saved"))

        def warn() -> None:
            problems = [*record.warnings, *([record.fault] if record.fault and not known_fault else [])]
            if problems:
                dialogs.show_error(viewer, BadFile(problems, str(path or "")), "The game is open, with a warning")

        replay.worked_out.connect(warn)
        self._stack.push(viewer, saver)

    def _make(
        self, review: Review, near_seat: int, on_saved_as: Callable[[Path], object]
    ) -> tuple[ViewerScreen, Replay]:
        record, replay = review.record, Replay(review)
        viewer = ViewerScreen(review.info, review.state(), review.program_seats(), self._stack.theme, near_seat)
        viewer.title = f"{review.info.about.title}: {narration.matchup(record)}"
        _attach(viewer, replay, ReplayAnalysis(record.history, viewer))

        def tell_saved(path: Path) -> None:
            viewer.note.setText(f"Saved as {path.name}.")

        def saved_as(path: Path) -> None:
            settings.note_recent(path)
            on_saved_as(path)
            tell_saved(path)

        def export(suffix: str) -> None:
            shown, is_dark = review.state().snapshot, self._stack.theme.is_dark
            readable = record.copy(reader=review.only_viewer)
            exporting.export(viewer, readable, suffix, shown.frame, shown.viewer, is_dark, tell_saved)

        viewer.save_wanted.connect(lambda: exporting.save_as(viewer, record, saved_as))
        viewer.export_wanted.connect(export)
        viewer.branch_wanted.connect(lambda frame: self._set_up_branch(record, frame, review.only_viewer))
        return viewer, replay


def _attach(viewer: ViewerScreen, replay: Replay, analysis: ReplayAnalysis) -> None:
    """Makes every connection between a viewer and the engine."""
    replay.setParent(viewer)
    replay.changed.connect(viewer.show_state)
    viewer.bar.sought.connect(replay.seek)
    viewer.bar.stepped.connect(replay.step)
    viewer.bar.playing_wanted.connect(replay.set_playing)
    viewer.bar.speed_chosen.connect(replay.set_speed)
    viewer.move_list.frame_chosen.connect(replay.seek)
    viewer.viewer_chosen.connect(replay.watch_as)
    viewer.comment_edited.connect(replay.set_comment)
    viewer.closed.connect(replay.close)

    replay.changed.connect(analysis.follow)
    analysis.found.connect(viewer.show_findings)
    viewer.analysis.wanted.connect(analysis.set_wanted)
    viewer.closed.connect(analysis.close)
    analysis.set_wanted(viewer.analysis.analyse.isChecked())
