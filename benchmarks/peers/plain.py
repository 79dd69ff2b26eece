"""Every question as a competent user of SciPy and NumPy would answer it: build a sparse matrix, and work on that.

Squares are numbered row by row, holes included. A `matrix` holds the weights of the moves.
"""

from typing import Any

import flint
import numpy as np
import scipy.sparse
import scipy.sparse.csgraph
import scipy.sparse.linalg

from .common import MOD

Matrix = scipy.sparse.csr_array

FAR = 10**6  # from so many moves on, stepping gives way to a matrix power or an eigenvalue
CROWDED = 20  # with so many moves from a square, as a rook has, the factors fill in and iteration is quicker


def board_matrix(mask: np.ndarray, jumps: dict[tuple[int, int], int], rides: bool, wraps: bool) -> Matrix:
    """Return the weights of a piece's moves between the open squares of a mask."""
    (height, width), parts = mask.shape, []
    for (down, right), weight in jumps.items():
        rows, columns = np.nonzero(mask)
        sources = rows * width + columns
        while sources.size:
            rows, columns = rows + down, columns + right
            if wraps:
                rows, columns = rows % height, columns % width
            lands = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
            lands[lands] = mask[rows[lands], columns[lands]]
            sources, rows, columns = sources[lands], rows[lands], columns[lands]
            parts.append((np.full(sources.size, weight), sources, rows * width + columns))
            if not rides:
                break
    weights, sources, targets = map(np.concatenate, zip(*parts, strict=True))
    return Matrix((weights, (sources, targets)), shape=(mask.size, mask.size))


def chances(matrix: Matrix, total: int | None) -> Matrix:
    """Return the chances of one move: out of `total` if the piece may fall off, and else among the legal moves."""
    if total:
        return matrix / total
    sums = matrix.sum(axis=1)
    return Matrix(
        scipy.sparse.diags_array(1 / np.maximum(sums, 1)) @ matrix + scipy.sparse.diags_array(1.0 * (sums == 0))
    )


def unit(matrix: Matrix, square: int, dtype: type = float) -> np.ndarray:
    vector = np.zeros(matrix.shape[0], dtype)
    vector[square] = 1
    return vector


def series(matrix: Matrix, start: int, moves: int) -> list[int]:
    """Return the counts modulo MOD."""
    ways, terms = np.ones(matrix.shape[0], np.int64), [1]
    for _ in range(moves):
        ways = matrix @ ways % MOD
        terms.append(int(ways[start]))
    return terms


def count(matrix: Matrix, start: int, moves: int) -> int:
    """Return one count modulo MOD. A far one comes from the minimal polynomial of the first terms."""
    if moves < FAR:
        return series(matrix, start, moves)[-1]
    terms = series(matrix, start, 2 * matrix.shape[0])
    polynomial = flint.nmod_poly([int(c) for c in flint.fmpz_mod_poly_ctx(MOD).minpoly(terms)], MOD)
    power = flint.nmod_poly([0, 1], MOD).pow_mod(moves, polynomial)
    return sum(int(c) * term for c, term in zip(power, terms, strict=False)) % MOD


def exact_count(matrix: Matrix, start: int, moves: int) -> int:
    ways, has_moves = np.ones(matrix.shape[0], object), np.diff(matrix.indptr) > 0
    weights = matrix.data.astype(object) if (matrix.data != 1).any() else None
    for _ in range(moves):
        terms = ways[matrix.indices] if weights is None else ways[matrix.indices] * weights
        ways = np.zeros(len(ways), object)
        ways[has_moves] = np.add.reduceat(terms, matrix.indptr[:-1][has_moves])
    return int(ways[start])


def stepped(step: Any, vector: np.ndarray, moves: int) -> np.ndarray:
    """Return the vector after so many products with a matrix."""
    if moves >= FAR:
        return np.linalg.matrix_power(step.toarray(), moves) @ vector
    for _ in range(moves):
        vector = step @ vector
    return vector


def survival_series(step: Matrix, start: int, moves: int) -> np.ndarray:
    alive, terms = np.ones(step.shape[0]), np.ones(moves + 1)
    for move in range(1, moves + 1):
        alive = step @ alive
        terms[move] = alive[start]
    return terms


def within_reach(matrix: Matrix, start: int) -> np.ndarray:
    """Return the squares that the start leads to, itself first."""
    return scipy.sparse.csgraph.breadth_first_order(matrix, start, return_predecessors=False)


def growth_rate(matrix: Matrix, start: int) -> float:
    """Return the largest eigenvalue within reach, for a symmetric matrix."""
    squares = within_reach(matrix, start)
    part = matrix[squares][:, squares].astype(float)
    return scipy.sparse.linalg.eigsh(part, 1, which="LA", v0=np.ones(len(squares)), return_eigenvectors=False)[0]


def log_survival(step: Matrix, start: int, moves: int) -> float:
    if moves >= FAR:
        return moves * np.log(growth_rate(step, start))
    alive, log = np.ones(step.shape[0]), 0.0
    for done in range(0, moves, 100):
        alive = stepped(step, alive, min(100, moves - done))
        log += np.log(alive.max())
        alive /= alive.max()
    return log + np.log(alive[start])


def solver(step: Matrix, squares: np.ndarray) -> Any:
    """Return the function that solves x = rewards + step * x on some squares."""
    system = scipy.sparse.eye_array(len(squares)) - step[squares][:, squares]
    if system.nnz < CROWDED * len(squares):
        return scipy.sparse.linalg.splu(system.tocsc()).solve
    return lambda rewards, way="N": scipy.sparse.linalg.gmres(system.T if way == "T" else system, rewards, rtol=1e-9)[0]


def expected_exit(step: Matrix, start: int) -> float:
    squares = within_reach(step, start)
    return solver(step, squares)(np.ones(len(squares)))[0]


def arrival(step: Matrix, start: int, target: int, answer: str) -> float:
    """Return the "chance" of reaching a target, or the "mean" or the "variance" of the moves that it takes."""
    squares = within_reach(step, start)
    squares = squares[squares != target]
    solve = solver(step, squares)
    if answer == "chance":
        return solve((step @ unit(step, target))[squares])[0]
    means = solve(np.ones(len(squares)))
    return means[0] if answer == "mean" else solve(2 * means - 1)[0] - means[0] ** 2


def within(step: Matrix, start: int, target: int, moves: int) -> float:
    arrived = unit(step, target)
    for _ in range(moves):
        arrived = step @ arrived
        arrived[target] = 1
    return arrived[start]


def stationary(step: Matrix, start: int) -> np.ndarray:
    """Return the long-run shares, from the mean visits between two returns to a start in a closed class."""
    others, shares = within_reach(step, start)[1:], unit(step, start)
    shares[others] = solver(step, others)((shares @ step)[others], "T")
    return shares / shares.sum()
