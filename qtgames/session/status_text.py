"""These functions word what the side panel says of a game in progress. Each is given only what its viewer knows."""

from typing import Any

from qtgames.engine.snapshot import Snapshot
from qtgames.players import analysis_text
from qtgames.players.levels import SEARCHING
from qtgames.players.seating import Seating
from qtgames.session.seat_state import GameInfo


def headline(info: GameInfo, snapshot: Snapshot[Any], to_move: tuple[int, ...], is_lone_person: bool) -> str:
    about = info.about
    if snapshot.result:
        return snapshot.result.headline(about)
    if about.simultaneous:
        whose = "" if snapshot.actor is None else f": {about.seats[snapshot.actor]}’s order"
        return f"Turn {snapshot.frame + 1:,}{whose}"
    return "Your move" if is_lone_person and snapshot.actor is not None else f"{about.seats[to_move[0]]} to move"


def activity(info: GameInfo, seating: Seating, viewer: int | None, is_starting: bool, is_running: bool) -> str:
    if is_starting and (seating.people or is_running):
        searches = any(player in SEARCHING for player in seating.players)
        who = "program" if seating.bots else "computer"
        return f"The {who} is getting ready…{analysis_text.first_wait(info) if searches else ''}"
    if is_running:
        return "Passing, turn after turn." if seating.people else "The programs are playing."
    if viewer is None or not seating.people:
        return "Make Move plays one turn, and Continue plays on."
    return f"{seating.names[1 - viewer]} is thinking…"


def turn_news(info: GameInfo, snapshot: Snapshot[Any]) -> list[str]:
    """Returns the two chief events of a turn in which pieces move by themselves, since those are easy to miss."""
    events = snapshot.events if info.about.continuous else ()
    highlights = (info.game.highlight(event, info.setup) for event in events if not event.alert)
    sentences = [f"{highlight.text}." for highlight in highlights if highlight] + [event.alert for event in events]
    return list(dict.fromkeys(filter(None, sentences)))[:2]
