import pytest

from tests.support.commands import run


@pytest.mark.parametrize(
    ("call", "count"),
    [
        ("quadrants 0", 1),
        ("quadrants 3", 4800),
        ("quads 2", 1140),
        ("quads 2 --option match_border=true", 496),
    ],
)
def test_the_last_line_is_the_number(call, count):
    result = run("perft", *call.split())
    assert (result.exit_code, result.stdout.splitlines()[-1], result.stderr) == (0, str(count), "")


@pytest.mark.parametrize(
    "call", ["hq 1", "molerats 1", "chess 1", "quads", "quads -1", "quads deep", "quads 1 --option quiet_limit=3"]
)
def test_a_wrong_call_exits_with_2(call):
    result = run("perft", *call.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Error: " in result.stderr
