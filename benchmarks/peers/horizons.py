"""Powers of a Markov chain's matrix, with SciPy and NumPy."""

import numpy as np
import scipy.sparse
import scipy.sparse.linalg


def normalized(weights: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
    return scipy.sparse.csr_array(scipy.sparse.diags_array(1 / weights.sum(axis=1)) @ weights)


def by_products(weights: scipy.sparse.csr_array, moves: int) -> np.ndarray:
    """Return the distribution from node 0."""
    forward = normalized(weights).T.tocsr()
    chances = np.zeros(weights.shape[0])
    chances[0] = 1
    for _ in range(moves):
        chances = forward @ chances
    return chances


def by_matrix_power(weights: np.ndarray, moves: int) -> np.ndarray:
    """Return the distribution from node 0. The last division removes the drift of the rows' sums."""
    row = np.linalg.matrix_power(weights / weights.sum(axis=1, keepdims=True), moves)[0]
    return row / row.sum()


def wazir_moves(side: int) -> scipy.sparse.csr_array:
    line = scipy.sparse.diags_array([1.0, 1.0], offsets=[-1, 1], shape=(side, side))
    return scipy.sparse.csr_array(scipy.sparse.kronsum(line, line, "csr"))


def by_slowest_mode(side: int, moves: int) -> np.ndarray:
    """Return a falling wazir's distribution from a corner after an even number of moves, as if it had settled."""
    values, vectors = scipy.sparse.linalg.eigsh(wazir_moves(side) / 4, 1, which="LA", v0=np.ones(side**2))
    mode = vectors[:, 0].reshape(side, side)
    return 2 * values[0] ** moves * mode[0, 0] * mode * (np.indices(mode.shape).sum(axis=0) % 2 == 0)
