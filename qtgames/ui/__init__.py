"""The window, its screens, and the controller between them and the engine."""
