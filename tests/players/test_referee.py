import math

import pytest

from qtgames.engine.game import IllegalMove
from qtgames.players.referee import Referee
from tests.support.battles import ALPHA, BETA, battle
from tests.support.playing import ending, new_game

ORDER = "2 180 4"


def ask(referee):
    return {request.seat: request for request in referee.new_requests()}


def test_only_the_seat_to_move_is_asked_and_only_once():
    referee = Referee(new_game("quadrants"))
    (request,) = referee.new_requests()
    assert (request.seat, request.frame, referee.new_requests(), referee.can_play) == (0, 0, [], False)
    referee.answer(request.id, "b2-b3")
    assert referee.play().number == 1
    assert [(it.seat, it.frame) for it in referee.new_requests()] == [(1, 1)]


def test_an_illegal_move_leaves_the_request_open():
    referee = Referee(new_game("quadrants"))
    request = ask(referee)[0]
    with pytest.raises(IllegalMove):
        referee.answer(request.id, "b2-b4")
    assert (referee.unanswered(), referee.history.result) == ([request], None)


def test_a_second_answer_to_one_request_is_dropped():
    referee = Referee(new_game("quadrants"))
    request = ask(referee)[0]
    referee.answer(request.id, "b2-b3")
    referee.answer(request.id, "c2-c3")
    referee.play()
    assert referee.history.moves == [("b2-b3",)]


def test_an_answer_from_before_a_rewind_is_dropped_though_the_same_frame_is_asked_again():
    referee = Referee(new_game("quadrants"), (1, 1))
    stale = ask(referee)[0]
    referee.rewind(0)
    fresh = ask(referee)[0]
    referee.answer(stale.id, "nonsense", seconds=99)
    assert (referee.unanswered(), referee.history.result) == ([fresh], None)


@pytest.mark.parametrize(
    ("declare", "result"),
    [
        (lambda referee: referee.resign(0), (1, "resigned")),
        (lambda referee: referee.resign(1), (0, "resigned")),
        (lambda referee: referee.agree_draw(), (None, "agreed")),
        (lambda referee: referee.forfeit(1, "It left."), (0, "forfeit")),
    ],
)
def test_a_declared_result_ends_the_game_until_it_is_taken_back(declare, result):
    referee = Referee(new_game("quadrants"))
    request = ask(referee)[0]
    declare(referee)
    referee.answer(request.id, "b2-b3")
    referee.forfeit(0, "Too late to matter.")
    assert (ending(referee.history), referee.can_play, referee.new_requests()) == (result, False, [])
    referee.rewind(0)
    assert (referee.history.result, list(ask(referee))) == (None, [0])


def test_a_program_that_takes_turns_forfeits_after_twice_its_time_plus_two_seconds():
    referee = Referee(new_game("quadrants"), (3, 3))
    request = ask(referee)[0]
    assert referee.deadline(request) == 8
    referee.no_answer_yet(request.id, 8)
    assert referee.history.result is None
    referee.answer(request.id, "b2-b3", 8.01)
    assert ending(referee.history) == (1, "forfeit")
    assert referee.history.result.cause == "It gave no answer within 8 s."


def test_a_slow_move_in_a_game_of_turns_is_not_delayed():
    referee = Referee(new_game("quadrants"), (1, 1))
    referee.answer(ask(referee)[0].id, "b2-b3", 3.5)
    referee.play()
    assert referee.history.moves == [("b2-b3",)]


def test_people_are_not_timed():
    referee = Referee(battle(), (None, 10))
    requests = ask(referee)
    referee.answer(requests[BETA].id, "pass")
    referee.no_answer_yet(requests[ALPHA].id, 1e6)
    assert (referee.waiting_for(), referee.deadline(requests[ALPHA])) == ([ALPHA], math.inf)
    referee.answer(requests[ALPHA].id, ORDER, 1e6)
    referee.play()
    assert referee.history.moves == [(ORDER, "pass")]


@pytest.mark.parametrize(
    ("per_move", "took", "late"), [(10, 0, 0), (10, 9.99, 0), (10, 10, 1), (10, 30, 3), (10, 39.9, 3), (0.1, 0.3, 3)]
)
def test_an_hq_answer_is_carried_out_as_many_turns_late_as_whole_move_times_it_took(per_move, took, late):
    referee = Referee(battle(), (per_move, per_move))
    requests = ask(referee)
    referee.answer(requests[ALPHA].id, ORDER, took)
    for turn in range(late + 1):
        referee.answer(requests[BETA].id, "2 0 8")
        referee.play()
        requests = ask(referee)
        assert (ALPHA in requests) == (turn == late)
    assert referee.history.moves == [("pass", "2 0 8")] * late + [(ORDER, "2 0 8")]


def test_two_late_programs_are_each_late_by_their_own_time():
    referee = Referee(battle(), (10, 1))
    requests = ask(referee)
    referee.answer(requests[ALPHA].id, ORDER, 25)
    referee.answer(requests[BETA].id, "2 0 8", 2.5)
    while referee.can_play:
        referee.play()
    assert referee.history.moves == [("pass", "pass"), ("pass", "pass"), (ORDER, "2 0 8")]


def test_the_referee_waits_until_it_knows_what_a_turn_holds_and_no_longer():
    referee = Referee(battle(), (10, None))
    requests = ask(referee)
    slow = requests[ALPHA]
    for known_at in (10, 20):
        referee.answer(requests[BETA].id, "pass")
        assert referee.deadline(slow) == known_at
        referee.no_answer_yet(slow.id, known_at - 0.01)
        assert referee.waiting_for() == [ALPHA]
        referee.no_answer_yet(slow.id, known_at)
        assert referee.can_play
        referee.play()
        requests = ask(referee)
    assert referee.history.moves == [("pass", "pass")] * 2


def test_an_hq_program_forfeits_once_it_is_sixty_turns_and_two_seconds_late():
    referee = Referee(battle(), (0.5, 0.5))
    request = ask(referee)[BETA]
    referee.no_answer_yet(request.id, 60 * 0.5 + 1.99)
    assert referee.history.result is None
    referee.no_answer_yet(request.id, 60 * 0.5 + 2.01)
    assert ending(referee.history) == (ALPHA, "forfeit")


def test_a_rewind_cancels_a_late_order_that_was_waiting_for_its_turn():
    referee = Referee(battle(), (10, 10))
    for request in referee.new_requests():
        referee.answer(request.id, ORDER, 15)
    referee.play()
    referee.rewind(0)
    for _ in range(2):
        for request in referee.new_requests():
            referee.answer(request.id, "pass")
        referee.play()
    assert referee.history.moves == [("pass", "pass")] * 2
