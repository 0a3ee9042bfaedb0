"""The window hosts a game for a friend on a real server, in another process."""

import json
import socket
from urllib.parse import urlsplit

import psutil
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressDialog

from qtgames.players.seating import FRIEND, PERSON
from qtgames.records.record_reader import load_record
from qtgames.ui.play.invitation_page import QrCode
from qtgames.web import hosting
from tests.support import friends
from tests.support.documents import map_of, piece
from tests.support.friends import ApiFriend, kept
from tests.support.screen import random_record


def server_of(link):
    """Returns the child process that listens at the link's port, if one does."""
    for child in psutil.Process().children():
        try:
            if any(it.status == "LISTEN" and it.laddr.port == urlsplit(link).port for it in child.net_connections()):
                return child
        except psutil.Error:
            continue
    return None


def is_served(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


def test_a_friend_is_invited_and_the_game_is_left_continued_finished_and_filed(user):
    link = friends.invite(user, "quadrants")
    assert "is listening on the local network" in user.words()
    user.press("Copy")
    assert QGuiApplication.clipboard().text() == link
    user.press("Show the board")
    assert "has not joined yet" in user.words() and "is listening on the local network" in user.words()
    user.press("Invitation")
    user.key("Esc")
    assert "Invitation" in user.buttons() and not user.window.isFullScreen()
    assert is_served(link)
    user.press("Home")
    user.wait(lambda: not is_served(link))
    user.wait(lambda: [tuple(it.summary.players) for it in kept(user)] == [("Ada", "Invited friend")])

    friends.continue_game(user)
    friends.wait_for_table(user)
    assert user.front.invitation.link.text() == link
    user.window.routes.friends.join(link)
    assert "is for your friend" in user.answer()
    friend = ApiFriend(link)
    user.wait(lambda: "is connected" in user.words() and "Bo" in user.words())
    assert "Invitation" not in user.buttons()
    (stub,) = kept(user)
    texts = [stub.path.read_text()]
    game = min((random_record("quadrants", seed=seed).history for seed in range(20)), key=lambda it: len(it.moves))
    for frame, (move,) in enumerate(game.moves):
        friend.move(move) if frame % 2 else friends.play(user, move)
    user.wait(lambda: "Review" in user.buttons())
    (entry,) = kept(user)
    record = load_record(str(entry.path))
    assert (record.history.moves, record.history.result, record.players) == (game.moves, game.result, ("Ada", "Bo"))
    texts.append(entry.path.read_text())
    assert not any(it in text for text in texts for it in (friends.game_of(user).ticket.token, friend.link.invite))
    user.press("Review")
    user.wait(lambda: user.front.title.startswith("Quadrants: Ada") and user.board.snapshot.result)
    user.window.close()
    user.wait(lambda: not is_served(link))


@pytest.mark.slow
def test_hq_on_ones_own_map_takes_orders_at_once_and_outlives_a_killed_server(user, tmp_path):
    places = {"alpha": (50, 50), "beta": (1100, 750)}
    pieces = [
        piece(side, kind, x + 50 * (kind == "scout"), y) for side, (x, y) in places.items() for kind in ("hq", "scout")
    ]
    document = map_of(pieces, name="Mine")
    (path := tmp_path / "mine.geojson").write_text(json.dumps(document))
    friends.set_up(user, "hq").content_form.load(str(path))
    friend = ApiFriend(link := friends.start(user))
    assert user.front.info.setup.content.name == "Mine"
    user.wait(lambda: "Make Move" in user.buttons())
    user.press("Make Move")
    user.wait(lambda: "Bo is thinking" in user.words())
    server_of(link).kill()
    user.wait(lambda: "Reconnecting" in user.words())
    user.wait(lambda: "Reconnecting" not in user.words())
    assert friend.move("pass")["frame"] == 1
    friend.move("pass")
    user.wait(lambda: "Turn 2: Alpha’s order" in user.words())

    user.press("Continue")
    for frame in (2, 3, 4):
        user.wait(lambda frame=frame: user.board.snapshot.frame == frame)
        assert "Stop" in user.buttons()
        if frame < 4:
            friend.move("pass")
    user.press("Stop")
    user.wait(lambda: "Make Move" in user.buttons())
    user.press("Home")
    assert kept(user)[0].summary[:3] == ("hq", ("Ada", "Bo"), 4)


@pytest.mark.slow
def test_a_rematch_swaps_the_seats_and_keeps_the_server(new_user, home, monkeypatch):
    host = new_user()
    link = friends.invite(host, "quads")
    server = server_of(link)
    monkeypatch.setenv("QTGAMES_HOME", str(home.parent / "friend"))
    guest = new_user()
    monkeypatch.setenv("QTGAMES_HOME", str(home))  # Each window has its own library, and they share the tickets.
    friends.join(guest, link)
    guest.press("Resign")
    guest.answer("Resign")
    host.wait(lambda: "Rematch" in host.buttons())
    host.press("Rematch")
    guest.wait(lambda: "Ada offers a rematch." in guest.words())
    guest.press("Rematch")
    host.wait(lambda: (host.board.snapshot.viewer, guest.board.snapshot.viewer) == (1, 0))
    friends.play(guest, random_record("quads", 1).history.moves[0][0])
    host.wait(lambda: host.board.snapshot.frame == 1)
    assert server_of(link) == server
    for each in (host, guest):
        assert sorted(entry.is_journal for entry in kept(each)) == [False, True]

    host.press("Home")
    guest.wait(lambda: "Ada has left. The game is kept" in guest.words())
    friends.continue_game(host)
    guest.wait(lambda: "Dark is connected" in guest.words())


def test_another_game_needs_no_new_link(new_user, home, monkeypatch):
    host = new_user()
    link = friends.invite(host, "quads")
    monkeypatch.setenv("QTGAMES_HOME", str(home.parent / "friend"))
    guest = new_user()
    monkeypatch.setenv("QTGAMES_HOME", str(home))
    friends.join(guest, link)
    guest.press("Resign")
    guest.answer("Resign")
    host.wait(lambda: "Another game" in host.buttons())
    host.press("Another game")
    host.answer("HQ")
    guest.wait(lambda: "Ada offers a game of HQ." in guest.words())
    guest.press("Play HQ")
    host.wait(lambda: host.front.game == guest.front.game == "hq")
    assert (host.board.snapshot.viewer, guest.board.snapshot.viewer) == (1, 0)


def is_free(port):
    try:
        socket.create_server((hosting.LOOPBACK, port)).close()
    except OSError:
        return False
    return True


@pytest.mark.slow
def test_a_port_that_has_been_taken_is_named_and_a_start_can_be_cancelled(user):
    link = friends.invite(user, "molerats")
    user.press("Home")
    user.wait(lambda: is_free(urlsplit(link).port))  # A process that is ending holds its port a little longer.
    with socket.create_server((hosting.LOOPBACK, urlsplit(link).port)):
        friends.continue_game(user)
        assert f"{urlsplit(link).port}\n\ncannot be listened on" in user.answer()
    before = set(psutil.Process().children())
    friends.continue_game(user)
    (started,) = set(psutil.Process().children()) - before
    user.press("Cancel", next(it for it in user.window.findChildren(QProgressDialog) if it.isVisible()))
    user.wait(lambda: not started.is_running())
    assert user.front is user.window.home and not user.boxes()


def test_a_friend_plays_only_against_the_person_here(user):
    form = friends.set_up(user, "quads").players
    user.press("Swap seats")
    assert form.seating().players == (FRIEND, PERSON) and "Host on" in user.words()
    form.seats[1].player.choose("novice")
    assert form.seating().players == (PERSON, "novice") and "Host on" not in user.words()
    form.seats[0].player.choose(FRIEND)
    assert form.seating().players == (FRIEND, PERSON)
    form.seats[1].name.clear()
    assert form.seating().names[1] == ""


def test_the_qr_code_is_drawn_module_for_module(qtbot):
    qtbot.addWidget(code := QrCode("http://127.0.0.1:8710/tables/0123456789abcdef#invite=" + "a" * 32))
    image, count = code.grab().toImage(), len(code.rows)
    size = image.width() // count
    places = [(image.width() - size * count + size) // 2 + size * place for place in range(count)]
    assert [[int(image.pixelColor(x, y).black() == 255) for x in places] for y in places] == code.rows


@pytest.mark.slow
def test_a_friend_who_is_away_is_not_said_to_be_thinking(new_user, home, monkeypatch):
    host = new_user()
    link = friends.invite(host, "quadrants", seat=1)
    host.press("Show the board")
    assert "Waiting for your friend to join…" in host.words()
    monkeypatch.setenv("QTGAMES_HOME", str(home.parent / "friend"))
    guest = new_user()
    monkeypatch.setenv("QTGAMES_HOME", str(home))
    friends.join(guest, link)
    host.wait(lambda: "Bo is thinking" in host.words())
    guest.press("Home")
    host.wait(lambda: "Red is offline" in host.words())
    assert "Waiting for Bo to come back…" in host.words() and "thinking" not in host.words()
