"""All editors share what is here: a document with undo, a canvas, and the screen around them."""
