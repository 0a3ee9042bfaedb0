"""A user's whole folder as a release left it: settings, programs, journals, drafts and a paused tournament."""

import json
import shutil

import pytest

from qtgames.arena import archive, plan
from qtgames.board.theme import DARK
from qtgames.players import roster
from qtgames.players.bots.command import Command
from qtgames.records.game_store import resume
from qtgames.records.record_reader import load_record
from qtgames.ui.common import scorecards, settings
from qtgames_designer.draft import read_draft
from tests.records.test_released import FOLDER, cut_to

FIRST = "program:0a1b2c3d"


@pytest.fixture
def kept(home):
    return shutil.copytree(FOLDER / "home", home)


def test_programs_and_settings_still_apply(kept, new_user):
    assert roster.programs() == [
        (FIRST, "First bøt", Command("/qtgames/bots/first.py", "/qtgames/bots"), "quadrants"),
        ("program:4e5f6a7b", "Any game", Command("cmd:node 'my bot.js'", "/qtgames/bots"), None),
    ]
    user = new_user()
    assert (user.window.stack.theme, len(settings.recent_files())) == (DARK, 3)
    assert scorecards.recall("quads").tally("casual") == "1 lost"
    assert user.window.routes.setup.set_up("quadrants").players.seating()[:2] == (
        ("person", FIRST),
        ("Zoë", "First bøt"),
    )
    user.window.routes.arena.set_up("quadrants")
    assert "3 players, and 6 games in all" in user.words()
    user.window.routes.setup.set_up("hq").start.click()
    assert (user.session.pacing.paces[0], user.board.shows_trails.is_on) == (8, False)


def test_the_first_settings_still_apply(new_user, home):
    home.mkdir()
    shutil.copy(FOLDER / "settings.ini", home)
    user = new_user()
    user.press("Play Quadrants")
    user.press("Start")
    assert user.session.seating[:3] == (("random", "person"), ("Random", "Zoë"), 2.5)
    assert (user.window.stack.theme, user.history.setup.options) == (DARK, {"quiet_limit": 12})
    assert not user.board.shows_legal.is_on


def test_journals_resume_with_their_bots_notes(kept):
    resumed = {path.name.split("-")[-2]: resume(path) for path in kept.glob("games/*.qtjournal")}
    assert {game: (it.record.length, it.loss) for game, it in resumed.items()} == {
        "hq": (2, None),
        "molerats": (4, None),
        "quadrants": (4, None),
    }
    record, seats, _ = resumed["quadrants"]
    assert (seats["players"], record.seeds) == (["person", FIRST], (49437285916970, 278567118045734))
    last = record.notebook.notes[-1]
    assert (last.frame, last.log, [mark.places for mark in last.marks]) == (3, "I play d6-e5\n", [((3, 5), (4, 4))])


@pytest.mark.parametrize("game", ["quads", "molerats", "hq"])
def test_an_unfinished_draft_opens_whole(game, kept):
    (file,) = (kept / "designs" / game).iterdir()
    stored = json.loads(file.read_text("utf-8"))
    draft = read_draft(game, stored)
    assert cut_to(stored, json.loads(json.dumps(draft.to_json()))) == stored
    assert draft.problems()[0].stops_play


def test_a_paused_tournament_has_its_standings_and_the_same_games_still_to_play(kept, new_user):
    (path,) = archive.paths()
    user = new_user()
    user.window.routes.arena.show_tournament(path)
    user.wait(lambda: "Paused: 5 of 6 games" in user.words())
    tournament, stored = plan.read_plan(path / plan.FILE_NAME)
    assert cut_to(stored, plan.to_json(tournament) | {"players": stored["players"]}) == stored
    for number, file in enumerate(sorted(path.glob("*.qtgame"))):
        original = json.loads(file.read_text("utf-8"))
        assert cut_to(original, load_record(str(file)).to_json()) == original
        if number == 4:  # Between two levels, whose opening must come from the same seed as before.
            assert tournament.play_game(number).record["moves"][:4] == original["moves"][:4]
