"""The growth rate of a graph's walks: the spectral radius of its matrix, bracketed to about one part in 10**12."""

import math
from array import array
from collections.abc import Callable, Sequence
from itertools import accumulate

from .. import _backend as kernels
from .._sparse.components import strong_components
from .._sparse.graph import SparseGraph
from .._support.budget import Budget
from .._support.limits import (
    limit_items,
)


def radius(graph: SparseGraph, ends: bytes, budget: Budget) -> float:
    """Return the spectral radius of the part of a graph that leads to an end."""
    return by_bisection(graph, ends, budget) if graph.symmetrizer is None else by_lanczos(graph, budget)


def by_bisection(graph: SparseGraph, ends: bytes, budget: Budget) -> float:
    """Return the greatest spectral radius of the strongly connected components that lead to an end."""
    largest, useful, components = 0.0, bytearray(ends), strong_components(graph, budget)
    for members in map(components.members, range(components.number)):
        if any(useful[node] or any(useful[target] for target in graph.neighbours(node)) for node in members):
            numbers = {node: i for i, node in enumerate(members)}
            rows = [[numbers[target] for target in graph.neighbours(node) if target in numbers] for node in members]
            largest = _bisect_component(rows, largest, budget)
            for node in members:
                useful[node] = 1
    return largest


def _bisect(low: float, high: float, is_above: Callable[[float], bool], precision: float) -> float:
    while high - low > precision * high:
        middle = (low + high) / 2
        low, high = (low, middle) if is_above(middle) else (middle, high)
    return high


def _bisect_component(rows: list[list[int]], at_least: float, budget: Budget) -> float:
    """Valid for any graph: s is above the radius exactly when elimination on s I - A meets only positive pivots."""
    low, high = float(max(at_least, min(map(len, rows)))), float(max(at_least, *map(len, rows)))
    if low == high:
        return high
    indptr = array("i", accumulate(map(len, rows), initial=0))
    indices = array("i", [target for row in rows for target in row])
    back, forward = kernels.elimination.bandwidths(indptr, indices)
    limit_items(len(rows) * (back + forward), "the band of a one-way graph", "use a smaller board")
    budget.plan(45 * len(rows) * back * forward, "use a smaller board")

    def is_above(shift: float) -> bool:
        return (
            kernels.elimination.eliminate(indptr, indices, array("d", [shift]) * len(rows), False, budget.tick)
            is not None
        )

    return low if is_above(low * (1 + 1e-13)) else _bisect(low, high, is_above, 1e-13)


def by_lanczos(graph: SparseGraph, budget: Budget) -> float:
    """Valid where the matrix is symmetric, however close its eigenvalues are.

    The largest Ritz value is a lower bound. The start, all ones, has at least 1 / squares of its weight on the Perron
    vector, and the weight at or above s is at most 1 / sum(p_j(s)**2) over the Lanczos polynomials. So once that sum
    passes the number of squares, the radius is below s.
    """
    if not graph.edges:
        return 0.0
    sizes = graph.symmetrizer or b""
    linear, nodes, squares = kernels.linear, graph.nodes, sum(sizes)
    step = graph.edges + 4 * nodes
    budget.plan(step * 4 * math.isqrt(squares), "use a smaller board")
    vector, previous, product = (array("d", [value]) * nodes for value in (squares**-0.5, 0, 0))
    matrix, degree = linear.Laplacian(graph.indptr, graph.indices, None, product[:], sizes), graph.max_degree
    alphas, betas, next_check = list[float](), [0.0], 1
    while True:
        alphas.append(-matrix.apply(vector, product, 1))
        linear.combine(-1, product, -betas[-1], previous)
        linear.combine(-alphas[-1], vector, 1, previous)
        betas.append(math.sqrt(linear.dot(previous, previous, sizes)))
        budget.tick(step)
        if len(alphas) >= next_check or betas[-1] < 1e-9:
            next_check = len(alphas) * 5 // 4 + 4
            ritz = _bisect(0, degree, lambda s: _christoffel(alphas, betas, s) > 0, 1e-15)
            if _christoffel(alphas, betas, ritz * (1 + 2e-12)) > squares:
                return float(round(ritz)) if abs(ritz - round(ritz)) < 1e-14 * ritz else ritz
        linear.combine(0, vector, 1 / betas[-1], previous)
        vector, previous = previous, vector


def _christoffel(alphas: Sequence[float], betas: Sequence[float], s: float) -> float:
    """The sum of p_j(s)**2, or 0 if s is not above every Ritz value."""
    total, square, drop = 1.0, 1.0, 0.0
    for alpha, beta in zip(alphas, betas[1:], strict=True):
        pivot = s - alpha - drop
        if pivot <= 0:
            return 0.0
        drop = beta * beta / pivot
        square = square * pivot / drop if drop else math.inf
        total += square
    return total
