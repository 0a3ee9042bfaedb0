"""The arena package schedules tournaments, stores their games and rates the players. It does not use Qt."""
