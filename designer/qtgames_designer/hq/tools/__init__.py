"""The map editor's tools. Each turns the pointer into drags, and a drag into one step of undo."""
