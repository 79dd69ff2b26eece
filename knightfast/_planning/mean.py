"""The routes for the mean number of moves until a walk falls off, or until it stands on a target."""

import math
import sys
from collections.abc import Collection
from fractions import Fraction
from operator import mul

from .._markov import elimination
from .._sparse.survey import Scope, Square
from .._support.extras import flint
from ..errors import ResultOverflowError, Use
from . import by_iteration
from .questions.mean import MeanQuestion
from .route import Route, answer, free
from .space import Walker

_PURPOSE = "an exact mean"


def exit_time(walker: Walker, start: Square, exact: bool) -> float | Fraction:
    """Return the mean number of moves until the walk falls off, the last included."""
    return _mean(MeanQuestion(walker, start, (), exact)) if walker.falls else math.inf


def hitting_time(walker: Walker, start: Square, targets: Collection[Square] | None, exact: bool) -> float | Fraction:
    """Return the mean number of moves, at least one, until the walk stands on a target. None is every square."""
    if targets is None:
        return Fraction(1) if exact else 1.0
    return _mean(MeanQuestion(walker, start, targets, exact)) if targets else math.inf


def _mean(question: MeanQuestion) -> float | Fraction:
    if question.exact:
        flint(_PURPOSE)  # a missing extra is reported before any work is done
    return answer(MEAN_ROUTES, question)


def _is_return_of_two_way_piece(question: MeanQuestion) -> bool:
    return not question.walker.falls and question.walker.space.two_way and set(question.targets) == {question.start}


def _by_kac(question: MeanQuestion) -> float | Fraction:
    """Return the mean return time, which is one over the stationary chance (Kac, Bulletin of the AMS 53, 1947)."""
    survey = question.walker.space.survey(Scope([question.start], ends=[question.start]))
    chain = question.walker.explore(survey, exact=True)[1]
    totals = chain.totals()  # for a two-way piece, the stationary chances are in proportion to these
    mean = Fraction(sum(map(mul, chain.graph.symmetrizer or b"", totals)), totals[0])
    return mean if question.exact else float(mean)


def _by_elimination(question: MeanQuestion) -> float:
    mean = elimination.mean(question.transient, question.walker.budget)
    if mean > sys.float_info.max:
        raise ResultOverflowError("the mean is finite but too large for a double", advice=Use("exact=True"))
    return mean


MEAN_ROUTES: tuple[Route[MeanQuestion, float | Fraction], ...] = (
    Route("kac", applies=_is_return_of_two_way_piece, cost=free, run=_by_kac),
    Route("not certain", applies=lambda q: not q.is_certain, cost=free, run=lambda q: math.inf),
    Route(
        "exact solve",
        applies=lambda q: q.exact and q.is_certain,
        cost=free,
        run=lambda q: elimination.exact(q.transient, flint(_PURPOSE), q.walker.budget),
    ),
    Route(
        "elimination",
        applies=lambda q: not q.exact and q.is_certain,
        cost=lambda q: elimination.work(q.transient.graph),
        run=_by_elimination,
    ),
    *by_iteration.MEAN_ROUTES,
)
