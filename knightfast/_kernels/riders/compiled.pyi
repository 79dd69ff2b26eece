"""Moves of pieces that ride along lines, at a cost proportional to the squares times the piece's directions.

`cells` holds a byte for each square of a rectangle with `columns` columns, in reading order: 0 for a hole, and
otherwise 1, plus 2 on a start and 4 on an end. There are fewer than 2**31 squares. `leaps` and `rides` are pairs
(down, right) that are short enough to land on the rectangle. A square that two of them reach is counted twice.
"""

from collections.abc import Callable, Sequence
from typing import Any

def count_by_running_sums(
    cells: bytes | bytearray,
    columns: int,
    leaps: Sequence[tuple[int, int]],
    rides: Sequence[tuple[int, int]],
    first: int,
    mod: int,
    plain_moves: int,
    out: Any,
    avx2: bool,
    tick: Callable[[int], None],
) -> None:
    """Fill the uint64 buffer `out` with the counts of walks of `first` moves and more, modulo `mod`.

    The caller vouches that residues stay below 2**64 for `plain_moves` moves without reduction, running sums included.
    If that is 0, every addition is reduced.
    """

def count_by_segments(
    cells: bytes | bytearray,
    columns: int,
    rides: Sequence[tuple[int, int]],
    listed: bool,
    first: int,
    mod: int,
    out: Any,
    avx2: bool,
    tick: Callable[[int], None],
) -> None:
    """Do as `count_by_running_sums` does, for a piece with no leaps that takes each of the `rides` both ways.

    Only one of each two opposite rides is given. From one to four of them change the row, and any other is (0, 1).
    No count is kept for each square. If `listed`, each square lists its segments, which is quicker among many holes.
    """

def spread(
    cells: bytes | bytearray,
    columns: int,
    leaps: Sequence[tuple[int, int]],
    rides: Sequence[tuple[int, int]],
    values: Any,
    out: Any,
    avx2: bool,
    tick: Callable[[int], None],
) -> None:
    """Store in `out`, for each open square, the sum of the doubles in `values` on the squares that move to it.

    `values` must be zero on holes. The running sums are compensated, so their error does not grow with a line's length.
    """
