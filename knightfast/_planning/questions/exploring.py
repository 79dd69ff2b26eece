"""Build the chain of a question in the form that suits the solvers of its equations."""

from ... import _backend as kernels
from ..._markov.chain import Chain
from ..._sparse.survey import Explored, Square, Survey
from ..space import Walker

LEAST_PASSES = 100  # about the least that a solve costs, in passes over the graph; each solver plans the rest
CACHED_NODES = 20_000  # the vectors and rows of so many fit in a processor's cache in any order

# Rounding the weights moves an answer by at most 2**-52 for each node, which for so many is about 1e-12.
FEW_ROUNDINGS = 5000
DECIMAL_SCALE = 1e15  # the greatest power of ten whose multiples of a chance are all exact in doubles


def explore(walker: Walker, survey: Survey, start: Square | None, passes: int, exact: bool) -> tuple[Explored, Chain]:
    """Return the nodes of a survey and their chain."""
    explored, chain = walker.explore(survey, passes, exact=exact)
    if len(walker.space.shape) == 2:  # a board is in a good order already, and a piece's weights are whole
        return explored, chain
    if chain.graph.is_weighted and not exact and chain.nodes > FEW_ROUNDINGS:
        chain = _without_rounding(chain)
    if start is None and chain.nodes > CACHED_NODES:
        return _renumbered(walker, explored, chain)
    return explored, chain


def _without_rounding(chain: Chain) -> Chain:
    """Return the chain with whole weights if its own are chances of at most 15 decimal places, and else as it is.

    A float stands for its shortest decimal. Along a line of a million nodes, the gap between the two adds up.
    """
    weights = chain.graph.weights
    if not weights.max(initial=0) <= 1:
        return chain
    whole = (weights * DECIMAL_SCALE).round()
    return Chain.on(chain.graph._replace(weights=whole)) if (whole / DECIMAL_SCALE == weights).all() else chain


def _renumbered(walker: Walker, explored: Explored, chain: Chain) -> tuple[Explored, Chain]:
    """Return the whole of a caller's graph in breadth-first order, so that neighbours lie close together in memory."""
    import numpy as np

    graph = chain.graph
    indptr, indices, origins, order = kernels.elimination.renumber(graph.indptr, graph.indices, walker.budget.tick)
    weights = graph.weights.take(origins) if graph.is_weighted else None
    graph = graph._replace(indptr=indptr, indices=indices, weights=weights)  # its symmetrizer, if any, is all ones
    ends, stops = (np.frombuffer(flags, bool).take(order).tobytes() for flags in (explored.ends, explored.stops))
    states = np.take(explored.states, order).data
    return explored._replace(graph=graph, ends=ends, stops=stops, states=states), Chain.on(graph)
