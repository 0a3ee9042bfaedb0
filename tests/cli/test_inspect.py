import os

import pytest

from tests.support.commands import json_lines, run, run_for_real
from tests.support.documents import hq_map, molerats_set, record, write

QUADRANTS = record("quadrants", ["b2-b3", "c5-c4", "b3xc4"])
QUADS = record("quads", ["PPPP@c3"], options={"hidden_hands": True})
MOLERATS = record("molerats", ["a0@59,59"], content=molerats_set(), stack=[8, 0, 1, 2, 3, 4, 5, 6, 7])
ARMIES = ([("scout", 300, 300)], [("raider", 480, 300), ("raider", 450, 300)])
HQ = record("hq", [["2 0 10", "pass"]], content=hq_map(*ARMIES), options={"turn_limit": 1})


@pytest.fixture
def inspect(tmp_path):
    def lines(document, *flags):
        result = run("inspect", write(tmp_path / "a.qtgame", document), *flags)
        assert (result.exit_code, result.stderr) == (0, "")
        return json_lines(result)

    return lines


def test_there_is_one_json_line_for_each_frame(inspect, tmp_path):
    lines = inspect(QUADRANTS)
    assert [(it["frame"], it["to_move"], it["result"]) for it in lines] == [(at, at % 2, None) for at in range(4)]
    assert lines[0].keys() >= {"file", "frame", "to_move", "legal", "result", "position"}
    assert (lines[0]["file"], len(lines[0]["legal"])) == (str(tmp_path / "a.qtgame"), 16)
    assert "b3xc4" in lines[2]["legal"]


@pytest.mark.parametrize(("asked", "frame"), [(0, 0), (2, 2), (3, 3), (-1, 3)])
def test_one_frame_can_be_asked_for(inspect, asked, frame):
    assert inspect(QUADRANTS, "--frame", asked) == [inspect(QUADRANTS)[frame]]


@pytest.mark.parametrize(
    ("document", "result"),
    [
        (QUADRANTS | {"result": {"winner": 0, "reason": "resigned"}}, {"winner": 0, "reason": "resigned"}),
        (
            record("quadrants", ["a2-a3", "f5-f4", "a3-b3"], options={"quiet_limit": 1}),
            {"winner": None, "reason": "no_progress"},
        ),
    ],
)
def test_when_the_game_is_over_nobody_is_to_move_and_nothing_is_legal(inspect, document, result):
    *earlier, last = inspect(document)
    assert (last["to_move"], last["legal"], last["result"]) == (None, [], result)
    assert earlier[-1]["result"] is None


def test_in_hq_to_move_and_legal_are_always_null(inspect):
    first, last = inspect(HQ)
    assert [(it["to_move"], it["legal"]) for it in (first, last)] == [(None, None)] * 2
    assert last["result"] == {"winner": None, "reason": "turn_limit"}
    scout = {"seat": 0, "number": 2, "kind": "scout", "x": 300, "y": 310, "heading": 0, "speed": 10, "desired": 10}
    assert (len(last["position"]["pieces"]), last["position"]["pieces"][1]) == (5, scout | {"energy": 40})


def test_an_hq_view_has_only_the_enemies_in_sight_unnumbered_and_sorted(inspect):
    (line,) = inspect(HQ, "--frame", 0, "--view", 0)
    raider = {"seat": 1, "kind": "raider", "y": 300, "heading": 0, "speed": 0, "energy": 100}
    assert [it for it in line["position"]["pieces"] if it["seat"] == 1] == [raider | {"x": 450}, raider | {"x": 480}]


def test_a_mole_rats_view_does_not_depend_on_the_order_of_the_undrawn_tiles(inspect):
    reordered = MOLERATS | {"stack": [8, 0, 7, 6, 5, 4, 3, 2, 1]}
    assert inspect(MOLERATS, "--view", 1) == inspect(reordered, "--view", 1)
    assert [it["position"]["drawn"] for it in inspect(MOLERATS, "--view", 0)] == [[8], [8, 0]]


def test_a_quads_view_always_holds_both_hands(inspect):
    assert [len(hand) for hand in inspect(QUADS, "--view", 0)[-1]["position"]["hands"]] == [17, 17]


def test_a_bad_record_exits_with_1_and_the_others_are_still_shown(tmp_path):
    bad, good = write(tmp_path / "bad", record("quadrants", ["c3-c4"])), write(tmp_path / "good", QUADRANTS)
    result = run("inspect", bad, good, "--frame", -1)
    assert (result.exit_code, [it["file"] for it in json_lines(result)]) == (1, [good])
    assert result.stderr == f'{bad}: move 1 (moves[0]): "c3-c4" is illegal: Red has no chip on c3\n'


def test_a_frame_that_the_record_lacks_exits_with_1(tmp_path):
    result = run("inspect", path := write(tmp_path / "a", QUADRANTS), "--frame", 4)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == f"{path}: there is no frame 4; its frames are 0 to 3\n"


def test_a_warning_goes_to_standard_error(tmp_path):
    result = run("inspect", write(tmp_path / "a", QUADRANTS | {"result": {"winner": 0, "reason": "corners"}}))
    assert (result.exit_code, len(json_lines(result))) == (0, 4)
    assert "warning: result:" in result.stderr


@pytest.mark.parametrize("call", [[], ["a", "--view", "2"], ["a", "--frame", "last"]])
def test_a_wrong_call_exits_with_2(call):
    assert run("inspect", *call).exit_code == 2


def test_inspect_imports_no_qt(tmp_path):
    paths = [write(tmp_path / it["game"], it) for it in (QUADS, QUADRANTS, MOLERATS, HQ)]
    result = run_for_real("inspect", *paths, "--frame", -1, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert (result.returncode, len(json_lines(result))) == (0, 4)
    assert "shapely" in result.stderr
    assert "PySide6" not in result.stderr
