"""These functions word what the side panel says of a game in progress. Each is given only what its viewer knows."""

from collections.abc import Callable, Iterable
from typing import Any

from qtgames.engine.about import About, possessive
from qtgames.engine.game import ONLOOKER, PASS, Event
from qtgames.engine.snapshot import Snapshot
from qtgames.engine.standing_orders import StandingOrders
from qtgames.players import analysis_text
from qtgames.players.levels import SEARCHING
from qtgames.players.seating import Seating
from qtgames.session.seat_state import GameInfo, SeatState


def headline(info: GameInfo, snapshot: Snapshot[Any], to_move: tuple[int, ...], has_own_screen: bool) -> str:
    about = info.about
    if snapshot.result:
        return snapshot.result.headline(about)
    if about.simultaneous:
        whose = "" if snapshot.actor is None else f": {possessive(about.seats[snapshot.actor])} order"
        return f"Turn {snapshot.frame + 1:,}{whose}"
    return "Your move" if has_own_screen and snapshot.actor is not None else f"{about.seats[to_move[0]]} to move"


def activity(info: GameInfo, seating: Seating, viewer: int | None, is_starting: bool, running: str) -> str:
    """`running` tells of the turns that are running by, and is empty if none are."""
    if is_starting and (seating.people or running):
        searches = any(player in SEARCHING for player in seating.players)
        who = "program" if seating.bots else "computer"
        return f"The {who} is getting ready…{analysis_text.first_wait(info) if searches else ''}"
    if running and viewer != ONLOOKER:
        return running if seating.people else "The programs are playing."
    if viewer == ONLOOKER:
        hidden = " The pieces are hidden until the game is over." if info.about.secret_moves else ""
        return f"You are watching.{hidden}"
    if viewer is None or not seating.people:
        return "Make Move plays one turn, and Continue plays on."
    return thinking(seating.names[1 - viewer])


def thinking(name: str) -> str:
    return f"{name} is thinking…"


def running(orders: StandingOrders | None) -> str:
    return "Following routes, turn after turn." if orders and orders.instructions() else "Passing, turn after turn."


def wait_for_order(other: str, own_order: str | None, running: str) -> str:
    """Words the wait for an opponent at another screen. Whether they are passing too is their secret."""
    if running:
        return f"{running} Each turn waits for {possessive(other)} order."
    return f"{'You have passed' if own_order == PASS else 'Your order is in'}. {thinking(other)}"


def alerts(events: Iterable[Event], orders: StandingOrders | None) -> list[str]:
    """Returns what someone who is passing should stop for, but not what their standing orders will see to."""
    return [event.alert for event in events if event.alert and not (orders and orders.deals_with(event))]


def turn_news(info: GameInfo, snapshot: Snapshot[Any]) -> list[str]:
    """Returns the two chief events of the last step, of those that are easy to miss."""
    orders = snapshot.standing_orders
    highlights = (info.game.highlight(event, info.setup) for event in snapshot.events)
    unshown = [f"{it.text}." for it in highlights if it and it.is_news]
    return list(dict.fromkeys(filter(None, [*unshown, *alerts(snapshot.events, orders), orders and orders.news])))[:2]


def message(state: SeatState, about: About, prompt: Callable[[], str]) -> str:
    """Returns the sentences under the headline. `prompt` is the board's, and is asked only if the seat is to move.

    Where turns run by, the news is seldom about what the prompt is, and so is shown over the board instead.
    """
    if result := state.snapshot.result:
        return result.explanation(about)
    is_to_move = state.snapshot.actor is not None
    news = "" if about.continuous else state.news
    parts = [news, state.hint.words if state.hint else "", prompt() if is_to_move else state.activity]
    return "\n".join(filter(None, parts))
