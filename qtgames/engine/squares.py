"""Squares are named as in chess. Square 0 is `a1`, at the bottom left, and numbers run along the rows."""

from qtgames.engine.game import IllegalMove

FILES = "abcdefgh"


def square_name(square: int, size: int) -> str:
    row, column = divmod(square, size)
    return f"{FILES[column]}{row + 1}"


def read_square(name: str, size: int) -> int:
    """`name` must be a small letter and digits. Raises IllegalMove if it is off the board."""
    column, row = FILES.find(name[0]), int(name[1:]) - 1
    if not (0 <= column < size and 0 <= row < size):
        raise IllegalMove(f"{name} is not on the board, which runs from a1 to {square_name(size * size - 1, size)}")
    return row * size + column
