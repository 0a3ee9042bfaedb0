"""Tools that make tile sets and maps."""
