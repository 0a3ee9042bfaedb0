"""The playtest lab has the computer play a tile set or map, and reports what the games show."""
