"""Games, tile sets and maps are exported as pictures and animations. This needs Qt, but no display."""

from qtgames.files.file_kinds import FileKind

KINDS_BY_SUFFIX = {
    ".png": FileKind.PNG,
    ".svg": FileKind.SVG,
    ".pdf": FileKind.PDF,
    ".gif": FileKind.GIF,
    ".html": FileKind.HTML,
}
STILL_FORMATS = (".png", ".svg", ".pdf")
PAPERS = {"a4": "A4", "letter": "Letter"}
"""This maps a paper's name on the command line to its name in Qt."""
