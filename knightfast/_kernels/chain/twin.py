"""The twin of compiled.pyx. Every sum is a plain loop, since `sum` rounds differently from Python 3.12 on."""

import math
import sys
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise
from typing import Any

from ..shared.pairs import SPLITTER

_Precise = tuple[float, float, float]  # high, low, exponent
_Entry = tuple[float, float]  # mantissa, exponent
_Scaled = tuple[Any, Any]
_Tick = Callable[[int], None]

# The compiled sources explain these.
_BLOCK_BITS = 256
_BLOCK = 2.0**_BLOCK_BITS
_PLAIN_SHIFT = 768
_SHORT_ROW = 8
_PRECISE_WORK = 4
_SPAN = 500
_TRUSTED = 2.0**80

_ZERO = 0.0, 0.0, -math.inf
_LEAST = -sys.float_info.max


def _sum_error(a: float, b: float, total: float) -> float:
    moved = total - a
    return (a - (total - moved)) + (b - moved)


def _top_half(x: float) -> float:
    stretched = SPLITTER * x
    return stretched - (stretched - x)


def _product_error(x: float, y: float, product: float) -> float:
    a, b = _top_half(x), _top_half(y)
    return ((a * b - product) + a * (y - b) + (x - a) * b) + (x - a) * (y - b)


def _normalised(high: float, low: float, exponent: float) -> _Precise:
    if high == 0:
        return _ZERO
    while high >= _BLOCK:
        high, low, exponent = high / _BLOCK, low / _BLOCK, exponent + _BLOCK_BITS
    while high < 1:
        high, low, exponent = high * _BLOCK, low * _BLOCK, exponent - _BLOCK_BITS
    return high, low, exponent


def _plus(total: _Precise, term: _Precise) -> _Precise:
    if term[2] > total[2]:
        total, term = term, total
    (high, low, exponent), (term_high, term_low, term_exponent) = total, term
    if term_exponent != exponent:
        scale = 1 / _BLOCK if term_exponent == exponent - _BLOCK_BITS else 0.0
        term_high, term_low = term_high * scale, term_low * scale
    return high + term_high, low + (_sum_error(high, term_high, high + term_high) + term_low), exponent


def _times(x: _Precise, factor: float) -> _Precise:
    high, low, exponent = x
    return _normalised(high * factor, _product_error(high, factor, high * factor) + low * factor, exponent)


def _over(x: _Precise, divisor: float, divisor_low: float) -> _Precise:
    high, low, exponent = x
    first = high / divisor
    product = first * divisor
    rest = ((high - product) - _product_error(first, divisor, product)) + low
    second = (rest - first * divisor_low) / divisor
    return first + second, second - ((first + second) - first), exponent


def _rounded(x: _Precise, shift: int) -> float:
    return math.ldexp(x[0], int(x[2]) + shift) if x[2] > -4096 else 0.0


def _triples(values: Any) -> list[_Precise]:
    return list(zip(values[::3], values[1::3], values[2::3], strict=True))


def _flat(items: Iterable[Iterable[float]]) -> "array[float]":
    return array("d", chain.from_iterable(items))


def _added(terms: Iterable[float], total: float = 0.0) -> float:
    for term in terms:
        total += term
    return total


def _rows(step: Any) -> list[list[tuple[int, float]]]:
    """Return, for each node, its neighbours with the weights of the edges to them."""
    weights = [1.0] * len(step.indices) if step.weights is None else step.weights.tolist()
    edges = list(zip(step.indices, weights, strict=True))
    return [edges[first:stop] for first, stop in pairwise(step.indptr)]


def row_totals(indptr: Sequence[int], weights: Any, exits: Any) -> Any:
    totals = array("d")
    for (first, stop), high in zip(pairwise(indptr), exits.tolist(), strict=True):
        low = 0.0
        for weight in [float(stop - first)] if weights is None else weights[first:stop].tolist():
            low += _sum_error(high, weight, high + weight)
            high += weight
        totals.extend((high + low, _sum_error(high, low, high + low)))
    return totals


def widen(values: Any) -> Any:
    return _flat(_normalised(value, 0.0, 0.0) for value in values.tolist())


