"""Peers for eigenvalues and means on large boards."""

import numpy as np
import pyamg
import scipy.sparse
import scipy.sparse.linalg

Jumps = list[tuple[int, int]]

# A looser tolerance leaves some means wrong in their eleventh digit.
TOLERANCE = 1e-12


def board_matrix(mask: np.ndarray, jumps: Jumps, diagonal: float | None = None) -> scipy.sparse.csr_array:
    """Return A, or diagonal - A, on the open squares. It is built straight in CSR form, with 32-bit indices."""
    (rows, columns), reach, size = mask.shape, np.abs(jumps).max(), np.count_nonzero(mask)
    numbers = np.where(mask, np.cumsum(mask, dtype=np.int32).reshape(mask.shape) - 1, -1)
    padded = np.pad(numbers, reach, constant_values=-1)
    offsets = sorted(jumps if diagonal is None else [*jumps, (0, 0)])
    reached = np.stack([padded[reach + r :, reach + c :][:rows, :columns][mask] for r, c in offsets], axis=-1)
    lands = reached >= 0
    entries = [1.0 if diagonal is None else diagonal if offset == (0, 0) else -1.0 for offset in offsets]
    indptr = np.concatenate([[0], np.cumsum(lands.sum(axis=1))]).astype(np.int32)
    return scipy.sparse.csr_array((np.broadcast_to(entries, lands.shape)[lands], reached[lands], indptr), (size, size))


def eigsh_top(matrix: scipy.sparse.csr_array) -> float:
    (top,) = scipy.sparse.linalg.eigsh(matrix, 1, which="LA", v0=np.ones(matrix.shape[0]), return_eigenvectors=False)
    return top


def eigsh_log_survival(matrix: scipy.sparse.csr_array, k: int) -> float:
    return k * np.log(eigsh_top(matrix) / 8)


def eigs_top(matrix: scipy.sparse.csr_array) -> float:
    (top,) = scipy.sparse.linalg.eigs(matrix, 1, which="LR", v0=np.ones(matrix.shape[0]), return_eigenvectors=False)
    return top.real


def _on_board(mask: np.ndarray, values: np.ndarray) -> np.ndarray:
    board = np.zeros(mask.shape)
    board[mask] = values
    return board


def pyamg_exit_times(mask: np.ndarray, jumps: Jumps) -> np.ndarray:
    matrix = board_matrix(mask, jumps, len(jumps))
    sources = np.full(matrix.shape[0], float(len(jumps)))
    return _on_board(mask, pyamg.ruge_stuben_solver(matrix).solve(sources, tol=TOLERANCE, accel="cg"))


def cg_exit_times(mask: np.ndarray, jumps: Jumps) -> np.ndarray:
    matrix = board_matrix(mask, jumps, len(jumps))
    sources = np.full(matrix.shape[0], float(len(jumps)))
    return _on_board(mask, scipy.sparse.linalg.cg(matrix, sources, rtol=TOLERANCE)[0])
