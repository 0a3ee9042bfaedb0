"""The viewer as an analysis board: side lines, the best moves, and learning from mistakes."""

import json

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from qtgames import games
from qtgames.files.folders import resource
from qtgames.games.hq.view.terrain_art import flip_y
from qtgames.players import analysis_worker
from qtgames.records.record import Record
from qtgames.records.record_reader import load_record
from qtgames.ui.common import settings
from qtgames.ui.viewer.replay import Replay
from tests.support.playing import THROWN_AWAY
from tests.support.screen import LEFT, RIGHT, history_of, random_record


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.qtgame"


def state(user):
    return user.front.findChild(Replay).study.state()


def position(user):
    return " ".join(step[0] for step in state(user).position)


def listed(user):
    model = user.front.move_list.model()
    return [[model.index(row, column).data() for column in (0, 1)] for row in range(model.rowCount())]


def click_move(user, row, column):
    moves = user.front.move_list
    moves.scrollTo(cell := moves.model().index(row, column))
    QTest.mouseClick(moves.viewport(), LEFT, pos=moves.visualRect(cell).center())


def choose(user, text):
    (menu := user.front.line_menu.menu).popup(user.window.pos())
    entry = next(each for each in menu.actions() if each.iconText() == text)
    assert entry.isEnabled()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
    user.settle()


def another_move(user):
    played = user.moves[user.board.snapshot.frame : user.board.snapshot.frame + 1]
    return next(move for move in user.history.game.legal(user.board.snapshot.view) if [move] != played)


def with_nested_lines(user, path):
    user.open(Record(history_of("quadrants", "b2-b3", "c5-c4", "b3xc4")), path)
    user.key("Right")
    user.play("a5-a4")
    user.play("a2-a3")
    user.key("Left")
    user.play("f2-f3")


@pytest.mark.parametrize("game", ["quads", "quadrants", "molerats"])
def test_a_move_for_either_side_starts_a_line_that_is_there_next_time(user, path, game):
    user.open(record := random_record(game, 8), path)
    user.key("Right", "Right", "Right")
    tried = []
    for _ in range(2):
        user.play(move := another_move(user))
        tried.append(move)
    assert "Side line, move 5" in user.words()
    view = user.board.snapshot.view
    user.key("C")
    QTest.keyClicks(user.front.comment, "Better")
    user.press("‹ Back")
    saved = json.loads(path.read_text("utf-8"))
    assert saved.pop("variations")["lines"] == [{"frame": 3, "moves": tried, "comments": {"5": "Better"}}]
    assert saved == json.loads(json.dumps(record.to_json()))

    user.window.routes.files.open_file(str(path))
    user.settle()
    click_move(user, 3, 0)
    game = user.history.game
    assert game.view_to_json(user.board.snapshot.view) == game.view_to_json(view)
    assert user.front.comment.toPlainText() == "Better"


def test_lines_nest_and_can_be_promoted_deleted_and_brought_back(user, path):
    with_nested_lines(user, path)
    first, last = ["b2 to b3", "c5 to c4"], ["b3 takes c4", None]
    assert listed(user) == [first, ["…", "a5 to a4"], ["a2 to a3", None], ["f2 to f3", None], last]
    choose(user, "Promote")
    assert listed(user)[2:4] == [["f2 to f3", None], ["a2 to a3", None]]
    user.key("V")
    assert position(user) == "b2-b3 a5-a4 a2-a3"
    user.key("Delete")
    assert (len(listed(user)), position(user)) == (4, "b2-b3 a5-a4")
    choose(user, "Delete the line")
    assert (listed(user), position(user)) == ([first, last], "b2-b3")
    user.key("Ctrl+Z", "Right")
    assert position(user) == "b2-b3 a5-a4 f2-f3"
    user.key("G")
    user.play("c5-c4")
    assert ("Move 2 of 3" in user.words(), len(listed(user))) == (True, 4)


def test_a_line_is_made_the_main_line_of_a_copy_that_holds_the_game_too(user, path, home):
    with_nested_lines(user, path)
    choose(user, "Make it the main line of a copy")
    assert user.moves == ["b2-b3", "a5-a4", "f2-f3"]
    (copy,) = (home / "games").iterdir()
    lines = json.loads(copy.read_text("utf-8"))["variations"]["lines"]
    assert lines == [{"frame": 1, "moves": ["c5-c4", "b3xc4"]}, {"frame": 2, "moves": ["a2-a3"]}]
    user.play("f5-f4")
    user.press("‹ Back")
    assert len(json.loads(copy.read_text("utf-8"))["variations"]["lines"]) == 3
    assert json.loads(path.read_text("utf-8"))["moves"] == ["b2-b3", "c5-c4", "b3xc4"]


