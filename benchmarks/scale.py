"""What a turn of HQ costs on a map ten times the size, and on maps at the limits."""

import math
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from benchmarks.figures import peak_megabytes, report
from qtgames import games
from qtgames.engine.game import Json
from qtgames.engine.level import Budget
from qtgames.players.levels import MASTER, NOVICE, new_level, ready_search
from qtgames.records.content import compile_content, load_content, save_content
from qtgames.records.history import History

_RULES = games.rules("hq")
_TERRAINS = ("forest", "hill", "marsh", "road", "forest", "hill", "water", "rock")


def scattered(areas: int, corners: int, size: tuple[float, float], army: int = 8) -> Json:
    """The armies face each other across the middle, as far apart on every map, each in a clearing."""
    rng, (width, height) = Random(1), size
    radius = 0.45 * math.sqrt(width * height / areas)

    def feature(shape: str, coordinates: object, **properties: object) -> Json:
        return {"type": "Feature", "properties": properties, "geometry": {"type": shape, "coordinates": coordinates}}

    def blob(x: float, y: float, radius: float, terrain: str) -> Json:
        turns = [(math.tau * corner / corners, radius * rng.uniform(0.85, 1.1)) for corner in range(corners)]
        ring = [
            [round(x + reach * math.cos(angle), 1), round(y + reach * math.sin(angle), 1)] for angle, reach in turns
        ]
        return feature("Polygon", [[*ring, ring[0]]], terrain=terrain)

    features = [
        blob(rng.uniform(0, width), rng.uniform(0, height), radius, rng.choice(_TERRAINS)) for _ in range(areas - 2)
    ]
    for side, x in (("alpha", width / 2 - 300), ("beta", width / 2 + 300)):
        features.append(blob(x, height / 2, 130, "plain"))
        for number in range(army):
            kind = ("scout", "raider", "battery")[number % 3] if number else "hq"
            place = [x + rng.uniform(-70, 70), height / 2 + rng.uniform(-70, 70)]
            features.append(feature("Point", place, side=side, kind=kind))
    heading = {"type": "FeatureCollection", "format": "qtgames.map", "version": 1, "name": "Scattered"}
    return heading | {"size": list(size), "features": features}


def turn_seconds(document: Json) -> float:
    """The rules' own work, over the first 60 turns of five random games."""
    field, times = compile_content("hq", document), []
    for seed in range(5):
        history = History(_RULES, _RULES.deal({"turn_limit": 60}, field, rng := Random(seed)))
        while not history.result:
            orders = [_RULES.random_move(history.view(-1, seat), rng) for seat in history.actors]
            began = time.perf_counter()
            history.append(orders)
            times.append(time.perf_counter() - began)
    return statistics.mean(times)


def tenfold(areas: int) -> None:
    maps = scattered(areas, 16, (1200, 800)), scattered(10 * areas, 16, (1200 * 10**0.5, 800 * 10**0.5))
    small, large = map(statistics.median, zip(*([turn_seconds(each) for each in maps] for _ in range(3)), strict=True))
    report(f"a turn with {areas:,} areas", 1000 * small, "ms")
    report(f"with {10 * areas:,} on ten times the ground", large / small, "×", most=3)


def at_the_limits() -> None:
    with tempfile.TemporaryDirectory() as folder:
        save_content("hq", scattered(20_000, 24, (12_000, 8000), army=64), path := Path(folder, "vast.geojson"))
        began = time.perf_counter()
        field = load_content("hq", str(path))
    report("loading 20,000 areas and 500,000 vertices, with 128 pieces", time.perf_counter() - began, "s")
    history, rng = History(_RULES, _RULES.deal({"turn_limit": 60}, field, Random())), Random(0)
    ready_search("hq")
    levels = []
    for seat, name in enumerate((NOVICE, MASTER)):
        began = time.perf_counter()
        levels.append(new_level(name, _RULES, history.setup, seat))
        report(f"{name} gets ready in", time.perf_counter() - began, "s")
    thoughts, turns = [], []
    while not history.result:
        orders = []
        for seat, level in enumerate(levels):
            began = time.perf_counter()
            orders.append(level.choose(history.view(-1, seat), rng, Budget(1)))
            thoughts.append(time.perf_counter() - began)
        began = time.perf_counter()
        history.append(orders)
        turns.append(time.perf_counter() - began)
    report("their longest order, at 1 s a move", max(thoughts), "s", most=1.1)
    report("the slowest of 60 turns", 1000 * max(turns), "ms")
    report("the peak of memory", peak_megabytes(), "MB", most=1024)


if __name__ == "__main__":
    tenfold(30)
    tenfold(300)
    at_the_limits()
