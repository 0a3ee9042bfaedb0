"""The arena's screens manage the user's programs and tournaments."""