def test_save_as_an_export_and_play_from_here_follow_the_line(user, path, tmp_path):
    with_nested_lines(user, path)
    user.front.save_as.trigger()
    user.pick_file(other := tmp_path / "other.qtgame")
    user.wait(other.exists)
    assert len(json.loads(other.read_text("utf-8"))["variations"]["lines"]) == 2
    user.front.exports[1].trigger()
    user.pick_file(tmp_path / "out")
    user.wait(lambda: "Saved as out.svg." in user.words())
    assert "f2 to f3" in (tmp_path / "out.svg").read_text("utf-8")
    user.press("Play from here")
    user.press("Start")
    assert user.moves[:3] == ["b2-b3", "a5-a4", "f2-f3"]


def test_lines_that_another_copy_of_the_app_has_saved_are_not_overwritten(user, path, home):
    user.open(Record(history_of("quadrants", "b2-b3")), path)
    theirs = {"format": "qtgames.variations", "lines": [{"frame": 0, "moves": ["f2-f3"]}]}
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | {"variations": theirs}), "utf-8")
    user.play("a2-a3")
    user.press("‹ Back")
    (copy,) = (home / "games").iterdir()
    assert json.loads(path.read_text("utf-8"))["variations"] == theirs
    assert json.loads(copy.read_text("utf-8"))["variations"]["lines"][0]["moves"] == ["a2-a3"]


@pytest.mark.parametrize("seat", [0, 1])
def test_in_hq_a_line_is_an_order_and_the_turns_that_follow(user, path, seat):
    user.open(Record(history_of("hq", *[("2 90 10", "2 270 10"), ("3 80 10", "3 260 10")] * 15)), path)
    user.click(flip_y(user.board.snapshot.view.army(seat)[1].at))
    user.click((500, -20), RIGHT)
    user.press("Make Move")
    (line,) = state(user).side_lines
    assert [step[1 - seat] for step in line.moves] == [step[1 - seat] for step in user.moves[:20]]
    assert [step[seat] for step in line.moves[1:4]] == [user.moves[1][seat], "pass", user.moves[3][seat]]
    assert user.front.move_list.isVisible()
    user.key("]", "]", "]", "Space")
    user.wait(lambda: "Side line, turn 20" in user.words())
    assert user.board.snapshot.view.army(seat)[1].y < user.history.view(20, None).army(seat)[1].y - 50
    user.key("Return")
    assert state(user).side_lines[0].end == 40


def test_a_line_in_a_game_in_progress_is_no_move_of_it_and_is_kept(user, home):
    user.sit(history_of("quadrants", "a2-a3"))
    user.press("Review")
    user.play("f5-f4")
    user.press("‹ Back")
    user.play("a5-a4")
    user.session.resign(0)
    user.window.stack.go_home()
    (file,) = (home / "games").iterdir()
    saved = json.loads(file.read_text("utf-8"))
    assert (saved["moves"], saved["variations"]["lines"]) == (["a2-a3", "a5-a4"], [{"frame": 1, "moves": ["f5-f4"]}])


def test_a_line_in_mole_rats_draws_no_tile_that_the_game_has_not(user):
    user.sit(random_record("molerats", 4).history)
    user.press("Review")
    user.key("Left")
    user.play(another_move(user))
    assert user.board.snapshot.view.drawn == user.history.last.state.drawn
    assert user.board.snapshot.view.stack == ()
    assert "A move here would show the next tile." in user.words()
    user.front.move_made.emit(0, another_move(user))
    assert state(user).side_lines[0].end == 4


@pytest.mark.parametrize(("game", "options"), [("hq", {}), ("quads", {"hidden_hands": True})])
def test_a_game_with_secrets_has_no_lines_until_it_is_over(user, game, options):
    user.sit(history := random_record(game, 4, **options).history, "person", "random")
    session = user.session
    session.record.variations.add((*history.moves[:3], history.moves[2]))
    user.press("Review")
    user.key("Home")
    user.front.move_made.emit(0, "2 0 10" if game == "hq" else another_move(user))
    assert (state(user).side_lines, state(user).line, user.board.can_act()) == ([], (), False)
    assert "once the game is over" in user.words()
    session.resign(0)
    user.wait(user.board.can_act)
    assert len(state(user).side_lines) == 1


