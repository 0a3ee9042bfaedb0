"""Playing a friend from the window. Every server here listens on loopback only."""

import json
from urllib.request import ProxyHandler, Request, build_opener

from qtgames.players.seating import FRIEND, PERSON
from qtgames.ui.play.join_dialog import JoinDialog
from qtgames.ui.play.remote_game import RemoteGame
from qtgames.ui.play.remote_screen import RemoteScreen
from qtgames.web.links import Link


def set_up(user, game, seat=0, name="Ada", host_on=""):
    """Opens the set-up screen, with the user in `seat` and a friend in the other."""
    user.window.home.setup_wanted.emit(game)
    user.settle()
    user.front.players.seats[seat].choose(PERSON, name)
    user.front.players.seats[1 - seat].player.choose(FRIEND)
    user.front.players.host.address.setText(host_on)
    return user.front


def start(user):
    """Presses Start, and returns the link for the friend."""
    user.press("Start")
    wait_for_table(user)
    return user.front.invitation.link.text()


def invite(user, game, seat=0, host_on=""):
    set_up(user, game, seat, host_on=host_on)
    return start(user)


def paste_link(user, link, name="Bo"):
    user.press("Join a friend…")
    (dialog,) = [dialog for dialog in user.window.findChildren(JoinDialog) if dialog.isVisible()]
    dialog.link.setText(link)
    dialog.name.setText(name)
    user.press("Join", dialog)
    return dialog


def join(user, link, name="Bo"):
    paste_link(user, link, name)
    wait_for_table(user)


def wait_for_table(user):
    user.wait(lambda: isinstance(user.front, RemoteScreen) or user.boxes())
    assert not [box.text() for box in user.boxes()]


def continue_game(user):
    """Chooses the newest game under Continue."""
    games = user.window.home.unfinished
    games.choose(games.model().index(0, 0))


def kept(user):
    user.window.library_model.refresh()
    return user.window.library_model.entries


def game_of(user):
    return user.front.findChild(RemoteGame)


def play(user, move):
    """Waits for the user's turn, makes the move by gestures, and waits until the server has it."""
    user.wait(lambda: user.board.snapshot.actor is not None and user.front.area.isVisible())
    frame = user.board.snapshot.frame
    user.play(move)
    user.wait(lambda: user.board.snapshot.frame > frame)


class ApiFriend:
    """This friend takes the seat through the HTTP API."""

    def __init__(self, link, name="Bo"):
        self.link, self.token = Link.parse(link), None
        self.token = self.call("join", {"invite": self.link.invite, "name": name})["token"]
        self.call()  # A program counts as connected for a while after each call.

    def call(self, name="", body=None):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        request = Request(self.link.api(name), body and json.dumps(body).encode(), headers)
        with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
            return json.load(response)

    def move(self, move):
        return self.call("moves", {"frame": self.call()["frame"], "move": move})

    def resign(self):
        self.call("moves", {"resign": True})
