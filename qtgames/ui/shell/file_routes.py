"""Opening files and kept games, and joining each viewer to its replay."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from qtgames.files.folders import resource
from qtgames.files.problems import BadFile
from qtgames.files.saving import file_stamp
from qtgames.players.seating import Seating
from qtgames.records import journal
from qtgames.records.content import locate
from qtgames.records.game_store import Claimed, Resumed, resume
from qtgames.records.library import Entry
from qtgames.records.record import SUFFIX, Record, length_in_words
from qtgames.ui.common import designer_plugin, dialogs, exporting, settings, slow_work
from qtgames.ui.play.screen import PlayScreen
from qtgames.ui.viewer.comment_saver import CommentSaver
from qtgames.ui.viewer.replay import Replay
from qtgames.ui.viewer.replay_analysis import ReplayAnalysis
from qtgames.ui.viewer.screen import ViewerScreen

if TYPE_CHECKING:
    from qtgames.records.open_file import Opened
    from qtgames.ui.shell.window import Window

_LONG_GAME = 200
_TILED_SUFFIXES = (".tmx", ".tmj")


class Opener(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._library = window.library_model.library

    def browse(self) -> None:
        filters = "Games, tile sets and maps (*.qtgame *.qtiles *.geojson tournament.json)"
        dialogs.choose_file(self._window, "Open", filters, lambda path: self.open_file(str(path)))

    def open_file(self, source: str) -> None:
        """Nothing on screen changes unless the file proves good."""
        from qtgames.arena import plan  # Late, so that the window starts without pydantic.
        from qtgames.records.open_file import open_file
        from qtgames.records.record_reader import begin_record

        try:
            path = locate(source).absolute()
        except BadFile as error:
            dialogs.tell_of(self._window, error.in_file(source))
            return
        if path.suffix == journal.SUFFIX and path.parent == self._library.folder:
            self._resume(path, is_long=True)
        elif folder := plan.folder_of(path):
            self._window.usher.show_tournament(folder)
        elif path.suffix.lower() in _TILED_SUFFIXES:
            self._window.designer.import_map(path)
        else:
            reader = partial(open_file, source, begin_record, designer_plugin.read_draft)
            slow_work.read_file(self._window, path, reader, partial(self._take, path))

    def open_example(self, game: str) -> None:
        self.open_file(str(resource("examples", game + SUFFIX)))

    def open_entry(self, entry: Entry) -> None:
        if entry.is_journal:
            self._resume(entry.path, entry.summary.length > _LONG_GAME)
        else:
            self.open_file(str(entry.path))

    def review(self, play: PlayScreen, frame: int) -> ViewerScreen:
        """Look back through the game on a play screen, which goes on underneath."""
        controller = play.controller
        replay = Replay(play.record, frame, None if controller.is_onlooking else controller.viewer)
        viewer = self._view(replay, "", lambda path: None, play.scene.near_seat)
        if controller.is_onlooking:
            replay.watch_as(controller.viewer)
        controller.progressed.connect(replay.follow)
        replay.commented.connect(play.custodian.keep_soon)
        return viewer

    def _take(self, path: Path, opened: "Opened") -> None:
        is_shipped = path.is_relative_to(resource())
        if not is_shipped and path.parent != self._library.folder:
            settings.note_recent(path)
        record = opened.holds
        if not isinstance(record, Record):
            self._window.designer.edit(record, None if is_shipped else path)
        elif record.fault:
            good = length_in_words(record.history.game.about, record.length)
            text = f"{path}\n\n{record.fault}\n\nThe game can be opened up to that point, which is {good}."
            show = partial(self._view_file, path, record, is_shipped)
            dialogs.ask(self._window, "The game has an illegal move", text, "Open up to there", show)
        else:
            self._view_file(path, record, is_shipped)

    def watch(self, record: Record) -> None:
        """A game that has no file."""
        self._view(Replay(record), "", lambda path: None)

    def _view_file(self, path: Path, record: Record, is_shipped: bool) -> None:
        front = self._window.front
        if isinstance(front, ViewerScreen):
            self._window.go_back()
        replay, known_fault = Replay(record), record.fault
        saver = CommentSaver(record, None if is_shipped else path, self._library, replay)
        is_named = not is_shipped and path.parent != self._library.folder
        viewer = self._view(replay, path.name if is_named else "", saver.move_to)
        replay.commented.connect(saver.note)
        viewer.keeping_wanted.connect(saver.flush)
        saver.saved.connect(viewer.note.setText)
        saver.failed.connect(partial(dialogs.tell_of, self._window, title="The comment was not saved"))

        def warn() -> None:
            problems = [*record.warnings, *([record.fault] if record.fault and not known_fault else [])]
            if problems:
                dialogs.tell_of(viewer, BadFile(problems, str(path)), "The game is open, with a warning")

        replay.worked_out.connect(warn)

    def _view(
        self, replay: Replay, name: str, on_saved_as: Callable[[Path], object], near_seat: int = 0
    ) -> ViewerScreen:
        window, record = self._window, replay.record
        viewer = ViewerScreen(replay, window.theme, name, near_seat)
        viewer.attach(replay, ReplayAnalysis(record.history, viewer))
        replay.setParent(viewer)

        def tell_saved(path: Path) -> None:
            viewer.note.setText(f"Saved as {path.name}.")

        def saved_as(path: Path) -> None:
            settings.note_recent(path)
            on_saved_as(path)
            tell_saved(path)

        def export(suffix: str) -> None:
            frame, seat = replay.snapshot.frame, replay.snapshot.viewer
            exporting.export(viewer, record, suffix, frame, seat, window.theme.is_dark, tell_saved)

        viewer.save_wanted.connect(lambda: exporting.save_as(viewer, record, saved_as))
        viewer.export_wanted.connect(export)
        viewer.branch_wanted.connect(
            lambda frame: window.navigator.set_up_branch(record, frame, replay.status.is_restricted)
        )
        window.push(viewer)
        return viewer

    def _resume(self, path: Path, is_long: bool) -> None:
        if not self._window.navigator.return_to_game(path):
            slow_work.read_file(
                self._window, path, partial(resume, path), partial(self._play_on, path, file_stamp(path)), is_long
            )

    def _play_on(self, path: Path, stamp_read: tuple[int, int], resumed: Resumed) -> None:
        try:
            claim = self._library.claim(path)
        except BadFile as error:
            dialogs.tell_of(self._window, error, "The game cannot be continued")
            return
        if file_stamp(path) != stamp_read:  # Another window has played on, and let go, while this one was reading.
            claim.release()
            self._resume(path, is_long=True)
            return
        record = resumed.record
        seating, is_whole = Seating.from_json(resumed.seats, record.names)
        self._window.navigator.play(record, seating, Claimed(path, claim))
        if resumed.loss:
            text = f"{path}\n\n{resumed.loss}\n\nThe game goes on from before that. A copy ends in .damaged."
            dialogs.tell(self._window, "Part of the game is damaged", text)
        elif not is_whole:
            text = "This copy of qtgames does not know one of the game’s players, so the novice level takes that seat."
            dialogs.tell(self._window, "A player is missing", text)