@pytest.mark.parametrize("game", games.NAMES)
def test_the_panel_fits_a_small_window_without_scrolling(user, path, game):
    user.open(load_record(str(resource("examples", f"{game}.qtgame"))), path)
    user.window.resize(900, 560)
    user.key("End", "Left", "Left", "N" if game == "hq" else "Left")
    user.front.move_made.emit(user.board.snapshot.actor, "1 0 0" if game == "hq" else another_move(user))
    user.settle()
    assert "Side line" in user.words()
    assert not any(area.verticalScrollBar().maximum() for area in user.front.findChildren(QScrollArea))


def best_words(user):
    return list(user.front.analysis.best_lines.words())


@pytest.mark.parametrize(
    "game", ["quadrants", *(pytest.param(it, marks=pytest.mark.slow) for it in games.NAMES if it != "quadrants")]
)
def test_the_best_three_moves_are_drawn_and_a_line_can_be_stepped_through(user, path, game):
    settings.remember("analyse", True)
    user.open(load_record(str(resource("examples", f"{game}.qtgame"))), path)
    before, start = path.read_bytes(), 56 if game == "hq" else 6
    user.front.bar.sought.emit(start)
    user.wait(lambda: sum(word.rank == 2 for word in best_words(user)) > 2)
    drawn, chances = user.board.alternatives, [word.text for word in best_words(user) if not word.steps]
    assert len({each.suggestion for each in drawn}) == 3
    assert user.words().count(chances[0]) >= 1
    assert [each.caption for each in drawn] == [text.removesuffix(" chances") for text in chances]

    word = next(word for word in best_words(user) if (word.rank, word.steps) == (2, 1))
    QTest.mouseClick(user.front.analysis.best_lines, LEFT, pos=word.rect.center().toPoint())
    assert state(user).position[start][0] == drawn[2].suggestion.move
    user.key("Right", "Right")
    assert (state(user).frame, state(user).is_kept) == (start + 3, False)
    user.wait(lambda: best_words(user))
    assert not user.record.variations and path.read_bytes() == before
    user.key("Shift+K")
    assert user.record.variations


@pytest.mark.slow
def test_mistakes_are_put_to_the_person_and_the_analysis_is_kept(user, path, monkeypatch):
    settings.remember("analyse", True)
    user.open(Record(history_of("quadrants", *THROWN_AWAY.split())), path)
    before = path.read_bytes()
    user.wait(lambda: "Mistakes: Red" in user.words())
    findings = user.front.analysis.graph.findings
    for frame in findings.mistakes[:-1]:
        user.front.bar.sought.emit(frame + 1)
        assert user.words().count(findings.chances_in_words(user.front.info, frame + 1)) >= 2

    user.press("Learn from your mistakes")
    assert state(user).frame != len(user.moves) - 1
    while state(user).frame != len(user.moves) - 1:
        assert "Shift with the arrow keys" in user.words()
        user.buttons()["Show the answer"].setFocus()
        user.key("Return")
        assert not state(user).is_kept and "Next mistake" in user.buttons()
        user.key("Return")
    user.press("Stop")
    assert "Shift with the arrow keys" not in user.words()
    user.key("Home", "Shift+L")
    assert state(user).frame == len(user.moves) - 1
    assert "Find a better move for Red" in user.words()
    assert not (user.board.alternatives or best_words(user))
    user.play(user.moves[-1])
    assert "That is the move that was played. Try another." in user.words()
    user.play(another_move(user))
    user.wait(lambda: "than with the best move. It misses a move that wins at once. Try another." in user.words())
    user.play("e5xf6")
    assert "Yes, that is the best move." in user.words()
    user.press("Finish")
    assert "You found a better move for 1 of" in user.words()
    user.press("Close")
    user.key("Shift+L")
    assert "mistake 1 of" in user.words()
    user.press("‹ Back")
    assert path.read_bytes() == before

    monkeypatch.delattr(analysis_worker.AnalysisWorker, "ask")
    user.window.routes.files.open_file(str(path))
    user.wait(lambda: "Mistakes: Red" in user.words())
    assert user.front.analysis.graph.findings == findings
