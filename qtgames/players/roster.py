"""The roster lists the programs that the user has added. The window never starts any other program."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from qtgames.engine.game import Json
from qtgames.files.folders import settings_folder
from qtgames.files.json_reader import read_json
from qtgames.files.json_writer import write_json
from qtgames.files.problems import BadFile
from qtgames.files.saving import make_folder
from qtgames.players.bots.command import Command, names_a_bot
from qtgames.players.entrants import BotChoice, Entrant, read_entrant

FORMAT = "qtgames.programs"
_KEY_PREFIX = "program:"


class Program(NamedTuple):
    key: str
    """Settings and journals refer to the program by its key, which survives a change of name."""
    name: str
    command: Command
    game: str | None = None
    """This is the only game that the program plays, or None if it plays all."""

    def to_json(self) -> Json:
        text, folder = self.command
        return {"key": self.key, "name": self.name, "player": text, "folder": folder, "game": self.game}


def new_key() -> str:
    return _KEY_PREFIX + os.urandom(4).hex()


def is_program(player: str) -> bool:
    return player.startswith(_KEY_PREFIX)


def programs(game: str | None = None) -> list[Program]:
    """Returns the programs whose entries can be read, and only those that play `game` if it is given."""
    with suppress(BadFile):
        found = filter(None, map(_program, _read()["programs"]))
        return [program for program in found if not (game and program.game) or program.game == game]
    return []


def find(key: str) -> Program | None:
    return next((program for program in programs() if program.key == key), None)


def entrant(player: str, seconds: float) -> Entrant:
    """Takes a level's name or a program's key. A removed program gives an entrant that cannot be started."""
    if not is_program(player):
        return read_entrant(player, seconds)
    program = find(player) or Program(player, "A removed program", Command("cmd:"))
    return Entrant(program.name, BotChoice(program.command, seconds))


def read_error() -> BadFile | None:
    """Returns why the list cannot be read, or None if it can."""
    try:
        _read()
    except BadFile as error:
        return error
    return None


def save(program: Program) -> None:
    """Raises BadFile."""
    document = _read_to_change()
    entries = [entry for entry in document["programs"] if _has_key(entry, program.key)]
    if entries:
        entries[0] |= program.to_json()
    else:
        document["programs"].append(program.to_json())
    write_json(_path(), document)


def remove(key: str) -> None:
    """Raises BadFile."""
    document = _read_to_change()
    write_json(_path(), document | {"programs": [entry for entry in document["programs"] if not _has_key(entry, key)]})


def _path() -> Path:
    return settings_folder() / "programs.json"


def _empty() -> Json:
    return {"format": FORMAT, "version": 1, "programs": []}


def _read() -> Json:
    if not os.path.lexists(_path()):
        return _empty()
    try:
        document = read_json(_path())
        if document.get("format") == FORMAT and document.get("version") != 1:
            raise BadFile.because("is from a newer qtgames", "version")
        if document.get("format") != FORMAT or not isinstance(document.get("programs"), list):
            raise BadFile.because("is not a list of programs")
    except BadFile as error:
        raise error.in_file(_path()) from error
    return document


def _read_to_change() -> Json:
    """Copies an unreadable file aside, and then returns an empty list in its place."""
    make_folder(settings_folder())
    try:
        return _read()
    except BadFile as error:
        try:
            shutil.copyfile(_path(), _path().with_suffix(".damaged"))
        except OSError:
            raise error from None
        return _empty()


def _has_key(entry: object, key: str) -> bool:
    return isinstance(entry, dict) and entry.get("key") == key


def _program(entry: object) -> Program | None:
    match {"folder": "", "game": None, **entry} if isinstance(entry, dict) else None:
        case {
            "key": str(key),
            "name": str(name),
            "player": str(text),
            "folder": str(folder),
            "game": str() | None as game,
        }:
            if is_program(key) and names_a_bot(text):
                return Program(key, name, Command(text, folder), game)
    return None
