from random import Random

import pytest
from numba.core import event

from qtgames import games
from qtgames.engine.level import Budget
from qtgames.players.dispatcher import Dispatcher
from qtgames.players.entrants import read_entrant
from qtgames.players.levels import LEVELS, SEARCHING, LevelChoice, LevelPlayer, new_level
from qtgames.players.match import Match
from qtgames.players.tally import MatchTally
from qtgames.records.content import load_content
from qtgames.records.history import History
from tests.support.battles import ALPHA, BETA
from tests.support.generated import random_content, random_options
from tests.support.playing import THROWN_AWAY, new_game, play, position, view


def seated(history, level):
    return Dispatcher(history, [LevelPlayer(LevelChoice(level, nodes=3000)), None], [1, 2])


def reply_to(dispatcher, seat, move):
    dispatcher.pump()
    if seat in dispatcher.history.actors:
        dispatcher.enter(seat, move)
    dispatcher.referee.play()


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_plays_the_same_whatever_the_order_of_the_undrawn_tiles(level):
    def moves(rest):
        dispatcher = seated(new_game("molerats", stack=[0, 4, 20, 21, 22, 23, 24, *rest]), level)
        for _ in range(7):
            reply_to(dispatcher, 1, dispatcher.history.game.legal(dispatcher.history.last.state)[0])
        return dispatcher.history.moves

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


def tally_of(name, levels, count, nodes, seed=0, **options):
    content = load_content(name)
    entrants = tuple(read_entrant(level, nodes=nodes) for level in levels)
    tally = MatchTally(match := Match(name, entrants, count, seed, 0, options, content and dict(content.document)))
    for outcome in match.play():
        tally.add(outcome)
    return tally


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 9))])
@pytest.mark.parametrize("name", games.NAMES)
def test_the_searching_levels_play_legally_on_any_content_and_compile_nothing_in_play(name, seed):
    rng = Random(seed)
    history = new_game(name, random_content(name, rng), seed=seed, **random_options(name, rng))
    levels = [[new_level(it, history.game, history.setup.without_stack(), seat) for it in SEARCHING] for seat in (0, 1)]
    with event.install_recorder("numba:compile") as compiles:
        while not history.result and len(history.moves) < 40:
            moves = []
            for seat in history.actors:
                level = rng.choice(levels[seat])
                moves.append(level.choose(view(history, seat), rng, Budget(0, rng.choice([1, 3000]))))
                if rng.random() < 0.1:
                    assert 0 <= level.outlook(view(history, seat)) <= 1
            history.append(moves)
    assert compiles.buffer == []


@pytest.mark.parametrize("name", games.NAMES)
def test_with_fixed_nodes_a_seed_repeats_its_games_and_another_seed_does_not(name):
    def games_of(seed):
        options = {"turn_limit": 30} if name == "hq" else {}
        return tally_of(name, ("master", "strong"), 1, 2000, seed, **options)._fingerprints

    assert games_of(1) == games_of(1) != games_of(2)


@pytest.mark.parametrize("level", SEARCHING)
def test_a_level_takes_a_draw_when_it_is_losing_and_not_when_it_is_winning(level):
    history = play(new_game("quadrants"), THROWN_AWAY)
    levels = [new_level(level, history.game, history.setup, seat) for seat in (0, 1)]
    assert [level.accepts_draw(view(history)) for level in levels] == [True, False]


@pytest.mark.slow
@pytest.mark.parametrize("name", games.NAMES)
def test_master_beats_novice(name):
    tally = tally_of(name, ("master", "novice"), 10, 20_000)
    assert tally.wins[0] >= 7


@pytest.mark.parametrize("name", games.NAMES)
def test_random_varies_its_moves(name):
    history = new_game(name)
    start = history.game.view(history.last.state, 0)
    assert len({history.game.random_move(start, Random(seed)) for seed in range(40)}) >= 8


@pytest.mark.parametrize(
    ("name", "count"),
    [
        *{"quads": 10, "quadrants": 10, "molerats": 10}.items(),
        *(pytest.param(name, 60, marks=pytest.mark.slow) for name in games.NAMES),
    ],
)
def test_novice_beats_random_in_at_least_four_games_of_five(name, count):
    assert tally_of(name, ("novice", "random"), count, 1000, seed=count).wins[0] >= 0.8 * count


@pytest.mark.parametrize(("text", "seconds", "budget"), [("novice", 3, 3), ("Novice@0.1", 3, 0.1), ("novice", 0, 1)])
def test_a_level_has_its_own_time_or_that_of_the_match_or_its_default(text, seconds, budget):
    choice = read_entrant(text, seconds).choice
    assert (choice.name, choice.budget.seconds) == ("novice", budget)


@pytest.mark.parametrize("name", ["standard", "salt-flats"])
def test_with_the_same_luck_hqs_novice_draws_with_itself_on_a_symmetric_map(name):
    history = new_game("hq", dict(load_content("hq", f"hq:{name}").document))
    levels = [new_level("novice", history.game, history.setup, seat) for seat in (0, 1)]
    while not history.result:
        views = [history.view(-1, seat) for seat in (0, 1)]
        luck = len(history.moves)
        history.append(
            [level.choose(view, Random(luck), Budget(1, 1)) for level, view in zip(levels, views, strict=True)]
        )
    assert history.result.winner is None
