import pytest

from qtgames.engine.game import IllegalMove
from qtgames.players.dispatcher import Dispatcher
from qtgames.players.player import Answer, DrawAnswer, Failure, Player, Ready
from tests.support.battles import ALPHA, BETA, battle
from tests.support.playing import ending, new_game, view


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class ManualPlayer(Player):
    """This player replies only when the test tells it to."""

    def __init__(self, time_per_move=None, ready=True):
        self.time_per_move, self.is_ready = time_per_move, ready
        self.questions, self.offers, self.closed = [], [], False

    def start(self, briefing, listener):
        self.briefing, self.say = briefing, listener
        if self.is_ready:
            listener(Ready())

    def ask(self, question):
        self.questions.append(question)

    def answer(self, move, seconds=0):
        self.say(Answer(self.questions[-1].request_id, move, seconds))

    def offer_draw(self, frame, view):
        self.offers.append(frame)

    def close(self):
        self.closed = True


class InstantPlayer(ManualPlayer):
    """This player answers at once, and claims to have taken `seconds`."""

    def __init__(self, move, seconds, time_per_move):
        super().__init__(time_per_move)
        self.reply = (move, seconds)

    def ask(self, question):
        super().ask(question)
        self.answer(*self.reply)


@pytest.fixture
def clock():
    return Clock()


def settle(dispatcher):
    dispatcher.pump()
    while dispatcher.referee.can_play:
        dispatcher.referee.play()
        dispatcher.pump()
    return dispatcher


def seated(history, players, clock):
    return settle(Dispatcher(history, players, [11, 22], clock))


def test_a_program_is_told_its_seat_and_seed_but_never_the_stack(clock):
    history, first, second = new_game("molerats"), ManualPlayer(), ManualPlayer()
    seated(history, [first, second], clock)
    assert (second.briefing.seat, second.briefing.seed, second.briefing.setup.stack) == (1, 22, ())
    assert (first.questions[0].view.stack, second.questions) == ((), [])


def test_each_hq_program_gets_the_view_of_its_own_seat(clock):
    history, players = battle(), [ManualPlayer(), ManualPlayer()]
    seated(history, players, clock)
    assert [player.questions[0].view for player in players] == [view(history, ALPHA), view(history, BETA)]


def test_a_person_and_a_program_take_turns(clock):
    program = ManualPlayer()
    dispatcher = seated(new_game("quadrants"), [None, program], clock)
    with pytest.raises(IllegalMove):
        dispatcher.enter(0, "b2-b5")
    dispatcher.enter(0, "b2-b3")
    settle(dispatcher)
    program.answer("c5-c4")
    assert settle(dispatcher).history.moves == [("b2-b3",), ("c5-c4",)]


def test_the_time_until_a_program_is_ready_is_not_charged(clock):
    program = ManualPlayer(1, ready=False)
    dispatcher = seated(new_game("quadrants"), [program, None], clock)
    clock.now = 20
    settle(dispatcher)
    assert program.questions == []
    program.say(Ready())
    settle(dispatcher)
    clock.now = 24
    assert settle(dispatcher).history.result is None
    clock.now = 24.1
    assert ending(settle(dispatcher).history) == (1, "forfeit")


def test_an_answer_that_came_in_time_is_not_late_because_it_was_read_late(clock):
    program = ManualPlayer(1)
    dispatcher = seated(new_game("quadrants"), [program, None], clock)
    program.answer("b2-b3", 0.5)
    clock.now = 100
    assert (settle(dispatcher).history.moves, dispatcher.history.result) == ([("b2-b3",)], None)


def test_a_program_that_takes_thirty_seconds_of_ten_sees_its_opponent_make_three_moves_first(clock):
    slow, quick = ManualPlayer(10), InstantPlayer("2 0 8", 0, 10)
    dispatcher = seated(battle(), [slow, quick], clock)
    turns_played = []
    for clock.now in (9.9, 10, 19.9, 29.9, 30):
        turns_played.append(len(settle(dispatcher).history.moves))
    assert turns_played == [0, 1, 1, 2, 3]
    slow.answer("2 180 4", 30)
    assert settle(dispatcher).history.moves == [("pass", "2 0 8")] * 3 + [("2 180 4", "2 0 8")]
    assert [question.frame for question in slow.questions] == [0, 4]


def test_a_program_is_no_more_and_no_less_late_because_a_person_takes_long(clock):
    program = ManualPlayer(10)
    dispatcher = seated(battle(), [None, program], clock)
    program.answer("2 180 4", 15)
    for clock.now in (5000, 9000):
        dispatcher.enter(ALPHA, "pass")
        settle(dispatcher)
    assert dispatcher.history.moves == [("pass", "pass"), ("pass", "2 180 4")]


