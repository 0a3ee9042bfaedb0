"""Playing by the keyboard alone."""

from PySide6.QtWidgets import QApplication

from qtgames.games.quads.view.layout import Slot
from qtgames.players.seating import PERSON
from tests.support.screen import history_of


def reply(user, length):
    user.wait(lambda: len(user.moves) == length and user.board.snapshot.actor is not None)


def test_in_mole_rats_each_turn_starts_with_the_cursor_on_a_free_square(user):
    user.sit(history_of("molerats"), PERSON, "random")
    user.key("Return", "Return")
    reply(user, 2)
    assert user.board.ghost_at in user.board.snapshot.view.warren.frontier


def test_in_quads_each_turn_starts_with_the_cursor_in_the_movers_hand(user):
    user.sit(history_of("quads"), PERSON, "random")
    user.key("Return", "Return")
    reply(user, 2)
    user.key("Return")
    assert isinstance(user.board.selected, Slot) and user.board.selected.seat == 0


def test_enter_presses_a_focused_button_and_the_focus_then_returns_to_the_board(user):
    user.sit(history_of("quadrants"))
    user.play("b2-b3")
    user.buttons()["Undo"].setFocus()
    user.key("Return")
    assert (user.moves, QApplication.focusWidget()) == ([], user.front.area.view)


def test_tab_reaches_each_view_and_shows_when_the_board_has_the_keyboard(user):
    user.window.routes.files.open_example("hq")
    user.settle()
    view, names = user.front.area.view, []
    unmarked = view.grab().toImage().pixel(0, 0)
    while not names or QApplication.focusWidget() is not view:
        user.key("Tab")
        names.append(getattr(QApplication.focusWidget(), "text", str)())
        assert len(names) < 40
    assert {"Alpha", "Beta", "Everything", "Share"} <= set(names)
    assert view.grab().toImage().pixel(0, 0) != unmarked
