"""Tournaments: who plays whom, the folder that keeps the games, standings and ratings. No Qt."""
