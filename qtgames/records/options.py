"""A game's options are read here from files and from typed text."""

from qtgames.engine.about import About, Option
from qtgames.files.lenient_input import as_whole, plain_name


def find_option(about: About, name: str) -> Option:
    """Raises ValueError, naming the options that there are."""
    for option in about.options:
        if option.name == name:
            return option
        if option.name == plain_name(name):
            raise ValueError(f"is one of several spellings of {option.name}")
    names = ", ".join(option.name for option in about.options)
    raise ValueError(f"is not an option of {about.title}, which has {names}")


def read_option(option: Option, value: object) -> int:
    """Returns the value that is meant by JSON or by typed text. Raises ValueError."""
    text = str(as_whole(value)).strip().lower()
    if option.is_switch:
        if text in ("true", "yes", "on", "1"):
            return True
        if text in ("false", "no", "off", "0"):
            return False
        raise ValueError("must be true or false")
    if not (text.isascii() and text.isdigit() and len(text) < 16):
        raise ValueError("must be a whole number, 0 or more")
    return int(text)
