"""Each of the map editor's tools turns the pointer into drags, and a drag into one undo step."""
