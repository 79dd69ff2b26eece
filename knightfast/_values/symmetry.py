"""The eight symmetries of a square, which is the dihedral group of order 8."""

from enum import IntFlag

Position = tuple[int, int]  # (row, column), from the top left
Offset = tuple[int, int]  # (rows down, columns right)


class Symmetry(IntFlag):
    """Either flip or both, perhaps followed by a transposition. The search kernel reads the same three bits."""

    IDENTITY = 0
    FLIP_ROWS = 1
    FLIP_COLUMNS = 2
    HALF_TURN = FLIP_ROWS | FLIP_COLUMNS
    TRANSPOSE = 4

    def of_offset(self, offset: Offset) -> Offset:
        """Return the image of a jump."""
        return self.of_position(offset, (1, 1))  # a board of one square is flipped about the origin

    def of_position(self, position: Position, shape: tuple[int, int]) -> Position:
        """Return the image of a square on a board of this shape. The row and the column may be NumPy arrays."""
        row, column = position
        flips_rows, flips_columns, transposes = _PARTS[self]
        if flips_rows:
            row = shape[0] - 1 - row
        if flips_columns:
            column = shape[1] - 1 - column
        return (column, row) if transposes else (row, column)


SYMMETRIES = tuple(map(Symmetry, range(8)))

# Testing a flag takes longer than all the rest of `of_position`, so each symmetry is taken apart once.
_PARTS = [
    (Symmetry.FLIP_ROWS in symmetry, Symmetry.FLIP_COLUMNS in symmetry, Symmetry.TRANSPOSE in symmetry)
    for symmetry in SYMMETRIES
]
