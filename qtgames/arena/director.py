"""The process that reads and plays a tournament for the window."""

import multiprocessing
from concurrent.futures import BrokenExecutor
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from qtgames.arena.folder import Folder
from qtgames.arena.plan import FILE_NAME, read_plan
from qtgames.arena.tournament import Tournament
from qtgames.engine.problems import BadFile, CannotStart
from qtgames.players.child import give_way
from qtgames.players.jobs import JOB_DIED, side_by_side


class Read(NamedTuple):
    """It starts no program."""

    path: Path


class Play(NamedTuple):
    path: Path
    tournament: Tournament
    jobs: int


class Stopped(NamedTuple):
    trouble: str = ""


def serve(pipe: Connection) -> None:
    """Answers one `Read` or `Play` with the tournament, each game's outcome, and `Stopped`. Any message stops it."""
    give_way(is_awaited=True)
    multiprocessing.current_process().daemon = False  # It has jobs of its own, which end when it does.
    try:
        match pipe.recv():
            case Read(path):
                _tell_of_earlier_games(pipe, Folder(path, read_plan(path / FILE_NAME)[0]))
            case Play(path, tournament, jobs):
                _play(pipe, Folder(path, tournament), jobs)
    except BrokenExecutor:
        pipe.send(Stopped(JOB_DIED))
    except (BadFile, CannotStart) as error:
        pipe.send(Stopped(str(error)))
    else:
        pipe.send(Stopped())


def _tell_of_earlier_games(pipe: Connection, folder: Folder) -> set[int]:
    pipe.send(folder.tournament)
    played = set()
    for found in folder.outcomes():
        if not isinstance(found, BadFile):
            pipe.send(found)
            played.add(found.number)
    return played


def _play(pipe: Connection, folder: Folder, jobs: int) -> None:
    tournament = folder.tournament
    tournament.check_commands()
    with folder.claimed():
        played = _tell_of_earlier_games(pipe, folder)
        numbers = (number for number in range(tournament.total) if number not in played)
        with closing(side_by_side(tournament.play_game, numbers, jobs, pipe.poll)) as outcomes:
            for outcome in outcomes:
                folder.keep(outcome)
                pipe.send(outcome._replace(record=None))
