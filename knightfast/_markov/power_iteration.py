"""Step along the graph in 31 digits with an exponent for each node, until the ratios settle.

Valid for every chain: nothing underflows, and only squares within reach are held. If a block of moves multiplies every
entry by a factor between a and b, then so does every later block, because the matrix is not negative (Collatz and
Wielandt). When a and b are close enough, the remaining blocks are one power. That happens after some multiple of the
time the walk needs to cross the board. It may never happen: with nearly separate rooms, with parts that the walk cannot
come back to, or with a period that does not divide the block.
"""

import math
from array import array
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .. import _backend as kernels
from .._sparse.graph import SparseGraph
from .._support.budget import Budget
from .._support.limits import (
    MAX_WORK,
    Declined,
)
from . import squaring
from .chain import Chain
from .scaled import LOG_2, Scaled, is_settled

CROSSINGS_TO_SETTLE = 200
_BLOCK = 120
_NOISE = 1e-29  # of the ratio over one block

ZERO, ONE = array("d", [0, 0, -math.inf]), array("d", [1, 0, 0])


def work(graph: SparseGraph, moves: int) -> int:
    """Return the cost of so many precise steps."""
    return 4 * moves * (graph.edges + 4 * graph.nodes)


def _patience(graph: SparseGraph, depth: int, moves: int) -> int:
    """Return how many moves to step before giving up on settling. No node is more than `depth` moves from the start."""
    by_squaring, step = squaring.work(graph.nodes, moves), work(graph, 1)
    if step * moves <= min(2 * by_squaring, MAX_WORK):
        return moves
    crossing = max(depth**2, graph.nodes)  # about the moves in which the walk diffuses across
    if by_squaring <= MAX_WORK:
        return min(int(by_squaring) // (2 * step), CROSSINGS_TO_SETTLE * crossing)
    return max(4 * crossing, min(CROSSINGS_TO_SETTLE * crossing, MAX_WORK // step))


def survival(chain: Chain, depth: int, moves: int, budget: Budget) -> Scaled:
    """Return the chance that a walk from the first node lasts so many moves."""
    values = ONE * chain.nodes
    decay = _advance(chain.graph, chain.totals(), values, moves, _patience(chain.graph, depth, moves), budget)
    return entry(values, 0, decay)


def distribution(chain: Chain, depth: int, moves: int, budget: Budget) -> Any:
    """Return the chance of each node after so many moves from the first, in a chain that never ends."""
    import numpy as np

    # Chance over degree is what a node sends along each edge, and that obeys a step on the transposed graph.
    totals, values = chain.totals(), ONE + ZERO * (chain.nodes - 1)
    # No chance is lost, so a factor that all nodes share is one.
    _advance(chain.graph.transposed(), totals, values, moves, _patience(chain.graph, depth, moves), budget)
    highs, _, blocks = np.frombuffer(values).reshape(-1, 3).T
    with np.errstate(under="ignore"):
        chances = np.ldexp(highs * totals / totals[0], 256 * np.maximum(blocks, -8).astype(np.int32))
    return np.minimum(chances, 1)


def entry(values: "array[float]", node: int, decay: float = 0.0) -> Scaled:
    high, _, block = values[3 * node : 3 * node + 3]
    return Scaled(high, 256 * int(block), decay) if high else Scaled(0.0)


def _advance(
    graph: SparseGraph, totals: Sequence[int], values: "array[float]", moves: int, patience: int, budget: Budget
) -> float:
    """Make the moves in place, but for a factor whose logarithm is returned. Decline after `patience` moves."""
    budget.plan(work(graph, min(moves, patience)))
    blocks, rest = divmod(moves, _BLOCK)
    kernels.chain.advance(graph.indptr, graph.indices, totals, values, rest, False, budget.tick)
    for done in range(1, min(blocks, patience // _BLOCK + 1) + 1):
        before, left = values[:], blocks - done
        kernels.chain.advance(graph.indptr, graph.indices, totals, values, _BLOCK, False, budget.tick)
        budget.tick(0)
        spread, node = kernels.chain.spread(values, before)
        if not left or not (node >= 0 or spread):
            return 0.0
        if spread < 1 and left < 2**200:
            log_factor = left * _log_ratio(values, before, node)
            if is_settled(left * (spread + _NOISE), log_factor):
                return log_factor
    if blocks:
        raise Declined("the walk does not settle into one mode")
    return 0.0


def exit_chance(chain: Chain, moves: int, budget: Budget) -> Scaled:
    """From the first node, summed directly so that a small chance keeps its digits."""
    budget.plan(work(chain.graph, moves))
    values = ZERO * chain.nodes
    kernels.chain.advance(chain.graph.indptr, chain.graph.indices, chain.totals(), values, moves, True, budget.tick)
    return entry(values, 0)


def _log_ratio(new: "array[float]", old: "array[float]", node: int) -> float:
    (a, b, block), (c, d, old_block) = (values[3 * node : 3 * node + 3] for values in (new, old))
    ratio, shift = (Fraction(a) + Fraction(b)) / (Fraction(c) + Fraction(d)), 256 * int(block - old_block)
    if abs(shift) <= 256:
        ratio, shift = ratio * Fraction(2) ** shift, 0
    return (math.log1p(ratio - 1) if 0.5 < ratio < 2 else math.log(ratio)) + shift * LOG_2
