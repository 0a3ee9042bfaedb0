"""A bot for HQ. Try it with: qtgames match hq THIS_FILE random --games 10"""

from qtgames import bot


def choose(turn):
    """Called for each turn, in which it may give one order. It hunts the enemy HQ with its whole army."""
    field, pieces = turn.map, turn.view["pieces"]
    own = [piece for piece in pieces if piece["seat"] == turn.seat]

    # We know where their HQ started, and learn better whenever we see it. If it has left, we look elsewhere.
    for piece in pieces if turn.memory else field.start:
        if piece["seat"] != turn.seat and piece["kind"] == "hq":
            turn.memory["target"] = target = (piece["x"], piece["y"])
            break
    else:
        target = turn.memory["target"]
        if any(field.sees(piece, target) for piece in own) or not field.path(own[0], target):
            turn.memory["target"] = target = tuple(turn.rng.uniform(0, side) for side in field.size)
    turn.mark_label(target, "target")  # The viewer draws this.

    # The pieces take turns to be steered. They keep to much the same speed, so as to arrive together.
    army = [piece for piece in own if piece["kind"] != "hq"] or own
    piece = army[turn.frame % len(army)]
    speeds = field.kinds[piece["kind"]]["speeds"]
    if field.reaches(piece, target):
        print(f"{piece['kind']} {piece['number']} is in range")  # This goes to the log.
        return field.order(piece, target, speed=min(speeds))
    path = field.path(piece, target) or [target]
    for start, end in zip([piece, *path], path, strict=False):
        turn.mark_line(start, end)
    return field.order(piece, path[0], speed=min(speeds, key=lambda speed: abs(speed - 8)))


if __name__ == "__main__":
    bot.play(choose)
