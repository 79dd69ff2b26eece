"""Peers that count a leaper's walks move by move on the board."""

import numba
import numpy as np

from .common import MOD

MOVES_BETWEEN_REDUCTIONS = 10  # a residue has 30 bits, and each move adds at most 3
GESSEL_JUMPS = [(0, 1), (0, -1), (1, 1), (-1, -1)]


@numba.njit(inline="always")
def _gather(old: np.ndarray, r: int, c: int) -> int:
    far = old[r, c + 1] + old[r, c + 3] + old[r + 4, c + 1] + old[r + 4, c + 3]
    return far + old[r + 1, c] + old[r + 1, c + 4] + old[r + 3, c] + old[r + 3, c + 4]


@numba.njit(parallel=True)
def _step(old: np.ndarray, new: np.ndarray, mask: np.ndarray) -> None:
    for r in numba.prange(mask.shape[0]):
        for c in range(mask.shape[1]):
            new[r + 2, c + 2] = _gather(old, r, c) * mask[r, c]


@numba.njit(parallel=True)
def _reducing_step(old: np.ndarray, new: np.ndarray, mask: np.ndarray) -> None:
    for r in numba.prange(mask.shape[0]):
        for c in range(mask.shape[1]):
            new[r + 2, c + 2] = _gather(old, r, c) * mask[r, c] % np.uint64(MOD)


def numba_knight_counts(mask: np.ndarray, k: int) -> np.ndarray:
    """Return the number of walks of k moves from each square, modulo MOD."""
    old = np.pad(mask.astype(np.uint64), 2)
    new = np.zeros_like(old)
    for left in reversed(range(k)):
        (_step if left % MOVES_BETWEEN_REDUCTIONS else _reducing_step)(old, new, mask.view(np.uint8))
        old, new = new, old
    return old[2:-2, 2:-2]


def numpy_gessel_series(k: int) -> list[int]:
    """Keep only the squares that have been reached, and from which the origin can still be reached."""
    ways, terms = np.ones((1, 1), object), [1]
    for move in range(1, k + 1):
        side = min(move, k - move) + 1
        padded = np.zeros((side + 2, side + 2), object)
        kept = ways[: side + 1, : side + 1]
        padded[1 : 1 + len(kept), 1 : 1 + len(kept)] = kept
        ways = padded[1:-1, :-2] + padded[1:-1, 2:] + padded[:-2, :-2] + padded[2:, 2:]
        terms.append(ways[0, 0])
    return terms
