"""Remakes the README's picture of the site, from a real server and Chromium."""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from qtgames.files.folders import resource
from qtgames.records.record_reader import load_record
from tests.browser.visitor import PHONE, Visitor, chromium
from tests.web.server_process import ServerProcess

PICTURE = Path(__file__).parent / "pictures" / "browser.png"
LAPTOP = {"viewport": {"width": 1180, "height": PHONE["viewport"]["height"]}}
GAP = 16


def photograph(server, browser, device, game, frames):
    table = server.seated_table(game, clock={"seconds": 600, "increment": 5})
    for frame, moves in enumerate(load_record(str(resource("examples", f"{game}.qtgame"))).history.moves[:frames]):
        for seat, move in enumerate(moves, 0 if len(moves) == 2 else frame % 2):
            table.move(seat, move, frame)
    visitor = Visitor(browser, device)
    visitor.page.goto(server.url)
    visitor.page.evaluate(
        "async ([table, token]) => (await import('./static/kept_seats.js')).keepSeat(table, { token })",
        [table.id, table.tokens[0]],
    )
    visitor.open(table.watch).keys("5")
    table.look(1)  # A seat that has just called counts as connected.
    visitor.page.wait_for_timeout(1500)
    return QImage.fromData(visitor.page.screenshot())


def main(folder):
    with ServerProcess(folder) as server, chromium() as browser:
        laptop, phone = photograph(server, browser, LAPTOP, "hq", 56), photograph(server, browser, PHONE, "quads", 12)
    sheet = QImage(laptop.width() + GAP + phone.width(), laptop.height(), QImage.Format.Format_ARGB32)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        painter.drawImage(0, 0, laptop)
        painter.drawImage(laptop.width() + GAP, 0, phone)
    sheet.save(str(PICTURE))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["QTGAMES_HOME"] = home
        main(home)
