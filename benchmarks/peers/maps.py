"""Peers for a map of survival."""

import numba
import numpy as np
import scipy.sparse
import scipy.sparse.linalg

from .common import gather


@numba.njit(fastmath=True, parallel=True)
def _masked_step(old: np.ndarray, new: np.ndarray, mask: np.ndarray) -> None:
    for r in numba.prange(mask.shape[0]):
        for c in range(mask.shape[1]):
            new[r + 2, c + 2] = gather(old, r, c) * mask[r, c]


@numba.njit(fastmath=True, parallel=True)
def _open_step(old: np.ndarray, new: np.ndarray, mask: np.ndarray) -> None:
    for r in numba.prange(mask.shape[0]):
        for c in range(mask.shape[1]):
            new[r + 2, c + 2] = gather(old, r, c)


def numba_map(mask: np.ndarray, k: int) -> np.ndarray:
    old = np.pad(mask.astype(float), 2)
    new, step = np.zeros_like(old), _open_step if mask.all() else _masked_step
    for _ in range(k):
        step(old, new, mask.view(np.uint8))
        old, new = new, old
    return old[2:-2, 2:-2]


def numpy_map(mask: np.ndarray, k: int) -> np.ndarray:
    """Five additions a square, in place."""
    board, weights = np.pad(mask.astype(float), 2), mask / 8
    one, two, inner = np.empty_like(board[2:-2]), np.empty_like(board[2:-2]), board[2:-2, 2:-2]
    for _ in range(k):
        np.add(board[1:-3], board[3:-1], out=one)
        np.add(board[:-4], board[4:], out=two)
        np.add(one[:, :-4], one[:, 4:], out=inner)
        inner += two[:, 1:-3]
        inner += two[:, 3:-1]
        inner *= weights
    return inner


def scipy_map(matrix: scipy.sparse.csr_array, mask: np.ndarray, k: int) -> np.ndarray:
    values, weights = mask.ravel().astype(float), mask.ravel() / 8
    for _ in range(k):
        values = matrix @ values
        values *= weights
    return values.reshape(mask.shape)
