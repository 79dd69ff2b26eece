"""The twin of linear.pyx. It loops where `sum` would do, because `sum` rounds differently from Python 3.12 on."""

import math
from collections.abc import Callable, Iterable, Sequence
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
    offsets: Sequence[int], targets: Sequence[int], diagonal: Sequence[int], sizes: bytes, x: Any, out: Any
) -> float:
    for node, (low, high) in enumerate(pairwise(offsets)):
        value = diagonal[node] * x[node]
        for target in targets[low:high]:
            value -= x[target]
        out[node] = value
    return _sum_in_runs(size * a * b for size, a, b in zip(sizes, x, out, strict=True))


def combine(a: float, x: Any, b: float, y: Any, sizes: bytes | None) -> float:
    for i, value in enumerate(x):
        y[i] = a * value + b * y[i]
    return 0.0 if sizes is None else _sum_in_runs(size * value * value for size, value in zip(sizes, y, strict=True))


def subtract(offsets: Sequence[int], targets: Sequence[int], diagonal: Sequence[int], x: Any, residual: Any) -> float:
    largest = 0.0
    for node, (low, high) in enumerate(pairwise(offsets)):
        spread = 134217729.0 * x[node]
        top = spread - (spread - x[node])
        total, error = residual[node], 0.0
        for term in (-diagonal[node] * top, -diagonal[node] * (x[node] - top), *(x[t] for t in targets[low:high])):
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


def bandwidths(offsets: Sequence[int], targets: Sequence[int]) -> tuple[int, int]:
    spans = {target - node for node, (low, high) in enumerate(pairwise(offsets)) for target in targets[low:high]}
    return -min(spans | {0}), max(spans | {0})


def eliminate(
    offsets: Sequence[int], targets: Sequence[int], diagonal: Any, conserving: bool, tick: Callable[[int], None]
) -> tuple[Any, Any] | None:
    back, forward = bandwidths(offsets, targets)
    largest = zero = diagonal[0] * 0
    x, slack = list(diagonal), []
    band = [[zero] * (back + forward + 1) for _ in diagonal]  # entry (i, j) is band[i][back + j - i]
    for node, (low, high) in enumerate(pairwise(offsets)):
        slack.append(diagonal[node] - (high - low))
        for target in targets[low:high]:
            band[node][back + target - node] += 1
    for node in reversed(range(len(x))):
        row = band[node][max(0, back - node) : back]
        pivot = slack[node] if conserving else diagonal[node] - band[node][back]
        for entry in row if conserving else ():
            pivot += entry
        if not pivot > 0:
            return None
        x[node] /= pivot
        largest = max(largest, x[node])
        for i in range(max(0, node - forward), node):
            place = back + node - i
            if weight := band[i][place]:
                share, span = weight / pivot, slice(place - len(row), place)
                band[i][span] = [old + share * entry for old, entry in zip(band[i][span], row, strict=True)]
                slack[i] += share * slack[node]
                x[i] += weight * x[node]
        tick(back * forward + 1)
    return x[0], largest