def advance(step: Any, values: Any, steps: int, active: Sequence[int] | None, readings: Any, tick: _Tick) -> None:
    rows, old, new = _rows(step), _triples(values), _triples(values)
    gains = [_ZERO] * len(rows) if step.gains is None else _triples(widen(step.gains))
    for done in range(steps):
        for node in range(len(rows) if active is None else active[done]):
            total = gains[node]
            for target, weight in rows[node]:
                total = _plus(total, old[target] if step.weights is None else _times(old[target], weight))
            new[node] = _normalised(*_over(total, step.totals[2 * node], step.totals[2 * node + 1]))
            tick(_PRECISE_WORK * (len(rows[node]) + _PRECISE_WORK))
        old, new = new, old
        if readings is not None:
            readings[done] = _rounded(old[0], 0)
    values[:] = _flat(old)


def advance_in_pairs(
    step: Any,
    values: Any,
    steps: int,
    active: Sequence[int] | None,
    lowest: int,
    readings: Any,
    avx2: bool,
    tick: _Tick,
) -> None:
    rows, least = _rows(step), 2.0 ** (_PLAIN_SHIFT + lowest)
    old = [(_rounded(x, _PLAIN_SHIFT), _rounded((x[1], 0.0, x[2]), _PLAIN_SHIFT)) for x in _triples(values)]
    new = [(0.0, 0.0)] * len(rows)
    gains = [0.0] * len(rows) if step.gains is None else [gain * 2.0**_PLAIN_SHIFT for gain in step.gains.tolist()]
    totals = step.totals.tolist()
    for done in range(steps):
        for node in range(len(rows) if active is None else active[done]):
            high, low = gains[node], 0.0
            for target, weight in rows[node]:
                term, rest = old[target]
                if step.weights is not None:
                    term, rest = term * weight, _product_error(term, weight, term * weight) + rest * weight
                high, low = high + term, low + (_sum_error(high, term, high + term) + rest)
            high, low, _ = _over((high, low, 0.0), totals[2 * node], totals[2 * node + 1])
            new[node] = (high, low) if high >= least else (0.0, 0.0)
            tick(len(rows[node]) + 1)
        old, new = new, old
        if readings is not None:
            readings[done] = math.ldexp(old[0][0], -_PLAIN_SHIFT)
    values[:] = _flat(_normalised(high, low, -_PLAIN_SHIFT) for high, low in old)


def _plain_sum(terms: list[float]) -> float:
    if len(terms) <= _SHORT_ROW:
        return _added(terms)
    in_fours = len(terms) // 4 * 4
    a, b, c, d = (_added(terms[lane:in_fours:4]) for lane in range(4))
    return _added(terms[in_fours:], (a + b) + (c + d))


def advance_in_doubles(
    step: Any, values: Any, steps: int, active: Sequence[int] | None, readings: Any, tick: _Tick
) -> None:
    rows, one = _rows(step), 2.0**_PLAIN_SHIFT
    old, new = [_rounded(value, _PLAIN_SHIFT) for value in _triples(values)], [0.0] * len(rows)
    gains = [0.0] * len(rows) if step.gains is None else [gain * one for gain in step.gains.tolist()]
    for done in range(steps):
        for node in range(len(rows) if active is None else active[done]):
            total = _plain_sum([weight * old[target] for target, weight in rows[node]]) + gains[node]
            total /= step.totals[2 * node]
            new[node] = total if total >= 1 / one else 0.0
            tick(len(rows[node]) + 1)
        old, new = new, old
        if readings is not None:
            readings[done] = math.ldexp(old[0], -_PLAIN_SHIFT)
    values[:] = _flat(_normalised(value, 0.0, -_PLAIN_SHIFT) for value in old)


def spread(new: Any, old: Any) -> tuple[float, int]:
    widest, first, reference = 0.0, -1, _ZERO
    for i, (top, bottom) in enumerate(zip(_triples(new), _triples(old), strict=True)):
        if top[0] == 0 or bottom[0] == 0:
            widest = widest if top[0] == bottom[0] else math.inf
            continue
        high, low, exponent = _over((top[0], top[1], top[2] - bottom[2]), bottom[0], bottom[1])
        if first < 0:
            first, reference = i, (high, low, exponent)
        if abs(exponent - reference[2]) > 2 * _BLOCK_BITS:
            widest = math.inf
            continue
        scale = math.ldexp(1, int(exponent - reference[2]))
        difference = (high * scale - reference[0]) + (low * scale - reference[1])
        widest = max(widest, abs(difference) / reference[0])
    return widest, first


def _power_of_two(power: float) -> float:
    return math.ldexp(1, int(power)) if power > -1023 else 0.0


def _split(value: float, scale: float, lowest: float = _LEAST) -> _Entry:
    half, shift = math.frexp(value)
    exponent = scale + (shift - 1)
    return (2 * half, exponent) if value and exponent >= max(lowest, _LEAST) else (0.0, -math.inf)


