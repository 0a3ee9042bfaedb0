"""This package is the Mole Rats tile editor."""
