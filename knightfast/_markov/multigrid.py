"""Algebraic multigrid, which roughly solves (D - A) x = sources for a reversible chain in time linear in its edges.

A Gauss-Seidel sweep removes the rough part of the error. What is left is nearly constant on small groups of nodes, so
it is found from the smaller chain in which each group is one node, and so on down. Each smaller system gets two steps
of conjugate gradients, which is called a K-cycle.

Reference: Y. Notay, "An aggregation-based algebraic multigrid method", Electronic Transactions on Numerical Analysis
37, 2010.
"""

from array import array
from collections.abc import Sequence
from typing import Any

from .. import _backend as kernels
from .._support.budget import Budget
from .chain import Chain

# Measured on boards of 1000 x 1000: larger groups need more cycles, and smaller ones make each cycle dearer.
GROUP_SIZE = 8
STRONG_SHARE = 0.25  # the customary share of a node's heaviest edge, below which an edge does not join a group
DOMINANT_EXIT = 1.0  # where the exit weighs this many times the edges, a sweep alone halves the error
# A level gets a second step only if it is this many times cheaper than the last that did, so that a cycle stays linear.
SHRINKAGE_FOR_TWO_STEPS = 2.5
LEAST_NODES_FOR_TWO_STEPS = 100  # measured: below this, the interpreter's time outweighs the cycles saved
PASSES_A_VISIT = 4  # two sweeps, a residual and a product


def zeros(length: int) -> "array[float]":
    """Return a vector of so many zeros."""
    return array("d", [0]) * length


class Level:
    """The matrix M = D - A of a reversible chain, and the coarser levels that help to invert it."""

    def __init__(
        self,
        indptr: Sequence[int],
        indices: Sequence[int],
        weights: Any,
        exits: Any,
        sizes: bytes | None,
        budget: Budget,
    ) -> None:
        self.matrix = kernels.linear.Laplacian(indptr, indices, weights, exits, sizes)
        self.nodes, self._sizes, self._budget = len(exits), sizes, budget
        self.pass_cost = len(indices) + 4 * self.nodes
        self._groups, count = self.matrix.aggregate(GROUP_SIZE, STRONG_SHARE, DOMINANT_EXIT)
        budget.tick(PASSES_A_VISIT * self.pass_cost)
        self._coarse = Level(*self.matrix.coarsen(self._groups, count), None, budget) if count else None
        self._coarse_sources, self._coarse_x, self._coarse_product = (zeros(count) for _ in range(3))
        self._second_step = zeros(count)

    @classmethod
    def of(cls, chain: Chain, budget: Budget) -> "Level":
        """Return the finest level for a chain whose graph has a symmetrizer, and whose weights are None or floats."""
        graph, sizes = chain.graph, chain.graph.symmetrizer
        if sizes is not None and sizes.count(sizes[0]) == len(sizes):
            sizes = None
        return cls(graph.indptr, graph.indices, graph.weights, kernels.linear.as_doubles(chain.exits), sizes, budget)

    def dot(self, x: Any, y: Any) -> float:
        """Return the inner product in which the matrix is self-adjoint."""
        return kernels.linear.dot(x, y, self._sizes)

    def cycle(self, sources: Any, x: Any, allowance: float | None = None) -> None:
        """Set x to a rough solution of M x = sources.

        The next level gets two steps if a pass over it costs at most `allowance`.
        """
        self.matrix.descend(sources, x, self._groups, self._coarse_sources)
        if self._coarse is not None:
            self._solve_coarse(self._coarse, allowance or self.pass_cost / SHRINKAGE_FOR_TWO_STEPS)
            kernels.linear.prolong(self._groups, self._coarse_x, x)
        self.matrix.relax_backward(sources, x)
        self._budget.tick(PASSES_A_VISIT * self.pass_cost)

    def _solve_coarse(self, coarse: "Level", allowance: float) -> None:
        """Make one or two steps of conjugate gradients on the next level, each preconditioned by a cycle there."""
        combine = kernels.linear.combine
        residual, first, second, product = self._coarse_sources, self._coarse_x, self._second_step, self._coarse_product
        has_two_steps = coarse.pass_cost <= allowance and coarse.nodes >= LEAST_NODES_FOR_TWO_STEPS
        if has_two_steps:
            allowance /= SHRINKAGE_FOR_TWO_STEPS

        coarse.cycle(residual, first, allowance)
        energy = coarse.matrix.apply(first, product, 0)
        if not energy > 0:
            return
        length = coarse.dot(first, residual) / energy
        if has_two_steps:
            combine(-length, product, 1, residual)
            coarse.cycle(residual, second, allowance)
            overlap = coarse.dot(second, product) / energy
            second_energy = coarse.matrix.apply(second, product, 0) - overlap * overlap * energy
            if second_energy > 0:
                second_length = coarse.dot(second, residual) / second_energy
                combine(second_length, second, length - overlap * second_length, first)
                return
        combine(length, first, 0, first)
