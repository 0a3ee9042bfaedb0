"""Filling in what a seat cannot know: where the unseen enemies are, and what they mean to do."""

from qtgames.games.hq.ai.model import is_watched, look
from qtgames.games.hq.ai.paths import walked
from qtgames.games.hq.ai.raster import is_open, unit
from qtgames.games.hq.ai.world import (
    ASSAULT,
    HOLD,
    MARCH,
    NOBODY,
    RAID,
    SPOTTER,
    STORM,
    chance,
    copy_world,
)
from qtgames.search.kernels import Struct, inner, kernel

_ENEMY_STANCES = (MARCH, STORM, HOLD, ASSAULT, MARCH, RAID, MARCH, STORM)
_SHORTEST_STANCE, _SPREAD_OF_STANCES = 6, 30
"""In turns."""
_HASTE_TO_REJOIN = 0.3
"""The least share of its top speed at which an unseen piece follows one that was seen."""
_SLOWER_EACH_TRY = 0.8
_TRIES = 12
_TURNS_ON_COURSE = 8
"""An enemy that was seen this lately has probably kept its course."""


@inner
def _latest_seen(world: Struct, enemies: Struct) -> int:
    """The enemy that best shows where its main body is, or NOBODY."""
    latest, when = NOBODY, 0
    for index in range(enemies.first, enemies.end):
        enemy = world.pieces[index]
        if enemy.energy > 0 and enemy.role != SPOTTER and enemy.mark_turn > when:
            latest, when = index, enemy.mark_turn
    return latest


@inner
def _place(guess: Struct, ground: Struct, enemy: Struct, goal_x: float, goal_y: float, haste: float) -> None:
    """Move an unseen enemy to somewhere that it may have got to. Each failed try looks more widely."""
    watchers = guess.sides[1 - enemy.seat]
    age = guess.turn - max(enemy.mark_turn, 0)
    from_x, from_y = enemy.mark_x, enemy.mark_y
    for attempt in range(_TRIES):
        if age <= _TURNS_ON_COURSE:
            run = enemy.speed * max(age - 1, 0) * chance(guess)
            x, y = from_x + enemy.east * run, from_y + enemy.north * run
        else:
            x, y = walked(ground, from_x, from_y, goal_x, goal_y, enemy.top * age * haste)
            haste *= _SLOWER_EACH_TRY
        spread = min(enemy.top * (age + attempt), guess.span * (1 + attempt / 2))
        x, y = x + spread * (2 * chance(guess) - 1), y + spread * (2 * chance(guess) - 1)
        if is_open(ground, x, y) and not is_watched(guess, ground, watchers, x, y):
            enemy.x, enemy.y = x, y
            if age > _TURNS_ON_COURSE:
                enemy.east, enemy.north = unit(goal_x - x, goal_y - y)
                enemy.speed = enemy.desired = 0.0
            return
    if enemy.top > 0:  # Nowhere near will do, so it is wherever the search for the HQ leads next.
        enemy.x, enemy.y = watchers.goal_x, watchers.goal_y


@kernel
def make_guess(world: Struct, ground: Struct, seat: int, luck: int, number: int, guess: Struct) -> None:
    """Write into `guess` a whole position that fits what the seat knows. Guesses take the enemy's stances in turn."""
    copy_world(world, guess)
    guess.luck = luck
    side, enemies = guess.sides[seat], guess.sides[1 - seat]
    hq, enemy_hq = guess.pieces[side.hq], guess.pieces[enemies.hq]
    enemies.stance = _ENEMY_STANCES[number % len(_ENEMY_STANCES)]
    enemies.stance_until = guess.turn + _SHORTEST_STANCE + int(_SPREAD_OF_STANCES * chance(guess))
    enemies.goal_x, enemies.goal_y = hq.x, hq.y
    enemies.caution = chance(guess)

    latest, haste = _latest_seen(guess, enemies), chance(guess)
    body = hq if latest == NOBODY else guess.pieces[latest]
    goal_x, goal_y = body.x, body.y
    if latest != NOBODY:
        haste += _HASTE_TO_REJOIN
    if enemy_hq.seen_turn < guess.turn:
        _place(guess, ground, enemy_hq, goal_x, goal_y, haste * chance(guess))
    if latest == NOBODY and enemies.stance in (MARCH, HOLD):
        goal_x, goal_y = enemy_hq.x, enemy_hq.y
    for index in range(enemies.first, enemies.end):
        enemy = guess.pieces[index]
        enemy.quest_x, enemy.quest_y = hq.x, hq.y
        if enemy.energy > 0 and enemy.seen_turn < guess.turn and index != enemies.hq:
            _place(guess, ground, enemy, goal_x, goal_y, haste)
    look(guess, ground, side)
