"""The Mole Rats tile editor."""
