"""A game is played on this screen, which is sent one seat's state at a time."""
