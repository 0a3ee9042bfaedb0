"""The designer: editors for tile sets and maps, importers, and the playtest lab."""

from importlib import import_module
from typing import Any


def part(game: str, module: str) -> Any:
    """One of the modules that every designable game has here. docs/architecture.md lists them."""
    return import_module(f"{__name__}.{game}.{module}")
