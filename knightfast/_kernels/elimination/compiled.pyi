"""Gaussian elimination within a band. A is a graph's matrix, and D that of its `diagonal`."""

from collections.abc import Callable, Sequence
from typing import Any

def bandwidths(indptr: Sequence[int], indices: Sequence[int]) -> tuple[int, int]:
    """How far any edge leads back, and forward, in the order of the nodes."""

def eliminate(
    indptr: Sequence[int], indices: Sequence[int], diagonal: Any, conserving: bool, tick: Callable[[int], None]
) -> tuple[Any, Any] | None:
    """Solve (D - A) x = diagonal within the band, from the last node to the first, without exchanging rows.

    Returns x[0] and a number that bounds every x / nodes, or None at a pivot that is not positive. With `conserving`,
    no node has more edges than its diagonal, and each pivot is a sum of positive terms (Grassmann, Taksar and Heyman).
    The twin works in whatever type of number `diagonal` holds.
    """
