"""On these screens the user chooses the players, the options, and the tile set or map."""
