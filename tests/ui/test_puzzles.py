"""Puzzles are solved in the window, by real gestures."""

import json
from random import Random

import pytest
from PySide6.QtWidgets import QComboBox, QFileDialog, QProgressDialog

from qtgames.puzzles.collection import Collection
from qtgames.puzzles.lines import Lines
from qtgames.puzzles.puzzle import Puzzle
from qtgames.records.record import Record
from qtgames.records.record_reader import load_record
from qtgames.ui.learn import puzzle_card
from qtgames.ui.learn.puzzle_screen import PuzzleScreen
from qtgames.ui.viewer.screen import ViewerScreen
from tests.support.playing import play_at_random
from tests.support.screen import history_of


def shipped(game, length=2):
    return next(each for each in Collection(game).puzzles if each.length == length)


def open_puzzle(user, puzzle, path):
    puzzle.to_record().save(path)
    user.window.routes.open_file(str(path))
    user.wait(lambda: isinstance(user.front, PuzzleScreen))
    user.settle()


def solve(user):
    while "Solved." not in user.words():
        user.play(user.front.progress.expected)
        user.wait(lambda: user.board.can_act() or "Solved." in user.words())


def open_course(user, game):
    user.window.home.cards[game].learn.click()
    user.settle()


@pytest.mark.parametrize("game", ["quads", "quadrants", "molerats"])
def test_a_record_opens_as_a_puzzle_and_once_solved_is_counted_for_good(new_user, game, tmp_path):
    user, puzzle = new_user(), shipped(game)
    open_puzzle(user, puzzle, tmp_path / "from a friend.qtgame")
    assert "to move and win" in user.words() and not getattr(user.board.snapshot.view, "stack", ())
    solve(user)
    assert user.moves == [*puzzle.opening, *puzzle.solution]
    user.press("Analyse")
    assert isinstance(user.front, ViewerScreen) and user.board.snapshot.frame == puzzle.frame
    user = new_user()
    open_course(user, game)
    assert "1 of 100 solved" in user.words()
    assert any(name.startswith(f"{puzzle.grade.capitalize()}: 1 of") for name in user.buttons())
    assert user.window.library_model.entries == []


@pytest.mark.slow
def test_the_next_puzzle_is_the_next_unsolved_one_of_the_grade(user):
    open_course(user, "quadrants")
    name = next(name for name in user.buttons() if name.startswith("Strong: 0 of"))
    user.press(name)
    assert "Puzzle 1 of 14 · strong" in user.words()
    solve(user)
    user.key("Return")
    assert "Puzzle 2 of" in user.words()
    user.press("Skip")
    assert "Puzzle 3 of" in user.words()
    user.press("‹ Back")
    user.press(name.replace("0 of", "1 of", 1))
    assert "Puzzle 3 of" in user.words()
    for _ in range(3, 15):
        user.press("Skip")
    assert "Puzzle 2 of" in user.words()


def test_a_wrong_move_is_answered_and_that_turn_can_be_tried_again(user, tmp_path):
    open_puzzle(user, puzzle := shipped("quadrants", 3), tmp_path / "p.qtgame")
    user.play(puzzle.solution[0])
    user.wait(user.board.can_act)
    assert "Right." in user.words()
    legal = user.history.game.legal(user.history.last.state)
    user.play(next(move for move in legal if move != puzzle.solution[2]))
    assert "does not win" in user.words()
    user.wait(lambda: len(user.moves) == puzzle.frame + 4)
    assert not user.board.can_act()
    user.press("Try again")
    assert len(user.moves) == puzzle.frame + 2 and "Right." not in user.words()
    solve(user)


def test_a_prompt_that_grows_is_shown_whole(user, tmp_path):
    open_puzzle(user, puzzle := shipped("quadrants", 3), tmp_path / "p.qtgame")
    message = user.front.message
    height = message.height()
    user.click(user.square(puzzle.solution[0][:2]))
    user.settle()
    assert message.height() >= message.heightForWidth(message.width()) > height


