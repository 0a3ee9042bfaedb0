"""Work runs in another process through this package alone. No Qt."""
