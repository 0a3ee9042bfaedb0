"""A playtest of Quads records which tiles are laid, and gives advice on the tile set."""

from collections import Counter
from collections.abc import Iterator, Sequence

from qtgames.engine.game import SEATS, Json
from qtgames.files.problems import count
from qtgames.games.quads import ABOUT
from qtgames.games.quads.content.tiles import TileSet, pattern
from qtgames.records.history import History
from qtgames_designer.lab.advice import listed
from qtgames_designer.lab.summary import RunSummary

BALANCE_ADVICE = (
    "Try giving {other} more tiles with stripes, which fit in more places, or changing the board’s size by one."
)
_SELDOM = 0.1

Hands = Sequence[Sequence[str]]


def observe(history: History) -> Hands:
    """Returns the tiles that are left in each hand at the end of the game."""
    hands: Hands = history.last.state.hands
    return hands


def details(tile_set: TileSet, leftovers: Sequence[Hands]) -> Json:
    """Counts the games in which each tile was laid. Of tiles that are alike when turned, the earliest counts first."""
    tiles = []
    for seat in SEATS:
        left = [Counter(map(pattern, hands[seat])) for hands in leftovers]
        for index, tile in enumerate(hand := tile_set.hands[seat]):
            later_twins = sum(pattern(other) == pattern(tile) for other in hand[index + 1 :])
            laid = sum(game[pattern(tile)] <= later_twins for game in left)
            tiles.append({"seat": seat, "index": index, "tile": tile, "laid": laid, "games": len(leftovers)})
    return {"tiles": tiles, "never_laid": [tile for tile in tiles if not tile["laid"]]}


def advice(tile_set: TileSet, run_details: Json, summary: RunSummary) -> Iterator[str]:
    length, most = summary.length.value, min(tile_set.size**2, 2 + 2 * min(map(len, tile_set.hands)))
    if length < most / 2:
        yield (
            f"Games end early, with {length:.0f} of a possible {most} tiles laid. Tiles fit more often when the two "
            "hands share more edges, so try more stripes and fewer solid edges."
        )
    elif length > most - 0.5:
        yield (
            "Nearly every game runs until the board is full or a hand is empty, so the count decides it and not the "
            "play. Make the tiles harder to match, with more solid edges."
        )
    else:
        yield f"The length is good: {length:.0f} of a possible {most} tiles are laid before someone is stuck."
    if never := run_details["never_laid"]:
        fits = "They may fit too little, or be spare." if len(never) > 1 else "It may fit too little, or be spare."
        yield f"Never laid in {count(len(summary.endings), 'game')}: {_named(never)}. {fits}"
    elif seldom := [tile for tile in run_details["tiles"] if tile["laid"] < _SELDOM * tile["games"]]:
        yield f"Every tile was laid, but these in under a tenth of the games: {_named(seldom)}."
    else:
        yield "Every tile was laid, each in at least a tenth of the games."


def _named(tiles: Sequence[Json]) -> str:
    return listed([f"{ABOUT.seats[tile['seat']]}’s {tile['tile']}" for tile in tiles])
