"""Games are stored here: their frames, their files, and the tile sets and maps that they are played on. No Qt."""
