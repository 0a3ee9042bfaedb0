"""Quads is played on a tile set, which is defined and read here."""
