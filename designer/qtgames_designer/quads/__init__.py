"""The Quads tile editor."""
