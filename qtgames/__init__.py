"""Four two-player games for the desktop: Quads, Quadrants, Mole Rats and HQ."""

__version__ = "0.1.0"
