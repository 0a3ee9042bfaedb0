"""The user's games: a folder of records and journals, with a cache of their summaries."""

import json
import os
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from qtgames import games
from qtgames.engine.game import Json
from qtgames.files.folders import cache_folder, data_folder
from qtgames.files.json_reader import read_json
from qtgames.files.lenient_input import as_whole, plain_name
from qtgames.files.problems import BadFile
from qtgames.files.saving import Lock, make_folder, save_bytes
from qtgames.records import journal, record

PLAYED_AT = "played_at"
_CACHE_VERSION = 1


class GameSummary(NamedTuple):
    game: str = ""
    """Empty if the file cannot be read."""
    players: tuple[str, ...] = ("", "")
    length: int = 0
    winner: int | None = None
    reason: str = ""
    """Empty if the game is not finished."""
    played_at: float = 0.0

    @classmethod
    def of(cls, document: Json, modified: float) -> "GameSummary":
        """It takes the file's word, and replays nothing."""
        try:
            played_at = datetime.fromisoformat(document[PLAYED_AT]).timestamp()
        except (KeyError, TypeError, ValueError, OverflowError, OSError):
            played_at = modified
        try:
            result = document.get("result") or {"reason": ""}
            fields = [len(document["moves"]), as_whole(result.get("winner")), plain_name(result["reason"]), played_at]
            return cls.checked([plain_name(document["game"]), document.get("players") or ["", ""], *fields])
        except (KeyError, TypeError, AttributeError, ValueError):
            return cls(played_at=modified)

    @classmethod
    def checked(cls, fields: Any) -> "GameSummary":
        """Raises ValueError."""
        match fields:
            case [str(game), [str(first), str(second)], int(length), 0 | 1 | None as winner, str(reason), float(at)]:
                if game in ("", *games.NAMES):
                    return cls(game, (first, second), length, None if winner is None else int(winner), reason, at)
        raise ValueError(fields)


class Entry(NamedTuple):
    path: Path
    summary: GameSummary

    @property
    def is_journal(self) -> bool:
        return self.path.suffix == journal.SUFFIX


class Stamped(NamedTuple):
    """A summary, with the size and time of the file that it was made from."""

    stamp: tuple[int, int]
    summary: GameSummary


def summarise(path: Path) -> Stamped:
    stamp, modified = (0, 0), 0.0
    try:
        status = path.stat()
        stamp, modified = _stamp(status), status.st_mtime
        if path.suffix == journal.SUFFIX:
            heading, played, _ = journal.skim(path)
            return Stamped(stamp, GameSummary.of(heading | played | {"result": None}, modified))
        return Stamped(stamp, GameSummary.of(read_json(path), modified))
    except (BadFile, OSError):
        return Stamped(stamp, GameSummary(played_at=modified))


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns


class Library:
    """Every file's name is unique and the cache is only a cache, so running copies cannot harm each other's games."""

    def __init__(self) -> None:
        self.folder = data_folder() / "games"
        self._cache_folder = cache_folder()
        self._known = self._read_cache()

    def new_path(self, game: str, suffix: str) -> Path:
        """Raises BadFile."""
        make_folder(self.folder)
        return self.folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{game}-{os.urandom(4).hex()}{suffix}"

    def scan(self) -> tuple[list[Entry], list[Path]]:
        """The games with a current summary, newest first, and the files that need one."""
        entries, stale = [], []
        with suppress(OSError), os.scandir(self.folder) as listing:
            for file in listing:
                if file.name.endswith((record.SUFFIX, journal.SUFFIX)):
                    known = self._known.get(file.name)
                    with suppress(OSError):
                        if known and known.stamp == _stamp(file.stat()):
                            entries.append(Entry(Path(file.path), known.summary))
                        else:
                            stale.append(Path(file.path))
        return sorted(entries, key=lambda entry: -entry.summary.played_at), sorted(stale, reverse=True)

    def learn(self, summaries: dict[Path, Stamped]) -> None:
        self._known |= {path.name: stamped for path, stamped in summaries.items()}
        with suppress(BadFile, OSError):
            names = {path.name for path in self.folder.iterdir()}
            self._known = {name: stamped for name, stamped in self._known.items() if name in names}
            make_folder(self._cache_folder)
            save_bytes(self._cache_path, json.dumps(self._known).encode())

    def thumbnail_path(self, path: Path) -> Path:
        return self._cache_folder / f"{path.name}.png"

    def claim(self, path: Path) -> Lock:
        """Raises BadFile if that game is being played."""
        lock = Lock(path)
        if not lock.take():
            raise BadFile.because("this game is open for play in a qtgames window").in_file(path)
        return lock

    def delete(self, path: Path, claim: Lock | None = None) -> None:
        """Raises BadFile."""
        claim = claim or self.claim(path)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise BadFile.because(f"cannot be deleted: {error.strerror}").in_file(path) from error
        finally:
            claim.release()
        claim.remove()
        with suppress(OSError):
            self.thumbnail_path(path).unlink()

    @property
    def _cache_path(self) -> Path:
        return self._cache_folder / f"summaries-{_CACHE_VERSION}.json"

    def _read_cache(self) -> dict[str, Stamped]:
        try:
            cached = json.loads(self._cache_path.read_bytes())
            return {
                name: Stamped(tuple(stamp), GameSummary.checked(fields)) for name, (stamp, fields) in cached.items()
            }
        except (OSError, ValueError, TypeError, AttributeError, RecursionError):
            return {}
