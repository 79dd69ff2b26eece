"""The twin of compiled.pyx. It loops where `sum` would do, because `sum` rounds differently from Python 3.12 on."""

import math
from array import array
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

_RUN = 256
_LANES = 4
_LEFT_OUT = -1
_FREE = -2
_LEAST_ENTRY = 1e-150

_Wide = tuple[float, float]  # the unevaluated sum of two doubles


def dot(x: Any, y: Any, sizes: bytes | None) -> float:
    terms = [float(a * b * size) for a, b, size in zip(x, y, sizes or b"\1" * len(x), strict=True)]
    total = 0.0
    for first in range(0, len(terms), _RUN):
        lanes = [0.0] * _LANES
        for i, term in enumerate(terms[first : first + _RUN]):
            lanes[i % _LANES] += term
        total += (lanes[0] + lanes[1]) + (lanes[2] + lanes[3])
    return total


def combine(a: float, x: Any, b: float, y: Any) -> None:
    for i, value in enumerate(x):
        y[i] = a * value + b * y[i] if b else a * value


def multiply(x: Any, y: Any, out: Any) -> None:
    for i, value in enumerate(x):
        out[i] = value * y[i]


def as_doubles(numbers: Any) -> "array[float]":
    return array("d", memoryview(numbers).tolist())


def ratio_range(new: Any, old: Any) -> tuple[float, float]:
    ratios = [a / b if b > 0 else math.nan for a, b in zip(new, old, strict=True)]
    return (0.0, math.inf) if any(map(math.isnan, ratios)) else (min(ratios), max(ratios))


def prolong(groups: Sequence[int], coarse: Any, x: Any) -> None:
    for node, group in enumerate(groups):
        if group >= 0:
            x[node] += coarse[group]


def take(places: Sequence[int], x: Any, out: Any) -> None:
    for i, place in enumerate(places):
        out[i] = x[place] if place >= 0 else 0.0


def _exact_sum(a: float, b: float) -> _Wide:
    rounded = a + b
    moved = rounded - a
    return rounded, (a - (rounded - moved)) + (b - moved)


def _halves(a: float) -> _Wide:
    spread = 134217729.0 * a
    top = spread - (spread - a)
    return top, a - top


def _exact_product(a: float, b: float) -> _Wide:
    (a_high, a_low), (b_high, b_low), rounded = _halves(a), _halves(b), a * b
    return rounded, ((a_high * b_high - rounded) + a_high * b_low + a_low * b_high) + a_low * b_low


def _wide_sum(a: _Wide, b: _Wide) -> _Wide:
    high, low = _exact_sum(a[0], b[0])
    return high, low + (a[1] + b[1])


def _rows(indptr: Sequence[int], indices: Sequence[int], weights: Any) -> list[list[tuple[int, float]]]:
    """Return, for each node, the target and the weight of each of its edges."""
    edges = list(zip(indices, [1.0] * len(indices) if weights is None else weights.tolist(), strict=True))
    return [edges[first:stop] for first, stop in pairwise(indptr)]


def _row_sum(row: list[tuple[int, float]], x: Any) -> float:
    total = 0.0
    for first in range(0, len(row), _RUN):
        run = 0.0
        for target, weight in row[first : first + _RUN]:
            run += weight * x[target]
        total += run
    return total


