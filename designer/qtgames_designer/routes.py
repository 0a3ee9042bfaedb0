"""Making the designer's screens, and joining them to each other and to the window."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from qtgames import games
from qtgames.files.problems import BadFile
from qtgames.records.content import kind_of
from qtgames.records.design_folders import unused_name
from qtgames.ui.common import dialogs, slow_work
from qtgames.ui.shell.window import Window
from qtgames_designer.autosave import Autosave, Recovered, abandoned, read_autosave
from qtgames_designer.draft import AnyDraft, draft_type
from qtgames_designer.editing.document import Document
from qtgames_designer.editing.screen import EditorScreen
from qtgames_designer.importing import dialog as importing
from qtgames_designer.lab.screen import LabScreen
from qtgames_designer.start_screen import DesignerStartScreen


class Designer(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def show_start_screen(self) -> None:
        window = self._window
        window.drop_front(DesignerStartScreen)
        studio = DesignerStartScreen()
        studio.blank_wanted.connect(lambda game: self._open(draft_type(game).blank(), None, is_saved=True))
        studio.file_chosen.connect(window.opener.open_file)
        studio.browse_wanted.connect(window.opener.browse)
        studio.import_wanted.connect(partial(importing.choose_source, studio, self.import_map))
        studio.recovery_wanted.connect(self.offer_recovery)
        window.push(studio)

    def edit(self, draft: AnyDraft, path: Path | None) -> None:
        """`path` is None for a copy of a shipped one."""
        for place, screen in enumerate(self._window.screens):
            if path and isinstance(screen, EditorScreen) and screen.document.path == path:
                self._window.go_down_to(place + 1)
                return
        self._open(
            draft if path else draft.with_header(name=unused_name(draft.game, f"My {draft.name}")),
            path,
            is_saved=not draft.repairs,
        )

    def import_map(self, path: Path) -> None:
        importing.propose(self._window, path, lambda draft: self._open(draft, None, is_saved=False))

    def offer_recovery(self) -> None:
        self._offer(abandoned())

    def _open(self, draft: AnyDraft, path: Path | None, is_saved: bool, autosave: Autosave | None = None) -> None:
        window = self._window
        editor = EditorScreen(Document(draft, path, is_saved), autosave or Autosave(), window.theme)
        editor.play_wanted.connect(partial(window.navigator.play_now, draft.game))
        editor.set_up_wanted.connect(partial(window.navigator.set_up, draft.game))
        editor.lab_wanted.connect(partial(self._show_lab, editor))
        window.push(editor)

    def _show_lab(self, editor: EditorScreen) -> None:
        """A draft that has not been tested as it stands is tested at once."""
        screen = LabScreen(editor, self._window.theme)
        screen.game_wanted.connect(self._window.opener.watch)
        self._window.push(screen)
        if not editor.lab.is_running and editor.lab.tested is not editor.document.draft:
            screen.begin()

    def _offer(self, paths: list[Path]) -> None:
        """One at a time, until the user puts the rest off."""
        if paths:
            slow_work.read_file(
                self._window, paths[0], partial(_read_or_set_aside, paths[0]), partial(self._ask, paths)
            )

    def _ask(self, paths: list[Path], found: Recovered) -> None:
        def settle(recovers: bool) -> None:
            if (autosave := Autosave(paths[0])).claim():  # Another window may have been quicker.
                self._open(*found, is_saved=False, autosave=autosave) if recovers else autosave.discard()
            self._window.front.enter()  # The studio shows whether any is left.
            self._offer(paths[1:])

        game, name = found.draft.game, found.draft.name[:100]
        text = f"qtgames stopped with unsaved changes to the {games.about(game).title} {kind_of(game).noun} “{name}”."
        if found.file:
            text += f"\n\nIt belongs in {found.file}, which is as you last saved it."
        choices = {"Recover": partial(settle, True), "Discard": partial(settle, False)}
        dialogs.offer(self._window, "Unsaved work", text, choices, "Later")


def _read_or_set_aside(path: Path) -> Recovered:
    """A damaged file is renamed, so that it is neither lost nor offered again. Raises BadFile."""
    try:
        return read_autosave(path)
    except BadFile as error:
        with suppress(OSError):
            path = path.rename(path.with_suffix(".damaged"))
        raise error.in_file(path) from error
