"""The computer plays Quads here: `novice` in plain Python, and the stronger levels through `search`."""
