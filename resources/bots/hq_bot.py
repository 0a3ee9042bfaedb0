"""This bot plays HQ. Try it with: qtgames match hq THIS_FILE random --games 10"""

from qtgames import bot


def choose(turn):
    """Returns this turn's one order. The bot hunts the enemy HQ with its whole army."""
    game_map, pieces = turn.map, turn.view["pieces"]
    own = [piece for piece in pieces if piece["seat"] == turn.seat]

    # We know where their HQ started, and learn better whenever we see it. If it has left, we look elsewhere.
    for piece in pieces if turn.memory else game_map.start:
        if piece["seat"] != turn.seat and piece["kind"] == "hq":
            turn.memory["target"] = target = (piece["x"], piece["y"])
            break
    else:
        target = turn.memory["target"]
        if any(game_map.sees(piece, target) for piece in own) or not game_map.path(own[0], target):
            turn.memory["target"] = target = tuple(turn.rng.uniform(0, side) for side in game_map.size)
    turn.mark_label(target, "target")  # The viewer draws this.

    # The pieces take turns to be steered. They keep to much the same speed, so as to arrive together.
    army = [piece for piece in own if piece["kind"] != "hq"] or own
    piece = army[turn.frame % len(army)]
    speeds = game_map.kinds[piece["kind"]]["speeds"]
    if game_map.reaches(piece, target):
        print(f"{piece['kind']} {piece['number']} is in range")  # This goes to the log.
        return game_map.order(piece, target, speed=min(speeds))
    path = game_map.path(piece, target) or [target]
    for start, end in zip([piece, *path], path, strict=False):
        turn.mark_line(start, end)
    return game_map.order(piece, path[0], speed=min(speeds, key=lambda speed: abs(speed - 8)))


if __name__ == "__main__":
    bot.play(choose)
