"""The viewer shows a game frame by frame, with comments and analysis."""
