"""Mean times until a walk stops: the solution of (D - A) x = D 1 on the squares that it can reach before then."""

import math
import sys
from array import array
from collections.abc import Collection
from fractions import Fraction
from operator import mul

from .._graph import Graph, Survey, components
from .._support.extras import flint
from .._values.naming import Position
from ..errors import ResultOverflowError
from ..piece import STAY
from . import elimination, gradients
from .model import Model
from .precise import Chain

_PURPOSE = "an exact mean"


def exit_time(model: Model, start: Position, exact: bool) -> float | Fraction:
    """A leaper that repeats any jump but (0, 0) leaves the board, so the exit is certain."""
    if model.piece == STAY:
        return math.inf
    graph = _build(model, model.survey(start), exact)
    return _solve(model, graph, Chain(graph.offsets, graph.targets, array("i", [model.choices]) * graph.nodes), exact)


def hitting_time(model: Model, start: Position, targets: Collection[Position] | None, exact: bool) -> float | Fraction:
    board, piece = model.board, model.piece
    if exact:
        flint(_PURPOSE)
    if targets is None:
        return Fraction(1) if exact else 1.0
    if not targets:
        return math.inf
    if piece._two_way and set(targets) == {start}:
        # Kac: the mean return time is one over the stationary chance, which is in proportion to the moves.
        graph = Survey(board, piece, [start], ends=[start]).build(model.budget, idle=True)
        mean = Fraction(sum(map(mul, graph.sizes, graph.degrees)), graph.degrees[0])
        return mean if exact else float(mean)
    graph = _build(model, Survey(board, piece, [start], marks=targets), exact, legal=True)
    if not _stops_surely(model, graph):
        return math.inf
    return _solve(model, graph, Chain(graph.offsets, graph.targets, graph.degrees), exact, start in targets)


def _build(model: Model, survey: Survey, exact: bool, *, legal: bool = False) -> Graph:
    if exact:
        flint(_PURPOSE)
    passes = survey.nodes**2 if exact else 4 * math.isqrt(survey.nodes)
    return survey.build(model.budget, passes, idle=legal, free_start=legal)


def _stops_surely(model: Model, graph: Graph) -> bool:
    """Whether every set of squares that the walk cannot leave has a move to a target."""
    if graph.two_way:
        return sum(graph.degrees) > graph.edges
    for members in components(graph, model.budget):
        inside = set(members)
        if all(sum(map(inside.__contains__, graph.neighbours(node))) == graph.degrees[node] for node in members):
            return False
    return True


def _solve(model: Model, graph: Graph, chain: Chain, exact: bool, leaves_for_good: bool = False) -> float | Fraction:
    if exact:
        return elimination.exact(chain, flint(_PURPOSE), model.budget)
    if graph.two_way and elimination.work(chain) > gradients.work(graph):
        return gradients.mean(chain, graph, leaves_for_good, model.budget)
    mean = elimination.mean(chain, model.budget)
    if mean > sys.float_info.max:
        raise ResultOverflowError("the mean is finite but too large for a double; pass exact=True")
    return mean
