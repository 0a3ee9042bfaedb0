"""Random clicks and keys. pytest-qt fails a test on any exception in a slot."""

import pytest

from qtgames import games
from qtgames.arena.tournament import Tournament
from qtgames.players import roster
from qtgames.players.bots.command import Command
from qtgames.players.entrants import read_entrant
from qtgames.records.design_folders import autosaves
from qtgames.records.game_store import resume
from qtgames.records.record_reader import load_record
from qtgames_designer.autosave import read_autosave
from tests.support.bots import write_bot
from tests.support.monkey import Monkey
from tests.support.screen import history_of, random_record

ACTS, STRAYING = 500, 6
SEATINGS = [("person", "person"), ("person", "random"), ("random", "person"), ("random", "random")]
SCREENS = {
    "home": lambda window: None,
    "set-up": lambda window: window.routes.setup.set_up("molerats"),
    "rules": lambda window: window.routes.show_rules("hq"),
    "library": lambda window: window.routes.show_library(),
    "viewer": lambda window: window.routes.files.open_example("hq"),
    "play from here": lambda window: window.routes.setup.set_up_branch(random_record("quads"), 5, None),
    "studio": lambda window: window.routes.designer.show_start_screen(),
    "quads editor": lambda window: window.routes.files.open_file("quads:slate"),
    "molerats editor": lambda window: window.routes.files.open_file("molerats:quick-dig"),
    "map editor": lambda window: window.routes.files.open_file("hq:salt-flats"),
    "lab": lambda window: (window.routes.files.open_file("quads:slate"), window.stack.front.lab_wanted.emit()),
    "arena": lambda window: window.routes.arena.show_arena(),
    "tournament set-up": lambda window: window.routes.arena.set_up("quads"),
    "tournament": lambda window: window.routes.arena.start(
        Tournament("quadrants", [read_entrant("random"), read_entrant("novice")], 30, keeps_records=True)
    ),
}


def assert_all_that_is_kept_opens(home):
    assert all(resume(path).loss is None for path in home.glob("games/*.qtjournal"))
    assert all(not load_record(str(path)).warnings for path in home.rglob("*.qtgame"))
    assert all(read_autosave(path) for path in autosaves())


@pytest.mark.slow
@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("players", SEATINGS, ids="-".join)
def test_random_play_breaks_nothing_and_every_kept_game_opens(user, home, game, players):
    monkey = Monkey(user, f"{game} {players}")
    for _ in range(6):
        hides = {"hidden_hands": monkey.rng.random() < 0.5} if game == "quads" else {}
        user.sit(history_of(game, **hides), *players)
        for _ in range(150):
            monkey.act()
        monkey.go_home()
    assert_all_that_is_kept_opens(home)


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_random_use_of_every_screen_breaks_nothing(user, home, screen, tmp_path):
    library = user.window.library_model.library
    for game in ("quads", "quadrants"):
        random_record(game).save(library.new_path(game, ".qtgame"))
    roster.save(roster.Program(roster.new_key(), "Bot", Command.for_file(write_bot(tmp_path))))
    monkey, kind, since_seen = Monkey(user, f"{screen} {ACTS}"), None, 0
    for _ in range(ACTS):
        since_seen = 0 if type(user.front) is kind else since_seen + 1
        if kind is None or since_seen > STRAYING:
            monkey.go_home()
            SCREENS[screen](user.window)
            kind = type(user.front)
        monkey.act()
    monkey.go_home()
    assert_all_that_is_kept_opens(home)
