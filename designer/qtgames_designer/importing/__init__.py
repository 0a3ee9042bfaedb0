"""This package makes HQ maps from Tiled and plain GeoJSON files. Only `dialog` uses Qt."""
