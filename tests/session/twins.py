"""Twins are two games that differ only in what is hidden from one seat."""

from dataclasses import replace

from qtgames.records.content import compile_content, load_content
from qtgames.records.history import History
from tests.support.documents import map_of, piece
from tests.support.playing import new_game, play_at_random


def hq_twins(seat, rng):
    """In the second game the enemy gives other orders, and has a scout that sees `seat` from beyond its sight."""
    own, enemy = ("beta", "alpha") if seat else ("alpha", "beta")
    common = [(own, "hq", 50, 50), (own, "raider", 300, 400), (enemy, "hq", 1150, 750), (enemy, "battery", 400, 400)]
    tables = {"kinds": {"battery": {"drain": 0}, "raider": {"drain": 1, "capture": 110}}}
    content = compile_content("hq", map_of([piece(*it) for it in (*common, (enemy, "scout", 300, 640))], **tables))
    twins = [new_game("hq", dict(content.document)), new_game("hq", dict(content.document))]
    for turn in range(8):
        ours = f"1 {rng.randrange(360)} 2"
        for history, theirs in zip(twins, ("pass", {0: "3 180 10", 4: "3 180 0"}.get(turn)), strict=True):
            theirs = theirs or f"1 {rng.randrange(360)} 4"
            history.append([theirs, ours] if seat else [ours, theirs])
    return twins


def molerats_twins(seat, rng):
    """The undrawn tiles are in another order."""
    history = play_at_random(new_game("molerats", seed=rng.random()), rng, rng.randrange(12))
    return history, history.branch(-1, rng)


def quads_twins(seat, rng):
    """The other hand has different tiles left in it."""
    history = play_at_random(new_game("quads", hidden_hands=True), rng, rng.randrange(8))
    document, other = dict(load_content("quads").document), 1 - seat
    hands = [list(hand) for hand in document["hands"]]
    hands[other][hands[other].index(history.last.state.hands[other][0])] = "PXPX"
    twin = History(history.game, replace(history.setup, content=compile_content("quads", document | {"hands": hands})))
    for moves in history.moves:
        twin.append(moves)
    return history, twin
