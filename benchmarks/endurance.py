"""The window's memory over a hundred games, each played to its end and then looked back through."""

import gc
import itertools
from random import Random

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from benchmarks.figures import report
from benchmarks.stopwatch import open_window
from qtgames import games
from qtgames.players.seating import PERSON, Seating
from qtgames.records.content import load_content
from qtgames.records.history import History
from qtgames.session.pacing import Pacing
from qtgames.ui.shell.window import Window

_GAMES, _SETTLED_AFTER = 100, 20


def pass_time() -> None:
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # As the real event loop would.


def play(window: Window, game: str, rng: Random) -> None:
    rules = games.rules(game)
    options = {"turn_limit": 40} if rules.about.simultaneous else {}
    history = History(rules, rules.deal(options, load_content(game), rng))
    window.routes.play.start(history, Seating((PERSON, "random"), ("You", "Random")))
    screen = window.stack.front
    while not history.result:
        if screen.board.snapshot.actor is not None:
            screen.move_made.emit(rules.random_move(screen.board.snapshot.view, rng))
        pass_time()
    screen.review.trigger()
    for _ in range(5):
        window.stack.front.bar.back.trigger()
        pass_time()
    window.stack.go_home()
    pass_time()


def main() -> None:
    window, rng, readings = open_window(), Random(1), {}
    Pacing.reply_seconds = 0
    for number, game in enumerate(itertools.islice(itertools.cycle(games.NAMES), _GAMES), 1):
        play(window, game, rng)
        if number % _SETTLED_AFTER == 0:
            gc.collect()
            readings[number] = psutil.Process().memory_info().rss / 2**20
            report(f"after {number} games, with {len(QApplication.allWidgets())} widgets", readings[number], "MB")
    report(f"the growth after game {_SETTLED_AFTER}", readings[_GAMES] - readings[_SETTLED_AFTER], "MB", most=10)
    window.close()


if __name__ == "__main__":
    main()
