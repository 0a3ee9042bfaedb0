"""This bot plays Mole Rats. Try it with: qtgames match molerats THIS_FILE random --games 10"""

from qtgames import bot


def burrow_score(position, seat):
    """Scores how near that seat is to a closed burrow. Improve this, and the bot plays better."""
    worths = [
        20 + 15 * network["turnip"] + 3 * min(network["tiles"], 9) - 2 * len(network["leaks"])
        for network in position.view["networks"]
        if network["owner"] == seat and network["leaks"]  # A network that closed too small can never win.
    ]
    return max(worths, default=0)


def judge(position, seat):
    if position.result:
        return {seat: 1000, None: 0}.get(position.winner, -1000)
    return burrow_score(position, seat) - burrow_score(position, 1 - seat) / 2


def choose(turn):
    """Returns our move, after trying the ways to lay the tile in hand."""
    worth = {}
    for move in turn.rng.sample(turn.legal, len(turn.legal)):
        worth[move] = judge(turn.position.after(move), turn.seat)
        if turn.seconds_left < turn.seconds / 2:  # Keep well within the time.
            break
    best = max(worth, key=worth.get)
    print(f"{best} is worth {worth[best]}")  # This goes to the log.
    if best != "discard":
        turn.mark_point(best.split("@")[1])  # The viewer draws this.
    return best


if __name__ == "__main__":
    bot.play(choose)
