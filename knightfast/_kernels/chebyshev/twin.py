"""The Python twin of the compiled Chebyshev kernel. It rounds alike."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any

from ..shared.pairs import Pair, pair_product, pair_sum

ROUNDER = 1.5 * 2**52
GROUP = 4

Group = list[tuple[int, float]]  # the target and the weight of each of its edges


def _nearest_whole(x: float) -> float:
    return (x + ROUNDER) - ROUNDER


def _groups(step: Any, node: int) -> list[Group]:
    """Return a node's edges, padded with edges to a last node whose value is 0."""
    edges = range(step.indptr[node], step.indptr[node + 1])
    row = [(step.indices[edge], 1.0 if step.weights is None else float(step.weights[edge])) for edge in edges]
    row += [(-1, 0.0)] * (-len(row) % GROUP)
    return [row[first : first + GROUP] for first in range(0, len(row), GROUP)]


def _gather(groups: list[Group], parts: list[float]) -> float:
    total = 0.0
    for (a, first), (b, second), (c, third), (d, fourth) in groups:
        total += (parts[a] * first + parts[b] * second) + (parts[c] * third + parts[d] * fourth)
    return total


def _recur(whole: float, fraction: float, total: float, older: Pair) -> Pair:
    """Return (whole + fraction) / total - older, as a whole number and a fraction."""
    inverse = 1 / total
    quotient = _nearest_whole(whole * inverse)
    fraction = ((whole - quotient * total) + fraction) * inverse - older[1]
    carry = _nearest_whole(fraction)
    return (quotient - older[0]) + carry, fraction - carry


def series(
    step: Any,
    evens: Sequence[int],
    odds: Sequence[int],
    values: Any,
    coefficients: Any,
    avx2: bool,
    tick: Callable[[int], None],
) -> Any:
    given = [*values.tolist(), 0.0]
    rows = [[(node, _groups(step, node)) for node in side] for side in (evens, odds)]
    wholes = [list(map(_nearest_whole, given)), [0.0] * len(given)]
    fractions = [[value - _nearest_whole(value) for value in given], [0.0] * len(given)]
    sums: list[list[Pair]] = [[(0.0, 0.0)] * len(values) for _ in rows]
    for j, coefficient in enumerate(zip(coefficients[::2], coefficients[1::2], strict=True)):
        side, factor = j % 2, min(j, 2)
        for node, groups in rows[side]:
            value = wholes[side][node], fractions[side][node]
            if j:
                whole, fraction = _gather(groups, wholes[1 - side]), _gather(groups, fractions[1 - side])
                value = _recur(factor * whole, factor * fraction, step.totals[2 * node], value)
                wholes[side][node], fractions[side][node] = value
            if coefficient[0]:
                sums[side][node] = pair_sum(sums[side][node], pair_product(coefficient, value))
            tick(len(groups) + 1)
    return array("d", [pair_sum(even, odd)[0] for even, odd in zip(*sums, strict=True)])
