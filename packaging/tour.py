"""This smoke test tours an installed copy. Run it with that copy's Python, or a bundle's `qtgames-python`.

It opens the window, plays a whole game of each of the four between two copies of every level and of a new bot, and
opens the designer and the viewer. Its settings are thrown away.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from PySide6.QtWidgets import QApplication, QMessageBox

from qtgames import games
from qtgames.files.folders import resource
from qtgames.players import roster
from qtgames.players.bots.command import Command
from qtgames.players.bots.template import write_template
from qtgames.players.levels import LEVELS
from qtgames.players.seating import Seating
from qtgames.records.content import load_content
from qtgames.records.history import History
from qtgames.ui.play.live_game import LiveGame
from qtgames.ui.shell.fault_report import report_faults_in
from qtgames.ui.shell.window import Window
from qtgames_designer import plugin

TIMEOUT_SECONDS = 300
HQ_TURNS = 30


def wait_until(window, condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        QApplication.processEvents()
        time.sleep(0.005)
        if boxes := window.findChildren(QMessageBox):
            sys.exit(f"{boxes[0].text()}\n{boxes[0].detailedText()}")
        if time.monotonic() > deadline:
            sys.exit(f"Stuck at: {window.windowTitle()}")


def play(window, game, player, name):
    rules = games.rules(game)
    options = {"turn_limit": HQ_TURNS} if rules.about.simultaneous else {}
    history = History(rules, rules.deal(options, load_content(game), Random(0)))
    window.routes.play.start(history, Seating((player, player), (name, name), 0.05))
    window.stack.front.findChild(LiveGame).set_pace(1000)
    window.stack.front.turn_controls.run.trigger()
    wait_until(window, lambda: history.result)
    if history.result.cause:
        sys.exit(f"{game}, {name}: {history.result.cause}")
    print(f"{game}, {name}: {history.result.reason} after {len(history.moves)}", flush=True)


def visit(window, game, home):
    write_template(game, script := home / f"{game} bøt.py")
    roster.save(bot := roster.Program(roster.new_key(), "a .py bot", Command.for_file(script)))
    for player, name in (*zip(LEVELS, LEVELS, strict=True), (bot.key, bot.name)):
        play(window, game, player, name)
    window.routes.files.open_example(game)
    wait_until(window, lambda: window.stack.front.analysis.graph.findings.assessments)
    if games.about(game).content:
        window.routes.files.open_file(f"{game}:standard")
        wait_until(window, lambda: hasattr(window.stack.front, "document"))
    window.grab()
    print(f"{game}: opened {' and '.join(type(screen).__name__ for screen in window.stack.screens[2:])}", flush=True)
    window.stack.go_home()


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["QTGAMES_HOME"] = home
        application, window = QApplication([]), Window(plugin)
        report_faults_in(window.stack)
        window.show()
        print(f"Touring {resource().parent} on {application.platformName()}", flush=True)
        for game in games.NAMES:
            visit(window, game, Path(home))
        window.shut_down()
    print("All is well.")


if __name__ == "__main__":
    main()
