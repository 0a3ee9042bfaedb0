"""What the window, the players and the files count on from every game."""

import json
from dataclasses import replace
from random import Random

import pytest

from qtgames import games
from qtgames.engine.game import SEATS, IllegalMove
from qtgames.engine.level import Budget
from qtgames.players.levels import new_level
from qtgames.records.record import Record
from qtgames.records.record_reader import load_record
from tests.support.generated import random_content, random_options
from tests.support.playing import new_game, position, view

SEEDS = ["standard", *range(6), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(6, 60))]


def through_json(value):
    return json.loads(json.dumps(value, allow_nan=False))


def check_views(history):
    game, setup = history.game, history.setup
    for seat in SEATS:
        given = view(history, seat)
        sent = game.view_to_json(given)
        assert through_json(sent) == sent
        rebuilt = game.view_from_json(through_json(sent), replace(setup, stack=()))
        assert rebuilt == given
        assert game.view_to_json(rebuilt) == sent
        check_nothing_is_hidden_in(given, sent, seat, history)


def check_nothing_is_hidden_in(given, sent, seat, history):
    if stack := history.setup.stack:
        assert sent["drawn"] == list(stack[: len(history.moves) + 1])
        assert "stack" not in sent
        assert not given.stack
    enemies = [piece for piece in sent.get("pieces", ()) if piece["seat"] != seat]
    assert all(piece.keys() == {"seat", "kind", "x", "y", "heading", "speed", "energy"} for piece in enemies)
    assert enemies == sorted(enemies, key=lambda piece: (piece["x"], piece["y"]))
    for event in history.snapshot(-1, seat).events:
        if (piece := getattr(event, "piece", None)) and piece.seat != seat:
            assert (piece.number, piece.desired) == (None, None)


def check_legal_moves(history, rng):
    game, state = history.game, history.last.state
    moves = game.legal(view(history, history.actors[0]))
    assert (moves is None) == game.about.simultaneous
    assert history.actors == (SEATS if moves is None else (len(history.moves) % 2,))
    if moves is not None:
        assert 0 < len(moves) == len(set(moves))
        for move in rng.sample(moves, min(len(moves), 10)):
            assert game.read_move(state, history.actors[0], move) == move


def check_the_end(history):
    game, state = history.game, history.last.state
    assert game.actors(state) == ()
    assert not game.legal(view(history))
    assert history.result.explanation(game.about).endswith(".")
    with pytest.raises(IllegalMove, match="the game is over"):
        game.step(state, history.moves[-1])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", games.NAMES)
def test_a_random_game_keeps_every_promise(name, seed, tmp_path):
    rng = Random(seed)
    document = None if seed == "standard" else random_content(name, rng)
    history = new_game(name, document, seed=seed, **random_options(name, rng))
    game, setup = history.game, replace(history.setup, stack=())
    novices = [new_level("novice", game, setup, seat) for seat in SEATS]

    frames = [(history.last, position(history))]
    while not history.result:
        check_views(history)
        check_legal_moves(history, rng)
        if len(history.moves) % 7 == 0:
            for seat in history.actors:
                move = novices[seat].choose(view(history, seat), rng, Budget(1, nodes=100))
                assert game.read_move(history.last.state, seat, move) == move
                assert 0 <= novices[seat].outlook(view(history, seat)) <= 1
        history.append([game.random_move(view(history, seat), rng) for seat in history.actors])
        frames.append((history.last, position(history)))
    check_the_end(history)

    Record(history).save(tmp_path / "game.qtgame")
    loaded = load_record(str(tmp_path / "game.qtgame"))
    assert (loaded.warnings, loaded.history.moves, loaded.history.result) == ([], history.moves, history.result)
    for frame, as_it_was in frames:
        with pytest.raises(AttributeError):
            frame.state.result = None
        replayed = loaded.history.frame(frame.number)
        assert game.view_to_json(game.view(frame.state, None)) == as_it_was
        assert game.view_to_json(game.view(replayed.state, None)) == as_it_was
        assert replayed.events == frame.events
