"""Playing a guessed position forward by the script, and scoring where it ends."""

import math

from qtgames.engine.kernels import Struct, inner, kernel
from qtgames.games.hq.search.ground import clamped
from qtgames.games.hq.search.model import play_turn
from qtgames.games.hq.search.script import give_order
from qtgames.games.hq.search.steering import Course, steer
from qtgames.games.hq.search.world import NOBODY, chance, copy_world, strength, troop_strength

_HORIZON = 24
_MOST_WORK = 1_000_000
"""Large armies are played fewer turns ahead, so that no rollout takes much over a millisecond."""
_ENEMY_LAPSES = 0.15
_STEEPNESS = 3.0
_TURNS_TO_CONVERT = 80
"""With fewer turns left than this, a lead is less and less likely to become a win."""
_HASTE = 0.001
"""What each turn takes off a win, and off a loss."""


@inner
def _threat(world: Struct, seat: int) -> float:
    """From 0 to 1: whether a side's troops are still enough to capture an HQ."""
    enemy_hq = world.pieces[world.sides[1 - seat].hq]
    return clamped(troop_strength(world, world.sides[seat]) / enemy_hq.worth - 0.3, 0.0, 1.0)


@inner
def _score(world: Struct, seat: int) -> float:
    side, enemies = world.sides[seat], world.sides[1 - seat]
    hq, enemy_hq = world.pieces[side.hq], world.pieces[enemies.hq]
    if hq.energy <= 0 or enemy_hq.energy <= 0:
        return 0.5 + 0.5 * (hq.energy > 0) - 0.5 * (enemy_hq.energy > 0)
    own = (troop_strength(world, side) + strength(hq)) * math.sqrt(strength(hq) / hq.worth)
    theirs = (troop_strength(world, enemies) + strength(enemy_hq)) * math.sqrt(strength(enemy_hq) / enemy_hq.worth)
    ahead = 1 / (1 + math.exp(_STEEPNESS * math.log(theirs / own)))
    lead = ahead * _threat(world, seat) - (1 - ahead) * _threat(world, 1 - seat)
    return 0.5 + 0.47 * lead * clamped((world.last_turn - world.turn) / _TURNS_TO_CONVERT, 0.0, 1.0)


@kernel
def roll_out(
    guess: Struct,
    ground: Struct,
    world: Struct,
    seat: int,
    stance: int,
    stance_turns: int,
    piece: int,
    heading: float,
    speed: float,
    turns_held: int,
) -> float:
    """The seat's score if it takes a stance and gives an order to a piece, or NOBODY. `world` is written over."""
    copy_world(guess, world)
    side, enemies = world.sides[seat], world.sides[1 - seat]
    side.stance, side.stance_until = stance, world.turn + stance_turns
    for turn in range(_HORIZON):
        for mover in range(2):
            if mover == seat and turn == 0:
                continue
            if mover == seat or chance(world) > _ENEMY_LAPSES:
                give_order(world, ground, mover)
        if turn == 0 and piece != NOBODY:
            ordered = world.pieces[side.first + piece]
            steer(ordered, Course(math.sin(math.radians(heading)), math.cos(math.radians(heading)), speed))
            ordered.held_until = world.turn + turns_held
        play_turn(world, ground)
        is_over = world.pieces[side.hq].energy <= 0 or world.pieces[enemies.hq].energy <= 0
        if is_over or world.turn >= world.last_turn or world.work > _MOST_WORK:
            break
    return 0.5 + (_score(world, seat) - 0.5) * (1 - _HASTE * (world.turn - guess.turn))