def test_an_hq_program_that_never_answers_passes_and_then_forfeits(clock):
    dispatcher = seated(battle(), [InstantPlayer("pass", 0, 1), ManualPlayer(1)], clock)
    clock.now = 59.5
    assert (len(settle(dispatcher).history.moves), dispatcher.history.result) == (59, None)
    clock.now = 62.5
    assert ending(settle(dispatcher).history) == (ALPHA, "forfeit")


def test_a_game_between_programs_is_played_out_with_each_on_its_own_clock(clock):
    dispatcher = Dispatcher(
        battle(turn_limit=6), [InstantPlayer("2 180 4", 2.5, 1), InstantPlayer("2 0 8", 1, 1)], [1, 2], clock
    )
    dispatcher.play_out()
    alpha, beta = zip(*dispatcher.history.moves, strict=True)
    assert (alpha, beta) == (("pass", "pass", "2 180 4") * 2, ("pass", "2 0 8") * 3)


def test_an_illegal_move_forfeits_with_its_cause(clock):
    result = seated(new_game("quadrants"), [InstantPlayer("c3-c4", 0, 1), None], clock).history.result
    assert (result.winner, result.reason) == (1, "forfeit")
    assert result.cause == 'Its move "c3-c4" is illegal: Red has no chip on c3.'


def test_a_program_that_fails_forfeits_even_out_of_turn(clock):
    program = ManualPlayer()
    dispatcher = seated(new_game("quadrants"), [None, program], clock)
    program.say(Failure("It stopped."))
    assert (ending(settle(dispatcher).history), dispatcher.history.result.cause) == ((0, "forfeit"), "It stopped.")


def test_an_answer_to_a_position_that_was_taken_back_is_dropped(clock):
    program = ManualPlayer()
    dispatcher = seated(new_game("quadrants"), [None, program], clock)
    dispatcher.enter(0, "b2-b3")
    settle(dispatcher).referee.rewind(0)
    dispatcher.enter(0, "e2-e3")
    settle(dispatcher)
    program.say(Answer(program.questions[0].request_id, "b5-b4", 0))
    program.answer("e5-e4")
    assert settle(dispatcher).history.moves == [("e2-e3",), ("e5-e4",)]


@pytest.mark.parametrize(("accepts", "result", "declined"), [(True, (None, "agreed"), []), (False, None, [1])])
def test_a_program_answers_an_offer_of_a_draw(clock, accepts, result, declined):
    program, heard = ManualPlayer(), []
    dispatcher = seated(new_game("quadrants"), [None, program], clock)
    dispatcher.on_draw_declined = heard.append
    dispatcher.offer_draw_to(1)
    program.say(DrawAnswer(program.offers[0], accepts))
    assert (ending(settle(dispatcher).history), heard) == (result, declined)


@pytest.mark.parametrize("played_instead", [[], ["e2-e3"]])
def test_a_draw_accepted_in_a_position_that_was_taken_back_does_not_end_the_game(clock, played_instead):
    program = ManualPlayer()
    dispatcher = seated(new_game("quadrants"), [None, program], clock)
    dispatcher.enter(0, "b2-b3")
    settle(dispatcher).offer_draw_to(1)
    dispatcher.referee.rewind(0)
    for move in played_instead:
        dispatcher.enter(0, move)
        settle(dispatcher)
    program.say(DrawAnswer(program.offers[0], True))
    assert settle(dispatcher).history.result is None


def test_closing_the_dispatcher_closes_every_program(clock):
    players = [ManualPlayer(), ManualPlayer()]
    seated(battle(), players, clock).close()
    assert [player.closed for player in players] == [True, True]


def test_a_program_is_shown_the_turns_that_it_missed_and_all_again_after_an_undo():
    history = new_game("hq")
    for _ in range(2):
        history.append(["pass", "pass"])
    dispatcher = Dispatcher(history, [late := InstantPlayer("pass", 2.5, 1), None], [1, 2], Clock())
    for _ in range(4):
        dispatcher.pump()
        dispatcher.enter(BETA, "pass")
        dispatcher.referee.play()
    dispatcher.referee.rewind(3)
    dispatcher.pump()
    told = [([view.turn for view in it.missed], it.view.turn) for it in late.questions]
    assert told == [([0, 1], 2), ([3, 4], 5), ([0, 1, 2], 3)]
    assert {view.seat for it in late.questions for view in it.missed} == {ALPHA}
