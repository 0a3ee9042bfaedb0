"""The engine says what a game is: its rules, states, events, results, levels and snapshots. No Qt."""
