"""Who plays: computer levels, their worker processes, the referee and matches. No Qt."""
