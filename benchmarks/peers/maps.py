"""Peers for a map of survival, and for where a walk of legal moves stands."""

import numba
import numpy as np
import scipy.sparse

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


@numba.njit(fastmath=True, parallel=True)
def _king_step(old: np.ndarray, new: np.ndarray, mask: np.ndarray) -> None:
    for r in numba.prange(mask.shape[0]):
        for c in range(mask.shape[1]):
            above = old[r + 1, c + 1] + old[r + 1, c + 2] + old[r + 1, c + 3]
            below = old[r + 3, c + 1] + old[r + 3, c + 2] + old[r + 3, c + 3]
            new[r + 2, c + 2] = 0.125 * (above + below + old[r + 2, c + 1] + old[r + 2, c + 3]) * mask[r, c]


def numba_map(mask: np.ndarray, k: int, *, king: bool = False) -> np.ndarray:
    old = np.pad(mask.astype(float), 2)
    new = np.zeros_like(old)
    step = _king_step if king else _open_step if mask.all() else _masked_step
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


def scipy_legal_distribution(
    mask: np.ndarray, jumps: list[tuple[int, int]], start: tuple[int, int], k: int
) -> np.ndarray:
    """Build the transposed chain of a two-way piece straight in CSR form, with 32-bit indices, and multiply by it."""
    (rows, columns), reach = mask.shape, np.abs(jumps).max()
    numbers = np.where(mask, np.arange(mask.size, dtype=np.int32).reshape(mask.shape), -1)
    padded = np.pad(numbers, reach, constant_values=-1)
    reached = np.stack([padded[reach + r :, reach + c :][:rows, :columns] for r, c in jumps], axis=-1)
    lands = (reached >= 0) & mask[..., None]
    degrees, indices = lands.sum(axis=-1).ravel(), reached[lands]
    indptr = np.concatenate([[0], np.cumsum(degrees)]).astype(np.int32)
    matrix = scipy.sparse.csr_array((1 / degrees[indices], indices, indptr), shape=(mask.size, mask.size))
    chances = np.zeros(mask.size)
    chances[numbers[start]] = 1
    for _ in range(k):
        chances = matrix @ chances
    return chances.reshape(mask.shape)
