"""The twin of compiled.pyx."""

import math
from array import array
from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from typing import Any

Precise = tuple[float, float, float]

_BLOCK = 2.0**256


def _add(total: Precise, term: Precise) -> Precise:
    if term[2] != total[2]:
        if term[2] > total[2]:
            total, term = term, total
        scale = 1 / _BLOCK if term[2] == total[2] - 1 else 0.0
        term = term[0] * scale, term[1] * scale, total[2]
    high = total[0] + term[0]
    moved = high - total[0]
    return high, total[1] + (((total[0] - (high - moved)) + (term[0] - moved)) + term[1]), total[2]


def _top_half(x: float) -> float:
    spread = 134217729.0 * x
    return spread - (spread - x)


def _divide(x: Precise, divisor: float, divisor_low: float) -> Precise:
    first = x[0] / divisor
    product, a, b = first * divisor, _top_half(first), _top_half(divisor)
    error = ((a * b - product) + a * (divisor - b) + (first - a) * b) + (first - a) * (divisor - b)
    second = ((((x[0] - product) - error) + x[1]) - first * divisor_low) / divisor
    return first + second, second - ((first + second) - first), x[2]


def _normalise(x: Precise) -> Precise:
    if x[0] >= _BLOCK:
        return x[0] / _BLOCK, x[1] / _BLOCK, x[2] + 1
    return (x[0] * _BLOCK, x[1] * _BLOCK, x[2] - 1) if x[0] < 1 else x


def _triples(values: Any) -> list[Precise]:
    return list(zip(values[::3], values[1::3], values[2::3], strict=True))


def advance(
    indptr: Sequence[int],
    indices: Sequence[int],
    divisors: Sequence[int],
    values: Any,
    steps: int,
    leaking: bool,
    tick: Callable[[int], None],
) -> None:
    old = _triples(values)
    for _ in range(steps):
        new = []
        for (low, high), divisor in zip(pairwise(indptr), divisors, strict=True):
            missing = float(divisor - (high - low))
            total = (missing, 0.0, 0.0) if leaking and missing > 0 else (0.0, 0.0, -math.inf)
            for target in indices[low:high]:
                total = _add(total, old[target])
            new.append(_normalise(_divide(total, float(divisor), 0.0)))
            tick(4 * (high - low + 4))
        old = new
    values[:] = array("d", chain.from_iterable(old))


def spread(new: Any, old: Any) -> tuple[float, int]:
    widest, first, reference = 0.0, -1, (0.0, 0.0, 0.0)
    for i, (top, bottom) in enumerate(zip(_triples(new), _triples(old), strict=True)):
        if top[0] == 0 or bottom[0] == 0:
            widest = widest if top[0] == bottom[0] else math.inf
            continue
        high, low, block = _divide((top[0], top[1], top[2] - bottom[2]), bottom[0], bottom[1])
        if first < 0:
            first, reference = i, (high, low, block)
        if abs(block - reference[2]) > 2:
            widest = math.inf
            continue
        scale = math.ldexp(1, 256 * int(block - reference[2]))
        widest = max(widest, abs((high * scale - reference[0]) + (low * scale - reference[1])) / reference[0])
    return widest, first


def _power_of_two(power: float) -> float:
    return math.ldexp(1, int(power)) if power > -1023 else 0.0


def multiply(
    a: tuple[Any, Any], b: tuple[Any, Any], inner: int, avx2: bool, tick: Callable[[int], None]
) -> tuple[Any, Any]:
    n = len(b[0]) // inner
    columns = [(b[0][j::n], b[1][j::n]) for j in range(n)]
    mantissas, exponents = array("d"), array("d")
    for first in range(0, len(a[0]), inner):
        row = [(i, a[0][first + i], a[1][first + i]) for i in range(inner) if a[0][first + i]]
        for bm, be in columns:
            terms = [(m * bm[i], e + be[i]) for i, m, e in row if bm[i]]
            largest = max((e for _, e in terms), default=0.0)
            total = 0.0
            for m, e in terms:
                total += m * _power_of_two(e - largest)
            half, shift = math.frexp(total)
            mantissas.append(2 * half)
            exponents.append(largest + (shift - 1) if total else -math.inf)
        tick(inner * n)
    return mantissas, exponents


def conserve(matrix: tuple[Any, Any], size: int) -> None:
    mantissas, exponents = matrix
    for first in range(0, size * size, size):
        total = 0.0
        for i in range(first, first + size):
            total += mantissas[i] * _power_of_two(exponents[i])
        for i in range(first, first + size):
            half, shift = math.frexp(mantissas[i] / total)
            mantissas[i] = 2 * half
            exponents[i] += shift - 1
