"""This bot plays Quads. Try it with: qtgames match quads THIS_FILE random --games 10"""

from qtgames import bot


def choose(turn):
    """Returns the move that leaves the opponent the fewest replies, since whoever cannot lay a tile loses."""
    replies = {}
    for move in turn.rng.sample(turn.legal, len(turn.legal)):
        replies[move] = len(turn.position.after(move).legal)
        if turn.seconds_left < turn.seconds / 2:  # Keep well within the time.
            break
    best = min(replies, key=replies.get)
    print(f"{best} leaves {replies[best]} replies")  # This goes to the log.
    turn.mark_label(best.split("@")[1], replies[best])  # The viewer draws this.
    return best


if __name__ == "__main__":
    bot.play(choose)
