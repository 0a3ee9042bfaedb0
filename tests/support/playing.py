"""Playing games in real move notation."""

from dataclasses import replace
from random import Random

import pytest

from qtgames import games
from qtgames.engine.game import IllegalMove
from qtgames.records.content import compile_content, load_content
from qtgames.records.history import History

THROWN_AWAY = "a2-a3 c5-c4 a3-a4 d5-d4 a4xb5 c4-c3 b5xa6 d4-d3 f2-f3 c3xb2 f3-f4 b2xa1 f4xe5 d3xe2 c2-c3"
"""Quadrants. With its last move Red could win by e5xf6, and lets Blue win instead."""


def new_game(name, document=None, *, seed=0, stack=None, **options):
    """On the standard content, unless a tile set or map is given."""
    game = games.rules(name)
    content = compile_content(name, document) if document else load_content(name)
    setup = game.deal(options, content, Random(seed))
    return History(game, setup if stack is None else replace(setup, stack=tuple(stack)))


def play(history, moves):
    """`moves` are parted by spaces, in a game where seats take turns."""
    for move in moves.split():
        history.append([move])
    return history


def play_at_random(history, rng, most=10_000):
    for _ in range(most):
        if history.result:
            break
        history.append([history.game.random_move(view(history, seat), rng) for seat in history.actors])
    return history


def view(history, seat=None):
    return history.game.view(history.last.state, seat)


def position(history, seat=None):
    return history.game.view_to_json(view(history, seat))


def legal(history):
    return history.game.legal(view(history))


def ending(played):
    """`(winner, reason)` of a history or a state, or None while play goes on."""
    return played.result and (played.result.winner, played.result.reason)


def refusal(history, *moves):
    before = history.last
    with pytest.raises(IllegalMove) as caught:
        history.append(moves)
    assert history.last is before
    return str(caught.value)
