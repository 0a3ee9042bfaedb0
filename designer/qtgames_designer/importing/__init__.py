"""Making maps from Tiled and plain GeoJSON files. No Qt."""
