"""The computer plays Mole Rats here: `novice` in plain Python, and the stronger levels through `search`."""
