from collections import Counter
from random import Random
from statistics import median

import pytest

from qtgames.engine.level import Budget
from qtgames.games.molerats.content.reader import MAX_TILES
from qtgames.players.entrants import read_entrant
from qtgames.players.levels import new_level
from qtgames.players.match import Match
from qtgames.records.content import read_document
from tests.support.digging import CORAL, FACES, ONE_SHORT, SPARES, TEAL, dig
from tests.support.documents import molerats_set
from tests.support.generated import random_molerats_set
from tests.support.playing import ending, legal, new_game, play, play_at_random, view

LEVELS = ("novice", "casual", "strong", "master")
BUDGET = Budget(1, nodes=10_000)
# Teal is to move, and Coral's burrow has one leak.
CORAL_THREATENS = f"{ONE_SHORT} -@62,59"
JUNCTION = [[[7, 0, 5]], []]


def seated(name, history, seat=None):
    return new_level(name, history.game, history.setup, history.actors[0] if seat is None else seat)


def choice(name, history, seed=0, budget=BUDGET):
    return seated(name, history).choose(view(history, history.actors[0]), Random(seed), budget)


def verdict(history, played=None, seed=0, budget=BUDGET):
    return seated("master", history).analyse(view(history, history.actors[0]), Random(seed), budget, played)


def play_out(history, name, budget):
    """Plays the game to its end. An illegal move raises an error."""
    levels, rng = [seated(name, history, seat) for seat in (CORAL, TEAL)], Random(0)
    while not history.result:
        seat = history.actors[0]
        history.append([levels[seat].choose(view(history, seat), rng, budget)])
    return history


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_closes_its_burrow(name):
    history = dig(f"{CORAL_THREATENS} .@59,57", then=[[FACES["-"], [[0, 6], [3, 7]]], *SPARES])
    assert ending(play(history, choice(name, history))) == (CORAL, "closed")


@pytest.mark.parametrize("name", ["strong", "master"])
def test_a_good_level_makes_two_leaks_of_the_opponents_last(name):
    history = dig(CORAL_THREATENS, then=[JUNCTION, *SPARES])
    (burrow,) = view(play(history, choice(name, history))).warren.homes
    assert len(burrow.leaks) == 2


@pytest.mark.parametrize("name", ["strong", "master"])
def test_a_good_level_seals_in_the_opponents_queen(name):
    history = dig("Q@59,59 .@59,58 .@59,60 .@58,59 -@60,59", then=[[FACES["-"], []], *[["turnip", []]] * 20])
    (home,) = view(play(history, choice(name, history))).warren.homes
    assert home.is_sealed


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_discards_when_it_must(name):
    assert choice(name, dig("Q@59,59", then=[["queen", "queen"], *SPARES])) == "discard"


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_plays_legally_on_odd_sets_with_the_least_budget(name):
    for seed in range(3):
        history = new_game("molerats", random_molerats_set(Random(seed)), seed=seed, tiebreak=seed != 1)
        play_out(history, name, Budget(1, nodes=1))


@pytest.mark.slow
def test_every_level_plays_legally_on_the_largest_set():
    tiles = [["queen", [[0, 2, 4, 6], [1, 3, 5, 7]]], *[[[[0, 2, 4, 6], [1, 5]], [[0, 1, 3, 6]]]] * 3] * MAX_TILES
    history = new_game("molerats", molerats_set([["turnip", []], *tiles[: MAX_TILES - 1]]))
    play_at_random(history, Random(0), most=MAX_TILES - 12)
    for name in LEVELS * 3:
        history.append([choice(name, history)])
    assert len(history.moves) == MAX_TILES


