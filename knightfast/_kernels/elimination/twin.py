"""The twin of compiled.pyx."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any


def bandwidths(indptr: Sequence[int], indices: Sequence[int]) -> tuple[int, int]:
    spans = {target - node for node, (low, high) in enumerate(pairwise(indptr)) for target in indices[low:high]}
    return -min(spans | {0}), max(spans | {0})


def eliminate(
    indptr: Sequence[int], indices: Sequence[int], diagonal: Any, conserving: bool, tick: Callable[[int], None]
) -> tuple[Any, Any] | None:
    back, forward = bandwidths(indptr, indices)
    largest = zero = diagonal[0] * 0
    x, slack = list(diagonal), []
    band = [[zero] * (back + forward + 1) for _ in diagonal]  # entry (i, j) is band[i][back + j - i]
    for node, (low, high) in enumerate(pairwise(indptr)):
        slack.append(diagonal[node] - (high - low))
        for target in indices[low:high]:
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
