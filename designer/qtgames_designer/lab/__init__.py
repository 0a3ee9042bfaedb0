"""The playtest lab: computer games on a tile set or map, and what they show."""
