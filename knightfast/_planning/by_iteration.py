"""The routes that solve for a mean, or for the dominant mode, by iterating on a symmetric matrix."""

import math
from typing import Any

from .._grid import polynomial
from .._grid.region import Region
from .._grid.space import BoardWalk
from .._grid.survey import BoardSurvey
from .._markov import conjugate_gradients, far_survival, multigrid
from .._markov.preconditioned import Preconditioned, matrix_of
from .._markov.scaled import Scaled
from .._support.limits import Declined
from .questions.mean import MeanQuestion
from .questions.survival import SurvivalQuestion
from .route import Route

# These were measured on boards with holes.
SURVEY_STEPS = 20_000  # of a survey, which estimates a graph without building it
ELIMINATION_STEPS, STEPS_PER_WIDTH = 700, 1  # for each node of a board: a fixed part, and one that grows with its width
MODE_SOLVES = 3  # finding the slowest mode and its gap costs as much as so many solves
LEAKS_TO_SETTLE = 100  # the other modes have seldom died away before the moves times the leak are this many


def _walk(question: MeanQuestion | SurvivalQuestion) -> BoardWalk:
    """Return the walk as the stencil takes it. The board must be plain."""
    walk = question.walker.on_plain_board
    assert walk is not None
    return walk


def _region(question: MeanQuestion | SurvivalQuestion) -> Region:
    """Return the rectangle that the walk can reach. The space must be a board."""
    assert isinstance(question.survey, BoardSurvey)
    return question.survey.region


def _suits_polynomial(question: MeanQuestion | SurvivalQuestion) -> bool:
    walk = question.walker.on_plain_board
    return question.walker.falls and walk is not None and polynomial.fits(walk, _region(question))


def _exit_time_cost(question: MeanQuestion) -> float:
    """Return the polynomial's cost, or 0 if that should beat the solvers on a graph, whose row is priced at 0."""
    survey, region = question.survey, _region(question)
    by_elimination = survey.nodes * (ELIMINATION_STEPS + STEPS_PER_WIDTH * min(region.shape) * survey.degree)
    on_graph = min(by_elimination, conjugate_gradients.work(survey.nodes, survey.edges))
    if on_graph < polynomial.FIXED_COST:
        return polynomial.FIXED_COST  # a closer price would only slow a small call
    cost = polynomial.cost(_walk(question), region, question.start is None)
    return 0 if cost < on_graph else cost


def _exit_time_by_polynomial(question: MeanQuestion) -> Any:
    region = _region(question)
    times = polynomial.exit_times(_walk(question), region)
    if question.start is not None:
        return times[region.key(question.start)]
    import numpy as np

    return np.asarray(times).reshape(region.shape)


def _polynomial_cost(question: SurvivalQuestion) -> float:
    """Return the cost of one solve with the polynomial, or infinity if that is of no use."""
    if (
        not _suits_polynomial(question)
        or math.prod(question.walker.space.shape) > polynomial.BOARDS * _region(question).area
    ):
        return math.inf
    return polynomial.cost(_walk(question), _region(question), every_start=False)


def _mode_cost(question: SurvivalQuestion) -> float:
    survey = question.survey
    leak = (
        polynomial.least_leak(_walk(question), _region(question)) if _suits_polynomial(question) else 1 / survey.nodes
    )
    if question.moves < LEAKS_TO_SETTLE / leak:
        return math.inf
    return MODE_SOLVES * min(conjugate_gradients.work(survey.nodes, survey.edges), _polynomial_cost(question))


def _by_dominant_mode(question: SurvivalQuestion) -> Scaled:
    survey, budget = question.survey, question.walker.budget
    explored, chain = question.walker.explore(survey, MODE_SOLVES * conjugate_gradients.EDGE_COST)
    if chain.graph.symmetrizer is None:
        raise Declined("the walk has not reached every square")
    by_multigrid, by_polynomial = conjugate_gradients.cost(chain), _polynomial_cost(question)
    budget.plan(MODE_SOLVES * min(by_multigrid, by_polynomial), "use a smaller board")
    if isinstance(survey, BoardSurvey) and by_polynomial < by_multigrid:
        precondition = polynomial.on_nodes(_walk(question), survey, explored)
        system = Preconditioned(*matrix_of(chain), chain.graph.max_degree, precondition)
    else:
        system = multigrid.system_of(chain, budget)
    return far_survival.survival(chain, system, explored.levels, question.moves, budget)


MEAN_ROUTES: tuple[Route[MeanQuestion, Any], ...] = (
    Route(
        "polynomial",
        applies=lambda q: not q.exact and not q.targets and _suits_polynomial(q),
        cost=_exit_time_cost,
        run=_exit_time_by_polynomial,
    ),
)

SURVIVAL_ROUTES: tuple[Route[SurvivalQuestion, Scaled], ...] = (
    Route(
        "dominant mode",
        applies=lambda q: q.walker.falls and q.walker.space.two_way and q.moves > 0,
        cost=_mode_cost,
        run=_by_dominant_mode,
        setup=lambda q: SURVEY_STEPS,
    ),
)
