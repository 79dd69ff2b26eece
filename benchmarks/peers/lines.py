"""Peers for riders, and for walks that have no cycle. Each follows the walks from the first corner to the last."""

import flint
import numba
import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from .common import MOD

ROOK_LINES = (0, 1), (1, 0)
QUEEN_LINES = (*ROOK_LINES, (1, 1), (1, -1))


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
def numba_rider(mask: np.ndarray, lines: tuple[tuple[int, int], ...], moves: int) -> np.ndarray:
    """The counts for 0 to `moves` moves among holes. Each square gets the totals of its segments, less its own count.

    A tuple's length is part of its type, so the loops over the lines are unrolled.
    """
    n = len(mask)
    segments, count = np.zeros((n, n, len(lines)), np.uint32), 0
    for r in range(n):
        for c in range(n):
            for line, (up, left) in enumerate(lines):
                if r >= up and 0 <= c - left < n and mask[r - up, c - left]:
                    segments[r, c, line] = segments[r - up, c - left, line]
                elif mask[r, c]:
                    segments[r, c, line] = count
                    count += 1
    counts, totals, terms = np.zeros((n, n), np.uint64), np.zeros(count, np.uint64), np.zeros(moves + 1, np.int64)
    counts[0, 0] = 1
    totals[segments[0, 0]] = 1
    for move in range(1, moves + 1):
        next_totals = np.zeros(count, np.uint64)
        for r in range(n):
            for c in range(n):
                if mask[r, c]:
                    ways = np.uint64(0)
                    for line in range(len(lines)):
                        ways += totals[segments[r, c, line]] - counts[r, c]
                    ways = counts[r, c] = ways % np.uint64(MOD)
                    for line in range(len(lines)):
                        next_totals[segments[r, c, line]] += ways
        totals = next_totals
        terms[move] = counts[-1, -1]
    return terms


def far_rook(mask: np.ndarray, moves: int) -> int:
    """For a caller who knows that the order of the recurrence is at most the number of segments, plus one."""
    order = 2 * (len(mask) + int((~mask).sum())) + 1
    terms = numba_rider(mask, ROOK_LINES, 2 * order).tolist()
    polynomial = flint.nmod_poly([int(c) for c in flint.fmpz_mod_poly_ctx(MOD).minpoly(terms).coeffs()], MOD)
    power = flint.nmod_poly([0, 1], MOD).pow_mod(moves, polynomial)
    return sum(int(c) * term for c, term in zip(power.coeffs(), terms, strict=False)) % MOD


def segment_labels(mask: np.ndarray, up: int, left: int) -> np.ndarray:
    """A number for each open square, which is shared by the unbroken run of squares on its line."""
    rows, columns = np.nonzero(mask)
    line, place = (rows, columns) if not up else (columns - left * rows, rows)
    order = np.lexsort((place, line))
    labels = np.empty(len(order), np.intp)
    labels[order] = np.r_[0, np.cumsum((np.diff(line[order]) != 0) | (np.diff(place[order]) != 1))]
    return labels


def scipy_rider_hit(mask: np.ndarray, lines: tuple[tuple[int, int], ...]) -> float:
    """The mean number of moves, by conjugate gradients with sums over segments. Nothing bounds its error."""
    segments = [segment_labels(mask, *line) for line in lines]

    def gather(values: np.ndarray) -> np.ndarray:
        return sum(np.bincount(labels, values)[labels] for labels in segments) - len(lines) * values

    def apply(values: np.ndarray) -> np.ndarray:
        product = degrees * values - gather(values)
        product[-1] = 0
        return product

    degrees = gather(np.ones(len(segments[0])))
    sources, shape = np.r_[degrees[:-1], 0], (len(degrees),) * 2
    matrix, inverse = LinearOperator(shape, apply), LinearOperator(shape, lambda x: x / np.maximum(degrees, 1))
    return cg(matrix, sources, rtol=1e-10, M=inverse)[0][0]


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
