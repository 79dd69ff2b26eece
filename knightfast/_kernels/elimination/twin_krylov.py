"""The twin of the iteration in krylov.pxi."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

_Tick = Callable[[int], None]


def sweep(matrix: Any, sources: Sequence[float] | None, x: list[float], tick: _Tick) -> list[float]:
    """Return x, after a sweep that changes it in place."""
    indices, chances = matrix.indices, matrix.chances
    for row, (first, stop) in enumerate(pairwise(matrix.indptr)):
        total = 0.0 if sources is None else sources[row]
        for edge in range(first, stop):
            total += chances[edge] * x[indices[edge]]
        x[row] = total
    tick(len(indices) + len(x))
    return x


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    total = 0.0
    for left, right in zip(a, b, strict=True):
        total += left * right
    return total


def _plus(a: Sequence[float], factor: float, b: Sequence[float]) -> list[float]:
    return [left + factor * right for left, right in zip(a, b, strict=True)]


def iterate(matrix: Any, r: list[float], reduction: float, most: int, tick: _Tick) -> tuple[list[float], int]:
    """Return the solution for the right-hand side r, and the iterations made."""
    shadow = [(i + 1) * 2654435769 % 2**32 / 2**32 for i in range(len(r))]
    x, p, done = [0.0] * len(r), r, 0
    rho, norm = _dot(shadow, r), _dot(r, r)
    goal = norm * reduction * reduction
    while done < most and norm > goal:
        done += 1
        v = _plus(p, -1, sweep(matrix, None, p[:], tick))
        divisor = _dot(shadow, v)
        if rho == 0 or divisor == 0:
            break
        alpha = rho / divisor
        x, r = _plus(x, alpha, p), _plus(r, -alpha, v)
        t = _plus(r, -1, sweep(matrix, None, r[:], tick))
        divisor = _dot(t, t)
        omega = _dot(t, r) / divisor if divisor != 0 else 0
        if omega == 0:
            break
        x, r = _plus(x, omega, r), _plus(r, -omega, t)
        divisor, rho, norm = rho, _dot(shadow, r), _dot(r, r)
        p = _plus(r, (rho / divisor) * (alpha / omega), _plus(p, -omega, v))
    return x, done
