"""The knight on a small open square board, of which one quarter is swept."""

from typing import Any

def knight_square(n: int, k: int, row: int, column: int, avx2: bool, /) -> float:
    """The knight's chance of staying on n x n for n <= 64. Unscaled: 8**-k must be a normal double."""

def knight_squares(n: int, queries: Any, out: Any, avx2: bool) -> None:
    """`knight_square` in one sweep for int64 triples (k, row, column), which come in order of k."""
