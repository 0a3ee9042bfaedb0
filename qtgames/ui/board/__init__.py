"""These widgets show any game's board and panel. Play, the viewer and the designer all use them."""
