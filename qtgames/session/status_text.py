"""What the side panel says of a game that is being played."""

from qtgames.players import analysis_text
from qtgames.players.levels import SEARCHING
from qtgames.ui.play.live_game import Controller


def seats_to_light(controller: Controller) -> list[int]:
    history = controller.history
    if history.result:
        return [] if history.result.winner is None else [history.result.winner]
    if history.game.about.simultaneous:
        return [] if controller.is_onlooking or controller.viewer is None else [controller.viewer]
    return list(history.actors)


def headline(controller: Controller) -> str:
    history, about = controller.history, controller.history.game.about
    if history.result:
        return history.result.headline(about)
    if about.simultaneous:
        whose = "" if controller.actor is None else f": {about.seats[controller.actor]}’s order"
        return f"Turn {history.last.number + 1:,}{whose}"
    is_yours = len(controller.people) == 1 and controller.actor is not None
    return "Your move" if is_yours else f"{about.seats[history.actors[0]]} to move"


def activity(controller: Controller) -> str:
    """What is going on while no person is to move."""
    if controller.cannot_start:
        return ""
    if controller.is_starting and (controller.people or controller.is_running):
        searches = any(player in SEARCHING for player in controller.seating.players)
        who = "program" if controller.seating.bots else "computer"
        return f"The {who} is getting ready…{analysis_text.first_wait(controller.history) if searches else ''}"
    if controller.is_running:
        return "Passing, turn after turn." if controller.people else "The programs are playing."
    if not controller.people:
        return "Make Move plays one turn, and Continue plays on."
    return f"{controller.seating.names[1 - controller.people[0]]} is thinking…"


def news(controller: Controller) -> str:
    """The controller's notice, and the chief events of a simultaneous turn, in which it is easy to miss something."""
    if controller.cannot_start:
        return f"{controller.cannot_start} It can be mended in the arena."
    game, setup = controller.history.game, controller.history.setup
    events = controller.snapshot.events if game.about.simultaneous and controller.people else ()
    highlights = (game.highlight(event, setup) for event in events if not event.alert)
    sentences = [f"{highlight.text}." for highlight in highlights if highlight] + [event.alert for event in events]
    return " ".join([controller.notice, *list(dict.fromkeys(filter(None, sentences)))[:2]]).strip()
