"""This is how Quadrants looks and is handled: its art, its board and panel, and its diagrams."""
