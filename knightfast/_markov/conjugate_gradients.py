"""Mean times by conjugate gradients, valid for a two-way piece, whose matrix is symmetric.

Each round solves for the remaining residual, which is then updated as if in twice the precision. The inverse of the
matrix is not negative, so once every residual is below a share of its right-hand side, every error is below the same
share of its mean. That is the test for stopping.
"""

import math
from array import array
from collections.abc import Sequence

from .. import _backend as kernels
from .._sparse.graph import SparseGraph
from .._support.budget import Budget
from .._support.limits import (
    Declined,
)
from .chain import Chain

_SHARE = 2e-13
_ROUNDS = 12


def _step(graph: SparseGraph) -> int:
    return graph.edges + 4 * graph.nodes


def work(graph: SparseGraph, depth: int) -> int:
    """By estimate: a few iterations for each move that it takes to cross the graph."""
    return 12 * depth * _step(graph)


def mean(chain: Chain, sizes: bytes, depth: int, leaves_for_good: bool, budget: Budget) -> float:
    """From the first node. If the walk `leaves_for_good`, no edge leads back to that node, so it is solved for last."""
    budget.plan(work(chain.graph, depth), "use a smaller board")
    graph, totals = chain.graph, chain.totals()
    residual, parts, worst = array("d", totals), [], 1.0
    for _ in range(_ROUNDS):
        correction = _solve(
            graph, totals, sizes, residual[:], leaves_for_good, max(1e-8, 0.02 * _SHARE / worst), budget
        )
        worst = kernels.linear.subtract(graph.indptr, graph.indices, totals, correction, residual)
        parts.append(correction[0])
        if leaves_for_good:
            parts.append(residual[0] / totals[0])
            residual[0] = 0
        if worst <= _SHARE:
            return math.fsum(parts)
    raise Declined("the residual does not fall far enough to bound the error")


def _solve(
    graph: SparseGraph,
    totals: Sequence[int],
    sizes: bytes,
    residual: "array[float]",
    skip_first: bool,
    reduction: float,
    budget: Budget,
) -> "array[float]":
    linear = kernels.linear
    if skip_first:
        residual[0] = 0
    solution, direction, product = (array("d", [0]) * graph.nodes for _ in range(3))
    norm = linear.combine(1, residual, 0, direction, sizes)
    goal = norm * reduction**2
    while norm > goal:
        distance = norm / linear.apply(graph.indptr, graph.indices, totals, sizes, direction, product)
        if skip_first:
            product[0] = 0
        linear.combine(distance, direction, 1, solution, None)
        norm, before = linear.combine(-distance, product, 1, residual, sizes), norm
        linear.combine(1, residual, norm / before, direction, None)
        budget.tick(_step(graph))
    return solution
