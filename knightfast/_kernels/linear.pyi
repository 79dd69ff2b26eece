"""Linear algebra in doubles, with every sum in a fixed order. A is a graph's matrix, and D that of its `diagonal`."""

from collections.abc import Callable, Sequence
from typing import Any

def apply(
    offsets: Sequence[int], targets: Sequence[int], diagonal: Sequence[int], sizes: bytes, x: Any, out: Any
) -> float:
    """out = (D - A) x. Returns the sum of sizes * x * out."""

def combine(a: float, x: Any, b: float, y: Any, sizes: bytes | None) -> float:
    """y = a x + b y. Returns the sum of sizes * y * y, or 0 without `sizes`."""

def subtract(offsets: Sequence[int], targets: Sequence[int], diagonal: Sequence[int], x: Any, residual: Any) -> float:
    """residual -= (D - A) x, as if in twice the precision. Returns the largest |residual / diagonal|."""

def ratio_range(new: Any, old: Any) -> tuple[float, float]:
    """The least and greatest new / old; (0, inf) if some old value is not positive."""

def bandwidths(offsets: Sequence[int], targets: Sequence[int]) -> tuple[int, int]:
    """How far any edge leads back, and forward, in the order of the nodes."""

def eliminate(
    offsets: Sequence[int], targets: Sequence[int], diagonal: Any, conserving: bool, tick: Callable[[int], None]
) -> tuple[Any, Any] | None:
    """Solve (D - A) x = diagonal within the band, from the last node to the first, without exchanging rows.

    Returns x[0] and a number that bounds every x / nodes, or None at a pivot that is not positive. With `conserving`,
    no node has more edges than its diagonal, and each pivot is a sum of positive terms (Grassmann, Taksar and Heyman).
    The twin works in whatever type of number `diagonal` holds.
    """
