"""This is how Quads looks and is handled: its art, its board and panel, and its diagrams."""
