"""The window hosts a game, and a friend plays it on a phone."""

from qtgames.records.record_reader import load_record
from tests.browser.gestures import play_quadrants
from tests.browser.visitor import PHONE, Visitor, chromium
from tests.support import friends

SHORT_GAME = "a2-a3 e5-e4 a3-a4 e4-d4 a4xb5 d4-e4 b5xa6 e4-d4 e2-e3 d4-c4 e3-e4 c4-b4 e4xf5 b4-c4 f5xe6 c4-b4 e6xf6"


def test_a_game_is_played_to_its_end_between_the_window_and_a_browser(user):
    link, moves = friends.invite(user, "quadrants"), SHORT_GAME.split()
    with chromium() as browser:
        friend = Visitor(browser, PHONE).join(link)
        user.wait(lambda: "Bo" in user.words())
        for frame, move in enumerate(moves):
            play_quadrants(friend, 1, move) if frame % 2 else friends.play(user, move)
            user.wait(lambda frame=frame: user.board.snapshot.frame > frame)
            friend.reaches(frame + 1)
        friend.sees("Red wins")
        assert friend.faults == []
    user.wait(lambda: "Review" in user.buttons())
    user.window.library_model.refresh()
    (entry,) = user.window.library_model.entries
    assert [move for (move,) in load_record(str(entry.path)).history.moves] == moves
