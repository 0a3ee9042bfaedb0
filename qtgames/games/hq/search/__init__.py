"""HQ's compiled levels.

A `belief` holds what a seat knows, as a `world` on a raster of the `ground`. The `script` plays from that alone. The
stronger levels make `plans`, and compare them in `trials`: each is a `rollout` of the `model` from a `guessing` of what
is hidden.
"""

from random import Random

from qtgames.engine.game import Setup
from qtgames.engine.level import Budget
from qtgames.games.hq import content
from qtgames.games.hq.pieces import SIDES
from qtgames.games.hq.rules import GAME
from qtgames.games.hq.search.levels import Casual, Master, Strong

LEVELS = {"casual": Casual, "strong": Strong, "master": Master}


def warm_up() -> None:
    """Analyse the start of a tiny game, which calls every kernel."""
    pieces = [
        {"geometry": {"type": "Point", "coordinates": [100 * seat, 0]}, "properties": {"side": side, "kind": kind}}
        for seat, side in enumerate(SIDES)
        for kind in ("hq", "raider")
    ]
    setup = Setup({"turn_limit": 0}, content.read({"name": "Warm-up", "size": [100, 1], "features": pieces}))
    Master(GAME, setup, 0).analyse(GAME.view(GAME.start(setup), 0), Random(0), Budget(0, nodes=1))
