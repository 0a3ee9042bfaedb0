import json
from collections import Counter

import pytest

from qtgames import games
from qtgames.records.record_reader import load_record
from tests.support.commands import json_lines, run, run_for_real
from tests.support.documents import hq_map, molerats_set, quads_set, write


def records_in(folder):
    return [json.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*.qtgame"))]


def match(call, out):
    result = run("match", *call.split(), "--out", out, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout), records_in(out)


def test_the_summary_is_that_of_the_records_and_seats_alternate(tmp_path):
    summary, records = match("quadrants novice random --games 7 --option quiet_limit=1", tmp_path)
    assert [it["players"] for it in records] == [["novice", "random"], ["random", "novice"]] * 3 + [
        ["novice", "random"]
    ]
    seats = [it["result"]["winner"] for it in records]
    names = [it["players"][seat] for it, seat in zip(records, seats, strict=True) if seat is not None]
    assert summary == {
        "game": "quadrants",
        "players": ["novice", "random"],
        "games": 7,
        "wins": [names.count("novice"), names.count("random")],
        "draws": seats.count(None),
        "seat_wins": [seats.count(0), seats.count(1)],
        "reasons": Counter(it["result"]["reason"] for it in records),
        "mean_length": pytest.approx(sum(len(it["moves"]) for it in records) / 7, abs=0.01),
        "distinct_games": len({tuple(it["moves"]) for it in records}),
    }


@pytest.mark.parametrize("name", games.NAMES)
def test_every_game_writes_one_record_a_game_that_opens_with_no_warning(name, tmp_path):
    limit = "--option turn_limit=20" if name == "hq" else ""
    match(f"{name} random random --games 2 {limit}", tmp_path / "new" / "folder")
    loaded = [load_record(str(path)) for path in (tmp_path / "new" / "folder").iterdir()]
    assert [(bool(it.history.result), it.warnings) for it in loaded] == [(True, [])] * 2


def test_without_json_the_summary_is_in_words():
    result = run("match", "quadrants", "novice@0.5", "random", "--games", 2)
    assert result.exit_code == 0
    assert "Quadrants: 2 games" in result.stdout
    assert "novice@0.5 2, random 0" in result.stdout


def test_one_seed_gives_the_same_games_and_another_gives_others(tmp_path):
    call = "quadrants novice random --games 2 --nodes 50 --seed"
    first, again, other = (match(f"{call} {seed}", tmp_path / str(at))[1] for at, seed in enumerate((5, 5, 6)))
    assert first == again != other


def test_each_pair_of_games_shares_its_shuffle(tmp_path):
    stacks = [it["stack"] for it in match("molerats random random --games 4", tmp_path)[1]]
    assert stacks[0] == stacks[1] != stacks[2] == stacks[3]


def test_each_pair_of_games_starts_with_the_same_random_opening(tmp_path):
    openings = [it["moves"][:5] for it in match("quadrants novice random --games 4 --opening 5", tmp_path)[1]]
    assert openings[0] == openings[1] != openings[2] == openings[3]


def test_games_that_are_the_same_count_as_one_distinct_game(tmp_path):
    summary, _ = match("quadrants random random --games 4 --opening 9999", tmp_path)
    assert (summary["games"], summary["distinct_games"]) == (4, 2)


@pytest.mark.parametrize(
    "call", ["quadrants novice random", pytest.param("hq master casual --option turn_limit=25", marks=pytest.mark.slow)]
)
def test_jobs_give_the_same_games(call, tmp_path):
    call += " --games 5 --nodes 50 --seed 3"
    summary, records = match(call, tmp_path / "alone")
    result = run_for_real("match", *call.split(), "--jobs", 2, "--json", "--out", tmp_path / "shared")
    assert (result.returncode, result.stderr, json_lines(result)) == (0, "", [summary])
    assert records_in(tmp_path / "shared") == records


@pytest.mark.parametrize(
    ("name", "document"), [("quads", quads_set(size=4)), ("molerats", molerats_set()), ("hq", hq_map())]
)
def test_content_comes_from_a_file(name, document, tmp_path):
    limit = ["--option", "turn_limit=3"] if name == "hq" else []
    run("match", name, "random", "random", "--content", write(tmp_path / "own", document), "--out", tmp_path, *limit)
    assert {it["content"]["name"] for it in records_in(tmp_path)} == {document["name"]}


def test_options_repeat_and_content_may_be_a_shipped_name(tmp_path):
    call = "quads random random --time 0 --content quads:standard --option match_border=true --option hidden_hands=1"
    assert match(call, tmp_path)[1][0]["options"] == {"match_border": True, "hidden_hands": True}


def test_a_second_match_into_one_folder_overwrites_nothing(tmp_path):
    _, first = match("quadrants random random --games 2 --seed 1", tmp_path)
    _, both = match("quadrants random random --games 2 --seed 2", tmp_path)
    assert (both[:2], len(both)) == (first, 4)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        ("chess random random", "chess"),
        ("quads random", "B"),
        ("quads random wizard", '"wizard" is not a player'),
        ("quads random novice@soon", "novice@soon"),
        ("quads random novice@0", "novice@0"),
        ("quads random random --games 0", "--games"),
        ("quads random random --jobs 0", "--jobs"),
        ("quads random random --time -1", "--time"),
        ("quads random random --time nan", "--time"),
        ("quads random random --option tiebreak=true", "is not an option of Quads"),
        ("quads random random --option match_border", "must be followed by ="),
        ("hq random random --option turn_limit=never", "must be a whole number"),
    ],
)
def test_a_wrong_call_exits_with_2_and_says_what_is_wrong(call, named):
    result = run("match", *call.split(), "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert named in result.stderr.splitlines()[-1]


def test_bad_content_exits_with_1_and_names_the_file_the_place_and_the_cause(tmp_path):
    path = write(tmp_path / "set.qtiles", quads_set(size=9))
    result = run("match", "quads", "random", "random", "--content", path, "--json")
    assert (result.exit_code, result.stdout, result.stderr) == (1, "", f"{path}: size: must be at most 8, not 9\n")


def test_an_out_that_is_a_file_exits_with_1(tmp_path):
    path = write(tmp_path / "taken", {})
    result = run("match", "quadrants", "random", "random", "--out", path, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{path}: cannot be used as a folder")
