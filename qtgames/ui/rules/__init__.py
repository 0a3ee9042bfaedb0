"""This screen shows a game's rules with their diagrams."""
