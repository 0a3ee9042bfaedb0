"""Pictures and animations of games, tile sets and maps. They need Qt, but no display."""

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
"""Each by the name that a command takes. Qt knows it by the other."""
