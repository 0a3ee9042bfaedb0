"""What every board shares: the theme, sprites, the base scene, and the view that pans and zooms."""
