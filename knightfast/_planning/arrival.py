"""The chance that a walk ever stands on a target, and the mean and the variance of the moves that it takes.

Each function answers for `start`, or with an array for every square if that is None. A start on a target has arrived.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

from .. import _backend as kernels
from .._markov.absorption import both
from .._markov.system import System
from .._sparse.graph import complement
from .._sparse.survey import Square
from . import solvers, variances
from .questions.arrival import ArrivalQuestion, NodeValues
from .space import Walker

Squares = frozenset[Square]


def chance(walker: Walker, targets: Squares, avoid: Squares, start: Square | None, exact: bool) -> Any:
    """Return the chance of standing on a target before falling off or standing on a square in `avoid`."""
    question = ArrivalQuestion(walker, start, targets, exact, avoid)
    if start in targets:
        return question.number(1)
    if start in avoid or not targets:
        return question.constant(question.number(0))

    possible, certain = question.fates
    in_doubt = both(possible, complement(certain))
    chances: Sequence[Any] = []
    if 1 in in_doubt:
        graph = question.explored[1].graph
        weights = graph.weight_into(certain)
        gains = (
            weights[memoryview(in_doubt).cast("?")] if graph.is_weighted else kernels.search.select(weights, in_doubt)
        )
        chances = solvers.solve(question.system_on(in_doubt), gains)
    found = question.answer(NodeValues(in_doubt, chances, certain, question.number(1)))
    if exact:
        return found
    return found.clip(0, 1) if start is None else max(0.0, min(found, 1.0))  # rounding may have passed a bound


def mean(walker: Walker, targets: Squares, avoid: Squares, start: Square | None, exact: bool) -> Any:
    """Return the mean number of moves until arrival, which is infinite unless arrival is certain."""
    return _moment(ArrivalQuestion(walker, start, targets, exact, avoid), solvers.mean_times)


def variance(walker: Walker, targets: Squares, avoid: Squares, start: Square | None, exact: bool) -> Any:
    """Return the variance of the number of moves until arrival, which is infinite unless arrival is certain."""
    return _moment(ArrivalQuestion(walker, start, targets, exact, avoid), variances.of_times)


def _moment(question: ArrivalQuestion, solve: Callable[[System], Sequence[Any]]) -> Any:
    start = question.start
    if start in question.targets:
        return question.number(0)
    if start in question.avoid or not question.targets:
        return question.constant(math.inf)
    if start is not None and not question.fates.certain[0]:
        return math.inf
    return question.answer(question.times(solve(question.system)))
