"""Games as they are stored: their frames, the record file, and the tile sets and maps they are played on. No Qt."""
