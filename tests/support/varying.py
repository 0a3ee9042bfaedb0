"""Whole valid files made from a seed, the same as a person might type and save them, and damaged ones."""

import copy
import json

from qtgames.engine.result import Result
from qtgames.records.program_notes import Notebook
from qtgames.records.record import Record
from tests.support.generated import random_content, random_options
from tests.support.playing import new_game, play_at_random

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OWN_VALUES = (None, True, 0, -1.5e-9, 10**30, "", " 3 ", "Zoë 😀", '"\\[{\n\0', "\ud800", [], {})
_FREE_TEXT = ("name", "author", "players", "frame_comments", "log", "marks", "cause", "folder", "colours", "own")
_HARMS = (
    *(None, True, False, 0, 1, -1, 0.5, 1e-30, 10**9, 10**30, 10**250, -1e308, 1e308),
    *("", " ", "x", "NaN", "inf", "1e999", "-1", "٣", "\0", "\ud800", "9" * 5000),
    *([], {}, [[]], [None], [[[]]], ["x", "y"], [1, 2], {"x": 1}, {"\ud800": []}),
)


def own_value(rng, levels=3):
    """For a field that the app does not know."""
    shape = rng.choice([list, dict, None]) if levels else None
    items = [own_value(rng, levels - 1) for _ in range(rng.randint(1, 4) if shape else 0)]
    if shape is dict:
        return {f"{rng.choice(['é', 'a b', ''])}{at}": item for at, item in enumerate(items)}
    return items or rng.choice(_OWN_VALUES)


def valid_content(game, rng):
    content = random_content(game, rng)
    for feature in content.get("features", []) if content else []:
        feature["own"], feature["properties"]["own"], feature["geometry"]["own"] = (own_value(rng) for _ in range(3))
    return content and content | {"own": own_value(rng)}


def valid_record(game, rng):
    history = new_game(game, valid_content(game, rng), seed=rng.random(), **random_options(game, rng))
    play_at_random(history, rng, most=rng.randint(1, 3 if game == "hq" else 20))
    if not history.result and rng.random() < 0.6:
        history.declare(rng.choice([Result(0, "resigned"), Result(None, "agreed"), Result(1, "forfeit", "It hung.")]))
    notebook = Notebook()
    notebook.add(0, 1, rng.random(), 2, log="Thinking")
    record = Record(history, ("Ann", " Zoë"), {"own": own_value(rng)}, [], {0: "The start"}, notebook=notebook)
    record.seeds = [rng.getrandbits(62), 7]
    return as_json(record.to_json())


def as_json(document):
    return json.loads(json.dumps(document))


def as_typed(value, rng):
    """Each name and move in any case and with stray spaces, and numbers in quotes. It means the same."""
    if isinstance(value, dict):
        typed = {key: item if key in _FREE_TEXT else as_typed(item, rng) for key, item in value.items()}
        if "options" in typed:
            typed["options"] = {as_typed(name, rng): item for name, item in typed["options"].items()}
        return typed
    if isinstance(value, list):
        return [as_typed(item, rng) for item in value]
    if value is None or isinstance(value, bool):
        return value
    text = rng.choice([str.upper, str.title, str.lower])(str(value))
    return rng.choice(["", " ", "\t"]) + text + rng.choice(["", "  ", "\xa0"])


def as_saved(document, rng):
    text = json.dumps(document, indent=rng.choice([None, 1, "\t"]), ensure_ascii=rng.random() < 0.5) + "\n"
    return text.replace("\n", rng.choice(["\n", "\r\n", "\r"])).encode(rng.choice(ENCODINGS), "backslashreplace")


def with_harmed_values(document, rng):
    """A value or two of the wrong type, missing, doubled, huge or negative. Each depth is about as likely."""
    document = copy.deepcopy(document)
    for _ in range(rng.randint(1, 2)):
        parent, key = None, None
        inner = document
        while inner and isinstance(inner, dict | list) and (parent is None or rng.random() < 0.85):
            keys = list(inner) if isinstance(inner, dict) else range(len(inner))
            deep = [key for key in keys if key != "own" and isinstance(inner[key], dict | list)]
            parent, key = inner, rng.choice(deep if deep and rng.random() < 0.5 else keys)
            inner = parent[key]
        if (harm := rng.random()) < 0.2:
            del parent[key]
        elif harm < 0.3 and isinstance(inner, list | int | float):
            parent[key] = inner * 2 if isinstance(inner, list) else -inner
        else:
            parent[key] = copy.deepcopy(rng.choice(_HARMS))
    return document


def with_harmed_bytes(data, rng):
    at, length = rng.randrange(len(data)), rng.choice([1, 1, 2, 40])
    before, inside, after = data[:at], data[at : at + length], data[at + length :]
    digit = next((at for at in range(at, len(data)) if data[at : at + 1].isdigit()), 0)
    number = data[:digit] + rng.choice([b"-", b"9" * 12, b"1e30", b"NaN", b"0", b"7"]) + data[digit + 1 :]
    other = rng.choice([b"", inside * 2, rng.randbytes(length), b"\0" * length, bytes([rng.choice(b'"[]{},:<>&\\')])])
    return rng.choice([before, number, number, before + other + after, before + other + after])


def damaged(document, rng):
    if rng.random() < 0.3:
        return with_harmed_bytes(as_saved(document, rng), rng)
    return json.dumps(with_harmed_values(document, rng)).encode()