class Laplacian:
    def __init__(
        self, indptr: Sequence[int], indices: Sequence[int], weights: Any, exits: Any, sizes: bytes | None
    ) -> None:
        self.rows, self._exits = _rows(indptr, indices, weights), exits.tolist()
        self._sizes = sizes or b"\1" * len(exits)
        self.totals = array("d", self._exits)
        for node, row in enumerate(self.rows):
            for _, weight in row:
                self.totals[node] += weight

    def _row_product(self, node: int, x: Any) -> float:
        own = x[node]
        value: float = self._exits[node] * own
        for target, weight in self.rows[node]:
            value += weight * (own - x[target])
        return value

    def _relax(self, nodes: range, sources: Any, x: Any) -> None:
        for node in nodes:
            value = sources[node]
            for target, weight in self.rows[node]:
                value += weight * x[target]
            x[node] = value / self.totals[node]

    def apply(self, x: Any, out: Any, shift: float) -> float:
        for node, total in enumerate(self.totals):
            out[node] = self._row_product(node, x)
            if shift:
                out[node] -= shift * total * x[node]
        return dot(x, out, self._sizes)

    def gather(self, x: Any, factor: float, y: Any) -> float:
        for node, row in enumerate(self.rows):
            y[node] = _row_sum(row, x) + factor * y[node]
        return dot(x, y, self._sizes)

    def subtract(self, x: Any, residual: Any) -> None:
        for node, row in enumerate(self.rows):
            total = _wide_sum((residual[node], 0.0), _exact_product(-self._exits[node], x[node]))
            for target, weight in row:
                difference, rest = _exact_sum(x[target], -x[node])
                high, low = _exact_product(weight, difference)
                total = _wide_sum(total, (high, low + weight * rest))
            residual[node] = total[0] + total[1]

    def descend(self, sources: Any, x: Any, groups: Sequence[int], coarse: Any) -> None:
        for vector in x, coarse:
            vector[:] = array("d", [0]) * len(vector)
        self._relax(range(len(x)), sources, x)
        for node, group in enumerate(groups):
            if group >= 0:
                coarse[group] += self._sizes[node] * (sources[node] - self._row_product(node, x))

    def relax_backward(self, sources: Any, x: Any) -> None:
        self._relax(range(len(x) - 1, -1, -1), sources, x)

    def aggregate(self, size: int, strong: float, dominant: float) -> tuple["array[int]", int]:
        rows = [[edge for edge in row if edge[0] != node] for node, row in enumerate(self.rows)]
        heaviest = [max((weight for _, weight in row), default=0.0) for row in rows]
        groups, count = array("i", [_FREE]) * len(rows), 0
        for node, row in enumerate(rows):
            linked = 0.0
            for _, weight in row:
                linked += weight
            if self._exits[node] >= dominant * linked:
                groups[node] = _LEFT_OUT

        for root in range(len(rows)):
            if groups[root] != _FREE:
                continue
            pull, members = {root: 0.0}, 0
            while pull and members < size:
                node = max(pull, key=pull.__getitem__)
                del pull[node]
                groups[node] = count
                members += 1
                for other, weight in rows[node]:
                    if groups[other] == _FREE and weight >= strong * max(heaviest[node], heaviest[other]):
                        pull[other] = pull.get(other, 0.0) + weight
            if members > 1:
                count += 1
            else:
                groups[root] = _FREE

        for node, row in enumerate(rows):
            if groups[node] == _FREE:
                other, _ = max(row, key=lambda edge: edge[1])
                if groups[other] == _FREE:
                    groups[other] = count
                    count += 1
                groups[node] = groups[other]
        return groups, count

    def coarsen(
        self, groups: Sequence[int], count: int
    ) -> tuple["array[int]", "array[int]", "array[float]", "array[float]"]:
        sums: list[dict[int, float]] = [{} for _ in range(count)]
        exits = array("d", [0]) * count
        for node, group in enumerate(groups):
            if group < 0:
                continue
            exits[group] += self._sizes[node] * self._exits[node]
            for target, weight in self.rows[node]:
                other = groups[target]
                if other < 0:
                    exits[group] += self._sizes[node] * weight
                elif other != group:
                    sums[group][other] = sums[group].get(other, 0.0) + self._sizes[node] * weight
        indptr, indices, weights = array("i", [0]), array("i"), array("d")
        for row in sums:
            indices.extend(row)
            weights.extend(row.values())
            indptr.append(len(indices))
        return indptr, indices, weights, exits


def power_bounds(
    matrix: Laplacian,
    order: Sequence[int],
    bounds: Sequence[int],
    passes: int,
    tolerance: float,
    tick: Callable[[int], None],
) -> tuple[float, "array[float]"]:
    x, lower, uppers = [0.0] * len(order), 0.0, array("d", [math.inf]) * (len(bounds) - 1)
    for component, (first, stop) in enumerate(pairwise(bounds)):
        members = order[first:stop]
        for node in members:
            x[node] = 1.0
        for _ in range(passes):
            product = {node: _row_sum(matrix.rows[node], x) for node in members}
            tick(sum(4 + len(matrix.rows[node]) for node in members))
            ratios = [value / x[node] for node, value in product.items()]
            lower, uppers[component] = max(lower, min(ratios)), min(uppers[component], max(ratios))
            if uppers[component] <= lower * (1 + tolerance):
                break
            scale = 0.75 / max(product.values())
            for node, value in product.items():
                x[node] = max(scale * value + 0.25 * x[node], _LEAST_ENTRY)
        for node in members:
            x[node] = 0.0
    return lower, uppers


def subtract_on_board(columns: int, mask: bytes | None, jumps: Sequence[int], x: Any, residual: Any) -> None:
    rows, offsets = len(x) // columns, list(zip(jumps[::2], jumps[1::2], strict=True))
    for square, value in enumerate(x):
        row, column = divmod(square, columns)
        high, low = _wide_sum((residual[square], 0.0), _exact_product(-float(len(offsets)), value))
        for down, right in offsets:
            if 0 <= row + down < rows and 0 <= column + right < columns:
                high, rest = _exact_sum(high, x[square + down * columns + right])
                low += rest
        residual[square] = high + low if mask is None or mask[square] else 0.0
