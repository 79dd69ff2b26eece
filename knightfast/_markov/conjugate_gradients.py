"""Solve (D - A) x = sources for a reversible chain, by conjugate gradients with multigrid as the preconditioner.

The result is checked as it is found. Each round solves roughly for the residual that is left, and then updates that
residual as if in twice the precision. The inverse of D - A has no negative entry, so once every residual is below a
share of its source, every error is below the same share of its entry of x.

References: M. Hestenes and E. Stiefel, "Methods of conjugate gradients for solving linear systems", Journal of Research
of the National Bureau of Standards 49, 1952; Y. Notay, "Flexible conjugate gradients", SIAM Journal on Scientific
Computing 22, 2000.
"""

import math
from array import array
from typing import Any

from .. import _backend as kernels
from .._support.budget import Budget
from .._support.limits import Declined
from .chain import Chain
from .multigrid import Level, zeros

TOLERANCE = 2e-12  # the relative error allowed in each entry, which leaves room for the caller's own rounding
ROUNDS = 8  # two are usual; stiff chains gain fewer digits in each
REDUCTION = 1e-7  # of the residual in one round, which doubles can reach while the mean time is below about 1e9
MOST_STEPS = 400  # in one round; about 20 are usual
ROUNDING = 2.0**-53
# Measured on boards with holes: the steps for each edge, for each node, and for the interpreter's share of a solve.
EDGE_COST, NODE_COST, FIXED_COST = 150, 500, 500_000


def cost(chain: Chain) -> float:
    """Return an estimate of the steps that `solve` takes."""
    return EDGE_COST * chain.graph.edges + NODE_COST * chain.nodes + FIXED_COST


def solve(chain: Chain, sources: Any, budget: Budget, threads: int | None = None) -> "array[float]":
    """Return x with (D - A) x = sources, each entry within a relative `TOLERANCE`, or else raise `Declined`.

    The chain is sure to end, its graph has a symmetrizer, and its weights are None or floats. `sources` is a buffer of
    int32 or of doubles, none of them negative. Where some are 0, the error is bounded through the mean time to the end
    instead. That holds only entries above about 1e-12 of the largest, so a chain with smaller ones is declined.
    An entry that no source can reach is exactly 0.
    """
    budget.plan(cost(chain), "use a smaller board")
    level = Level.of(chain, budget)
    sources = kernels.linear.as_doubles(sources)
    if kernels.linear.ratio_range(sources, level.matrix.totals)[0] > 0:
        return _refine(level, sources, chain.graph.max_degree)
    return _refine_with_zeros(level, sources, chain)


def iterate(level: Level, residual: Any, reduction: float, shift: float = 0.0) -> "array[float]":
    """Return a rough solution of (M - shift D) x = residual, and leave its own residual there. Nothing is checked.

    It stops once the residual's norm has fallen by `reduction`, or if the matrix proves not to be positive definite.
    """
    combine = kernels.linear.combine
    x, guess, direction, product = (zeros(level.nodes) for _ in range(4))
    energy, goal = 1.0, reduction**2 * level.dot(residual, residual)
    for _ in range(MOST_STEPS):
        level.cycle(residual, guess)
        combine(1, guess, -level.dot(guess, product) / energy, direction)
        energy = level.matrix.apply(direction, product, shift)
        if not energy > 0:
            break
        length = level.dot(direction, residual) / energy
        combine(length, direction, 1, x)
        combine(-length, product, 1, residual)
        if not level.dot(residual, residual) > goal:
            break
    return x


def largest_ratio(x: Any, scale: Any) -> float:
    """Return the greatest |x| / scale, which is infinite unless every scale is positive and every x is a number."""
    least, greatest = kernels.linear.ratio_range(x, scale)
    return max(-least, greatest)


def _correct(level: Level, x: Any, residual: Any, scale: Any, reduction: float, degree: int) -> tuple[float, float]:
    """Improve x and update its residual. Return the greatest |residual| / scale, and a bound on the update's error."""
    correction = iterate(level, residual[:], max(reduction, REDUCTION))
    level.matrix.subtract(correction, residual)
    kernels.linear.combine(1, correction, 1, x)
    worst = largest_ratio(residual, scale)
    kernels.linear.multiply(correction, level.matrix.totals, correction)
    # This is the bound for a compensated sum (Ogita, Rump and Oishi, SIAM Journal on Scientific Computing 26, 2005).
    return worst, ROUNDING * worst + 4 * ((degree + 2) * ROUNDING) ** 2 * largest_ratio(correction, scale)


def _refine(level: Level, sources: Any, degree: int, tolerance: float = TOLERANCE) -> "array[float]":
    """Return the solution for positive sources, once each residual is within `tolerance` of its source."""
    x, residual, worst, unseen = zeros(level.nodes), sources[:], 1.0, 0.0
    for _ in range(ROUNDS):
        # The norm falls faster than the worst entry does, so aim well below what is needed.
        worst, rounding = _correct(level, x, residual, sources, 0.2 * tolerance / worst, degree)
        unseen += rounding
        if worst + unseen <= tolerance:
            return x
        if not unseen < tolerance:
            break
    raise Declined("the residual does not fall far enough to bound the error")


def _refine_with_zeros(level: Level, sources: Any, chain: Chain) -> "array[float]":
    """Return the solution, once its error is small enough by the bound max(|residual| / D) * mean time."""
    graph, totals = chain.graph, level.matrix.totals
    is_reached = kernels.search.reachable(graph.indptr, graph.indices, bytes(map(bool, sources)))
    times = _refine(level, totals, graph.max_degree, 0.01)
    padding = zeros(level.nodes)
    if 0 in is_reached:  # no group spans two components, so those entries of x stay 0, and must not count as small
        padding = array("d", [0.0 if reached else math.inf for reached in is_reached])
    x, residual, unseen = zeros(level.nodes), sources, 0.0
    for _ in range(ROUNDS):
        worst, rounding = _correct(level, x, residual, totals, 0, graph.max_degree)
        unseen += rounding
        padded = padding[:]
        kernels.linear.combine(1, x, 1, padded)
        amplification = largest_ratio(times, padded)
        if (worst + unseen) * amplification <= TOLERANCE:
            return x
        if not worst > unseen or math.isinf(worst):
            break
    raise Declined("some entries are too small for the residual to bound their error")
