"""The twin of compiled.pyx. It loops where `sum` would do, because `sum` rounds differently from Python 3.12 on."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

_RUN = 256


def _sum_in_runs(terms: Iterable[float]) -> float:
    total = run = 0.0
    for i, term in enumerate(terms, 1):
        run += term
        if i % _RUN == 0:
            total, run = total + run, 0.0
    return total + run


def apply(
    indptr: Sequence[int], indices: Sequence[int], diagonal: Sequence[int], sizes: bytes, x: Any, out: Any
) -> float:
    for node, (low, high) in enumerate(pairwise(indptr)):
        value = diagonal[node] * x[node]
        for target in indices[low:high]:
            value -= x[target]
        out[node] = value
    return _sum_in_runs(size * a * b for size, a, b in zip(sizes, x, out, strict=True))


def combine(a: float, x: Any, b: float, y: Any, sizes: bytes | None) -> float:
    for i, value in enumerate(x):
        y[i] = a * value + b * y[i]
    return 0.0 if sizes is None else _sum_in_runs(size * value * value for size, value in zip(sizes, y, strict=True))


def subtract(indptr: Sequence[int], indices: Sequence[int], diagonal: Sequence[int], x: Any, residual: Any) -> float:
    largest = 0.0
    for node, (low, high) in enumerate(pairwise(indptr)):
        spread = 134217729.0 * x[node]
        top = spread - (spread - x[node])
        total, error = residual[node], 0.0
        for term in (-diagonal[node] * top, -diagonal[node] * (x[node] - top), *(x[t] for t in indices[low:high])):
            rounded = total + term
            moved = rounded - total
            error += (total - (rounded - moved)) + (term - moved)
            total = rounded
        residual[node] = total + error
        largest = max(largest, abs(residual[node]) / diagonal[node])
    return largest


def ratio_range(new: Any, old: Any) -> tuple[float, float]:
    if not all(value > 0 for value in old):
        return 0.0, math.inf
    ratios = [a / b for a, b in zip(new, old, strict=True)]
    return min(ratios), max(ratios)
