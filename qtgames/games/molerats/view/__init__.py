"""This is how Mole Rats looks and is handled: its art, its board and panel, and its diagrams."""
