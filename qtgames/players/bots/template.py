"""A template is a short bot that works, for an author to start from."""

import os
import sys
from pathlib import Path

from qtgames.files.folders import resource
from qtgames.files.problems import BadFile
from qtgames.files.saving import make_folder, save_bytes
from qtgames.players.bots.command import JAVASCRIPT, SUFFIX

_NEEDED_MODULES = {*sys.stdlib_module_names, "qtgames", "numpy", "shapely", "pydantic", "click"}
SUFFIXES = (SUFFIX, JAVASCRIPT)


def write_template(game: str, path: Path) -> None:
    """Writes the game's template to `path`, but never replaces a file. Raises BadFile."""
    if os.path.lexists(path):
        raise BadFile.because("is there already, and was left as it is").in_file(path)
    if path.suffix == SUFFIX and path.stem in _NEEDED_MODULES:
        cause = f"would hide the module {path.stem} from every bot beside it; try {path.stem}_bot.py"
        raise BadFile.because(cause).in_file(path)
    make_folder(path.parent)
    name = "any_game.js" if path.suffix.lower() == JAVASCRIPT else f"{game}_bot.py"
    save_bytes(path, resource("bots", name).read_bytes())
