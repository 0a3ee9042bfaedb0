"""The window plays a friend through a real server in another process."""

import socket
from urllib.parse import urlsplit

from PySide6.QtGui import QGuiApplication

from qtgames.records.record_reader import load_record
from tests.support import friends
from tests.support.friends import ApiFriend
from tests.support.screen import random_record


def is_listening(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


def kept(user):
    user.window.library_model.refresh()
    return user.window.library_model.entries


def continue_game(user):
    user.window.home.unfinished.choose(user.window.home.unfinished.model().index(0, 0))
    friends.wait_for_table(user)


def test_a_friend_is_invited_and_the_game_is_left_continued_finished_and_filed(user, home):
    link = friends.invite(user, "quadrants")
    assert "is listening on the local network" in user.words()
    user.press("Copy")
    assert QGuiApplication.clipboard().text() == link
    user.press("Show the board")
    assert "has not joined yet" in user.words()
    user.press("Invitation")
    user.press("Home")
    user.wait(lambda: not is_listening(link))

    continue_game(user)
    assert user.front.invitation.link.text() == link
    friend = ApiFriend(link)
    user.wait(lambda: "is connected" in user.words() and "Bo" in user.words())
    assert "Invitation" not in user.buttons()
    game = random_record("quadrants").history
    for frame, (move,) in enumerate(game.moves):
        friend.move(move) if frame % 2 else friends.play(user, move)
    user.wait(lambda: "Review" in user.buttons())
    (entry,) = kept(user)
    record = load_record(str(entry.path))
    assert (record.history.moves, record.history.result, record.players) == (game.moves, game.result, ("Ada", "Bo"))
    secrets = (friends.game_of(user).ticket.token, friend.link.invite)
    assert not any(secret in path.read_text() for path in entry.path.parent.iterdir() for secret in secrets)
    user.press("Review")
    user.wait(lambda: user.front.title.startswith("Quadrants: Ada") and user.board.snapshot.result)
    user.window.close()
    user.wait(lambda: not is_listening(link))
