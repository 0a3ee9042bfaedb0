"""Who plays: computer levels, their worker processes, outside bots, the referee and matches. No Qt."""
