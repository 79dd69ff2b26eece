"""A walk that drifts along a line by legal moves, with SciPy."""

import numpy as np
import scipy.sparse
import scipy.sparse.linalg

from .horizons import normalized

STEPS = 1, 2, -1


def line_moves(side: int) -> scipy.sparse.csr_array:
    return scipy.sparse.diags_array([1.0] * len(STEPS), offsets=STEPS, shape=(side, side), format="csr")


def settled(side: int) -> np.ndarray:
    """Return the stationary shares. It is told that the walk has settled, and that its peak is at the far end."""
    chances = normalized(line_moves(side))
    rest = scipy.sparse.eye_array(side - 1) - chances[:-1, :-1]
    shares = np.append(scipy.sparse.linalg.spsolve(rest.T.tocsc(), chances[[-1], :-1].toarray()[0]), 1)
    return shares / shares.sum()


def arrival_by_products(side: int, moves: int, start: int, target: int) -> float:
    """Return the chance of having stood on the target within so many moves."""
    forward, chances, arrived = normalized(line_moves(side)).T.tocsr(), np.zeros(side), 0.0
    chances[start] = 1
    for _ in range(moves):
        chances = forward @ chances
        arrived, chances[target] = arrived + chances[target], 0
    return arrived
