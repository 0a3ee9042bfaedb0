"""This package is the Quads tile editor."""
