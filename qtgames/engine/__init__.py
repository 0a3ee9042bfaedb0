"""What a game is, and how a file is read and written. No Qt."""
