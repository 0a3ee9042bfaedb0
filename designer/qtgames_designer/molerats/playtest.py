"""A playtest of Mole Rats records which faces are laid, and gives advice on the tile set."""

from collections import Counter
from collections.abc import Iterator, Sequence

from qtgames.engine.game import Json
from qtgames.files.problems import count
from qtgames.games.molerats.content.tiles import TileSet
from qtgames.games.molerats.rules import SIDES
from qtgames.records.history import History
from qtgames_designer.lab.advice import listed
from qtgames_designer.lab.summary import RunSummary

BALANCE_ADVICE = "Both draw from one stack, so the edge is in the order of play. Try one tile more, or more queens."
_MOSTLY, _SHORT = 0.6, 16
_ENOUGH_CHANCES = 10
"""A face is reported as never chosen only if the tile's other face was laid at least this often."""

Plays = list[tuple[int, int | None]]
"""Each play is a tile that was drawn and the side that was laid, or None if the tile was discarded."""


def observe(history: History) -> Plays:
    return [(played.tile, played.move.side if played.move else None) for played in history.last.state.played]


def details(tile_set: TileSet, games: Sequence[Plays]) -> Json:
    times = Counter(play for plays in games for play in plays)
    tiles: list[Json] = [
        {"index": index, "laid": [times[index, 0], times[index, 1]], "discarded": times[index, None]}
        for index in range(len(tile_set.tiles))
    ]
    return {"tiles": tiles, "never_laid": [tile for tile in tiles if not any(tile["laid"])]}


def advice(tile_set: TileSet, run_details: Json, summary: RunSummary) -> Iterator[str]:
    closed, undecided = summary.ended_by("closed").value, summary.ended_by("stack_empty").value
    if closed >= _MOSTLY:
        yield f"Games come to a point: {closed:.0%} end with a closed burrow."
    else:
        yield (
            f"Only {closed:.0%} of games end with a closed burrow. Burrows close more often with more dead ends and "
            "U-turns, so part some rooms or move the generator towards Closed."
        )
    if undecided > 1 - _MOSTLY:
        yield f"{undecided:.0%} of games run out of tiles undecided. More turnips and more tiles make burrows likelier."
    if summary.length.value < _SHORT:
        yield f"Games are short, at {summary.length.value:.0f} moves. More through tunnels would draw them out."
    if never := run_details["never_laid"]:
        if discarded := [f"tile {tile['index'] + 1}" for tile in never if tile["discarded"]]:
            yield f"Never laid, and discarded whenever drawn: {listed(discarded)}."
        if undrawn := len(never) - len(discarded):
            yield f"Never drawn, and so never laid: {count(undrawn, 'tile')}. More games would try them."
    elif never_chosen := list(_never_chosen(tile_set, run_details["tiles"])):
        yield f"Every tile was laid, but these faces never: {listed(never_chosen)}. The other face was always chosen."
    else:
        yield "Every tile was laid."


def _never_chosen(tile_set: TileSet, tiles: Sequence[Json]) -> Iterator[str]:
    """Names the faces that always lost to the tile's other face. The back of a queen or a turnip is expected to."""
    for tile, faces in zip(tiles, tile_set.tiles, strict=True):
        is_choice = faces[0] != faces[1] and all(face.kind == "tunnel" for face in faces)
        if is_choice and min(tile["laid"]) == 0 and max(tile["laid"]) >= _ENOUGH_CHANCES:
            yield f"{tile['index'] + 1}{SIDES[tile['laid'].index(0)]}"
