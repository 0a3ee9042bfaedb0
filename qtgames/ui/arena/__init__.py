"""The arena’s screens: the user’s programs, and tournaments."""
