"""A summary holds enough of a run to compare the next one with it. The cache keeps the latest for each file."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from qtgames.files.folders import cache_file
from qtgames.files.json_reader import read_json
from qtgames.files.json_writer import write_json
from qtgames.files.problems import BadFile, count
from qtgames.files.saving import make_folder
from qtgames.files.schema import Schema, validate
from qtgames_designer.lab import confidence
from qtgames_designer.lab.confidence import Estimate


class Ending(Schema):
    number: int
    winner: int | None
    reason: str
    length: int


class RunSummary(Schema):
    game: str
    level: str
    options: dict[str, int]
    design: int
    """The design is identified by a hash of the tile set or map."""
    seed: int
    endings: list[Ending] = Field(min_length=1)

    @property
    def title(self) -> str:
        return f"{count(len(self.endings), 'game')} at {self.level}"

    @property
    def reasons(self) -> Counter[str]:
        return Counter(ending.reason for ending in self.endings)

    @property
    def length(self) -> Estimate:
        return confidence.mean({ending.number: ending.length for ending in self.endings})

    def wins(self, seat: int | None) -> Estimate:
        """Returns the share of all games that this seat won, or that were drawn if `seat` is None."""
        return confidence.share({ending.number: ending.winner == seat for ending in self.endings})

    def decided_wins(self, seat: int) -> Estimate:
        return confidence.share({it.number: it.winner == seat for it in self.endings if it.winner is not None})

    def ended_by(self, reason: str) -> Estimate:
        return confidence.share({ending.number: ending.reason == reason for ending in self.endings})


def save_summary(file: Path, summary: RunSummary) -> None:
    with suppress(BadFile):
        make_folder(_path(file).parent)
        write_json(_path(file), summary.model_dump())


def load_summary(file: Path, game: str) -> RunSummary | None:
    with suppress(BadFile):
        summary = validate(RunSummary, read_json(_path(file)))
        return summary if summary.game == game else None
    return None


def _path(file: Path) -> Path:
    return cache_file(file, "playtest", ".json")