@pytest.mark.parametrize("name", LEVELS)
def test_a_move_depends_on_the_seed_and_not_on_what_the_level_has_played_before(name):
    history = new_game("molerats", seed=4)
    veteran = seated(name, history)
    veteran.choose(view(play_at_random(new_game("molerats", seed=1), Random(1), most=20), 0), Random(0), BUDGET)
    assert len({choice(name, history, seed) for seed in range(4)}) > 1
    play_at_random(history, Random(4), most=24)
    assert veteran.choose(view(history, 0), Random(0), BUDGET) == choice(name, history)


@pytest.mark.parametrize("name", LEVELS)
def test_only_the_side_that_is_behind_accepts_a_draw_whoever_is_to_move(name):
    for layout in (ONE_SHORT, CORAL_THREATENS):
        history = dig(layout)
        accepts = [seated(name, history, seat).accepts_draw(view(history, seat)) for seat in (CORAL, TEAL)]
        assert accepts == [False, True]


def test_an_analysis_is_the_same_whatever_the_order_of_the_undrawn_tiles():
    undrawn = [2, 3, *range(5, 20), *range(22, 60)]
    games = (new_game("molerats", stack=[0, 20, 4, 21, 1, *rest]) for rest in (undrawn, undrawn[::-1]))
    assert len({verdict(play(history, "a0@59,59 a0@60,59 a0@58,59 a0@61,59")) for history in games}) == 1


def test_the_start_is_even_and_unproven():
    found = verdict(new_game("molerats"))
    assert (found.value, found.proven, found.played_value) == (pytest.approx(0.5, abs=0.04), False, None)


def test_a_win_on_this_move_is_proven():
    history = dig(ONE_SHORT, then=[[[], []], *SPARES])
    assert verdict(history, "b2@62,59")[1:] == (1, True, 1)
    assert verdict(history, budget=Budget(1, nodes=1)).best.endswith("@62,59")


def test_a_blunder_shows_and_a_move_as_good_as_the_best_does_not():
    history = dig("Q@59,59 .@59,58 .@59,60 .@58,59 -@60,59", then=[[FACES["-"], []], *[["turnip", []]] * 20])
    sealing, idle = verdict(history, "b3@61,59"), verdict(history, "b0@57,59")
    assert sealing.played_value == pytest.approx(sealing.value, abs=0.02)
    assert idle.value - idle.played_value > 0.15


def test_a_loss_is_proven_only_if_every_draw_brings_it():
    def against(*tiles):
        return verdict(dig(CORAL_THREATENS, then=[[[], []], *tiles]), budget=Budget(1, nodes=200_000))

    assert against(*SPARES)[1:3] == (0, True)
    assert not against(*SPARES, ["turnip", "turnip"]).proven


def test_no_played_move_is_worth_more_than_the_best():
    history, rng = new_game("molerats", seed=3), Random(3)
    while not play_at_random(history, rng, most=7).result:
        found = verdict(history, rng.choice(legal(history)), budget=Budget(1, nodes=5000))
        assert 0 <= found.played_value <= found.value <= 1 and found.best in legal(history)


def outcomes(first, second, count, nodes=1):
    entrants = read_entrant(first, nodes=nodes), read_entrant(second, nodes=nodes)
    return list(Match("molerats", entrants, count, document=read_document("molerats:standard")).play())


@pytest.mark.slow
def test_games_on_the_standard_set_come_to_a_point():
    games = outcomes("casual", "casual", 200)
    winners = Counter(game.result.winner for game in games)
    assert sum(game.result.reason == "closed" for game in games) >= 0.7 * len(games)
    assert max(winners[CORAL], winners[TEAL]) <= 0.6 * (winners[CORAL] + winners[TEAL])
    assert 25 <= median(game.length for game in games) <= 50


def test_a_third_of_the_standard_faces_carry_a_tunnel_from_one_side_to_another():
    faces = [face for tile in view(new_game("molerats")).tile_set.tiles for face in tile if face.kind == "tunnel"]
    assert sum(any(room[0] // 2 != room[-1] // 2 for room in face.rooms) for face in faces) >= 120 / 3
