"""Quadrants has no tile sets or maps, and is always played on this board. Masks have bit 0 for `a1`."""

SIZE = 6
HOME_ROWS = (0xFFF, 0xFFF << 24)
"""Each seat's chips start on these squares."""
GOALS = (1 << 30 | 1 << 35, 1 << 0 | 1 << 5)
"""Each seat must reach these two corners."""
