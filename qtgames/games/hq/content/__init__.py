"""HQ is played on a map, which is defined and read here."""
