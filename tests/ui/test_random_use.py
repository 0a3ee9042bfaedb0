"""Random clicks and keys. pytest-qt fails a test on any exception in a slot."""

from random import Random

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from qtgames import games
from qtgames.records.keeper import resume
from qtgames.records.reading import load_record
from tests.support.screen import LEFT, RIGHT, history_of

KEYS = "Up Down Left Right Return Return Return Space Backspace R F L K N M C S A X T D 2 4 5 Home End + - [ ]"
RARE_KEYS = "Ctrl+Z Ctrl+Y Ctrl+R Ctrl+P Ctrl+1 Ctrl+2 Ctrl+3 Ctrl+0 Ctrl+L Alt+Left Alt+Left F1"
SEATINGS = [("person", "person"), ("person", "random"), ("random", "person"), ("random", "random")]


def act(user, rng):
    if dialogs := [dialog for dialog in user.window.findChildren(QDialog) if dialog.isVisible()]:
        choices = {} if isinstance(dialogs[0], QFileDialog) else user.buttons(dialogs[0])
        user.press(rng.choice(sorted(choices)), dialogs[0]) if choices else dialogs[0].reject()
    elif (roll := rng.random()) < 0.45:
        user.key(rng.choice((KEYS if roll < 0.4 else RARE_KEYS).split()))
    elif roll < 0.55:
        user.press(rng.choice(sorted(set(user.buttons()) - {"Share"} or {"‹ Back"})))
    elif user.front.is_board and user.front.area.isVisible():
        viewport = user.front.area.view.viewport()
        start, end = (QPoint(rng.randrange(viewport.width()), rng.randrange(150, 450)) for _ in range(2))
        button = RIGHT if roll > 0.92 else LEFT
        QTest.mousePress(viewport, button, pos=start)
        if roll < 0.65:
            QTest.mouseMove(viewport, end)
            user.key(rng.choice(KEYS.split()))
        QTest.mouseRelease(viewport, button, pos=end if roll < 0.65 else start)
    if popup := QApplication.activePopupWidget():
        popup.close()
    user.settle()


@pytest.mark.slow
@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("players", SEATINGS, ids="-".join)
def test_random_use_breaks_nothing_and_every_kept_game_opens(user, home, game, players):
    rng = Random(f"{game} {players}")
    for _ in range(6):
        user.sit(history_of(game, **({"hidden_hands": rng.random() < 0.5} if game == "quads" else {})), *players)
        for _ in range(150):
            act(user, rng)
        user.window.go_home()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert all(resume(path).loss is None for path in home.glob("games/*.qtjournal"))
    assert all(not load_record(str(path)).warnings for path in home.glob("games/*.qtgame"))
