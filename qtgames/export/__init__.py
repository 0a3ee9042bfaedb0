"""Pictures and animations of games, tile sets and maps. They need Qt, but no display."""

STILL_FORMATS = (".png", ".svg")
MOVING_FORMATS = (".gif", ".html")
