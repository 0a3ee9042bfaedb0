"""What a playtest of Mole Rats looks for."""

from collections import Counter
from collections.abc import Iterator, Sequence

from qtgames.engine.game import Json
from qtgames.files.problems import count
from qtgames.games.molerats.content.tiles import TileSet
from qtgames.games.molerats.rules import SIDES
from qtgames.records.history import History
from qtgames_designer.lab.advice import listed
from qtgames_designer.lab.summary import RunSummary

TO_EVEN_UP = "Both draw from one stack, so the edge is in the order of play. Try one tile more, or more queens."
_MOSTLY, _SHORT = 0.6, 16
_FAIR_CHANCES = 10
"""A face that was passed over so often was not just unlucky."""

Plays = list[tuple[int, int | None]]
"""Each tile that was drawn, and the side that was laid, or None if it was discarded."""


def observe(history: History) -> Plays:
    return [(played.tile, played.move.side if played.move else None) for played in history.last.state.played]


def details(tile_set: TileSet, games: Sequence[Plays]) -> Json:
    times = Counter(play for plays in games for play in plays)
    tiles: list[Json] = [
        {"index": index, "laid": [times[index, 0], times[index, 1]], "discarded": times[index, None]}
        for index in range(len(tile_set.tiles))
    ]
    return {"tiles": tiles, "never_laid": [tile for tile in tiles if not any(tile["laid"])]}


def advice(tile_set: TileSet, found: Json, summary: RunSummary) -> Iterator[str]:
    closed, barren = summary.ended_by("closed").value, summary.ended_by("stack_empty").value
    if closed >= _MOSTLY:
        yield f"Games come to a point: {closed:.0%} end with a closed burrow."
    else:
        yield (
            f"Only {closed:.0%} of games end with a closed burrow. Burrows close more often with more dead ends and "
            "U-turns, so part some rooms or move the generator towards Closed."
        )
    if barren > 1 - _MOSTLY:
        yield f"{barren:.0%} of games run out of tiles undecided. More turnips and more tiles make burrows likelier."
    if summary.length.value < _SHORT:
        yield f"Games are short, at {summary.length.value:.0f} moves. More through tunnels would draw them out."
    if never := found["never_laid"]:
        if misfits := [f"tile {tile['index'] + 1}" for tile in never if tile["discarded"]]:
            yield f"Never laid, and discarded whenever drawn: {listed(misfits)}."
        if undrawn := len(never) - len(misfits):
            yield f"Never drawn, and so never laid: {count(undrawn, 'tile')}. More games would try them."
    elif shunned := list(_shunned(tile_set, found["tiles"])):
        yield f"Every tile was laid, but these faces never: {listed(shunned)}. The other face was always chosen."
    else:
        yield "Every tile was laid."


def _shunned(tile_set: TileSet, tiles: Sequence[Json]) -> Iterator[str]:
    """Nobody is surprised that the back of a queen or a turnip is."""
    for tile, faces in zip(tiles, tile_set.tiles, strict=True):
        is_choice = faces[0] != faces[1] and all(face.kind == "tunnel" for face in faces)
        if is_choice and min(tile["laid"]) == 0 and max(tile["laid"]) >= _FAIR_CHANCES:
            yield f"{tile['index'] + 1}{SIDES[tile['laid'].index(0)]}"
