"""The routes for the chance of standing on each square."""

from typing import TYPE_CHECKING, Any

from .._grid import maps
from .._markov import power_iteration, squaring, stationary
from .._sparse.survey import Explored, Square
from .._support.arrays import limit_shape, zeros
from . import by_lines, by_stencil
from .questions.distribution import DistributionQuestion
from .questions.survival import is_extinct
from .route import Route, answer, free
from .space import Walker
from .survival import PRECISE_STEP
from .survival_map import ONE_SQUARE

if TYPE_CHECKING:
    from .._support.arrays import Chances


def distribution(walker: Walker, start: Square, moves: int) -> "Chances":
    """Return an array of the chance of standing on each square after so many moves."""
    limit_shape(walker.space.shape, ONE_SQUARE)
    return answer(DISTRIBUTION_ROUTES, DistributionQuestion(walker, {start: 1.0}, moves))


def _by_sweep(question: DistributionQuestion) -> Any:
    walk, (start,) = question.walker.on_plain_board, question.starts
    assert walk is not None
    return maps.distribution(walk, start, question.moves)


def _on_the_board(question: DistributionQuestion, explored: Explored, chances: Any) -> Any:
    out = zeros(question.walker.space.shape)
    question.survey.scatter(explored, chances, out)
    return out


def _is_mixed(question: DistributionQuestion) -> bool:
    walker, survey = question.walker, question.survey
    return not walker.falls and walker.space.two_way and stationary.is_mixed(survey.nodes, survey.edges, question.moves)


def _stationary(question: DistributionQuestion) -> Any:
    explored, chain = question.walker.explore(question.survey)
    return _on_the_board(question, explored, stationary.distribution(chain, explored.levels, question.moves))


def _by_power_iteration(question: DistributionQuestion) -> Any:
    (explored, chain), budget = question.explored, question.walker.budget
    chances = power_iteration.distribution(chain, len(explored.levels), question.moves, budget)
    return _on_the_board(question, explored, chances)


def _by_squaring(question: DistributionQuestion) -> Any:
    explored, chain = question.explored
    return _on_the_board(question, explored, squaring.distribution(chain, question.moves, question.walker.budget))


def _iteration_cost(question: DistributionQuestion) -> float:
    return PRECISE_STEP * question.survey.nodes * min(question.moves, question.survey.nodes) + 1


DISTRIBUTION_ROUTES: tuple[Route[DistributionQuestion, "Chances"], ...] = (
    Route(
        "impossible",
        applies=lambda q: is_extinct(q.walker, q.moves),
        cost=free,
        run=lambda q: zeros(q.walker.space.shape),
    ),
    Route("sweep", applies=lambda q: q.walker.falls and bool(q.walker.on_plain_board), cost=free, run=_by_sweep),
    Route("stationary", applies=_is_mixed, cost=free, run=_stationary),
    *by_lines.DISTRIBUTION_ROUTES,
    *by_stencil.DISTRIBUTION_ROUTES,
    Route("power iteration", applies=lambda q: not q.walker.falls, cost=_iteration_cost, run=_by_power_iteration),
    Route(
        "squaring",
        applies=lambda q: not q.walker.falls,
        cost=lambda q: _iteration_cost(q) + squaring.work(q.survey.nodes, q.moves),
        run=_by_squaring,
    ),
)
