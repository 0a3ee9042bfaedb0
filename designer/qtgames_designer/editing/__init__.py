"""What the editors share: a document with undo, a canvas, and the screen around them."""