def test_enter_presses_the_focused_button_and_not_next_puzzle(user, tmp_path):
    open_puzzle(user, shipped("quadrants"), tmp_path / "p.qtgame")
    solve(user)
    user.buttons()["Analyse"].setFocus()
    user.key("Return")
    assert isinstance(user.front, ViewerScreen)


def test_enter_lays_a_tile_that_was_tried_with_the_mouse(user, tmp_path):
    open_puzzle(user, puzzle := shipped("quads"), tmp_path / "p.qtgame")
    user.key("H", "H")
    user.click(user.slot(puzzle.solution[0][:4]))
    user.click(user.square(puzzle.solution[0][5:]))
    user.key("Return")
    assert user.moves[puzzle.frame :][:1] == [puzzle.solution[0]]


def test_a_hint_marks_the_square_and_then_the_move_and_the_solution_does_not_count(user, tmp_path, monkeypatch):
    monkeypatch.setattr(PuzzleScreen, "solution_milliseconds", 0)
    open_puzzle(user, puzzle := shipped("quads"), tmp_path / "p.qtgame")
    user.press("Hint")
    assert len(user.board.bot_marks) == 1 and not user.board.suggestion
    user.press("Hint")
    assert user.board.suggestion.move == puzzle.solution[0]
    user.press("Solution")
    user.wait(lambda: "That is the solution." in user.words())
    assert user.moves == [*puzzle.opening, *puzzle.solution]
    user.press("‹ Back")
    open_course(user, "quads")
    assert "0 of 100 solved" in user.words()


@pytest.mark.slow
def test_a_proven_frame_is_saved_as_a_puzzle_in_which_any_win_counts(user, tmp_path):
    history = play_at_random(history_of("quads"), Random(1))
    lines = Lines(history.game, history.setup)
    frames = range(len(history.moves) - 4, 0, -1)
    frame, wins = next(
        (at, it) for at in frames if len(it := lines.winning_moves(history.frame(at).state, 99) or ()) > 1
    )
    user.open(Record(history), tmp_path / "game.qtgame")
    user.front.bar.sought.emit(frame)
    user.front.save_puzzle.trigger()
    user.wait(lambda: any(dialog.isVisible() for dialog in user.window.findChildren(QFileDialog)))
    user.pick_file(path := tmp_path / "puzzle.qtgame")
    puzzle = Puzzle.from_record(load_record(str(path)))
    assert (puzzle.frame, puzzle.grade) == (frame, None) and puzzle.solution[0] in wins

    open_puzzle(user, puzzle, path)
    user.play(next(move for move in wins if move != puzzle.solution[0]))
    assert "Checking" in user.words()
    user.wait(user.board.can_act)
    solve(user)
    assert user.history.result.winner == puzzle.solver


@pytest.mark.slow
def test_a_frame_that_is_not_proven_is_no_puzzle(user, tmp_path):
    user.open(Record(play_at_random(history_of("molerats"), Random(1), 1)), tmp_path / "game.qtgame")
    user.front.save_puzzle.trigger()
    assert "No forced win could be proven" in user.answer()


@pytest.mark.parametrize("field", ["mine", {"frame": 999}, {"frame": -1}, {"frame": [1]}])
def test_a_puzzle_field_that_names_no_frame_is_the_users_own(user, tmp_path, field):
    (path := tmp_path / "p.qtgame").write_text(json.dumps(shipped("quads").to_record().to_json() | {"puzzle": field}))
    user.window.routes.open_file(str(path))
    assert isinstance(user.front, ViewerScreen)


def test_another_tile_set_gets_its_own_puzzles_and_the_search_can_be_cancelled(user, monkeypatch):
    open_course(user, "quads")
    assert "Find 10 puzzles" not in user.buttons()
    user.front.findChild(QComboBox).setCurrentText("Slate")
    assert "no puzzles yet" in user.words()
    monkeypatch.setattr(puzzle_card, "MINED_AT_ONCE", 100)
    user.press("Find 10 puzzles")
    dialog = user.front.findChild(QProgressDialog)
    user.wait(lambda: dialog.value() > 0)
    user.press("Cancel", dialog)
    user.press("Solve puzzles")
    assert user.history.setup.content.name == "Slate"
    solve(user)
