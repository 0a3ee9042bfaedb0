"""The computer plays Quadrants here: `novice` in plain Python, and the stronger levels through `search`."""
