"""Linear algebra in doubles, with every sum in a fixed order. A is a graph's matrix, and D that of its `diagonal`."""

from collections.abc import Sequence
from typing import Any

def apply(
    indptr: Sequence[int], indices: Sequence[int], diagonal: Sequence[int], sizes: bytes, x: Any, out: Any
) -> float:
    """out = (D - A) x. Returns the sum of sizes * x * out."""

def combine(a: float, x: Any, b: float, y: Any, sizes: bytes | None) -> float:
    """y = a x + b y. Returns the sum of sizes * y * y, or 0 without `sizes`."""

def subtract(indptr: Sequence[int], indices: Sequence[int], diagonal: Sequence[int], x: Any, residual: Any) -> float:
    """residual -= (D - A) x, as if in twice the precision. Returns the largest |residual / diagonal|."""

def ratio_range(new: Any, old: Any) -> tuple[float, float]:
    """The least and greatest new / old; (0, inf) if some old value is not positive."""
