"""Chances computed on the graph: precise steps while they are the cheaper way, then squaring."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Any

from .. import _backend as kernels
from .._graph import Graph, Survey
from .._support.limits import MAX_WORK
from .._values.naming import Position
from ..errors import TooLargeError
from . import precise, squaring, stationary
from .model import Model, Scaled
from .precise import Chain

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _passes(survey: Survey, moves: int) -> int:
    """At least; a walk needs about as many moves to spread out as there are squares."""
    return 4 * min(moves, survey.nodes)


def _killed_chain(model: Model, start: Position, moves: int) -> tuple[Graph, Chain]:
    survey = model.survey(start, moves)
    graph = survey.build(model.budget, _passes(survey, moves))
    return graph, Chain(graph.offsets, graph.targets, array("i", [model.choices]) * graph.nodes)


def _patience(graph: Graph, chain: Chain, moves: int) -> int:
    """How many moves to step before giving up on settling."""
    by_squaring, step = squaring.work(chain, moves), chain.work(1)
    if step * moves <= min(2 * by_squaring, MAX_WORK):
        return moves
    crossing = max(len(graph.levels) ** 2, graph.nodes)  # about the moves in which the walk diffuses across
    if by_squaring <= MAX_WORK:
        return min(int(by_squaring) // (2 * step), 200 * crossing)
    return max(4 * crossing, min(200 * crossing, MAX_WORK // step))


def _refuse_unless_squaring_fits(chain: Chain, moves: int) -> None:
    if squaring.work(chain, moves) > MAX_WORK:
        raise TooLargeError(
            "this walk does not settle into one mode, and every other accurate route is past the limit of 10**13"
            " steps; use a smaller board or fewer moves"
        )


def survival(model: Model, start: Position, moves: int) -> Scaled:
    graph, chain = _killed_chain(model, start, moves)
    values = precise.ONE * graph.nodes
    decay = precise.advance(chain, values, moves, _patience(graph, chain, moves), model.budget)
    if decay is not None:
        return precise.entry(values, 0, decay)
    _refuse_unless_squaring_fits(chain, moves)
    return squaring.survival(chain, moves, model.budget)


def exit_chance(model: Model, start: Position, moves: int) -> Scaled:
    return precise.exit_chance(_killed_chain(model, start, moves)[1], moves, model.budget)


def legal_distribution(model: Model, start: Position, moves: int) -> tuple[Graph, NDArray[Any]]:
    """The chance of each node of an unfolded graph, where the piece picks among its legal moves."""
    import numpy as np

    survey = model.survey(start, moves, fold=False)
    mixed = model.piece._two_way and stationary.is_mixed(survey, moves)
    graph = survey.build(model.budget, 1 if mixed else _passes(survey, moves), idle=True)
    if mixed:
        return graph, stationary.distribution(graph, moves)
    degrees = np.maximum(graph.degrees, 1).astype(np.int32)  # the last level has no edges, and any divisor will do
    forward = Chain(graph.offsets, graph.targets, degrees.data)
    # Chance over degree is what a node sends along each edge, and that obeys a step on the transposed graph.
    chain = Chain(*kernels.search.transpose(graph.offsets, graph.targets), degrees.data)
    values = precise.ONE + precise.ZERO * (graph.nodes - 1)
    # No chance is lost, so a factor that all nodes share is one.
    if precise.advance(chain, values, moves, _patience(graph, chain, moves), model.budget) is None:
        _refuse_unless_squaring_fits(forward, moves)
        return graph, np.array(squaring.distribution(forward, moves, model.budget))
    highs, _, blocks = np.frombuffer(values).reshape(-1, 3).T
    with np.errstate(under="ignore"):
        chances = np.ldexp(highs * degrees / degrees[0], 256 * np.maximum(blocks, -8).astype(np.int32))
    return graph, np.minimum(chances, 1)
