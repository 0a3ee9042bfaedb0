import json

import pytest

from qtgames.records.library import GameSummary, Library, summarise
from tests.support.screen import random_record


def stocked(**fields):
    library = Library()
    path = library.new_path("quads", ".qtgame")
    path.write_text(json.dumps(random_record("quads").to_json() | fields))
    library.learn({stale: summarise(stale) for stale in library.scan()[1]})
    return path


def test_a_summary_is_cached_until_its_file_changes():
    path, game = stocked(played_at="2026-01-02T03:04:05+00:00"), random_record("quads")
    summary = GameSummary("quads", ("Ada", "Bo"), game.length, game.history.result.winner, "no_moves", 1767323045.0)
    assert Library().scan() == ([(path, summary)], [])
    path.write_text(path.read_text() + "\n")
    assert Library().scan() == ([], [path])


def test_the_newest_game_comes_first():
    paths = [stocked(played_at=f"{year}-01-01T00:00:00+00:00") for year in (2025, 2027, 2026)]
    assert [entry.path for entry in Library().scan()[0]] == [paths[1], paths[2], paths[0]]


@pytest.mark.parametrize("fields", [{"game": "chess"}, {"players": [1, 2]}, {"result": "won"}, {"moves": None}])
def test_a_file_that_makes_no_sense_is_listed_as_unreadable(fields):
    stocked(**fields)
    ((entry,), stale) = Library().scan()
    assert (entry.summary.game, stale) == ("", [])


@pytest.mark.parametrize("junk", ["", "[]", '{"a": 1}', '{"a": [[1, 2], ["quads"]]}'])
def test_a_damaged_cache_is_made_again(home, junk):
    path = stocked()
    (cache,) = (home / "cache").iterdir()
    cache.write_text(junk)
    assert Library().scan() == ([], [path])
