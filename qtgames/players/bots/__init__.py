"""A bot is an outside program that plays by JSON lines, in a process of its own."""
