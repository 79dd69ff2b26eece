"""Peers for counts of very many moves."""

import flint
import numpy as np
import scipy.sparse
import scipy.sparse.linalg

from .common import MOD, adjacency

_X = flint.nmod_poly([0, 1], MOD)


def folded_adjacency(n: int) -> scipy.sparse.csr_array:
    """On the orbits of the square's eight symmetries; the corner's comes first."""
    near = np.minimum(np.arange(n), np.arange(n)[::-1])
    names = (np.minimum.outer(near, near) * n + np.maximum.outer(near, near)).ravel()
    chosen, orbit = np.unique(names, return_inverse=True)
    return adjacency(n)[chosen] @ scipy.sparse.csr_array((np.ones(n * n, np.int64), (np.arange(n * n), orbit)))


def expert_count(matrix: scipy.sparse.csr_array, n: int, k: int) -> int:
    """From a corner: twice as many terms as there are orbits, their minimal polynomial, and a power modulo it."""
    half = (n + 1) // 2
    vector, terms = np.ones(matrix.shape[0], np.int64), []
    for step in range(half * (half + 1)):
        terms.append(int(vector[0]) % MOD)
        vector = matrix @ vector
        if step % 10 == 9:  # 8**10 * MOD fits
            vector %= MOD
    polynomial = flint.nmod_poly([int(c) for c in flint.fmpz_mod_poly_ctx(MOD).minpoly(terms)], MOD)
    return sum(int(c) * term for c, term in zip(_X.pow_mod(k, polynomial), terms, strict=False)) % MOD


def flint_matrix_count(matrix: flint.nmod_mat, k: int) -> int:
    power = matrix**k
    return int(sum(power[0, column] for column in range(power.ncols())))
