"""The computer plays HQ here: `novice` in plain Python, and the stronger levels through `search`."""
