"""Peers for eigenvalues and means on large boards."""

import numpy as np
import scipy.sparse
import scipy.sparse.linalg


def eigsh_log_survival(matrix: scipy.sparse.csr_array, k: int) -> float:
    (top,) = scipy.sparse.linalg.eigsh(matrix, 1, which="LA", v0=np.ones(matrix.shape[0]), return_eigenvectors=False)
    return k * np.log(top / 8)
