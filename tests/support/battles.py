"""Small HQ games. Unless an army places its own HQ, the pieces that a test gives are numbered from 2."""

from tests.support.documents import hq_map
from tests.support.playing import new_game, position

ALPHA, BETA = 0, 1


def battle(*armies, turn_limit=600, **fields):
    return new_game("hq", hq_map(*armies, **fields), turn_limit=turn_limit)


def turn(history, alpha="pass", beta="pass"):
    history.append([alpha, beta])
    return history


def wait(history, turns):
    for _ in range(turns):
        turn(history)
    return history


def find(history, seat, number):
    """A piece as the onlooker sees it, or None once it is captured."""
    return next((it for it in position(history)["pieces"] if (it["seat"], it["number"]) == (seat, number)), None)


def enemies_seen(history, seat):
    return [piece for piece in position(history, seat)["pieces"] if piece["seat"] != seat]