def _packed(entries: list[_Entry]) -> _Scaled:
    return array("d", [mantissa for mantissa, _ in entries]), array("d", [exponent for _, exponent in entries])


def _entries(scaled: _Scaled) -> list[_Entry]:
    return list(zip(*scaled, strict=True))


def _sum_of(terms: list[_Entry]) -> _Entry:
    top = max([_LEAST, *(exponent for _, exponent in terms)])
    return _split(_added(mantissa * _power_of_two(exponent - top) for mantissa, exponent in terms), top)


def _dot(row: list[_Entry], column: list[_Entry]) -> _Entry:
    return _sum_of([(a * b, i + j) for (a, i), (b, j) in zip(row, column, strict=True) if a and b])


def to_scaled(values: Any) -> _Scaled:
    return _packed([_split(value, 0.0) for value in values.tolist()])


def to_matrix(step: Any) -> _Scaled:
    rows, entries = _rows(step), []
    for row, total in zip(rows, step.totals[::2], strict=True):
        weights = [0.0] * len(rows)
        for target, weight in row:
            weights[target] += weight
        entries += [_split(weight / total, 0.0) for weight in weights]
    return _packed(entries)


def add(a: _Scaled, b: _Scaled) -> _Scaled:
    return _packed([_sum_of(list(pair)) for pair in zip(_entries(a), _entries(b), strict=True)])


def multiply(a: _Scaled, b: _Scaled, inner: int, avx2: bool, tick: _Tick) -> _Scaled:
    left, right, width = _entries(a), _entries(b), len(b[0]) // inner
    columns, entries = [right[j::width] for j in range(width)], []
    for first in range(0, len(left), inner):
        entries += [_dot(left[first : first + inner], column) for column in columns]
        tick(len(right))
    return _packed(entries)


def _in_span(line: list[_Entry], shifts: list[float]) -> tuple[list[float], float]:
    """Return a row or a column as plain doubles, once its exponents are shifted; and the exponent taken out of it."""
    shifted = [(mantissa, exponent + shift) for (mantissa, exponent), shift in zip(line, shifts, strict=True)]
    top = max([_LEAST, *(exponent for _, exponent in shifted)])
    return [mantissa * _power_of_two(max(exponent - top, -2 * _SPAN) + _SPAN) for mantissa, exponent in shifted], top


def square(matrix: _Scaled, size: int, lowest: float, avx2: bool, tick: _Tick) -> _Scaled:
    given, entries = _entries(matrix), []
    rows, columns = [given[i * size : (i + 1) * size] for i in range(size)], [given[j::size] for j in range(size)]
    row_tops = [max([_LEAST, *(exponent for _, exponent in row)]) for row in rows]
    plain_columns = [_in_span(column, [-top for top in row_tops]) for column in columns]
    for row in rows:
        plain_row, top = _in_span(row, row_tops)
        sums = [(_added(map(float.__mul__, plain_row, column)), shift) for column, shift in plain_columns]
        if any(0 < total < _TRUSTED for total, _ in sums):
            entries += [_split(*_dot(row, column), lowest) for column in columns]
        else:
            entries += [_split(total, (top - 2 * _SPAN) + shift, lowest) for total, shift in sums]
        tick(size * size // 24)
    return _packed(entries)


def conserve(matrix: _Scaled, exits: _Scaled) -> None:
    (mantissas, exponents), size = matrix, len(exits[0])
    for row, (mantissa, exponent) in enumerate(_entries(exits)):
        if exponent < -1:
            places = range(row * size, (row + 1) * size)
            terms = (mantissas[i] * _power_of_two(exponents[i]) for i in places)
            total = _added(terms, mantissa * _power_of_two(exponent))
            for i in places:
                mantissas[i], exponents[i] = _split(mantissas[i] / total, exponents[i])


def ratio_range(new: _Scaled, old: _Scaled) -> tuple[float, float, float]:
    ratios: list[float] = []
    shift = 0.0
    for i, (top, bottom) in enumerate(zip(new[0], old[0], strict=True)):
        if top or bottom:
            gap = 0.0 if new[1] is None else new[1][i] - old[1][i]
            shift = shift if ratios else gap
            if not (top and bottom and abs(gap - shift) <= _BLOCK_BITS):
                return 0.0, math.inf, 0.0
            ratios.append(math.ldexp(top / bottom, int(gap - shift)))
    return min(ratios, default=1.0), max(ratios, default=1.0), shift
