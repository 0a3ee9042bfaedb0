"""Pictures and animations of games, tile sets and maps. They need Qt, but no display."""

STILL_FORMATS = (".png", ".svg", ".pdf")
MOVING_FORMATS = (".gif", ".html")
PAPERS = {"a4": "A4", "letter": "Letter"}
"""Each by the name that a command takes. Qt knows it by the other."""
