"""The Python twin of the compiled resolvent kernel. It rounds alike, and takes the shifts one at a time."""

import math
import sys
from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..shared.pairs import Pair, pair_product, pair_sum

Tick = Callable[[int], None]
Complex = tuple[Pair, Pair, float]  # a real part, an imaginary part and their exponent

LANES = 4
PRODUCT_STEPS = 5
ZERO: Complex = (0.0, 0.0), (0.0, 0.0), -math.inf


def _scaled(x: Pair, factor: float) -> Pair:
    return x[0] * factor, x[1] * factor


def _power_of_two(power: float) -> float:
    return math.ldexp(1, int(power)) if -1023 < power < math.inf else 0.0


def _sum(a: Complex, b: Complex) -> Complex:
    top = max(a[2], b[2], -sys.float_info.max)
    first, second = _power_of_two(a[2] - top), _power_of_two(b[2] - top)
    real = pair_sum(_scaled(a[0], first), _scaled(b[0], second))
    return real, pair_sum(_scaled(a[1], first), _scaled(b[1], second)), top


def _product(a: Complex, b: Complex) -> Complex:
    real = pair_sum(pair_product(a[0], b[0]), _scaled(pair_product(a[1], b[1]), -1))
    return real, pair_sum(pair_product(a[0], b[1]), pair_product(a[1], b[0])), a[2] + b[2]


def _times_real(a: Complex, factor: Pair, exponent: float) -> Complex:
    return pair_product(a[0], factor), pair_product(a[1], factor), a[2] + exponent


def _inverse(a: Complex) -> Complex:
    norm = pair_sum(pair_product(a[0], a[0]), pair_product(a[1], a[1]))
    guess = 1 / norm[0] if norm[0] else math.inf
    one = pair_product(norm, (guess, 0.0))
    return _times_real((a[0], _scaled(a[1], -1), 0.0), (guess, ((1 - one[0]) - one[1]) * guess), -a[2])


def _normalised(a: Complex) -> Complex:
    size = max(abs(a[0][0]), abs(a[1][0]))
    shift = max(math.frexp(size)[1] - 1, -1023) if size else -math.inf
    factor = _power_of_two(-shift)
    return _scaled(a[0], factor), _scaled(a[1], factor), a[2] + shift


def _real(high: float, low: float = 0.0, exponent: float = 0.0) -> Complex:
    return _normalised(((high, low), (0.0, 0.0), exponent))


def _complexes(parts: Sequence[float]) -> Iterator[Complex]:
    for i in range(0, len(parts), 5):
        yield (parts[i], parts[i + 1]), (parts[i + 2], parts[i + 3]), parts[i + 4]


def columns(
    indptr: Sequence[int], indices: Sequence[int], weights: Any, most_entries: int, tick: Tick
) -> tuple[Sequence[int], Sequence[int], Any] | None:
    nodes = len(indptr) - 1
    found: list[dict[int, float]] = [{} for _ in range(nodes)]
    for row in range(nodes):
        for edge in range(indptr[row], indptr[row + 1]):
            if indices[edge] < row:
                found[indices[edge]][row] = found[indices[edge]].get(row, 0.0) + weights[edge]
    starts, rows, entries = array("i", [0]), array("i"), array("d")
    for column in found:
        later = sorted(column)
        for row in later[1:]:
            found[later[0]].setdefault(row, 0.0)
        rows.extend(later)
        entries.extend(column[row] for row in later)
        starts.append(len(rows))
        tick(len(later))
        if len(rows) > most_entries:
            return None
    return starts, rows, entries


def _eliminate(matrix: Any, shift: Complex, entries: list[Complex], values: list[Complex], tick: Tick) -> list[float]:
    """Turn the entries into factors, and apply those to the values, if there are any. Return the pivots' high parts."""
    starts, rows, pivots = matrix.starts, matrix.rows, []
    pairs = zip(map(_real, matrix.masses), map(_real, matrix.exits), strict=True)
    leaks = [_sum(_times_real(shift, mass[0], mass[2]), ending) for mass, ending in pairs]
    for j in range(len(leaks)):
        first, stop = starts[j], starts[j + 1]
        pivot = leak = _normalised(leaks[j])
        for p in range(first, stop):
            entries[p] = _normalised(entries[p])
            pivot = _sum(pivot, entries[p])
        pivots.append(pivot[0][0])
        inverse, value = _inverse(pivot), _normalised(values[j]) if values else ZERO
        for p in range(first, stop):
            row, target = rows[p], starts[rows[p]]
            entries[p] = _product(entries[p], inverse)
            leaks[row] = _sum(leaks[row], _product(entries[p], leak))
            if values:
                values[row] = _sum(values[row], _product(entries[p], value))
            for q in range(p + 1, stop):
                while rows[target] != rows[q]:
                    target += 1
                entries[target] = _sum(entries[target], _product(entries[p], entries[q]))
        if values:
            values[j] = _product(value, inverse)
        tick(PRODUCT_STEPS * (stop - first + 2) ** 2)
    return pivots


def signs(matrix: Any, shifts: Any, avx2: bool, tick: Tick) -> list[int]:
    found = []
    for shift in _complexes(shifts):
        pivots = _eliminate(matrix, shift, list(map(_real, matrix.weights)), [], tick)
        found.append(all(pivot > 0 for pivot in pivots) - all(pivot < 0 for pivot in pivots))
    return found


def solve(matrix: Any, sources: Any, shifts: Any, factors: Any, avx2: bool, tick: Tick) -> tuple[Any, Any]:
    nodes, starts, rows = len(matrix.masses), matrix.starts, matrix.rows
    masses, weights = map(_real, matrix.masses), list(map(_real, matrix.weights))
    weighted = [_times_real(_real(*sources[3 * j : 3 * j + 3]), mass[0], mass[2]) for j, mass in enumerate(masses)]
    sums, totals, sizes = [[ZERO] * nodes for _ in range(LANES)], array("d"), array("d")
    for done, (shift, factor) in enumerate(zip(_complexes(shifts), _complexes(factors), strict=True)):
        entries, values = weights[:], weighted[:]
        _eliminate(matrix, shift, entries, values, tick)
        for j in reversed(range(nodes)):
            for p in range(starts[j], starts[j + 1]):
                values[j] = _sum(values[j], _product(entries[p], values[rows[p]]))
            values[j] = _normalised(values[j])
            tick(PRODUCT_STEPS)
        terms = [_normalised(_product(value, factor)) for value in values]
        sums[done % LANES] = list(map(_sum, sums[done % LANES], terms))
        sizes.extend(term[2] for term in terms)
    for lanes in zip(*sums, strict=True):
        total = ZERO
        for lane in lanes:
            total = _sum(total, lane)
        (high, low), _, exponent = _real(*total[0], total[2])
        totals.extend((high, low, exponent))
    return totals, sizes
