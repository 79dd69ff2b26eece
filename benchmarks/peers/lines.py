"""Peers for riders, and for walks that have no cycle. Each counts the walks from the first corner to the last."""

import numba
import numpy as np

from .common import MOD


def numpy_rook(n: int, moves: int) -> int:
    """A rook on an open board, by row and column sums. The counts are reduced only when they could next overflow."""
    counts = np.zeros((n, n), np.uint64)
    counts[0, 0] = 1
    period = (64 - MOD.bit_length()) // (2 * n).bit_length()
    for move in range(1, moves + 1):
        rows, columns = counts.sum(axis=1, keepdims=True), counts.sum(axis=0)
        counts += counts
        np.subtract(columns, counts, out=counts)
        counts += rows
        if move % period == 0:
            counts -= counts // MOD * MOD  # NumPy has vector code for division by a scalar, but not for remainders
    return int(counts[-1, -1]) % MOD


@numba.njit
def numba_queen(mask: np.ndarray, moves: int) -> int:
    """A queen among holes. Each square names its four segments, and gets their totals less its own count."""
    n = len(mask)
    segments, count = np.zeros((n, n, 4), np.uint32), 0
    for r in range(n):
        for c in range(n):
            for line, (up, left) in enumerate(((0, 1), (1, 0), (1, 1), (1, -1))):
                if r >= up and 0 <= c - left < n and mask[r - up, c - left]:
                    segments[r, c, line] = segments[r - up, c - left, line]
                else:
                    segments[r, c, line] = count
                    count += 1
    counts, totals = np.zeros((n, n), np.uint64), np.zeros(count, np.uint64)
    counts[0, 0] = 1
    for line in range(4):
        totals[segments[0, 0, line]] = 1
    for _ in range(moves):
        next_totals = np.zeros(count, np.uint64)
        for r in range(n):
            for c in range(n):
                if mask[r, c]:
                    a, b, d, e = segments[r, c, 0], segments[r, c, 1], segments[r, c, 2], segments[r, c, 3]
                    ways = totals[a] + totals[b] + totals[d] + totals[e] - np.uint64(4) * counts[r, c]
                    ways = counts[r, c] = ways % np.uint64(MOD)
                    next_totals[a] += ways
                    next_totals[b] += ways
                    next_totals[d] += ways
                    next_totals[e] += ways
        totals = next_totals
    return counts[-1, -1]


def textbook_right_down(grid: list[list[bool]]) -> int:
    counts = [1] + [0] * (len(grid[0]) - 1)
    for row in grid:
        ways = 0
        for column, is_open in enumerate(row):
            ways = counts[column] = (ways + counts[column]) % MOD if is_open else 0
    return counts[-1]


def textbook_exact_right_down(grid: list[list[bool]]) -> int:
    counts = [1] + [0] * (len(grid[0]) - 1)
    for row in grid:
        ways = 0
        for column, is_open in enumerate(row):
            ways = counts[column] = ways + counts[column] if is_open else 0
    return counts[-1]


def textbook_delannoy(grid: list[list[bool]]) -> int:
    """Walks of any length that go right, down or diagonally."""
    counts = [1] + [0] * (len(grid[0]) - 1)
    for number, row in enumerate(grid):
        ways = diagonal = 0
        for column, is_open in enumerate(row):
            above = counts[column]
            ways = counts[column] = (ways + above + diagonal) % MOD if is_open else 0
            diagonal = above if number else 0
    return counts[-1]
