from random import Random

import pytest

from qtgames import games
from qtgames.engine.level import Budget
from qtgames.players.entrants import read_entrant
from qtgames.players.levels import LEVELS, LevelChoice, LevelPlayer, new_level
from qtgames.players.match import Match, Tally
from qtgames.players.table import Table
from qtgames.records.content import load_content
from qtgames.records.history import History
from tests.support.battles import ALPHA, BETA
from tests.support.playing import new_game, position


def seated(history, level):
    return Table(history, [LevelPlayer(LevelChoice(level, nodes=100)), None], [1, 2])


def reply_to(table, seat, move):
    table.pump()
    if seat in table.history.actors:
        table.enter(seat, move)
    table.referee.play()


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_plays_the_same_whatever_the_order_of_the_undrawn_tiles(level):
    def moves(rest):
        table = seated(new_game("molerats", stack=[0, 4, 20, 21, 22, 23, 24, *rest]), level)
        for _ in range(7):
            reply_to(table, 1, table.history.game.legal(table.history.last.state)[0])
        return table.history.moves

    undrawn = [1, 2, 3, *range(5, 20), *range(25, 60)]
    assert moves(undrawn) == moves(undrawn[::-1])


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_plays_the_same_whatever_the_enemy_does_out_of_sight(level):
    setup = new_game("hq").setup
    idle, busy = (seated(History(games.rules("hq"), setup), level) for _ in range(2))
    for number in range(12):
        reply_to(idle, BETA, "pass")
        reply_to(busy, BETA, ["1 0 4", "2 90 30", "4 100 20"][number % 3])
        assert position(idle.history, ALPHA) == position(busy.history, ALPHA)
    assert position(idle.history) != position(busy.history)
    assert [moves[ALPHA] for moves in idle.history.moves] == [moves[ALPHA] for moves in busy.history.moves]


@pytest.mark.parametrize("name", games.NAMES)
def test_random_varies_its_moves(name):
    history = new_game(name)
    start = history.game.view(history.last.state, 0)
    assert len({history.game.random_move(start, Random(seed)) for seed in range(40)}) >= 8


@pytest.mark.parametrize(
    ("name", "count"),
    [
        *{"quads": 10, "quadrants": 10, "molerats": 6, "hq": 5}.items(),
        *(pytest.param(name, 60, marks=pytest.mark.slow) for name in games.NAMES),
    ],
)
def test_novice_beats_random_in_at_least_four_games_of_five(name, count):
    content = load_content(name)
    entrants = tuple(read_entrant(level, nodes=1000) for level in ("novice", "random"))
    match = Match(name, entrants, count, seed=count, document=content and dict(content.document))
    tally = Tally(match)
    for outcome in match.play():
        tally.add(outcome)
    assert tally.wins[0] >= 0.8 * count


@pytest.mark.parametrize(("text", "seconds", "budget"), [("novice", 3, 3), ("Novice@0.1", 3, 0.1), ("novice", 0, 1)])
def test_a_level_has_its_own_time_or_that_of_the_match_or_its_default(text, seconds, budget):
    choice = read_entrant(text, seconds).choice
    assert (choice.name, choice.budget.seconds) == ("novice", budget)


@pytest.mark.parametrize("name", ["standard", "salt-flats"])
def test_with_the_same_luck_hqs_novice_draws_with_itself_on_a_symmetric_map(name):
    history = new_game("hq", dict(load_content("hq", f"hq:{name}").document))
    levels = [new_level("novice", history.game, history.setup, seat) for seat in (0, 1)]
    while not history.result:
        views = [history.snapshot(-1, seat).view for seat in (0, 1)]
        luck = len(history.moves)
        history.append(
            [level.choose(view, Random(luck), Budget(1, 1)) for level, view in zip(levels, views, strict=True)]
        )
    assert history.result.winner is None
