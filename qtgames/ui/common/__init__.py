"""Every screen is built from these parts: widgets, actions, dialogs, settings and background work."""
