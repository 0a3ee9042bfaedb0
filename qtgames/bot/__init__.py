"""This is the Python API for bots: `play` speaks the protocol, and gives your function a `Turn`. See docs/bots.md."""

from qtgames.bot.position import Position
from qtgames.bot.serving import RESIGN, play
from qtgames.bot.turn import Turn
from qtgames.engine.game import IllegalMove

__all__ = ["RESIGN", "IllegalMove", "Position", "Turn", "play"]
