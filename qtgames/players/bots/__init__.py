"""Outside bots: programs that play by JSON lines, each in a process of its own."""
