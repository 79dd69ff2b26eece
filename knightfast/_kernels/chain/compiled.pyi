"""Markov chains in numbers that cannot underflow.

A precise vector is a buffer of triples (high, low, block), each worth (high + low) * 2**(256 * block) with
1 <= high < 2**256: about 31 digits. Zero is (0, 0, -inf). A matrix is two buffers, mantissas in [1, 2) and binary
exponents, row by row; its zero is (0, -inf).
"""

from collections.abc import Callable, Sequence
from typing import Any

def advance(
    indptr: Sequence[int],
    indices: Sequence[int],
    divisors: Sequence[int],
    values: Any,
    steps: int,
    leaking: bool,
    tick: Callable[[int], None],
) -> None:
    """Replace each precise value by the sum of its neighbours' over its divisor, `steps` times.

    With `leaking`, each edge that a node lacks of its divisor adds 1 to the sum.
    """

def spread(new: Any, old: Any) -> tuple[float, int]:
    """How far, relatively, any ratio new / old is from that of the first nonzero entry; and that entry's index.

    The spread is infinite if the zeros differ, and the index is -1 if all are zero.
    """

def multiply(
    a: tuple[Any, Any], b: tuple[Any, Any], inner: int, avx2: bool, tick: Callable[[int], None]
) -> tuple[Any, Any]:
    """The product of two matrices, of which `b` has `inner` rows."""

def conserve(matrix: tuple[Any, Any], size: int) -> None:
    """Scale each row of a square matrix, whose sum is 1 but for rounding, by that sum."""
