"""Every game's board is made of these parts: sprites, paint, themes, commands and a panel. None is a widget."""
