"""This bot plays Quadrants. Try it with: qtgames match quadrants THIS_FILE random --games 10"""

from qtgames import bot


def judge(position, seat):
    """Scores how good a position is for that seat. Improve this, and the bot plays better."""
    if position.result:
        return {seat: 1000, None: 0}.get(position.winner, -1000)
    mine, theirs = position.view["chips"][seat], position.view["chips"][1 - seat]
    corners = ("a6", "f6") if seat == 0 else ("a1", "f1")
    return 10 * (len(mine) - len(theirs)) + 15 * sum(square in corners for square in mine)


def choose(turn):
    """Returns the move after which the opponent's best reply hurts least."""

    def worth(move):
        after = turn.position.after(move)
        replies = [after.after(reply) for reply in after.legal] or [after]
        return min(judge(position, turn.seat) for position in replies) + turn.rng.random()

    best = max(turn.legal, key=worth)
    print("I play", best)  # This goes to the log.
    turn.mark_line(best[:2], best[3:])  # The viewer draws this.
    return best


if __name__ == "__main__":
    bot.play(choose)
