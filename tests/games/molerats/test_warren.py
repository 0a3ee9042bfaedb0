"""The engine joins networks a tile at a time. Here they are found from scratch, by the words of the rules."""

from random import Random

import pytest

from tests.support.generated import random_molerats_set
from tests.support.playing import ending, legal, new_game, position

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
MEETS = {0: 5, 1: 4, 2: 7, 3: 6, 5: 0, 4: 1, 7: 2, 6: 3}


def beside(square):
    return [(square[0] + across, square[1] + down) for across, down in STEPS]


def laid(board, tile, move, seat):
    """Returns the board after a move. Each square holds the room of each door, its kind of face and who laid it."""
    face, turns, square = tile["ab".index(move[0])], int(move[1]), tuple(map(int, move[3:].split(",")))
    rooms = [range(8)] if isinstance(face, str) else [[(door + 2 * turns) % 8 for door in room] for room in face]
    room_of = {door: [door] for door in range(8)} | {door: room for room in rooms for door in room}
    return board | {square: (room_of, face, seat)}


def flood(board, square):
    """Returns all the doors that are joined to the queen on `square`."""
    reached, pending = set(), [(square, 0)]
    while pending:
        square, door = pending.pop()
        if square in board and (square, door) not in reached:
            reached.add((square, door))
            pending += [(square, other) for other in board[square][0][door]]
            pending.append((beside(square)[door // 2], MEETS[door]))
    return frozenset(reached)


def networks(board):
    return {flood(board, square) for square, (_, face, _) in board.items() if face == "queen"}


def owners(board, doors):
    return {board[square][2] for square, _ in doors if board[square][1] == "queen"}


def escapes(start, walls):
    """Once north of every wall, a path can go straight on, off the board."""
    reached, pending, top = {start}, [start], min(row for _, row in walls)
    for square in pending:
        if square[1] < top:
            return True
        pending += (fresh := [near for near in beside(square) if near not in walls and near not in reached])
        reached.update(fresh)
    return False


def describe(board, doors):
    tiles = {square for square, _ in doors}
    opens_onto = {beside(square)[door // 2] for square, door in doors} - board.keys()
    (owner,) = owners(board, doors)
    turnip = any(board[square][1] == "turnip" for square in tiles)
    leaks = sorted(list(square) for square in opens_onto if escapes(square, tiles))
    return {"owner": owner, "tiles": len(tiles), "turnip": turnip, "leaks": leaks}


def verdict(homes, mover, stack_is_empty):
    burrows = [(len(home["leaks"]), home["owner"]) for home in homes if home["turnip"] and home["tiles"] >= 9]
    fewest = min(burrows, default=(None,))[0]
    leaders = {owner for leaks, owner in burrows if leaks == fewest}
    if fewest == 0:
        return (mover if mover in leaders else 1 - mover), "closed"
    if stack_is_empty:
        return (leaders.pop(), "fewest_leaks") if len(leaders) == 1 else (None, "stack_empty")
    return None


def candidates(board):
    squares = {near for square in board for near in beside(square)} - board.keys() or {(59, 59)}
    return [f"{face}{turns}@{column},{row}" for column, row in sorted(squares) for face in "ab" for turns in range(4)]


@pytest.mark.parametrize("seed", [*range(16), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(16, 120))])
def test_networks_leaks_legal_moves_and_results_agree_with_a_plain_flood_fill(seed):
    rng = Random(seed)
    tile_set = random_molerats_set(rng)
    history, board = new_game("molerats", tile_set, seed=seed), {}
    for number, index in enumerate(history.setup.stack):
        tile, seat, allowed = tile_set["tiles"][index], number % 2, legal(history)
        possible = candidates(board)
        assert allowed == ["discard"] or set(allowed) <= set(possible)
        for move in possible if allowed == ["discard"] else rng.sample(possible, 8):
            trial = laid(board, tile, move, seat)
            assert (move in allowed) == all(len(owners(trial, doors)) == 1 for doors in networks(trial)), move

        move = rng.choice(allowed)
        history.append([move])
        board = board if move == "discard" else laid(board, tile, move, seat)
        homes = [describe(board, doors) for doors in networks(board)]
        assert sorted(position(history)["networks"], key=repr) == sorted(homes, key=repr)
        assert ending(history) == verdict(homes, seat, number + 1 == len(tile_set["tiles"]))
        if history.result:
            break
