"""The twin of compiled.pyx: the same additions in the same order, on lists of rows."""

import math
from array import array
from collections.abc import Callable, Sequence
from itertools import product
from operator import add
from typing import Any

Rows = list[list[float]]

_KNIGHT = [(r, c) for r, c in product(range(-2, 3), repeat=2) if abs(r * c) == 2]
_TINY = 2.0**-600


def has_avx2() -> bool:
    return False


def _mirrored(index: int, stored: int, full: int) -> int:
    return index if index < stored else full - 1 - index


def _kahan_sum(terms: list[float]) -> float:
    total = excess = 0.0
    for term in terms:
        part = term - excess
        total, excess = total + part, ((total + part) - total) - part
    return total


class Stencil:
    def __init__(
        self,
        full: tuple[int, int],
        stored: tuple[int, int],
        mask: bytes | None,
        jumps: Sequence[int],
        total: int,
        direct: bool,
        avx2: bool,
    ) -> None:
        self._full_rows, self._full_columns = full
        self._rows, self._columns = stored
        self._mask, self._total = mask, total
        self._jumps = list(zip(jumps[::2], jumps[1::2], strict=True))
        self._down, self._across = (max(map(abs, jumps[axis::2]), default=0) for axis in (0, 1))
        self._knight = total == 8 and self._jumps == _KNIGHT and not direct

    def _holes(self, row: int, left: int, width: int) -> list[int]:
        first = row * self._full_columns + left
        return [c for c, is_open in enumerate(self._mask[first : first + width]) if not is_open] if self._mask else []

    def _read(self, values: Any, rows: range, left: int, right: int) -> Rows:
        return [list(values[r * self._columns + left : r * self._columns + right]) for r in rows]

    def _mean(self, padded: Rows, r: int, width: int, fill: float) -> list[float]:
        if self._knight:
            one, two = list(map(add, padded[r - 1], padded[r + 1])), list(map(add, padded[r - 2], padded[r + 2]))
            return [((a + b) + (c + d)) * 0.125 for a, b, c, d in zip(two[1:], two[3:], one, one[4:], strict=False)]
        sums = [(self._total - len(self._jumps)) * fill] * width
        for down, across in self._jumps:
            sums = list(map(add, sums, padded[r + down][self._across + across :]))
        return [value / self._total for value in sums]

    def _steps(self, rows: Rows, top: int, left: int, steps: int, fill: float) -> Rows:
        """Step a piece of the board. Squares within reach of a cut through it come out wrong."""
        height, width = len(rows), len(rows[0])
        below = [_mirrored(top + height + i, self._rows, self._full_rows) - top for i in range(self._down)]
        beside = [_mirrored(left + width + i, self._columns, self._full_columns) - left for i in range(self._across)]
        margin, outside = [fill] * self._across, [fill] * (width + 2 * self._across)
        holes = [(r, c) for r in range(height) for c in self._holes(top + r, left, width)]
        for _ in range(steps):
            padded = [margin + row + [row[c] if 0 <= c < width else fill for c in beside] for row in rows]
            padded = [outside] * self._down + padded + [padded[r] if 0 <= r < height else outside for r in below]
            rows = [self._mean(padded, r + self._down, width, fill) for r in range(height)]
            for r, c in holes:
                rows[r][c] = fill
        return rows

    def fill(self, values: Any, on_squares: float, on_holes: float, tick: Callable[[int], None]) -> None:
        for r in range(self._rows):
            row = array("d", [on_squares]) * self._columns
            for c in self._holes(r, 0, self._columns):
                row[c] = on_holes
            values[r * self._columns : (r + 1) * self._columns] = row
            tick(self._columns)

    def advance(
        self, source: Any, target: Any, box: tuple[int, int, int, int], steps: int, fill: float, factor: float
    ) -> int:
        top, left = max(0, box[0] - steps * self._down), max(0, box[2] - steps * self._across)
        bottom, right = min(self._rows, box[1] + steps * self._down), min(self._columns, box[3] + steps * self._across)
        rows = self._steps(self._read(source, range(top, bottom), left, right), top, left, steps, fill)
        largest = 0.0
        for r in range(box[0], box[1]):
            scaled = (value * factor for value in rows[r - top][box[2] - left : box[3] - left])
            row = array("d", [value if value >= _TINY else 0.0 for value in scaled])
            target[r * self._columns + box[2] : r * self._columns + box[3]] = row
            largest = max(largest, *row)
        return math.frexp(largest)[1] + 1022 if largest else 0

    def chebyshev(self, source: Any, target: Any, weights: Any, leak: float, tick: Callable[[int], None]) -> None:
        values, change = list(source), [0.0] * len(source)
        total = [weights[0] * value for value in values]
        for i, weight in enumerate(weights[1:], 1):
            gain = min(i, 2) / (1 - leak)
            rows = self._steps(self._read(values, range(self._rows), 0, self._columns), 0, 0, 1, 0.0)
            moved = (value for row in rows for value in row)
            change = [d + gain * ((new - old) + leak * old) for d, new, old in zip(change, moved, values, strict=True)]
            values = list(map(add, values, change))
            if weight:
                total = [part + weight * value for part, value in zip(total, values, strict=True)]
            tick(2 * len(values))
        target[:] = array("d", total)

    def leak(self, values: Any) -> float:
        lost, held = [], []
        for row, column in product(range(self._rows), range(self._columns)):
            value: float = values[row * self._columns + column]
            squares = (self._total - len(self._jumps)) * (value * value)
            for down, across in self._jumps:
                r = _mirrored(row + down, self._rows, self._full_rows)
                c = _mirrored(column + across, self._columns, self._full_columns)
                if r < 0 or c < 0:
                    squares += value * value
                else:
                    difference = value - values[r * self._columns + c]
                    squares += 0.5 * (difference * difference)
            copies = (1 + (row < self._full_rows - self._rows)) * (1 + (column < self._full_columns - self._columns))
            lost.append(copies * squares)
            held.append(copies * (value * value))
        return _kahan_sum(lost) / (self._total * _kahan_sum(held))
