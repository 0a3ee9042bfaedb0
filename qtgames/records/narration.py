"""A frame put in words, for the replay viewer and for exports."""

from qtgames.engine.game import PASS, SEATS
from qtgames.records.history import History
from qtgames.records.record import Record, step_noun


def matchup(record: Record) -> str:
    seats = record.history.game.about.seats
    return " v ".join(f"{name} ({seat})" if name else seat for seat, name in zip(seats, record.names, strict=True))


def frame_title(record: Record, frame: int) -> str:
    noun = step_noun(record.history.game.about).capitalize()
    return f"{noun} {frame:,} of {record.length:,}" if frame else "The start"


def what_changed(history: History, frame: int, viewer: int | None) -> str:
    """The moves that led to a frame and what came of them, as far as `viewer` may know."""
    if not frame:
        return ""
    about, moves = history.game.about, history.moves[frame - 1]
    if about.simultaneous:
        known = [seat for seat in SEATS if viewer in (None, seat)]
        played = [
            about.seats[seat] + (" passes" if moves[seat] == PASS else f" orders {moves[seat]}") for seat in known
        ]
    else:
        played = [f"{about.seats[history.game.actors(history.frame(frame - 1).state)[0]]} plays {moves[0]}"]
    mattered = [moment.highlight.text for moment in history.moments(viewer) if moment.frame == frame]
    return " ".join(f"{sentence}." for sentence in (*played, *mattered))


def ending(history: History, frame: int) -> str:
    result, about = history.frame(frame).result, history.game.about
    return f"{result.headline(about)}. {result.explanation(about)}" if result else ""
