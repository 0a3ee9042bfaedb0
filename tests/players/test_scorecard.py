import pytest

from qtgames.players.scorecard import Scorecard


def card(text):
    return Scorecard(tuple(filter(None, text.split(", "))))


@pytest.mark.parametrize(
    ("games", "suggestion"),
    [
        ("", "novice"),
        ("novice won", "novice"),
        ("novice won, novice lost, novice won", "casual"),
        ("novice won, novice won, novice lost, novice drawn", "novice"),
        ("strong won, strong won", "master"),
        ("master won, master won", "master"),
        ("novice won, novice won, casual lost, casual lost, casual lost", "novice"),
        ("novice won, novice won, casual lost, casual lost, casual lost, novice won", "casual"),
        ("novice lost, novice lost, novice lost", "random"),
        ("master lost, master lost, master lost", "novice"),
        ("wizard won, wizard won", "novice"),
    ],
)
def test_the_suggested_level(games, suggestion):
    assert card(games).suggestion == suggestion


def test_each_level_has_its_own_tally():
    scorecard = card("novice lost, casual drawn, novice won").with_game("novice", "won")
    assert [scorecard.tally(level) for level in ("novice", "casual", "master")] == ["2 won, 1 lost", "1 drawn", ""]
