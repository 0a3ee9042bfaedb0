"""The library lists every kept game."""
